#pragma once

// Contact and trigger events. Each step lists what the bodies that ask for events are touching, stored as the events
// that would begin each touch, and compares that with the last step's list. Only the differences go to the host.

#include "rigid/store/body_arrays.h"
#include "scree/events.h"

namespace scree {

SCREE_HD u64 touchOrder(const ContactEvent& touch) {
    return (u64{touch.bodyA.index} << kSlotBits | touch.bodyB.index) << 1U |
           (touch.type == EventType::TriggerEntered ? 1U : 0U);
}

/// Whether a list in touchOrder, which `at(i)` reads, has this touch. Generations are compared too, since an id's index
/// may have been reused.
template <class At>
SCREE_HD bool listsTouch(u32 size, const At& at, const ContactEvent& touch) {
    if (size == 0) {
        return false;
    }
    const ContactEvent& found = at(binarySearch(size, [&](u32 i) { return touchOrder(at(i)) <= touchOrder(touch); }));
    return touchOrder(found) == touchOrder(touch) && found.bodyA.generation == touch.bodyA.generation &&
           found.bodyB.generation == touch.bodyB.generation;
}

struct TouchArrays : ColumnSet {
    /// In one step every old touch may end, and as many begin with a blow.
    static constexpr u32 kEventsPerRow = 3;
    using EventRow = std::array<ContactEvent, kEventsPerRow>;

    /// What is touching, in touchOrder.
    ContactEvent* touching = column<ContactEvent>(kStepped);
    /// The step's events, for the host.
    EventRow* events = column<EventRow>(kStepped);
};

struct Touches {
    List<ContactEvent> found;
    u32* sorted;
    Count lastCount;  ///< Zero in a step that does nothing.
    const ContactEvent* last;

    [[nodiscard]] SCREE_HD bool wasThere(const ContactEvent& touch) const {
        return listsTouch(
            lastCount.get(), [&](u32 i) -> const ContactEvent& { return last[i]; }, touch);
    }
    [[nodiscard]] SCREE_HD bool isThere(const ContactEvent& touch) const {
        return listsTouch(
            found.count().get(), [&](u32 i) -> const ContactEvent& { return found[sorted[i]]; }, touch);
    }
};

struct TouchesInOrder {
    static constexpr const char* kName = "sort touches";
    using Item = u32;
    const ContactEvent* found;

    [[nodiscard]] SCREE_HD static Item input(u32 i) { return i; }
    [[nodiscard]] SCREE_HD u64 key(Item index) const { return touchOrder(found[index]); }
    [[nodiscard]] SCREE_HD static u32 bits() { return 2 * kSlotBits + 1; }
};

/// For each touch of the last step. The step has no pair for one between dormant bodies, which goes on.
struct KeepDormantTouches {
    static constexpr const char* kName = "keep dormant touches";
    Touches touches;
    const DormantSet* dormant;

    SCREE_HD void operator()(u32 i) const {
        const ContactEvent touch = touches.last[i];
        if (dormant->slotOf(touch.bodyA.index) != kNone && dormant->slotOf(touch.bodyB.index) != kNone) {
            touches.found.append(touch);
        }
    }
};

/// For each touch of this step.
struct FindBegun {
    static constexpr const char* kName = "find begun";
    Touches touches;
    List<ContactEvent> events;

    SCREE_HD void operator()(u32 i) const {
        if (!touches.wasThere(touches.found[i])) {
            events.append(touches.found[i]);
        }
    }
};

/// For each touch of the last step.
struct FindEnded {
    static constexpr const char* kName = "find ended";
    Touches touches;
    List<ContactEvent> events;

    SCREE_HD void operator()(u32 i) const {
        if (ContactEvent touch = touches.last[i]; !touches.isThere(touch)) {
            touch.type = touch.type == EventType::ContactBegan ? EventType::ContactEnded : EventType::TriggerLeft;
            events.append(touch);
        }
    }
};

/// For each touch of this step.
struct KeepTouches {
    static constexpr const char* kName = "keep touches";
    Touches touches;
    ContactEvent* touching;

    SCREE_HD void operator()(u32 i) const { touching[i] = touches.found[touches.sorted[i]]; }
};

}  // namespace scree
