#pragma once

// Some keys of a joint would do nothing without another. Where the object leaves that other out, it takes the value
// that its author meant. The writer spells such a key out wherever leaving it out would change the joint.

#include "scenes/io/json/json_fields.h"
#include "scree/scene.h"

namespace scree {

/// Without a range, a `stiffness` makes a spring about zero, and a `damping` alone makes a damper.
void fillImpliedKeys(JointLimit& limit, const JsonFields& given);
/// With no gain and no `position`, a `velocity` or a `max_force` makes a motor.
void fillImpliedKeys(JointDrive& drive, const JsonFields& given);
/// As for a limit, on a hinge or a slider. Its damper acts within its range too.
void fillImpliedKeys(SceneJoint& joint, const JsonFields& given);

/// The keys to write even at their defaults.
std::vector<std::string_view> keysToSpellOut(const JointLimit& limit);
std::vector<std::string_view> keysToSpellOut(const JointDrive& drive);
std::vector<std::string_view> keysToSpellOut(const SceneJoint& joint);

}  // namespace scree
