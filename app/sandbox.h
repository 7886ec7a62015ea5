#pragma once

#include "app/frame_blend.h"
#include "app/gui.h"
#include "app/options.h"
#include "app/panels/kernel_panel.h"
#include "app/panels/pipeline_panel.h"
#include "app/panels/scene_panel.h"
#include "app/panels/timeline_panel.h"

namespace scree {

/// The render thread's side of the sandbox.
class Sandbox {
public:
    explicit Sandbox(const Options& options);

    /// Handles input and draws. With `png`, also captures the picture. False if the window is minimised.
    bool frame(std::string* png = nullptr);

    [[nodiscard]] bool isClosing() const { return window_.isClosing(); }
    Desk& desk() { return desk_; }

private:
    void hearFromWorker();
    void drawPanels();

    Window window_;
    Gui gui_{window_};
    Renderer renderer_;
    Director director_;
    std::unique_ptr<InstanceTransfer> transfer_ = makeTransfer(director_.worker().onGpu());
    Desk desk_;
    FrameBlend blend_;
    ScenePanel scenePanel_;
    PipelinePanel pipelinePanel_;
    TimelinePanel timelinePanel_;
    KernelPanel kernelPanel_;
    bool profiling_ = false;
    double lastFrameEnd_ = nowMilliseconds();
};

}  // namespace scree
