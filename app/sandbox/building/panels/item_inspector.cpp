#include "app/editor/materials.h"
#include "app/sandbox/building/build_commands.h"
#include "app/sandbox/building/panels/build_panels.h"
#include "app/sandbox/building/panels/table_editor.h"
#include "scenes/edit/transforming.h"

namespace scree {
namespace {

constexpr Property kPosition{"position", "m", valid::kPosition, "Of its origin, or of the middle of several things"};
constexpr Property kRotation{"rotation", "", {}, "Degrees about X, Y and Z"};
constexpr Property kSize{"size", "m", {0, valid::kSize.max}, "Along its own axes"};

/// The keys that stand at the top, or that the tools there change.
bool isShownAbove(std::string_view key) {
    return key == "name" || key == "position" || key == "rotation" || key == "centre" || key == "pose" ||
           key == "motion" || key == "motor";
}

/// `Def` is the type of that kind of item.
template <class Def, class AnyScene>
auto& definitionOf(AnyScene& scene, ItemRef item) {
    using Found = std::conditional_t<std::is_const_v<AnyScene>, const Def, Def>;
    return *visitList(scene, item.kind, [&](auto& list) -> Found* {
        if constexpr (std::is_same_v<decltype(list.data()), Found*>) {
            return &list[item.place];
        }
        return nullptr;
    });
}

/// The number that is in force while an optional one is left out, so that ticking its box changes nothing yet.
template <class Owner>
float impliedNumber([[maybe_unused]] const Owner& owner, [[maybe_unused]] std::string_view key) {
    if constexpr (std::is_same_v<Owner, BodyDef>) {
        return key == "mass" ? massOf(owner).mass : (key == "static_friction" ? owner.friction : 1);
    } else if constexpr (std::is_same_v<Owner, DeformableDef>) {
        const float limit = key == "yield_stress" ? 0.1F * owner.modulus() : 0.5F;
        return key == "youngs_modulus" ? owner.modulus() : (key == "bending_stiffness" ? owner.rigidity() : limit);
    }
    return 1;
}

/// Shows rows of the first selected item, and gives a value that is changed to all selected items of its kind.
template <class Def>
class RowInspector {
public:
    RowInspector(UiState& ui, ItemRef item) : ui_(ui), item_(item) {}

    /// `reach` leads from an item to the struct that has the rows. Those that `wants` picks by their keys are drawn.
    template <class Owner, class Reach>
    void draw(const Reach& reach, bool (*wants)(std::string_view)) const {
        forEachProperty<Owner>([&]<class Value>(const MemberProperty<Owner, Value>& row) {
            // An edit may move the list, so the item is found anew for each row.
            const Scene& scene = ui_.editor.value().document.scene();
            const Owner& owner = reach(definitionOf<Def>(scene, item_));
            if (!TableEditor::isShown(row, owner)) {
                return;
            }
            if constexpr (HasProperties<Value>) {
                if (row.notation == Notation::Inline) {
                    return this->draw<Value>(
                        [&](auto& def) -> auto& { return reach(def).*row.member; }, wants);
                }
            }
            if (wants(row.key)) {
                this->drawRow(reach, row, owner);
            }
        });
    }

private:
    template <class Reach, class Owner, class Value>
    void drawRow(const Reach& reach, const MemberProperty<Owner, Value>& row, const Owner& owner) const {
        const Value& shown = owner.*row.member;
        if constexpr (requires { requires ListValue<Value> && !HasProperties<typename Value::value_type>; }) {
            TableEditor::showCount(row, shown.size());
        } else if (row.key == "type" && std::is_same_v<Owner, DeformableDef>) {
            return;  // It follows from the mesh.
        } else if (Value value = shown; edit(row, value, owner)) {
            // What names other items or points is each item's own.
            const bool isOwn = row.key == "name" || row.key == "attachments" || row.key.starts_with("frame_");
            editDocument(ui_, labelOf(row),
                         [&](Scene& scene, ItemSet& selection) {
                             for (const ItemRef item : isOwn ? std::span(&item_, 1) : ofKind(selection, item_.kind)) {
                                 reach(definitionOf<Def>(scene, item)).*row.member = value;
                             }
                             keepConsistent(scene);
                         },
                         {dragGesture(row.key), true});
        }
    }

    template <class Value, class Owner>
    bool edit(const Property& row, Value& value, [[maybe_unused]] const Owner& owner) const {
        if constexpr (std::is_same_v<Value, std::optional<float>>) {
            return editProperty(row, value, impliedNumber(owner, row.key));
        }
        bool changed = false;
        attempt(ui_, [&] { changed = TableEditor(ui_.editor.value().document.scene()).edit(row, value); });
        return changed;
    }

    /// All fluids share one spacing, and a joint that has lost its motor loses its controls.
    void keepConsistent(Scene& scene) const {
        for (FluidDef& fluid : scene.fluids) {
            fluid.spacing = item_.kind == ItemType::Fluid ? scene.fluids[item_.place].spacing : fluid.spacing;
        }
        std::erase_if(scene.behaviour.motorControls, [&](const MotorControl& control) {
            return toJointDef(scene.joints[control.joint.serial]).drives.empty();
        });
    }

    UiState& ui_;
    ItemRef item_;
};

void drawRows(UiState& ui, ItemRef item, bool (*wants)(std::string_view)) {
    visitList(ui.editor.value().document.scene(), item.kind, [&]<class Def>(const std::vector<Def>& /*list*/) {
        RowInspector<Def>(ui, item).template draw<Def>(
            [](auto& def) -> auto& { return def; }, wants);
    });
}

void drawPlacement(UiState& ui) {
    Editor& editor = ui.editor.value();
    const ItemSet& selection = editor.document.selection();
    const OrientedBox box = editor.selectedBox();
    const ItemType kind = selection[0].kind;
    const bool hasRotation =
        selection.size() == 1 && (kind <= ItemType::Joint || kind == ItemType::Fluid || kind == ItemType::Drain);
    Pose wanted = tidied(selection.size() == 1 ? poseOf(editor.document.scene(), selection) : box.pose);
    const bool isMoved = editProperty(kPosition, wanted.position);
    if ((hasRotation && editProperty(kRotation, wanted.rotation)) || isMoved) {
        editDocument(ui, isMoved ? "Move" : "Turn",
                     [&](Scene& scene, ItemSet& items) {
                         transform(scene, items, Transformation::between(poseOf(scene, items), wanted));
                     },
                     {dragGesture("pose"), true});
    }
    if (Float3 size = tidied(2.0F * box.half); size != Float3{} && editProperty(kSize, size)) {
        const Vec3 shown = toVec3(tidied(2.0F * box.half));
        editDocument(ui, "Resize",
                     [&](Scene& scene, ItemSet& items) {
                         // The sides that were not typed stay as they were before the drag.
                         const Vec3 before = 2.0F * boxAround(scene, items).half;
                         resize(scene, items, glm::mix(toVec3(size), before, glm::equal(toVec3(size), shown)));
                     },
                     {dragGesture("size"), true});
    }
}

void drawMaterials(UiState& ui, ItemRef item) {
    const std::vector<const char*> names = materialsFor(ui.editor.value().document.scene(), item);
    if (!names.empty() && beginCombo("Preset", "choose...")) {
        for (const char* name : names) {
            if (option(name)) {
                editDocument(ui, "Material",
                             [&](Scene& scene, ItemSet& selection) { applyMaterial(scene, selection, name); });
            }
        }
        ImGui::EndCombo();
    }
}

}  // namespace

void drawItemInspector(UiState& ui) {
    Document& document = ui.editor.value().document;
    if (document.selection().empty()) {
        return;
    }
    const ItemRef item = document.selection()[0];
    const std::size_t count = document.selection().size();
    bool isOpen = true;
    if (beginPanel(count == 1 ? "Inspector###inspector" : fmt::format("{} things###inspector", grouped(count)).c_str(),
                   {1, 0}, em(kPipelinePanelEms), 0, &isOpen)) {
        ImGui::PushItemWidth(-em(8));
        if (count == 1) {
            drawRows(ui, item, [](std::string_view key) { return key == "name"; });
        } else {
            hint(fmt::format("The values are those of {}. A change goes to all of its kind.",
                             labelOf(document.scene(), item)));
        }
        ImGui::PushItemWidth(-em(4.5F));
        drawPlacement(ui);
        drawMaterials(ui, item);
        drawRows(ui, item, [](std::string_view key) { return key == "motion"; });
        ImGui::PopItemWidth();
        drawBehaviourOf(ui, item);
        if (item.kind == ItemType::Body) {
            labelledValue("Mass", fmt::format("{:.4g} kg", massOf(document.scene().bodies[item.place]).mass));
        }
        // A body has forty, which would bury the few above.
        ImGui::Separator();
        if (item.kind != ItemType::Body || named("All fields", ImGui::CollapsingHeader("All fields"))) {
            drawRows(ui, item, [](std::string_view key) { return !isShownAbove(key); });
        }
        ImGui::PopItemWidth();
    }
    ImGui::End();
    if (!isOpen) {
        document.select({});
    }
}

void drawSettingsTab(UiState& ui) {
    forEachProperty<Scene>([&]<class Value>(const MemberProperty<Scene, Value>& row) {
        if constexpr (std::is_same_v<Value, std::string> || std::is_same_v<Value, PhysicsSettings> ||
                      std::is_same_v<Value, std::vector<MaterialPair>>) {
            const Scene& scene = ui.editor.value().document.scene();
            ImGui::PushItemWidth(-em(6.5F));
            if (Value value = scene.*row.member; TableEditor(scene).edit(row, value)) {
                editDocument(ui, labelOf(row), [&](Scene& edited, ItemSet&) { edited.*row.member = value; },
                             {dragGesture(row.key), true});
            }
            ImGui::PopItemWidth();
        }
    });
    const std::size_t cues = ui.editor.value().document.scene().script.size();
    if (cues > 0 && button(fmt::format("Remove the script of {} cues###script", cues).c_str(), {-1, 0})) {
        editDocument(ui, "Script", [](Scene& scene, ItemSet&) { scene.script.clear(); });
    }
}

}  // namespace scree
