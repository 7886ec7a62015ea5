#pragma once

// What the left button does with each tool of the build mode.

#include <memory>

#include "app/sandbox/building/markers.h"
#include "app/sandbox/ui_state.h"

namespace scree {

struct PointerEvent {
    enum class Phase : std::uint8_t { Press, Move, Release };

    Phase phase = Phase::Move;
    glm::vec2 pixel{0};
    Ray ray{};
    bool control = false;
    std::optional<ItemHit> hit{};  ///< Only if the gesture asked for it.
};

/// One tool's handling of the pointer. It lasts until the tool or the document is another.
class BuildGesture {
public:
    BuildGesture() = default;
    BuildGesture(const BuildGesture&) = delete;
    BuildGesture& operator=(const BuildGesture&) = delete;
    virtual ~BuildGesture() = default;

    /// Whether the worker must be asked what is under the pointer before `handle` gets the event.
    [[nodiscard]] virtual bool needsHit(const PointerEvent& event) const = 0;
    virtual void handle(UiState& ui, const PointerEvent& event) = 0;
    /// Adds lines to the scene, and may draw over the panels' background.
    virtual void show(UiState& ui, std::vector<Line>& lines) const = 0;
    /// Gives up what has been begun. False if nothing was.
    virtual bool cancel(UiState& ui) = 0;
};

/// For Move, Turn and Resize.
std::unique_ptr<BuildGesture> makeSelectGesture(Markers& markers);
/// For the other tools.
std::unique_ptr<BuildGesture> makeAddGesture();

}  // namespace scree
