#include "scree/actions.h"

#include <algorithm>

#include "scenes/model/emitter.h"

namespace scree {
namespace {

void validateAddition(const AddBodies& added) {
    std::ranges::for_each(added.bodies, [](const BodyDef& body) { validate(body); });
    for (const JointDef& joint : added.joints) {
        validate(joint);
        for (const std::optional<BodyId>& body : {joint.bodyA, joint.bodyB}) {
            if (body && body->index >= added.bodies.size()) {
                throw InputError("a joint names a body that is not added with it");
            }
        }
    }
}

}  // namespace

void validate(const Action& action) {
    std::visit(Overloaded{[](const AddBodies& added) { validateAddition(added); },
                          [](const EraseWithin& order) { validate(order.ball); },
                          [](const FreezeWithin& order) { validate(order.ball); },
                          [](const SetFields& order) { validate(Snapshot{.fields = order.fields}); },
                          [](const SetGrab& order) { validate(order.grab.value_or(Grab{})); },
                          [](const ChangeBody& order) { validate(order.body); }, [](const RemoveBody&) {},
                          [](const Blast& blast) { validate(blast); },
                          [](const PhysicsSettings& physics) { validate(physics); },
                          [](const SetEmitters& order) {
                              std::ranges::for_each(order.emitters, [](const EmitterDef& one) { validate(one); });
                          }},
               action);
}

}  // namespace scree
