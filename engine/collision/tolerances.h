#pragma once

// Every tolerance of the physics, with its unit and reason.

#include "exec/portable.h"

namespace scree::tolerance {

/// Contacts are made this far ahead of touching, as a share of the thinner body's half thickness, so that a resting
/// pair keeps its manifold and impulses.
inline constexpr float kMarginShare = 0.04F;
/// Metres. Large bodies would otherwise collect contacts with everything near them.
inline constexpr float kMaxMargin = 0.02F;
/// Share of the margin. A graze shallower than this is not a hit, which lets bodies slide over flush seams.
inline constexpr float kSlopShare = 0.25F;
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
/// Share of the slop by which that search first moves overlapping parts apart. More would slow it at corners, and less
/// would lose precision.
inline constexpr float kDrawApartShare = 0.25F;
/// Cosine of the angle between a face and the normal within which the other part is clipped to that face.
inline constexpr float kFacingCosine = 0.7F;
/// Sine of the angle by which a normal may lean over a mesh's edge beyond the fold there, for rounding.
inline constexpr float kFoldSine = 0.002F;
/// A cast has arrived when the gap is under these shares of the parts' size and of their distance from their bodies'
/// centres. It gives up after this many passes.
inline constexpr float kCastPrecisionShare = 2e-5F;
inline constexpr float kCastRoundingShare = 1e-6F;
inline constexpr u32 kCastPasses = 24;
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
/// The lasting stretch of a joint, over its bodies' size, that doubles the substeps; and the share of each step in
/// that running mean, which keeps a single impact from counting.
inline constexpr float kJointStrain = 0.006F;
inline constexpr float kStrainSmoothing = 0.04F;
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
/// Metres a second. Slower impacts do not bounce, so that bodies come to rest.
inline constexpr float kBounceSpeed = 1;
/// Passes over a manifold's points in each substep, and in the last sweep, where a lopsided bounce would show.
inline constexpr u32 kPointPasses = 2;
inline constexpr u32 kBouncePasses = 12;
/// Metres a second. A contact that closes this fast is an impact. It solves its points and friction again, up to
/// kImpactRounds times in a substep, while friction still changes a speed by kTippingSpeed. In a heap at rest, the
/// extra rounds would cause jitter.
inline constexpr float kImpactSpeed = 0.3F;
inline constexpr u32 kImpactRounds = 4;
inline constexpr float kTippingSpeed = 0.1F;
/// Fixed-point passes toward the midpoint spin of a tumbling body.
inline constexpr u32 kTumblePasses = 3;

/// Share of its half thickness by which a body may leave its bounds before its path is checked for walls.
inline constexpr float kStrayShare = 0.5F;

/// Between bodies of at least this mass ratio, a load that alone would accelerate the lighter by this many metres a
/// second squared doubles the substeps, and four times that load doubles them again. That keeps the sag near 2 mm.
inline constexpr float kBoostMassRatio = 8;
inline constexpr float kBoostAcceleration = 1500;
inline constexpr u32 kMaxBoost = 2;
/// A boost is a doubling of the substeps. It outlasts its cause by this many steps, so that the step is not planned
/// anew at every bounce.
inline constexpr u32 kBoostHoldSteps = 120;

/// A body is at rest while it stays within this share of its margin for this many seconds.
inline constexpr float kRestShare = 0.5F;
inline constexpr float kRestSeconds = 0.75F;
/// An island may sleep while at most one body in kBodiesPerRestless is not at rest, and none moves more than
/// kFastMargins margins a second. With no damping, a few bodies in any large heap rock in their hollows for ever, and
/// would keep all of it awake.
inline constexpr u32 kBodiesPerRestless = 50;
inline constexpr float kFastMargins = 10;

/// Metres, and metres or radians a second. A body beyond these is invalid: squares of more would overflow.
inline constexpr float kMaxDistance = 1e12F;
inline constexpr float kMaxSpeed = 1e6F;

}  // namespace scree::tolerance
