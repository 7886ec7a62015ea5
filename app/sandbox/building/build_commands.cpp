#include "app/sandbox/building/build_commands.h"

#include <imgui.h>

#include "scenes/edit/copying.h"
#include "scenes/edit/grouping.h"
#include "scenes/io/json/scene_json.h"
#include "scenes/samples/reference_scenes.h"
#include "scree/save.h"

namespace scree {
namespace {

Document& documentOf(UiState& ui) {
    return ui.editor.value().document;
}

Scene selectedPart(UiState& ui) {
    Scene part = partOf(documentOf(ui).scene(), documentOf(ui).selection());
    if (everythingIn(part).empty()) {
        throw InputError("select something that can stand by itself first");
    }
    return part;
}

}  // namespace

void toggleBuilding(UiState& ui) {
    if (ui.isBuilding) {
        sendPatches(ui);
        return ui.session.play();
    }
    ui.setPaused(true);
    ui.session.build();
}

void newDocument(UiState& ui) {
    ui.afterAsking([](UiState& state) {
        BodyDef ground = groundPlane();
        ground.name = "ground";
        state.session.replace(
            {.name = "untitled", .bodies = {ground}, .camera = CameraDef{{0, 0.5F, 0}, 5, 0.55F, 0.5F}});
        state.setPaused(true);
        state.session.build();
    });
}

void keepMoment(UiState& ui) {
    ui.setPaused(true);
    ui.session.captureMoment();
}

bool attempt(UiState& ui, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Error& error) {
        ui.notify(error.what(), true);
        return false;
    }
}

bool editDocument(UiState& ui, std::string label, const Document::Edit& edit, const Document::EditOptions& options) {
    if (ui.session.isReplacing()) {
        ui.notify("Another scene is being opened");
        return false;
    }
    const bool isDone = attempt(ui, [&] { documentOf(ui).edit(std::move(label), edit, options); });
    sendPatches(ui);
    return isDone;
}

void undoEdit(UiState& ui) {
    documentOf(ui).undo();
    sendPatches(ui);
}

void redoEdit(UiState& ui) {
    documentOf(ui).redo();
    sendPatches(ui);
}

void sendPatches(UiState& ui) {
    if (std::vector<AppliedPatch> patches = documentOf(ui).takePatches(); !patches.empty()) {
        ui.session.patchDocument(std::move(patches));
    }
}

void selectAll(UiState& ui) {
    const Scene& scene = documentOf(ui).scene();
    ItemSet all = everythingIn(scene);
    std::erase_if(all, [&](ItemRef item) {
        return item.kind == ItemType::Body && scene.bodies[item.place].shape.type == ShapeType::Plane;
    });
    documentOf(ui).select(std::move(all));
}

void deleteSelection(UiState& ui) {
    editDocument(ui, "Delete",
                 [](Scene& scene, ItemSet& selection) { removeItems(scene, std::exchange(selection, {})); });
}

void duplicateSelection(UiState& ui) {
    // Along the level axis that is nearest to the view's right, so that the copy is in sight and on the grid.
    const Vec3 right = ui.viewport.camera.right();
    const Vec3 way = abs(right.x) >= abs(right.z) ? Vec3{signOf(right.x), 0, 0} : Vec3{0, 0, signOf(right.z)};
    const float step = ui.building.gridStep;
    editDocument(ui, "Duplicate", [&](Scene& scene, ItemSet& selection) {
        const float width = reachAlong(scene, selection, way) + reachAlong(scene, selection, -way);
        selection = addCopies(scene, selection,
                              std::array{Transformation::moving(way * step * std::ceil(width / step + 0.5F))});
    });
}

void copySelection(UiState& ui) {
    attempt(ui, [&] { ImGui::SetClipboardText(toSceneJson(selectedPart(ui)).c_str()); });
}

void cutSelection(UiState& ui) {
    attempt(ui, [&] {
        ImGui::SetClipboardText(toSceneJson(selectedPart(ui)).c_str());
        deleteSelection(ui);
    });
}

void paste(UiState& ui) {
    attempt(ui, [&] {
        const char* text = ImGui::GetClipboardText();
        ui.building.choose(Placeable::from(parseSceneJson(text == nullptr ? "" : text, "the clipboard"), false),
                           "the clipboard");
    });
}

void groupSelection(UiState& ui) {
    editDocument(ui, "Group", [](Scene& scene, ItemSet& selection) { selection = group(scene, selection); });
}

void ungroupSelection(UiState& ui) {
    editDocument(ui, "Ungroup", [](Scene& scene, ItemSet& selection) { selection = ungroup(scene, selection); });
}

void frameSelection(UiState& ui) {
    const Document& document = documentOf(ui);
    const OrientedBox box = boxAround(
        document.scene(), document.selection().empty() ? everythingIn(document.scene()) : document.selection());
    const float radius = length(box.half);
    ui.viewport.camera.frame(toVec3(box.pose.position), radius > 0 ? 1.8F * radius : 0.3F * ui.framing.radius);
}

void choosePart(UiState& ui, Scene scene) {
    attempt(ui, [&] {
        std::string name = scene.name.empty() ? scene.title() : scene.name;
        // A scene with a ground of its own is meant to be that high above it.
        const bool hasGround =
            std::ranges::any_of(scene.bodies, [](const BodyDef& body) { return body.shape.type == ShapeType::Plane; });
        ui.building.choose(Placeable::from(std::move(scene), hasGround), name.empty() ? "the part" : name);
    });
}

void savePart(UiState& ui, const std::string& path) {
    attempt(ui, [&] {
        Scene part = selectedPart(ui);
        const bool hasPlane =
            std::ranges::any_of(part.bodies, [](const BodyDef& body) { return body.shape.type == ShapeType::Plane; });
        const bool isHeld =
            std::ranges::any_of(part.joints,
                                [](const SceneJoint& joint) { return !joint.base.bodyA || !joint.base.bodyB; }) ||
            std::ranges::any_of(part.deformables, [](const DeformableDef& object) { return !object.pins.empty(); });
        if (!hasPlane) {
            part = Placeable::from(std::move(part), isHeld).scene;
            addPart(part, {.bodies = {groundPlane()}});
        }
        part.name = std::filesystem::path(path).stem().string();
        saveScene(path, part);
        ui.notify("Saved " + path);
        ui.preferences.noteFile(std::filesystem::absolute(path));
    });
}

}  // namespace scree
