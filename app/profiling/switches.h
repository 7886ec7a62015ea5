#pragma once

#include <array>

#include "scree/settings.h"

namespace scree {

/// One pipeline switch, as the command line, the sandbox and the benchmark present it.
struct SwitchInfo {
    bool PipelineSwitches::*value;
    const char* flag;
    const char* label;
    const char* explanation;
    const char* whenOn;
    const char* whenOff;
    bool needsMirror;  ///< It changes only how the mirror is copied.
};

inline constexpr std::array<SwitchInfo, 5> kSwitches{{
    {&PipelineSwitches::overlap, "overlap", "Stream overlap (O)", "Copy frame N while step N+1 computes.", "overlapped",
     "one stream", true},
    {&PipelineSwitches::branches, "branches", "Parallel branches", "Run independent parts of a step side by side.",
     "branches", "in turn", false},
    {&PipelineSwitches::graph, "graph", "One graph", "Launch a step at once, not kernel by kernel.", "graph",
     "single launches", false},
    {&PipelineSwitches::pinned, "pinned", "Pinned memory", "Let the copy engine write host memory itself.", "pinned",
     "pageable", true},
    {&PipelineSwitches::mirror, "mirror", "Host mirror", "Copy every step's transforms to the host.", "mirror",
     "no mirror", false},
}};

}  // namespace scree
