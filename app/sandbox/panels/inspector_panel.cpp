#include "app/sandbox/panels/inspector_panel.h"

#include <algorithm>

#include "app/sandbox/panels/deformable_inspector.h"
#include "app/sandbox/panels/fluid_inspector.h"
#include "app/sandbox/window/property_widgets.h"
#include "scree/properties.h"

namespace scree {
namespace {

/// Sends only the field that was edited, since the rest of the body has moved on since it was read.
template <class T>
void send(UiState& ui, const InspectedBody& seen, bool changed, T BodyDef::*field) {
    if (changed) {
        ui.session.editBody(
            seen.id, [field, value = seen.body.*field](BodyDef& body) { body.*field = value; }, continuesGesture());
    }
}

void drawMotion(UiState& ui, InspectedBody& seen) {
    BodyDef& body = seen.body;
    send(ui, seen, ImGui::DragFloat3("Position", &body.position.x, 0.05F, 0, 0, "%.2f"), &BodyDef::position);
    tooltip("Drag, or double-click to type");
    Vec3 degrees = glm::degrees(glm::eulerAngles(toQuat(body.rotation)));
    const bool turned = ImGui::DragFloat3("Rotation", &degrees.x, 0.5F, 0, 0, "%.0f°");
    body.rotation = turned ? toRotation(Quat(glm::radians(degrees))) : body.rotation;
    send(ui, seen, turned, &BodyDef::rotation);
    if (body.motion != Motion::Static) {
        send(ui, seen, ImGui::DragFloat3("Velocity", &body.velocity.x, 0.1F, 0, 0, "%.2f"), &BodyDef::velocity);
        send(ui, seen, ImGui::DragFloat3("Spin", &body.angularVelocity.x, 0.1F, 0, 0, "%.2f"),
             &BodyDef::angularVelocity);
    }
}

void drawMaterial(UiState& ui, InspectedBody& seen) {
    BodyDef& body = seen.body;
    heading("Material");
    if (beginCombo("Preset", "choose...")) {
        for (const MaterialPreset& preset : kMaterialPresets) {
            if (option(preset.name)) {
                ui.session.editBody(
                    seen.id, [&preset](BodyDef& changed) { preset.applyTo(changed); }, false);
            }
        }
        ImGui::EndCombo();
    }
    if (body.motion == Motion::Dynamic) {
        const bool weighed = slider("Mass", &seen.mass, 0.01F, 1e7F, "%.2f kg", kWideRange);
        body.mass = weighed ? std::optional(seen.mass) : body.mass;
        send(ui, seen, weighed, &BodyDef::mass);
    }
    send(ui, seen, slider("Friction", &body.friction, 0, 2, "%.2f", ImGuiSliderFlags_AlwaysClamp), &BodyDef::friction);
    send(ui, seen, slider("Bounce", &body.restitution, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp),
         &BodyDef::restitution);
    send(ui, seen, slider("Rolling", &body.rollingResistance, 0, 1, "%.3f", kWideRange), &BodyDef::rollingResistance);
    tooltip("Resistance to rolling. Of two bodies, the larger counts");
    send(ui, seen, choose("Finish", body.finish, kChoices<Finish>), &BodyDef::finish);
    send(ui, seen, editColour(body.colour, usualColour(body.motion, seen.id.index)), &BodyDef::colour);
}

/// Returns the other body of a contact that was clicked.
std::optional<BodyId> drawContacts(const InspectedBody& seen) {
    constexpr std::size_t kMostListed = 8;
    heading(fmt::format("Contacts: {}", seen.contacts.size()));
    std::vector<ContactInfo> contacts = seen.contacts;
    std::ranges::stable_sort(contacts, std::greater{}, &ContactInfo::force);
    for (std::size_t i = 0; i < std::min(contacts.size(), kMostListed); ++i) {
        const BodyId other = contacts[i].bodyA == seen.id ? contacts[i].bodyB : contacts[i].bodyA;
        if (listItem(fmt::format("body {}", other.index), i)) {
            return other;
        }
        const std::string force = grouped(std::llround(contacts[i].force)) + " N";
        alignRight(ImGui::CalcTextSize(force.c_str()).x + 1);
        hint(force);
    }
    return std::nullopt;
}

}  // namespace

bool drawInspector(UiState& ui) {
    const auto closeUnless = [&](bool isOpen) {
        if (!isOpen) {
            ui.select({});
        }
        return true;
    };
    if (ListedFluid* fluid = ui.selectedFluid()) {
        return closeUnless(drawFluidInspector(ui, *fluid));
    }
    if (ui.inspection.deformable) {
        return closeUnless(drawDeformableInspector(ui, *ui.inspection.deformable));
    }
    if (!ui.inspection.inspected) {
        return false;
    }
    InspectedBody& seen = *ui.inspection.inspected;
    const std::string title = fmt::format("Body {}: {} {}###inspector", seen.id.index,
                                          kMotionNames.at(static_cast<std::size_t>(seen.body.motion)),
                                          kShapeNames.at(static_cast<std::size_t>(seen.body.shape.type)));
    bool isOpen = true;
    std::optional<BodyId> toSelect;
    if (beginPanel(title.c_str(), {1, 0}, em(kPipelinePanelEms), 0, &isOpen)) {
        objectName(seen.body.name);
        ImGui::PushItemWidth(-em(4.5F));
        checkbox("Follow (G)", &ui.following);
        ImGui::SameLine();
        if (seen.body.motion == Motion::Dynamic) {
            send(ui, seen, checkbox("Frozen", &seen.body.frozen), &BodyDef::frozen);
            ImGui::SameLine();
        }
        if (button("Remove", {-1, 0})) {
            ui.session.act(RemoveBody{seen.id});
        }
        drawMotion(ui, seen);
        drawMaterial(ui, seen);
        toSelect = drawContacts(seen);
        ImGui::PopItemWidth();
    }
    ImGui::End();
    if (!isOpen || toSelect) {
        ui.select(toSelect);
    }
    return true;
}

}  // namespace scree
