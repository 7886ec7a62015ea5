#include <algorithm>

#include "app/sandbox/panels/tabs/tabs.h"
#include "app/sandbox/window/widgets.h"

namespace scree {

void drawShapeChoice(SpawnSettings& order, const char* label) {
    choose(label, order.shape, std::span(kSpawnShapeNames).first(kSpawnShapeNames.size() - (order.imported ? 0 : 1)));
    tooltip("Drop a glTF, OBJ or STL file on the window to get its shape here");
}

void drawSubstanceChoice(SpawnSettings& order, const char* label) {
    choose(label, order.preset, namesOf(kMaterialPresets));
}

void drawSpawnTab(UiState& ui) {
    constexpr std::uint32_t kFewest = 1;
    constexpr std::uint32_t kMost = 1'000'000;
    SpawnSettings& order = ui.spawnOrder;
    drawShapeChoice(order, "Shape");
    drawSubstanceChoice(order, "Material");
    choose("Layout", order.arrangement, kArrangementNames);
    tooltip("Stacks, walls and pyramids take the larger size");
    ImGui::DragFloatRange2("Size", &order.smallest, &order.largest, 0.01F, 0.05F, 20, "%.2f m", "%.2f m",
                           ImGuiSliderFlags_AlwaysClamp);
    tooltip("From the smallest to the largest. Drag, or double-click to type.");
    ImGui::SliderScalar("Count", ImGuiDataType_U32, &order.count, &kFewest, &kMost, "%u", kWideRange);
    tooltip("Ctrl+click to type");
    ImGui::InputScalar("Seed", ImGuiDataType_U32, &order.seed, &kFewest);
    if (button(("Spawn " + grouped(order.count) + " (B)###spawn").c_str(), {-1, em(2)})) {
        ui.spawn();
    }
    tooltip("Over the middle of the view, and above what is there");
    const float half = shareOfRow(2);
    if (button("Walk (P)###walk", {half, 0})) {
        ui.toggleRide(Ride::Walk);
    }
    tooltip("In first person, from the bottom of the view, or as the selected character");
    ImGui::SameLine();
    if (button("Drive (M)###drive", {half, 0})) {
        ui.toggleRide(Ride::Drive);
    }
    tooltip("A new car from the bottom of the view, or the selected vehicle");
    if (button("Clear the world", {-1, 0})) {
        ui.session.replace(
            {.name = "empty", .bodies = {{ShapeDef::plane(), Motion::Static}}, .camera = CameraDef{{0, 4, 0}, 20}});
    }
}

}  // namespace scree
