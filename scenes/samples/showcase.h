#pragma once

#include "scenes/samples/catalogue.h"

namespace scree {

// Each has about `bodyCount` dynamic bodies, or more if the scene cannot be built with so few. A point of a
// deformable and a particle each count as a body.

Scene makeRain(const SceneOptions& options);
Scene makeTornado(const SceneOptions& options);

Scene makeRockSlide(const SceneOptions& options);
/// 64,000 rocks get a terrain of 500,000 triangles.
Scene makeTerrain(const SceneOptions& options);

Scene makeCity(const SceneOptions& options);
Scene makePlankTower(const SceneOptions& options);
Scene makeDominoes(const SceneOptions& options);
Scene makeWreckingBall(const SceneOptions& options);
Scene makeBreakableWall(const SceneOptions& options);

Scene makeHourglass(const SceneOptions& options);
Scene makeGaltonBoard(const SceneOptions& options);
Scene makeDrum(const SceneOptions& options);
Scene makeConveyors(const SceneOptions& options);

/// A ragdoll has twelve bodies.
Scene makeRagdolls(const SceneOptions& options);
Scene makeBridges(const SceneOptions& options);
Scene makeCars(const SceneOptions& options);

Scene makeCrowd(const SceneOptions& options);

Scene makeFlags(const SceneOptions& options);
Scene makeDrape(const SceneOptions& options);
/// A count of 16,561 gives 10,000 boxes and a net of 81 knots each way.
Scene makeNet(const SceneOptions& options);
Scene makeRollers(const SceneOptions& options);
Scene makeBalloons(const SceneOptions& options);
Scene makeCranes(const SceneOptions& options);

Scene makeDamBreak(const SceneOptions& options);
Scene makeWaterWheel(const SceneOptions& options);
Scene makeWaveTank(const SceneOptions& options);
Scene makeHoney(const SceneOptions& options);
Scene makeWaterBalloon(const SceneOptions& options);

/// 16,000 bodies, 16,384 points of cloth, 64 jellies of 125 points and 128,000 particles.
inline constexpr std::uint32_t kMedleyCount = 168384;
Scene makeMedley(const SceneOptions& options);

/// A cube of water two metres high collapses in a tank with a lid.
Scene makeDamInTank(const SceneOptions& options);
/// A sheet four metres square falls on a ball.
Scene makeClothOverBall(const SceneOptions& options);
/// Soft cubes of 125 points, in place of the boxes of `makePile`.
Scene makeJellyPile(const SceneOptions& options);

}  // namespace scree
