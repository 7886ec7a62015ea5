#include "app/sandbox/panels/tabs/scene_panel.h"

#include <algorithm>
#include <array>
#include <utility>

#include "app/sandbox/panels/tabs/tabs.h"
#include "app/sandbox/window/widgets.h"
#include "scenes/samples/catalogue.h"

namespace scree {
namespace {

void loadEntry(UiState& ui, const CatalogueEntry& entry, const SceneOptions& options) {
    ui.session.load([&entry, options] { return entry.make(options); }, ui.loadMode, std::string(entry.name));
}

/// The name and the count, over a line of description.
bool drawEntry(const CatalogueEntry& entry, std::uint32_t count, bool isCurrent) {
    const float width = ImGui::GetContentRegionAvail().x;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const std::string name(entry.name);
    const std::string about(entry.description);
    const std::string number = grouped(count);
    const float small = em(0.85F);
    const float aboutHeight = ImGui::GetFont()->CalcTextSizeA(small, width, width, about.c_str()).y;
    const bool clicked = ImGui::Selectable(name.c_str(), isCurrent, 0, {0, em(1.15F) + aboutHeight});
    nameLastWidget(name);
    const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    ImGui::GetWindowDrawList()->AddText({corner.x + width - ImGui::CalcTextSize(number.c_str()).x, corner.y}, dim,
                                        number.c_str());
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), small, {corner.x, corner.y + em(1.05F)}, dim, about.c_str(),
                                        nullptr, width);
    return clicked;
}

}  // namespace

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
    if (beginPanel("Scree", {0, 0}, em(kScenePanelEms))) {
        if (accentButton("Spawn 64,000 boxes", {-1, em(2.5F)})) {
            loadEntry(ui, *findBuiltIn("pile-64k"), {});
        }
        const auto tab = [&](const char* name, const auto& drawContents) {
            const bool isShown = ImGui::BeginTabItem(name);
            nameLastWidget(name);
            if (isShown) {
                ImGui::PushItemWidth(-em(5));
                drawContents(ui);
                ImGui::PopItemWidth();
                ImGui::EndTabItem();
            }
        };
        if (ImGui::BeginTabBar("tabs")) {
            tab("Scenes", [this](UiState& state) { drawCatalogue(state); });
            tab("Spawn", drawSpawnTab);
            tab("World", drawWorldTab);
            tab("View", drawViewTab);
            tab("Files", drawFilesTab);
            ImGui::EndTabBar();
        }
    }
    ImGui::End();
}

void ScenePanel::drawCatalogue(UiState& ui) {
    choose("##mode", ui.loadMode, std::array{"Replace the world", "Add to the world"});
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    slider("##scale", &scale_, 0.05F, 20, "%.2f x", kWideRange);
    tooltip("Scales the number of bodies in the scenes that can be scaled");
    ImGui::BeginChild("catalogue", {0, std::clamp(ImGui::GetIO().DisplaySize.y - em(19.5F), em(5), em(27))});
    SceneGroup group = SceneGroup::Showcase;
    for (const CatalogueEntry& entry : catalogue()) {
        if (std::exchange(group, entry.group) != entry.group) {
            heading("For benchmarks");
        }
        const auto scaled = static_cast<std::uint32_t>(
            scale_ * static_cast<float>(affordableBodies(ui, entry.bodyCount, entry.isMostlyFluid)));
        const std::uint32_t count = group == SceneGroup::Showcase ? scaled : entry.bodyCount;
        if (drawEntry(entry, count, ui.sceneName == entry.name)) {
            loadEntry(ui, entry, {1 + (ui.loadMode == LoadMode::Add ? ++additions_ : 0), count});
        }
    }
    ImGui::EndChild();
}

}  // namespace scree
