#include "app/bench/jolt_bench.h"

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <map>

#include "scree/error.h"
#include "scree/statistics.h"

namespace scree {
namespace {

constexpr JPH::ObjectLayer kStaticLayer = 0;
constexpr JPH::ObjectLayer kMovingLayer = 1;

class JoltLibrary {
public:
    JoltLibrary() {
        JPH::RegisterDefaultAllocator();
        factory_ = std::make_unique<JPH::Factory>();
        JPH::Factory::sInstance = factory_.get();
        JPH::RegisterTypes();
    }
    JoltLibrary(const JoltLibrary&) = delete;
    JoltLibrary& operator=(const JoltLibrary&) = delete;
    ~JoltLibrary() {
        JPH::UnregisterTypes();
        JPH::Factory::sInstance = nullptr;
    }

private:
    std::unique_ptr<JPH::Factory> factory_;
};

JPH::Vec3 toJolt(Float3 v) {
    return {v.x, v.y, v.z};
}

Float3 fromJolt(JPH::Vec3 v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

JPH::Ref<JPH::Shape> shapeOf(const BodyDef& body) {
    const ShapeDef& def = body.shape;
    JPH::ConvexShape* shape = nullptr;
    if (def.type == ShapeType::Plane) {
        return new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), 0));
    }
    if (def.type == ShapeType::Box) {
        shape = new JPH::BoxShape(toJolt(def.halfExtents));
    } else if (def.type == ShapeType::Capsule && def.halfHeight > 0) {
        shape = new JPH::CapsuleShape(def.halfHeight, def.radius);
    } else {
        shape = new JPH::SphereShape(def.radius);
    }
    shape->SetDensity(body.density);
    return shape;
}

JPH::BodyID addBody(JPH::BodyInterface& bodies, const BodyDef& body, bool sleep) {
    const auto [x, y, z, w] = body.rotation;
    JPH::BodyCreationSettings settings(shapeOf(body), toJolt(body.position), JPH::Quat(x, y, z, w).Normalized(),
                                       static_cast<JPH::EMotionType>(body.motion),
                                       body.motion == Motion::Static ? kStaticLayer : kMovingLayer);
    settings.mLinearVelocity = toJolt(body.velocity);
    settings.mAngularVelocity = toJolt(body.angularVelocity);
    settings.mFriction = body.friction;
    settings.mRestitution = body.restitution;
    settings.mLinearDamping = 0;
    settings.mAngularDamping = 0;
    settings.mAllowSleeping = sleep;
    return bodies.CreateAndAddBody(settings, JPH::EActivation::Activate);
}

/// Static bodies meet only moving ones, and each kind has a tree of its own.
struct Layers {
    Layers() {
        pairs.EnableCollision(kMovingLayer, kStaticLayer);
        pairs.EnableCollision(kMovingLayer, kMovingLayer);
        trees.MapObjectToBroadPhaseLayer(kStaticLayer, JPH::BroadPhaseLayer(kStaticLayer));
        trees.MapObjectToBroadPhaseLayer(kMovingLayer, JPH::BroadPhaseLayer(kMovingLayer));
    }

    JPH::ObjectLayerPairFilterTable pairs{2};
    JPH::BroadPhaseLayerInterfaceTable trees{2, 2};
};

class JoltWorld final : public GameWorld {
public:
    /// The calling thread works too. For no threads, Jolt takes every core.
    JoltWorld(const Scene& scene, std::uint32_t threads, std::uint32_t contactsPerBody)
        : timestep_(scene.physics.timestep),
          jobs_(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, static_cast<int>(threads) - 1) {
        const auto count = static_cast<JPH::uint>(scene.bodies.size()) + 1;
        system_.Init(count, 0, 3 * contactsPerBody * count, contactsPerBody * count, layers_.trees, treeFilter_,
                     layers_.pairs);
        system_.SetGravity(toJolt(scene.physics.gravity));
        for (const BodyDef& body : scene.bodies) {
            ids_.push_back(addBody(bodies(), body, scene.physics.sleep));
        }
        for (const JointDef& joint : scene.jointDefs()) {
            addBallJoint(joint);
        }
        system_.OptimizeBroadPhase();
    }

    void step() override {
        if (system_.Update(timestep_, 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None) {
            throw Error("Jolt ran out of room for contacts");
        }
    }
    void push(std::uint32_t body, Float3 impulse) override { bodies().AddImpulse(ids_[body], toJolt(impulse)); }
    void launch(std::uint32_t body, Float3 position, Float3 velocity) override {
        bodies().SetPositionAndRotation(ids_[body], toJolt(position), JPH::Quat::sIdentity(),
                                        JPH::EActivation::Activate);
        bodies().SetLinearAndAngularVelocity(ids_[body], toJolt(velocity), JPH::Vec3::sZero());
    }
    void remove(std::uint32_t body) override {
        for (auto joint = jointsAt_.extract(body); joint; joint = jointsAt_.extract(body)) {
            if (joint.mapped()->GetEnabled()) {  // Otherwise it has gone with its other body.
                joint.mapped()->SetEnabled(false);
                system_.RemoveConstraint(joint.mapped());
            }
        }
        bodies().RemoveBody(ids_[body]);
        bodies().DestroyBody(ids_[body]);
    }
    bool castRay(const Ray& ray) override {
        JPH::RayCastResult hit;
        return system_.GetNarrowPhaseQueryNoLock().CastRay(
            {toJolt(ray.origin), toJolt(ray.direction).Normalized() * ray.length}, hit);
    }

    std::vector<BodyState> readBodies() {
        std::vector<BodyState> states;
        for (std::uint32_t i = 0; i < ids_.size(); ++i) {
            const JPH::Quat q = bodies().GetRotation(ids_[i]);
            states.push_back({{i, 0},
                              fromJolt(bodies().GetPosition(ids_[i])),
                              {q.GetX(), q.GetY(), q.GetZ(), q.GetW()},
                              fromJolt(bodies().GetLinearVelocity(ids_[i])),
                              fromJolt(bodies().GetAngularVelocity(ids_[i]))});
        }
        return states;
    }

private:
    JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }

    void addBallJoint(const JointDef& joint) {
        const std::uint32_t a = joint.bodyA.value_or(kNoBody).index;
        const std::uint32_t b = joint.bodyB.value_or(kNoBody).index;
        JPH::PointConstraintSettings settings;
        settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
        settings.mPoint1 = toJolt(joint.frameA.position);
        settings.mPoint2 = toJolt(joint.frameB.position);
        JPH::Constraint* constraint = bodies().CreateConstraint(&settings, ids_.at(a), ids_.at(b));
        system_.AddConstraint(constraint);
        jointsAt_.insert({{a, constraint}, {b, constraint}});
    }

    JoltLibrary library_;
    float timestep_;
    Layers layers_;
    JPH::ObjectVsBroadPhaseLayerFilterTable treeFilter_{layers_.trees, 2, layers_.pairs, 2};
    JPH::PhysicsSystem system_;
    JPH::TempAllocatorImplWithMallocFallback scratch_{1U << 30U};
    JPH::JobSystemThreadPool jobs_;
    std::vector<JPH::BodyID> ids_;
    std::multimap<std::uint32_t, JPH::Ref<JPH::Constraint>> jointsAt_;
};

}  // namespace

JoltRun runInJolt(const Scene& scene, std::uint64_t steps, std::uint32_t threads) {
    constexpr std::uint32_t kContactsInAHeap = 12;
    JoltWorld world(scene, threads, kContactsInAHeap);
    JoltRun run;
    for (std::uint64_t step = 0; step < steps; ++step) {
        const double begin = nowMilliseconds();
        world.step();
        run.stepMilliseconds.push_back(nowMilliseconds() - begin);
    }
    run.bodies = world.readBodies();
    return run;
}

std::unique_ptr<GameWorld> makeJoltWorld(const Scene& scene) {
    // Jolt clears its tables of contacts in each step, so more room than the scene needs would slow it.
    return std::make_unique<JoltWorld>(scene, 1, 1);
}

}  // namespace scree
