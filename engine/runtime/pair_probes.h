#pragma once

// The stages that answer queries about the last step's pairs.

#include "runtime/probes.h"

namespace scree {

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
        return place == kNone ? 0 : totalOf(contacts.impulses.load(place).normal) / max(carried->substep, 1e-9F);
    }
};

/// For each pair that bears a load.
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
                    found.append({bodies.id[slots.a], bodies.id[slots.b], toFloat3(point),
                                  toFloat3(contact.patch.normal), force, contact.colour});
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
                found.append({bodies.id[isA ? slots.a : slots.b], bodies.id[isA ? slots.b : slots.a]});
            }
        });
    }
};

}  // namespace scree
