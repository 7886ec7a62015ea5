#pragma once

// The numbers that the deformables' step is tuned by.

#include "exec/portable.h"

namespace scree::soft::tuning {

// ---- Substeps.

/// On top of the least stable rate. It covers the error of the estimate, and keeps the fastest mode from ringing.
inline constexpr float kRateMargin = 1.08F;
/// The share of a solid's stiffening that is forgotten in each of the world's substeps. A count of substeps that rose
/// and fell with a vibration would feed it.
inline constexpr float kStiffeningDecay = 0.01F;
/// Strain may raise an explicit object's rate to this multiple of kMaxExplicitRate.
inline constexpr float kMostRateGrowth = 4;
inline constexpr float kMostStiffening = 1e4F;

// ---- Contact.

/// A solid's surface is this share of a cell thick, up to a millimetre, so that touching surfaces have a side.
inline constexpr float kSkinShare = 0.005F;
inline constexpr float kMostSkin = 1e-3F;
/// The share of a face's height, or of the tetrahedron's behind it, to which something new may have sunk in.
inline constexpr float kDepthShare = 0.3F;
/// Overlap up to this share of a contact's reach is left alone.
inline constexpr float kSlopShare = 0.05F;
/// The share of the rest that is taken out in a substep, by moving the points and not by speeding them up.
inline constexpr float kRecoveryShare = 0.5F;
/// Metres a second. Faster recovery would throw a stiff object, unless the contact is moving fast anyway.
inline constexpr float kRecoverySpeed = 0.2F;
/// Within this share of their reach, two features are solved in the next substeps though they do not approach.
inline constexpr float kNearShare = 0.2F;
/// An edge or a face that lies deeper than its ends by less than this share of the reach leaves the work to them.
inline constexpr float kDipShare = 0.1F;
/// A substep takes more than the usual passes while a contact is heading this share of its reach into overlap.
inline constexpr u32 kContactPasses = 2;
inline constexpr u32 kMostContactPasses = 8;
inline constexpr float kBreachShare = 0.3F;
/// A contact with a body does not repeat an impulse that would open it at more than these metres a second.
inline constexpr float kPartingSpeed = 0.05F;
/// After a pass, a point solves this many of its contacts with walls.
inline constexpr u32 kWallRounds = 3;
/// A point on a wall borrows this share of the mass that presses it there. More would slow it where it slides.
inline constexpr float kBorrowedShare = 1.0F / 16;
/// The share of that which it keeps after each of the world's substeps without the load.
inline constexpr float kBorrowedDecay = 0.9F;

// ---- Search.

/// How far a point may leave its forecast path before the search is repeated: a share of a cell, up to some metres.
inline constexpr float kSlackShare = 0.15F;
inline constexpr float kMostSlack = 0.012F;
/// A point that is being struck gets more, but no more than this many cells, or it would pair with all around it.
inline constexpr float kMostLurchCells = 1;
/// Contacts are made this many of the world's substeps before they close, so that their points are warned in time.
inline constexpr float kLookAhead = 2;

// ---- The implicit method.

inline constexpr u32 kMostNewtonSteps = 24;
inline constexpr u32 kMostGradientSteps = 2000;
/// The error in acceleration that a solve may leave, in m/s².
inline constexpr float kSolveTolerance = 0.01F;
/// A Newton step that changes the accelerations by less than this many tolerances is the last.
inline constexpr float kLastStepTolerances = 50;
/// The rounding of lengths and speeds. A Newton step is also the last if that could account for its residual.
inline constexpr float kRoundingShare = 0x1p-22F;
/// One linear solve leaves between these shares of the squared residual, since the next Newton step will change it.
inline constexpr double kLeastResidualShare = 1e-8;
inline constexpr double kMostResidualShare = 0.02;
/// The share of the squared residual that a Newton step before the first is taken to have left.
inline constexpr double kFirstProgress = 0.03;
/// A contact's penalty, over the mass and stiffness of its points.
inline constexpr float kPenalty = 4;

// ---- Forces and sleep.

inline constexpr float kAirDensity = 1.2F;
/// The share of the drag coefficient that acts along a surface.
inline constexpr float kSkinFrictionShare = 0.02F;
/// Pressure falls in proportion once a balloon holds this many times the ball of its rest area.
inline constexpr float kMostInflation = 8;
/// A grab holds the points within this share of the object's size, at this rate in radians a second.
inline constexpr float kGrabShare = 0.1F;
inline constexpr float kSolidGrabShare = 0.3F;
inline constexpr float kGrabRate = 200;
/// Metres a second, at which it draws them in.
inline constexpr float kGrabSpeed = 12;
/// An object is calm while no point drifts by more than this share of its size, or by more than these metres.
inline constexpr float kCalmShare = 5e-4F;
inline constexpr float kMostCalmDrift = 2e-3F;
/// Steps asleep, after which further ones change nothing.
inline constexpr u32 kStepsToSettle = 8;

}  // namespace scree::soft::tuning
