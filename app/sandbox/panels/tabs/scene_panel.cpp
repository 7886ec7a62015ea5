#include "app/sandbox/panels/tabs/scene_panel.h"

#include <algorithm>

#include "app/sandbox/building/build_commands.h"
#include "app/sandbox/panels/tabs/tabs.h"
#include "app/sandbox/window/widgets.h"
#include "scenes/samples/catalogue.h"

namespace scree {

std::uint32_t affordableBodies(const UiState& ui, std::uint32_t wanted, bool areParticles) {
    constexpr std::uint32_t kBodiesPerCore = 150;
    constexpr std::uint32_t kParticlesPerCore = 1000;
    constexpr std::uint32_t kMostCores = 12;
    const std::uint32_t onCpu = (areParticles ? kParticlesPerCore : kBodiesPerCore) *
                                std::clamp(std::thread::hardware_concurrency(), 2U, kMostCores);
    return ui.session.worker().onGpu() ? wanted : std::min(wanted, onCpu);
}

Scene openingScene(const UiState& ui, std::uint64_t seed) {
    const CatalogueEntry& entry = catalogue().front();
    return entry.make({seed, affordableBodies(ui, entry.bodyCount)});
}

void ScenePanel::draw(UiState& ui) {
    if (beginFoldingPanel("Scree", {0, 0}, em(kScenePanelEms), ui.preferences.leftPanelIsFolded)) {
        if (!ui.isBuilding) {
            drawOpeners(ui);
        }
        // Building has six tabs, which fit only with less padding.
        const auto narrowly = [&](const auto& begin) {
            ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                                {em(ui.isBuilding ? 0.3F : 0.5F), ImGui::GetStyle().FramePadding.y});
            const bool isShown = begin();
            ImGui::PopStyleVar();
            return isShown;
        };
        const auto tab = [&](const char* name, const auto& drawContents) {
            const bool isShown = narrowly([&] { return ImGui::BeginTabItem(name); });
            nameLastWidget(name);
            if (isShown) {
                ImGui::PushItemWidth(-em(5));
                drawContents(ui);
                ImGui::PopItemWidth();
                ImGui::EndTabItem();
            }
        };
        if (narrowly([&] { return ImGui::BeginTabBar(ui.isBuilding ? "building" : "playing"); })) {
            if (ui.isBuilding) {
                tab("Add", drawAddTab);
                tab("List", [this](UiState& state) { outliner_.draw(state); });
                tab("Arrange", [this](UiState& state) { arrange_.draw(state); });
                tab("World", drawSettingsTab);
            } else {
                tab("Scenes", [this](UiState& state) { gallery_.draw(state); });
                tab("Spawn", drawSpawnTab);
                tab("World", drawWorldTab);
            }
            tab("View", drawViewTab);
            tab("Files", drawFilesTab);
            ImGui::EndTabBar();
        }
    }
    ImGui::End();
}

void ScenePanel::drawOpeners(UiState& ui) {
    if (accentButton("Spawn 64,000 boxes", {-1, em(2.5F)})) {
        loadEntry(ui, *findBuiltIn("pile-64k"), {});
    }
    if (button("Build something", {shareOfRow(2), 0})) {
        newDocument(ui);
    }
    tooltip("On bare ground (Ctrl+N)");
    ImGui::SameLine();
    if (button("Build on this", {-1, 0})) {
        keepMoment(ui);
    }
    tooltip("Makes the present moment the scene that you build. Undo takes that back.");
}

}  // namespace scree
