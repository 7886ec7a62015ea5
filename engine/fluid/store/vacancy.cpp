#include "fluid/store/vacancy.h"

#include <map>

#include "fluid/tolerances.h"
#include "scree/properties.h"
#include "scree/shapes.h"
#include "shapes/mesh/triangle_tree.h"
#include "shapes/part_set.h"

namespace scree::fluid {
namespace {

/// A closed mesh that collides as triangles is a room to a fluid that lies wholly in it, and an obstacle to any other.
struct Enclosure {
    std::vector<std::size_t> inside;  ///< The places that are in it, and clear of its surface.
    std::size_t overlaps = 0;
};

bool collide(const Filter& a, const Filter& b) {
    const SurfaceMaterial first = surfaceMaterialOf({}, a, false);
    const SurfaceMaterial second = surfaceMaterialOf({}, b, false);
    return first.accepts(second) && second.accepts(first);
}

}  // namespace

void avoidBodies(std::vector<Float3>& places, const FluidDef& fluid, SceneQueries& queries, RigidStore& rigid) {
    constexpr std::size_t kBatch = 1U << 16U;  // The queries keep their buffers.
    const ShapeDef ball = ShapeDef::sphere(std::max(tuning::kGapToWalls * fluid.spacing, valid::kSize.min));
    std::vector<bool> isTaken(places.size());
    std::map<u32, Enclosure> enclosures;
    for (std::size_t first = 0; first < places.size() && rigid.bodies().count() > 0; first += kBatch) {
        std::vector<Pose> poses(std::min(kBatch, places.size() - first));
        for (std::size_t i = 0; i < poses.size(); ++i) {
            poses[i].position = places[first + i];
        }
        for (const ShapeOverlap& overlap : queries.overlaps(ball, poses, {fluid.filter.collidesWith})) {
            const BodyDef& body = rigid.bodies().defOf(overlap.body);
            const std::size_t place = first + overlap.query;
            if (!collide(fluid.filter, body.filter)) {
                continue;
            }
            Enclosure* mesh =
                body.motion != Motion::Dynamic && hasTriangles(body.shape) ? &enclosures[overlap.body.index] : nullptr;
            if (mesh != nullptr && overlap.depth >= 2 * ball.radius) {
                mesh->inside.push_back(place);
            } else {
                isTaken[place] = true;
            }
            if (mesh != nullptr) {
                ++mesh->overlaps;
            }
        }
    }
    for (const auto& [body, mesh] : enclosures) {
        const bool isRoom = mesh.overlaps == places.size();
        std::ranges::for_each(mesh.inside, [&](std::size_t place) { isTaken[place] = isTaken[place] || !isRoom; });
    }
    std::erase_if(places, [&](const Float3& place) { return isTaken[&place - places.data()]; });
}

void avoidDeformables(std::vector<Float3>& places, const FluidDef& fluid, const soft::DeformableStore& deformables) {
    Box3d wanted;
    std::ranges::for_each(places, [&](Float3 place) { wanted.add(toVec3(place)); });
    const std::vector<PointState> states = deformables.readPoints({0, deformables.count()});
    auto next = states.begin();
    for (const soft::Deformable& deformable : deformables.all()) {
        const DeformableDef& def = *deformable.def;
        Points points(def.points.size());
        std::ranges::generate(points, [&] { return toVec3((next++)->position); });
        const double gap = tuning::kGapToWalls * fluid.spacing + deformable.mesh->objects.front().radius;
        const Box3d reach = Box3d::around(points).widened(gap);
        if (!reach.overlaps(wanted) || !collide(fluid.filter, def.filter)) {
            continue;
        }
        std::vector<TriangleIndices> faces;
        for (const soft::Primitive& primitive : deformable.mesh->primitives) {
            if (!primitive.isSegment()) {
                faces.push_back(primitive.points);
            }
        }
        if (faces.empty()) {
            continue;
        }
        const TriangleTree tree(points, faces);
        std::erase_if(places, [&](Float3 place) {
            const glm::dvec3 point = toVec3(place);
            return reach.contains({point, point}) &&
                   (tree.comesWithin(gap, point) || (def.type == DeformableType::Solid && tree.encloses(point, {})));
        });
    }
}

}  // namespace scree::fluid
