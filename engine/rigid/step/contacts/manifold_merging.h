#pragma once

// Merges the manifolds between two bodies' parts that lie in one plane. A crate then has one patch on a floor, however
// many triangles that is cut into, and a table one for its four legs.

#include "collision/part_sweep.h"
#include "rigid/step/contacts/manifolds.h"

namespace scree {

/// One thread merges all the pairs of two bodies, in their order, so the result is the same on every backend.
class ManifoldMerger {
public:
    SCREE_HD ManifoldMerger(const ManifoldStage& stage, Range run, const Collider& a, const Collider& b)
        : stage_(stage), run_(run), key_(stage.pairs.key[run.begin]), rotationA_(a.rotation), rotationB_(b.rotation) {}

    /// The deepest manifold that is left takes in those that are level with it, until none is left.
    SCREE_HD void merge() const {
        SCREE_ROLLED
        for (u32 leader = deepestLeft(); leader != kNone; leader = deepestLeft()) {
            absorbInto(leader);
        }
        SCREE_ROLLED
        for (u32 pair = run_.begin; pair < run_.end; ++pair) {
            if (hasManifold(pair)) {
                stage_.prepared[pair].impulses.flags &= ~kMerged;
            }
        }
    }

    /// Gives an old contact's impulses to the manifold that is most like it, whichever parts that is between now.
    SCREE_HD void inherit(const CachedContact& old, const Impulses& impulses, float scale) const {
        u32 heir = kNone;
        float least = kFar;
        SCREE_ROLLED
        for (u32 pair = run_.begin; pair < run_.end; ++pair) {
            if (hasManifold(pair)) {
                const Patch& patch = stage_.prepared[pair].patch;
                const float unlike =
                    mad(squared(patch.normal - old.normal), squared(old.armB), 0.01F * squared(patch.armB - old.armB)) +
                    abs(dot(patch.armB - old.armB, old.normal)) * length(old.armB);
                heir = unlike < least ? pair : heir;
                least = min(unlike, least);
            }
        }
        if (heir == kNone) {
            return;
        }
        const PreparedContact contact = stage_.prepared[heir];
        const Manifold manifold = manifoldOf(contact.patch, slopOf(heir));
        const Tangents tangents = tangentsOf(manifold.normal);
        WarmStart sum = transferImpulses(old, impulses, loadedPointsOf(old, impulses), manifold, scale);
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            sum.normal[i] += contact.impulses.normal[i];
        }
        sum.friction += mad(tangents.u, contact.impulses.u, tangents.v * contact.impulses.v);
        sum.twist += contact.impulses.twist;
        store(heir, manifold, sum, contact.impulses.flags);
    }

private:
    static constexpr u32 kMerged = 1U << 31U;  ///< Among Impulses::flags, and only meanwhile.

    struct Surfaces {
        float levelA, levelB;
        u32 materialA, materialB;
    };

    [[nodiscard]] SCREE_HD bool hasManifold(u32 pair) const { return stage_.graph.edges[pair].colour != kIdle; }
    [[nodiscard]] SCREE_HD bool isLeft(u32 pair) const {
        return hasManifold(pair) && (stage_.prepared[pair].impulses.flags & kMerged) == 0;
    }

    [[nodiscard]] SCREE_HD u32 deepestLeft() const {
        u32 deepest = kNone;
        float least = kFar;
        SCREE_ROLLED
        for (u32 pair = run_.begin; pair < run_.end; ++pair) {
            const float gap = isLeft(pair) ? leastOf(stage_.prepared[pair].patch.separation) : kFar;
            deepest = gap < least ? pair : deepest;
            least = min(gap, least);
        }
        return deepest;
    }

    [[nodiscard]] SCREE_HD float slopOf(u32 pair) const {
        const PartIndices parts = stage_.pairs.parts[pair];
        return slopFor(min(marginOf(stage_.bodies.shapeOf(key_.slotA()).part(parts.a)),
                           marginOf(stage_.bodies.shapeOf(key_.slotB()).part(parts.b))));
    }

    /// How far along the normal each part's facing surface lies from its body's centre.
    [[nodiscard]] SCREE_HD Surfaces surfacesOf(u32 pair, Vec3 normal) const {
        const PartIndices parts = stage_.pairs.parts[pair];
        const auto levelOf = [&](u32 slot, u32 index, Quat rotation, Vec3 direction, u32& material) {
            const BodyShape shape = stage_.bodies.shapeOf(slot);
            const Part part = shape.part(index);
            const Convex placed = shape.place(part, Vec3(0), rotation);
            material = part.material;
            return part.kind == PartKind::Plane ? 0 : dot(placed.support(direction), direction) + part.radius;
        };
        Surfaces surfaces{};
        surfaces.levelA = levelOf(key_.slotA(), parts.a, rotationA_, normal, surfaces.materialA);
        surfaces.levelB = levelOf(key_.slotB(), parts.b, rotationB_, -normal, surfaces.materialB);
        return surfaces;
    }

    SCREE_HD void absorbInto(u32 leader) const {
        const Vec3 normal = stage_.prepared[leader].patch.normal;
        const Tangents tangents = tangentsOf(normal);
        const float slop = slopOf(leader);
        const Surfaces own = surfacesOf(leader, normal);
        ExtremePoints extremes;
        u32 members = 0;
        SCREE_ROLLED
        for (u32 pair = run_.begin; pair < run_.end; ++pair) {
            if (pair != leader && !(isLeft(pair) && isLevel(pair, normal, own, slop))) {
                continue;
            }
            const Patch& patch = stage_.prepared[pair].patch;
            const Tangents ownTangents = tangentsOf(patch.normal);
            SCREE_ROLLED
            for (u32 i = 0; i < kMaxPoints; ++i) {
                if (const Vec3 point = patch.point(i, ownTangents); patch.separation[i] < kFar) {
                    extremes.offer({dot(point, tangents.u), dot(point, tangents.v), patch.separation[i]});
                }
            }
            ++members;
            if (pair != leader) {
                stage_.graph.edges[pair].colour = kIdle;
                stage_.countEdge(key_, -1);
            }
        }
        Manifold manifold = manifoldOf(stage_.prepared[leader].patch, slop);
        if (members > 1) {
            const Axes frame{tangents.u, tangents.v, normal};
            const float level = dot(manifold.points.position[0], normal);
            const auto corners = spanningCorners(extremes.overlap, 0.5F * kFar, slop);
            SCREE_UNROLL
            for (u32 i = 0; i < kMaxPoints; ++i) {
                manifold.points.position[i] = frame.toWorld({corners[i].x, corners[i].y, level});
                manifold.points.separation[i] = corners[i].z;
            }
        }
        store(leader, manifold, {}, stage_.prepared[leader].impulses.flags | kMerged);
    }

    [[nodiscard]] SCREE_HD bool isLevel(u32 pair, Vec3 normal, const Surfaces& with, float slop) const {
        if (dot(stage_.prepared[pair].patch.normal, normal) < tolerance::kMergeCosine) {
            return false;
        }
        const Surfaces own = surfacesOf(pair, normal);
        return own.materialA == with.materialA && own.materialB == with.materialB &&
               max(abs(own.levelA - with.levelA), abs(own.levelB - with.levelB)) < tolerance::kMergeSlops * slop;
    }

    SCREE_HD static Manifold manifoldOf(const Patch& patch, float slop) {
        const Tangents tangents = tangentsOf(patch.normal);
        Manifold manifold{patch.normal, {{}, patch.separation}, patch.armB - patch.armA, slop};
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            manifold.points.position[i] = patch.point(i, tangents);
        }
        return manifold;
    }

    SCREE_HD void store(u32 pair, const Manifold& manifold, const WarmStart& inherited, u32 flags) const {
        PreparedContact contact = flatten(manifold, inherited, leastOf(manifold.points.separation));
        contact.impulses.flags = flags;
        stage_.prepared[pair] = contact;
    }

    const ManifoldStage& stage_;
    Range run_;
    PairKey key_;
    Quat rotationA_, rotationB_;
};

/// Merges a run of pairs, and warm starts it from the run that the same two bodies have in `oldPairs`.
SCREE_HD void mergeRun(const ManifoldStage& stage, Range run, const Collider& a, const Collider& b,
                       const PairArrays& oldPairs, Range oldRun, float warmStartScale) {
    const ManifoldMerger merger(stage, run, a, b);
    merger.merge();
    SCREE_ROLLED
    for (u32 pair = oldRun.begin; pair < oldRun.end; ++pair) {
        if (const u32 old = oldPairs.contactOfPair[pair];
            old != kNone && totalOf(oldPairs.impulses.load(old).normal) > 0) {
            merger.inherit(oldPairs.contact.load(old), oldPairs.impulses.load(old), warmStartScale);
        }
    }
}

}  // namespace scree
