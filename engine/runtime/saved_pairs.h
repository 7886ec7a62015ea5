#pragma once

#include "collision/pairs.h"
#include "dynamics/contact.h"

namespace scree {

/// What the next step takes over from a pair, in a form that is the same on every backend.
struct SavedPair {
    PairKey key;
    u32 colour;  ///< kIdle for a pair without a contact.
    u32 flags;
    Role roleA, roleB;
    Vec3 normal, armB;
    PerPoint u, v;
    Impulses impulses;
};

struct SavePairs {
    static constexpr const char* kName = "save pairs";
    Pairs pairs;
    Contacts contacts;
    SavedPair* saved;

    SCREE_HD void operator()(u32 i) const {
        const PairKey key = pairs.previousKeys[i];
        const u32 place = contacts.placeOfPair[i];
        if (place == kNone) {
            saved[i] = {key, kIdle, 0, Role::Fixed, Role::Fixed, Vec3(0), Vec3(0), {}, {}, {}};
            return;
        }
        const Contact contact = contacts.packed.load(place);
        const Patch& patch = contact.patch;
        saved[i] = {key,          contact.colour, contact.flags, contact.a.role(), contact.b.role(),
                    patch.normal, patch.armB,     patch.u,       patch.v,          contacts.impulses.load(place)};
    }
};

struct RestorePairs {
    static constexpr const char* kName = "restore pairs";
    Pairs pairs;
    Contacts contacts;
    const SavedPair* saved;

    SCREE_HD void operator()(u32 pair) const {
        const SavedPair from = saved[pair];
        pairs.previousKeys[pair] = from.key;
        contacts.placeOfPair[pair] = from.colour == kIdle ? kNone : pair;
        const Patch patch{from.normal, 0, Vec3(0), 0, from.armB, 0, from.u, from.v, {}};
        contacts.packed.store(
            pair,
            {BodyLink::of(0, from.roleA, 0), BodyLink::of(0, from.roleB, 0), from.colour, from.flags, patch, {}, {}});
        contacts.impulses.store(pair, from.impulses);
    }
};

}  // namespace scree
