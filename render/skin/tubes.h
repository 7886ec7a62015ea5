#pragma once

// The tubes of ropes and springs. Carrying one frame along a rope would be sequential, so each ring has a frame of its
// own, and the wall joins each vertex to the one of the next ring that lies most nearly straight ahead.

#include "render/skin/skin_job.h"

namespace scree {

/// The cut through a tube at one ring.
struct TubeSection {
    Vec3 centre;
    Axes axes;  ///< Its z runs along the tube.
    Vec3 bend;  ///< The change of direction there.
    bool joinsBefore, joinsAfter;
};

SCREE_HD TubeSection sectionAt(const SkinJob& job, u32 index) {
    const TubeRing ring = job.rings[index];
    const bool joinsBefore = ring.before != kNone && !job.isTorn(ring.before);
    const bool joinsAfter = ring.after != kNone && !job.isTorn(ring.after);
    const Vec3 centre = job.placeOf(ring.point);
    const Vec3 in = directionOr(centre - job.placeOf(job.rings[joinsBefore ? index - 1 : index].point), Vec3(0));
    const Vec3 out = directionOr(job.placeOf(job.rings[joinsAfter ? index + 1 : index].point) - centre, Vec3(0));
    const Vec3 along = directionOr(in + out, directionOr(out, {0, 1, 0}));
    // The frame turns quickly only where the tube runs along this direction, which no scene favours.
    const Vec3 across = directionOr(cross(along, {0.53F, 0.31F, 0.79F}), tangentsOf(along).u);
    return {centre,
            {across, cross(along, across), along},
            select(joinsBefore && joinsAfter, out - in, Vec3(0)),
            joinsBefore,
            joinsAfter};
}

/// The vertex of the ring `to` that continues the first of the ring `from`.
SCREE_HD u32 matchingSide(const Axes& from, const Axes& to, u32 sides) {
    const Vec3 turned = mad(from.z + to.z, -dot(from.x, to.z) / max(1 + dot(from.z, to.z), 1e-3F), from.x);
    const float turns = angleOf(dot(turned, to.y), dot(turned, to.x)) / kFullTurn;
    return static_cast<u32>(mad(clamp(turns + 1, 0.0F, 2.0F), static_cast<float>(sides), 0.5F)) % sides;
}

struct WriteTubes {
    static constexpr const char* kName = "write tubes";
    SkinJob job;

    SCREE_HD void operator()(u32 index) const {
        const TubeRing ring = job.rings[index];
        const TubeSection section = sectionAt(job, index);
        writeVertices(ring, section);
        writeCap(ring, section);
        if (ring.after != kNone) {
            writeWall(ring, section.joinsAfter, matchingSide(section.axes, sectionAt(job, index + 1).axes, ring.sides));
        }
    }

    SCREE_HD void writeVertices(const TubeRing& ring, const TubeSection& section) const {
        // A tube much thinner than a pixel would break up into dots.
        constexpr float kLeastPixels = 0.7F;
        const float radius = max(ring.radius, kLeastPixels * length(section.centre) / job.view.pixelsPerRadian);
        const u32 colour = job.colourOf(ring.object, job.valueAt(ring.point));
        // A ring at a bend is an ellipse, as in a mitre joint, so that the tube keeps its width.
        const Vec3 inward = directionOr(section.bend, Vec3(0));
        const float widening = 1 / sqrt(max(1 - 0.25F * squared(section.bend), 0.5F)) - 1;
        const Axes step = axesOf(turnBy({0, 0, kFullTurn / static_cast<float>(ring.sides)}));
        Vec3 spoke{1, 0, 0};
        for (u32 side = 0; side < ring.sides; ++side) {
            const Vec3 normal = section.axes.toWorld(spoke);
            const Vec3 offset = mad(inward, widening * dot(normal, inward), normal);
            job.output[ring.firstVertex + side] = {mad(offset, radius, section.centre), colour, normal, radius};
            spoke = step.toWorld(spoke);
        }
        const Vec3 outward = section.axes.z * (section.joinsAfter ? -1.0F : 1.0F);
        job.output[ring.firstVertex + ring.sides] = {mad(outward, 0.5F * radius, section.centre), colour, outward,
                                                     radius};
    }

    SCREE_HD void writeCap(const TubeRing& ring, const TubeSection& section) const {
        const u32 tip = ring.firstVertex + ring.sides;
        const bool isEnd = section.joinsBefore != section.joinsAfter;
        for (u32 side = 0; side < ring.sides; ++side) {
            const u32 here = isEnd ? ring.firstVertex + side : tip;
            const u32 next = isEnd ? ring.firstVertex + (side + 1) % ring.sides : tip;
            job.triangles()[ring.firstTriangle + side] = {section.joinsAfter ? next : here,
                                                          section.joinsAfter ? here : next, tip};
        }
    }

    SCREE_HD void writeWall(const TubeRing& ring, bool isWhole, u32 shift) const {
        const auto nearer = [&](u32 side) { return ring.firstVertex + (isWhole ? side % ring.sides : 0); };
        const auto farther = [&](u32 side) { return nearer(side + shift) + (isWhole ? ring.vertexCount() : 0); };
        for (u32 side = 0; side < ring.sides; ++side) {
            const u32 first = ring.firstTriangle + ring.sides + 2 * side;
            job.triangles()[first] = {nearer(side), nearer(side + 1), farther(side + 1)};
            job.triangles()[first + 1] = {nearer(side), farther(side + 1), farther(side)};
        }
    }
};

}  // namespace scree
