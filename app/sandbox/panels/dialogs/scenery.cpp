#include "app/sandbox/panels/dialogs/dialogs.h"

#include "app/sandbox/building/build_commands.h"
#include "app/sandbox/panels/tabs/scene_panel.h"
#include "app/sandbox/window/widgets.h"
#include "scenes/io/import/model_files.h"
#include "scenes/samples/reference_scenes.h"
#include "scree/scene_properties.h"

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

void drawUnitAndAxis(const Scene& scenery, ModelOptions& options) {
    constexpr std::array kUnits{"metres", "centimetres", "millimetres", "inches"};
    constexpr std::array kMetres{1.0F, 0.01F, 0.001F, 0.0254F};
    const Scenery& facts = scenery.scenery.value();
    auto unit =
        static_cast<std::size_t>(std::ranges::find(kMetres, options.scale.value_or(facts.scale)) - kMetres.begin());
    if (choose("Unit", unit, kUnits)) {
        options.scale = kMetres.at(unit);
    }
    UpAxis up = options.up.value_or(facts.up);
    if (choose("Up", up, kChoices<UpAxis>)) {
        options.up = up;
    }
    hint(fmt::format("It is {:.3g} m across.", facts.size * options.scale.value_or(facts.scale)));
    if (facts.scale == 1 && !doubtAboutSize(scenery, options, "").empty()) {
        wrappedText("That is large. Is it in millimetres?");
    }
}

/// Cutting a mesh into convex pieces is slow, so the worker does it.
void loadModel(UiState& ui, const Scene& scenery, ModelOptions options, ModelUse use, LoadMode mode) {
    options.use = use;
    const auto make = [=] {
        Scene scene = sceneFromModel(scenery, options);
        if (mode == LoadMode::Add) {
            std::erase_if(scene.bodies, [](const BodyDef& body) { return body.shape.type == ShapeType::Plane; });
            return scene;
        }
        return use == ModelUse::Static ? onItsOwnGround(std::move(scene)) : scene;
    };
    const auto load = [=](UiState& state) { state.session.load(make, mode, "the model"); };
    mode == LoadMode::Add ? load(ui) : ui.afterAsking(load);
}

/// Returns whether one was pressed.
bool drawUses(UiState& ui, const Scene& scenery, const ModelOptions& options) {
    const ImVec2 size{-1, em(2)};
    const std::size_t objects = scenery.scenery.value().objects.size();
    const std::uint32_t count = affordableBodies(ui, 64000);
    if (objects > 1 && button(("Make each of its " + grouped(objects) + " objects a body###objects").c_str(), size)) {
        loadModel(ui, scenery, options, ModelUse::Objects, LoadMode::Replace);
    } else if (button("One moving body in this world", size)) {
        loadModel(ui, scenery, options, ModelUse::Dynamic, LoadMode::Add);
    } else if (button("Scenery for a new world", size)) {
        loadModel(ui, scenery, options, ModelUse::Static, LoadMode::Replace);
    } else if (button("Scenery for this world", size)) {
        attempt(ui, [&] { ui.session.act(AddBodies{sceneFromModel(scenery, options).bodies}); });
    } else if (button(("Spawn " + grouped(count) + " of it###spawn").c_str(), size)) {
        const auto model = std::make_shared<const Model>(modelFrom(scenery, options));
        ui.spawnOrder = {SpawnShape::Imported, 1, 1, count, Arrangement::Cloud, 0, 1, model};
        ui.softOrder.reset();
        ui.spawn();
    } else {
        tooltip("Each collides as its convex hull. The Spawn tab and the Shoot and Pour tools keep the shape.");
        return false;
    }
    return true;
}

bool drawUsesAsPart(UiState& ui, const Scene& scenery, const ModelOptions& options) {
    const bool hasObjects = scenery.scenery.value().objects.size() > 1;
    for (const auto& [label, use] : {std::pair("A body for each object", ModelUse::Objects),
                                     {"One moving body", ModelUse::Dynamic},
                                     {"One static body", ModelUse::Static}}) {
        if ((hasObjects || use != ModelUse::Objects) && button(label, {-1, em(2)})) {
            loadModel(ui, scenery, options, use, LoadMode::Add);
            return true;
        }
    }
    return false;
}

}  // namespace

void drawSceneryChoice(UiState& ui) {
    if (ui.sceneries.empty()) {
        return;
    }
    bool isOpen = true;
    auto& [scenery, options] = ui.sceneries.front();
    if (beginPanel("A file without physics", {0.5F, 0.5F}, em(22), 0, &isOpen)) {
        text(scenery.title());
        hint(grouped(scenery.bodies.at(0).model->triangles.size() / 3) + " triangles. What is it for?");
        drawUnitAndAxis(scenery, options);
        isOpen = !(ui.isBuilding ? drawUsesAsPart : drawUses)(ui, scenery, options) && isOpen;
    }
    ImGui::End();
    if (!isOpen) {
        ui.sceneries.pop_front();
    }
}

}  // namespace scree
