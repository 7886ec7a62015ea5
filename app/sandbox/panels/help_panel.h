#pragma once

#include "app/sandbox/desk.h"

namespace scree {

/// The sheet of shortcuts.
void drawHelp(Desk& desk);

}  // namespace scree
