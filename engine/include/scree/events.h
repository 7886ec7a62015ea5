#pragma once

#include "scree/body.h"
#include "scree/joint.h"

namespace scree {

/// A step's events come in this order, and within a type by the index of body A and then of body B.
enum class EventType : std::uint32_t { ContactEnded, TriggerLeft, ContactBegan, TriggerEntered, Impact };

/// A change between two bodies, one of which asks for events, or a blow between them. An ending carries the values of
/// the last step in which the two touched, and may name a body that has been removed since.
struct ContactEvent {
    std::uint64_t step = 0;
    EventType type = EventType::ContactBegan;
    BodyId bodyA, bodyB;  ///< A is the trigger, or else the one with the lower index.
    Float3 point;         ///< In the world, at the end of the step.
    Float3 normal;        ///< From A to B.
    float impulse = 0;    ///< Newton seconds along the normal, over the whole step. Zero for a trigger.

    friend bool operator==(const ContactEvent&, const ContactEvent&) = default;
};

/// A joint broke. A step's events come in the order of the ids.
struct JointEvent {
    std::uint64_t step = 0;
    JointId joint;
    Float3 force, torque;  ///< The load that it could not bear, as in JointReading.

    friend bool operator==(const JointEvent&, const JointEvent&) = default;
};

/// Drops the events, of either kind, that a world which has gone back to this step has yet to reach.
template <class Event>
void dropEventsAfter(std::uint64_t step, std::vector<Event>& events) {
    std::erase_if(events, [step](const Event& event) { return event.step > step; });
}

}  // namespace scree
