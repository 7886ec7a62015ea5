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
    if (ui.sceneries.empty() || ui.isBuilding) {
        return;
    }
    bool isOpen = true;
    Scene& scenery = ui.sceneries.front();
    if (beginPanel("A file without physics", {0.5F, 0.5F}, em(22), 0, &isOpen)) {
        text(scenery.name);
        hint(grouped(scenery.bodies.at(0).model->triangles.size() / 3) + " triangles. What is it for?");
        const std::uint32_t count = affordableBodies(ui, 64000);
        if (button("Scenery for a new world", {-1, em(2)})) {
            ui.replace(onItsOwnGround(scenery));
            isOpen = false;
        }
        if (button("Scenery for this world", {-1, em(2)})) {
            ui.session.act(AddBodies{scenery.bodies});
            isOpen = false;
        }
        if (button(("Spawn " + grouped(count) + " of it###spawn").c_str(), {-1, em(2)})) {
            ui.spawnOrder = {SpawnShape::Imported, 1, 1, count, Arrangement::Cloud, 0, 1, scenery.bodies.at(0).model};
            ui.softOrder.reset();
            ui.spawn();
            isOpen = false;
        }
        tooltip("Each collides as its convex hull. The Spawn tab and the Shoot and Pour tools keep the shape.");
    }
    ImGui::End();
    if (!isOpen) {
        ui.sceneries.pop_front();
    }
}

}  // namespace scree
