#include "scree/playback.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scenes/model/actuation.h"
#include "scenes/model/behaviour_lists.h"
#include "scenes/model/body_tracker.h"
#include "scenes/model/emitter.h"
#include "scenes/model/fluid_actions.h"
#include "scenes/model/removal.h"
#include "scenes/model/spout.h"
#include "scree/scene_properties.h"

namespace scree {
namespace {

void freeze(World& world, const FreezeWithin& edit) {
    std::vector<BodyId> ids = dynamicAmong(world, world.bodiesWithin(edit.ball));
    std::erase_if(ids, [&](BodyId id) { return world.definitionOf(id).frozen == edit.frozen; });
    std::vector<BodyDef> bodies = world.describeBodies(ids);
    for (BodyDef& body : bodies) {
        body.frozen = edit.frozen;
    }
    if (!ids.empty()) {
        world.changeBodies(ids, bodies);
    }
}

DeformableDef withoutLostAttachments(const World& world, DeformableDef deformable) {
    std::erase_if(deformable.attachments, [&](const Attachment& held) { return !world.contains(held.body); });
    return deformable;
}

void performEdit(World& world, const AddDeformables& edit) {
    std::vector<DeformableDef> added;
    added.reserve(edit.deformables.size());
    for (const DeformableDef& deformable : edit.deformables) {
        added.push_back(withoutLostAttachments(world, deformable));
    }
    world.addDeformables(added);
}

void performEdit(World& world, const ChangeDeformable& edit) {
    if (world.contains(edit.id)) {
        const DeformableDef changed = withoutLostAttachments(world, edit.to);
        world.changeDeformables({&edit.id, 1}, {&changed, 1});
    }
}

void performEdit(World& world, const RemoveDeformable& edit) {
    if (world.contains(edit.id)) {
        world.removeDeformables({&edit.id, 1});
    }
}

void performEdit(World& world, const SetPointGrab& edit) {
    world.setPointGrab(edit.grab && world.contains(edit.grab->deformable) ? edit.grab : std::nullopt);
}

/// All of a scene that is small.
Scene withoutBodies(const Scene& scene) {
    return {.name = scene.name,
            .description = scene.description,
            .physics = scene.physics,
            .fields = scene.fields,
            .materialPairs = scene.materialPairs,
            .script = scene.script,
            .camera = scene.camera,
            .look = scene.look};
}

}  // namespace

/// Every edit first waits for the steps in flight, so the steps that failed are those since the last edit. Their cues
/// stay done, and only the clocks of the emitters and the spouts have to go back.
void Playback::Progress::moveTo(std::uint64_t worldStep) {
    const std::uint64_t failed =
        std::min<std::uint64_t>(step - std::min(step, worldStep), World::kMaxStepsInFlight + 1);
    rewind(failed, emitters.size(), spouts.size());
    step = worldStep;
}

void Playback::Progress::rewind(std::uint64_t steps, std::size_t emitterCount, std::size_t spoutCount) {
    for (EmitterDef& emitter : std::span(emitters).first(emitterCount)) {
        rewindEmitter(emitter, isSwitchedOn(emitter.key, heldKeys) ? steps : 0, timestep);
    }
    for (SpoutDef& spout : std::span(spouts).first(spoutCount)) {
        rewindSpout(spout, isSwitchedOn(spout.key, heldKeys) ? steps : 0, timestep);
    }
}

Playback::Playback(World& world, const Scene& scene) : origin_(std::make_shared<Scene>(withoutBodies(scene))) {
    validate(SetEmitters{scene.emitters});
    validate(SetSpouts{scene.spouts});
    validate(SetDrains{scene.drains});
    Behaviour behaviour = scene.behaviour;
    checkProperties(behaviour);
    if (!scene.snapshot && behaviour != Behaviour{}) {
        const std::vector<JointDef> joints = scene.jointDefs();
        checkReferences(behaviour, scene.bodies.size(), joints);
        completeKeyframes(behaviour, scene.bodies, joints);
    }
    resetWorld(world, scene);
    progress_ = {.emitters = scene.emitters,
                 .spouts = scene.spouts,
                 .drains = scene.drains,
                 .behaviour = std::move(behaviour),
                 .heldKeys = scene.heldKeys,
                 .step = world.stepsTaken()};
    openingSerial_ = world.checkpointSerial();
}

void Playback::advance(World& world, std::uint64_t steps) {
    for (std::uint64_t i = 0; i < steps; ++i) {
        beforeStep(world);
        world.enqueueStep();
    }
    world.finish();
}

void Playback::beforeStep(World& world) {
    catchUp(world);
    progress_.timestep = world.physics().timestep;
    std::size_t done = 0;
    std::size_t poured = 0;
    try {
        for (; done < progress_.emitters.size(); ++done) {
            if (isSwitchedOn(progress_.emitters[done].key, progress_.heldKeys)) {
                runEmitter(progress_.emitters[done], world);
            }
        }
        for (; poured < progress_.spouts.size(); ++poured) {
            if (isSwitchedOn(progress_.spouts[poured].key, progress_.heldKeys)) {
                runSpout(progress_.spouts[poured], world);
            }
        }
        // The drains come after those, so that they find nothing more when a failed step is prepared again.
        for (const DrainDef& drain : progress_.drains) {
            watchRemoval(world, [&] { runDrain(drain, world); });
        }
        if (!drives_) {
            drives_ = std::make_shared<DriveFeed>();
        }
        actuate(progress_.behaviour, progress_.heldKeys, world, *drives_);
    } catch (...) {
        progress_.rewind(1, done, poured);
        throw;
    }
    ++progress_.step;
}

void Playback::catchUp(World& world) {
    synchronize(world);
    for (; !cuesLeft().empty() && cuesLeft().front().step <= progress_.step; ++progress_.nextCue) {
        try {
            perform(world, cuesLeft().front().action);
        } catch (const InputError& error) {
            throw InputError(fmt::format("the script's cue for step {}: {}", cuesLeft().front().step, error.what()));
        }
    }
}

Scene Playback::capture(World& world) const {
    return sceneAt(world.snapshot(), progress_);
}

Scene Playback::captureLastCheckpoint(const World& world) const {
    Snapshot checkpoint = world.lastCheckpoint();
    if (world.checkpointSerial() == openingSerial_) {
        // The world took it as the bodies came in, before it was given these.
        checkpoint.physics = origin_->physics;
        checkpoint.fields = origin_->fields;
        checkpoint.materialPairs = origin_->materialPairs;
    }
    return sceneAt(std::move(checkpoint), world.checkpointSerial() == checkpointSerial_ ? *atCheckpoint_ : progress_);
}

Scene Playback::sceneAt(Snapshot snapshot, Progress progress) const {
    progress.moveTo(snapshot.step);
    const std::span<const Cue> script = std::span(origin_->script).subspan(progress.nextCue);
    Scene scene =
        captureScene(std::move(snapshot), *origin_, progress.emitters, script, progress.spouts, progress.drains);
    scene.behaviour = std::move(progress.behaviour);
    scene.heldKeys = std::move(progress.heldKeys);
    delay(scene.camera, progress.timeShift);
    if (scene.camera && progress.lastSighting) {
        scene.camera = fixedOn(*scene.camera, *progress.lastSighting);
    }
    return scene;
}

/// It runs before each change to the progress, so a checkpoint that is new was taken with the progress as it is now.
void Playback::synchronize(const World& world) {
    if (std::exchange(checkpointSerial_, world.checkpointSerial()) != world.checkpointSerial()) {
        atCheckpoint_ = std::make_shared<Progress>(progress_);
    }
    progress_.moveTo(world.stepsQueued());
}

void Playback::watchRemoval(World& world, const std::function<void()>& edit) {
    const std::optional<CameraDef>& camera = origin_->camera;
    if (!camera || !camera->follow) {
        return edit();
    }
    BodyTracker tracker;
    tracker.observe(world, *camera, 0);
    edit();
    if (const std::optional<Sighting> seen = tracker.last(); seen && !world.contains(*camera->follow)) {
        progress_.lastSighting = toFloat3(seen->exact);
    }
}

std::vector<BodyId> Playback::add(World& world, const AddBodies& added) {
    Behaviour behaviour = added.behaviour;
    checkProperties(behaviour);
    checkReferences(behaviour, added.bodies.size(), added.joints);
    std::vector<BodyId> ids = world.addBodies(added.bodies, added.joints, added.couplings);
    if (behaviour != Behaviour{}) {
        const std::vector<JointId> all = world.jointIds();
        const std::span<const JointId> joints = std::span(all).last(added.joints.size());
        completeKeyframes(behaviour, added.bodies, added.joints);
        renameTargets(
            behaviour, [&](BodyId place) { return ids[place.index]; },
            [&](JointId place) { return joints[place.serial]; });
        delay(behaviour, static_cast<float>(world.stepsQueued()) * world.physics().timestep);
        append(progress_.behaviour, behaviour);
    }
    return ids;
}

std::vector<BodyId> Playback::perform(World& world, const Action& action) {
    world.awaitSteps();  // A step in flight may still fail, or remove a body that is no longer finite.
    synchronize(world);
    std::vector<BodyId> ids;
    std::visit(
        Overloaded{[&](const AddBodies& added) { ids = add(world, added); },
                   [&](const EraseWithin& edit) { watchRemoval(world, [&] { eraseWithin(world, edit.ball); }); },
                   [&](const FreezeWithin& edit) { freeze(world, edit); },
                   [&](const Blast& blast) { world.blast(blast); },
                   [&](const SetFields& edit) { world.setFields(edit.fields); },
                   [&](const SetGrab& edit) {
                       world.setGrab(edit.grab && world.contains(edit.grab->body) ? edit.grab : std::nullopt);
                   },
                   [&](const PhysicsSettings& physics) {
                       // The behaviour's clock is the count of steps times their length, and must not jump.
                       const float shift =
                           static_cast<float>(world.stepsQueued()) * (physics.timestep - world.physics().timestep);
                       world.setPhysics(physics);
                       delay(progress_.behaviour, shift);
                       progress_.timeShift += shift;
                   },
                   [&](const SetKeys& keys) {
                       validate(action);
                       progress_.heldKeys = keys.held;
                   },
                   [&](const ChangeBody& edit) {
                       if (world.contains(edit.id)) {
                           world.changeBodies({&edit.id, 1}, {&edit.body, 1});
                       }
                   },
                   [&](const RemoveBody& edit) {
                       watchRemoval(world, [&] { world.removeBodies({&edit.id, world.contains(edit.id) ? 1U : 0U}); });
                   },
                   [&](const SetControl& edit) {
                       if (world.contains(edit.id) && world.definitionOf(edit.id).isControlled()) {
                           world.setControl(edit.id, edit.control);
                       }
                   },
                   [&](const SetEmitters& edit) {
                       std::ranges::for_each(edit.emitters, [](const EmitterDef& emitter) { validate(emitter); });
                       progress_.emitters = edit.emitters;
                   },
                   [&](const SetSpouts& edit) {
                       validate(action);
                       progress_.spouts = edit.spouts;
                   },
                   [&](const SetDrains& edit) {
                       validate(action);
                       progress_.drains = edit.drains;
                   },
                   [&](const AddFluids& added) { world.addFluids(added.fluids); },
                   [&](const auto& edit) { performEdit(world, edit); }},
        action);
    return ids;
}

}  // namespace scree
