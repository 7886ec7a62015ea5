#include "app/director.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

#include "scenes/playing.h"

namespace scree {
namespace {

float boundOf(const ShapeDef& shape) {
    if (shape.type == ShapeType::Box) {
        return std::hypot(shape.halfExtents.x, shape.halfExtents.y, shape.halfExtents.z);
    }
    return shape.radius + (shape.type == ShapeType::Capsule ? shape.halfHeight : 0);
}

/// Lifts the newcomers clear of every moving body that is there already.
void liftAbove(std::vector<BodyDef>& newcomers, std::span<const BodyDef> present) {
    float top = std::numeric_limits<float>::lowest();
    float bottom = std::numeric_limits<float>::max();
    for (const BodyDef& body : present) {
        top = body.motion == Motion::Static ? top : std::max(top, body.position.y + boundOf(body.shape));
    }
    for (const BodyDef& body : newcomers) {
        bottom = std::min(bottom, body.position.y - boundOf(body.shape));
    }
    for (BodyDef& body : newcomers) {
        body.position.y += std::max(top - bottom, 0.0F);
    }
}

}  // namespace

Staging stagingOf(const Scene& scene) {
    if (scene.rain) {
        const RainDef& rain = *scene.rain;
        return {scene.name, {rain.centre.x, 0.2F * rain.centre.y, rain.centre.z}, 2.1F * rain.radius};
    }
    glm::vec3 low(std::numeric_limits<float>::max());
    glm::vec3 high = -low;
    for (const BodyDef& body : scene.bodies) {
        if (body.motion != Motion::Static) {
            const glm::vec3 position(body.position.x, body.position.y, body.position.z);
            low = glm::min(low, position - boundOf(body.shape));
            high = glm::max(high, position + boundOf(body.shape));
        }
    }
    if (low.x > high.x) {
        return {scene.name};
    }
    // Bodies fall, so look below their middle.
    glm::vec3 centre = 0.5F * (low + high);
    centre.y = glm::mix(low.y, high.y, 0.3F);
    return {scene.name, centre, 0.5F * glm::length(high - low) + 1};
}

Director::Director(const WorldDef& def) : def_(def), worker_(def, {.paused = true}) {
    worker_.setBeforeStep([this](World& world) {
        if (world.stepsTaken() == failAtStep_) {
            world.injectDeviceError();
        }
        rain_.pour(world);
    });
}

void Director::replace(Scene scene) {
    replace([held = std::make_shared<Scene>(std::move(scene))] { return std::move(*held); });
}

void Director::replace(SceneSource source) {
    worker_.post([this, source = std::move(source)](World& world) {
        Scene scene = source();
        rain_ = startScene(world, scene);
        if (!scene.note.empty()) {
            news.put(scene.note);
        }
        scene_ = std::move(scene);
        stagings.put(stagingOf(scene_));
    });
}

void Director::add(SceneSource source) {
    worker_.post([this, source = std::move(source)](World& world) {
        Scene scene = source();
        if (scene.rain && !scene.snapshot) {
            rain_ = Rain(scene.rain);
            return;
        }
        std::erase_if(scene.bodies, [](const BodyDef& body) { return body.motion != Motion::Dynamic; });
        liftAbove(scene.bodies, world.describeBodies());
        world.addBodies(scene.bodies);
    });
}

void Director::reset() {
    worker_.post([this](World& world) { rain_ = startScene(world, scene_); });
}

void Director::save(const std::string& path) {
    worker_.post([this, path](World& world) {
        OutputFile file(path);
        saveWorld(file, world, rain_);
        news.put("Saved " + std::filesystem::absolute(path).string());
    });
}

void Director::rescue() {
    worker_.post([this](World& world) {
        const auto checkpoint = std::make_shared<const Snapshot>(world.lastCheckpoint());
        std::string outcome = "The world as it was at step " + std::to_string(checkpoint->step);
        try {
            outcome += " is saved as " + saveRescue(*checkpoint).string();
        } catch (const std::exception& error) {
            outcome += std::string(" is still in memory, but could not be saved: ") + error.what();
        }
        rescues.put(
            {{.name = "rescued", .physics = checkpoint->physics, .bodies = checkpoint->bodies, .snapshot = checkpoint},
             outcome});
    });
}

void Director::setSleep(bool on) {
    worker_.post([on](World& world) {
        PhysicsSettings physics = world.physics();
        physics.sleep = on;
        world.setPhysics(physics);
    });
}

void Director::failAtStep(std::uint64_t step) {
    worker_.post([this, step](World&) { failAtStep_ = step; });
}

void Director::setSwitches(PipelineSwitches switches) {
    worker_.post([switches](World& world) { world.setSwitches(switches); });
}

void Director::setProfiling(bool on) {
    worker_.post([on](World& world) { world.setProfiling(on); });
}

void Director::compare(std::size_t switchIndex, std::uint64_t steps) {
    worker_.post([this, switchIndex, steps](World& world) {
        def_.switches = world.switches();
        comparisons.at(switchIndex).put(compareSwitch(kSwitches.at(switchIndex), def_, world.snapshot(), steps));
    });
}

void Director::listKernels() {
    worker_.post([this](World& world) { kernels.put(world.kernels()); });
}

}  // namespace scree
