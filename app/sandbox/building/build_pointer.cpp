#include "app/sandbox/building/build_pointer.h"

#include <imgui.h>

namespace scree {

void BuildPointer::apply(UiState& ui, const Input& input) {
    if (std::exchange(tool_, ui.building.tool) != ui.building.tool) {
        cancel(ui);
        gesture_ = ui.building.tool <= BuildTool::Resize ? makeSelectGesture(markers_) : makeAddGesture();
        lastRay_ = {};
    }
    isOverScene_ = !ImGui::GetIO().WantCaptureMouse;
    for (const Click& click : input.clicks) {
        if (click.isPress ? isOverScene_ && !isDown_ : isDown_) {
            isDown_ = click.isPress;
            enqueue(ui, click.isPress ? PointerEvent::Phase::Press : PointerEvent::Phase::Release, click.pixel,
                    click.control);
        }
    }
    const Ray ray = ui.rayThrough(input.pointer);
    const bool hasMoved = ray.origin != lastRay_.origin || ray.direction != lastRay_.direction;
    const bool isEdited =
        std::exchange(lastChanges_, ui.editor.value().document.changes()) != ui.editor.value().document.changes();
    if ((isOverScene_ || isDown_) && (hasMoved || (isEdited && !isDown_))) {
        lastRay_ = ray;
        enqueue(ui, PointerEvent::Phase::Move, input.pointer, ImGui::GetIO().KeyCtrl);
    }
    while (!events_.empty() && (!gesture_->needsHit(events_.front()) || isAnswered(ui))) {
        gesture_->handle(ui, events_.front());
        events_.pop_front();
    }
}

/// Of the moves with the button up that still wait, only the last matters. Those of a stroke all do.
void BuildPointer::enqueue(const UiState& ui, PointerEvent::Phase phase, glm::vec2 pixel, bool control) {
    constexpr std::size_t kMostOfAStroke = 4;
    const bool follows = phase == PointerEvent::Phase::Move && !events_.empty() && events_.back().phase == phase;
    if (follows && events_.size() > (isDown_ ? kMostOfAStroke : 1)) {
        events_.pop_back();
    }
    events_.push_back({phase, pixel, ui.rayThrough(pixel), control});
}

bool BuildPointer::isAnswered(UiState& ui) {
    const std::uint64_t revision = ui.editor.value().document.revision();
    if (askedAt_ == revision) {
        if (ui.pickedItem.serial != serial_) {
            return false;
        }
        events_.front().hit = ui.pickedItem.hit;
        askedAt_.reset();
        return true;
    }
    askedAt_ = revision;
    serial_ = ++ui.gestures;
    const bool seesFluid = ui.building.tool <= BuildTool::Resize;
    ui.session.pickItem({serial_, events_.front().ray, ui.viewport.cut, seesFluid});
    return false;
}

std::vector<Line> BuildPointer::guides(UiState& ui) {
    std::vector<Line> lines = markers_.linesFor(ui.editor.value());
    if (gesture_ && (isOverScene_ || isDown_ || tool_ <= BuildTool::Resize) && tool_ == ui.building.tool) {
        gesture_->show(ui, lines);
    }
    return lines;
}

bool BuildPointer::cancel(UiState& ui) {
    events_.clear();
    askedAt_.reset();
    isDown_ = false;
    return gesture_ && gesture_->cancel(ui);
}

void BuildPointer::reset() {
    markers_.forget();
    tool_.reset();
    gesture_.reset();
    events_.clear();
    askedAt_.reset();
    isDown_ = false;
}

}  // namespace scree
