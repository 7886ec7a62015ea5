#pragma once

#include <map>

#include "exec/math.h"
#include "scree/shapes.h"

namespace scree {

/// Rounds away what is left of a float's error after a turn, so that a file has 0.3 and 0, and not 0.30000004 and
/// -1e-8.
Float3 tidied(Vec3 point);
Pose tidied(const Pose& pose);

/// A rigid motion, a stretch along three axes, or a reflection.
class Transformation {
public:
    /// Turns about the pivot, and then shifts.
    static Transformation moving(Vec3 shift, Quat turn = {1, 0, 0, 0}, Vec3 pivot = Vec3(0));
    /// The motion that takes one pose to the other.
    static Transformation between(const Pose& from, const Pose& to);
    /// About the pose's origin and along its axes.
    static Transformation stretching(const Pose& about, Vec3 factors);
    static Transformation mirroring(Vec3 point, Vec3 normal);

    [[nodiscard]] Float3 point(Float3 point) const;
    /// These are turned or reflected, but not stretched. A spin is an angular velocity, or a vortex's axis.
    [[nodiscard]] Float3 direction(Float3 direction) const;
    [[nodiscard]] Float3 spin(Float3 spin) const;
    /// A reflected frame would be left-handed, so its own axis `flipped` is then reversed as well.
    [[nodiscard]] Pose pose(const Pose& pose, int flipped = 0) const;
    /// The stretch along a frame's own axes, which is negative along X for a reflection.
    [[nodiscard]] Vec3 factorsIn(Rotation frame) const;

    [[nodiscard]] bool isMirror() const { return mirrorNormal_ != Vec3(0); }
    [[nodiscard]] bool isRigid() const { return !isMirror() && factors_ == Vec3(1); }
    /// Only for a rigid one.
    [[nodiscard]] Pose motion() const;

private:
    Vec3 pivot_{0}, shift_{0};
    Quat turn_{1, 0, 0, 0};
    Quat stretchFrame_{1, 0, 0, 0};
    Vec3 factors_{1};
    Vec3 mirrorNormal_{0};
};

/// The one that is farthest from 1, for something that must stay round.
float strongestOf(std::initializer_list<float> factors);

/// Stretches shapes and models along their own axes. A negative X mirrors them. Those that were shared stay shared.
class ShapeStretcher {
public:
    /// The nearest factors with which the shape keeps its type.
    static Vec3 factorsFor(const ShapeDef& shape, Vec3 wanted);

    ShapeDef stretched(const ShapeDef& shape, Vec3 factors);
    std::shared_ptr<const Model> stretched(const std::shared_ptr<const Model>& model, Vec3 factors);

private:
    ShapeSource stretchedSource(ShapeSource source, Vec3 factors);

    /// The key holds the original, so that no later one can have its address.
    using Key = std::pair<std::shared_ptr<const void>, std::array<float, 3>>;
    std::map<Key, ShapeDef> shapes_;
    std::map<Key, std::shared_ptr<const Model>> models_;
};

/// Turns each triangle over, as a reflection needs.
void reverseTriangles(std::vector<u32>& triangles);

}  // namespace scree
