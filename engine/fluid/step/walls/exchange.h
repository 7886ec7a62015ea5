#pragma once

// The stages that set the proxies from their owners, move them, and hand over what the fluids have done to them. Those
// that are "for each mover" run over the points and then the bodies' proxies, and at least once.

#include "fluid/step/walls/proxies.h"

namespace scree::fluid {

struct ExchangeStage : ProxyStage {
    u32 done;  ///< The world's substeps so far.

    [[nodiscard]] SCREE_HD bool beginsInterval() const { return done % schedule().stride == 0; }

    template <class OnPoint, class OnBody>
    SCREE_HD void visitMover(u32 i, const OnPoint& onPoint, const OnBody& onBody) const {
        const u32 points = proxies.surfaces.all.pointCount;
        if (i < points) {
            onPoint(i);
        } else if (i - points < proxies.slots.count().get()) {
            onBody(i - points);
        }
    }
};

/// Finds the last step's records by their owners.
struct RecordIndex {
    const ProxyRecord* records;
    u32* byOwner;  ///< For each point and then each slot: one more than the index of its record, or zero.
    u32 pointCount, size;

    [[nodiscard]] SCREE_HD u32 keyOf(u32 owner) const {
        const u32 point = owner - ProxyRecord::kIsPoint;
        return owner < ProxyRecord::kIsPoint ? pointCount + owner : (point < pointCount ? point : kNone);
    }
    [[nodiscard]] SCREE_HD ProxyRecord find(u32 owner) const {
        const u32 found = keyOf(owner) < size ? byOwner[keyOf(owner)] : 0;
        return found == 0 ? ProxyRecord{} : records[found - 1];
    }
};

/// For each record.
struct IndexRecords : RecordIndex {
    static constexpr const char* kName = "index proxy records";

    SCREE_HD void operator()(u32 i) const {
        if (const u32 key = keyOf(records[i].owner); key < size) {
            byOwner[key] = i + 1;
        }
    }
};

/// For each mover, and each primitive. It runs before each of the world's substeps, and after the last.
struct FollowOwners : ExchangeStage {
    static constexpr const char* kName = "follow owners";
    RecordIndex last;
    List<ProxyRecord> next;
    const u32* isReached;
    u32* isWhole;  ///< By primitive. The deformables tear while the fluids work.

    SCREE_HD void operator()(u32 i) const {
        if (i == 0) {
            control->running.substeps = beginsInterval() ? schedule().substeps : 0;
        }
        if (const soft::DeformableArrays& all = proxies.surfaces.all; beginsInterval() && i < all.primitiveCount) {
            isWhole[i] = all.isTorn(all.primitives[i]) ? 0 : 1;
        }
        visitMover(
            i, [&](u32 point) { followPoint(point); }, [&](u32 body) { followBody(body); });
    }

private:
    [[nodiscard]] SCREE_HD bool endsStep() const { return done == settings->substeps; }
    /// The share of its offset that a proxy makes up for in each substep.
    [[nodiscard]] SCREE_HD float catchUp() const { return -1 / static_cast<float>(schedule().substeps); }

    SCREE_HD void followPoint(u32 point) const {
        PointProxy& proxy = proxies.points[point];
        const soft::DeformableArrays& all = proxies.surfaces.all;
        if (done > 0 && proxy.isWet != 0) {
            proxies.surfaces.unload(point);
        }
        if (!beginsInterval()) {
            return;
        }
        const soft::Position position = loadWide(all.positions[point]);
        const Vec3 place = space().toOffset(position.high, position.low);
        const Vec3 velocity = all.motions[point].velocity * schedule().toTravel;
        ProxyRecord record{};
        if (done == 0) {
            record = last.find(ProxyRecord::kIsPoint | point);
        } else if (proxy.isWet != 0) {
            record = {limitLength(proxy.place - place, tuning::kMostOffset), ProxyRecord::kIsPoint | point,
                      refundOf(proxy, velocity) * schedule().toSpeed, proxy.loan, proxy.neededLoan};
            if (endsStep()) {
                next.append(record);
            }
        }
        storeWide(proxy, {.place = place + record.offset,
                          .ownInverseMass = all.rest[point].inverseMass * space().unitMass(),
                          .velocity = mad(record.offset, catchUp(), velocity),
                          .own = velocity,
                          .loan = record.loan,
                          .refund = record.second * schedule().toTravel,
                          .neededLoan = record.neededLoan});
    }

    /// What the loan and the damping have taken up, less what the point has had from its jolt.
    [[nodiscard]] SCREE_HD Vec3 refundOf(const PointProxy& proxy, Vec3 velocity) const {
        if (proxy.ownInverseMass == 0) {
            return Vec3(0);
        }
        const float damped = 0.5F * tuning::kPointDamping * static_cast<float>(schedule().stride) * proxy.immersion;
        return (velocity - proxy.own) * (proxy.loan + damped / proxy.inverseMass) - proxy.jolt / proxy.ownInverseMass;
    }

    SCREE_HD void followBody(u32 index) const {
        if (!beginsInterval()) {
            return;
        }
        const BodyCoupling& world = proxies.world;
        BodyProxy& proxy = proxies.bodies[index];
        const u32 slot = proxies.slots[index];
        const CoupledPose pose = world.poseOf(slot);
        const BodyFrame frame = frameOf(pose);
        // Whether a body sleeps in this step is not decided before the first interval.
        const bool isFree =
            world.isDynamic(slot) && (isReached[proxies.firstBodyMover() + index] != 0 || !world.bodies.hasSlept(slot));
        ProxyRecord record{};
        if (done == 0 && isFree && world.bodies.previousSlot[slot] != kNone) {
            record = last.find(world.bodies.previousSlot[slot]);
        } else if (done > 0 && isFree && proxy.isWet != 0) {
            const Quat turn = compose(proxy.frame.rotation, inverse(frame.rotation));
            record = {limitLength(proxy.frame.centre - frame.centre, tuning::kMostOffset),
                      slot,
                      limitLength(Vec3{turn.x, turn.y, turn.z} * (2 * signOf(turn.w)), tuning::kMostTurnOffset),
                      0,
                      0,
                      proxy.owed.linear * schedule().toSpeed,
                      proxy.owed.angular / schedule().substep};
            if (endsStep()) {
                next.append(record);
            }
        }
        const Twist own = toSolver(pose.velocity);
        BodyProxy fresh{.slot = slot,
                        .moves = isFree || squared(own.linear) + squared(own.angular) > 0 ? 1U : 0U,
                        .frame = frame,
                        .velocity = own,
                        .own = own,
                        .handed = done == 0 ? Twist{} : proxy.handed};
        if (isFree) {
            fresh.owed = toSolver({record.owedLinear, record.owedAngular});
            release(fresh, {record.offset, record.second});
        }
        storeWide(proxy, fresh);
    }

    SCREE_HD void release(BodyProxy& proxy, Twist offset) const {
        const BodyCoupling& world = proxies.world;
        const ExternalAcceleration external = world.accelerations[proxy.slot];
        proxy.locks = world.bodies.locksOf(proxy.slot);
        proxy.inverseMass = world.bodies.inverseMass[proxy.slot].linear * space().unitMass();
        proxy.inverseInertia =
            world.bodies.inverseInertiaOf(proxy.slot) * (space().unitMass() * square(space().spacing));
        const BodyShapeData& shape = world.bodies.shapeData[proxy.slot];
        proxy.mostVolume = volumeOfRoundedBox(shape.core / space().spacing, shape.radius / space().spacing);
        proxy.steady = allowedBy(
            proxy.locks, toSolver(Twist{settings->gravity + external.linear, external.angular} * schedule().substep));
        proxy.frame = {proxy.frame.centre + offset.linear, unit(compose(turnBy(offset.angular), proxy.frame.rotation))};
        proxy.velocity = proxy.velocity + proxy.steady + offset * catchUp();
    }

    /// By Steiner's formula.
    SCREE_HD static float volumeOfRoundedBox(Vec3 half, float radius) {
        const float faces = 8 * dot(half, Vec3{half.y, half.z, half.x});
        const float edges = kFullTurn * (half.x + half.y + half.z);
        return mad(mad(mad(kFullTurn * 2 / 3, radius, edges), radius, faces), radius, 8 * half.x * half.y * half.z);
    }

    [[nodiscard]] SCREE_HD Twist toSolver(Twist velocity) const {
        return {velocity.linear * schedule().toTravel, velocity.angular * schedule().substep};
    }
};

/// For each point, once a substep has found its walls.
struct LendInertia : ProxyStage {
    static constexpr const char* kName = "lend inertia";

    SCREE_HD void operator()(u32 point) const {
        if (point < proxies.surfaces.all.objectCount) {
            proxies.solids[point] = {};
        }
        PointProxy& proxy = proxies.points[point];
        const float wetMass = proxy.wetMass();
        const float before = proxy.loan;
        const Vec3 momentum = proxy.wetMomentum.take();
        proxy.loan = max(min(proxy.neededLoan, max(before, tuning::kMostLoan * wetMass)), tuning::kLeastLoan * wetMass);
        proxy.inverseMass = proxy.ownInverseMass / mad(proxy.loan, proxy.ownInverseMass, 1);
        proxy.immersion = wetMass * proxy.ownInverseMass / mad(wetMass, proxy.ownInverseMass, 1);
        if (proxy.loan > before) {
            // The new mass comes at the particles' velocity, or it would bring energy with it.
            const Vec3 jolt =
                (momentum / wetMass - (proxy.own + proxy.gained)) * ((proxy.loan - before) * proxy.inverseMass);
            proxy.jolt += jolt;
            proxy.own += jolt;
            proxy.velocity += jolt;
        }
    }
};

/// Has the next sort run over all the particles, or over none.
SCREE_HD void requestSort(Control& control, bool isWanted, u32 chunks) {
    control.running.sorting = isWanted ? control.particleCount : 0;
    control.running.sortingChunks = isWanted ? chunks : 0;
}

/// The counter of a domain whose list each substep fills anew.
struct ListMark {
    u64* most;
    u32 capacity;

    /// It empties the list. One that is too short asks for half as much again, since a splash goes on spreading.
    SCREE_HD void note(u64& size) const {
        *most = max(*most, size > capacity ? size + size / 2 : size);
        size = 0;
    }
};

/// For each mover, at the end of one of the fluids' substeps.
struct MoveProxies : ExchangeStage {
    static constexpr const char* kName = "move proxies";
    ListMark twigs, pairs, walls;
    u32 chunks;

    SCREE_HD void operator()(u32 i) const {
        if (i == 0) {
            Control::Running& running = control->running;
            twigs.note(running.twigs);
            pairs.note(running.pairs);
            walls.note(running.walls);
            const bool isLast = running.substep + 1 == running.substeps;
            requestSort(*control, !isLast, chunks);
            // If the step halts now, no later interval sets the count.
            running.substeps = isLast ? 0 : running.substeps;
        }
        visitMover(
            i, [&](u32 point) { movePoint(point); }, [&](u32 body) { move(proxies.bodies[body]); });
    }

private:
    [[nodiscard]] SCREE_HD Vec3 fall() const { return settings->gravity * (schedule().substep * schedule().toTravel); }

    /// What Buoyancy::help adds to the velocity.
    [[nodiscard]] SCREE_HD Vec3 liftOf(u32 point) const {
        const SolidBuoyancy* solid = proxies.buoyancyOf(point);
        const float inertia = solid == nullptr ? 0 : solid->mass.get().x;
        if (!(inertia > 0)) {
            return Vec3(0);
        }
        const soft::Object& object = proxies.objectOf(point);
        const float toVolume = tuning::kUnitDensity / space().unitMass();
        const Vec3 impulse = solid->impulse.get();
        return solid->help({.mass = object.mass / space().unitMass(),
                            .mostVolume = object.volume * toVolume,
                            .hasThatVolume = true,
                            .half = Vec3(0.289F * object.size / space().spacing),  // As if it were a cube.
                            .centre = solid->moment.get() / inertia,
                            .impulse = impulse,
                            .velocity = (solid->momentum.get() + impulse) / inertia,
                            .inertia = inertia},
                           fall()) /
               inertia;
    }
    [[nodiscard]] SCREE_HD Vec3 liftOf(const BodyProxy& proxy, Vec3 change) const {
        if (proxy.inverseMass == 0 || proxy.contacts == 0) {
            return Vec3(0);
        }
        const BodyShapeData& shape = proxies.world.bodies.shapeData[proxy.slot];
        const float mass = 1 / proxy.inverseMass;
        const Vec3 half = (spanOf(axesOf(proxy.frame.rotation), shape.core) + shape.radius) / space().spacing;
        const Vec3 velocity = proxy.own.linear + proxy.gained.linear + proxy.steady.linear;
        const Vec3 help = proxy.buoyancy.help(
            {mass, proxy.mostVolume, shape.shape <= ShapeType::Capsule, half, Vec3(0), change * mass, velocity, mass},
            fall());
        return proxy.locks.travel(help * proxy.inverseMass);
    }

    SCREE_HD void movePoint(u32 point) const {
        PointProxy& proxy = proxies.points[point];
        const Vec3 lift = liftOf(point);
        const Vec3 impulse = proxy.impulse.take();
        const Vec3 change = impulse * proxy.inverseMass;
        proxy.gained += change + lift;
        proxy.velocity += change;
        proxy.place += proxy.velocity;
        proxy.velocity += lift;
        proxy.refund = Vec3(0);
        // A loan that followed every change of the load would feed the point's vibration.
        proxy.neededLoan = max(length(impulse) / tuning::kUsualOffset, proxy.loan * tuning::kLoanDecay);
        proxy.isWet |= proxy.contacts;
        proxy.contacts = proxy.wetness = 0;
    }

    SCREE_HD void move(BodyProxy& proxy) const {
        if (proxy.moves == 0) {
            return;
        }
        const Twist change = proxy.change();
        const Twist velocity = proxy.velocity + change;
        proxy.owed = proxy.owedNow() - change;
        proxy.frame = {proxy.frame.centre + velocity.linear,
                       unit(compose(longTurnBy(velocity.angular), proxy.frame.rotation))};
        proxy.gained = proxy.gained + change;
        const Twist lift{liftOf(proxy, change.linear), Vec3(0)};
        proxy.gained = proxy.gained + lift;
        proxy.velocity = velocity + proxy.steady + lift;
        if (proxy.contacts != 0) {
            proxy.buoyancy = {};
            proxy.linear = proxy.angular = {};
            proxy.isWet = 1;
            proxy.contacts = proxy.wetness = 0;
        }
    }
};

/// For each mover, before each of the world's substeps. An interval's impulse is spread evenly over it.
struct PushOwners : ExchangeStage {
    static constexpr const char* kName = "push owners";
    u32 chunks;

    SCREE_HD void operator()(u32 i) const {
        const Schedule& plan = schedule();
        const float share = 1 / static_cast<float>(plan.stride);
        if (i == 0) {
            control->running.sorts = beginsInterval() && done + plan.stride < settings->substeps ? 1 : 0;
            control->running.listing = control->running.sorts != 0 ? control->particleCount : 0;
            requestSort(*control, true, chunks);
        }
        visitMover(
            i,
            [&](u32 point) {
                if (const PointProxy& proxy = proxies.points[point]; proxy.isWet != 0) {
                    const float damping = tuning::kPointDamping * settings->substepRate * proxy.immersion;
                    const Vec3 pull = mad(proxy.gained, share * settings->substepRate, proxy.own * damping);
                    if (beginsInterval()) {
                        proxies.surfaces.jolt(point, proxy.jolt * plan.toSpeed);
                    }
                    proxies.surfaces.load(point, proxy.loan * space().unitMass(), pull * plan.toSpeed, damping);
                }
            },
            [&](u32 body) {
                if (BodyProxy& proxy = proxies.bodies[body];
                    beginsInterval() && proxy.inverseMass > 0 && proxies.world.isAwake(proxy.slot)) {
                    const Twist change{proxy.gained.linear * (plan.toSpeed * share),
                                       proxy.gained.angular * (share / plan.substep)};
                    proxies.world.accelerate(proxy.slot, change - proxy.handed);
                    proxy.handed = change;
                }
            });
    }
};

}  // namespace scree::fluid
