#include "app/sandbox/panels/dialogs/dialogs.h"

#include "app/sandbox/panels/tabs/scene_panel.h"
#include "app/sandbox/window/widgets.h"
#include "scenes/samples/reference_scenes.h"

namespace scree {
namespace {

/// The ground goes under its lowest point, so that none of it is buried.
Scene onItsOwnGround(Scene scene) {
    BodyDef ground = groundPlane();
    for (const Model::Vertex& vertex : scene.bodies.at(0).model->vertices) {
        ground.position.y = std::min(ground.position.y, vertex.position.y - 0.01F);
    }
    scene.bodies.push_back(ground);
    return scene;
}

}  // namespace

void drawSceneryChoice(UiState& ui) {
    if (!ui.scenery) {
        return;
    }
    bool isOpen = true;
    Scene& scenery = *ui.scenery;
    if (beginPanel("A file without physics", {0.5F, 0.5F}, em(22), 0, &isOpen)) {
        text(scenery.name);
        hint(grouped(scenery.bodies.at(0).model->triangles.size() / 3) + " triangles. What is it for?");
        const std::uint32_t count = affordableBodies(ui, 64000);
        if (ImGui::Button("Scenery for a new world", {-1, em(2)})) {
            ui.session.replace(onItsOwnGround(scenery));
            isOpen = false;
        }
        if (ImGui::Button("Scenery for this world", {-1, em(2)})) {
            ui.session.act(AddBodies{scenery.bodies});
            isOpen = false;
        }
        if (ImGui::Button(("Spawn " + grouped(count) + " of it").c_str(), {-1, em(2)})) {
            ui.spawnOrder = {SpawnShape::Imported, 1, 1, count, Arrangement::Cloud, 0, 1, scenery.bodies.at(0).model};
            ui.spawn();
            isOpen = false;
        }
        tooltip("Each collides as its convex hull. The Spawn tab, the gun and the brush keep the shape.");
    }
    ImGui::End();
    if (!isOpen) {
        ui.scenery.reset();
    }
}

}  // namespace scree
