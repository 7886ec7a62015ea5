#include "app/panels/scene_panel.h"

#include <fmt/format.h>

#include "app/panels/widgets.h"
#include "scenes/catalogue.h"
#include "scenes/files.h"

namespace scree {
namespace {

/// Showcase scenes shrink to what a CPU can run in real time.
SceneOptions optionsFor(const Desk& desk, const CatalogueEntry& entry, std::uint64_t seed) {
    constexpr std::uint32_t kBodiesPerCore = 150;
    constexpr std::uint32_t kMostCores = 12;
    const std::uint32_t onCpu = kBodiesPerCore * std::clamp(std::thread::hardware_concurrency(), 2U, kMostCores);
    return {seed, desk.director.worker().onGpu() ? entry.bodyCount : std::min(entry.bodyCount, onCpu)};
}

void drawTime(Desk& desk) {
    heading("Time");
    Pacing& pacing = desk.status.pacing;
    const ImVec2 third{(ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3, 0};
    if (ImGui::Button(pacing.paused ? "Play###pause" : "Pause###pause", third)) {
        desk.setPaused(!pacing.paused);
    }
    tooltip("Space");
    ImGui::SameLine();
    if (ImGui::Button("Step", third)) {
        desk.singleStep();
    }
    tooltip("One step (N)");
    ImGui::SameLine();
    if (ImGui::Button("Reset", third)) {
        desk.director.reset();
    }
    tooltip("Back to the scene's start (R)");

    if (ImGui::Checkbox("Flat out", &pacing.flatOut)) {
        desk.applyPacing();
    }
    tooltip("Step as fast as possible, not in real time");
    ImGui::SameLine();
    if (ImGui::Checkbox("Sleep", &desk.status.physics.sleep)) {
        desk.director.setSleep(desk.status.physics.sleep);
    }
    tooltip("Let bodies at rest drop out of the work");
    const std::string clock = desk.status.busy ? "working..." : grouped(desk.status.step);
    alignRight(ImGui::CalcTextSize(clock.c_str()).x + 1);
    hint(clock);
    tooltip("Steps taken");

    float percent = 100 * pacing.budget;
    ImGui::SetNextItemWidth(-1);
    const char* label = desk.director.worker().onGpu() ? "GPU budget %.0f%%" : "CPU budget %.0f%%";
    if (ImGui::SliderFloat("##budget", &percent, 5, 100, label, ImGuiSliderFlags_AlwaysClamp)) {
        pacing.budget = percent / 100;
        desk.applyPacing();
    }
    tooltip("The most of the time that physics may take");
}

void drawView(Desk& desk) {
    heading("View");
    for (std::size_t i = 0; i < kQualityPresets.size(); ++i) {
        if (ImGui::RadioButton(kQualityPresets.at(i).name, desk.shot.quality == static_cast<Quality>(i))) {
            desk.shot.quality = static_cast<Quality>(i);
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    hint("Drag to orbit, right-drag to pan, scroll to zoom. F frames the scene and H hides the panels.");
}

}  // namespace

Scene openingScene(const Desk& desk, std::uint64_t seed) {
    const CatalogueEntry& entry = catalogue().front();
    return entry.make(optionsFor(desk, entry, seed));
}

void ScenePanel::draw(Desk& desk) {
    if (beginPanel("Scenes", {0, 0}, em(kScenePanelEms))) {
        ImGui::PushStyleColor(ImGuiCol_Button, {0.80F, 0.38F, 0.22F, 1});
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, {0.90F, 0.46F, 0.28F, 1});
        if (ImGui::Button("Spawn 64,000 boxes", {-1, em(2.5F)})) {
            open(desk, [] { return loadScene("pile-64k"); });
        }
        ImGui::PopStyleColor(2);
        adding_ = ImGui::RadioButton("Replace", !adding_) ? false : adding_;
        ImGui::SameLine();
        adding_ = ImGui::RadioButton("Add to the world", adding_) || adding_;
        drawCatalogue(desk);
        drawFile(desk);
        drawTime(desk);
        drawView(desk);
    }
    ImGui::End();
}

void ScenePanel::drawCatalogue(Desk& desk) {
    const float rows =
        std::clamp(ImGui::GetIO().DisplaySize.y / em(1.3F) - 22, 4.0F, static_cast<float>(catalogue().size()));
    ImGui::BeginChild("catalogue", {0, rows * ImGui::GetTextLineHeightWithSpacing()});
    for (const CatalogueEntry& entry : catalogue()) {
        SceneOptions options = optionsFor(desk, entry, 1);
        if (ImGui::Selectable(std::string(entry.name).c_str(), desk.staging.name == entry.name)) {
            options.seed += adding_ ? ++additions_ : 0;
            open(desk, [&entry, options] { return entry.make(options); });
        }
        tooltip(entry.description);
        const std::string count = grouped(entry.group == SceneGroup::Showcase ? options.bodyCount : entry.bodyCount);
        alignRight(ImGui::CalcTextSize(count.c_str()).x + 1);
        hint(count);
    }
    ImGui::EndChild();
}

void ScenePanel::drawFile(Desk& desk) {
    ImGui::SetNextItemWidth(-em(7));
    const bool entered = ImGui::InputTextWithHint("##path", "scene file", path_.data(), path_.size(),
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    if ((ImGui::Button("Open") || entered) && path_[0] != 0) {
        open(desk, [path = std::string(path_.data())] { return loadScene(path); });
    }
    ImGui::SameLine();
    if (ImGui::Button("Save", {-1, 0})) {
        desk.director.save(path_[0] != 0 ? path_.data() : datedPath("scree", ".scree").string());
    }
    tooltip("A snapshot under that name, or scene JSON if it ends in .json");
}

void ScenePanel::open(Desk& desk, Director::SceneSource source) const {
    adding_ ? desk.director.add(std::move(source)) : desk.director.replace(std::move(source));
}

}  // namespace scree
