#include "app/session/session_client.h"

#include <fmt/format.h>

#include <future>

#include <algorithm>
#include "app/session/scene_merge.h"
#include "scenes/io/export/bake.h"
#include "scenes/io/save_scene.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scree/device.h"

namespace scree {
namespace {

/// Does something when it goes out of scope, however that comes about.
template <class Undo>
struct Finally {
    Undo undo;
    ~Finally() {
        try {
            undo();
        } catch (const Error&) {  // The device has failed, and what threw first has said so.
        }
    }
};
template <class Undo>
Finally(Undo) -> Finally<Undo>;

/// A seek takes steps that are not for showing.
template <class Seek>
void unseen(World& world, const Seek& seek) {
    const Finally showAgain{[&] { world.setPublishing(true); }};
    world.setPublishing(false);
    seek();
}

std::string absolute(const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal().string();
}

}  // namespace

SessionClient::SessionClient(const WorldDef& def)
    : def_(def),
      journal_(Journal::Limits::onBackend(def.backend != BackendChoice::Cpu && probeGpu().gpu)),
      worker_(def, {.paused = true}) {
    worker_.setBeforeStep([this](World& world) {
        if (world.stepsTaken() == failAtStep_) {
            world.injectDeviceError();
        }
        journal_.beforeStep(world);
        publishState(world);
    });
}

void SessionClient::post(PhysicsWorker::Command command, std::string label) {
    worker_.post([this, command = std::move(command), label = std::move(label)](World& world) {
        const Finally tell{[&] {
            activities.put({});
            publishState(world);
        }};
        activities.put({label, 0.15F});
        command(world);
    });
}

template <class T, class Use>
void SessionClient::postNewest(Mailbox<T>& waiting, T value, Use use) {
    if (!waiting.put(std::move(value))) {
        post([&waiting, use](World& world) { use(world, waiting.take().value()); });
    }
}

void SessionClient::publishState(const World& world) {
    states.put({journal_.firstStep(), journal_.lastStep(), journal_.gestureSteps(), journal_.bytes(), world.fields()});
}

void SessionClient::start(World& world, Scene scene) {
    activities.put({fmt::format("Placing {} bodies", scene.bodies.size()), 0.6F});
    journal_.start(world, scene);
    sceneIds_ = world.bodyIds();
    if (!scene.note.empty()) {
        news.put(scene.note);
    }
    scene_ = std::move(scene);
    framings.put(framingOf(scene_));
}

void SessionClient::drop(World& world, Scene scene) {
    activities.put({fmt::format("Placing {} bodies", scene.bodies.size()), 0.6F});
    if (!scene.emitters.empty() && !scene.snapshot) {
        journal_.act(world, SetEmitters{scene.emitters});
    } else {
        AddBodies added = dynamicPartOf(std::move(scene));
        liftAboveWorld(added.bodies, world);
        journal_.act(world, added);
    }
}

void SessionClient::replace(Scene scene) {
    replace([held = std::make_shared<Scene>(std::move(scene))] { return std::move(*held); });
}

void SessionClient::replace(SceneSource source, std::string what) {
    post([this, source = std::move(source)](World& world) { start(world, source()); }, "Building " + std::move(what));
}

void SessionClient::add(SceneSource source, std::string what) {
    post([this, source = std::move(source)](World& world) { drop(world, source()); }, "Building " + std::move(what));
}

void SessionClient::open(const std::string& path, bool adding) {
    post(
        [this, path, adding](World& world) {
            Scene scene = loadScene(absolute(path));
            if (scene.isScenery) {
                sceneries.put(std::move(scene));
            } else {
                adding ? drop(world, std::move(scene)) : start(world, std::move(scene));
            }
            usedFiles.put(absolute(path));
        },
        "Reading " + std::filesystem::path(path).filename().string());
}

void SessionClient::reset() {
    post(
        [this](World& world) {
            journal_.start(world, scene_);
            sceneIds_ = world.bodyIds();
        },
        "Starting again");
}

void SessionClient::act(Action action, bool continues) {
    post([this, action = std::move(action), continues](World& world) { journal_.act(world, action, continues); });
}

void SessionClient::editBody(BodyId id, std::function<void(BodyDef&)> change, bool continues) {
    post([this, id, change = std::move(change), continues](World& world) {
        BodyDef body = world.describeBodies({&id, 1})[0];
        change(body);
        journal_.act(world, ChangeBody{id, body}, continues);
    });
}

void SessionClient::apply(World& world, const ToolEvent& event) {
    const ToolResult outcome = tools_.apply(world, journal_, event);
    if (outcome.selection) {
        selections.put(*outcome.selection);
    }
    if (event.phase == ToolEvent::Phase::Begin) {
        missedGrabs.put(outcome.missed);
    }
}

void SessionClient::useTool(ToolEvent event) {
    if (event.phase == ToolEvent::Phase::Hold) {
        postNewest(holds_, std::move(event), [this](World& world, const ToolEvent& newest) { apply(world, newest); });
    } else {
        post([this, event = std::move(event)](World& world) { apply(world, event); });
    }
}

void SessionClient::seek(std::uint64_t step) {
    postNewest(seeks_, step, [this](World& world, std::uint64_t newest) {
        activities.put({"Rewinding", 0.5F});
        unseen(world, [&] { journal_.seek(world, newest); });
    });
}

void SessionClient::inspect(InspectionRequest request) {
    postNewest(requests_, request, [this](World& world, const InspectionRequest& newest) {
        inspections.put(scree::inspect(world, newest));
    });
}

void SessionClient::undo() {
    post(
        [this](World& world) {
            unseen(world,
                   [&] { news.put(journal_.undo(world) ? "Undone" : "There is nothing recent enough to undo"); });
        },
        "Undoing");
}

void SessionClient::save(const std::string& path) {
    post(
        [this, path](World& world) {
            OutputFile file(path);
            saveScene(file, captureScene(world.snapshot(), scene_, journal_.playback().emitters(),
                                         journal_.playback().cuesLeft()));
            news.put("Saved " + absolute(path));
            usedFiles.put(absolute(path));
        },
        "Saving");
}

void SessionClient::saveRecording(const std::string& path) {
    post(
        [this, path](World& world) {
            writeFile(path, journal_.recording(world));
            news.put("Saved the recording " + absolute(path));
            usedFiles.put(absolute(path));
        },
        "Saving");
}

void SessionClient::bake(const std::string& path, std::uint64_t steps, std::uint64_t stride) {
    isCancelled_ = false;
    post(
        [this, path, steps, stride](World& world) {
            const Finally restore{[&, switches = world.switches()] { world.setSwitches(switches); }};
            std::vector<std::uint32_t> labels = scene_.labels;
            for (std::uint32_t index = 0; index < labels.size(); ++index) {
                // A newcomer that took a removed body's index is not that body's node.
                labels[index] = world.contains(sceneIds_.at(index)) ? labels[index] : index;
            }
            Bake baking(path, world, steps, stride, labels);
            for (std::uint64_t step = 0; step < steps; ++step) {
                if (isCancelled_) {
                    news.put("The bake was cancelled");
                    return;
                }
                activities.put({"Baking", static_cast<float>(step) / static_cast<float>(steps), true});
                journal_.beforeStep(world);
                world.enqueueStep();
            }
            const std::string warning = baking.finish();
            news.put("Baked " + absolute(path) + (warning.empty() ? "" : "; " + warning));
        },
        "Baking");
}

std::vector<std::string> SessionClient::finish() {
    cancel();
    const auto done = std::make_shared<std::promise<void>>();
    const std::future<void> finished = done->get_future();
    worker_.post([done](World&) { done->set_value(); });
    finished.wait();
    return worker_.takeNotices();
}

void SessionClient::rescue() {
    worker_.post([this](World& world) {
        const Snapshot checkpoint = world.lastCheckpoint();
        std::string outcome = "The world as it was at step " + std::to_string(checkpoint.step);
        try {
            outcome += " is saved as " + saveRescue(checkpoint).string();
        } catch (const std::exception& error) {
            outcome += std::string(" is still in memory, but could not be saved: ") + error.what();
        }
        Scene scene = captureScene(checkpoint);
        scene.name = "rescued";
        rescues.put({std::move(scene), outcome});
    });
}

void SessionClient::failAtStep(std::uint64_t step) {
    worker_.post([this, step](World&) { failAtStep_ = step; });
}

void SessionClient::setSwitches(PipelineSwitches switches) {
    worker_.post([switches](World& world) { world.setSwitches(switches); });
}

void SessionClient::setProfiling(bool on) {
    worker_.post([on](World& world) { world.setProfiling(on); });
}

void SessionClient::setGauge(Gauge gauge) {
    worker_.post([gauge](World& world) { world.setGauge(gauge); });
}

void SessionClient::compare(std::size_t switchIndex, std::uint64_t steps) {
    post(
        [this, switchIndex, steps](World& world) {
            def_.switches = world.switches();
            comparisons.at(switchIndex).put(compareSwitch(kSwitches.at(switchIndex), def_, world.snapshot(), steps));
        },
        "Comparing");
}

void SessionClient::listKernels() {
    worker_.post([this](World& world) { kernels.put(world.kernels()); });
}

void SessionClient::measureExtent() {
    worker_.post([this](World& world) {
        if (const std::optional<Bounds> extent = world.extent()) {
            extents.put(*extent);
        }
    });
}

}  // namespace scree
