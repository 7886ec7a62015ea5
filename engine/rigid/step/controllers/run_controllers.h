#pragma once

#include "rigid/step/controllers/character.h"
#include "rigid/step/controllers/vehicle.h"

namespace scree {

/// For each body. A character or a vehicle may sleep on fixed ground while it is told to do nothing. Dynamic
/// ground is in no island with it, so both stay awake.
struct RunControllers : ControllerStage {
    static constexpr const char* kName = "run controllers";
    static constexpr u32 kMinBlocks = 2;

    ControllerState* next;
    TyreRows* tyres;  ///< As `hits`.
    ExternalAcceleration* accelerations;
    const StepSettings* settings;
    u64* recalls;

    SCREE_HD void operator()(u32 slot) const {
        const u32 row = bodies.controllerOf(slot);
        if (row == kNone) {
            return;
        }
        const ControllerState& state = controllers.state[row];
        const ControlledBody body{*this,
                                  *settings,
                                  slot,
                                  controllers.controller[row],
                                  state,
                                  next[row],
                                  hits + std::size_t{row} * kMaxProbes,
                                  1 / bodies.inverseMass[slot].linear,
                                  settings->gravity + accelerations[slot].linear};
        body.next.control = state.control;
        for (u32 i = 0; i < body.own.wheelCount; ++i) {
            body.next.wheels[i] = state.wheels[i];
        }
        const Twist acceleration = body.own.wheelCount == 0
                                       ? CharacterStep(body).run()
                                       : VehicleStep(body, tyres + std::size_t{row} * kMaxProbes).run();
        pushes[slot].add(acceleration);
        decideWaking(body, acceleration.linear + body.gravity);
    }

private:
    /// Metres a second squared. A sleeping body that is this far out of balance has lost or gained ground.
    static constexpr float kWakingAcceleration = 0.2F;

    SCREE_HD void decideWaking(const ControlledBody& body, Vec3 imbalance) const {
        const Control& control = body.state.control;
        bool wakes = control.walk.x != 0 || control.walk.z != 0 || control.jump || control.throttle != 0;
        bool stands = false;
        bool stood = body.own.wheelCount == 0 && body.state.isAirborne == 0;
        for (u32 i = 0; i < body.own.probeCount(); ++i) {
            stood = stood || body.state.wheels[i].compression > 0;
            if (body.next.footings[i].ground.index != kNone) {
                stands = true;
                wakes = wakeGround(body.hits[i].slot) || wakes;
            }
        }
        if (wakes || ((stands || stood) && bodies.hasSlept(body.slot) && length(imbalance) > kWakingAcceleration)) {
            relaxedStore(accelerations[body.slot].wakes, 1U);
        }
        accelerations[body.slot].isHeldUp = stands ? 1 : 0;
    }

    /// Returns whether it may move.
    [[nodiscard]] SCREE_HD bool wakeGround(u32 slot) const {
        if (bodies.inverseMass[slot].linear == 0) {
            return isMoving(bodies.velocity[slot]) || bodies.shapeData[slot].isConveyor;
        }
        relaxedStore(accelerations[slot].wakes, 1U);
        if (bodies.isDormant(slot)) {
            bodies.recall(slot);
            fetchOr(*recalls, u64{1});
        }
        return true;
    }
};

}  // namespace scree
