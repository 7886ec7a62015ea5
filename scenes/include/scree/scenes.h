#pragma once

// All of Scree::scenes: scene files, built-in scenes, playback and bakes.

#include "scree/bake.h"
#include "scree/playback.h"
#include "scree/save.h"
#include "scree/scene.h"
#include "scree/scree.h"
