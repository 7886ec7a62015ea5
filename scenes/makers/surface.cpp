#include "scenes/makers/surface.h"

#include <fmt/format.h>

#include <unordered_map>

#include "scenes/makers/spacing.h"
#include "scenes/model/geometry_kit.h"
#include "scree/error.h"

namespace scree {
namespace {

/// Gives one index to points that lie within about a hundred-thousandth of the whole's size of each other.
class Welder {
public:
    Welder(const AxisBox& extent, std::vector<Vec3>& points)
        : low_(extent.low), scale_(1e5F / largest(extent.size())), points_(points) {}

    u32 indexOf(Vec3 point) {
        const glm::u64vec3 cell((point - low_) * scale_ + 1.0F);
        for (u64 i = 0; i < 27; ++i) {
            const u64 step = (i + 13) % 27;  // Its own cell comes first.
            const auto found = known_.find(keyOf(cell + glm::u64vec3{step % 3, step / 3 % 3, step / 9} - u64{1}));
            if (found != known_.end()) {
                return found->second;
            }
        }
        points_.push_back(point);
        return known_[keyOf(cell)] = static_cast<u32>(points_.size() - 1);
    }

private:
    static u64 keyOf(glm::u64vec3 cell) { return cell.x << 40U | cell.y << 20U | cell.z; }

    Vec3 low_;
    float scale_;
    std::vector<Vec3>& points_;
    std::unordered_map<u64, u32> known_;
};

/// An outline of radii and heights, from the bottom up, spun about Y.
Model lathedModel(const std::vector<glm::vec2>& outline, u32 sides) {
    Model model;
    for (u32 i = 0; i < outline.size() * sides; ++i) {
        const glm::vec2 ring = outline[i / sides];
        const glm::vec2 around = circleAt(2 * kPi * static_cast<float>(i % sides) / static_cast<float>(sides)) * ring.x;
        model.vertices.push_back({{around.x, ring.y, around.y}});
        if (const u32 next = i - i % sides + (i + 1) % sides; i >= sides) {
            const u32 below = i - sides;
            model.triangles.insert(model.triangles.end(), {below, i, next, below, next, next - sides});
        }
    }
    return model;
}

/// The hull of two balls.
std::vector<glm::vec2> roundOutline(float radius, float topRadius, float halfHeight, u32 sides) {
    const u32 steps = sides / 4;
    const float sine = clamp((radius - topRadius) / max(2 * halfHeight, 1e-20F), -1.0F, 1.0F);
    const float seam = angleOf(sine, sqrt(1 - sine * sine));
    std::vector<glm::vec2> outline{{0, -halfHeight - radius}};
    for (u32 i = 1; i <= steps; ++i) {
        const float angle = glm::mix(-kPi / 2, seam, static_cast<float>(i) / static_cast<float>(steps));
        outline.push_back(circleAt(angle) * radius - glm::vec2{0, halfHeight});
    }
    for (u32 i = 0; i < steps; ++i) {
        const float angle = glm::mix(seam, kPi / 2, static_cast<float>(i) / static_cast<float>(steps));
        outline.push_back(circleAt(angle) * topRadius + glm::vec2{0, halfHeight});
    }
    outline.emplace_back(0, halfHeight + topRadius);
    return outline;
}

WeldedMesh shapeSurface(const ShapeDef& shape, u32 sides);

WeldedMesh compoundSurface(const ShapeSource& compound) {
    constexpr u32 kSides = 32;  // Each triangle is tested against the other children, so there are fewer.
    WeldedMesh whole;
    for (const ChildShape& child : compound.children) {
        if (child.trigger) {
            continue;
        }
        const WeldedMesh part = shapeSurface(child.shape, kSides);
        const auto first = static_cast<u32>(whole.points.size());
        for (const Vec3 point : part.points) {
            whole.points.push_back(toVec3(child.pose.position) + turned(unit(toQuat(child.pose.rotation)), point));
        }
        for (const Face& face : part.faces) {
            whole.faces.push_back({first + face[0], first + face[1], first + face[2]});
        }
    }
    if (whole.faces.empty()) {
        throw InputError("the compound has no surface");
    }
    return whole;
}

WeldedMesh shapeSurface(const ShapeDef& shape, u32 sides) {
    const ShapeSource* source = sourceOf(shape);
    const auto round = [&](float radius, float topRadius, float halfHeight) {
        return weldedSurface(lathedModel(roundOutline(radius, topRadius, halfHeight, sides), sides));
    };
    switch (shape.type) {
        case ShapeType::Plane:
            throw InputError("a plane has no end, so no cloth or solid can be made of it");
        case ShapeType::Sphere:
            return round(shape.radius, shape.radius, 0);
        case ShapeType::Capsule:
            return round(shape.radius, shape.radius, shape.halfHeight);
        case ShapeType::TaperedCapsule:
            return round(source->radius, source->topRadius, source->halfHeight);
        case ShapeType::Cylinder:
        case ShapeType::Cone: {
            const float y = source->halfHeight;
            return weldedSurface(lathedModel({{0, -y}, {source->radius, -y}, {source->topRadius, y}, {0, y}}, sides));
        }
        case ShapeType::Compound:
            return compoundSurface(*source);
        default:
            return weldedSurface(*modelOf(shape));
    }
}

}  // namespace

AxisBox axisBoxOf(std::span<const Vec3> points) {
    AxisBox extent;
    for (const Vec3 point : points) {
        extent.add(point);
    }
    return extent;
}

std::vector<Facet> WeldedMesh::facets() const {
    std::vector<Facet> all;
    all.reserve(faces.size());
    for (const Face& face : faces) {
        all.push_back(facet(face));
    }
    return all;
}

double WeldedMesh::area() const {
    double sum = 0;
    for (const Face& face : faces) {
        sum += glm::length(glm::dvec3(areaNormal(facet(face))));
    }
    return sum / 2;
}

double WeldedMesh::volume() const {
    double sum = 0;
    for (const Face& face : faces) {
        sum += dot(points[face[0]] - points[0], areaNormal(facet(face)));
    }
    return sum / 6;
}

void WeldedMesh::dropUnusedPoints() {
    std::vector<u32> places(points.size(), ~0U);
    std::vector<Vec3> used;
    for (Face& face : faces) {
        for (u32& corner : face) {
            if (places[corner] == ~0U) {
                places[corner] = static_cast<u32>(used.size());
                used.push_back(points[corner]);
            }
            corner = places[corner];
        }
    }
    points = std::move(used);
}

void requirePrecision(const WeldedMesh& surface, float spacing) {
    const AxisBox extent = axisBoxOf(surface.points);
    const float reach = largest(max(-extent.low, extent.high));
    if (spacing < 1e-5F * reach) {
        throw InputError(fmt::format(
            "the surface reaches {:g} m from its origin, which is too far for a spacing of {:g} m", reach, spacing));
    }
}

WeldedMesh weldedSurface(const Model& model) {
    validate(model);
    if (model.triangles.empty()) {
        throw InputError("the model has no triangles");
    }
    AxisBox extent;
    for (const u32 corner : model.triangles) {
        extent.add(toVec3(model.vertices[corner].position));
    }
    requireLength("the size of the surface", largest(extent.size()));
    WeldedMesh surface;
    Welder welder(extent, surface.points);
    for (std::size_t i = 0; i < model.triangles.size(); i += 3) {
        const auto corner = [&](u32 k) {
            return welder.indexOf(toVec3(model.vertices[model.triangles[i + k]].position));
        };
        const Face face{corner(0), corner(1), corner(2)};
        if (face[0] != face[1] && face[1] != face[2] && face[2] != face[0]) {
            surface.faces.push_back(face);
        }
    }
    if (surface.area() == 0) {
        throw InputError("the model has no area");
    }
    surface.dropUnusedPoints();
    return surface;
}

WeldedMesh weldedSurface(const ShapeDef& shape) {
    constexpr u32 kSides = 96;
    validate(BodyDef{.shape = shape, .motion = Motion::Static});
    return shapeSurface(shape, kSides);
}

}  // namespace scree
