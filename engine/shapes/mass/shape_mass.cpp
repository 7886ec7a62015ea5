#include "shapes/mass/shape_mass.h"

#include <algorithm>

#include "shapes/geometry.h"
#include "shapes/mass/compound_solids.h"

namespace scree {
namespace {

/// A solid that takes the space where it overlaps the one that is being weighed.
struct Rival {
    const Solid* solid;
    RigidFrame fromOwn;
    Box3d box;  ///< In the frame of the one that is being weighed.
};

/// Takes a stretch out of some chords, which stay in order.
void cutOut(std::vector<Chord>& chords, Chord taken) {
    for (std::size_t i = 0; i < chords.size(); ++i) {
        const Chord chord = chords[i];
        if (taken.from > chord.from && taken.to < chord.to) {
            chords[i].to = taken.from;
            chords.insert(chords.begin() + static_cast<std::ptrdiff_t>(i) + 1, {taken.to, chord.to});
            return;
        }
        chords[i] = taken.from <= chord.from ? Chord{std::max(chord.from, taken.to), chord.to}
                                             : Chord{chord.from, std::min(chord.to, taken.from)};
    }
    std::erase_if(chords, [](Chord chord) { return chord.from >= chord.to; });
}

/// What is left of a solid outside its rivals. It integrates whichever is smaller, that or what the rivals take, so
/// that the error is a share of the smaller.
MassSums uncoveredPart(const Solid& own, std::span<const Rival> rivals, u32 segmentCount, u32 seed) {
    MassSums swept;
    MassSums left;
    std::vector<Chord> chords;
    std::vector<Chord> taken;
    sweepBox(own.box, segmentCount, seed, [&](const Segment& segment, double volume) {
        chords.clear();
        own.addChords(segment, chords);
        std::ranges::for_each(chords, [&](Chord chord) { addChord(swept, segment, chord, volume); });
        const Box3d path{segment.at(0), segment.at(1)};
        for (std::size_t i = 0; i < rivals.size() && !chords.empty(); ++i) {
            if (const auto& [solid, fromOwn, box] = rivals[i]; box.overlaps(path)) {
                taken.clear();
                solid->addChords({fromOwn.shift + fromOwn.turn * segment.origin, fromOwn.turn * segment.step}, taken);
                std::ranges::for_each(taken, [&](Chord chord) { cutOut(chords, chord); });
            }
        }
        std::ranges::for_each(chords, [&](Chord chord) { addChord(left, segment, chord, volume); });
    });
    if (left.volume < 0.5 * swept.volume) {
        return left;
    }
    constexpr double kOnlyTouching = 1e-6;
    MassSums sums = own.sums;
    if (left.volume < (1 - kOnlyTouching) * swept.volume) {
        sums.add(swept, -1);
        sums.add(left, 1);
    }
    return sums;
}

/// The errors of many children average out, so each needs fewer segments. One that fills little of its box needs more.
u32 segmentsFor(const Solid& solid, std::size_t childCount) {
    const glm::dvec3 size = solid.box.high - solid.box.low;
    const double sparseness = std::clamp(0.5 * size.x * size.y * size.z / solid.sums.volume, 1.0, 8.0);
    return static_cast<u32>(sparseness * std::clamp(1e5 / static_cast<double>(childCount), 128.0, 8192.0));
}

/// Those before it in the list whose boxes overlap its own by more than rounding.
std::vector<Rival> rivalsOf(std::span<const PlacedSolid> placed, u32 index, const BoundsTree& tree) {
    const PlacedSolid& own = placed[index];
    const Box3d core = own.solid->box.widened(-1e-7 * glm::distance(own.solid->box.low, own.solid->box.high));
    std::vector<Rival> rivals;
    for (const u32 i : tree.overlapping(own.frame.around(core))) {
        const RigidFrame toOwn = own.frame.inverted() * placed[i].frame;
        if (i < index && toOwn.around(placed[i].solid->box).overlaps(core)) {
            rivals.push_back({placed[i].solid, toOwn.inverted(), toOwn.around(placed[i].solid->box)});
        }
    }
    return rivals;
}

}  // namespace

ShapeMass computeMass(const ShapeDef& shape) {
    if (shape.geometry && movesAsItsHull(*sourceOf(shape))) {
        return {MassSums::ofHull(*shape.geometry->form(true).hull), {}};
    }
    CompoundSolids solids(shape);
    std::vector<PlacedSolid>& placed = solids.placed;
    ShapeMass mass;
    const auto weigh = [&](const PlacedSolid& child, const MassSums& sums) {
        (child.density ? mass.weighted : mass.plain)
            .add(sums.moved(child.frame.turn, child.frame.shift), child.density.value_or(1));
    };
    std::ranges::for_each(placed, [&](const PlacedSolid& child) { weigh(child, child.solid->shell); });
    std::erase_if(placed, [](const PlacedSolid& child) { return !(child.solid->sums.volume > 0); });
    // Among equals the larger comes first and stays whole, which leaves the least to integrate.
    std::ranges::stable_sort(placed, std::greater{}, [](const PlacedSolid& child) {
        return std::pair(child.density.value_or(0), child.solid->sums.volume);
    });
    std::vector<Box3d> boxes(placed.size());
    std::ranges::transform(placed, boxes.begin(),
                           [](const PlacedSolid& child) { return child.frame.around(child.solid->box); });
    const BoundsTree tree(boxes);
    for (u32 i = 0; i < placed.size(); ++i) {
        const Solid& solid = *placed[i].solid;
        const std::vector<Rival> rivals = rivalsOf(placed, i, tree);
        weigh(placed[i],
              rivals.empty() ? solid.sums : uncoveredPart(solid, rivals, segmentsFor(solid, placed.size()), i));
    }
    return mass;
}

}  // namespace scree
