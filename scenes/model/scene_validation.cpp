#include <fmt/format.h>

#include <algorithm>

#include "scenes/model/body_places.h"
#include "scree/scene_properties.h"

namespace scree {
namespace {

void checkJointBodies(const JointDef& joint, std::size_t place, std::size_t bodyCount) {
    for (const std::optional<BodyId>& body : {joint.bodyA, joint.bodyB}) {
        if (body && body->index >= bodyCount) {
            throw InputError(fmt::format("joint {}: there is no body {}", place, body->index));
        }
    }
    if (joint.bodyA && joint.bodyB && joint.bodyA->index == joint.bodyB->index) {
        throw InputError(fmt::format("joint {}: it needs two different bodies", place));
    }
}

/// A definition's own rules let it pass without points, which only a change may leave out.
void checkPointCounts(std::span<const DeformableDef> deformables) {
    std::size_t points = 0;
    std::size_t elements = 0;
    for (std::size_t i = 0; i < deformables.size(); ++i) {
        if (deformables[i].points.empty()) {
            throw InputError(fmt::format("deformable {}: it needs \"points\", or a key that makes them", i));
        }
        points += deformables[i].points.size();
        elements += deformables[i].elementCount();
    }
    if (points > kMaxPointCount || elements > kMaxElementCount) {
        throw InputError(fmt::format("the deformables have {} points and {} elements, and the limits are {} and {}",
                                     points, elements, kMaxPointCount, kMaxElementCount));
    }
}

void checkAttachedBodies(const Scene& scene) {
    for (std::size_t i = 0; i < scene.deformables.size(); ++i) {
        for (const Attachment& attachment : scene.deformables[i].attachments) {
            if (attachment.body.index >= scene.bodies.size()) {
                throw InputError(fmt::format("deformable {}: there is no body {}", i, attachment.body.index));
            }
        }
    }
}

template <class... Cases>
constexpr bool everyActionHasItsRows(const std::variant<Cases...>* /*action*/) {
    return kEveryMemberHasARow<Cases...>;
}

static_assert(kEveryMemberHasARow<SceneJoint, JointRange, JointMotor, EmitterDef, CameraDef> &&
                  everyActionHasItsRows(static_cast<Action*>(nullptr)),
              "a member needs a row in scree/scene_properties.h");

}  // namespace

void checkRules(const SceneJoint& joint) {
    validate(toJointDef(joint));
}

void checkRules(const AddBodies& action) {
    for (std::size_t i = 0; i < action.joints.size(); ++i) {
        checkJointBodies(action.joints[i], i, action.bodies.size());
    }
    validate(action.couplings, action.joints);
}

void checkRules(const AddDeformables& action) {
    checkPointCounts(action.deformables);
}

void checkRules(const Scene& scene) {
    for (std::size_t i = 0; i < scene.joints.size(); ++i) {
        checkJointBodies(scene.joints[i].base, i, scene.bodies.size());
    }
    if (!scene.couplings.empty()) {
        validate(scene.couplings, scene.jointDefs());
    }
    checkPointCounts(scene.deformables);
    checkAttachedBodies(scene);
    validate(scene.materialPairs);
    if (const auto late = std::ranges::is_sorted_until(scene.script, {}, &Cue::step); late != scene.script.end()) {
        throw InputError(fmt::format("cue {}: its \"step\" is {}, which is before that of the cue above it",
                                     late - scene.script.begin(), late->step));
    }
    const std::uint64_t lastStep =
        std::max(scene.snapshot ? scene.snapshot->step : 0, scene.script.empty() ? 0 : scene.script.back().step);
    if (scene.ending && (!scene.snapshot || scene.ending->step < lastStep)) {
        throw InputError("a recording needs a snapshot, and cannot end before that or before its last action");
    }
    checkMatchesSnapshot(scene);
}

void validate(const EmitterDef& emitter) {
    checkProperties(emitter);
}

void validate(const Action& action) {
    checkValue(action, {});
}

void validate(const Scene& scene) {
    checkProperties(scene);
}

}  // namespace scree
