#include "fluid/store/vacancy.h"

#include <map>

#include "deformable/output/point_queries.h"
#include "fluid/tolerances.h"
#include "scree/properties.h"
#include "scree/shapes.h"
#include "shapes/mesh/triangle_tree.h"
#include "shapes/part_set.h"

namespace scree::fluid {
namespace {

/// What the places have met of one body. A closed mesh that collides as triangles is a room to a fluid that lies wholly
/// in it, and an obstacle to any other.
struct Encounter {
    bool isWall = false;
    std::size_t overlaps = 0;
    std::vector<std::size_t> enclosed;  ///< The places that are in such a mesh, and clear of all the body's parts.
};

bool collide(const Filter& a, const Filter& b) {
    const SurfaceMaterial first = surfaceMaterialOf({}, a, false);
    const SurfaceMaterial second = surfaceMaterialOf({}, b, false);
    return first.accepts(second) && second.accepts(first);
}

/// Whether any part of a shape is a wall to the fluid. A child's own filter replaces the one that it inherits.
bool hasWall(const ShapeDef& shape, const Filter& filter, const FluidDef& fluid) {
    if (shape.type != ShapeType::Compound) {
        return collide(fluid.filter, filter);
    }
    return std::ranges::any_of(sourceOf(shape)->children, [&](const ChildShape& child) {
        return !child.trigger && hasWall(child.shape, child.filter.value_or(filter), fluid);
    });
}

/// Those of the deformable at this place that have not been torn away.
std::vector<TriangleIndices> wholeFacesOf(const soft::DeformableStore& deformables, u32 place) {
    const std::vector<u32> tears = deformables.readTears(place);
    std::vector<TriangleIndices> faces;
    for (const soft::Primitive& primitive : deformables.all()[place].mesh->primitives) {
        if (!primitive.isSegment() && (tears.empty() || (tears[primitive.element] & soft::kTorn) == 0)) {
            faces.push_back(primitive.points);
        }
    }
    return faces;
}

}  // namespace

void avoidBodies(std::vector<Float3>& places, const FluidDef& fluid, SceneQueries& queries, RigidStore& rigid) {
    constexpr std::size_t kBatch = 1U << 16U;  // The queries keep their buffers.
    const ShapeDef ball = ShapeDef::sphere(std::max(tuning::kGapToWalls * fluid.spacing, valid::kSize.min));
    std::vector<bool> isTaken(places.size());
    std::map<u32, Encounter> encounters;
    for (std::size_t first = 0; first < places.size() && rigid.bodies().count() > 0; first += kBatch) {
        std::vector<Pose> poses(std::min(kBatch, places.size() - first));
        for (std::size_t i = 0; i < poses.size(); ++i) {
            poses[i].position = places[first + i];
        }
        for (const ShapeOverlap& overlap : queries.overlaps(ball, poses, {fluid.filter.collidesWith})) {
            const auto [entry, isFirst] = encounters.try_emplace(overlap.body.index);
            Encounter& met = entry->second;
            if (isFirst) {
                const BodyDef& body = rigid.bodies().defOf(overlap.body);
                met.isWall = hasWall(body.shape, body.filter, fluid);
            }
            if (!met.isWall) {
                continue;
            }
            ++met.overlaps;
            // The part decides and not the body, since a compound may have both meshes and solids.
            if (overlap.surface.triangle != kNoPart && overlap.depth >= 2 * ball.radius) {
                met.enclosed.push_back(first + overlap.query);
            } else {
                isTaken[first + overlap.query] = true;
            }
        }
    }
    for (const auto& [body, met] : encounters) {
        const bool isRoom = met.overlaps == places.size();
        std::ranges::for_each(met.enclosed, [&](std::size_t place) { isTaken[place] = isTaken[place] || !isRoom; });
    }
    std::erase_if(places, [&](const Float3& place) { return isTaken[&place - places.data()]; });
}

void avoidDeformables(std::vector<Float3>& places, const FluidDef& fluid, const soft::DeformableStore& deformables) {
    Box3d wanted;
    std::ranges::for_each(places, [&](Float3 place) { wanted.add(toVec3(place)); });
    const std::vector<Bounds> bounds = soft::boundsOfEach(deformables);
    for (u32 i = 0; i < deformables.count(); ++i) {
        const DeformableDef& def = *deformables.all()[i].def;
        const double gap = tuning::kGapToWalls * fluid.spacing + deformables.all()[i].mesh->objects.front().radius;
        const Box3d reach = Box3d{toVec3(bounds[i].low), toVec3(bounds[i].high)}.widened(gap);
        if (!reach.overlaps(wanted) || !collide(fluid.filter, def.filter)) {
            continue;
        }
        const std::vector<TriangleIndices> faces = wholeFacesOf(deformables, i);
        if (faces.empty()) {
            continue;
        }
        Points points(def.points.size());
        std::ranges::transform(deformables.readPoints({i, i + 1}), points.begin(),
                               [](const PointState& point) { return toVec3(point.position); });
        const TriangleTree tree(points, faces);
        std::erase_if(places, [&](Float3 place) {
            const glm::dvec3 point = toVec3(place);
            return reach.contains({point, point}) &&
                   (tree.comesWithin(gap, point) || (def.type == DeformableType::Solid && tree.encloses(point, {})));
        });
    }
}

}  // namespace scree::fluid
