#include "scenes/model/doubtful_meshes.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/model/unused_values.h"

namespace scree {

void noteDoubtfulMeshes(Scene& scene) {
    const auto warnOf = [&](const auto& isDoubtful, std::string_view problem) {
        const auto applies = [&](const BodyDef& body) {
            return (body.motion == Motion::Dynamic || !hasTriangles(body.shape)) &&
                   isDoubtful(decompositionOf(body.shape));
        };
        if (const auto first = std::ranges::find_if(scene.bodies, applies); first != scene.bodies.end()) {
            addWarning(scene, fmt::format("the mesh of body {} {} ({} here)", first - scene.bodies.begin(), problem,
                                          std::count_if(first, scene.bodies.end(), applies)));
        }
    };
    warnOf([](const Decomposition& cut) { return cut.hasShell; },
           "is not closed, so it collides and weighs as a thin shell: close it if it is meant to be solid");
    warnOf([](const Decomposition& cut) { return !cut.isWithinTolerance; },
           "needs too many convex pieces, so its finest hollows are filled: split it into a compound of meshes");
}

}  // namespace scree
