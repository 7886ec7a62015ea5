#pragma once

#include "app/sandbox/desk.h"

namespace scree {

/// Asks what a file without physics is for.
void drawSceneryChoice(Desk& desk);

}  // namespace scree
