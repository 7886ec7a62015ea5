#pragma once

// The order of a group's work. Every thread of its team runs this, and each call on the team ends in a barrier. Loops
// that go on while any part of a group needs them change nothing in the other parts.

#include "exec/crew.h"
#include "rigid/step/refinement/bounce.h"
#include "rigid/step/refinement/direct_solver.h"
#include "rigid/step/refinement/refined_manifolds.h"
#include "rigid/step/solver/contact_sweeps.h"

namespace scree {

struct GroupStepData {
    RefinementData bodies;
    RefinedContactData contacts;
    RefinedJointData joints;
    const StepSettings* settings;
    u64* contactCount;
};

template <class Team>
class GroupStep {
public:
    SCREE_HD GroupStep(const GroupStepData& data, Group& group, Team& team) : data_(data), group_(group), team_(team) {}

    /// With `done` of the world's substeps behind it, the last of which it takes now. With none, it only gets ready.
    SCREE_HD void run(u32 done) {
        const u32 end = done << group_.level;
        substep_ = done == 0 ? 0 : end - (1U << group_.level);
        if (done == 0) {
            begin();
        }
        do {
            // The world's sweep may still be running, so its kick is taken as late as it can be. But a mass that it has
            // split must leave the sums that the group also uses.
            const bool isKicked = done > 0 && group_.isKickedIn(substep_);
            if (isKicked && group_.hasSplitNeighbour != 0) {
                forBodies([&](u32 slot) { bodies().takeKick(slot); });
            }
            // The manifolds of the first substep are made beforehand, since the world's sweep needs their warm start.
            if (substep_ % group_.substepsPerManifold == 0 && (substep_ > 0 || done == 0)) {
                makeContacts();
            }
            takeSubstep(done == 0, isKicked && group_.hasSplitNeighbour == 0);
        } while (done > 0 && ++substep_ < end);
        if (end == group_.settings.substeps) {
            finish();
        } else {
            forBodies([&](u32 slot) { bodies().publish(slot); });
        }
    }

private:
    [[nodiscard]] SCREE_HD const GroupItem& item(u32 i) const { return data_.bodies.groups.items[i]; }
    [[nodiscard]] SCREE_HD const Joint& jointAt(u32 i) const { return data_.joints.joints.byEntry[item(i).index]; }
    [[nodiscard]] SCREE_HD u32 roundAt(u32 i) const { return data_.joints.graph.nodes[item(i).index].round; }
    [[nodiscard]] SCREE_HD Range listed() const {
        return {group_.pairs.begin, group_.pairs.begin + group_.contactCount};
    }

    [[nodiscard]] SCREE_HD GroupBodies bodies() const { return {data_.bodies, group_, substep_}; }
    [[nodiscard]] SCREE_HD GroupManifolds manifolds() const { return {data_.bodies, data_.contacts, group_, substep_}; }
    [[nodiscard]] SCREE_HD GroupEquations equations() const { return {data_.bodies, data_.joints, group_, substep_}; }
    [[nodiscard]] SCREE_HD DirectSolver direct() const { return {data_.bodies, data_.joints, group_, substep_}; }
    [[nodiscard]] SCREE_HD ContactSweep sweep() const {
        return {data_.bodies.solver, data_.contacts.packer.contacts, &group_.settings};
    }

    [[nodiscard]] SCREE_HD PerPoint gapsOf(const PatchFrame& frame) const {
        return frame.separations(bodies().movedSinceManifolds(frame.contact.a.slot()),
                                 bodies().movedSinceManifolds(frame.contact.b.slot()));
    }

    [[nodiscard]] SCREE_HD Twist sweptVelocity(u32 slot) const {
        return data_.bodies.solver.sweptVelocity(slot, data_.bodies.nodes[slot].role());
    }

    template <class Work>
    SCREE_HD void forBodies(const Work& work) {
        team_.forEach(group_.bodies, [&](u32 i) { work(item(i).index); });
    }

    template <class Work>
    SCREE_HD void forJoints(const Work& work) {
        forEachInCrews(team_, group_.joints, [&](u32 i, Crew crew) { work(jointAt(i), crew); });
    }

    /// Runs one of the stages of contact_sweeps.h in the order of the colours. `begin(contactIndex)` gives its work.
    template <class Stage, class Begin, class Meanwhile = NoWork>
    SCREE_HD void sweepContacts(const Stage& stage, u32 colours, const Begin& begin, const Meanwhile& meanwhile = {}) {
        const GroupContact* contacts = data_.contacts.listed;
        team_.sweep(
            listed(), colours, [&](u32 i) { return contacts[i].colour; },
            [&](u32 i) { return begin(contacts[i].contactIndex); },
            [&](const typename Stage::Work& work) { stage.template finish<false>(work, true); }, meanwhile);
    }
    template <class Stage>
    SCREE_HD void sweepContacts(const Stage& stage) {
        sweepContacts(stage, group_.colourCount, [&](u32 contactIndex) { return stage.begin(contactIndex); });
    }

    SCREE_HD void begin() {
        forBodies([&](u32 slot) {
            bodies().begin(slot);
            if (data_.bodies.solver.substepStart[slot].role == Role::MassSplit) {
                relaxedStore(group_.hasSplitNeighbour, 1U);
            }
        });
        team_.forEach(group_.pairs, [&](u32 i) { manifolds().adopt(item(i), data_.settings->warmStartScale); });
        team_.forEach(group_.nodes, [&](u32 i) { fetchMax(group_.roundCount, roundAt(i) + 1); });
        team_.forEach(group_.joints, [&](u32 i) {
            const Joint& joint = jointAt(i);
            if (joint.mechanism.isDirect == 0) {
                fetchMax(group_.jointColourCount, joint.colour + 1);
            } else if (min(joint.breakForce, joint.breakTorque) < kFar) {
                relaxedStore(group_.isBreakable, 1U);
            }
        });
    }

    SCREE_HD void makeContacts() {
        if (group_.pairs.size() == 0) {
            return;
        }
        team_.forEach(group_.bodies, [&](u32 i) {
            manifolds().placeBody(item(i).index);
            if (i == group_.bodies.begin) {
                group_.contactCount = group_.colourCount = group_.isBouncy = 0;
            }
        });
        const bool takesOver = group_.hasOneManifold();
        if (takesOver) {
            team_.forEach(group_.pairs, [&](u32 i) { manifolds().takeOver(item(i)); });
        } else {
            team_.forEachApart(group_.hasParts != 0 ? group_.pairs : Range{},
                               [&](u32 i) SCREE_INLINED { manifolds().separate(item(i)); });
            team_.forEachApart(group_.pairs, [&](u32 i) SCREE_INLINED { manifolds().collide(item(i)); });
        }
        if (group_.hasRuns != 0 && !takesOver) {
            team_.forEach(group_.pairs, [&](u32 i) { manifolds().chooseModel(item(i).index); });
            team_.forEachApart(group_.pairs, [&](u32 i) { manifolds().merge(item(i).index); });
        }
        team_.forEach(group_.pairs, [&](u32 i) { manifolds().list(item(i)); });
        const auto isUncoloured = [&](u32 round) {
            return team_.any(listed(), [&](u32 i) {
                return !data_.contacts.manifolds.graph.chooseColour(data_.contacts.listed[i].pair, round);
            });
        };
        for (u32 round = 1; isUncoloured(round); ++round) {
        }
        team_.forEach(listed(), [&](u32 i) { manifolds().pack(data_.contacts.listed[i]); });
        sweepContacts(ApplyWarmStart{sweep()});
        forBodies([&](u32 slot) { bodies().at(slot).contactChange = sweptVelocity(slot); });
    }

    /// A trial only finds out what the joints will do.
    SCREE_HD void takeSubstep(bool isTrial, bool takesKick) {
        if (group_.isBouncy != 0 && !isTrial) {
            passBouncesOn();
        }
        const bool hasJoints = group_.joints.size() > 0;
        team_.fork(
            hasJoints ? group_.contactCount : kNone,
            [&]() SCREE_INLINED {
                solveContacts(isTrial, takesKick);
                if (hasJoints) {
                    forBodies([&](u32 slot) { bodies().handToJoints(slot); });
                }
            },
            [&] { forJoints([&](const Joint& joint, Crew crew) { equations().writeJoint(joint, crew); }); });
        if (hasJoints) {
            solveJoints(isTrial);
        }
        forBodies([&](u32 slot) {
            if (!hasJoints) {
                bodies().handToJoints(slot);
            }
            const Twist velocity = bodies().takeFromJoints(slot);
            if (!isTrial) {
                bodies().advance(slot, velocity);
            }
        });
    }

    SCREE_HD void solveContacts(bool isTrial, bool takesKick) {
        forBodies([&](u32 slot) { bodies().turnFreely(slot); });
        const SolveContacts stage{sweep()};
        const auto begin = [&](u32 index) {
            const Contact contact = stage.contacts.load(index);
            const std::array moved{bodies().movedSinceManifolds(contact.a.slot()),
                                   bodies().movedSinceManifolds(contact.b.slot())};
            return stage.begin<true>(index, contact, stage.contacts.impulses.load(index), [&] { return moved; });
        };
        sweepContacts(stage, isTrial ? 0 : group_.colourCount, begin, [&] {
            forBodies([&](u32 slot) {
                if (takesKick) {
                    bodies().takeKick(slot);
                }
                bodies().predict(slot);
            });
        });
    }

    /// Most substeps have no bounce, and all the contacts can tell that at once. A weak bounce is not passed on, as it
    /// is not in the world's sweep.
    SCREE_HD void passBouncesOn() {
        const GroupContact* contacts = data_.contacts.listed;
        SCREE_ROLLED
        for (u32 pass = 0; pass < tolerance::kBounceSweeps; ++pass) {
            const u32 before = relaxedLoad(group_.bounces);
            const auto takesPart = [&](u32 i) {
                return pass == 0 ? contacts[i].restitution > 0
                                 : contacts[i].restitution >= tolerance::kRefinedRestitution;
            };
            if (!team_.any(listed(), [&](u32 i) { return takesPart(i) && mayBounce(contacts[i]); })) {
                return;
            }
            forBodies([&](u32 slot) { data_.bodies.solver.setVelocity(slot, bodies().at(slot).velocity); });
            team_.sweep(
                listed(), group_.colourCount, [&](u32 i) { return takesPart(i) ? contacts[i].colour : kNone; },
                [&](u32 i) { return bounceOf(contacts[i]); }, [&](const Bounce& bounce) { apply(bounce); });
            if (relaxedLoad(group_.bounces) == before) {
                return;
            }
            forBodies([&](u32 slot) { bodies().takeBounce(slot); });
        }
    }

    [[nodiscard]] SCREE_HD Bounce bounceOf(const GroupContact& listed) const {
        const PatchFrame frame(sweep().contacts.load(listed.contactIndex));
        return {
            frame, gapsOf(frame), listed.restitution, listed.bounceSpeed, group_.settings.substep, listed.contactIndex};
    }

    [[nodiscard]] SCREE_HD bool mayBounce(const GroupContact& listed) const {
        const Bounce bounce = bounceOf(listed);
        const Contact& contact = bounce.frame.contact;
        return bounce.isDue(bodies().velocityOf(contact.a.slot()), bodies().velocityOf(contact.b.slot()));
    }

    SCREE_HD void apply(const Bounce& bounce) const {
        const ContactSweep stage = sweep();
        const bool isOnConveyor = (bounce.frame.contact.flags & Contact::kOnConveyor) != 0;
        const SurfaceMotion surface =
            isOnConveyor ? stage.contacts.surfaceMotion[bounce.contactIndex] : SurfaceMotion{};
        float impulse = 0;
        stage.withBodies<false>(bounce.frame.contact, true, [&](Twist& a, Twist& b) {
            impulse = bounce.isDue(a, b) ? bounce.apply({surface.conveyorU, surface.conveyorV, 0}, a, b) : 0;
        });
        if (impulse > 0) {
            stage.addToStepImpulse(bounce.contactIndex, impulse);
            fetchAdd(group_.bounces, 1U);
        }
    }

    SCREE_HD void solveJoints(bool isTrial) {
        forJoints([&](const Joint& joint, Crew crew) { equations().writeSpeeds(joint, crew); });
        team_.forEach(group_.couplings,
                      [&](u32 i) { equations().writeCoupling(data_.joints.graph.couplings[item(i).index]); });
        if (group_.roundCount > 0) {
            solveDirectly(isTrial);
        }
        team_.forEach(group_.nodes, [&](u32 i) {
            roundAt(i) == kNone ? direct().applyLastImpulses(item(i).index) : direct().applySolution(item(i).index);
        });
        if (isTrial) {
            return;
        }
        SCREE_ROLLED
        for (u32 colour = 0; colour < group_.jointColourCount; ++colour) {
            team_.forEach(group_.joints, [&](u32 i) {
                if (jointAt(i).colour == colour && jointAt(i).mechanism.isDirect == 0) {
                    equations().relax(jointAt(i));
                }
            });
        }
        forJoints([&](const Joint& joint, Crew crew) {
            equations().keep(joint, crew, substep_ + 1 == group_.settings.substeps);
        });
    }

    /// An active-set method: solves with the rows that are free, and again whenever that set changes.
    SCREE_HD void solveDirectly(bool isTrial) {
        constexpr u32 kLast = tolerance::kActiveSetPasses - 1;
        bool mayBreak = group_.isBreakable != 0;
        SCREE_ROLLED
        for (u32 pass = 0;; pass = min(pass + 1, kLast)) {
            factorAndSolve();
            if (isTrial) {
                return;
            }
            const bool changed = anyInCrews(team_, group_.joints, [&](u32 i, Crew crew) {
                return jointAt(i).mechanism.isDirect != 0 &&
                       direct().review(jointAt(i), crew, pass < kLast, pass < tolerance::kReleasingPasses);
            });
            if (!changed) {
                if (!mayBreak || !breakWeakest()) {
                    return;
                }
                mayBreak = false;
                pass = kLast;
            }
        }
    }

    /// Calls `work(node, row)` for the six rows of the nodes whose rounds are in a range.
    template <class Work>
    SCREE_HD void forRows(Range rounds, const Work& work) {
        team_.forEach({0, 6 * group_.nodes.size()}, [&](u32 i) {
            if (const u32 at = group_.nodes.begin + i / 6; roundAt(at) >= rounds.begin && roundAt(at) < rounds.end) {
                work(item(at).index, i % 6);
            }
        });
    }

    SCREE_HD void factorAndSolve() {
        forRows({0, group_.roundCount}, [&](u32 node, u32 row) { direct().assemble(node, row); });
        SCREE_ROLLED
        for (u32 round = 0; round < group_.roundCount; ++round) {
            if (round > 0) {
                forRows({round, round + 1}, [&](u32 node, u32 row) { direct().reduce(node, row); });
            }
            team_.forEach(group_.nodes, [&](u32 i) {
                if (roundAt(i) == round) {
                    direct().eliminate(item(i).index);
                }
            });
        }
        SCREE_ROLLED
        for (u32 round = group_.roundCount; round > 0; --round) {
            team_.forEach(group_.nodes, [&](u32 i) {
                if (roundAt(i) == round - 1) {
                    direct().substituteBack(item(i).index);
                }
            });
        }
    }

    /// Of a mechanism's overloaded joints only the worst breaks in a substep, since that may relieve the others.
    [[nodiscard]] SCREE_HD bool breakWeakest() {
        const auto worstFor = [&](const Joint& joint) -> AtomicMaximum& {
            return data_.joints.solutions[joint.mechanism.firstNode].overload;
        };
        const auto overloadAt = [&](u32 i) {
            return jointAt(i).mechanism.isDirect != 0 ? equations().overloadOf(jointAt(i), false) : 0;
        };
        const bool breaks = team_.any(group_.joints, [&](u32 i) {
            const float overload = overloadAt(i);
            worstFor(jointAt(i)).raise(overload > 1 ? overload : 0);
            return overload > 1;
        });
        team_.forEach(breaks ? group_.joints : Range{}, [&](u32 i) {
            if (const float overload = overloadAt(i); overload > 1 && overload == worstFor(jointAt(i)).get()) {
                direct().holdAt(jointAt(i), 1 / overload);
                data_.joints.joints.isBroken[jointAt(i).entry] = 1;
            }
        });
        return breaks;
    }

    /// Settles the contacts as the world does, and leaves them as the world's next step expects them.
    SCREE_HD void finish() {
        forBodies([&](u32 slot) { data_.bodies.solver.setVelocity(slot, bodies().at(slot).velocity); });
        sweepContacts(SettleContacts{sweep()});
        team_.forEach(listed(), [&](u32 i) { handBack(data_.contacts.listed[i].contactIndex); });
        team_.forEach(group_.bodies, [&](u32 i) {
            bodies().finish(item(i).index, sweptVelocity(item(i).index));
            if (i == group_.bodies.begin) {
                fetchAdd(*data_.contactCount, u64{group_.contactCount});
            }
        });
    }

    SCREE_HD void handBack(u32 contactIndex) const {
        const Contacts& contacts = data_.contacts.packer.contacts;
        PatchFrame frame(contacts.load(contactIndex));
        // A step need not end on a manifold, but if it does, that has not been made.
        const u32 elapsed = (substep_ - 1) % group_.substepsPerManifold + 1;
        frame.contact.patch.separation = frame.separations(bodies().movedOver(frame.contact.a.slot(), elapsed),
                                                           bodies().movedOver(frame.contact.b.slot(), elapsed));
        frame.contact.flags &= ~Contact::kKeepsColour;
        contacts.store(contactIndex, frame.contact);
        contacts.impulses.store(contactIndex, contacts.impulses.load(contactIndex).scaledBy(group_.divisions()));
        if ((frame.contact.flags & Contact::kResistsRolling) != 0) {
            contacts.rolling[contactIndex] *= group_.divisions();
        }
    }

    const GroupStepData& data_;
    Group& group_;
    Team& team_;
    u32 substep_ = 0;  ///< Of the group's own, from the step's start.
};

/// For each group: its share of one of the world's substeps.
struct StepGroups {
    static constexpr const char* kName = "begin refinement";
    static constexpr const char* kNameWithSweep = "solve contacts and groups";
    static constexpr u32 kMinBlocks = 2;

    GroupStepData data;
    bool onlyBegins;

    template <class Team>
    SCREE_HD void operator()(u32 group, Team& team, u32 substep) const {
        const Groups& groups = data.bodies.groups;
        GroupStep<Team>(data, team.isWhole() ? groups.large[group] : groups.small[group], team)
            .run(onlyBegins ? 0 : substep + 1);
    }
};

}  // namespace scree
