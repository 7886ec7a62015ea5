#pragma once

#include "app/sandbox/desk.h"

namespace scree {

// The tabs of the left panel, apart from the scenes.
void drawSpawnTab(Desk& desk);
void drawWorldTab(Desk& desk);
void drawViewTab(Desk& desk);
void drawFilesTab(Desk& desk);

/// The shape and the material, which the gun and the brush share with the spawn tab.
void drawShapeChoice(SpawnOrder& order, const char* label);
void drawSubstanceChoice(SpawnOrder& order, const char* label);

}  // namespace scree
