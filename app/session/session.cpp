#include "app/session/session.h"

#include <fmt/format.h>

#include <utility>

#include "app/session/scene_merge.h"
#include "app/session/scope_exit.h"
#include "scenes/io/file_types.h"
#include "scenes/io/files.h"
#include "scenes/io/save_scene.h"
#include "scenes/model/behaviour_lists.h"
#include "scenes/model/camera_framing.h"
#include "scenes/model/deformable_parts.h"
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

}  // namespace

std::string Session::fullPath(const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal().string();
}

std::string Session::sourceOf(const Scene& scene) {
    return scene.fileName.empty() || scene.sourceFiles.empty() ? "" : fullPath(scene.sourceFiles.back());
}

void Session::beforeStep(World& world) {
    if (world.stepsQueued() == failAtStep_) {
        world.injectDeviceError();
    }
    trackFollowed(world);
    rider_.beforeStep(world, journal_);
    keys_.beforeStep(world, journal_);
    journal_.beforeStep(world);
    publishState(world);
}

void Session::publishState(const World& world) {
    if (const std::scoped_lock lock(draftMutex_); draft_) {
        journal_.update(*draft_, world, heading_);
    }
    if (std::exchange(announcedTrims_, journal_.trims()) < journal_.trims()) {
        replies_.send(Notice{describeLateStart(world)});
    }
    std::vector<ListedFluid> fluids;
    for (const FluidId id : world.fluidIds()) {
        fluids.push_back({id, world.definitionOf(id), world.particleCount(id)});
    }
    const Playback& playback = journal_.playback();
    hasUnsavedRun_ = savedGesture_ != journal_.lastGesture() || !earlierRuns_.empty();
    replies_.send(SessionState{journal_.firstStep(), journal_.lastStep(), journal_.gestureSteps(),
                               journal_.checkpointBytes() + journal_.logBytes(), world.fields(), rider_.ridden(),
                               std::move(fluids), playback.spouts().size(), playback.drains().size(),
                               keysBoundBy(playback.behaviour(), playback.emitters(), playback.spouts()), followed_,
                               playback.timeShift()});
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
    if (mode == LoadMode::Add && isBuilding_) {
        return replies_.send(PartOpened{std::move(scene)});
    }
    if (mode == LoadMode::Add) {
        scene = partToAdd(std::move(scene), world);
    }
    const std::string note = scene.note;
    if (mode == LoadMode::Add) {
        add(world, std::move(scene));
    } else {
        replaceRun(world, scene);
        scene_ = std::make_shared<const Scene>(std::move(scene));
        document_.reset();
        adoptHeading(world, *scene_);
        replies_.send(SceneStarted{scene_->title(), framingOf(*scene_), sourceOf(*scene_)});
    }
    if (!note.empty()) {
        replies_.send(Notice{note});
    }
}

void Session::resume(World& world, Scene scene) {
    start(world, scene);
    scene_ = std::make_shared<const Scene>(std::move(scene));
    adoptHeading(world, *scene_);
    replies_.send(SceneStarted{scene_->title(), framingOf(*scene_), {}, true});
}

void Session::replaceRun(World& world, const Scene& scene) {
    const bool isKept = setRunAside(world);
    try {
        start(world, scene);
    } catch (const Error&) {
        earlierRuns_.resize(earlierRuns_.size() - (isKept ? 1 : 0));
        throw;
    }
    if (isKept) {
        replies_.send(Notice{"Ctrl+Z brings back the world as you left it"});
    }
}

bool Session::setRunAside(World& world) {
    constexpr std::size_t kMostRuns = 16;
    constexpr std::size_t kMostBodies = 1'000'000;
    if (savedGesture_ == journal_.lastGesture()) {
        return false;
    }
    earlierRuns_.push_back({scene_, captureRun(world), sceneIds_});
    std::size_t bodies = 0;
    auto oldestKept = earlierRuns_.end() - 1;
    while (oldestKept != earlierRuns_.begin() &&
           static_cast<std::size_t>(earlierRuns_.end() - oldestKept) < kMostRuns &&
           (bodies += oldestKept[-1].moment.bodies.size()) <= kMostBodies) {
        --oldestKept;
    }
    earlierRuns_.erase(earlierRuns_.begin(), oldestKept);
    return true;
}

void Session::bringBackRun(World& world) {
    start(world, earlierRuns_.back().moment);
    adoptHeading(world, earlierRuns_.back().moment);
    sceneIds_ = earlierRuns_.back().sceneIds;
    const bool isAnotherScene = std::exchange(scene_, earlierRuns_.back().start) != earlierRuns_.back().start;
    earlierRuns_.pop_back();
    savedGesture_.reset();
    if (isAnotherScene) {
        replies_.send(SceneStarted{scene_->title(), framingOf(*scene_), sourceOf(*scene_), true});
    }
    replies_.send(Notice{"The world is back as you left it"});
}

void Session::noteWorkSaved() {
    savedGesture_ = journal_.lastGesture();
}

void Session::announceSaved(const std::string& path) {
    replies_.send(Notice{"Saved " + fullPath(path)});
    replies_.send(FileUsed{fullPath(path)});
}

void Session::start(World& world, const Scene& scene) {
    // With room to spare, pouring does not have the step's graph recorded again.
    constexpr std::size_t kSpareBodies = 16384;
    world.reserve(0);
    if (document_) {
        document_->forgetWorld();
    }
    journal_.start(world, scene);
    isBuilding_ = false;
    noteWorkSaved();
    keys_.forgetWorld();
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
    if (everythingIn(scene).empty()) {
        throw InputError(fmt::format("{} has nothing to add to this world; open it by itself{}", scene.title(),
                                     scene.note.empty() ? "" : ". " + scene.note));
    }
    findRoom(scene, world);
    withoutPublishing(world, [&] { addToWorld(std::move(scene), world, journal_); });
}

bool Session::open(World& world, const std::string& path, LoadMode mode) {
    Scene scene = loadScene(fullPath(path));
    const bool hasPhysics = !scene.scenery;
    if (hasPhysics) {
        load(world, std::move(scene), mode);
    } else {
        replies_.send(SceneryOpened{std::move(scene)});
    }
    replies_.send(FileUsed{fullPath(path)});
    return hasPhysics;
}

void Session::reset(World& world) {
    const std::optional<BodyId> place = placeInScene(heading_.camera ? heading_.camera->follow : std::nullopt);
    replaceRun(world, *scene_);
    if (heading_.camera) {
        heading_.camera->follow = place ? std::optional(sceneIds_.at(place->index)) : std::nullopt;
    }
    adoptHeading(world, heading_);
}

void Session::adoptHeading(World& world, const Scene& scene) {
    heading_ = {.name = scene.name, .description = scene.description, .camera = scene.camera, .look = scene.look};
    followed_ = {};
    trackFollowed(world);
    replies_.send(Presentation{heading_.camera, heading_.look});
}

void Session::present(World& world, const Presentation& presentation) {
    if (!document_) {  // Otherwise that has the same change, and keeps it safe.
        savedGesture_.reset();
    }
    heading_.camera = presentation.camera;
    heading_.look = presentation.look;
    trackFollowed(world);
}

std::optional<BodyId> Session::placeInScene(std::optional<BodyId> body) const {
    const auto found = std::ranges::lower_bound(sceneIds_, body.value_or(kNoBody).index, {}, &BodyId::index);
    return found != sceneIds_.end() && *found == body
               ? std::optional(BodyId{static_cast<u32>(found - sceneIds_.begin()), 0})
               : std::nullopt;
}

void Session::trackFollowed(World& world) {
    followed_.observe(world, heading_.camera ? *heading_.camera : defaultsOf<CameraDef>(),
                      journal_.playback().seconds(world));
}

Scene Session::withHeading(Scene moment) const {
    moment.camera = heading_.camera;
    moment.look = heading_.look;
    delay(moment.camera, journal_.playback().timeShift());
    const std::optional<Sighting> seen = followed_.last();
    if (moment.camera && moment.camera->follow && seen && moment.snapshot &&
        std::ranges::count(moment.snapshot->ids, *moment.camera->follow) == 0) {
        moment.camera = fixedOn(*moment.camera, toFloat3(seen->exact));
    }
    return moment;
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
    Scene part{.fluids = {makeBlock(world, order, target)}};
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
    followed_ = {};
    trackFollowed(world);
    rider_.observe(world);
    keys_.forgetWorld();
}

void Session::undo(World& world) {
    if (journal_.lastGesture() == 0 && savedGesture_ && !earlierRuns_.empty()) {
        return bringBackRun(world);
    }
    bool isUndone = false;
    withoutPublishing(world, [&] { isUndone = journal_.undo(world); });
    replies_.send(Notice{isUndone ? "Undone" : "There is nothing recent enough to undo"});
    if (isUndone) {
        keys_.forgetWorld();
        trackFollowed(world);
    }
    rider_.observe(world);
}

void Session::requirePlaying() const {
    if (isBuilding_) {
        throw InputError("only a world that is being played can be saved or baked in this way; press Play first");
    }
}

void Session::save(World& world, const std::string& path) {
    requirePlaying();
    saveScene(path, captureRun(world));
    noteWorkSaved();
    announceSaved(path);
}

void Session::keepRun(World& world, const std::filesystem::path& path) {
    std::filesystem::create_directories(path.parent_path());
    const bool isClean = savedGesture_ == journal_.lastGesture() && !earlierRuns_.empty();
    saveScene(path, isClean ? earlierRuns_.back().moment : captureRun(world));
}

void Session::saveRecording(World& world, const std::string& path) {
    chooseFormat(path, kRecordingFile);
    play(world);  // A document that is being built has no history but its start.
    writeFile(path, journal_.recording(world, heading_));
    noteWorkSaved();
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
    requirePlaying();
    std::vector<std::uint32_t> labels = scene_->labels;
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
    Scene scene = withHeading(journal_.recover(world));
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
