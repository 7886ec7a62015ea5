#pragma once

// Deformables for tests, and measures of their points.

#include <memory>

#include "scree/deformable_makers.h"
#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {

inline constexpr std::array kIntegrators{Integrator::ExplicitEuler, Integrator::Rk4, Integrator::Implicit};

inline DeformableDef at(Vec3 place, const DeformableDef& deformable, Rotation rotation = {}) {
    return placed(deformable, {toFloat3(place), rotation});
}

inline DeformableDef jelly(Vec3 half, float spacing, float modulus, Vec3 place = Vec3(0)) {
    DeformableDef solid = at(place, makeSolid(boxOf(half), spacing));
    solid.youngsModulus = modulus;
    return solid;
}

/// The points whose coordinate along one axis is `value`.
inline std::vector<u32> pointsAt(const DeformableDef& deformable, int axis, float value) {
    Vec3 low(-1e3F);
    Vec3 high(1e3F);
    low[axis] = high[axis] = value;
    return pointsInBox(deformable, toFloat3(low), toFloat3(high));
}

/// A level square about the Y axis, pinned along its rim.
inline DeformableDef trampoline(float side, float spacing, float height) {
    DeformableDef sheet = at({0, height, 0}, makeSheet(side, side, spacing));
    for (u32 i = 0; i < sheet.points.size(); ++i) {
        if (max(abs(sheet.points[i].x), abs(sheet.points[i].z)) > 0.499F * side) {
            sheet.pins.push_back(i);
        }
    }
    return sheet;
}

inline u32 lastPointOf(const DeformableDef& deformable) {
    return static_cast<u32>(deformable.points.size() - 1);
}

/// One of each kind and of each integrator, which fall on each other and on bodies within a second, and tear and yield.
inline Scene softMedley() {
    Scene scene{.bodies = onGround({{cube(0.1F), Motion::Dynamic, {0.1F, 1.3F, 0}},
                                    {ShapeDef::sphere(0.08F), Motion::Dynamic, {1.5F, 0.9F, 0}},
                                    {ShapeDef::sphere(0.2F), Motion::Static, {-1.5F, 0.2F, 0}}})};
    DeformableDef net = trampoline(1, 0.125F, 0.8F);
    net.tearStrain = 0.15F;
    DeformableDef clay = jelly(Vec3(0.15F), 0.15F, 1e5F, {0, 0.2F, 0});
    clay.yieldStress = 2e3F;
    DeformableDef cord = makeRope({1, 1, 0}, {1.42F, 0.9F, 0}, 0.06F);
    cord.pins = {0};
    cord.attachments = {{BodyId{2, 0}, {lastPointOf(cord)}}};
    cord.bendingStiffness = 1e-3F;
    cord.integrator = Integrator::Implicit;
    DeformableDef rag = at({-1.45F, 0.5F, 0}, makeSheet(0.8F, 0.8F, 0.1F));
    rag.stretchStiffness = 200;
    rag.airDrag = 1;
    rag.integrator = Integrator::Rk4;
    scene.deformables = {net, clay, cord, rag};
    return scene;
}

class DeformableTest : public OnEachBackend {
protected:
    void start(const std::vector<DeformableDef>& deformables, const std::vector<BodyDef>& bodies = {},
               const PhysicsSettings& physics = kAwake, const std::vector<JointDef>& joints = {}) {
        world = std::make_unique<World>(def());
        world->onBrokenDeformable([](DeformableId id) { ADD_FAILURE() << describeBroken(id); });
        bodyIds = world->reset(physics, bodies, joints);
        ids = world->addDeformables(deformables);
    }

    void runFor(float seconds) { world->step(std::lround(seconds / world->physics().timestep)); }

    /// The mean of some of an object's points, or the centre of mass of all.
    [[nodiscard]] PointState meanOf(std::size_t object, const std::vector<u32>& some = {}) const {
        const std::vector<PointState> points = world->readPoints(ids.at(object));
        glm::dvec3 position(0);
        glm::dvec3 velocity(0);
        double total = 0;
        for (std::size_t i = 0; i < (some.empty() ? points.size() : some.size()); ++i) {
            const PointState& point = points.at(some.empty() ? i : some[i]);
            const double weight = some.empty() ? point.mass : 1;
            position += glm::dvec3(vec(point.position)) * weight;
            velocity += glm::dvec3(vec(point.velocity)) * weight;
            total += weight;
        }
        return {toFloat3(position / total), toFloat3(velocity / total), static_cast<float>(total)};
    }

    [[nodiscard]] Bounds boundsOf(std::size_t object) const {
        Vec3 low(kFar);
        Vec3 high(-kFar);
        for (const PointState& point : world->readPoints(ids.at(object))) {
            low = min(low, vec(point.position));
            high = max(high, vec(point.position));
        }
        return {toFloat3(low), toFloat3(high)};
    }

    [[nodiscard]] float fastestPoint() const {
        float most = 0;
        for (const PointState& point : world->readPoints()) {
            most = max(most, length(vec(point.velocity)));
        }
        return most;
    }

    [[nodiscard]] BodyState body(std::size_t index) const { return world->readBodies().at(index); }
    [[nodiscard]] DeformableReading reading(std::size_t object) const { return world->readDeformables().at(object); }

    std::unique_ptr<World> world;
    std::vector<BodyId> bodyIds;
    std::vector<DeformableId> ids;
};

}  // namespace scree::test
