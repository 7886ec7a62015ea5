#pragma once

// A skin is the triangles that draw a deformable. This is what its stages read and write.

#include "render/transfer/instances.h"
#include "scree/deformable.h"

namespace scree {

/// As shaders/skin.vert reads it.
struct alignas(16) SkinVertex {
    Vec3 position;  ///< Relative to the eye.
    u32 colour;     ///< As an instance's.
    Vec3 normal;
    float radius;  ///< Of the tube that it is on, or zero.
};

/// One that is not drawn has three equal corners.
struct SkinTriangle {
    u32 a, b, c;
};

struct SkinPaint {
    u32 colour;  ///< As an instance's.
    u32 serial;
    bool isGlass;
};

/// A triangle around a vertex: its other two points in order, and its element, or kNone if it cannot tear.
struct FanTriangle {
    u32 second, third, element;
};

/// A point of a cloth or of a solid's surface. A point on a crease has one for each side.
struct alignas(16) SurfaceVertex {
    u32 point, object;
    Range fan;
};

/// A point of a tetrahedron that carries part of a model.
struct Carrier {
    u32 point;
    Range neighbours;
};

/// Summed over a carrier's neighbours, the outer products of the edges to them with `weight` are the deformation
/// gradient that fits them best.
struct alignas(16) CarrierNeighbour {
    Vec3 weight;
    u32 point;
};

struct alignas(16) CarrierState {
    Vec3 place;
    float value;  ///< Of the gauge.
    Axes gradient;
};

/// A vertex of a model, which the tetrahedron of the carriers a, b, c and d moves.
struct alignas(16) CarriedVertex {
    u32 a, b, c, d;
    Vec3 weights;  ///< Of b, c and d.
    u32 object;
    Vec3 normal;  ///< At rest.
    u32 colour;   ///< As in Model::Vertex.
};

struct alignas(16) SkinFace {
    SkinTriangle corners;
    u32 element;  ///< As in FanTriangle.
};

/// Where a tube passes a point. It has `sides` vertices and the tip of a cap, and the triangles of that cap and of the
/// wall up to the next ring.
struct alignas(16) TubeRing {
    u32 point, object;
    u32 before, after;  ///< The elements that join it to its neighbours in the list, or kNone at an end.
    float radius;
    u32 sides;
    u32 firstVertex, firstTriangle;

    [[nodiscard]] SCREE_HD u32 vertexCount() const { return sides + 1; }
    [[nodiscard]] SCREE_HD u32 triangleCount() const { return after == kNone ? sides : 3 * sides; }
};

/// The output is one array: the vertices of surfaces, of models and of tubes, and then the triangles of faces and of
/// tubes.
struct SkinCounts {
    u32 surfaceVertices = 0, carriers = 0, carriedVertices = 0, faces = 0, rings = 0;
    u32 vertices = 0, triangles = 0;

    /// The length of that array, counted in vertices.
    [[nodiscard]] std::size_t outputSize() const {
        return vertices + (triangles * sizeof(SkinTriangle) + sizeof(SkinVertex) - 1) / sizeof(SkinVertex);
    }
};

struct SkinJob {
    const FramePoint* points;
    const u32* torn;  ///< Null if nothing can tear.
    Gauge gauge;
    InstanceView view;
    SkinCounts counts;
    const SkinPaint* paints;
    const SurfaceVertex* surfaceVertices;
    const FanTriangle* fans;
    const Carrier* carriers;
    const CarrierNeighbour* neighbours;
    CarrierState* carrierStates;
    const CarriedVertex* carriedVertices;
    const SkinFace* faces;
    const TubeRing* rings;
    SkinVertex* output;

    [[nodiscard]] SCREE_HD SkinTriangle* triangles() const {
        return reinterpret_cast<SkinTriangle*>(output + counts.vertices);
    }

    [[nodiscard]] SCREE_HD bool isTorn(u32 element) const {
        return torn != nullptr && element != kNone && torn[element] != 0;
    }

    [[nodiscard]] SCREE_HD Vec3 placeOf(u32 point) const {
        return placeBetween(points[point].previous, points[point].current, view);
    }

    [[nodiscard]] SCREE_HD float valueAt(u32 point) const {
        return gauge == Gauge::Strain ? abs(points[point].strain) : points[point].gauge;
    }

    /// `own` is that of a model's vertex, or zero.
    [[nodiscard]] SCREE_HD u32 colourOf(u32 object, float value, u32 own = 0) const {
        const SkinPaint paint = paints[object];
        const u32 selected = paint.serial == view.selectedSerial && !paint.isGlass ? kIsSelected : 0;
        if (gauge == Gauge::None) {
            return (own != 0 ? (paint.colour & ~kRgb) | (own & kRgb) : paint.colour) | selected;
        }
        u32 shown = gauge == Gauge::Pressure ? kUngaugedColour : gaugeColour(gauge, value, view.fullScale);
        if (gauge == Gauge::Island) {
            shown = numberColour(~paint.serial);
        }
        return shown | (paint.isGlass ? paint.colour & ~kRgb : selected);
    }
};

}  // namespace scree
