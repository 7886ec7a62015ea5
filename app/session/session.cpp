#include "app/session/session.h"

#include <fmt/format.h>

#include <utility>

#include "app/session/deformable_parts.h"
#include "app/session/scene_merge.h"
#include "app/session/scope_exit.h"
#include "scenes/io/file_types.h"
#include "scenes/io/files.h"
#include "scenes/io/save_scene.h"
#include "scree/bake.h"

namespace scree {
namespace {

/// Keeps the steps that a seek replays off the screen.
template <class Seek>
void withoutPublishing(World& world, const Seek& seek) {
    const ScopeExit publishAgain([&] { world.setPublishing(true); });
    world.setPublishing(false);
    seek();
}

std::string fullPath(const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal().string();
}

}  // namespace

void Session::beforeStep(World& world) {
    if (world.stepsQueued() == failAtStep_) {
        world.injectDeviceError();
    }
    rider_.beforeStep(world, journal_);
    journal_.beforeStep(world);
    publishState(world);
}

void Session::publishState(const World& world) {
    if (const std::scoped_lock lock(draftMutex_); draft_) {
        journal_.update(*draft_, world, scene_);
    }
    if (std::exchange(announcedTrims_, journal_.trims()) < journal_.trims()) {
        replies_.send(Notice{describeLateStart(world)});
    }
    std::vector<ListedFluid> fluids;
    for (const FluidId id : world.fluidIds()) {
        fluids.push_back({id, world.definitionOf(id), world.particleCount(id)});
    }
    replies_.send(SessionState{journal_.firstStep(), journal_.lastStep(), journal_.gestureSteps(),
                               journal_.checkpointBytes() + journal_.logBytes(), world.fields(), rider_.ridden(),
                               std::move(fluids), journal_.playback().spouts().size(),
                               journal_.playback().drains().size()});
}

std::string Session::describeLateStart(const World& world) const {
    if (journal_.trims() == 0) {
        return {};
    }
    return fmt::format(
        "The log of actions outgrew {} MB, so a recording now starts from the world as it was at {:.1f} s (step {})",
        journal_.limits().logBytes / 1'000'000, static_cast<double>(journal_.originStep()) * world.physics().timestep,
        journal_.originStep());
}

void Session::load(World& world, Scene scene, LoadMode mode) {
    replies_.send(Progress{
        fmt::format("Placing {} objects", scene.bodies.size() + scene.deformables.size() + scene.fluids.size()), 0.6F});
    const std::string note = scene.note;
    if (mode == LoadMode::Add) {
        add(world, std::move(scene));
    } else {
        start(world, scene);
        scene_ = std::move(scene);
        replies_.send(SceneStarted{scene_.title(), framingOf(scene_)});
    }
    if (!note.empty()) {
        replies_.send(Notice{note});
    }
}

void Session::start(World& world, const Scene& scene) {
    // With room to spare, pouring does not have the step's graph recorded again.
    constexpr std::size_t kSpareBodies = 16384;
    world.reserve(0);
    journal_.start(world, scene);
    try {
        world.reserve(
            world.onGpu() ? static_cast<u32>(std::min<std::size_t>(world.bodyCount() + kSpareBodies, kMaxBodies)) : 0);
    } catch (const OutOfMemory&) {
        world.reserve(0);
    }
    sceneIds_ = world.bodyIds();
    rider_ = {};
    integrators_.callOff();
}

void Session::add(World& world, Scene scene) {
    const std::string name = scene.title();
    MovingPart part = movingPartOf(std::move(scene));
    if (part.isEmpty()) {
        throw InputError(name + " has no dynamic bodies, deformables or fluids to add to the world; open it by itself");
    }
    liftAboveWorld(part, world);
    withoutPublishing(world, [&] { addToWorld(std::move(part), world, journal_); });
}

bool Session::open(World& world, const std::string& path, LoadMode mode) {
    Scene scene = loadScene(fullPath(path));
    const bool hasPhysics = !scene.isScenery;
    if (hasPhysics) {
        load(world, std::move(scene), mode);
    } else {
        replies_.send(SceneryOpened{std::move(scene)});
    }
    replies_.send(FileUsed{fullPath(path)});
    return hasPhysics;
}

void Session::reset(World& world) {
    start(world, scene_);
}

void Session::act(World& world, const Action& action, bool continuesGesture) {
    journal_.act(world, action, continuesGesture);
}

void Session::editBody(World& world, BodyId id, const std::function<void(BodyDef&)>& edit, bool continuesGesture) {
    BodyDef body = world.describeBodies({&id, 1})[0];
    edit(body);
    journal_.act(world, ChangeBody{id, body}, continuesGesture);
}

void Session::editDeformable(World& world, DeformableId id, const std::function<void(DeformableDef&)>& edit,
                             bool continuesGesture) {
    if (!continuesGesture) {
        hasEdited_ = hasRefused_ = false;
    }
    if (!world.contains(id)) {
        return;
    }
    DeformableDef settings = settingsOf(world.definitionOf(id));
    edit(settings);
    try {
        journal_.act(world, ChangeDeformable{id, settings}, hasEdited_);
        hasEdited_ = true;
    } catch (const InputError&) {
        if (!std::exchange(hasRefused_, true)) {
            throw;
        }
    }
}

void Session::editFluid(World& world, FluidId id, const std::function<void(FluidDef&)>& edit, bool continuesGesture) {
    if (world.contains(id)) {
        FluidDef settings = world.definitionOf(id);
        edit(settings);
        journal_.act(world, ChangeFluid{id, settings}, continuesGesture);
    }
}

void Session::spawnFluid(World& world, const FluidOrder& order, Vec3 target) {
    MovingPart part{.fluids = {makeBlock(world, order, target)}};
    FluidDef& block = part.fluids[0];
    const float halfSide = block.position.y;
    liftAboveWorld(part, world);
    block.position.y += halfSide;
    journal_.act(world, PourFluid{block});
}

void Session::useTool(World& world, const ToolEvent& event) {
    const ToolResult result = tools_.apply(world, journal_, event);
    if (result.isClick) {
        replies_.send(ObjectClicked{result.clicked});
    }
    if (result.grabMissed) {
        replies_.send(GrabMissed{event.gesture});
    }
}

void Session::ride(World& world, const std::optional<RideRequest>& request) {
    request ? rider_.begin(world, journal_, *request) : rider_.end(world, journal_);
}

void Session::seek(World& world, std::uint64_t step) {
    withoutPublishing(world, [&] { journal_.seek(world, step); });
    rider_.observe(world);
}

void Session::undo(World& world) {
    withoutPublishing(world, [&] {
        replies_.send(Notice{journal_.undo(world) ? "Undone" : "There is nothing recent enough to undo"});
    });
    rider_.observe(world);
}

void Session::save(World& world, const std::string& path) {
    saveScene(path, journal_.playback().capture(world));
    replies_.send(Notice{"Saved " + fullPath(path)});
    replies_.send(FileUsed{fullPath(path)});
}

void Session::saveRecording(World& world, const std::string& path) {
    chooseFormat(path, kRecordingFile);
    writeFile(path, journal_.recording(world, scene_));
    const std::string lateStart = describeLateStart(world);
    replies_.send(Notice{"Saved the recording " + fullPath(path) + (lateStart.empty() ? "" : ". " + lateStart)});
    replies_.send(FileUsed{fullPath(path)});
}

void Session::keepDraft() {
    const std::scoped_lock lock(draftMutex_);
    draft_.emplace();
}

bool Session::hasDraft() {
    const std::scoped_lock lock(draftMutex_);
    return draft_ && draft_->edition > 0;
}

void Session::saveDraft(const std::string& path) {
    chooseFormat(path, kRecordingFile);
    const std::scoped_lock lock(draftMutex_);
    writeFile(path, draft_.value().recording());
}

void Session::bake(World& world, const std::string& path, std::uint64_t steps, std::uint64_t stride,
                   const std::atomic<bool>& stop) {
    std::vector<std::uint32_t> labels = scene_.labels;
    for (std::uint32_t index = 0; index < labels.size(); ++index) {
        // A body that reuses the index of a removed one must not inherit its label.
        labels[index] = world.contains(sceneIds_.at(index)) ? labels[index] : index;
    }
    Bake baking(path, world, steps, stride, labels);
    const std::string pointsPath = std::filesystem::path(path).replace_extension(".points.npy").string();
    std::optional<PointBake> points;
    if (world.pointCount() > 0 || !world.fluidIds().empty()) {
        if (std::filesystem::exists(pointsPath) && !std::filesystem::exists(path)) {
            throw InputError("the points would replace " + fullPath(pointsPath) + "; choose another name");
        }
        points.emplace(pointsPath, world, steps, stride);
    }
    const auto announce = [&](const std::string& baked, const std::string& warning) {
        replies_.send(Notice{"Baked " + fullPath(baked) + (warning.empty() ? "" : "; " + warning)});
    };
    const auto finish = [&] {
        announce(path, baking.finish());
        if (points) {
            announce(pointsPath, points->finish());
        }
    };
    const auto hasFailed = [&] { return baking.hasFailed() || (points && points->hasFailed()); };
    try {
        for (std::uint64_t step = 0; step < steps && !stop && !hasFailed(); ++step) {
            replies_.send(Progress{"Baking", static_cast<float>(step) / static_cast<float>(steps), true});
            journal_.beforeStep(world);
            world.enqueueStep();
            if (points) {
                points->update();
            }
        }
    } catch (const Error&) {
        finish();
        throw;
    }
    finish();
}

void Session::rescue(const World& world) {
    Scene scene = journal_.recover(world);
    scene.name = "rescued";
    std::string outcome = fmt::format("The world as it was at step {}", scene.snapshot->step);
    try {
        outcome += " is saved as " + saveRescue(scene).string();
    } catch (const std::exception& error) {
        outcome += std::string(" is still in memory, but could not be saved: ") + error.what();
    }
    replies_.send(Rescue{std::move(scene), outcome});
}

void Session::compare(World& world, std::size_t switchIndex, std::uint64_t steps) {
    def_.switches = world.switches();
    replies_.send(SwitchCompared{switchIndex, compareSwitch(kSwitches.at(switchIndex), def_, world.snapshot(), steps)});
}

void Session::compareIntegrators(World& world, DeformableId id) {
    integrators_.start(world, def_, id, [this](const IntegratorsCompared& result) { replies_.send(result); });
}

}  // namespace scree
