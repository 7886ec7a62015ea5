#pragma once

// The fluid solver's constants. It measures lengths in spacings, time in substeps, and mass in particles of water.

#include "exec/portable.h"

namespace scree::fluid::tuning {

inline constexpr float kUnitDensity = 1000;  ///< kg/m³.

// ---- Neighbours.

/// The smoothing kernel is below 0.0002 beyond this, which spares a fifth of the neighbours.
inline constexpr float kReach = 1.85F;
/// A particle at rest has about 27.
inline constexpr u32 kMostNeighbours = 48;

// ---- Pressure.

inline constexpr u32 kIterations = 4;
inline constexpr float kRelaxation = 0.4F;
/// The share of each iteration's change that the next one repeats.
inline constexpr float kMomentum = 0.8F;
/// Of the last pressure. The density's error already carries the load, so more makes still water jitter.
inline constexpr float kWarmStart = 0.5F;
/// The stress that a unit of the solver's pressure gives: a third of the sum of distance times slope over the
/// neighbours of a particle at rest.
inline constexpr float kStressOfPressure = 0.9F;
/// The most squeezing that a substep undoes, so that particles which start too close do not explode.
inline constexpr float kMostCorrection = 0.15F;
/// The share of its neighbours' velocity that a particle takes on in a substep (XSPH).
inline constexpr float kSmoothing = 0.02F;

// ---- The length of a substep.

inline constexpr float kMostTravel = 0.8F;
inline constexpr float kShareOfFastest = 0.001F;  ///< These particles may travel farther.
/// The fastest body that they may touch counts as this much of its speed.
inline constexpr float kShareOfWallSpeed = 0.5F;
/// As kMostTravel, for the speed sqrt(pressure / density), which is that of a shallow wave.
inline constexpr float kMostWaveTravel = 0.38F;
inline constexpr float kShareOfDeepest = 0.05F;
/// And for the speed of a capillary wave, sqrt(tension / (density x spacing)).
inline constexpr float kMostRippleTravel = 0.3F;
/// Of viscosity x substep / (density x spacing²), which sets the iterations of the viscous solve.
inline constexpr float kMostDiffusion = 50;
/// Substeps a second.
inline constexpr float kLeastRate = 120;
inline constexpr float kLeastCoupledRate = 240;
inline constexpr float kMostRate = 30720;
/// A change of the rate stirs the fluid. So it stays while the first share of it is needed, and otherwise falls by the
/// second in a second.
inline constexpr float kKeptShareOfRate = 0.86F;
inline constexpr float kRateDecay = 1;
/// While less than this share is needed, as after a bullet or a blast, the rate of motion halves in each step.
inline constexpr float kSmallShareOfRate = 0.3F;
inline constexpr u32 kMostSubsteps = 4096;
/// m/s. What falls faster than this has left the scene, and no longer shortens the others' substeps.
inline constexpr float kEscapeSpeed = 30;
inline constexpr float kMostSpeed = 1e4F;
inline constexpr float kMostCoordinate = 1e7F;

// ---- Viscosity.

/// Per second, of viscosity / (density x spacing²). Below it, the smoothing is far stronger than the viscosity.
inline constexpr float kLeastDiffusionRate = 0.05F;
/// The viscous operator's greatest eigenvalue, over the diffusion of a substep. It is 13 at rest, away from walls.
inline constexpr float kViscousSpectrum = 24;
/// A liquid that is being thinned pulls together with this many times its viscosity.
inline constexpr float kBulkViscosity = 20;
/// Particles of a thick liquid are shifted apart in a substep by this times their overlap, up to the second.
inline constexpr float kShiftGain = 1.2F, kMostShift = 0.1F;
/// Only those are whose density is this far below that at rest.
inline constexpr float kLeastThinning = 0.005F;
/// They are shifted less below this strain in a substep, so that a liquid which is not deformed keeps its volume.
inline constexpr float kBriskStrain = 0.004F;
/// And below this viscosity x substep / (density x spacing²), where they can change places by themselves.
inline constexpr float kThickDiffusion = 0.02F;

// ---- Surface tension.

/// A gradient of the density that is no steeper is only the disorder within the liquid.
inline constexpr float kGradientNoise = 0.06F;
/// The stiffness with which a particle that stands out of the surface is held, over the tension.
inline constexpr float kCohesion = 8;

// ---- Walls.

inline constexpr u32 kMostWalls = 4;
/// No particle comes nearer to a wall. At rest it lies about half a spacing from one.
inline constexpr float kStopGap = 0.3F;
inline constexpr float kMostRecovery = 0.25F;  ///< By which one that is nearer is moved out in a substep.
/// A particle travels no farther in a substep, nor farther than the second from the path that it had at its start.
inline constexpr float kMostLookAhead = 64;
inline constexpr float kMostDeviation = 0.8F;
/// A wall that a particle's foreseen path leaves this far away is not listed, unless it is within a spacing now.
inline constexpr float kSafeGap = 0.5F;
/// A wall that is this far away adds a twentieth of what it adds at rest.
inline constexpr float kFarGap = 0.74F;
/// The most by which a proxy may lie off its body or its point. The second is in radians.
inline constexpr float kMostOffset = 4, kMostTurnOffset = 0.5F;
/// The share of a particle's mass that it lends to the points of a deformable. It rises to keep their offset usual.
inline constexpr float kLeastLoan = 0.05F;
inline constexpr float kMostLoan = 0.5F;
inline constexpr float kUsualOffset = 0.05F;
inline constexpr float kLoanDecay = 0.97F;  ///< In a substep.
/// The share of its change of velocity that a wet point loses in one of the world's substeps.
inline constexpr float kPointDamping = 0.15F;
/// A body responds at once only to as many times its own mass of the particles that lie on it.
inline constexpr float kMostPromptLoad = 6.5F;
/// A light body leaves a face that it lay on at this share of sqrt(gravity x spacing), until particles fit between.
inline constexpr float kSeepageSpeed = 0.5F;
/// Jammed particles hold a body with up to this share of the pressure on its section.
inline constexpr float kMostJamming = 0.25F;

// ---- Filling.

inline constexpr float kGapToWalls = 0.4F, kGapToParticles = 0.75F;

}  // namespace scree::fluid::tuning
