#pragma once

// The stages that answer queries between steps.

#include <array>
#include <cstring>
#include "collision/ray_cast.h"
#include "runtime/step_data.h"
#include "scree/queries.h"

namespace scree {

SCREE_HD bool holds(const Ball& ball, Vec3 point) {
    return squared(point - toVec3(ball.centre)) <= ball.radius * ball.radius;
}

/// Bits that are in the order of the floats.
SCREE_HD u32 orderedBits(float value) {
    u32 bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return (bits >> 31U) != 0 ? ~bits : bits | 1U << 31U;
}

struct SlotHit {
    RayStop stop;
    u32 slot;
};

struct CastRay {
    static constexpr const char* kName = "cast ray";
    static constexpr u32 kMinBlocks = 2;

    BodyArrays bodies;
    Vec3 origin, direction;
    float limit;
    List<SlotHit> hits;

    SCREE_HD void operator()(u32 slot) const {
        if (const RayStop stop = castAtBody(bodies, slot, origin, direction, limit); stop.distance < limit) {
            hits.append({stop, slot});
        }
    }
};

struct FindWithin {
    static constexpr const char* kName = "find within";

    BodyArrays bodies;
    Ball ball;
    List<u32> slots;

    SCREE_HD void operator()(u32 slot) const {
        if (holds(ball, bodies.centreOf(slot, bodies.transform[slot]))) {
            slots.append(slot);
        }
    }
};

struct GatherStates {
    static constexpr const char* kName = "gather states";

    BodyArrays bodies;
    const u32* slots;
    Transform* transforms;
    Velocity* velocities;

    SCREE_HD void operator()(u32 i) const {
        transforms[i] = bodies.transform[slots[i]];
        velocities[i] = bodies.velocity[slots[i]];
    }
};

/// The ordered bits of the highest corner, and of the lowest negated. They start at zero.
struct MeasureExtent {
    static constexpr const char* kName = "measure extent";

    BodyArrays bodies;
    u32* most;

    SCREE_HD void operator()(u32 slot) const {
        const Surface surface = bodies.surface[slot];
        const Transform transform = bodies.transform[slot];
        if ((surface.motion == Motion::Static && !surface.isFrozen) || surface.shape == ShapeType::Plane ||
            !isSound(transform, bodies.velocity[slot])) {
            return;
        }
        const Vec3 half = spanOf(axesOf(toQuat(transform.rotation)), surface.core) + surface.radius;
        const Vec3 high = half + bodies.centreOf(slot, transform);
        const Vec3 low = half - bodies.centreOf(slot, transform);
        const std::array<float, 6> values{high.x, high.y, high.z, low.x, low.y, low.z};
        SCREE_UNROLL
        for (u32 i = 0; i < 6; ++i) {
            if (orderedBits(values[i]) > sharedLoad(most[i])) {
                sharedMax(most[i], orderedBits(values[i]));
            }
        }
    }
};

struct ListBounds {
    static constexpr const char* kName = "list bounds";

    BodyArrays bodies;
    const StepSettings* settings;
    Ball ball;
    List<GridBounds> found;

    SCREE_HD void operator()(u32 slot) const {
        const Collider collider = colliderOf(bodies, slot, *settings);
        const Sweep sweep = sweepOf(collider);
        const u32 level = levelFor(sweep.low, sweep.high);
        if (level < kUnbounded && holds(ball, collider.position)) {
            found.append(
                {{toFloat3(sweep.low), toFloat3(sweep.high)}, kFinestCell * static_cast<float>(1U << (2 * level))});
        }
    }
};

/// The last step's pairs know bodies by the slots that they had then. This is the way back.
struct PresentSlots {
    u32* slotPlusOne;  ///< By previous slot; zero for a body that has gone.
    u32 capacity;

    [[nodiscard]] SCREE_HD u32 of(u32 previous) const {
        return previous < capacity ? slotPlusOne[previous] - 1 : kNone;
    }
};

struct ClearWords {
    static constexpr const char* kName = "clear words";

    u32* words;

    SCREE_HD void operator()(u32 i) const { words[i] = 0; }
};

struct FindPresentSlots {
    static constexpr const char* kName = "find present slots";

    const u32* previousSlot;
    PresentSlots present;

    SCREE_HD void operator()(u32 slot) const {
        if (previousSlot[slot] < present.capacity) {
            present.slotPlusOne[previousSlot[slot]] = slot + 1;
        }
    }
};

/// A stage over the room for pairs, of which only those of the last step between bodies that are still there count.
struct LastPairStage {
    BodyArrays bodies;
    Pairs pairs;
    Contacts contacts;
    PresentSlots present;
    const Carried* carried;

    struct Slots {
        u32 a, b;
    };

    template <class Visit>
    SCREE_HD void visit(u32 pair, const Visit& visitor) const {
        if (pair < carried->pairs) {
            const Slots slots{present.of(pairs.previousKeys[pair].slotA()),
                              present.of(pairs.previousKeys[pair].slotB())};
            if (slots.a != kNone && slots.b != kNone) {
                visitor(slots, contacts.placeOfPair[pair]);
            }
        }
    }

    [[nodiscard]] SCREE_HD float forceAt(u32 place) const {
        return place == kNone ? 0 : totalOf(contacts.impulses.load(place).normal) / greater(carried->substep, 1e-9F);
    }
};

/// Its ids hold slots, for the host to put right.
struct ListContacts : LastPairStage {
    static constexpr const char* kName = "list contacts";

    u32 onlySlot;  ///< Or kNone, to go by the ball.
    Ball ball;
    List<ContactInfo> found;

    SCREE_HD void operator()(u32 pair) const {
        visit(pair, [&](Slots slots, u32 place) {
            if (const float force = forceAt(place); force > 0) {
                const Contact contact = contacts.packed.load(place);
                const Vec3 point = bodies.centreOf(slots.b, bodies.transform[slots.b]) + contact.patch.armB;
                if (onlySlot == kNone ? holds(ball, point) : slots.a == onlySlot || slots.b == onlySlot) {
                    found.append({{slots.a, 0},
                                  {slots.b, 0},
                                  toFloat3(point),
                                  toFloat3(contact.patch.normal),
                                  force,
                                  contact.colour});
                }
            }
        });
    }
};

/// The step keeps a trigger's pairs but does nothing with them, so triggers cost little until they are asked about.
struct ListOverlaps : LastPairStage {
    static constexpr const char* kName = "list overlaps";
    static constexpr u32 kMinBlocks = 2;

    const StepSettings* settings;
    List<TriggerOverlap> found;

    SCREE_HD void operator()(u32 pair) const {
        visit(pair, [&](Slots slots, u32 place) {
            if (place != kNone || !pairs.previousKeys[pair].isOfParts()) {
                return;
            }
            const PartIndices parts = pairs.previousParts[pair];
            const PartMeeting meeting{{bodies, slots.a},
                                      {bodies, slots.b},
                                      colliderOf(bodies, slots.a, *settings),
                                      colliderOf(bodies, slots.b, *settings)};
            if (meeting.figureA.hasPart(parts.a) && meeting.figureB.hasPart(parts.b) &&
                meeting.isTrigger(parts.a, parts.b) &&
                meeting.encounter(parts.a, parts.b, Vec3(0)).separation(0).distance < 0) {
                const bool isA = meeting.figureA.skin(parts.a).isTrigger;
                found.append({{isA ? slots.a : slots.b, 0}, {isA ? slots.b : slots.a, 0}});
            }
        });
    }
};

}  // namespace scree
