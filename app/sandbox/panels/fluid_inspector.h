#pragma once

#include "app/sandbox/ui_state.h"

namespace scree {

/// The selected fluid's amount and material. False once the user has closed it.
bool drawFluidInspector(UiState& ui, ListedFluid& fluid);

}  // namespace scree
