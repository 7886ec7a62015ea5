// Placing things, drawing rows of them, and joining, pinning and attaching them.

#include "app/sandbox/building/build_commands.h"
#include "app/sandbox/building/build_gestures.h"
#include "app/sandbox/building/gizmo.h"
#include "app/session/debug_lines.h"
#include "scenes/edit/repeating.h"

namespace scree {
namespace {

constexpr u32 kPendingColour = 0xFFFFF2A8U;

/// Only a face that lies along the world's axes has the grid on it.
Vec3 onGrid(const ItemHit& hit, const BuildSettings& settings) {
    Vec3 point = hit.point;
    for (int axis = 0; axis < 3 && settings.snaps && largest(abs(hit.normal)) > 0.9999F; ++axis) {
        point[axis] = abs(hit.normal[axis]) < 0.5F ? snapped(point[axis], settings.gridStep) : point[axis];
    }
    return point;
}

bool placesStock(const BuildSettings& settings, Stock stock) {
    return settings.tool == BuildTool::Place && settings.partName.empty() && settings.order.stock == stock;
}

class AddGesture : public BuildGesture {
public:
    [[nodiscard]] bool needsHit(const PointerEvent& /*event*/) const override { return true; }

    void handle(UiState& ui, const PointerEvent& event) override {
        // A first click names a place in a list, which an undo may have given to another.
        if (std::exchange(revision_, ui.editor.value().document.revision()) != ui.editor.value().document.revision()) {
            first_.reset();
        }
        hover_ = event.hit;
        if (ui.building.tool == BuildTool::Draw) {
            draw(ui, event);
        } else if (event.phase == PointerEvent::Phase::Press && event.hit) {
            click(ui, *event.hit);
        } else if (event.phase == PointerEvent::Phase::Press && first_ && ui.building.tool == BuildTool::Join) {
            // The sky is the world, at the depth of the first click.
            const float distance = length(first_->point - toVec3(event.ray.origin));
            join(ui, spotOf(*first_), {{}, pointAlong(event.ray, distance)});
        }
    }

    void show(UiState& ui, std::vector<Line>& lines) const override {
        const BuildSettings& settings = ui.building;
        const Scene& scene = ui.editor.value().document.scene();
        if (first_) {
            lines.push_back({first_->point, kPendingColour, first_->point, 9});
            lines.push_back({first_->point, kPendingColour, hover_.value_or(*first_).point, 2});
        }
        constexpr std::size_t kMostGhosts = 500;
        const std::vector<Pose> poses = posesOfStroke(settings);
        for (const Pose& pose : std::span(poses).last(std::min(poses.size(), kMostGhosts))) {
            appendGhost(lines, settings.placeable.scene, pose);
        }
        if (!hover_ || !path_.empty() || hover_->item.place >= countOf(scene, hover_->item.kind)) {
            return;
        }
        if (settings.tool <= BuildTool::Draw && !placesStock(settings, Stock::Rope) &&
            !placesStock(settings, Stock::Thruster)) {
            appendGhost(lines, settings.placeable.scene,
                        settings.placeable.poseOn(onGrid(*hover_, settings), hover_->normal, settings.yaw));
            return;
        }
        const bool picksPoint = settings.tool >= BuildTool::Pin && !first_ && hover_->item.kind == ItemType::Deformable;
        const Vec3 point = picksPoint ? placeOfPoint(scene, *hover_) : hover_->point;
        const float size = 0.015F * length(point - ui.viewport.camera.eye());
        appendRing(lines, point, hover_->normal, size, kPendingColour);
        lines.push_back({point, kPendingColour, point + hover_->normal * (2 * size), 2});
    }

    bool cancel(UiState& /*ui*/) override {
        const bool wasBegun = first_ || !path_.empty();
        first_.reset();
        path_.clear();
        return wasBegun;
    }

private:
    static Vec3 placeOfPoint(const Scene& scene, const ItemHit& hit) {
        const DeformableDef& deformable = scene.deformables[hit.item.place];
        return toVec3(deformable.points[pointNear(deformable, hit.point)]);
    }

    [[nodiscard]] std::vector<Pose> posesOfStroke(const BuildSettings& settings) const {
        std::vector<Pose> poses = posesAlong(path_, settings.drawSpacing);
        for (Pose& pose : poses) {
            pose = tidied(composePoses(pose, {{}, toRotation(turnAbout(kAlongY, settings.yaw))}));
        }
        return poses;
    }

    /// The things are added only at the end, or the pointer would climb the ones just drawn.
    void draw(UiState& ui, const PointerEvent& event) {
        constexpr float kMostInAStroke = 20000;
        const BuildSettings& settings = ui.building;
        if (event.hit && (event.phase == PointerEvent::Phase::Press || !path_.empty())) {
            const float further = path_.empty() ? 0 : length(event.hit->point - path_.back().point);
            drawn_ = path_.empty() ? 0 : drawn_;
            // Near the horizon, a pixel is a long way.
            if (drawn_ + further < kMostInAStroke * settings.drawSpacing) {
                drawn_ += further;
                path_.push_back({event.hit->point, event.hit->normal});
            }
        }
        if (event.phase == PointerEvent::Phase::Release && !path_.empty()) {
            editDocument(ui, "Draw", [&](Scene& scene, ItemSet& selection) {
                selection = place(scene, settings.placeable, posesOfStroke(settings));
            });
            path_.clear();
        }
    }

    void click(UiState& ui, const ItemHit& hit) {
        const BuildSettings& settings = ui.building;
        const bool needsDeformable = settings.tool >= BuildTool::Pin && !first_;
        if (needsDeformable && hit.item.kind != ItemType::Deformable) {
            ui.notify("Click a rope, a cloth or a soft solid");
        } else if (settings.tool == BuildTool::Pin) {
            editDocument(ui, "Pin", [&](Scene& scene, ItemSet&) {
                DeformableDef& deformable = scene.deformables[hit.item.place];
                togglePin(deformable, pointNear(deformable, hit.point));
            });
        } else if (placesStock(settings, Stock::Thruster)) {
            editDocument(ui, "Thruster", [&](Scene& scene, ItemSet& selection) {
                selection = addThruster(scene, spotOf({hit.item, onGrid(hit, settings), hit.normal}));
            });
        } else if (settings.tool == BuildTool::Place && !placesStock(settings, Stock::Rope)) {
            editDocument(ui, "Place", [&](Scene& scene, ItemSet& selection) {
                selection =
                    place(scene, settings.placeable,
                          std::array{settings.placeable.poseOn(onGrid(hit, settings), hit.normal, settings.yaw)});
            });
        } else if (!first_) {
            first_ = hit;
            first_->point = needsDeformable ? placeOfPoint(ui.editor.value().document.scene(), hit) : hit.point;
        } else {
            finish(ui, *first_, hit);
        }
    }

    void finish(UiState& ui, ItemHit first, const ItemHit& second) {
        first_.reset();
        if (ui.building.tool == BuildTool::Join) {
            join(ui, spotOf(first), spotOf(second));
        } else if (ui.building.tool == BuildTool::Place) {
            editDocument(ui, "Rope", [&](Scene& scene, ItemSet& selection) {
                selection = addRope(scene, ui.building.order, spotOf(first), spotOf(second));
            });
        } else {
            editDocument(ui, "Attach", [&](Scene& scene, ItemSet&) {
                attach(scene, first.item.place, pointNear(scene.deformables[first.item.place], first.point),
                       spotOf(second));
            });
        }
    }

    void join(UiState& ui, const Spot& first, const Spot& second) {
        editDocument(ui, "Join", [&](Scene& scene, ItemSet& selection) {
            selection = {connect(scene, ui.building.connection, first, second)};
        });
        first_.reset();
    }

    std::optional<ItemHit> hover_, first_;
    std::vector<SurfacePoint> path_;
    float drawn_ = 0;  ///< The length of the path.
    std::uint64_t revision_ = 0;
};

}  // namespace

std::unique_ptr<BuildGesture> makeAddGesture() {
    return std::make_unique<AddGesture>();
}

}  // namespace scree
