#pragma once

#include <array>

#include "app/sandbox/ui_state.h"

namespace scree {

struct ToolLabel {
    const char* name;
    const char* help;
};

/// In the order of Tool, and of the keys from 1 to 0.
inline constexpr std::array<ToolLabel, 10> kToolLabels{{
    {"Grab", "Drag a thing, and let go to throw it. Click one to inspect it."},
    {"Shoot", "Click to fire. Hold to keep firing."},
    {"Blast", "Click to set off an explosion."},
    {"Pour", "Hold and move to pour."},
    {"Erase", "Click or drag to remove bodies, deformables and fluid."},
    {"Freeze", "Click or drag to hold bodies still."},
    {"Release", "Click or drag to let frozen bodies go."},
    {"Attract", "Click to place an attractor."},
    {"Vortex", "Click to place a vortex."},
    {"Wind", "Click to place a wind across the view."},
}};

/// A row of buttons, of which the keys from 1 on choose the same. Returns the place of the one that is chosen.
std::size_t drawToolButtons(std::span<const ToolLabel> labels, std::size_t chosen);

/// The tools and the time, along the bottom of the window.
void drawToolBar(UiState& ui);

}  // namespace scree
