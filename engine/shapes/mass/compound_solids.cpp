#include "shapes/mass/compound_solids.h"

#include <memory>

#include "scree/shapes.h"

namespace scree {

void CompoundSolids::add(const ShapeDef& shape, const RigidFrame& frame, std::optional<float> density) {
    if (shape.type != ShapeType::Compound) {
        const Solid*& known = shared_[shape.geometry ? static_cast<const void*>(shape.geometry.get()) : &shape];
        known = known != nullptr ? known : &solids_.emplace_back(solidOf(shape));
        placed.push_back({known, frame, density});
        return;
    }
    for (const ChildShape& child : sourceOf(shape)->children) {
        const RigidFrame own{glm::mat3_cast(glm::normalize(glm::dquat(toQuat(child.pose.rotation)))),
                             toVec3(child.pose.position)};
        if (!child.trigger) {
            add(child.shape, frame * own, child.density ? child.density : density);
        }
    }
}

Solid unionOfSolids(const ShapeDef& shape) {
    const auto solids = std::make_shared<CompoundSolids>(shape);
    std::erase_if(solids->placed, [](const PlacedSolid& child) { return !(child.solid->sums.volume > 0); });
    Solid whole;
    for (const PlacedSolid& child : solids->placed) {
        const Box3d box = child.frame.around(child.solid->box);
        whole.box.add(box.low);
        whole.box.add(box.high);
        whole.sums.volume += child.solid->sums.volume;
    }
    whole.addChords = [solids](const Segment& segment, std::vector<Chord>& chords) {
        for (const PlacedSolid& child : solids->placed) {
            const glm::dmat3 back = glm::transpose(child.frame.turn);
            child.solid->addChords({back * (segment.origin - child.frame.shift), back * segment.step}, chords);
        }
    };
    return whole;
}

}  // namespace scree
