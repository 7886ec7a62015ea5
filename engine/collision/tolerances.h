#pragma once

// The tolerances of the physics, with their units and reasons. Those of refinement are in its own folder.

#include "exec/portable.h"

namespace scree::tolerance {

/// Contacts are made this far ahead of touching, as a share of the thinner body's half thickness, so that a resting
/// pair keeps its manifold and impulses.
inline constexpr float kMarginShare = 0.04F;
/// Metres. Large bodies would otherwise collect contacts with everything near them.
inline constexpr float kMaxMargin = 0.02F;
/// Share of the margin. A graze shallower than this is not a hit, which lets bodies slide over flush seams.
inline constexpr float kSlopShare = 0.25F;
/// Share of its margin by which a body may move in a step and still be calm: see inactive_contacts.h.
inline constexpr float kCalmShare = 0.05F;
/// The most pairs that a blow crosses in a step, beyond the first few. It crosses about one in each substep.
inline constexpr float kMostBlowPairs = 24;
/// Share of the slop by which another box axis must win. Without it nearly parallel faces flicker between axes.
inline constexpr float kAxisBiasShare = 0.1F;
/// Squared sine of the angle below which two edges are parallel and their cross product is noise.
inline constexpr float kParallelSineSquared = 1e-4F;
/// Squared sine of the angle below which two capsules rest on each other along a line.
inline constexpr float kAlongsideSineSquared = 0.1F;
/// Sine of the angle between a normal and a face's below which a capsule lies on the face, not on its edge.
inline constexpr float kOverFaceSine = 0.1F;
/// Slope below which a face is level, so that its manifold starts from a fixed corner instead of the deepest.
inline constexpr float kLevelSlope = 0.002F;
/// Share of the slop above the deepest corner at which a corner's weight in the manifold reduction has fallen to its
/// least, and that least weight.
inline constexpr float kNearlyAsDeepShare = 0.2F;
inline constexpr float kShallowWeight = 0.02F;
/// A corner within this many slops of a point that bore load in the last step counts as that point, and has this
/// weight.
inline constexpr float kSamePointSlops = 4;
inline constexpr float kBearingWeight = 100;
/// Newton steps toward a pair's time of impact. The distance is convex in time, so each step gains.
inline constexpr u32 kImpactIterations = 4;
/// The search for the distance between convex parts ends within this share of the slop, or after this many passes.
inline constexpr float kDistancePrecisionShare = 0.002F;
inline constexpr u32 kDistancePasses = 48;
/// Passes after which two parts that have not been shown to be out of reach are taken for a pair.
inline constexpr u32 kReachPasses = 6;
/// Share of the parts' size and distance from the origin that rounding takes from a gap. The search asks for no more.
inline constexpr float kRoundingShare = 1.2e-7F;
/// That search first moves overlapping parts this many of its precisions apart. More would slow it at corners, and with
/// less, rounding would turn the line between the nearest points.
inline constexpr float kDrawApartPrecisions = 125;
/// An axis that widens the gap by fewer precisions than this is no better.
inline constexpr float kGainPrecisions = 4;
/// Passes that may bring GJK no nearer before it gives up, since rounding hides the gain of some that turn the axis.
inline constexpr u32 kDistanceStalls = 2;
/// Squared sine of the angle below which a triangle of GJK's simplex is a line.
inline constexpr float kSliverSineSquared = 1e-12F;
/// Overlapping parts are probed by moving them this many times their depth. The hull of 14 directions holds a ball of
/// 0.8 times their length. At most this many climbs are made from probes.
inline constexpr float kProbeDepths = 1.3F;
inline constexpr u32 kDistanceClimbs = 48;
/// Share of the slop below which an overlap is not probed, since no other axis could gain more than that.
inline constexpr float kNegligibleDepthShare = 0.04F;
/// The axis found from the last step's is not probed while the overlap is under this many slops, which an impact
/// reaches, or while it stays within this cosine of the old one.
inline constexpr float kTrustedDepthSlops = 2;
inline constexpr float kSameAxisCosine = 0.99F;
/// Cosine of the angle between a face and the normal below which a part that barely reaches past the face's plane has
/// no contact. Above it, the face's normal is used.
inline constexpr float kSteepCosine = 0.7F;
/// Cosine of the greatest lean that an edge can give the normal of a ball that is sunk by the slop, with some to spare.
inline constexpr float kBowCosine = 0.98F;
/// A part glides along a face while it moves across the face by less than this share of its approach along the contact
/// normal: the first if that costs it the contact, and the second if it only turns the normal.
inline constexpr float kSteepGlideShare = 0.05F;
inline constexpr float kGlideShare = 0.5F;
/// Slops. A part that reaches this far through a triangle's plane, and only touches its inner edge, is not on that
/// side.
inline constexpr float kThroughSlops = 25;
/// Slops. A part that is deeper than this in a triangle's inner edge has passed into the mesh, and is not beside it.
inline constexpr float kBesideSlops = 4;
/// A hull with more faces is too round to be flush with anything, and is not searched for a seam.
inline constexpr u32 kMaxSeamFaces = 64;
/// A round surface is never a dome below the first ratio of its radius to a part's middle half extent, and always above
/// the second. Between them it is one if the part would rock through more than the root of this many radians in a step.
inline constexpr float kLeastDomeRatio = 4;
inline constexpr float kAlwaysDomeRatio = 50;
inline constexpr float kDomeRockingSquared = 0.2F;
/// Share of its radius that a fixed dome's bounds are padded by for rounding alone.
inline constexpr float kDomeRoundingShare = 5e-7F;
/// Share of the slop by which a dome may bulge into the patch that a part rests on.
inline constexpr float kDomeSagShare = 0.5F;
/// Sine of the angle between a dome's axis and its tangent plane below which the contact is on its side.
inline constexpr float kDomeSideSine = 0.01F;
/// Share of the slop by which a disc's rim may dip and still lie level. Its points then stay where they were.
inline constexpr float kLevelDiscShare = 0.25F;
/// Share of its radius that a disc must keep on another all round its centre to rest on a ring of four points.
inline constexpr float kNestedDiscShare = 0.7F;
/// Squared sine of the tilt below which a cap has no lowest point to put a corner at.
inline constexpr float kLevelCapSineSquared = 1e-5F;
/// Cosine by which B's face must be better aligned than A's to be the reference, so that parallel ones do not flicker.
inline constexpr float kFaceBiasCosine = 1e-5F;
/// Cosine of the angle between a face and the normal within which the other part is clipped to that face.
inline constexpr float kFacingCosine = 0.7F;
/// Sine of the angle by which a normal may lean over a mesh's edge beyond the fold there, for rounding.
inline constexpr float kFoldSine = 0.002F;
/// A cast has arrived when the gap is under these shares of the smaller part's size and of the coordinates. It gives up
/// after this many passes.
inline constexpr float kCastPrecisionShare = 2e-5F;
inline constexpr float kCastRoundingShare = 2.4e-7F;
inline constexpr u32 kCastPasses = 32;
/// Share of the coordinates by which a ray may pass beside a part and hit it, so that none slips between two.
inline constexpr float kRayLeewayShare = 1e-6F;
/// A cast that would never reach deeper into a part than this share of its half thickness, and this many metres, only
/// skims it. That is as far as a body at rest sinks, so it can be cast along flush neighbours.
inline constexpr float kSkimShare = 1e-3F;
inline constexpr float kMostSkim = 1e-3F;
/// The most places along a step at which a body is tested against a trigger.
inline constexpr float kMostTriggerSamples = 1024;
/// Share of the speed at which two bodies would bounce, below which they only press on each other, and give no impact.
inline constexpr float kLeastImpactShare = 0.25F;
/// Shares of its usual response that a body keeps along and about a locked axis, so that no contact divides by zero.
inline constexpr float kLockedTravelShare = 0.01F;
inline constexpr float kLockedTurnShare = 1e-4F;
/// Sine of the angle below which a cast that starts on a surface slides along it.
inline constexpr float kGrazingSine = 2e-3F;
/// Metres, or half radians. A driven body this near its target stands still, so that what it carries can sleep.
inline constexpr float kOnTarget = 3e-7F;
/// Metres a second. Surfaces that slide more slowly have their static friction.
inline constexpr float kStickingSpeed = 0.02F;
/// An infinite mass or moment is stored as a tenth of this inverse, so that nothing divides by zero.
inline constexpr float kImmovable = 1e-24F;

/// Metres or radians a second: the fastest that a joint closes a gap.
inline constexpr float kMaxJointSpeed = 20;
/// Share of a joint's error that the direct solver removes in a substep.
inline constexpr float kDirectPushRate = 0.2F;
/// The firmness of a rigid row in the direct solver, in masses of its whole mechanism. A joint then gives about 0.1
/// micrometres under that weight. More would turn rounding into stress between redundant rows.
inline constexpr float kDirectFirmness = 1000;
/// An ideal chain turns each jerk into a zigzag of its links, which never dies down and ends in whipping. So a chain's
/// joints damp that motion at about this ratio, which is nothing to a wave of several links. It sets in between these
/// numbers of joints in a row.
inline constexpr float kLinkDamping = 1;
inline constexpr u32 kShortChain = 8;
inline constexpr u32 kLongChain = 24;
/// Solves in a substep toward the set of limits that hold and motors that slip. After the first few, a row that has
/// reached its bound stays there, so that the search cannot cycle.
inline constexpr u32 kActiveSetPasses = 8;
inline constexpr u32 kReleasingPasses = 3;
/// The grab spring's frequency, per second, and its greatest acceleration, in metres a second squared.
inline constexpr float kGrabRate = 30;
inline constexpr float kMaxGrabAcceleration = 600;
/// Metres. A spring stretched farther pulls no harder, which holds a dragged body to about 60 m/s.
inline constexpr float kMaxGrabStretch = 5;

/// Cosine of the turn of a contact normal past which last step's impulses no longer apply.
inline constexpr float kWarmStartCosine = 0.8F;

/// Share of the overlap that a contact removes in a substep. Small, so that contacts are heavily damped.
inline constexpr float kPushRate = 0.08F;
/// A contact's stiffness in effective masses over the substep squared. On slow modes a warm-started sweep itself acts
/// as a spring of a little over 1. Asking for more feeds them energy: at 1.3 a 100-high pyramid never stops ringing.
inline constexpr float kStiffness = 0.9F;
/// The same for a contact on a body whose mass is split, whose Jacobi update is half as stiff.
inline constexpr float kSplitStiffness = 0.45F;
/// The mean radius of an evenly pressed square or line, over the distance to its corners or ends.
inline constexpr float kTwistRadiusShare = 0.54F;
/// The radius of a contact at one point, as a share of its distance from the body's centre. Without any, a ball
/// would spin on the spot for ever.
inline constexpr float kPointRadiusShare = 0.02F;
/// Metres a second. Overlapping bodies part no faster than kMaxPushSpeed. Those speeds add up along a chain of
/// overlaps, so the limit falls to kLeastPushSpeed as a body's own speed nears kSeparatingSpeed.
inline constexpr float kMaxPushSpeed = 1;
inline constexpr float kLeastPushSpeed = 0.02F;
inline constexpr float kSeparatingSpeed = 3;
/// An impact bounces if it is faster than a fall from this share of the thinner body's half thickness, so that bodies
/// come to rest. Across gravity, or without it, the fall is taken at kLeastBounceGravity metres a second squared.
inline constexpr float kBounceDropShare = 0.01F;
inline constexpr float kLeastBounceGravity = 0.1F;
/// Sweeps in a substep that pass a bounce on from body to body.
inline constexpr u32 kBounceSweeps = 64;
/// Passes over a manifold's points in each substep, and in a bounce, which would show if it were lopsided.
inline constexpr u32 kPointPasses = 2;
inline constexpr u32 kBouncePasses = 12;
/// A bounce needs no more passes once one changes its impulses by less than this share.
inline constexpr float kBouncePrecision = 1e-5F;
/// Metres. Until it overlaps by this much, an impact's contact is rigid. A spring would throw the bodies apart again.
inline constexpr float kRigidImpactDepth = 1e-5F;
/// Metres a second. A contact that closes this fast is an impact. It solves its points and friction again, up to
/// kImpactRounds times in a substep, while friction still changes a speed by kTippingSpeed. In a heap at rest, the
/// extra rounds would cause jitter.
inline constexpr float kImpactSpeed = 0.3F;
inline constexpr u32 kImpactRounds = 4;
inline constexpr float kTippingSpeed = 0.1F;
/// Fixed-point passes toward the midpoint spin of a tumbling body, the radians that it may turn at a time, and the most
/// such turns in a step.
inline constexpr u32 kTumblePasses = 7;
inline constexpr float kTumbleTurn = 0.2F;
inline constexpr float kMostTumbles = 256;

/// A body at rest resists turning in the solver as if its inertia were greater by this share for each of its own
/// weights that it bears, up to kMostBracing times. Contacts are only as stiff as their bodies' inertia, so a tall
/// column would otherwise buckle. The bracing fades out as the body's rim reaches kBracedSpeedShare of sqrt(g r).
inline constexpr float kBracingPerWeight = 0.25F;
inline constexpr float kMostBracing = 16;
inline constexpr float kBracedSpeedShare = 0.02F;

/// Share of its half thickness by which a body may leave its bounds before its path is checked for obstacles.
inline constexpr float kStrayShare = 0.5F;

/// Cosine of the angle within which the manifolds of two bodies' parts are merged, and the slops within which their
/// surfaces must be level.
inline constexpr float kMergeCosine = 0.9995F;
inline constexpr float kMergeSlops = 2;

/// A body is at rest while it stays within this share of its margin for this many seconds.
inline constexpr float kRestShare = 0.5F;
inline constexpr float kRestSeconds = 0.75F;
/// Unless it moves steadily, by more than this share of that distance.
inline constexpr float kSteadyShare = 0.05F;
/// An island may sleep while at most one body in kBodiesPerRestless rocks to and fro, and none moves more than
/// kFastMargins margins a second. With no damping, a few bodies in any large heap rock in their hollows for ever, and
/// would keep all of it awake.
inline constexpr u32 kBodiesPerRestless = 50;
inline constexpr float kFastMargins = 10;
/// An island of more bodies is a heap. Its most loaded bodies tremble, and make those around them creep. That is no
/// travel of their own, and it would never end.
inline constexpr u32 kHeapBodies = 2000;

/// Metres, and metres or radians a second. A body beyond these is invalid: squares of more would overflow.
inline constexpr float kMaxDistance = 1e12F;
inline constexpr float kMaxSpeed = 1e6F;

}  // namespace scree::tolerance
