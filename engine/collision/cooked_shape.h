#pragma once

// A shape as the step reads it: convex parts under a bounding volume hierarchy, in one block of memory.

#include "exec/math.h"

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

struct alignas(16) HullFace {
    Vec3 normal;
    u32 firstPoint;  ///< Counted from the hull's first point. Its corners follow, anticlockwise.
    u64 corners;     ///< A bit for each of the hull's points.
    u32 pointCount;
};

struct alignas(16) Part {
    Vec3 centre;
    PartKind kind;
    Vec3 core;
    float radius;
    Quat rotation;
    u32 firstPoint, firstFace;
    u32 pointCount : 16;
    u32 faceCount : 16;
    u32 material;  ///< kNone takes the body's.

    /// Of a box around it, along its own axes.
    [[nodiscard]] SCREE_HD Vec3 halfExtents() const {
        const float widest = max(core.x, core.z);
        return select(kind == PartKind::Round || kind == PartKind::Frustum,
                      {widest, kind == PartKind::Round ? core.y + widest : core.y, widest}, core) +
               radius;
    }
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
    u64 partsAt, pointsAt, facesAt, materialsAt;
    u32 nodeCount;

    [[nodiscard]] SCREE_HD const Part* parts() const { return at<Part>(partsAt); }
    [[nodiscard]] SCREE_HD const PartPoint* points() const { return at<PartPoint>(pointsAt); }
    [[nodiscard]] SCREE_HD const HullFace* faces() const { return at<HullFace>(facesAt); }
    [[nodiscard]] SCREE_HD const SurfaceMaterial* materials() const { return at<SurfaceMaterial>(materialsAt); }
    [[nodiscard]] SCREE_HD const TreeNode* nodes() const { return at<TreeNode>(sizeof(CookedShape)); }

private:
    template <class T>
    [[nodiscard]] SCREE_HD const T* at(u64 offset) const {
        return reinterpret_cast<const T*>(reinterpret_cast<const char*>(this) + offset);
    }
};

}  // namespace scree
