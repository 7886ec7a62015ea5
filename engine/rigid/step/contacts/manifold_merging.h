#pragma once

// Merges the manifolds between two bodies' parts that lie in one plane. A crate then has one patch on a floor, however
// many triangles that is cut into, and a table one for its four legs.

#include "rigid/step/contacts/manifolds.h"
#include "rigid/step/contacts/part_pairs.h"

namespace scree {

/// Two stages, each for every pair of a run. In the first, each manifold finds its model: the first of the run that is
/// level with it. In the second, the first of those that have one model takes in the others. That is one thread's
/// work, so a very long run is merged in sections, each to manifolds of its own.
class ManifoldMerger {
public:
    SCREE_HD ManifoldMerger(const ManifoldStage& stage, u32 pair)
        : stage_(stage), models_(stage.models), pair_(pair), key_(stage.pairs.key[pair]) {}

    /// `rotationOf(slot)` is asked only if two normals agree.
    template <class RotationOf>
    SCREE_HD void chooseModel(const RotationOf& rotationOf) const {
        if (stage_.graph.edges[pair_].colour == kIdle) {
            models_[pair_] = kNone;
            return;
        }
        const Vec3 normal = stage_.prepared[pair_].patch.normal;
        u32 model = startOfSection();
        const auto isAligned = [&](u32 other) {
            return stage_.graph.edges[other].colour != kIdle &&
                   dot(stage_.prepared[other].patch.normal, normal) > tolerance::kMergeCosine;
        };
        SCREE_ROLLED
        for (bool isFound = false; !isFound; model += isFound ? 0 : 1) {
            // Each lane first finds a normal that agrees, so that the lanes of a warp compare their levels together.
            while (model < pair_ && !isAligned(model)) {
                ++model;
            }
            isFound = model == pair_ || isLevelWith(model, normal, rotationOf);
        }
        if (model != pair_) {
            fetchOr(stage_.prepared[model].impulses.flags, kIsModel);
        }
        models_[pair_] = model;
    }

    /// Whether this pair takes in others, or has just come to touch and may inherit from one that has lost its
    /// manifold.
    [[nodiscard]] SCREE_HD bool hasWork() const {
        const u32 model = models_[pair_];
        if (model == kNone || !isFirstOf(model)) {
            return false;
        }
        const PreparedContact& own = stage_.prepared[pair_];
        return !isAlone() || !(totalOf(own.impulses.normal) > 0 || leastOf(own.patch.separation) > 0);
    }

    /// For a pair that has work. `oldRun` is the two bodies' pairs among `oldPairs`.
    SCREE_HD void merge(const PairArrays& oldPairs, Range oldRun, float warmStartScale) const {
        const u32 model = models_[pair_];
        const Range members{pair_, isAlone() ? pair_ + 1 : endOfSection()};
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
        const WarmStart inherited =
            inherit(manifold, oldPairs, sectionOf(oldPairs, oldRun), isLoaded ? model : kNone, warmStartScale);
        PreparedContact contact = flatten(manifold, inherited, leastOf(manifold.points.separation));
        contact.impulses.flags = flags;
        stage_.prepared[pair_] = contact;
    }

private:
    static constexpr u32 kIsModel = 1U << 31U;  ///< Among Impulses::flags, of another manifold.

    static constexpr u32 kSection = 8192;

    struct Surface {
        float level;  ///< How far along a direction the part reaches from its body's centre.
        u32 material;
    };

    [[nodiscard]] SCREE_HD u32 startOfSection() const {
        return pair_ - (pair_ - stage_.pairs.startOfRun(pair_)) % kSection;
    }

    [[nodiscard]] SCREE_HD bool isInRun(u32 pair) const {
        return pair < stage_.pairs.count.get() && stage_.pairs.key[pair].bits == key_.bits;
    }

    [[nodiscard]] SCREE_HD u32 endOfSection() const {
        const u32 next = startOfSection() + kSection;
        return isInRun(next) ? next : stage_.pairs.endOfRun(pair_);
    }

    /// The old pairs whose parts fall to this section.
    [[nodiscard]] SCREE_HD Range sectionOf(const PairArrays& oldPairs, Range oldRun) const {
        const auto oldPairAt = [&](u32 pair) {
            const u64 parts = stage_.pairs.parts[pair].order();
            const auto isAfter = [&](u32 i) { return i == 0 || oldPairs.parts[oldRun.begin + i - 1].order() < parts; };
            return oldRun.begin + binarySearch(oldRun.size() + 1, isAfter);
        };
        const u32 start = startOfSection();
        return {start > 0 && isInRun(start - 1) ? oldPairAt(start) : oldRun.begin,
                isInRun(start + kSection) ? oldPairAt(start + kSection) : oldRun.end};
    }

    [[nodiscard]] SCREE_HD bool isAlone() const {
        return models_[pair_] == pair_ && (stage_.prepared[pair_].impulses.flags & kIsModel) == 0;
    }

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

    SCREE_HD static Surface surfaceOf(const BodyShape& shape, u32 index, Quat rotation, Vec3 direction) {
        const Part part = shape.part(index);
        const Convex placed = shape.place(part, Vec3(0), rotation);
        return {part.kind == PartKind::Plane ? 0 : dot(placed.support(direction), direction) + part.radius,
                part.material};
    }

    template <class RotationOf>
    [[nodiscard]] SCREE_HD bool isLevelWith(u32 other, Vec3 normal, const RotationOf& rotationOf) const {
        const PartIndices own = stage_.pairs.parts[pair_];
        const PartIndices with = stage_.pairs.parts[other];
        const float allowed = tolerance::kMergeSlops * slopOf(pair_);
        const auto areLevel = [&](u32 slot, u32 first, u32 second, Vec3 direction) {
            if (first == second) {
                return true;
            }
            const BodyShape shape = stage_.bodies.shapeOf(slot);
            const Quat rotation = rotationOf(slot);
            const Surface p = surfaceOf(shape, first, rotation, direction);
            const Surface q = surfaceOf(shape, second, rotation, direction);
            return p.material == q.material && abs(p.level - q.level) < allowed;
        };
        return areLevel(key_.slotA(), own.a, with.a, normal) && areLevel(key_.slotB(), own.b, with.b, -normal);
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
        // Both runs are in the order of their parts, so one pass over this one finds every heir.
        u32 next = startOfSection();
        const auto modelOfHeir = [&](PartIndices parts) {
            while (isInRun(next) && stage_.pairs.parts[next].order() < parts.order()) {
                ++next;
            }
            return isInRun(next) && stage_.pairs.parts[next].order() == parts.order() ? models_[next] : kNone;
        };
        const auto bequeaths = [&](u32 pair) {
            const u32 index = oldPairs.contactOfPair[pair];
            return index != kNone && modelOfHeir(oldPairs.parts[pair]) == model &&
                   totalOf(oldPairs.impulses.load(index).normal) != 0;
        };
        WarmStart inherited;
        SCREE_ROLLED
        for (u32 pair = oldRun.begin; pair < oldRun.end; ++pair) {
            while (pair < oldRun.end && !bequeaths(pair)) {
                ++pair;
            }
            if (pair == oldRun.end) {
                break;
            }
            const CachedContact old = oldPairs.contact.load(oldPairs.contactOfPair[pair]);
            if (model != kNone || dot(old.normal, manifold.normal) > tolerance::kMergeCosine) {
                const Impulses impulses = oldPairs.impulses.load(oldPairs.contactOfPair[pair]);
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
