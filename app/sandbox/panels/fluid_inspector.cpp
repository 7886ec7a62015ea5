#include "app/sandbox/panels/fluid_inspector.h"

#include <cmath>

#include "app/sandbox/window/property_widgets.h"
#include "scree/fluid_properties.h"

namespace scree {
namespace {

/// Tanks hold tonnes, which read badly with an exponent.
std::string amountIn(const char* unit, double amount) {
    return amount < 1000 ? fmt::format("{:.4g} {}", amount, unit) : grouped(std::llround(amount)) + " " + unit;
}

void drawAmount(const ListedFluid& fluid) {
    const double mass = static_cast<double>(fluid.settings.particleMass()) * fluid.particles;
    labelledValue("Particles", grouped(fluid.particles));
    labelledValue("Spacing", fmt::format("{:.4g} m", fluid.settings.spacing));
    tooltip("All of a world's fluids have the same");
    labelledValue("Volume", amountIn("m³", mass / fluid.settings.density));
    labelledValue("Mass", amountIn("kg", mass));
}

/// Each row sends only the member that was edited.
void drawLiquidRows(UiState& ui, ListedFluid& fluid) {
    forEachProperty<FluidDef>([&]<class Row>(const Row& row) {
        const auto sendIf = [&](bool changed, auto member) {
            if (changed) {
                ui.session.editFluid(
                    fluid.id, [member, value = fluid.settings.*member](FluidDef& to) { to.*member = value; },
                    continuesGesture());
            }
        };
        if constexpr (std::is_same_v<Row, MemberProperty<FluidDef, float>>) {
            sendIf(row.member != &FluidDef::spacing && editProperty(row, fluid.settings.*row.member), row.member);
        } else if constexpr (std::is_same_v<Row, MemberProperty<FluidDef, std::uint32_t>>) {
            sendIf(row.notation == Notation::Colour && editColour(fluid.settings.*row.member, kLiquids[0].colour),
                   row.member);
        }
    });
}

}  // namespace

bool drawFluidInspector(UiState& ui, ListedFluid& fluid) {
    const std::string title = fmt::format("Fluid {}###inspector", fluid.id.serial);
    bool isOpen = true;
    if (beginPanel(title.c_str(), {1, 0}, em(kPipelinePanelEms), 0, &isOpen)) {
        objectName(fluid.settings.name);
        if (button("Remove", {-1, 0})) {
            ui.session.act(RemoveFluid{fluid.id});
        }
        drawAmount(fluid);
        heading("Material");
        ImGui::PushItemWidth(-em(7.8F));
        drawLiquidRows(ui, fluid);
        ImGui::PopItemWidth();
    }
    ImGui::End();
    return isOpen;
}

}  // namespace scree
