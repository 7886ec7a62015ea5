#include "app/sandbox/panels/tabs/tabs.h"
#include "app/sandbox/window/widgets.h"
#include "scree/properties.h"

namespace scree {
namespace {

void drawPhysics(UiState& ui) {
    constexpr std::uint32_t kFewest = 1;
    PhysicsSettings& physics = ui.status.physics;
    const auto send = [&](bool changed) {
        if (changed) {
            ui.session.act(physics, continuesGesture());
        }
    };
    send(ImGui::DragFloat3("Gravity", &physics.gravity.x, 0.05F, -100, 100, "%.1f", ImGuiSliderFlags_AlwaysClamp));
    tooltip("Metres a second squared, along X, Y and Z");
    for (const auto& [name, pull] : {std::pair("Earth", -9.81F), {"Moon", -1.62F}, {"None", 0.0F}}) {
        const bool pressed = button(name);
        physics.gravity = pressed ? Float3{0, pull, 0} : physics.gravity;
        send(pressed);
        ImGui::SameLine();
    }
    ImGui::NewLine();
    send(ImGui::SliderScalar("Quality", ImGuiDataType_U32, &physics.substeps, &kFewest, &kMaxSubsteps, "%u substeps",
                             ImGuiSliderFlags_AlwaysClamp));
    tooltip("Twice the substeps make contacts and joints four times as stiff");
    send(checkbox("Sleep", &physics.sleep));
    tooltip("Let bodies at rest drop out of the work");
    ImGui::SameLine();
    bool isSet = physics.bounceSpeed.has_value();
    if (checkbox("Set bounce speed", &isSet)) {
        physics.bounceSpeed = isSet ? std::optional(1.0F) : std::nullopt;
        send(true);
    }
    tooltip("Slower impacts do not bounce. Unless it is set, it scales with the smaller body");
    if (physics.bounceSpeed) {
        send(slider("Bounce speed", &*physics.bounceSpeed, 0, 10, "%.3f m/s", kWideRange));
    }
}

void drawPacing(UiState& ui) {
    heading("Pace");
    Pacing& pacing = ui.status.pacing;
    bool changed = slider("Time", &pacing.timeScale, 0.05F, 8, "%.2f x", kWideRange);
    tooltip("Slow motion and fast forward. The result is the same.");
    float percent = 100 * pacing.budget;
    if (slider("Budget", &percent, 5, 100, "%.0f%%", ImGuiSliderFlags_AlwaysClamp)) {
        pacing.budget = percent / 100;
        changed = true;
    }
    tooltip("The most of the time that physics may take");
    changed = checkbox("Flat out", &pacing.flatOut) || changed;
    tooltip("Step as fast as possible, not in real time");
    if (changed) {
        ui.applyPacing();
    }
}

void drawFields(UiState& ui) {
    heading("Fields");
    std::vector<FieldDef>& fields = ui.sessionState.fields;
    if (fields.empty()) {
        hint("Place one with the Attract, Vortex or Wind tool.");
    }
    for (std::size_t i = 0; i < fields.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const std::string format = std::string(kFieldNames.at(static_cast<std::size_t>(fields[i].type))) + " %.0f";
        if (slider("##strength", &fields[i].strength, -100, 100, format.c_str(), ImGuiSliderFlags_AlwaysClamp)) {
            ui.session.act(SetFields{fields}, continuesGesture());
        }
        ImGui::SameLine();
        if (button("Remove")) {
            fields.erase(fields.begin() + static_cast<std::ptrdiff_t>(i));
            ui.session.act(SetFields{fields});
        }
        ImGui::PopID();
    }
}

void drawFluids(UiState& ui) {
    const SessionState& state = ui.sessionState;
    if (state.fluids.empty() && state.spouts + state.drains == 0) {
        return;
    }
    heading("Fluids");
    for (const ListedFluid& fluid : state.fluids) {
        const std::string& name = fluid.settings.name;
        if (listItem(name.empty() ? fmt::format("fluid {}", fluid.id.serial) : name, fluid.id.serial,
                     &fluid == ui.selectedFluid())) {
            ui.select(fluid.id);
        }
        const std::string count = grouped(fluid.particles);
        alignRight(ImGui::CalcTextSize(count.c_str()).x + 1);
        hint(count);
    }
    if (state.spouts > 0 && button(fmt::format("Remove the spouts ({})###spouts", state.spouts).c_str(), {-1, 0})) {
        ui.session.act(SetSpouts{});
    }
    if (state.drains > 0 && button(fmt::format("Remove the drains ({})###drains", state.drains).c_str(), {-1, 0})) {
        ui.session.act(SetDrains{});
    }
}

}  // namespace

void drawWorldTab(UiState& ui) {
    drawPhysics(ui);
    if (button("Release all frozen bodies", {-1, 0})) {
        ui.session.act(FreezeWithin{{{}, 1e12F}, false});
    }
    drawPacing(ui);
    drawFields(ui);
    drawFluids(ui);
}

}  // namespace scree
