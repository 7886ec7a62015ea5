#pragma once

#include "app/desk.h"

namespace scree {

/// The sheet of shortcuts.
void drawHelp(Desk& desk);

}  // namespace scree
