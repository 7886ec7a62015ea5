#pragma once

#include <fmt/format.h>

#include "app/director.h"
#include "app/history.h"
#include "render/renderer.h"

namespace scree {

struct Notice {
    std::string text;
    bool isError = false;
    double shownAt = 0;
};

/// What the panels and the keys share, all on the render thread.
struct Desk {
    Director& director;
    const InstanceTransfer& transfer;
    PipelineSwitches switches;
    TransferPath wantedPath = TransferPath::Kernel;
    WorkerStatus status{};
    History history{};
    Staging staging{};
    Shot shot{};
    std::vector<Notice> notices{};
    bool showPanels = true;
    bool showTimeline = false;
    bool showKernels = false;

    void tell(std::string text, bool isError = false) {
        if (!notices.empty() && notices.back().text == text) {
            notices.pop_back();
        } else if (isError) {
            fmt::print(stderr, "scree: {}\n", text);
        }
        notices.push_back({std::move(text), isError, nowMilliseconds()});
    }

    void toggle(bool PipelineSwitches::*which) {
        switches.*which = !(switches.*which);
        director.setSwitches(switches);
    }
    void applyPacing() { director.worker().setPacing(status.pacing); }
    void setPaused(bool paused) {
        status.pacing.paused = paused;
        applyPacing();
    }
    void singleStep() {
        setPaused(true);
        director.worker().advance(1);
    }
    void frameScene() { shot.camera.frame(staging.centre, staging.radius); }
};

}  // namespace scree
