#pragma once

#include "app/sandbox/ui_state.h"

namespace scree {

/// The inspector of a rope, a cloth, a soft solid or a network of springs. False if the user has closed it.
bool drawDeformableInspector(UiState& ui, InspectedDeformable& seen);

}  // namespace scree
