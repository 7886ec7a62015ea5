#include "app/sandbox/building/build_commands.h"
#include "app/sandbox/building/panels/build_panels.h"
#include "app/sandbox/building/panels/table_editor.h"

namespace scree {
namespace {

// Whether a behaviour is that of an item, and how it becomes that.
bool isOf(const MotorControl& control, ItemRef item) {
    return item == ItemRef{ItemType::Joint, control.joint.serial};
}
bool isOf(const AnimationDef& animation, ItemRef item) {
    return item == ItemRef{ItemType::Body, animation.body.index};
}
bool isOf(const ReleaseDef& release, ItemRef item) {
    return release.body ? item == ItemRef{ItemType::Body, release.body->index}
                        : item == ItemRef{ItemType::Joint, release.joint.value_or(JointId{}).serial};
}

/// Returns false if the item cannot have it.
bool giveTo(Scene& scene, ItemRef item, MotorControl& control) {
    control.joint = {item.place};
    return scene.joints[item.place].motor.has_value();
}
bool giveTo(Scene& scene, ItemRef item, AnimationDef& animation) {
    animation.body = {item.place, 0};
    scene.bodies[item.place].motion = Motion::Kinematic;
    return true;
}
bool giveTo(Scene& scene, ItemRef item, ReleaseDef& release) {
    if (item.kind == ItemType::Joint) {
        release.joint = JointId{item.place};
        return true;
    }
    release.body = BodyId{item.place, 0};
    return scene.bodies[item.place].frozen = scene.bodies[item.place].motion != Motion::Static;
}

/// Gives each of the items the behaviour in place of its own, or none.
template <class Def>
void assign(Scene& scene, std::vector<Def> Behaviour::*list, std::span<const ItemRef> items,
            const std::optional<Def>& value) {
    std::vector<Def>& defs = scene.behaviour.*list;
    for (const ItemRef item : items) {
        std::erase_if(defs, [&](const Def& def) { return isOf(def, item); });
        if (Def own = value.value_or(Def{}); value && giveTo(scene, item, own)) {
            defs.push_back(std::move(own));
        } else if (std::is_same_v<Def, ReleaseDef> && item.kind == ItemType::Body) {
            scene.bodies[item.place].frozen = false;
        }
    }
}

/// A box to tick, and the rows of the behaviour while it is ticked. Keyframes are poses in the world, so they go to one
/// body only.
template <class Def>
void drawBehaviour(UiState& ui, ItemRef item, std::vector<Def> Behaviour::*list, const char* label,
                   std::string_view help, const Def& first) {
    const Scene& scene = ui.editor.value().document.scene();
    const auto found = std::ranges::find_if(scene.behaviour.*list, [&](const Def& def) { return isOf(def, item); });
    bool isOn = found != (scene.behaviour.*list).end();
    Def value = isOn ? *found : first;
    const bool isToggled = checkbox(label, &isOn);
    tooltip(help);
    bool changed = false;
    if (isOn && !isToggled) {
        const NamedScope scope(label);
        ImGui::Indent();
        changed = TableEditor(scene).editRows(value, {"body", "joint"});
        ImGui::Unindent();
    }
    if (changed || isToggled) {
        editDocument(ui, label,
                     [&](Scene& edited, ItemSet& selection) {
                         const std::span<const ItemRef> items =
                             std::is_same_v<Def, AnimationDef> ? std::span(&item, 1) : ofKind(selection, item.kind);
                         assign(edited, list, items, isOn ? std::optional(value) : std::nullopt);
                         // With keys to run it, a motor should wait for them.
                         for (const ItemRef each :
                              items.first(std::is_same_v<Def, MotorControl> && isToggled && isOn ? items.size() : 0)) {
                             if (std::optional<JointMotor>& motor = edited.joints[each.place].motor) {
                                 motor->velocity = 0;
                             }
                         }
                     },
                     {dragGesture(label), true});
    }
}

void drawMotor(UiState& ui, ItemRef item) {
    const SceneJoint joint = ui.editor.value().document.scene().joints[item.place];
    bool hasMotor = joint.motor.has_value();
    JointMotor motor = joint.motor.value_or(JointMotor{});
    const bool isToggled = checkbox("Motor", &hasMotor);
    ImGui::Indent();
    const bool changed = joint.motor && TableEditor(ui.editor.value().document.scene()).editRows(motor);
    ImGui::Unindent();
    if (isToggled || changed) {
        editDocument(
            ui, "Motor",
            [&](Scene& scene, ItemSet& selection) {
                for (const ItemRef each : ofKind(selection, ItemType::Joint)) {
                    SceneJoint& own = scene.joints[each.place];
                    const bool takesOne = hasMotor && (own.type == JointType::Hinge || own.type == JointType::Slider);
                    own.motor = takesOne ? std::optional(isToggled ? usualMotor(scene, own) : motor) : std::nullopt;
                    if (!own.motor) {
                        assign<MotorControl>(scene, &Behaviour::motorControls, {&each, 1}, std::nullopt);
                    }
                }
            },
            {dragGesture("motor"), true});
    }
    if (joint.motor && hasMotor) {
        const float speed =
            motor.velocity != 0 ? motor.velocity : usualMotor(ui.editor.value().document.scene(), joint).velocity;
        drawBehaviour(ui, item, &Behaviour::motorControls, "Controls", "Runs the motor by keys, or by keyframes",
                      MotorControl{.keys = {{InputKey::Up, speed}, {InputKey::Down, -speed}}});
    }
}

}  // namespace

void drawBehaviourOf(UiState& ui, ItemRef item) {
    const Scene& scene = ui.editor.value().document.scene();
    if (item.kind == ItemType::Joint) {
        if (const JointType type = scene.joints[item.place].type;
            type == JointType::Hinge || type == JointType::Slider) {
            drawMotor(ui, item);
        }
        drawBehaviour(ui, item, &Behaviour::releases, "Release", "The joint lets go at a time, or at a key's press",
                      ReleaseDef{.key = InputKey::Space});
    } else if (item.kind == ItemType::Body && scene.bodies[item.place].shape.type != ShapeType::Plane) {
        const BodyDef body = scene.bodies[item.place];
        const Float3 above = tidied(toVec3(body.position) + Vec3{0, boundOf(body.shape), 0});
        drawBehaviour(ui, item, &Behaviour::animations, "Animate", "It becomes kinematic, and moves through keyframes",
                      AnimationDef{.keyframes = {{1, above, body.rotation}}, .smooth = true});
        if (body.motion != Motion::Static) {
            drawBehaviour(ui, item, &Behaviour::releases, "Release", "It is held still until a time, or a key's press",
                          ReleaseDef{.time = 1});
        }
    }
}

}  // namespace scree
