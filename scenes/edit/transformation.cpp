#include "scenes/edit/transformation.h"

#include <algorithm>
#include <cmath>

#include "scenes/model/geometry_kit.h"

namespace scree {
namespace {

float roundedTo(float value, double steps) {
    return static_cast<float>(std::round(value * steps) / steps) + 0.0F;
}

/// Half of the straight part of a round-ended shape, whose whole height is stretched.
float straightHalf(float halfHeight, float radius, Vec3 factors) {
    return max((halfHeight + radius) * factors.y - radius * factors.z, 0.0F);
}

}  // namespace

Float3 tidied(Vec3 point) {
    constexpr double kMicrometres = 1e6;
    return {roundedTo(point.x, kMicrometres), roundedTo(point.y, kMicrometres), roundedTo(point.z, kMicrometres)};
}

Pose tidied(const Pose& pose) {
    Rotation q = pose.rotation;
    const float sign = signOf(q.w);
    for (float* part : {&q.x, &q.y, &q.z, &q.w}) {
        *part = abs(*part) < 3e-7F ? 0 : sign * *part;
    }
    return {tidied(toVec3(pose.position)), toRotation(unit(toQuat(q)))};
}

Transformation Transformation::moving(Vec3 shift, Quat turn, Vec3 pivot) {
    Transformation made;
    made.pivot_ = pivot;
    made.shift_ = shift;
    made.turn_ = turn;
    return made;
}

Transformation Transformation::between(const Pose& from, const Pose& to) {
    const Quat turn = from.rotation == to.rotation ? Quat{1, 0, 0, 0}
                                                   : unit(compose(toQuat(to.rotation), inverse(toQuat(from.rotation))));
    return moving(toVec3(to.position) - toVec3(from.position), turn, toVec3(from.position));
}

Transformation Transformation::stretching(const Pose& about, Vec3 factors) {
    Transformation made;
    made.pivot_ = toVec3(about.position);
    made.stretchFrame_ = toQuat(about.rotation);
    made.factors_ = factors;
    return made;
}

Transformation Transformation::mirroring(Vec3 point, Vec3 normal) {
    Transformation made;
    made.pivot_ = point;
    made.mirrorNormal_ = normal;
    return made;
}

Float3 Transformation::point(Float3 point) const {
    const Axes frame = axesOf(stretchFrame_);
    Vec3 offset = toVec3(point) - pivot_;
    offset = factors_ == Vec3(1) ? offset : frame.toWorld(frame.toLocal(offset) * factors_);
    return tidied(pivot_ + shift_ + turned(turn_, glm::reflect(offset, mirrorNormal_)));
}

Float3 Transformation::direction(Float3 direction) const {
    return tidied(turned(turn_, glm::reflect(toVec3(direction), mirrorNormal_)));
}

Float3 Transformation::spin(Float3 spin) const {
    return direction(isMirror() ? toFloat3(-toVec3(spin)) : spin);
}

Pose Transformation::pose(const Pose& pose, int flipped) const {
    Quat rotation = toQuat(pose.rotation);
    if (isMirror()) {
        // A reflection is a half turn about its normal and an inversion, and the two inversions cancel.
        Vec3 own(0);
        own[flipped] = 1;
        rotation = compose({0, mirrorNormal_}, compose(rotation, {0, own}));
    } else if (turn_ == Quat{1, 0, 0, 0}) {
        return {point(pose.position), pose.rotation};
    }
    return tidied({point(pose.position), toRotation(compose(turn_, rotation))});
}

Vec3 Transformation::factorsIn(Rotation frame) const {
    if (factors_ == Vec3(1) || toQuat(frame) == stretchFrame_) {
        return isMirror() ? Vec3{-1, 1, 1} : factors_;
    }
    const Axes own = axesOf(toQuat(frame));
    const auto along = [&](Vec3 axis) {
        return roundedTo(length(axesOf(stretchFrame_).toLocal(axis) * factors_), 1e5);
    };
    return {along(own.x), along(own.y), along(own.z)};
}

Pose Transformation::motion() const {
    return {toFloat3(pivot_ + shift_ - turned(turn_, pivot_)), toRotation(turn_)};
}

float strongestOf(std::initializer_list<float> factors) {
    return abs(*std::ranges::max_element(factors, {}, [](float factor) { return max(abs(factor), 1 / abs(factor)); }));
}

Vec3 ShapeStretcher::factorsFor(const ShapeDef& shape, Vec3 wanted) {
    const Vec3 sign{signOf(wanted.x), 1, 1};
    switch (shape.type) {
        case ShapeType::Box:
        case ShapeType::Hull:
        case ShapeType::Mesh:
        case ShapeType::Compound:
            return wanted;
        case ShapeType::Sphere:
            return sign * strongestOf({wanted.x, wanted.y, wanted.z});
        default:
            const float across = strongestOf({wanted.x, wanted.z});
            return sign * Vec3{across, wanted.y, across};
    }
}

ShapeDef ShapeStretcher::stretched(const ShapeDef& shape, Vec3 factors) {
    factors = factorsFor(shape, factors);
    const bool isSymmetric = shape.type < ShapeType::Hull;
    if ((isSymmetric ? abs(factors) : factors) == Vec3(1) || shape.type == ShapeType::Plane) {
        return shape;
    }
    if (shape.type == ShapeType::Box) {
        return ShapeDef::box(tidied(toVec3(shape.halfExtents) * abs(factors)));
    }
    if (!shape.geometry) {
        const Float3 sizes =
            tidied(Vec3{shape.radius * factors.z, straightHalf(shape.halfHeight, shape.radius, factors), 0});
        return shape.type == ShapeType::Sphere ? ShapeDef::sphere(sizes.x) : ShapeDef::capsule(sizes.x, sizes.y);
    }
    const Key key{shape.geometry, {factors.x, factors.y, factors.z}};
    if (!shapes_.contains(key)) {
        shapes_.emplace(key, makeShape(stretchedSource(*sourceOf(shape), factors)));
    }
    return shapes_.at(key);
}

ShapeSource ShapeStretcher::stretchedSource(ShapeSource source, Vec3 factors) {
    if (source.type <= ShapeType::TaperedCapsule) {
        const float half =
            source.type == ShapeType::TaperedCapsule
                ? max(straightHalf(source.halfHeight, (source.radius + source.topRadius) / 2, factors), 1e-4F)
                : source.halfHeight * factors.y;
        const Float3 sizes = tidied(Vec3{source.radius * factors.z, source.topRadius * factors.z, half});
        return {source.type, sizes.x, sizes.y, sizes.z};
    }
    for (Float3& point : source.points) {
        point = tidied(toVec3(point) * factors);
    }
    for (float& height : source.heights) {
        height *= factors.y;
    }
    source.spacing *= source.type == ShapeType::HeightField ? factors.z : 1;
    if (factors.x < 0) {
        reverseTriangles(source.triangles);
        for (auto row = source.heights.begin(); row != source.heights.end(); row += source.columns) {
            std::reverse(row, row + source.columns);
        }
    }
    const Transformation stretch = Transformation::stretching({}, abs(factors));
    for (ChildShape& child : source.children) {
        child.shape = stretched(child.shape, stretch.factorsIn(child.pose.rotation) * Vec3{signOf(factors.x), 1, 1});
        child.pose = stretch.pose(child.pose);
        child.pose = factors.x < 0 ? Transformation::mirroring(Vec3(0), kAlongX).pose(child.pose) : child.pose;
    }
    return source;
}

std::shared_ptr<const Model> ShapeStretcher::stretched(const std::shared_ptr<const Model>& model, Vec3 factors) {
    if (!model || factors == Vec3(1)) {
        return model;
    }
    std::shared_ptr<const Model>& known = models_[{model, {factors.x, factors.y, factors.z}}];
    if (!known) {
        Model made = *model;
        for (Model::Vertex& vertex : made.vertices) {
            vertex.position = tidied(toVec3(vertex.position) * factors);
            vertex.normal = tidied(directionOr(toVec3(vertex.normal) / factors, Vec3(0)));
        }
        if (factors.x < 0) {
            reverseTriangles(made.triangles);
        }
        known = std::make_shared<const Model>(std::move(made));
    }
    return known;
}

void reverseTriangles(std::vector<u32>& triangles) {
    for (std::size_t i = 0; i + 2 < triangles.size(); i += 3) {
        std::swap(triangles[i + 1], triangles[i + 2]);
    }
}

}  // namespace scree
