#pragma once

#include "scenes/samples/catalogue.h"

namespace scree {

// Each has about `bodyCount` dynamic bodies, or more if the scene cannot be built with so few.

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

}  // namespace scree
