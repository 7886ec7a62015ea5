#pragma once

#include <deque>

#include "app/sandbox/building/build_gestures.h"
#include "app/sandbox/window/window.h"

namespace scree {

/// The left button over the scene while building. Only the worker can say what is under the pointer, so the events wait
/// in a queue for its answers, and keep their order.
class BuildPointer {
public:
    /// Call once Dear ImGui has begun the frame.
    void apply(UiState& ui, const Input& input);
    /// The markers, and what the tool shows. Call it in the same frame, after `apply`.
    std::vector<Line> guides(UiState& ui);
    /// Gives up a drag, a stroke or a first click. False if there was none.
    bool cancel(UiState& ui);
    /// Call it when the build mode is left, or its document replaced.
    void reset();

    [[nodiscard]] bool isDown() const { return isDown_; }
    [[nodiscard]] std::size_t eventsWaiting() const { return events_.size(); }

private:
    void enqueue(const UiState& ui, PointerEvent::Phase phase, glm::vec2 pixel, bool control);
    /// Whether the oldest event has its hit. If not, it is asked for.
    bool isAnswered(UiState& ui);

    Markers markers_;
    std::optional<BuildTool> tool_;
    std::unique_ptr<BuildGesture> gesture_;
    std::deque<PointerEvent> events_;
    bool isDown_ = false;
    bool isOverScene_ = false;
    Ray lastRay_{};
    std::uint64_t lastChanges_ = 0;
    std::uint64_t serial_ = 0;
    std::optional<std::uint64_t> askedAt_;  ///< The document's revision when the oldest event's hit was asked for.
};

}  // namespace scree
