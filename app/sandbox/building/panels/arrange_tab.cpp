#include "app/sandbox/building/build_commands.h"
#include "app/sandbox/building/panels/build_panels.h"
#include "app/sandbox/window/widgets.h"
#include "scenes/edit/copying.h"
#include "scenes/edit/fracture.h"
#include "scenes/edit/glue.h"
#include "scenes/edit/repeating.h"
#include "scenes/edit/transforming.h"
#include "scenes/model/geometry_kit.h"

namespace scree {
namespace {

void addRepeats(Scene& scene, ItemSet& selection, std::span<const Transformation> places) {
    selection = unionOf(selection, addCopies(scene, selection, places));
}

}  // namespace

void ArrangeTab::draw(UiState& ui) {
    const bool isEmpty = ui.editor.value().document.selection().empty();
    if (isEmpty) {
        hint("Select something first.");
    }
    ImGui::BeginDisabled(isEmpty);
    const float third = shareOfRow(3);
    const auto command = [&](const char* label, void (*run)(UiState&), std::string_view help) {
        if (button(label, {third, 0})) {
            run(ui);
        }
        tooltip(help);
    };
    command("Duplicate", duplicateSelection, "Ctrl+D");
    ImGui::SameLine();
    command("Group", groupSelection, "Makes the bodies one body (Ctrl+G)");
    ImGui::SameLine();
    command("Ungroup", ungroupSelection, "Ctrl+Shift+G");

    for (const auto& [label, axis] : {std::pair("Mirror X", kAlongX), {"Mirror Y", kAlongY}, {"Mirror Z", kAlongZ}}) {
        if (button(label, {third, 0})) {
            editDocument(ui, "Mirror", [this, way = axis](Scene& scene, ItemSet& selection) {
                mirrorsCopy_ ? void(selection = addMirrorImage(scene, selection, way)) : flip(scene, selection, way);
            });
        }
        axis == kAlongZ ? void() : ImGui::SameLine();
    }
    checkbox("Keep the original", &mirrorsCopy_);
    tooltip("The image of a wheel goes to the other side of what it is joined to");
    drawRepeat(ui);
    drawBreaking(ui);
    ImGui::EndDisabled();
}

void ArrangeTab::drawRepeat(UiState& ui) {
    constexpr ImGuiSliderFlags kClamped = ImGuiSliderFlags_AlwaysClamp;
    heading("Repeat");
    named("Copies", ImGui::DragInt("Copies", &copies_, 0.2F, 1, 10000, "%d", kClamped));
    namedParts("Step", 3, ImGui::DragFloat3("Step", &step_.x, 0.02F, -1e4F, 1e4F, "%.4g", kClamped));
    tooltip("Metres from each to the next. Drag, or double-click to type.");
    named("Turn", ImGui::DragFloat("Turn", &degrees_, 0.5F, -180, 180, "%.4g°", kClamped));
    tooltip("About the vertical, from each to the next. It makes an arc or a spiral stair.");
    if (button("Along a line", {-1, 0})) {
        const Vec3 start = toVec3(ui.editor.value().selectedBox().pose.position);
        editDocument(ui, "Repeat", [&](Scene& scene, ItemSet& selection) {
            addRepeats(scene, selection, placesInLine(copies_, start, toVec3(step_), glm::radians(degrees_)));
        });
    }
    namedParts("Counts", 3, ImGui::DragInt3("Counts", &counts_.x, 0.1F, 1, 1000, "%d", kClamped));
    named("Gap", ImGui::DragFloat("Gap", &gap_, 0.01F, 0, 1000, "%.4g m", kClamped));
    const float half = shareOfRow(2);
    if (button("In a grid", {half, 0})) {
        editDocument(ui, "Repeat", [&](Scene& scene, ItemSet& selection) {
            const auto pitch = [&](Vec3 way) {
                return reachAlong(scene, selection, way) + reachAlong(scene, selection, -way) + gap_;
            };
            addRepeats(scene, selection, placesInGrid(counts_, {pitch(kAlongX), pitch(kAlongY), pitch(kAlongZ)}));
        });
    }
    ImGui::SameLine();
    if (button("Along a path", {half, 0})) {
        attempt(ui, [&] {
            const Document& document = ui.editor.value().document;
            ui.building.choose(Placeable::from(partOf(document.scene(), document.selection()), false), "the selection");
            ui.building.tool = BuildTool::Draw;
        });
    }
    tooltip("Then draw the path in the view");
}

void ArrangeTab::drawBreaking(UiState& ui) {
    heading("Break and glue");
    named("Shards", ImGui::SliderInt("Shards", &shards_, 2, kMostShards, "%d", kWideRange));
    slider("Strength", &strength_, 100, 1e9F, "%.0f Pa", kWideRange);
    tooltip("The load on each square metre at which glue breaks. Mortar has about 200,000.");
    const float third = shareOfRow(3);
    const bool fractures = button("Fracture", {third, 0});
    tooltip("Into loose Voronoi shards");
    ImGui::SameLine();
    const bool glues = button("Glue", {third, 0});
    tooltip("Welds the selected bodies that touch");
    ImGui::SameLine();
    const bool both = button("Both", {third, 0});
    tooltip("It then stays whole until it is struck");
    if (fractures || glues || both) {
        editDocument(ui, glues ? "Glue" : "Fracture", [&](Scene& scene, ItemSet& selection) {
            selection = glues ? selection : fracture(scene, selection, static_cast<u32>(shards_), ++seed_);
            if (!fractures) {
                const std::size_t welds = glue(scene, selection, strength_).size();
                ui.notify(welds == 0 ? "None of those touch, or they are joined already"
                                     : fmt::format("Glued in {} places", grouped(welds)));
            }
        });
    }
}

}  // namespace scree
