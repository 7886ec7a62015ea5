#pragma once

#include "app/sandbox/desk.h"

namespace scree {

/// The selected body, to read and to edit. It takes the pipeline panel's place; false if there is nothing to show.
bool drawInspector(Desk& desk);

}  // namespace scree
