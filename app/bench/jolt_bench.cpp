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
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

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

}  // namespace

JoltRun runInJolt(const Scene& scene, std::uint64_t steps, std::uint32_t threads) {
    const JoltLibrary library;
    JPH::ObjectLayerPairFilterTable layerPairs(2);
    layerPairs.EnableCollision(kMovingLayer, kStaticLayer);
    layerPairs.EnableCollision(kMovingLayer, kMovingLayer);
    JPH::BroadPhaseLayerInterfaceTable trees(2, 2);
    trees.MapObjectToBroadPhaseLayer(kStaticLayer, JPH::BroadPhaseLayer(kStaticLayer));
    trees.MapObjectToBroadPhaseLayer(kMovingLayer, JPH::BroadPhaseLayer(kMovingLayer));
    const JPH::ObjectVsBroadPhaseLayerFilterTable treeFilter(trees, 2, layerPairs, 2);

    const auto count = static_cast<JPH::uint>(scene.bodies.size()) + 1;
    JPH::PhysicsSystem system;
    system.Init(count, 0, 32 * count, 12 * count, trees, treeFilter, layerPairs);
    system.SetGravity(toJolt(scene.physics.gravity));
    JPH::BodyInterface& bodies = system.GetBodyInterfaceNoLock();
    std::vector<JPH::BodyID> ids;
    for (const BodyDef& body : scene.bodies) {
        ids.push_back(addBody(bodies, body, scene.physics.sleep));
    }
    system.OptimizeBroadPhase();

    JPH::TempAllocatorImplWithMallocFallback scratch(256U << 20U);
    // The calling thread works too. For -1, Jolt takes every core.
    JPH::JobSystemThreadPool jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, static_cast<int>(threads) - 1);
    JoltRun run;
    for (std::uint64_t step = 0; step < steps; ++step) {
        const double begin = nowMilliseconds();
        if (system.Update(scene.physics.timestep, 1, &scratch, &jobs) != JPH::EPhysicsUpdateError::None) {
            throw Error("Jolt ran out of room for contacts");
        }
        run.stepMilliseconds.push_back(nowMilliseconds() - begin);
    }
    for (std::uint32_t i = 0; i < ids.size(); ++i) {
        const JPH::Quat q = bodies.GetRotation(ids[i]);
        run.bodies.push_back({{i, 0},
                              fromJolt(bodies.GetPosition(ids[i])),
                              {q.GetX(), q.GetY(), q.GetZ(), q.GetW()},
                              fromJolt(bodies.GetLinearVelocity(ids[i])),
                              fromJolt(bodies.GetAngularVelocity(ids[i]))});
    }
    return run;
}

}  // namespace scree
