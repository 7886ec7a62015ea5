#pragma once

// All of the library.

#include "scree/deformable.h"
#include "scree/device.h"
#include "scree/fluid.h"
#include "scree/shapes.h"
#include "scree/worker.h"
#include "scree/world.h"
