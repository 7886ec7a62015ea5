#pragma once

// Before each of the world's substeps, the candidates that are near become contacts.

#include "deformable/step/search/body_candidates.h"
#include "deformable/step/search/feature_candidates.h"

namespace scree::soft {

struct ContactStage : StepStage {
    const CachedContact* cache;
    Contact* contacts;
    u32 capacity;
    u32* members;
    u32 done;

    [[nodiscard]] SCREE_HD CachedContact cachedAt(u32 index) const {
        return index == kNone ? CachedContact{{}, Vec3(0), Vec3(0), 0} : loadWide(cache[index]);
    }

    using Histories = std::array<PointHistory, 4>;

    [[nodiscard]] SCREE_HD static Vec3 meanVelocityOf(const Contact& contact, const Histories& histories) {
        return weighted(contact.weights, histories, &PointHistory::meanVelocity);
    }

    /// The gap within which features are solved whatever their course.
    [[nodiscard]] SCREE_HD float marginOf(const Contact& contact, const Histories& histories) const {
        const float fall = 4 * length(settings().gravity) * square(settings().substep);
        float margin = mad(tuning::kNearShare, contact.reach, fall);
        SCREE_UNROLL
        for (u32 i = 0; i < 4; ++i) {
            margin = mad(abs(contact.weights[i]), histories[i].lurch, margin);
        }
        return margin;
    }
    [[nodiscard]] SCREE_HD bool isNear(const Contact& contact, float closing) const {
        return contact.gap < mad(max(closing, 0.0F), tuning::kLookAhead * settings().substep, contact.margin);
    }

    /// Returns its index, or kNone if the list is full.
    [[nodiscard]] SCREE_HD u32 keep(Contact contact, float closing) const {
        const u32 object = objectOf(contact.key.points[0]);
        if (closing * tuning::kLookAhead * settings().substep > max(contact.gap, tuning::kNearShare * contact.reach)) {
            SCREE_UNROLL
            for (u32 i = 0; i < 4; ++i) {
                if (contact.weights[i] != 0) {
                    tracks[contact.key.points[i]].threat.raise(closing);
                }
            }
        }
        if (done == 0 && sleeps && squared(contact.impulse) > 0) {
            noteLoad(object);
            if (!contact.key.isWithBody()) {
                noteLoad(objectOf(contact.key.points[3]));
            }
        }
        const u64 index = takeNumber(control->contacts[done]);
        if (index >= capacity) {
            return kNone;
        }
        Group& group = groups[work[object].root];
        members[group.contacts.begin + takeNumber(group.contactCount)] = static_cast<u32>(index);
        if (contact.isWithWall()) {
            contact.nextWall = exchange(firstWall[contact.key.points[0]], static_cast<u32>(index));
        }
        storeWide(contacts[index], contact);
        return static_cast<u32>(index);
    }

private:
    SCREE_HD void noteLoad(u32 object) const {
        raiseFlag(work[object].isSupported);
        if (isCalm(object)) {
            atomicIncrement(work[object].loadedStill);
        }
    }
};

/// For each candidate between deformables.
struct MakeFeatureContacts : ContactStage {
    FeatureCandidate* candidates;

    SCREE_HD void operator()(u32 i) const {
        const FeatureCandidate candidate = loadWide(candidates[i]);
        const ContactKey key = keyOf(candidate, all.primitives);
        const Histories histories = key.gather(all.histories);
        const Object& first = all.objects[objectOf(key.points[0])];
        const Object& second = all.objects[objectOf(key.points[3])];
        const CachedContact previous = cachedAt(candidate.previous);
        const bool isOnSolid = key.kind == ContactKind::PointFace && second.isSolid() && &first != &second;
        const float depth = isOnSolid ? all.primitives[key.detail].depth : 0;
        Proximity nearest(FeaturePair::of(key, all.positions), {0, 1, 0});
        nearest.keepSide(previous.normal, depth);
        Contact contact{.key = key,
                        .reach = candidate.reach,
                        .friction = sqrt(first.material.friction * second.material.friction),
                        .weights = nearest.weights,
                        .normal = nearest.normal,
                        .gap = nearest.distance - candidate.reach,
                        .impulse = previous.force,
                        .opening = previous.opening,
                        .depth = depth,
                        .proxy = kNone};
        contact.margin = marginOf(contact, histories);
        const Vec3 velocity = meanVelocityOf(contact, histories);
        const float closing = -dot(velocity, contact.normal);
        const bool isKept = isNear(contact, closing) &&
                            (squared(previous.force) > 0 || (mayOverlap(contact, nearest, velocity) &&
                                                             leadsOutward(contact, first.isSolid(), second.isSolid())));
        const u32 index = isKept ? keep(contact, closing) : kNone;
        if (index != candidate.previous) {
            candidates[i].previous = index;
        }
    }

private:
    /// The edges of two faces touch only where one lies over the other.
    [[nodiscard]] SCREE_HD bool mayOverlap(const Contact& contact, const Proximity& nearest, Vec3 velocity) const {
        const Vec3 aside = perpendicular(nearest.normal, directionOr(nearest.across, Vec3(0))) * nearest.distance;
        return contact.key.kind != ContactKind::EdgeEdge ||
               length(aside) < mad(length(velocity), tuning::kLookAhead * settings().substep, contact.margin);
    }

    /// A solid pushes only away from itself. Anything else would hook together two that have sunk into each other.
    [[nodiscard]] SCREE_HD bool leadsOutward(const Contact& contact, bool isFirstSolid, bool isSecondSolid) const {
        constexpr float kLeeway = 0.1F;
        float ofFirst = 0;
        float ofSecond = 0;
        SCREE_UNROLL
        for (u32 i = 0; i < 4; ++i) {
            const float weight = contact.weights[i];
            if (weight > 0 ? isFirstSolid : weight < 0 && isSecondSolid) {
                const float along = weight * dot(outward[contact.key.points[i]].value, contact.normal);
                ofFirst += weight > 0 ? along : 0;
                ofSecond += weight > 0 ? 0 : along;
            }
        }
        return ofFirst < kLeeway && (contact.depth > 0 || ofSecond < kLeeway);
    }
};

/// For each candidate with a body. The contact keeps its normal and its weights for the world's substep.
struct MakeBodyContacts : ContactStage {
    BodyCandidate* candidates;
    const ProxyLink* links;

    SCREE_HD void operator()(u32 i) const {
        const BodyCandidate candidate = loadWide(candidates[i]);
        const u32 slot = candidate.slot;
        const u32 index = objectOf(candidate.key.points[0]);
        const Object& object = all.objects[index];
        const CachedContact previous = cachedAt(candidate.previous);
        const CoupledPose pose = world.poseOf(slot);
        Contact contact{.key = candidate.key,
                        .reach = object.radius,
                        .weights = {1, 0, 0, 0},
                        .impulse = previous.force,
                        .opening = previous.opening,
                        .proxy = world.isDynamic(slot) ? links[slot].proxy : kNone};
        const bool isAnchor = contact.key.kind == ContactKind::BodyAnchor;
        const bool isValid = isAnchor ? hold(contact, slot, pose) : touch(contact, slot, pose, object, previous.normal);
        const Histories histories = contact.key.gather(all.histories);
        const Vec3 bodyVelocity = pose.velocity.linear + cross(pose.velocity.angular, contact.arm);
        const Vec3 velocity = meanVelocityOf(contact, histories) - bodyVelocity;
        const float closing = isAnchor ? 0 : -dot(velocity, contact.normal);
        contact.margin = marginOf(contact, histories);
        if (!isValid || !isNear(contact, closing)) {
            candidates[i].previous = kNone;
            return;
        }
        if (!isAnchor) {
            rub(contact, slot, pose, object, velocity);
        }
        contact.surfaceVelocity += select(contact.proxy == kNone, bodyVelocity, Vec3(0));
        const bool isOutOfPlace = isAnchor ? squared(contact.normal) > square(0.1F * object.slack())
                                           : candidate.previous == kNone && contact.gap < -0.5F * contact.reach;
        if (isOutOfPlace || squared(contact.surfaceVelocity) > 0) {
            raiseFlag(work[index].isDisturbed);
        }
        if (contact.proxy != kNone && squared(contact.impulse) > 0) {
            raiseFlag(proxies[contact.proxy].isLoaded);
        }
        candidates[i].previous = keep(contact, closing);
    }

private:
    SCREE_HD bool hold(Contact& contact, u32 slot, const CoupledPose& pose) const {
        const Vec3 anchor =
            all.anchors[all.rest[contact.key.points[0]].anchor].place - world.bodies.shapeOf(slot).centreOfMass();
        contact.arm = axesOf(pose.rotation).toWorld(anchor);
        contact.normal = placeNear(pose, all.positions[contact.key.points[0]]) - contact.arm;
        contact.gap = -kFar;
        return true;
    }

    /// Fills in the weights, the normal, the gap and the arm. Returns false if other features do the work.
    SCREE_HD bool touch(Contact& contact, u32 slot, const CoupledPose& pose, const Object& object, Vec3 before) const {
        const BodyShape shape = world.bodies.shapeOf(slot);
        const Convex part = shape.place(shape.part(contact.key.detail), Vec3(0), pose.rotation);
        const Position first = all.positions[contact.key.points[0]];
        const Vec3 start = part.axes.toLocal(placeNear(pose, first) - part.centre);
        const Vec3 along = part.axes.toLocal(between(first, all.positions[contact.key.points[1]]));
        const Vec3 side = part.axes.toLocal(before);
        Vec3 point = start;
        PointDistance plane{};
        bool isValid = true;
        if (contact.key.kind == ContactKind::BodyFace) {
            const Vec3 second = part.axes.toLocal(between(first, all.positions[contact.key.points[2]]));
            isValid = pressFace(contact, part, {start, along, second}, object, side, plane);
            point = mad(along, contact.weights[1], mad(second, contact.weights[2], start));
        } else {
            isValid = pressEdge(contact, part, pose, along, point, plane);
            // A triangle has two sides, and what has passed through it belongs on the one that it came from.
            if (part.kind == PartKind::Triangle && dot(plane.normal, side) < -0.9F &&
                plane.distance < tuning::kDepthShare * object.cell) {
                plane = {-plane.distance, -plane.normal};
            }
        }
        contact.normal = part.axes.toWorld(plane.normal);
        contact.gap = plane.distance - contact.reach;
        contact.arm = part.toWorld(mad(plane.normal, -min(plane.distance, contact.reach), point));
        return isValid && !(contact.gap < 0 && squared(before) == 0 && isHeldWithin(contact.key, part, pose, object));
    }

    /// A rope that is tied to the middle of a ball must pass through it, and to push it out would stretch it without
    /// bound. So what is found inside such a part is left there.
    [[nodiscard]] SCREE_HD bool isHeldWithin(const ContactKey& key, const Convex& part, const CoupledPose& pose,
                                             const Object& object) const {
        const u32 held = all.rest[key.points[0]].nearestHeld;
        if (held == kNone) {
            return false;
        }
        const Vec3 place = placeNear(pose, all.positions[object.points.begin + held]);
        return distanceFromPart(part, part.axes.toLocal(place - part.centre)).distance < -object.radius;
    }

    /// For a point or an edge. It moves `point` from the start to the nearest place.
    ///
    /// The plane at the nearest place would stop what is only going to pass by, as at the seam of two flush boxes. So
    /// if the point's path keeps clear of the part, it takes the plane at which the path is nearest.
    SCREE_HD bool pressEdge(Contact& contact, const Convex& part, const CoupledPose& pose, Vec3 along, Vec3& point,
                            PointDistance& plane) const {
        const bool isEdge = contact.key.kind == ContactKind::BodyEdge;
        const float slop = tuning::kSlopShare * contact.reach;
        const Vec3 start = point;
        Vec3 passing(0);  // Along the path, to where it is nearest.
        // The first pass looks along an edge, the second along the path, and the third along the edge once it is there.
        SCREE_ROLLED
        for (u32 pass = isEdge ? 0 : 1;; ++pass) {
            const Vec3 velocity = meanVelocityOf(contact, contact.key.gather(all.histories)) - pose.velocity.linear -
                                  cross(pose.velocity.angular, part.toWorld(point));
            const Vec3 path = part.axes.toLocal(velocity) * settings().substep;
            const SegmentDistance found = distanceAlongSegment(part, select(pass == 1, point, start + passing),
                                                               select(pass == 1, path, along), 0.2F * slop);
            if (pass == 0) {
                // One that bears a load keeps it down to a shallower dip, or it would hand it back and forth.
                if (found.dip <= (squared(contact.impulse) > 0 ? 0.1F : 1) * tuning::kDipShare * contact.reach) {
                    return false;
                }
                contact.weights = {1 - found.share, found.share, 0, 0};
                point = mad(along, found.share, point);
                plane = found.nearest;
                continue;
            }
            if (pass == 1) {
                plane = isEdge ? plane : found.ofStart;
                passing = path * found.share;
            }
            if (!(-dot(path, plane.normal) > max(plane.distance - contact.reach, slop) &&
                  found.nearest.distance > 0.5F * contact.reach)) {
                return true;
            }
            if (pass == 2 || !isEdge) {
                plane = {max(found.nearest.distance - dot(passing, found.nearest.normal), contact.reach),
                         found.nearest.normal};
                return true;
            }
        }
    }

    /// `face` is a corner and the edges from it. `side` is the last normal, or zero.
    SCREE_HD static bool pressFace(Contact& contact, const Convex& part, const Axes& face, const Object& object,
                                   Vec3 side, PointDistance& plane) {
        const Vec3 front = directionOr(cross(face.y, face.z), {0, 1, 0});
        const bool isNew = squared(side) == 0;
        const Vec3 normal =
            select(object.isSolid(), -front, front * signOf(dot(front, select(isNew, face.x - middleOf(part), side))));
        const PartCorner corner = cornerOf(part, contact.key.corner, normal);
        const TriangleFoot foot(corner.centre - face.x, face.y, face.z);
        contact.weights = {1 - foot.first - foot.second, foot.first, foot.second, 0};
        plane = {dot(face.x - corner.centre, normal) - corner.radius, normal};
        return foot.isOverFace && (!isNew || plane.distance > -tuning::kDepthShare * object.cell);
    }

    SCREE_HD void rub(Contact& contact, u32 slot, const CoupledPose& pose, const Object& object, Vec3 velocity) const {
        if (world.bodies.shapeData[slot].isConveyor) {
            contact.surfaceVelocity =
                perpendicular(axesOf(pose.rotation).toWorld(world.bodies.surfaceVelocity[slot].value), contact.normal);
        }
        const MaterialEntry pair =
            world.materials.between(object.material, world.bodies.shapeOf(slot).material(contact.key.detail));
        const bool slides =
            length(perpendicular(velocity - contact.surfaceVelocity, contact.normal)) >= tolerance::kStickingSpeed;
        contact.friction = slides ? pair.friction : pair.staticFriction;
    }
};

/// For each candidate with a body, and then each of the others. Each kind alone would leave the device half idle.
struct MakeContacts {
    static constexpr const char* kName = "make contacts";
    MakeBodyContacts withBodies;
    MakeFeatureContacts withFeatures;

    SCREE_HD void operator()(u32 i) const {
        const auto first = static_cast<u32>(withBodies.control->search.bodyCandidates);
        i < first ? withBodies(i) : withFeatures(i - first);
    }
};

}  // namespace scree::soft
