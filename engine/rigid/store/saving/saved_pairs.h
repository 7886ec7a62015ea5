#pragma once

#include "rigid/step/contacts/pairs.h"

namespace scree {

/// What the next step takes over from a pair, in a form that is the same on every backend.
struct SavedPair {
    PairKey key;
    PartIndices parts;
    u32 flags;
    std::uint16_t colour;  ///< kIdle for a pair without a contact.
    std::uint16_t roles;   ///< From packRoles.
    Vec3 normal, armB;
    PerPoint u, v, separation;
    Impulses impulses;
    Vec3 rolling;
    PackedDirection axis;

    SCREE_HD static SavedPair of(const PairArrays& pairs, u32 pair) {
        const PairKey key = pairs.key[pair];
        const PartIndices parts = key.isOfParts() ? pairs.parts[pair] : PartIndices{};
        const PackedDirection axis = key.isOfParts() ? pairs.axis[pair] : PackedDirection{};
        const u32 index = pairs.contactOfPair[pair];
        if (index == kNone) {
            return {key, parts, 0, kIdle, 0, Vec3(0), Vec3(0), {}, {}, {}, {}, Vec3(0), axis};
        }
        const CachedContact c = pairs.contact.load(index);
        return {key,
                parts,
                c.flags,
                static_cast<std::uint16_t>(c.place.colour()),
                static_cast<std::uint16_t>(packRoles(c.a.role(), c.b.role())),
                c.normal,
                c.armB,
                c.u,
                c.v,
                c.separation,
                pairs.impulses.load(index),
                (c.flags & Contact::kResistsRolling) != 0 ? pairs.rolling[index] : Vec3(0),
                axis};
    }

    [[nodiscard]] SCREE_HD bool hasContact() const { return colour != kIdle; }
    [[nodiscard]] SCREE_HD Role roleA() const { return static_cast<Role>(roles >> 2U); }
    [[nodiscard]] SCREE_HD Role roleB() const { return static_cast<Role>(roles & 3U); }
};

/// For each of the pairs that the last step is to have left.
struct RestorePairs {
    static constexpr const char* kName = "restore pairs";
    PairArrays pairs;
    const SavedPair* saved;

    SCREE_HD void restore(u32 pair, const SavedPair& from) const {
        pairs.key[pair] = from.key;
        if (pairs.parts != nullptr) {
            pairs.parts[pair] = from.parts;
            pairs.axis[pair] = from.axis;
        }
        pairs.contactOfPair[pair] = from.hasContact() ? pair : kNone;
        const u32 flags = from.flags & (pairs.rolling == nullptr ? ~Contact::kResistsRolling : ~0U);
        if ((flags & Contact::kResistsRolling) != 0) {
            pairs.rolling[pair] = from.rolling;
        }
        pairs.contact.store(
            pair, {BodyLink::of(0, from.roleA(), 0), BodyLink::of(0, from.roleB(), 0), SweepPlace::of(from.colour),
                   flags, from.normal, 0, from.armB, 0, from.u, from.v, from.separation});
        pairs.impulses.store(pair, from.impulses);
    }

    SCREE_HD void operator()(u32 pair) const { restore(pair, saved[pair]); }
};

}  // namespace scree
