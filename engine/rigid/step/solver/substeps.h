#pragma once

#include "exec/selection.h"
#include "rigid/step/solver/contact_sweeps.h"

namespace scree {

/// The linear or the angular half of a body between two substeps.
class BodyHalf {
public:
    BodyHalf() = default;
    /// Only the calling thread may have written it since the kernel began.
    SCREE_HD BodyHalf(const SolverBodies& bodies, u32 slot, bool isAngular)
        : start_(loadWord<VersionedVec3>(bodies.substepStart[slot], isAngular ? 1 : 0)),
          moved_(loadWide(wordOf(bodies.displacement[slot], isAngular)).value),
          flags_(bodies.substepStart[slot].flags),
          damping_(bodies.damping == nullptr ? 0 : wordOf(bodies.damping[slot], isAngular)) {}

    [[nodiscard]] SCREE_HD bool isPlain() const { return flags_ == 0; }

    /// Ends a substep with this velocity, and returns the one that the next begins with. What gravity and all its
    /// contacts did to the velocity in this substep is just what warm starting would do in the next, so repeating the
    /// change saves a sweep.
    template <bool kIsPlain = false>
    SCREE_HD Vec3 advance(Vec3 now, bool isAngular, float substep, bool isLast) {
        Vec3 rate = now;
        if (!kIsPlain && !isPlain()) {
            const AxisLocks locks{flags_ >> SubstepStart::kLockShift};
            now = isAngular ? locks.turn(now) : locks.travel(now);
            rate = isAngular && (flags_ & SubstepStart::kJointed) != 0 ? Displacement::rateOfTurn(now, moved_) : now;
        }
        moved_ = mad(rate, substep, moved_);
        const Vec3 change = now - start_.value;
        start_.value = select(isLast, start_.value, now);
        return select(isLast, now, now + (change - change * damping_));
    }

    SCREE_HD void store(const SolverBodies& bodies, u32 slot, bool isAngular, Vec3 velocity, u32 substeps) const {
        storeVersioned(wordOf(bodies.displacement[slot], isAngular), moved_, substeps);
        storeVersioned(wordOf(bodies.velocity[slot], isAngular), velocity, 0);
        storeWord(bodies.substepStart[slot], isAngular ? 1 : 0, start_);
    }

private:
    VersionedVec3 start_{};  ///< In place of a version it has the role or the flags.
    Vec3 moved_{};
    u32 flags_ = 0;
    float damping_ = 0;
};

/// Whether a contact needs none of SolveContacts' special cases.
template <class AnyContact>
SCREE_HD bool isPlain(const AnyContact& contact, const Impulses& impulses) {
    return (contact.flags & ~(Contact::kKeepsColour | Contact::kRebounds)) == 0 &&
           (impulses.flags & Impulses::kAnyImpact) == 0 && contact.a.role() != Role::MassSplit &&
           contact.b.role() != Role::MassSplit;
}

struct PlainContact : Contact {
    static constexpr bool kMayHaveLocks = false;
};

struct TakeSubsteps;

/// Solves up to kSweepBatch contacts of a piece of one phase at once, with the same bits as the stage. It returns a bit
/// for each that it has solved, and leaves those that need a special case. The processor must have AVX2 and FMA.
u32 solvePlainContacts(const TakeSubsteps& sweep, Range piece, u32 first, u32 substep);

/// The world's substeps, as the rounds of a sweep. A body's last contact ends the body's substep, and its other
/// contacts wait for that displacement. So one part of a heap can be a substep ahead of another.
struct TakeSubsteps : SolveContacts {
    static constexpr const char* kName = "solve contacts";
    using Fixed = Contact;
    using State = Impulses;

    Selection listed;
    Range planned;  ///< The substeps to take if no joint needs a turn between them.
    u32 substep;    ///< The one to take otherwise.
    const u64* sweptJoints;
    const u64* sharing;  ///< A Sharing.
    /// Set if this launch is one of two. The one that `isForGroups` works in a step that has any, and the other if not.
    const u64* refinedBodies = nullptr;
    bool isForGroups = false;

    [[nodiscard]] u32 mostRounds() const { return planned.size(); }
    [[nodiscard]] SCREE_HD Range rounds() const {
        if (refinedBodies != nullptr && (*refinedBodies > 0) != isForGroups) {
            return {};
        }
        return *sweptJoints != 0 ? Range{substep, substep + 1} : planned;
    }
    [[nodiscard]] SCREE_HD bool needsBarriers() const { return static_cast<Sharing>(*sharing) >= Sharing::InSweep; }
    [[nodiscard]] SCREE_HD bool needsLockstep() const { return static_cast<Sharing>(*sharing) == Sharing::WithGroup; }

    [[nodiscard]] SCREE_HD Contact loadFixed(u32 i) const { return contacts.load<Caching::Streamed>(i); }
    [[nodiscard]] SCREE_HD Impulses loadState(u32 i) const { return contacts.impulses.load<Caching::Streamed>(i); }
    SCREE_HD void storeState(u32 i, const Impulses& impulses) const {
        contacts.impulses.store<Caching::Streamed>(i, impulses);
    }

#ifdef __x86_64__
    [[nodiscard]] u32 runBatch(Range piece, u32 first, u32 round) const {
        return solvePlainContacts(*this, piece, first, round);
    }
#endif

    /// `before` are the earlier rounds of this launch.
    template <class InPhases>
    [[nodiscard]] SCREE_HD Impulses operator()(u32 i, const Contact& contact, Impulses impulses, Range before,
                                               bool isOwn, const InPhases& inPhases) const {
        const PerWord<BodyLink> links = linksByWord(contact, true);
        AwaitedWords displacements([&](u32 word) {
            const bool isBeingMoved = links[word].role() == Role::Owned && before.size() > 0;
            return WordRequest{bodies.displacement + links[word].slot(), isBeingMoved ? before.end : kNone};
        });
        const auto moved = [&] {
            PerWord<Vec3> words = displacements.await(*bodies.stalls);
            swapWithNeighbour(words);
            return std::array{Twist{words[0], words[1]}, Twist{words[2], words[3]}};
        };
        for (const BodyLink link : {contact.a, contact.b}) {
            if (link.endsSubstep()) {
                prefetch(bodies.substepStart + link.slot());
            }
        }
        PerWord<Vec3> velocities{};
        const auto inTurn = [&](const auto& update) {
            inPhases(contact.place.phase(), [&](bool isDue) { takeTurn<false>(contact, isDue, velocities, update); });
        };
        // Without the special cases the code is half as long, and has no jumps that miss the instruction cache.
        if (isOnGpu() && inAllLanes(isPlain(contact, impulses))) {
            const float substepRate = settings->substepRate;
            SoftContact<PlainContact> rows(PatchFrameOf<PlainContact>({contact}), impulses.normal);
            const auto [movedA, movedB] = moved();
            rows.aimPlainly(impulses.normal, movedA, movedB, substepRate);
            PerPoint loads = impulses.normal;
            Vec3 friction{impulses.u, impulses.v, impulses.twist};
            inTurn([&](Twist& a, Twist& b) {
                loads = impulses.normal;
                friction = rows.solvePlainly(loads, {impulses.u, impulses.v, impulses.twist}, a, b);
            });
            impulses = {loads, friction.x, friction.y, friction.z, impulses.flags};
        } else {
            Work work = begin<false>(i, contact, impulses, [&] {
                const auto [movedA, movedB] = moved();
                const bool isOnMover = (contact.flags & Contact::kOnMover) != 0;
                return isOnMover
                           ? std::array{movedOr(movedA, contact.a, before.end), movedOr(movedB, contact.b, before.end)}
                           : std::array{movedA, movedB};
            });
            inTurn([&](Twist& a, Twist& b) {
                work.impulses = solve(work, 1, a, b);
                addToSplitSums(contact, a, b);
            });
            impulses = work.impulses;
        }
        swapWithNeighbour(velocities);
        advanceBodies(linksByWord(contact, isOwn), velocities, before.end);
        return isOwn ? noteSolved(i, impulses) : impulses;
    }

    /// No contact advances a kinematic body, so its displacement may be stale. It follows from its steady velocity.
    [[nodiscard]] SCREE_HD Twist movedOr(Twist moved, BodyLink link, u32 substeps) const {
        return link.role() == Role::Fixed
                   ? bodies.velocityOf(link.slot()) * (static_cast<float>(substeps) * settings->substep)
                   : moved;
    }

    /// Ends the substep of those bodies for which this is the last contact.
    SCREE_HD void advanceBodies(const PerWord<BodyLink>& links, const PerWord<Vec3>& velocities, u32 round) const {
        // On the GPU the other words read the first body. Without a branch, the lane waits for memory only once.
        const float time = settings->substep;
        const bool isLast = round + 1 == settings->substeps;
        PerWord<BodyHalf> halves;
        bool arePlain = true;
        SCREE_UNROLL
        for (u32 word = 0; word < kLaneWords; ++word) {
            if (isOnGpu() || links[word].endsSubstep()) {
                halves[word] = {bodies, links[word].endsSubstep() ? links[word].slot() : 0, isAngularWord(word)};
                arePlain &= halves[word].isPlain() || !links[word].endsSubstep();
            }
        }
        const auto advance = [&](auto isPlain) {
            SCREE_UNROLL
            for (u32 word = 0; word < kLaneWords; ++word) {
                if (links[word].endsSubstep()) {
                    const bool isAngular = isAngularWord(word);
                    const Vec3 next = halves[word].advance<isPlain()>(velocities[word], isAngular, time, isLast);
                    halves[word].store(bodies, links[word].slot(), isAngular, next, round + 1);
                }
            }
        };
        arePlain ? advance(std::true_type{}) : advance(std::false_type{});
    }

    [[nodiscard]] SCREE_HD u32 otherCount() const {
        return listed.count.get();
    }

    /// For a body that no contact advances.
    SCREE_HD void passOther(u32 i, Range rounds) const {
        const u32 slot = listed[i];
        if (const SubstepStart& start = bodies.substepStart[slot];
            start.role == Role::Owned || (start.flags & SubstepStart::kRefined) != 0) {
            return;
        }
        advanceBody(slot, bodies.sweptVelocity(slot, bodies.substepStart[slot].role), rounds);
    }

    /// `swept` is its velocity at the end of the first of these substeps. Nothing acts on it in the others.
    SCREE_HD void advanceBody(u32 slot, Twist swept, Range rounds) const {
        std::array<Vec3, 2> velocity{swept.linear, swept.angular};
        std::array<BodyHalf, 2> halves{{{bodies, slot, false}, {bodies, slot, true}}};
        SCREE_ROLLED
        for (u32 round = rounds.begin; round < rounds.end; ++round) {
            const bool isLast = round + 1 == settings->substeps;
            velocity = {halves[0].advance(velocity[0], false, settings->substep, isLast),
                        halves[1].advance(velocity[1], true, settings->substep, isLast)};
        }
        halves[0].store(bodies, slot, false, velocity[0], rounds.end);
        halves[1].store(bodies, slot, true, velocity[1], rounds.end);
    }
};

}  // namespace scree
