#pragma once

// A group's narrow phase: the world's own, run again over the group's pairs from where its bodies are now.

#include "rigid/step/contacts/manifold_merging.h"
#include "rigid/step/contacts/pack_contacts.h"
#include "rigid/step/refinement/contact_demands.h"
#include "rigid/step/refinement/refined_bodies.h"

namespace scree {

struct RefinedContactData {
    ManifoldStage manifolds;
    ContactPacker<true> packer;
    PairArrays lastPairs;
    GroupContact* listed;
    Arrival* arrivals;  ///< By item.
};

/// The stages that make a group's contacts. Each is for one body, pair or listed contact.
class GroupManifolds {
public:
    SCREE_HD GroupManifolds(const RefinementData& data, const RefinedContactData& contactData, Group& group,
                            u32 substep)
        : data_(data),
          stage_(contactData.manifolds),
          contactData_(contactData),
          group_(group),
          bodies_(data, group, substep) {}

    /// At the step's start, makes a contact of the world's manifold, for the group's first to inherit from.
    SCREE_HD void adopt(const GroupItem& item, float warmStartScale) const {
        const PairKey key = stage_.pairs.key[item.index];
        if (contacts().stepImpulse != nullptr) {
            contacts().stepImpulse[item.place] = 0;
        }
        if (key.isOfParts()) {
            relaxedStore(group_.hasParts, 1U);
        }
        if (hasRun(data_.bodies, key)) {
            relaxedStore(group_.hasRuns, 1U);
        }
        if (stage_.graph.edges[item.index].wasTouching == 0) {
            return;
        }
        const PreparedContact& prepared = stage_.prepared[item.index];
        const auto linkTo = [&](u32 slot) {
            return BodyLink::of(slot, bodies_.isRefined(slot) ? Role::Owned : Role::Fixed, 0);
        };
        u32 flags = Contact::kRefined;
        if (max(data_.bodies.rollingResistanceOf(key.slotA()), data_.bodies.rollingResistanceOf(key.slotB())) > 0) {
            const Vec3 last = lastRollingOf(data_.bodies, stage_.pairs, contactData_.lastPairs, item.index);
            contacts().rolling[item.place] = last * (warmStartScale / group_.divisions());
            flags |= Contact::kResistsRolling;
        }
        contacts().store(item.place, {linkTo(key.slotA()), linkTo(key.slotB()), {}, flags, prepared.patch, {}, {}});
        contacts().impulses.store(item.place, prepared.impulses.scaledBy(1 / group_.divisions()));
        stage_.pairs.contactOfPair[item.index] = item.place;
    }

    SCREE_HD void placeBody(u32 slot) const {
        RefinedBody& body = bodies_.at(slot);
        const float acceleration = bodies_.hasRate(slot)
                                       ? length(body.steadyChange.linear) * group_.settings.substepRate
                                       : length(group_.settings.gravity);
        body.collider = bodies_.sweptCollider(slot, body.rotation, acceleration);
        // One that outruns its own thickness must also find what it may be turned toward.
        body.collider.boundsPadding += max(length(body.collider.travel) - body.collider.halfThickness(), 0.0F);
        body.sinceManifolds = {};
        data_.solver.inverseMass[slot] = bodies_.inverseMassOf(slot);
        data_.solver.setVelocity(slot, {});
        stage_.graph.clearNode(slot, stage_.graph.nodes[slot].asleep);
    }

    /// In place of the four stages below, if the world's manifold serves for the whole step.
    SCREE_HD void takeOver(const GroupItem& item) const {
        Edge& edge = stage_.graph.edges[item.index];
        if (edge.wasTouching == 0) {
            return;
        }
        PreparedContact& prepared = stage_.prepared[item.index];
        const Vec3 closing =
            (bodies_.velocityOf(edge.slotA).linear - bodies_.velocityOf(edge.slotB).linear) * group_.settings.timestep;
        prepared.impulses = prepared.impulses.scaledBy(1 / group_.divisions());
        prepared.impulses.flags |= impactFlagOf(dot(closing, prepared.patch.normal), group_.settings);
        edge.colour = kUncoloured;
        stage_.countEdge(stage_.pairs.key[item.index], 1);
    }

    /// Finds where two parts meet, and with which normal. With the clipping, that would need more registers than a
    /// thread has.
    SCREE_HD void separate(const GroupItem& item) const {
        const PairKey key = stage_.pairs.key[item.index];
        if (!key.isOfParts()) {
            return;
        }
        const PartIndices parts = stage_.pairs.parts[item.index];
        const u32 old = liveContactOf(item.index);
        const PairMotion motion = motionOf(key);
        Arrival& arrival = arrivalOf(item);
        if (const PartSweep sweep = partSweepOf(key, motion.a, motion.b);
            areFarApart(motion) ||
            (old == kNone && (!sweep.couldTouch(parts.a, parts.b) || sweep.isTrigger(parts.a, parts.b)))) {
            arrival.time = kFar;
            return;
        }
        PackedDirection& axis = stage_.pairs.axis[item.index];
        const Midstep at(motion);
        SweptPair<ConvexPair> swept = partSweepOf(key, at.a, at.b).sweptPair(parts.a, parts.b, axis.unpacked());
        const Arrival nearest = swept.approach(at.nudge);
        axis = PackedDirection::of(nearest.apart.normal);
        arrival = swept.settle(nearest, old != kNone && totalOf(contacts().impulses.load(old).normal) > 0);
    }

    SCREE_HD void collide(const GroupItem& item) const {
        const u32 pair = item.index;
        const PairKey key = stage_.pairs.key[pair];
        const PairMotion motion = motionOf(key);
        const auto make = [&](const auto& manifoldAt) SCREE_INLINED {
            const OldContacts olds{stage_.pairs.contact, stage_.pairs.impulses, true};
            stage_.store(pair, key,
                         ManifoldStage::make(key, motion, olds, liveContactOf(pair), group_.settings, manifoldAt));
        };
        if (key.isOfParts() ? arrivalOf(item).time == kFar
                            : areFarApart(motion) || !PrimitiveSweep(motion.a, motion.b).couldTouch()) {
            stage_.leaveIdle(pair, key);
        } else if (key.isOfParts()) {
            make([&](const Midstep& at, const PreviousPoints& previous) SCREE_INLINED {
                const PartIndices parts = stage_.pairs.parts[pair];
                SweptPair<ConvexPair> swept = partSweepOf(key, at.a, at.b).sweptPair(parts.a, parts.b, Vec3(0));
                swept.resume(at.nudge, arrivalOf(item));
                return swept.manifoldAt(arrivalOf(item), previous);
            });
        } else {
            make(CollidePrimitives{});
        }
    }

    SCREE_HD void chooseModel(u32 pair) const {
        if (hasRun(data_.bodies, stage_.pairs.key[pair])) {
            ManifoldMerger(stage_, pair).chooseModel([&](u32 slot) { return bodies_.poseOf(slot).rotation; });
        }
    }

    SCREE_HD void merge(u32 pair) const {
        const ManifoldMerger merger(stage_, pair);
        if (hasRun(data_.bodies, stage_.pairs.key[pair]) && merger.hasWork()) {
            merger.merge(stage_.pairs, stage_.pairs.findRun(stage_.pairs.key[pair], pair), 1);
        }
    }

    /// Lists a pair that has a manifold. One that has lost it keeps an empty contact, which may have an event to
    /// report.
    SCREE_HD void list(const GroupItem& item) const {
        if (stage_.graph.edges[item.index].colour != kIdle) {
            contactData_.listed[group_.pairs.begin + fetchAdd(group_.contactCount, 1U)] = {item.index, item.place};
            static_cast<void>(stage_.graph.keepOrBid(item.index, data_.bodies.inverseMass));
        } else if (liveContactOf(item.index) != kNone) {
            Contact contact = contacts().load(item.place);
            contact.flags = Contact::kRefined | Contact::kEmpty;
            contact.patch.separation = {kFar, kFar, kFar, kFar};
            contacts().store(item.place, contact);
            contacts().impulses.store(item.place, {});
        }
    }

    SCREE_HD void pack(GroupContact& listed) const {
        const Edge edge = stage_.graph.edges[listed.pair];
        const u32 index = listed.contactIndex;
        const auto oldRolling = [&] {
            const bool resisted = stage_.pairs.contactOfPair[listed.pair] != kNone &&
                                  (contacts().cached.load(index).flags & Contact::kResistsRolling) != 0;
            return resisted ? contacts().rolling[index] : Vec3(0);
        };
        listed.colour = edge.colour;
        listed.restitution = contactData_.packer.pack(
            index, listed.pair, edge, 0, Contact::kRefined, group_.settings,
            [&](u32 slot) { return bodies_.velocityOf(slot); }, oldRolling);
        stage_.pairs.contactOfPair[listed.pair] = index;
        if (edge.colour >= relaxedLoad(group_.colourCount)) {
            fetchMax(group_.colourCount, edge.colour + 1);
        }
        if (listed.restitution > 0) {
            listed.bounceSpeed = bounceSpeedFor(thinnerDynamicOf(data_.bodies, stage_.pairs.key[listed.pair]),
                                                stage_.prepared[listed.pair].patch.normal, group_.settings);
            relaxedStore(group_.isBouncy, 1U);
        }
    }

private:
    [[nodiscard]] SCREE_HD const Contacts& contacts() const { return contactData_.packer.contacts; }

    /// Its time is kFar if the parts cannot touch.
    [[nodiscard]] SCREE_HD Arrival& arrivalOf(const GroupItem& item) const {
        return contactData_.arrivals[&item - data_.groups.items];
    }

    [[nodiscard]] SCREE_HD u32 liveContactOf(u32 pair) const {
        const u32 index = stage_.pairs.contactOfPair[pair];
        return index == kNone || (contacts().cached.load(index).flags & Contact::kEmpty) != 0 ? kNone : index;
    }

    /// With B's centre for the origin.
    [[nodiscard]] SCREE_HD PairMotion motionOf(PairKey key) const {
        const BodyPose a = bodies_.poseOf(key.slotA());
        const BodyPose b = bodies_.poseOf(key.slotB());
        const auto colliderAt = [&](u32 slot, Quat rotation) {
            return bodies_.isRefined(slot) ? bodies_.at(slot).collider : bodies_.sweptCollider(slot, rotation, 0);
        };
        PairMotion motion{colliderAt(key.slotA(), a.rotation), colliderAt(key.slotB(), b.rotation), Vec3(0),
                          bodies_.velocityOf(key.slotA()).angular * group_.settings.timestep,
                          bodies_.velocityOf(key.slotB()).angular * group_.settings.timestep};
        motion.a.position = (a.start - b.start) + (a.offset - b.offset);
        motion.b.position = Vec3(0);
        return motion;
    }

    SCREE_HD static bool areFarApart(const PairMotion& motion) {
        const auto reachOf = [](const Collider& c) {
            return c.size() + c.margin() + c.boundsPadding + length(c.travel);
        };
        return length(motion.a.position) > reachOf(motion.a) + reachOf(motion.b);
    }

    [[nodiscard]] SCREE_HD PartSweep partSweepOf(PairKey key, const Collider& a, const Collider& b) const {
        return {data_.bodies.shapeOf(key.slotA()), data_.bodies.shapeOf(key.slotB()), a, b};
    }

    const RefinementData& data_;
    const ManifoldStage& stage_;
    const RefinedContactData& contactData_;
    Group& group_;
    GroupBodies bodies_;
};

}  // namespace scree
