#pragma once

// The scratch of the deformables' step.

#include "deformable/objects.h"
#include "exec/column_set.h"
#include "exec/control_flow.h"
#include "exec/exact_sums.h"
#include "exec/shared_bounds.h"
#include "rigid/step/body_coupling.h"
#include "rigid/step/islands.h"

namespace scree::soft {

enum class ContactKind : std::uint16_t {
    PointFace,
    EdgeEdge,     ///< Of two faces, whose points see to the edges' ends.
    SegmentEdge,  ///< One or both are segments, whose ends count too.
    BodyPoint,
    BodyEdge,
    BodyFace,  ///< Against one corner of the part.
    BodyAnchor
};

/// What a contact is between. It stays the same from step to step.
struct ContactKey {
    /// A point and a face, or two edges. With a body: up to three points, and then the index of its id.
    std::array<u32, 4> points;
    ContactKind kind;
    std::uint16_t corner;
    u32 detail;  ///< A face's primitive, or a body's part.

    [[nodiscard]] SCREE_HD bool isWithBody() const { return kind >= ContactKind::BodyPoint; }
    /// With a body the fourth is the first again, so that all four can be loaded without a branch.
    [[nodiscard]] SCREE_HD u32 pointAt(u32 i) const { return i == 3 && isWithBody() ? points[0] : points[i]; }
    template <class T>
    [[nodiscard]] SCREE_HD std::array<T, 4> gather(const T* ofPoints) const {
        if constexpr (WideRecord<T>) {
            return {loadWide(ofPoints[pointAt(0)]), loadWide(ofPoints[pointAt(1)]), loadWide(ofPoints[pointAt(2)]),
                    loadWide(ofPoints[pointAt(3)])};
        } else {
            return {ofPoints[pointAt(0)], ofPoints[pointAt(1)], ofPoints[pointAt(2)], ofPoints[pointAt(3)]};
        }
    }
    [[nodiscard]] SCREE_HD bool equals(const ContactKey& o) const {
        return points[0] == o.points[0] && points[1] == o.points[1] && points[2] == o.points[2] &&
               points[3] == o.points[3] && kind == o.kind && corner == o.corner && detail == o.detail;
    }
};

/// Features of two primitives that may touch before the next search.
struct alignas(16) FeatureCandidate {
    u32 first : 28;
    u32 test : 4;  ///< See kTests.
    u32 second;
    u32 previous;  ///< Its contact in the cache, or kNone.
    float reach;   ///< The distance at which they touch.
};

/// The same for a feature and a body.
struct alignas(16) BodyCandidate {
    ContactKey key;
    u32 previous;
    u32 slot;
};

/// What one of the world's substeps hands to the next.
struct alignas(16) CachedContact {
    ContactKey key;
    Vec3 normal;  ///< It says which side the features are on, even once they have crossed.
    Vec3 force;
    float opening;
    Vec3 unused{0};
};

struct CacheArrays : ColumnSet {
    CachedContact* contacts = column<CachedContact>(kStepped);
};

/// The first feature is pushed along the normal, and the second, or the body, against it.
struct alignas(16) Contact {
    ContactKey key;
    float reach;
    float friction;
    std::array<float, 4> weights;  ///< Of the points in the separation. Zero for those that are not used.
    Vec3 normal;                   ///< For an anchor, the point's offset from it.
    float gap;
    Vec3 impulse;    ///< In a substep. Between the world's substeps it is a force.
    float response;  ///< The speed that a unit impulse gives it along the normal, or zero while it is left out.
    float tangentResponse;
    float opening;  ///< Its speed along the normal at the start of the substep.
    float depth;    ///< If the face is a solid's, how far behind it a point is still pushed out. Otherwise zero.
    u32 proxy;      ///< Of a dynamic body, or kNone.
    Vec3 arm;
    u32 nextWall;          ///< See StepStage::firstWall.
    Vec3 surfaceVelocity;  ///< Of the body, as far as the proxy does not give it.
    float margin;          ///< Within this gap it is solved even if it does not approach.

    /// Whether it is in its point's list.
    [[nodiscard]] SCREE_HD bool isWithWall() const { return key.kind == ContactKind::BodyPoint && proxy == kNone; }
};

/// A point during the step.
struct alignas(16) PointTrack {
    Position last;  ///< At the start of the world's substep.
    Vec3 forecast;  ///< The velocity that the search took it to have.
    float slack;
    Vec3 deviation;        ///< From that course.
    AtomicMaximum threat;  ///< The speed at which something is about to strike it.
    AtomicMaximum burden;  ///< The mass that it is to borrow.
    Vec3 wallVelocity;     ///< Of the wall that it would borrow it on.
};

/// An object during the step. Objects that may touch each other, or the same dynamic body, are in one set.
struct ObjectWork {
    u32 parent;
    u32 candidates;
    u32 root;
    u32 firstPoint, firstElement, place;                         ///< Within its group.
    u32 setElements, setSubsteps, setIsRestless, setIsImplicit;  ///< In a root.

    u32 isDisturbed, hasMoved, isSupported;
    u32 loadedBefore, loadedStill;  ///< Its contacts that bear a force. They are counted only while it is calm.
    AtomicMaximum stiffening;
    i64 volumeSum;  ///< Over Object::mostVolume, in fixed point.
};

/// Objects that take their substeps together, by the index of their root.
struct Group {
    Range points, elements, objects, proxies;  ///< Among the members.
    Range contacts;                            ///< Among the members. It ends where its candidates would.
    u32 contactCount;
    u32 substeps;     ///< In one of the world's.
    u32 integrators;  ///< A bit for each that it uses.
    u32 isRestless;
};

struct PointRef {
    u32 index : 30;
    u32 integrator : 2;
};

/// The lists in which the members of each group lie together.
struct Members {
    PointRef* points;
    ElementRef* elements;
    u32 *objects, *proxies, *contacts;
};

/// A dynamic body, as a group moves it through one of the world's substeps.
struct Proxy {
    u32 slot, object, place;
    u32 isLoaded;
    Twist handed;  ///< The change of velocity that the body's solver has been told to repeat.

    float inverseMass;  ///< Zero while it sleeps.
    Symmetric inverseInertia;
    AxisLocks locks;
    float linearUnit, angularUnit;  ///< They bring impulses into the range of the sums.
    Twist velocity, moved;
    Twist steady;   ///< What other forces add to the velocity in each of the group's substeps.
    Twist changed;  ///< What the contacts have added.
    u32 contacts, share, wasTouched;
    WideSum linear, angular, linearShift, angularShift;

    [[nodiscard]] SCREE_HD Twist responseTo(Twist impulse) const {
        return {locks.travel(impulse.linear * inverseMass), locks.turn(inverseInertia * impulse.angular)};
    }
    SCREE_HD void receive(Vec3 impulse, Vec3 arm, bool isShift) {
        (isShift ? linearShift : linear).add(impulse * linearUnit);
        (isShift ? angularShift : angular).add(cross(arm, impulse) * angularUnit);
    }
    SCREE_HD Twist takeImpulse(bool isShift) {
        const Twist sum{(isShift ? linearShift : linear).take(), (isShift ? angularShift : angular).take()};
        return inverseMass > 0 ? Twist{sum.linear / linearUnit, sum.angular / angularUnit} : Twist{};
    }
};

/// By slot. All ones for a body that has no proxy.
struct alignas(8) ProxyLink {
    u32 object, proxy;
};

inline constexpr u32 kBatchedRates = 64;
inline constexpr u32 kMostTreeLevels = 8;
inline constexpr u64 kMostPairs = u64{1} << 27U;

/// The counts of one search.
struct SearchCounts {
    std::array<u64, kMostTreeLevels> pairs, unevenPairs;  ///< Of nodes, by the lower one's level.
    u64 bodyPairs, tests, candidates, bodyCandidates, allCandidates, largeGroups, smallGroups;
    u32 points, elements, objects, proxies, contacts;  ///< Members that have been given a place.
    std::array<u32, kBatchedRates> batches;            ///< By substeps: one more than an object of that batch.
};

struct HeldPoint {
    Vec3 target{0};
    u32 point = kNone;
};

/// The state that is not any one object's.
struct Control {
    // ---- It lasts from step to step.
    u64 cachedContacts = 0;
    u32 horizon = kMostWorldSubsteps;  ///< The world's substeps for which a search looks ahead.
    HeldPoint held{};

    /// All are zero in a step that has halted, or in which a list has overflowed.
    struct Running {
        u64 objects, points, elements, primitives, anchors, leaves, proxies, cached;
        u64 objectsAndProxies;
    } running{};
    SearchCounts search{};
    std::array<u64, kMostWorldSubsteps> contacts{};
    AtomicBounds bounds{};
    u32 nextHorizon = 0, searchedAt = 0;
    u32 wantsSearch = 0, hasStrayed = 0, loopIndex = 0;
};

/// What all stages of the step read.
struct StepStage {
    DeformableArrays all;  ///< With the copy of the state that the step works on.
    BodyCoupling world;
    Control* control;
    ObjectWork* work;
    PointTrack* tracks;
    Vector* outward;  ///< Of a solid's surface points.
    u32* firstWall;   ///< By point: a list of its own contacts with bodies that are not dynamic.
    Group* groups;
    Proxy* proxies;
    u32 proxyCapacity;
    bool sleeps;

    [[nodiscard]] SCREE_HD const StepSettings& settings() const { return *world.settings; }
    [[nodiscard]] SCREE_HD UnionFind<ObjectWork> sets() const { return {work}; }
    [[nodiscard]] SCREE_HD u32 objectOf(u32 point) const { return all.positions[point].object; }

    [[nodiscard]] SCREE_HD bool isCalm(u32 object) const {
        return sleeps && all.states[object].calmSteps >= settings().stepsToSleep;
    }
    /// A calm object is disturbed by a field, by a surface that moves, or by the loss of what held it.
    [[nodiscard]] SCREE_HD bool isRestless(u32 object) const {
        return !isCalm(object) || work[object].isDisturbed != 0 || work[object].loadedStill < work[object].loadedBefore;
    }

    /// In one of the world's.
    [[nodiscard]] SCREE_HD u32 substepsOf(u32 object, float stiffening, bool hasContacts) const {
        const Object& own = all.objects[object];
        // Points that coast through Rk4's stages are as stable as Euler's would be at twice the stiffness.
        const bool coasts = hasContacts && own.integrator == Integrator::Rk4;
        const float rate = min(own.stability.rate(coasts ? Integrator::ExplicitEuler : own.integrator,
                                                  coasts ? 2 * stiffening : stiffening),
                               tuning::kMostRateGrowth * kMaxExplicitRate);
        return own.integrator == Integrator::Implicit ? 1 : static_cast<u32>(rate * settings().substep) + 1;
    }
};

}  // namespace scree::soft
