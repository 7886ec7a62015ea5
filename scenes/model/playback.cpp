#include "scenes/model/playback.h"

namespace scree {
namespace {

void add(World& world, const AddBodies& added) {
    const std::vector<BodyId> ids = world.addBodies(added.bodies);
    if (added.joints.empty()) {
        return;
    }
    std::vector<JointDef> joints = added.joints;
    renameBodies(joints, [&](BodyId id) { return ids.at(id.index); });
    try {
        world.addJoints(joints);
    } catch (...) {
        world.removeBodies(ids);
        throw;
    }
}

std::vector<BodyId> dynamicWithin(World& world, const Ball& ball) {
    std::vector<BodyId> ids = world.bodiesWithin(ball);
    std::erase_if(ids, [&](BodyId id) { return world.definitionOf(id).motion != Motion::Dynamic; });
    return ids;
}

void freeze(World& world, const FreezeWithin& order) {
    std::vector<BodyId> ids = dynamicWithin(world, order.ball);
    std::erase_if(ids, [&](BodyId id) { return world.definitionOf(id).frozen == order.frozen; });
    std::vector<BodyDef> bodies = world.describeBodies(ids);
    for (BodyDef& body : bodies) {
        body.frozen = order.frozen;
    }
    if (!ids.empty()) {
        world.changeBodies(ids, bodies);
    }
}

}  // namespace

Playback::Playback(World& world, const Scene& scene)
    : emitters_(scene.emitters), script_(std::make_shared<std::vector<Cue>>(scene.script)) {
    resetWorld(world, scene);
    step_ = world.stepsTaken();
}

void Playback::beforeStep(World& world) {
    catchUp(world);
    for (EmitterDef& emitter : emitters_) {
        runEmitter(emitter, world);
    }
    ++step_;
}

void Playback::catchUp(World& world) {
    while (nextCue_ < script_->size() && (*script_)[nextCue_].step <= step_) {
        perform(world, (*script_)[nextCue_++].action);
    }
}

void Playback::perform(World& world, const Action& action) {
    world.awaitSteps();  // They may yet remove a broken body.
    std::visit(Overloaded{[&](const AddBodies& added) { add(world, added); },
                          [&](const EraseWithin& order) { world.removeBodies(dynamicWithin(world, order.ball)); },
                          [&](const FreezeWithin& order) { freeze(world, order); },
                          [&](const Blast& blast) { world.blast(blast); },
                          [&](const SetFields& order) { world.setFields(order.fields); },
                          [&](const SetGrab& order) {
                              world.setGrab(order.grab && world.contains(order.grab->body) ? order.grab : std::nullopt);
                          },
                          [&](const PhysicsSettings& physics) { world.setPhysics(physics); },
                          [&](const ChangeBody& order) {
                              if (world.contains(order.id)) {
                                  world.changeBodies({&order.id, 1}, {&order.body, 1});
                              }
                          },
                          [&](const RemoveBody& order) {
                              world.removeBodies({&order.id, world.contains(order.id) ? 1U : 0U});
                          },
                          [&](const SetEmitters& order) { emitters_ = order.emitters; }},
               action);
}

}  // namespace scree
