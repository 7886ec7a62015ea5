#include <array>

#include "app/sandbox/panels/tabs.h"
#include "app/sandbox/panels/widgets.h"

namespace scree {
namespace {

void drawLegend(const Desk& desk, std::string_view low, std::string_view high, float most) {
    constexpr int kBands = 32;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float band = ImGui::GetContentRegionAvail().x / kBands;
    for (int i = 0; i < kBands; ++i) {
        const auto place = static_cast<float>(i);
        const Vec3 rgb = partsOf(gaugeColour(desk.gauge, most * place / (kBands - 1), desk.shot.fullScale)) / 255.0F;
        ImGui::GetWindowDrawList()->AddRectFilled({corner.x + band * place, corner.y},
                                                  {corner.x + band * (place + 1), corner.y + em(0.6F)},
                                                  ImGui::GetColorU32({rgb.x, rgb.y, rgb.z, 1}));
    }
    ImGui::Dummy({0, em(0.6F)});
    figure(low, high);
}

void drawColouring(Desk& desk) {
    constexpr std::array kNames{"material", "speed", "contact force", "island", "sleep"};
    if (Gauge gauge = desk.gauge; choose("Colour (V)", gauge, kNames)) {
        desk.setGauge(gauge);
    }
    if (desk.gauge == Gauge::Speed || desk.gauge == Gauge::ContactForce) {
        const bool isSpeed = desk.gauge == Gauge::Speed;
        ImGui::SliderFloat("Scale", &desk.shot.fullScale, 0.1F, 5000, isSpeed ? "%.1f m/s" : "%.0f weights",
                           kWideRange);
        drawLegend(desk, "0", isSpeed ? "fast" : "pressed hard", desk.shot.fullScale);
    } else if (desk.gauge == Gauge::Sleep) {
        drawLegend(desk, "moving", desk.status.physics.sleep ? "asleep" : "sleep is off", 1.5F);
    }
}

void drawCut(Desk& desk) {
    if (bool isOn = desk.shot.cut.has_value(); ImGui::Checkbox("Cutting plane (X)", &isOn)) {
        desk.toggleCut();
    }
    if (std::optional<CuttingPlane>& cut = desk.shot.cut) {
        for (const auto& [name, axis] : {std::pair("X", Vec3{1, 0, 0}), {"Y", Vec3{0, 1, 0}}, {"Z", Vec3{0, 0, 1}}}) {
            if (ImGui::RadioButton(name, dot(cut->normal, axis) != 0)) {
                cut->normal = axis * signOf(-dot(axis, desk.shot.camera.forward()));
                cut->offset = dot(cut->normal, desk.shot.camera.target());
            }
            ImGui::SameLine();
        }
        if (ImGui::Button("Flip")) {
            *cut = {-cut->normal, -cut->offset};
        }
        const float middle = dot(cut->normal, desk.staging.centre);
        ImGui::SliderFloat("Place", &cut->offset, middle - desk.staging.radius, middle + desk.staging.radius, "%.1f m");
    }
}

void drawOverlays(Overlays& overlays) {
    heading("Overlays");
    ImGui::Checkbox("Contacts", &overlays.contacts);
    tooltip("Points and normals near the middle of the view, brighter with their force");
    ImGui::SameLine(em(7.5F));
    ImGui::Checkbox("Solver colours", &overlays.solverColours);
    tooltip("Contacts of one colour share no body, and are solved at once");
    ImGui::Checkbox("Bounds", &overlays.bounds);
    tooltip("Everywhere that a body can be in the next step");
    ImGui::SameLine(em(7.5F));
    ImGui::Checkbox("Grid cells", &overlays.cells);
    tooltip("The cells that those bounds enter");
}

}  // namespace

void drawViewTab(Desk& desk) {
    if (choose("Graphics", desk.shot.quality, namesOf(kQualityPresets))) {
        desk.preferences.quality = desk.shot.quality;
    }
    drawColouring(desk);
    drawCut(desk);
    drawOverlays(desk.overlays);
    heading("Camera");
    choose("Kind (C)", desk.preferences.flyCamera, std::array{"orbit", "fly"});
    tooltip("Right-drag turns it. W, A, S, D, Q and E move it.");
    if (ImGui::Button("Frame scene", {shareOfRow(2), 0})) {
        desk.frameScene();
    }
    tooltip("F");
    ImGui::SameLine();
    if (ImGui::Button("Frame all", {-1, 0})) {
        desk.director.measureExtent();
    }
    tooltip("Every moving body (Home)");
}

}  // namespace scree
