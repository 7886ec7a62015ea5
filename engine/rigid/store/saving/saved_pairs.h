#pragma once

#include "rigid/step/contacts/pairs.h"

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
    Rolling rolling;
};

struct SavePairs {
    static constexpr const char* kName = "save pairs";
    PairArrays pairs;
    SavedPair* saved;

    SCREE_HD void operator()(u32 pair) const {
        const PairKey key = pairs.key[pair];
        const u32 index = pairs.contactOfPair[pair];
        if (index == kNone) {
            saved[pair] = {key, kIdle, 0, Role::Fixed, Role::Fixed, Vec3(0), Vec3(0), {}, {}, {}, {}};
            return;
        }
        const CachedContact c = pairs.contact.load(index);
        saved[pair] = {key,
                       c.colour,
                       c.flags,
                       c.a.role(),
                       c.b.role(),
                       c.normal,
                       c.armB,
                       c.u,
                       c.v,
                       pairs.impulses.load(index),
                       (c.flags & Contact::kResistsRolling) != 0 ? pairs.rolling[index] : Rolling{}};
    }
};

struct RestorePairs {
    static constexpr const char* kName = "restore pairs";
    PairArrays pairs;
    const SavedPair* saved;

    SCREE_HD void operator()(u32 pair) const {
        const SavedPair from = saved[pair];
        pairs.key[pair] = from.key;
        pairs.contactOfPair[pair] = from.colour == kIdle ? kNone : pair;
        const u32 flags = from.flags & (pairs.rolling == nullptr ? ~Contact::kResistsRolling : ~0U);
        if ((flags & Contact::kResistsRolling) != 0) {
            pairs.rolling[pair] = from.rolling;
        }
        pairs.contact.store(pair, {BodyLink::of(0, from.roleA, 0), BodyLink::of(0, from.roleB, 0), from.colour, flags,
                                   from.normal, 0, from.armB, 0, from.u, from.v});
        pairs.impulses.store(pair, from.impulses);
    }
};

}  // namespace scree
