#include "shapes/flattening.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "collision/part_sweep.h"
#include "shapes/mesh/solid_mesh.h"

namespace scree {
namespace {

Part partOfPlainShape(const ShapeDef& shape) {
    const bool isBox = shape.type == ShapeType::Box;
    const Vec3 halfAxis{0, shape.type == ShapeType::Capsule ? shape.halfHeight : 0, 0};
    return partOfPrimitive(shape.type, isBox ? toVec3(shape.halfExtents) : halfAxis, isBox ? 0 : shape.radius);
}

class Flattener {
public:
    Flattener(PartSet& set, bool solid) : set_(set), solid_(solid) {}

    void add(const Geometry& geometry) {
        const ShapeSource& source = geometry.source;
        if (source.type == ShapeType::Compound) {
            for (u32 i = 0; i < source.children.size(); ++i) {
                addChild(source.children[i], i);
            }
        } else if (isSurface(source) && !solid_) {
            const auto [corners, indices] = trianglesOf(source);
            set_.addTriangles(corners, indices, source.type == ShapeType::Mesh && isClosedAndOutward(corners, indices));
        } else {
            addConvex(geometry.form(solid_).set);
        }
        set_.origins.resize(set_.parts.size());
    }

private:
    /// The parts of a child before they were placed. They name points and faces that are already in the set.
    struct Known {
        std::vector<Part> parts;
        std::vector<PartOrigin> origins;
    };

    void addConvex(const PartSet& own) {
        for (Part part : own.parts) {
            part.firstPoint += static_cast<u32>(set_.points.size());
            part.firstFace += static_cast<u32>(set_.faces.size());
            set_.parts.push_back(part);
        }
        set_.points.insert(set_.points.end(), own.points.begin(), own.points.end());
        set_.faces.insert(set_.faces.end(), own.faces.begin(), own.faces.end());
    }

    void addChild(const ChildShape& child, u32 index) {
        const std::size_t firstPart = set_.parts.size();
        const std::size_t firstMaterial = set_.materials.size();
        const Geometry* geometry = child.shape.geometry.get();
        if (geometry == nullptr) {
            set_.parts.push_back(partOfPlainShape(child.shape));
        } else if (const auto known = known_.find(geometry); known != known_.end()) {
            set_.parts.insert(set_.parts.end(), known->second.parts.begin(), known->second.parts.end());
            set_.origins.insert(set_.origins.end(), known->second.origins.begin(), known->second.origins.end());
        } else {
            add(*geometry);
            if (const auto first = static_cast<std::ptrdiff_t>(firstPart); child.shape.type != ShapeType::Compound) {
                known_[geometry] = {{set_.parts.begin() + first, set_.parts.end()},
                                    {set_.origins.begin() + first, set_.origins.end()}};
            }
        }
        set_.placeAsChild(firstPart, firstMaterial, index, child.pose,
                          surfaceMaterialOf(child.material, child.filter, child.trigger));
    }

    PartSet& set_;
    bool solid_;
    std::map<const Geometry*, Known> known_;
};

}  // namespace

void requirePartsFit(std::span<const BodyDef> bodies) {
    std::set<std::pair<const Geometry*, bool>> counted;
    u64 parts = 0;
    for (const BodyDef& body : bodies) {
        const bool solid = body.motion == Motion::Dynamic && hasTriangles(body.shape);
        if (body.shape.type == ShapeType::Compound && counted.emplace(body.shape.geometry.get(), solid).second) {
            parts += body.shape.geometry->leastParts.at(solid ? 1 : 0);
        }
    }
    if (parts > kMaxCompoundParts) {
        throw InputError(
            fmt::format("the bodies' compounds have {} parts in all, and the limit is {}; bodies that share a "
                        "compound count it once",
                        parts, kMaxCompoundParts));
    }
}

PartSet partsOf(const Geometry& geometry, bool solid) {
    PartSet set;
    const u64 count = geometry.leastParts.at(solid ? 1 : 0);
    set.parts.reserve(count);
    set.origins.reserve(count);
    set.points.reserve(isSurface(geometry.source) ? 3 * count : 0);
    Flattener(set, solid).add(geometry);
    return set;
}

}  // namespace scree
