#include "app/sandbox/panels/deformable_inspector.h"

#include <algorithm>
#include <cmath>

#include "app/sandbox/window/property_widgets.h"
#include "scree/deformable_properties.h"

namespace scree {
namespace {

std::string_view nameOfIntegrator(Integrator integrator) {
    return kIntegratorNames.at(static_cast<std::size_t>(integrator));
}

/// To three digits, with the prefix that suits it.
std::string inJoules(double energy) {
    constexpr std::array kPrefixes{"µ", "m", "", "k", "M", "G"};
    if (std::abs(energy) < 1e-9) {
        return "0 J";
    }
    const double thousands = std::clamp(std::floor(std::log10(std::abs(energy) * 1.001) / 3), -2.0, 3.0);
    return fmt::format("{:.3g} {}J", energy / std::pow(1000.0, thousands),
                       kPrefixes.at(static_cast<std::size_t>(thousands + 2)));
}

void drawReading(const InspectedDeformable& seen) {
    constexpr std::array kElementNames{"segments", "triangles", "tetrahedra", "springs"};
    const DeformableReading& reading = seen.reading;
    labelledValue(fmt::format("Points / {}", kElementNames.at(static_cast<std::size_t>(seen.settings.type))),
                  grouped(reading.pointCount) + " / " + grouped(seen.elements));
    if (reading.torn > 0 || seen.settings.tearStrain) {
        labelledValue("Torn", grouped(reading.torn));
    }
    labelledValue("Mass", fmt::format("{:.4g} kg", reading.mass));
    labelledValue("Kinetic / elastic", inJoules(reading.kineticEnergy) + " / " + inJoules(reading.elasticEnergy));
    labelledValue("Potential", inJoules(reading.potentialEnergy));
    tooltip("Of gravity, above the world's origin");
}

void drawTrials(const IntegratorsCompared& compared) {
    if (!ImGui::BeginTable("trials", 4, ImGuiTableFlags_SizingStretchProp)) {
        return;
    }
    const auto drawRow = [&](std::string_view label, std::string_view help, const auto& valueOf) {
        ImGui::TableNextColumn();
        ImGui::TextDisabled("%.*s", static_cast<int>(label.size()), label.data());
        tooltip(help);
        for (const IntegratorTrial& trial : compared.trials) {
            ImGui::TableNextColumn();
            text(trial.failure.empty() || label.empty() ? valueOf(trial) : "-");
        }
    };
    using Trial = const IntegratorTrial&;
    drawRow("", "", [](Trial trial) { return std::string(nameOfIntegrator(trial.integrator)); });
    drawRow("Step", "The median time", [](Trial trial) { return duration(trial.stepMilliseconds); });
    drawRow("Substeps", "The most in a step", [](Trial trial) { return grouped(trial.substeps); });
    drawRow("Drift", "The energy that it has gained, with no contact, damping or drag to take any",
            [](Trial trial) { return inJoules(trial.drift); });
    drawRow("Share", "The drift, as a share of the most kinetic and elastic energy that it has held",
            [](Trial trial) { return fmt::format("{:+.2f}%", 100 * trial.driftShare); });
    ImGui::EndTable();
}

void drawComparison(const IntegratorsCompared& compared) {
    if (compared.seconds > 0) {
        drawTrials(compared);
    }
    for (const IntegratorTrial& trial : compared.trials) {
        if (!trial.failure.empty()) {
            wrappedText(fmt::format("{}: {}", nameOfIntegrator(trial.integrator), trial.failure));
        }
    }
    hint(fmt::format("{} {:.2f} s, each on a copy by itself.",
                     compared.isFinished ? "Over" : "Running:", compared.seconds));
    nameLastWidget(compared.isFinished ? "compared" : "comparing");
}

/// Draws the rows of the property table that apply to an object. Each sends only the member that was edited.
class SettingRows {
public:
    SettingRows(UiState& ui, InspectedDeformable& seen) : ui_(ui), id_(seen.reading.id), settings_(seen.settings) {
        // Without a value, these two have one that depends on the type.
        settings_.youngsModulus = settings_.modulus();
        settings_.bendingStiffness = settings_.rigidity();
    }

    template <class Wanted>
    void draw(const Wanted& isWanted) const {
        forEachProperty<DeformableDef>([&](const auto& row) {
            if (row.isUsedBy(settings_) && isWanted(row.key)) {
                drawRow(row);
            }
        });
    }

private:
    template <class Value>
    void drawRow(const MemberProperty<DeformableDef, Value>& row) const {
        if constexpr (requires(Value & value) { edit(row, value); }) {
            if (Value& value = settings_.*row.member; edit(row, value)) {
                ui_.session.editDeformable(
                    id_, [member = row.member, value](DeformableDef& to) { to.*member = value; }, continuesGesture());
            }
        }
    }

    template <class Value>
    static auto edit(const Property& row, Value& value) -> decltype(editProperty(row, value)) {
        return editProperty(row, value);
    }

    bool edit(const Property& row, std::optional<float>& value) const {
        if (&value == &settings_.tearStrain || &value == &settings_.yieldStress) {
            return editProperty(row, value, &value == &settings_.tearStrain ? 0.5F : 0.05F * settings_.modulus());
        }
        return value && editProperty(row, *value);
    }

    bool edit(const Property& row, std::uint32_t& value) const {
        return row.notation == Notation::Colour && editColour(value, usualColour(Motion::Dynamic, id_.serial));
    }

    UiState& ui_;
    DeformableId id_;
    DeformableDef& settings_;
};

void drawSettings(UiState& ui, InspectedDeformable& seen) {
    const DeformableReading& reading = seen.reading;
    const SettingRows rows(ui, seen);
    heading("Integration");
    rows.draw([](std::string_view key) { return key == "integrator"; });
    ImGui::AlignTextToFramePadding();
    text(fmt::format("{}, {}", nameOfIntegrator(reading.integrator),
                     reading.substeps > 0 ? grouped(reading.substeps) + " substeps" : "at rest"));
    alignRight(ImGui::CalcTextSize("Compare").x + 2 * ImGui::GetStyle().FramePadding.x);
    if (button("Compare")) {
        ui.session.compareIntegrators(reading.id);
    }
    tooltip("Run each integrator on a copy of it, from its present state");
    if (ui.integrators.id == reading.id) {
        drawComparison(ui.integrators);
    }
    heading("Material");
    // A change of settings keeps the type and the state.
    rows.draw([](std::string_view key) { return key != "integrator" && key != "type" && key != "velocity"; });
}

}  // namespace

bool drawDeformableInspector(UiState& ui, InspectedDeformable& seen) {
    const std::string title = fmt::format("Deformable {}: {}###inspector", seen.reading.id.serial,
                                          kDeformableNames.at(static_cast<std::size_t>(seen.settings.type)));
    bool isOpen = true;
    if (beginPanel(title.c_str(), {1, 0}, em(kPipelinePanelEms), 0, &isOpen)) {
        objectName(seen.settings.name);
        checkbox("Follow (G)", &ui.following);
        ImGui::SameLine();
        if (button("Remove", {-1, 0})) {
            ui.session.act(RemoveDeformable{seen.reading.id});
        }
        drawReading(seen);
        ImGui::PushItemWidth(-em(7.8F));
        drawSettings(ui, seen);
        ImGui::PopItemWidth();
    }
    ImGui::End();
    return isOpen;
}

}  // namespace scree
