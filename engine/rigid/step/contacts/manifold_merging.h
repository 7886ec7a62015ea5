#pragma once

// Merges the manifolds between two bodies' parts that lie in one plane. A crate then has one patch on a floor, however
// many triangles that is cut into, and a table one for its four legs.

#include "rigid/step/contacts/manifolds.h"

namespace scree {

/// Whether two bodies can have several pairs.
SCREE_HD bool hasRun(const BodyArrays& bodies, PairKey key) {
    return key.isOfParts() && (bodies.shapeOf(key.slotA()).hasPart(1) || bodies.shapeOf(key.slotB()).hasPart(1));
}

/// Two stages, each for every pair of a run. In the first, each manifold finds its model: the first of the run that is
/// level with it. In the second, the first of those that have one model takes in the others.
class ManifoldMerger {
public:
    /// The graph's `byColour` holds the models meanwhile. It must be kNone for a pair that `chooseModel` is not called
    /// for.
    SCREE_HD ManifoldMerger(const ManifoldStage& stage, u32 pair)
        : stage_(stage), models_(stage.graph.byColour), pair_(pair), key_(stage.pairs.key[pair]) {}

    /// `rotationOf(slot)` is asked only if two normals agree.
    template <class RotationOf>
    SCREE_HD void chooseModel(const RotationOf& rotationOf) const {
        if (stage_.graph.edges[pair_].colour == kIdle) {
            models_[pair_] = kNone;
            return;
        }
        const Vec3 normal = stage_.prepared[pair_].patch.normal;
        u32 model = stage_.pairs.startOfRun(pair_);
        SCREE_ROLLED
        for (; model < pair_; ++model) {
            if (stage_.graph.edges[model].colour != kIdle &&
                dot(stage_.prepared[model].patch.normal, normal) > tolerance::kMergeCosine &&
                isLevelWith(model, normal, rotationOf(key_.slotA()), rotationOf(key_.slotB()))) {
                fetchOr(stage_.prepared[model].impulses.flags, kIsModel);
                break;
            }
        }
        models_[pair_] = model;
    }

    /// `findOldRun()` gives the two bodies' pairs among `oldPairs`.
    template <class FindOldRun>
    SCREE_HD void merge(const PairArrays& oldPairs, const FindOldRun& findOldRun, float warmStartScale) const {
        const u32 model = models_[pair_];
        if (model == kNone || !isFirstOf(model)) {
            return;
        }
        const PreparedContact& own = stage_.prepared[pair_];
        const bool isAlone = model == pair_ && (own.impulses.flags & kIsModel) == 0;
        if (isAlone && (totalOf(own.impulses.normal) > 0 || leastOf(own.patch.separation) > 0)) {
            return;
        }
        const Range members{pair_, isAlone ? pair_ + 1 : stage_.pairs.endOfRun(pair_)};
        const Manifold manifold = mergedManifold(members, model);
        bool isLoaded = false;
        u32 flags = 0;
        forMembers(members, model, [&](u32 pair) {
            const Impulses& impulses = stage_.prepared[pair].impulses;
            flags |= impulses.flags & Impulses::kAnyImpact;
            isLoaded = isLoaded || totalOf(impulses.normal) > 0;
            if (pair != pair_) {
                stage_.graph.edges[pair].colour = kIdle;
                stage_.countEdge(key_, -1);
            }
        });
        const WarmStart inherited = inherit(manifold, oldPairs, findOldRun(), isLoaded ? model : kNone, warmStartScale);
        PreparedContact contact = flatten(manifold, inherited, leastOf(manifold.points.separation));
        contact.impulses.flags = flags;
        stage_.prepared[pair_] = contact;
    }

private:
    static constexpr u32 kIsModel = 1U << 31U;  ///< Among Impulses::flags, of another manifold.

    struct Surfaces {
        float levelA, levelB;
        u32 materialA, materialB;
    };

    [[nodiscard]] SCREE_HD bool isFirstOf(u32 model) const {
        u32 first = model;
        while (models_[first] != model) {
            ++first;
        }
        return first == pair_;
    }

    template <class Visit>
    SCREE_HD void forMembers(Range among, u32 model, const Visit& visit) const {
        SCREE_ROLLED
        for (u32 pair = among.begin; pair < among.end; ++pair) {
            if (models_[pair] == model) {
                visit(pair);
            }
        }
    }

    [[nodiscard]] SCREE_HD float slopOf(u32 pair) const { return slopFor(stage_.marginOfParts(pair)); }

    /// How far along the normal each part's facing surface lies from its body's centre.
    [[nodiscard]] SCREE_HD Surfaces surfacesOf(u32 pair, Vec3 normal, Quat rotationA, Quat rotationB) const {
        const PartIndices parts = stage_.pairs.parts[pair];
        const auto levelOf = [&](u32 slot, u32 index, Quat rotation, Vec3 direction, u32& material) {
            const BodyShape shape = stage_.bodies.shapeOf(slot);
            const Part part = shape.part(index);
            const Convex placed = shape.place(part, Vec3(0), rotation);
            material = part.material;
            return part.kind == PartKind::Plane ? 0 : dot(placed.support(direction), direction) + part.radius;
        };
        Surfaces surfaces{};
        surfaces.levelA = levelOf(key_.slotA(), parts.a, rotationA, normal, surfaces.materialA);
        surfaces.levelB = levelOf(key_.slotB(), parts.b, rotationB, -normal, surfaces.materialB);
        return surfaces;
    }

    [[nodiscard]] SCREE_HD bool isLevelWith(u32 other, Vec3 normal, Quat rotationA, Quat rotationB) const {
        const Surfaces own = surfacesOf(pair_, normal, rotationA, rotationB);
        const Surfaces with = surfacesOf(other, normal, rotationA, rotationB);
        return own.materialA == with.materialA && own.materialB == with.materialB &&
               max(abs(own.levelA - with.levelA), abs(own.levelB - with.levelB)) <
                   tolerance::kMergeSlops * slopOf(pair_);
    }

    /// It has the normal of the deepest member, and the four of all their points that span the most.
    [[nodiscard]] SCREE_HD Manifold mergedManifold(Range members, u32 model) const {
        u32 deepest = pair_;
        forMembers(members, model, [&](u32 pair) {
            const auto gapAt = [&](u32 at) { return leastOf(stage_.prepared[at].patch.separation); };
            deepest = gapAt(pair) < gapAt(deepest) ? pair : deepest;
        });
        const Patch& base = stage_.prepared[deepest].patch;
        const Tangents tangents = tangentsOf(base.normal);
        const Axes frame{tangents.u, tangents.v, base.normal};
        Manifold manifold{base.normal, {}, base.armB - base.armA, slopOf(deepest)};
        ExtremePoints extremes;
        forMembers(members, model, [&](u32 pair) {
            const Patch& patch = stage_.prepared[pair].patch;
            const Tangents own = tangentsOf(patch.normal);
            SCREE_ROLLED
            for (u32 i = 0; i < kMaxPoints; ++i) {
                if (const Vec3 point = frame.toLocal(patch.point(i, own)); patch.separation[i] < kFar) {
                    extremes.offer({point.x, point.y, patch.separation[i]});
                }
            }
        });
        const auto corners = spanningCorners(extremes.overlap, 0.5F * kFar, manifold.slop);
        SCREE_UNROLL
        for (u32 i = 0; i < kMaxPoints; ++i) {
            manifold.points.position[i] = frame.toWorld({corners[i].x, corners[i].y, dot(base.armB, base.normal)});
            manifold.points.separation[i] = corners[i].z;
        }
        return manifold;
    }

    /// Straight from the old contacts, since a member's own few points would lose how the load was spread. It takes
    /// those of the members that have this model, or for kNone those whose parts have no manifold now, as when a body
    /// leaves a triangle.
    [[nodiscard]] SCREE_HD WarmStart inherit(const Manifold& manifold, const PairArrays& oldPairs, Range oldRun,
                                             u32 model, float scale) const {
        WarmStart inherited;
        SCREE_ROLLED
        for (u32 pair = oldRun.begin; pair < oldRun.end; ++pair) {
            const u32 index = oldPairs.contactOfPair[pair];
            if (index == kNone || totalOf(oldPairs.impulses.load(index).normal) == 0) {
                continue;
            }
            const CachedContact old = oldPairs.contact.load(index);
            const u32 heir = stage_.pairs.find<true>(key_, oldPairs.parts[pair]);
            if ((heir == kNone ? kNone : models_[heir]) == model &&
                (model != kNone || dot(old.normal, manifold.normal) > tolerance::kMergeCosine)) {
                const Impulses impulses = oldPairs.impulses.load(index);
                inherited.add(transferImpulses(old, impulses, loadedPointsOf(old, impulses), manifold, scale));
            }
        }
        return inherited;
    }

    const ManifoldStage& stage_;
    u32* models_;
    u32 pair_;
    PairKey key_;
};

}  // namespace scree
