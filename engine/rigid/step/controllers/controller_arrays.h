#pragma once

// Characters and vehicles are dynamic bodies that stand on probes, which are cast at the ground in each step. What
// their legs and tyres then do is an acceleration that holds for that step, and the solver does the rest.

#include "rigid/step/solver/solver_bodies.h"
#include "scree/controllers.h"

namespace scree {

/// A character has one probe, and a vehicle one for each wheel.
inline constexpr u32 kMaxProbes = kMaxWheels;

/// What does not change.
struct Controller {
    Extent reach;    ///< Holds all that its probes can meet, along the body's axes from its centre of mass.
    u32 wheelCount;  ///< Zero for a character.
    float footRadius;
    float bottom;  ///< How far a character's shape reaches below its centre of mass.
    CharacterDef character;
    std::array<WheelDef, kMaxWheels> wheels;
    std::array<u32, kMaxWheels> wheelModels;

    [[nodiscard]] SCREE_HD u32 probeCount() const { return max(wheelCount, 1U); }
};

struct WheelState {
    float compression, angle;
};

struct ControllerState {
    Control control;
    u32 isAirborne;
    std::array<WheelState, kMaxWheels> wheels;
    std::array<Footing, kMaxProbes> footings;  ///< Only for the program. No step reads them.
};

/// By BodyExtras::controller.
struct ControllerArrays : ColumnSet {
    Controller* controller = column<Controller>();
    ControllerState* state = column<ControllerState>(kStepped);
};

/// Share of a wheel's radius by which it can rise into its hard stop.
inline constexpr float kStopShare = 0.5F;

/// In the vehicle's frame.
SCREE_HD Quat steeringOf(const WheelDef& wheel, const Control& control) {
    return turnBy({0, -wheel.maxSteer * control.steer, 0});
}

}  // namespace scree
