// This file is compiled for AVX2 and FMA. It must define no function but its one, or the linker could give the rest of
// the program a copy that other processors cannot run. So all that it calls is inlined.

#include "exec/cpu/lanes.h"
#include "rigid/step/solver/substeps.h"

namespace scree {
namespace {

static_assert(kLanes == kSweepBatch);

struct PlainContacts {
    using Real = Lanes;
    static constexpr bool kMayHaveLocks = false;

    PatchOf<Lanes> patch;
    SymmetricOf<Lanes> inverseInertiaA, inverseInertiaB;
};

SCREE_HD Vec3Lanes vectorIn(const FourLanes& words) {
    return {words[0], words[1], words[2]};
}

class ContactBatch {
public:
    /// The lanes past the count repeat the last contact.
    SCREE_HD ContactBatch(const TakeSubsteps& sweep, u32 first, u32 count) : sweep_(sweep) {
        SCREE_UNROLL
        for (u32 lane = 0; lane < kLanes; ++lane) {
            indices_[lane] = first + min(lane, count - 1);
            plain_ |= lane < count && isPlainAndDue(lane) ? 1U << lane : 0;
        }
    }

    /// A bit for each lane that it will solve.
    [[nodiscard]] SCREE_HD u32 plain() const { return plain_; }

    SCREE_HD void solve(u32 substep) const {
        FourLanes loads = gather([&](u32 lane) { return &impulsesOf(lane).normal; });
        SoftContact<PlainContacts> rows(PatchFrameOf<PlainContacts>(loadContacts()), loads);
        const Displacement* moved = sweep_.bodies.displacement;
        rows.aimPlainly(loads, twistsOf(moved, &CachedContact::a), twistsOf(moved, &CachedContact::b),
                        sweep_.settings->substepRate);
        TwistOf<Lanes> a = twistsOf(sweep_.bodies.velocity, &CachedContact::a);
        TwistOf<Lanes> b = twistsOf(sweep_.bodies.velocity, &CachedContact::b);
        const Vec3Lanes friction =
            rows.solvePlainly(loads, vectorIn(gather([&](u32 lane) { return &impulsesOf(lane).u; })), a, b);
        storeVelocities(a, b, substep);
        storeImpulses(loads, friction);
    }

private:
    using End = BodyLink CachedContact::*;

    [[nodiscard]] SCREE_HD const CachedContact& cachedOf(u32 lane) const {
        return sweep_.contacts.cached.records[indices_[lane]];
    }
    [[nodiscard]] SCREE_HD BodyLink linkOf(u32 lane, u32 end) const {
        return std::array{cachedOf(lane).a, cachedOf(lane).b}[end];
    }
    [[nodiscard]] SCREE_HD Impulses& impulsesOf(u32 lane) const {
        return sweep_.contacts.impulses.records[indices_[lane]];
    }

    /// A contact whose turn has not come is left to the code that reports it.
    [[nodiscard]] SCREE_HD bool isPlainAndDue(u32 lane) const {
        const CachedContact& contact = cachedOf(lane);
        const auto isDue = [&](BodyLink link) {
            return sweep_.bodies.velocity[link.slot()].linear.version == link.turn();
        };
        return isPlain(contact, impulsesOf(lane)) && isDue(contact.a) && isDue(contact.b);
    }

    [[nodiscard]] SCREE_HD PlainContacts loadContacts() const {
        const auto cached = [&](auto member) { return gather([&](u32 lane) { return &(cachedOf(lane).*member); }); };
        const auto transient = [&](std::size_t word) {
            return gather([&](u32 lane) {
                return reinterpret_cast<const float*>(sweep_.contacts.transient.records + indices_[lane]) + word;
            });
        };
        static_assert(sizeof(TransientContact) == 16 * sizeof(float), "an arm, a mass and two inertias");
        const FourLanes normal = cached(&CachedContact::normal);
        const FourLanes armB = cached(&CachedContact::armB);
        const FourLanes armA = transient(0);
        const FourLanes first = transient(4);
        const FourLanes second = transient(8);
        const FourLanes third = transient(12);
        return {{vectorIn(normal), normal[3], vectorIn(armA), armA[3], vectorIn(armB), armB[3],
                 cached(&CachedContact::u), cached(&CachedContact::v), cached(&CachedContact::separation)},
                {first[0], first[1], first[2], first[3], second[0], second[1]},
                {second[2], second[3], third[0], third[1], third[2], third[3]}};
    }

    template <class Record>
    [[nodiscard]] SCREE_HD TwistOf<Lanes> twistsOf(const Record* bySlot, End end) const {
        const auto recordOf = [&](u32 lane) { return bySlot + (cachedOf(lane).*end).slot(); };
        return {vectorIn(gather([&](u32 lane) { return &recordOf(lane)->linear; })),
                vectorIn(gather([&](u32 lane) { return &recordOf(lane)->angular; }))};
    }

    SCREE_HD void storeVelocities(const TwistOf<Lanes>& a, const TwistOf<Lanes>& b, u32 substep) const {
        const auto byLane = [](const TwistOf<Lanes>& twist) {
            return recordsOf({twist.linear.x, twist.linear.y, twist.linear.z, 0},
                             {twist.angular.x, twist.angular.y, twist.angular.z, 0});
        };
        const std::array velocities{byLane(a), byLane(b)};
        // A bit for each end of each lane. A branch for each would be mispredicted a third of the time.
        u32 lastEnds = 0;
        for (u32 left = plain_; left != 0; left &= left - 1) {
            const u32 lane = lowestBit(left);
            SCREE_UNROLL
            for (u32 end = 0; end < 2; ++end) {
                const BodyLink link = linkOf(lane, end);
                lastEnds |= u32{link.endsSubstep()} << (2 * lane + end);
                if (link.role() == Role::Owned) {
                    storeVectors(sweep_.bodies.velocity[link.slot()], velocities[end][lane], link.turn() + 1,
                                 link.turn() + 1);
                }
            }
        }
        for (; lastEnds != 0; lastEnds &= lastEnds - 1) {
            const u32 lane = lowestBit(lastEnds) / 2;
            const u32 end = lowestBit(lastEnds) % 2;
            advance(linkOf(lane, end).slot(), velocities[end][lane], substep);
        }
    }

    /// As BodyHalf does, but both halves at once.
    SCREE_HD void advance(u32 slot, Lanes now, u32 substep) const {
        const SolverBodies& bodies = sweep_.bodies;
        SubstepStart& start = bodies.substepStart[slot];
        if (start.flags != 0 || substep + 1 == sweep_.settings->substeps) {
            return sweep_.advanceBody(slot, bodies.velocityOf(slot), {substep, substep + 1});
        }
        const Damping damping = bodies.dampingOf(slot);
        const Lanes change = now - loadVectors(start);
        const Lanes moved = mad(now, sweep_.settings->substep, loadVectors(bodies.displacement[slot]));
        storeVectors(bodies.displacement[slot], moved, substep + 1, substep + 1);
        storeVectors(bodies.velocity[slot], now + (change - change * twoVectorsOf(damping.linear, damping.angular)), 0,
                     0);
        storeVectors(start, now, static_cast<u32>(start.role), 0);
    }

    SCREE_HD void storeImpulses(const FourLanes& loads, const Vec3Lanes& friction) const {
        const std::array<Lanes, kLanes> records = recordsOf(loads, {friction.x, friction.y, friction.z, 0});
        for (u32 left = plain_; left != 0; left &= left - 1) {
            const u32 lane = lowestBit(left);
            auto impulses = __builtin_bit_cast(Impulses, records[lane]);
            impulses.flags = impulsesOf(lane).flags;
            impulsesOf(lane) = sweep_.noteSolved(indices_[lane], impulses);
        }
    }

    const TakeSubsteps& sweep_;
    std::array<u32, kLanes> indices_{};
    u32 plain_ = 0;
};

/// Other cores have written the bodies last. One batch at a time would wait for each such miss in turn.
SCREE_HD void prefetchBodies(const TakeSubsteps& sweep, Range contacts) {
    for (u32 i = contacts.begin; i < contacts.end; ++i) {
        const CachedContact& contact = sweep.contacts.cached.records[i];
        for (const BodyLink link : {contact.a, contact.b}) {
            if (link.role() == Role::Owned) {
                __builtin_prefetch(sweep.bodies.velocity + link.slot(), 1);
                __builtin_prefetch(sweep.bodies.displacement + link.slot());
            }
            __builtin_prefetch(sweep.bodies.substepStart + (link.endsSubstep() ? link.slot() : 0));
        }
    }
}

}  // namespace

[[gnu::flatten]] u32 solvePlainContacts(const TakeSubsteps& sweep, Range piece, u32 first, u32 substep) {
    constexpr u32 kLeastWorthwhile = 2, kAhead = 3 * kLanes;
    prefetchBodies(sweep, {first == piece.begin ? first : first + kAhead, min(first + kAhead + kLanes, piece.end)});
    const ContactBatch batch(sweep, first, min(piece.end - first, kLanes));
    if (countBits(batch.plain()) < kLeastWorthwhile) {
        return 0;
    }
    batch.solve(substep);
    return batch.plain();
}

}  // namespace scree
