#pragma once

// Turns a frame's points into vertices and triangles. No stage reads the output, which may be a mapped VBO.

#include "render/skin/tubes.h"

namespace scree {

struct WriteSurfaceVertices {
    static constexpr const char* kName = "write surface vertices";
    SkinJob job;

    SCREE_HD void operator()(u32 i) const {
        const SurfaceVertex vertex = job.surfaceVertices[i];
        const Vec3 place = job.placeOf(vertex.point);
        Vec3 area(0);
        for (u32 entry = vertex.fan.begin; entry < vertex.fan.end; ++entry) {
            if (const FanTriangle triangle = job.fans[entry]; !job.isTorn(triangle.element)) {
                area += cross(job.placeOf(triangle.second) - place, job.placeOf(triangle.third) - place);
            }
        }
        job.output[i] = {place, job.colourOf(vertex.object, job.valueAt(vertex.point)), directionOr(area, Vec3(0)), 0};
    }
};

/// A tetrahedron's own gradient jumps at its faces, which would mottle a model. These are continuous once interpolated.
struct FitCarriers {
    static constexpr const char* kName = "fit carriers";
    SkinJob job;

    SCREE_HD void operator()(u32 i) const {
        const Carrier carrier = job.carriers[i];
        const Vec3 place = job.placeOf(carrier.point);
        Axes gradient{Vec3(0), Vec3(0), Vec3(0)};
        for (u32 entry = carrier.neighbours.begin; entry < carrier.neighbours.end; ++entry) {
            const CarrierNeighbour neighbour = job.neighbours[entry];
            const Vec3 edge = job.placeOf(neighbour.point) - place;
            gradient = {mad(edge, neighbour.weight.x, gradient.x), mad(edge, neighbour.weight.y, gradient.y),
                        mad(edge, neighbour.weight.z, gradient.z)};
        }
        job.carrierStates[i] = {place, job.valueAt(carrier.point), gradient};
    }
};

struct WriteCarriedVertices {
    static constexpr const char* kName = "write carried vertices";
    SkinJob job;

    SCREE_HD void operator()(u32 i) const {
        const CarriedVertex vertex = job.carriedVertices[i];
        const Vec3 origin = job.carrierStates[vertex.a].place;
        Vec3 place = origin;
        Axes gradient{Vec3(0), Vec3(0), Vec3(0)};
        float value = 0;
        float shares = 0;
        const auto add = [&](u32 carrier, float weight) {
            const CarrierState& state = job.carrierStates[carrier];
            place = mad(state.place - origin, weight, place);
            // Only the place is extrapolated beyond the tetrahedron.
            const float share = max(weight, 0.0F);
            gradient = {mad(state.gradient.x, share, gradient.x), mad(state.gradient.y, share, gradient.y),
                        mad(state.gradient.z, share, gradient.z)};
            value = mad(state.value, share, value);
            shares += share;
        };
        add(vertex.a, 1 - dot(vertex.weights, Vec3(1)));
        add(vertex.b, vertex.weights.x);
        add(vertex.c, vertex.weights.y);
        add(vertex.d, vertex.weights.z);
        // A normal goes by the gradient's cofactors, which a flattened solid still has.
        const Axes cofactors{cross(gradient.y, gradient.z), cross(gradient.z, gradient.x),
                             cross(gradient.x, gradient.y)};
        job.output[job.counts.surfaceVertices + i] = {place, job.colourOf(vertex.object, value / shares, vertex.colour),
                                                      directionOr(cofactors.toWorld(vertex.normal), Vec3(0)), 0};
    }
};

struct WriteFaces {
    static constexpr const char* kName = "write faces";
    SkinJob job;

    SCREE_HD void operator()(u32 i) const {
        const SkinFace face = job.faces[i];
        const bool isTorn = job.isTorn(face.element);
        const u32 first = face.corners.a;
        job.triangles()[i] = {first, isTorn ? first : face.corners.b, isTorn ? first : face.corners.c};
    }
};

template <class Executor>
void buildSkins(Executor& run, const SkinJob& job) {
    forAny(run, job.counts.surfaceVertices, WriteSurfaceVertices{job});
    forAny(run, job.counts.carriers, FitCarriers{job});
    forAny(run, job.counts.carriedVertices, WriteCarriedVertices{job});
    forAny(run, job.counts.faces, WriteFaces{job});
    forAny(run, job.counts.rings, WriteTubes{job});
}

}  // namespace scree
