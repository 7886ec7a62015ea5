#pragma once

// A shape as the step reads it: convex parts under a bounding volume hierarchy, in one block of memory.

#include "exec/math.h"
#include "exec/wide_access.h"

namespace scree {

enum class PartKind : u32 {
    Plane,
    Box,       ///< `core` holds the half extents.
    Round,     ///< The hull of two balls. `core` holds (lower radius, half height, upper radius), less `radius`.
    Frustum,   ///< `core` is the lower radius, half the height, the upper radius.
    Hull,      ///< `core` holds the half extents of a box around it, as it does for a triangle.
    Triangle,  ///< The `extra` of corner i is the fold at the edge to corner i + 1.
};

/// The fold at an edge is the sine of the angle by which the next triangle bends away from this one's front. This
/// value marks an edge that has no next triangle.
inline constexpr float kOpenEdge = 2;

struct alignas(16) PartPoint {
    Vec3 position;
    float extra;
};

/// A hull of up to this many corners is searched by trying them all, and a larger one through its SupportMap.
inline constexpr u32 kMaxScannedCorners = 64;

struct alignas(16) HullFace {
    Vec3 normal;
    float level;     ///< Of its plane, along the normal.
    u64 corners;     ///< A bit for each of the hull's points, if they are scanned.
    u32 firstPoint;  ///< Counted from the hull's first point. Its corners follow, anticlockwise.
    u32 pointCount;
};

/// The tables of a large hull, which follow its faces. A cube of directions is divided into cells, and each cell lists
/// the corners that can be the farthest along one of its directions. Then each corner lists the faces that it lies in.
///
/// The first word is the number of cells along a side of the cube. Word i + 1 says where list i starts, and so where
/// the one before it ends.
struct SupportMap {
    const u32* words;

    struct Indices {
        u32 first, end;  ///< Places in `words`.
    };

    [[nodiscard]] SCREE_HD Indices cornersToward(Vec3 d) const {
        const Vec3 size = abs(d);
        const u32 axis = size.x >= max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
        const Vec3 turned = select(axis == 0, d, select(axis == 1, {d.y, d.z, d.x}, {d.z, d.x, d.y}));
        const u32 across = words[0];
        const float half = 0.5F * static_cast<float>(across);
        const float scale = half / max(abs(turned.x), 1e-30F);
        const auto cellOf = [&](float part) {
            return static_cast<u32>(clamp(mad(part, scale, half), 0.0F, 2 * half - 1));
        };
        return list(((2 * axis + (turned.x < 0 ? 1 : 0)) * across + cellOf(turned.z)) * across + cellOf(turned.y));
    }

    [[nodiscard]] SCREE_HD Indices facesAt(u32 corner) const { return list(6 * words[0] * words[0] + corner); }

private:
    [[nodiscard]] SCREE_HD Indices list(u32 i) const { return {words[i + 1], words[i + 2]}; }
};

/// Of a box around a part, along its own axes.
SCREE_HD Vec3 halfExtentsOf(PartKind kind, Vec3 core, float radius) {
    const float widest = max(core.x, core.z);
    return select(kind == PartKind::Round || kind == PartKind::Frustum,
                  {widest, kind == PartKind::Round ? core.y + widest : core.y, widest}, core) +
           radius;
}

struct alignas(16) Part {
    Vec3 centre;
    PartKind kind;
    Vec3 core;
    float radius;
    Quat rotation;
    u32 firstPoint, firstFace;
    u32 pointCount : 7;    ///< Zero for a hull that has a SupportMap.
    u32 boundsInside : 1;  ///< It is a triangle of a closed mesh, whose inside lies behind it.
    u32 faceCount : 24;
    u32 material;  ///< kNone takes the body's.

    [[nodiscard]] SCREE_HD Vec3 halfExtents() const { return halfExtentsOf(kind, core, radius); }
};

/// What a part was made from, as Surface names it.
struct PartOrigin {
    u32 child = kNone, triangle = kNone;
};

/// The collision filter and material of a body, or of one of its parts.
struct SurfaceMaterial {
    u64 groups, collidesWith, ignores;
    float friction, staticFriction, restitution;
    Combine frictionCombine, restitutionCombine;
    std::uint8_t materialId;
    bool isTrigger : 1;
    bool hasMaterial : 1;  ///< For a part: it has its own, and not the body's.
    bool hasFilter : 1;

    [[nodiscard]] SCREE_HD bool accepts(const SurfaceMaterial& other) const {
        return (collidesWith & other.groups) != 0 && (ignores & other.groups) == 0;
    }

    /// Inherits from the whole body, or the parent shape, what this part does not set itself.
    SCREE_HD void fillFrom(const SurfaceMaterial& whole) {
        isTrigger = isTrigger || whole.isTrigger;
        if (!hasFilter) {
            groups = whole.groups;
            collidesWith = whole.collidesWith;
            ignores = whole.ignores;
            hasFilter = whole.hasFilter;
        }
        if (!hasMaterial) {
            friction = whole.friction;
            staticFriction = whole.staticFriction;
            restitution = whole.restitution;
            frictionCombine = whole.frictionCombine;
            restitutionCombine = whole.restitutionCombine;
            materialId = whole.materialId;
            hasMaterial = whole.hasMaterial;
        }
    }
};

/// Nodes are in depth-first order, so a walk needs no stack, and meets the parts in rising order.
struct alignas(16) TreeNode {
    Vec3 low;
    u32 part;  ///< kNone for an inner node.
    Vec3 high;
    u32 after;  ///< The first node that is not below this one.
};

/// The head of the block. The nodes follow it, and the other arrays lie at these byte offsets.
struct alignas(16) CookedShape {
    u64 partsAt, pointsAt, facesAt, materialsAt, originsAt;
    u32 nodeCount;
    u32 hasInside;  ///< Whether any part has `boundsInside`.

    [[nodiscard]] SCREE_HD const Part* parts() const { return at<Part>(partsAt); }
    [[nodiscard]] SCREE_HD const PartPoint* points() const { return at<PartPoint>(pointsAt); }
    [[nodiscard]] SCREE_HD const HullFace* faces() const { return at<HullFace>(facesAt); }
    [[nodiscard]] SCREE_HD const SurfaceMaterial* materials() const { return at<SurfaceMaterial>(materialsAt); }
    [[nodiscard]] SCREE_HD const PartOrigin* origins() const { return at<PartOrigin>(originsAt); }
    [[nodiscard]] SCREE_HD const TreeNode* nodes() const { return at<TreeNode>(sizeof(CookedShape)); }

private:
    template <class T>
    [[nodiscard]] SCREE_HD const T* at(u64 offset) const {
        return reinterpret_cast<const T*>(reinterpret_cast<const char*>(this) + offset);
    }
};

}  // namespace scree
