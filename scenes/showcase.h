#pragma once

#include "scenes/catalogue.h"

namespace scree {

Scene makeRain(const SceneOptions& options);

}  // namespace scree
