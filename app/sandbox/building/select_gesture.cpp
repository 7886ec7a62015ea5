// Selecting by click and by box, and dragging the selection or its gizmo.

#include "app/sandbox/building/build_commands.h"
#include "app/sandbox/building/build_gestures.h"
#include "app/sandbox/building/gizmo.h"
#include "app/sandbox/window/widgets.h"
#include "scenes/edit/transforming.h"
#include "scenes/model/geometry_kit.h"

namespace scree {
namespace {

/// A larger selection would not follow the pointer within a frame, so only its box does until the button comes up.
constexpr std::size_t kMostDraggedLive = 2000;

bool isPlane(const Scene& scene, ItemRef item) {
    return item.kind == ItemType::Body && scene.bodies[item.place].shape.type == ShapeType::Plane;
}

/// Where a ray meets a level. None if it is too flat for that to be steady.
std::optional<Vec3> pointOnLevel(const Ray& ray, float level) {
    const float distance = (level - ray.origin.y) / ray.direction.y;
    return abs(ray.direction.y) > 0.02F && distance > 0 ? std::optional(pointAlong(ray, distance)) : std::nullopt;
}

class SelectGesture : public BuildGesture {
public:
    explicit SelectGesture(Markers& markers) : markers_(markers) {}

    [[nodiscard]] bool needsHit(const PointerEvent& event) const override {
        return event.phase == PointerEvent::Phase::Press;
    }

    void handle(UiState& ui, const PointerEvent& event) override {
        pointer_ = event.pixel;
        if (event.phase == PointerEvent::Phase::Press) {
            return press(ui, event);
        }
        if (!pressed_) {
            return;
        }
        const bool ends = event.phase == PointerEvent::Phase::Release;
        hasMoved_ = hasMoved_ || glm::distance(event.pixel, pressed_->pixel) > 0.25F * ui.pixelsInEm;
        if (hasMoved_ && (held_ || grabbed_)) {
            drag(ui, event, ends);
        } else if (ends && hasMoved_) {
            selectInBox(ui, *pressed_);
        } else if (ends && !held_) {
            click(ui, *pressed_);
        }
        if (ends) {
            forget();
        }
    }

    void show(UiState& ui, std::vector<Line>& lines) const override {
        Editor& editor = ui.editor.value();
        if (pressed_ && hasMoved_ && !held_ && !grabbed_) {
            return showRectangle(pressed_->pixel, pointer_);
        }
        if (editor.document.selection().empty()) {
            return;
        }
        OrientedBox box = editor.selectedBox();
        if (drag_ && editor.document.selection().size() > kMostDraggedLive) {
            box = {drag_->change.pose(box.pose), box.half * drag_->change.factorsIn(box.pose.rotation)};
            appendOrientedBox(lines, box, 0xFFFFFFFFU, 2);
        }
        const Gizmo gizmo(ui.building.tool, box, ui.viewport);
        gizmo.appendLines(lines, held_ ? held_->second : gizmo.handleAt(pointer_, 0.5F * ui.pixelsInEm),
                          0.18F * ui.pixelsInEm);
        for (const Gizmo::Handle handle : gizmo.handles()) {
            if (const std::optional<glm::vec2> grip = gizmo.gripOf(handle)) {
                nameSpot(fmt::format("gizmo/{}{}", handle.side < 0 ? "-" : "", "xyz"[handle.axis]), *grip);
            }
        }
        if (drag_) {
            showAtPointer(drag_->reading);
        }
    }

    bool cancel(UiState& ui) override {
        const bool wasPressed = pressed_.has_value();
        if (drag_) {
            editDocument(ui, "", [](Scene&, ItemSet&) {}, {gesture_});
        }
        forget();
        return wasPressed;
    }

private:
    void press(UiState& ui, const PointerEvent& event) {
        Editor& editor = ui.editor.value();
        forget();
        pressed_ = event;
        gesture_ = ++ui.gestures;
        const Gizmo gizmo(ui.building.tool, editor.selectedBox(), ui.viewport);
        const std::optional<Gizmo::Handle> handle = gizmo.handleAt(event.pixel, 0.5F * ui.pixelsInEm);
        if (handle && !editor.document.selection().empty()) {
            held_.emplace(gizmo, *handle);
            return;
        }
        if (const std::optional<ItemRef> marked =
                markers_.itemAt(editor, ui.viewport, event.pixel, 0.4F * ui.pixelsInEm)) {
            grabbed_ = ItemHit{*marked, toVec3(poseOf(editor.document.scene(), {&*marked, 1}).position), kAlongY};
        } else if (event.hit && !isPlane(editor.document.scene(), event.hit->item)) {
            grabbed_ = event.hit;
        }
        // A drag that begins on something static that is not selected draws a box, as on the ground.
        clicked_ = grabbed_ ? std::optional(grabbed_->item) : std::nullopt;
        const bool isSelected = clicked_ && contains(editor.document.selection(), *clicked_);
        const bool isStatic = clicked_ && clicked_->kind == ItemType::Body &&
                              editor.document.scene().bodies[clicked_->place].motion == Motion::Static;
        if (event.control || (isStatic && !isSelected)) {
            grabbed_.reset();
        } else if (clicked_ && !isSelected) {
            editor.document.select({*clicked_});
        }
    }

    void click(UiState& ui, const PointerEvent& press) const {
        Document& document = ui.editor.value().document;
        if (clicked_) {
            document.select(press.control ? toggled(document.selection(), *clicked_) : ItemSet{*clicked_});
        } else if (!press.control) {
            document.select({});
        }
    }

    void selectInBox(UiState& ui, const PointerEvent& press) const {
        Document& document = ui.editor.value().document;
        const glm::vec2 low = glm::min(press.pixel, pointer_);
        const glm::vec2 high = glm::max(press.pixel, pointer_);
        ItemSet inside = everythingIn(document.scene());
        std::erase_if(inside, [&](ItemRef item) {
            const Vec3 point = toVec3(poseOf(document.scene(), {&item, 1}).position);
            const std::optional<glm::vec2> pixel = ui.viewport.camera.pixelOf(point, ui.viewport.size);
            const bool isCut = ui.viewport.cut && dot(point, ui.viewport.cut->normal) > ui.viewport.cut->offset;
            return !pixel || glm::clamp(*pixel, low, high) != *pixel || isCut || isPlane(document.scene(), item);
        });
        document.select(press.control ? unionOf(document.selection(), inside) : inside);
    }

    void drag(UiState& ui, const PointerEvent& event, bool ends) {
        const BuildSettings& settings = ui.building;
        const Gizmo::Steps steps =
            settings.snaps ? Gizmo::Steps{settings.gridStep, settings.degreesStep} : Gizmo::Steps{};
        const std::string before = drag_ ? drag_->reading : "";
        if (held_ && pressed_) {
            drag_ = held_->first.drag(held_->second, pressed_->pixel, event.pixel, steps, event.control);
        } else if (const std::optional<Vec3> to = pointOnLevel(event.ray, grabbed_.value().point.y)) {
            const Vec3 shift = *to - grabbed_->point;
            const Vec3 level = Vec3{snapped(shift.x, steps.metres), 0, snapped(shift.z, steps.metres)} + 0.0F;
            drag_ = {Transformation::moving(level), fmt::format("{:+.4g}, {:+.4g} m", level.x, level.z)};
        }
        const bool isLive = ui.editor.value().document.selection().size() <= kMostDraggedLive;
        if (drag_ && (ends || (isLive && drag_->reading != before))) {
            constexpr std::array kLabels{"Move", "Turn", "Resize"};
            editDocument(ui, kLabels.at(held_ ? static_cast<std::size_t>(settings.tool) : 0),
                         [&](Scene& scene, ItemSet& selection) { transform(scene, selection, drag_->change); },
                         {gesture_, true});
        }
    }

    void forget() {
        pressed_.reset();
        held_.reset();
        grabbed_.reset();
        drag_.reset();
        hasMoved_ = false;
    }

    Markers& markers_;
    glm::vec2 pointer_{0};
    std::optional<PointerEvent> pressed_;
    bool hasMoved_ = false;
    std::uint64_t gesture_ = 0;
    std::optional<ItemRef> clicked_;
    std::optional<ItemHit> grabbed_;                       ///< What slides over its level with the pointer.
    std::optional<std::pair<Gizmo, Gizmo::Handle>> held_;  ///< The gizmo as it was at the press.
    std::optional<Gizmo::Drag> drag_;
};

}  // namespace

std::unique_ptr<BuildGesture> makeSelectGesture(Markers& markers) {
    return std::make_unique<SelectGesture>(markers);
}

}  // namespace scree
