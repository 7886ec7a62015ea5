#pragma once

#include "app/sandbox/desk.h"

namespace scree {

/// Messages at the top of the window. Errors stay until they are dismissed; the rest fade by themselves.
void drawNotices(Desk& desk);

/// The progress of whatever is keeping the worker, once it has taken long enough to notice.
void drawActivity(Desk& desk);

}  // namespace scree
