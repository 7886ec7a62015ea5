#pragma once

#include "rigid/step/contacts/narrow_phase.h"

namespace scree {

/// For each pair whose bodies have both slept: takes over its last contact, or its lack of one, bit for bit. They have
/// not moved, so that contact also serves if they wake in this step.
struct KeepSleepingContacts : NarrowPhase {
    static constexpr const char* kName = "keep sleeping contacts";

    SCREE_HD void operator()(u32 pair) const {
        const PairKey key = pairs.key[pair];
        if (!hasSlept(key)) {
            return;
        }
        const u32 index = lastContactOf(pair);
        if (index == kNone) {
            if (key.isOfParts()) {
                pairs.axis[pair] = {};  // Dormant bodies keep only the pairs that have contacts.
            }
            return leaveIdle(pair, key);
        }
        const CachedContact old = oldPairs.contact.load(index);
        const Collider& a = colliders[key.slotA()];
        const Collider& b = colliders[key.slotB()];
        Impulses impulses = oldPairs.impulses.load(index);
        impulses.flags = 0;
        prepared[pair] = {
            {old.normal, 0, old.armB - (a.position - b.position), 0, old.armB, 0, old.u, old.v, old.separation},
            impulses};
        graph.edges[pair] = {key.slotA(),
                             key.slotB(),
                             old.place.colour(),
                             0,
                             priorityOf(a, b) & 0xFFFFFU,
                             packRoles(old.a.role(), old.b.role()) & 15U};
        countEdge(key, 1);
    }
};

}  // namespace scree
