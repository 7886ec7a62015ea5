#pragma once

#include "app/sandbox/ui_state.h"

namespace scree {

/// The selected object, to read and to edit. It takes the pipeline panel's place; false if there is nothing to show.
bool drawInspector(UiState& ui);

}  // namespace scree
