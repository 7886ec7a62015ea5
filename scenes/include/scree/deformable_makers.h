#pragma once

// Ropes, cloth and soft solids from a few numbers, a shape or a model. A maker fills in the type and the mesh, and
// leaves the material to its caller. `spacing` is about the distance between neighbouring points, and follows from the
// size if it is left out. Each throws InputError, naming the cause, and gives the same bits on every system.

#include "scree/deformable.h"
#include "scree/error.h"
#include "scree/shapes.h"

namespace scree {

/// Its first point is at `from` and its last at `to`. With a `length` above their distance it hangs slack, towards -Y.
/// With one below, it is stretched between them.
DeformableDef makeRope(Float3 from, Float3 to, std::optional<float> spacing = {}, std::optional<float> length = {});
/// Along straight lines through two or more places. Its points are evenly spaced, so they may cut a corner.
DeformableDef makeRopeAlong(std::span<const Float3> path, std::optional<float> spacing = {});

/// A rectangle about the origin that faces +Y, with its width along X and its depth along Z. Its points are in rows
/// that run along X, from the corner at -X and -Z.
DeformableDef makeSheet(float width, float depth, std::optional<float> spacing = {});

/// The surface, welded and cut into even triangles. Where it is closed, they are anticlockwise from outside.
DeformableDef makeCloth(const ShapeDef& shape, std::optional<float> spacing = {});
DeformableDef makeCloth(const Model& model, std::optional<float> spacing = {});

/// A lattice of tetrahedra that fills a closed surface, and carries it as its `model`. A box needs no model. Parts that
/// overlap count as their union.
DeformableDef makeSolid(const ShapeDef& shape, std::optional<float> spacing = {});
DeformableDef makeSolid(std::shared_ptr<const Model> model, std::optional<float> spacing = {});

/// Turns the points, the rest points and the model about the origin, and then moves them.
DeformableDef placed(DeformableDef deformable, const Pose& pose);

/// The indices, in order, of the points between two opposite corners of a box, or in a ball. The boundary counts, with
/// an allowance for rounding, so a box may be flat.
std::vector<std::uint32_t> pointsInBox(const DeformableDef& deformable, Float3 corner, Float3 opposite);
std::vector<std::uint32_t> pointsInBall(const DeformableDef& deformable, Float3 centre, float radius);

}  // namespace scree
