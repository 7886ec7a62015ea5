#pragma once

#include "app/desk.h"

namespace scree {

/// Messages at the top of the window. Errors stay until they are dismissed; the rest fade by themselves.
void drawNotices(Desk& desk);

}  // namespace scree
