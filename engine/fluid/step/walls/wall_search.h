#pragma once

// The stages that find the planes which stand for the walls around each particle, in their order. The nearest piece
// comes first, and a later one counts only as far as its nearest point stands out from the earlier planes. So adjoining
// triangles and parts count once, and the two walls of a corner both do.

#include "fluid/step/ranked_vector.h"
#include "fluid/step/walls/obstacles.h"

namespace scree::fluid {

/// A plane, as a particle sees it.
struct alignas(16) Plane {
    Vec3 normal;
    float gap;
};

/// Nearer planes are greater. The lowest bit of the rank is the gap's sign.
SCREE_HD u64 packed(const Plane& plane) {
    const auto steps = static_cast<u32>(min(abs(plane.gap) * 4096, 32000.0F));
    return RankedVector(0xFFFFU - (2 * steps + (plane.gap < 0 ? 1 : 0)), plane.normal * 31.0F).bits;
}
SCREE_HD Plane unpacked(u64 bits) {
    const u32 code = 0xFFFFU - RankedVector(bits).rank();
    return {RankedVector(bits).vector() * (1.0F / 31),
            static_cast<float>(code >> 1U) * (code % 2 == 0 ? 1.0F : -1.0F) / 4096};
}

struct alignas(16) Wall : Plane {
    Foot foot;
    u64 name;
    u32 next;        ///< In its particle's list. Until it is linked, the particle.
    float share;     ///< Of a whole wall's effect.
    float stopGap;   ///< The nearest that the particle may come.
    float slope;     ///< Of the particle's density, toward it.
    float response;  ///< As Proxies::responseAlong.
    float stop;      ///< The impulse that keeps the particle from coming too near.
    float applied;   ///< What the wall has been given of that and of the pressure, since the warm start.
    bool isThin;     ///< A particle behind it can be a neighbour.
    bool hasOthers;  ///< Further pieces are near, which the particle's walls may not keep it from.

    /// How far the particle may come toward it in this substep.
    [[nodiscard]] SCREE_HD float slack() const { return max(gap - stopGap, 0.0F); }
    [[nodiscard]] SCREE_HD float closeness() const { return share * MirrorSmoothing(gap).closeness(); }
};

/// Picks walls one by one, from candidates that are offered again for each in any order.
class WallChoice {
public:
    static constexpr float kLeastExposure = 0.1F;

    /// From 0 for a plane that the earlier one hides, to 1 for one that is square to it or faces it.
    SCREE_HD static float exposureBehind(const Plane& earlier, const Plane& plane) {
        const float height = mad(-plane.gap, dot(plane.normal, earlier.normal), earlier.gap);
        // The far side of a thin solid has the particle behind it.
        const bool isFarSide = plane.gap < 0 && earlier.gap >= 0;
        return isFarSide ? 0 : clamp(height / max(earlier.gap, tuning::kStopGap), 0.0F, 1.0F);
    }

    /// The same for all that have been chosen.
    [[nodiscard]] SCREE_HD float exposureOf(const Plane& plane) const {
        float exposure = 1;
        SCREE_UNROLL
        for (u32 i = 0; i < chosen_.size(); ++i) {
            exposure *= i < count_ ? exposureBehind(chosen_[i], plane) : 1;
        }
        return exposure < kLeastExposure ? 0 : exposure;
    }

    /// Returns whether it is the best so far. It must not be hidden.
    SCREE_HD bool offer(const Plane& plane, u64 name) {
        const bool isBest =
            offers_++ == 0 || abs(plane.gap) < abs(best_.gap) || (abs(plane.gap) == abs(best_.gap) && name < name_);
        if (isBest) {
            best_ = plane;
            name_ = name;
        }
        return isBest;
    }

    /// Takes the best, and returns whether there may be another to take.
    SCREE_HD bool take() {
        const bool hadOthers = offers_ > 1;
        SCREE_UNROLL
        for (u32 i = 0; i < chosen_.size(); ++i) {
            chosen_[i] = {select(i == count_, best_.normal, chosen_[i].normal),
                          i == count_ ? best_.gap : chosen_[i].gap};
        }
        offers_ = 0;
        return ++count_ < tuning::kMostWalls && hadOthers;
    }

    [[nodiscard]] SCREE_HD u32 offers() const { return offers_; }

private:
    std::array<Plane, tuning::kMostWalls - 1> chosen_{};
    Plane best_{};
    u64 name_ = 0;
    u32 count_ = 0, offers_ = 0;
};

struct TwigPair {
    u32 particle, twig;
};

struct WallStage : ObstacleStage {
    List<TwigPair> twigs;
    List<WallPair> pairs;
    Wall* walls;
    u32 wallCapacity;
    u32* firstWall;      ///< By particle: its list of candidates, and then that of its walls, nearest first. Or kNone.
    u64* nearestFacets;  ///< By particle: the `packed` plane of the nearest candidate that is a facet.

    template <class Visit>
    SCREE_HD void forWalls(u32 particle, const Visit& visit) const {
        SCREE_ROLLED
        for (u32 index = firstWall[particle]; index != kNone; index = walls[index].next) {
            visit(walls[index]);
        }
    }

    /// The path along which the search looks for walls, as far as a spacing to each side.
    [[nodiscard]] SCREE_HD Vec3 foreseenTravel(u32 particle) const {
        return limitLength(loadWide(sorted.flows[particle]).velocity * schedule().toTravel, tuning::kMostLookAhead);
    }
    [[nodiscard]] SCREE_HD TreeBox boxOfSearch(u32 particle) const {
        return boxOfPath(loadWide(sorted.places[particle]).offset, foreseenTravel(particle));
    }
};

/// For each particle.
struct PairWithTwigs : WallStage {
    static constexpr const char* kName = "pair with twigs";
    static constexpr u32 kMinBlocks = 4;

    SCREE_HD void operator()(u32 particle) const {
        const TreeBox path = boxOfSearch(particle);
        firstWall[particle] = kNone;
        nearestFacets[particle] = 0;
        // The twigs of large walls, or of a few, hold much empty space.
        visitTwigs(path, 0, [&](u32 twig) {
            if ((tree.firstLeaf > kMostUnsplit && twig * kLeavesOfTwig < tree.firstLeaf / 2 * 3) ||
                leavesMeeting(twig, path, 0) != 0) {
                twigs.append({particle, twig});
            }
        });
        visitDormant(path, 0, [&](u32 slot) {
            if (boxOfBody(slot, frameOf(proxies.world.poseOf(slot)), {}, 0).overlaps(path.low, path.high)) {
                pairs.append({particle, kNone, slot});
            }
        });
    }

private:
    static constexpr u32 kMostUnsplit = 256;
};

/// For each pair of a particle and a twig.
struct PairWithWalls : WallStage {
    static constexpr const char* kName = "pair with walls";

    SCREE_HD void operator()(u32 index) const {
        const auto [particle, twig] = twigs[index];
        u32 left = leavesMeeting(twig, boxOfSearch(particle), 0);
        for (WallPair* next = left == 0 ? nullptr : pairs.extend(countBits(left)); next != nullptr && left != 0;
             left &= left - 1) {
            const u32 mover = moverAt(twig, lowestBit(left));
            *next++ = {particle, mover, slotOf(mover)};
        }
    }
};

/// For each pair: adds its own walls to the particle's candidates. A body of many parts may have several.
struct ProbeWalls : WallStage {
    static constexpr const char* kName = "probe walls";

    SCREE_HD void operator()(u32 index) const {
        const WallPair pair = pairs[index];
        const Place place = loadWide(sorted.places[pair.particle]);
        const Vec3 travel = foreseenTravel(pair.particle);
        WallChoice choice;
        SCREE_ROLLED
        do {
            Wall best{};
            visitPieces(pair, place, travel, 1, [&](const auto& piece) {
                const Probe probe = piece.probe(place.offset);
                const Plane plane{probe.normal, probe.gap};
                const bool isNear =
                    probe.gap < 1 ||
                    probe.gap + dot(probe.normal, travel - proxies.foreseenVelocity(probe.foot)) < tuning::kSafeGap;
                if (isNear && choice.exposureOf(plane) > 0 && choice.offer(plane, piece.name)) {
                    best = {plane, probe.foot, piece.name, kNone, piece.solidity, tuning::kStopGap * piece.solidity};
                    best.isThin = piece.isThin();
                }
            });
            if (choice.offers() == 0) {
                return;
            }
            const bool isFacet = pair.slot == kNone;
            best.hasOthers = isFacet || choice.offers() > 1;
            // Without room for it the step halts, and is run again with more.
            if (const u64 row = takeNumber(control->running.walls); row < wallCapacity) {
                best.next = pair.particle;
                storeWide(walls[row], best);
                if (isFacet) {
                    fetchMax(nearestFacets[pair.particle], packed(best));
                }
            }
        } while (choice.take());
    }
};

/// For each candidate. A fine cloth has hundreds around a particle, so those that are far, or that the nearest hides,
/// are left out here, where each has a thread.
struct LinkWalls : WallStage {
    static constexpr const char* kName = "link walls";

    SCREE_HD void operator()(u32 index) const {
        Wall& wall = walls[index];
        const u32 particle = wall.next;
        if (const u64 nearest = nearestFacets[particle];
            wall.foot.mover < proxies.firstBodyMover() && packed(wall) != nearest) {
            if (wall.gap > tuning::kFarGap ||
                WallChoice::exposureBehind(unpacked(nearest), wall) < WallChoice::kLeastExposure) {
                return;
            }
        }
        wall.next = exchange(firstWall[particle], index);
    }
};

/// For each particle.
struct ChooseWalls : WallStage {
    static constexpr const char* kName = "choose walls";

    SCREE_HD void operator()(u32 particle) const {
        u32 candidates = firstWall[particle];
        if (candidates == kNone) {
            return;
        }
        const float mass = liquidOf(sorted.places[particle]).mass;
        const bool hasSeveral = walls[candidates].next != kNone;
        WallChoice choice;
        u32 last = kNone;
        SCREE_ROLLED
        do {
            const u32 index = takeNearest(candidates, choice);
            if (index == kNone) {
                return;
            }
            Wall& wall = walls[index];
            wall.next = kNone;
            wall.share *= choice.exposureOf(wall);
            wall.slope = wall.share * MirrorSmoothing(wall.gap).slope;
            wall.hasOthers = wall.hasOthers || hasSeveral;
            proxies.touch(wall.foot, min(wall.closeness(), 1.0F) * mass, foreseenTravel(particle));
            (last == kNone ? firstWall[particle] : walls[last].next) = index;
            last = index;
        } while (choice.take());
    }

private:
    /// Takes it out of the list, with those that are hidden. Returns kNone if all are.
    SCREE_HD u32 takeNearest(u32& candidates, WallChoice& choice) const {
        u32 nearest = kNone;
        u32 others = kNone;
        SCREE_ROLLED
        for (u32 index = candidates; index != kNone;) {
            const Plane plane = loadWide<Plane>(walls[index]);
            const u32 next = walls[index].next;
            if (choice.exposureOf(plane) > 0) {
                const bool isBest = choice.offer(plane, walls[index].name);
                if (const u32 other = isBest ? nearest : index; other != kNone) {
                    walls[other].next = others;
                    others = other;
                }
                nearest = isBest ? index : nearest;
            }
            index = next;
        }
        candidates = others;
        return nearest;
    }
};

}  // namespace scree::fluid
