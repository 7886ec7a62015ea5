#include "rigid/store/bodies/controller_rows.h"

#include "rigid/store/bodies/body_record.h"
#include "rigid/store/bodies/shape_store.h"
#include "shapes/geometry.h"

namespace scree {
namespace {

Controller controllerOfLegs(const BodyDef& body) {
    // A foot narrower than the shape starts clear of the walls that the character leans on.
    constexpr float kFootShare = 0.7F;
    const BodyExtras plain = makeExtras(body);
    Vec3 high = plain.ownCore + plain.ownRadius;
    Vec3 low = -high;
    if (body.shape.geometry) {
        low = body.shape.geometry->form(true).low;
        high = body.shape.geometry->form(true).high;
    }
    const float radius = max(0.5F * kFootShare * min(high.x - low.x, high.z - low.z), 1e-4F);
    const float bottom = max(plain.centreOfMass.y - low.y, 0.0F);
    const float half = 0.5F * bottom + body.character.value().stepHeight;
    return {{{0, -half, 0}, {radius, half, radius}}, 0, radius, bottom, body.character.value()};
}

}  // namespace

Controller makeController(const BodyDef& body, ShapeStore& shapes) {
    if (body.character) {
        return controllerOfLegs(body);
    }
    Controller made{};
    Vec3 low(kFar);
    Vec3 high(-kFar);
    for (const WheelDef& wheel : body.wheels) {
        const float reach = length({wheel.radius, 0.5F * wheel.width, 0});
        low = min(low, toVec3(wheel.position) - reach);
        high = max(high, toVec3(wheel.position) + reach + Vec3{0, wheel.travel + kStopShare * wheel.radius, 0});
        made.wheelModels.at(made.wheelCount) = shapes.modelOfWheel(wheel);
        made.wheels.at(made.wheelCount++) = wheel;
    }
    made.reach = {0.5F * (low + high) - centreOfMassOf(body), 0.5F * (high - low)};
    return made;
}

ControllerState makeControllerState(const BodyDef& body) {
    ControllerState state{body.control, body.character && body.character->airborne ? 1U : 0U};
    std::ranges::transform(body.wheels, state.wheels.begin(), [](const WheelDef& wheel) {
        return WheelState{wheel.compression, wheel.angle};
    });
    return state;
}

void applyControllerState(const ControllerState& state, BodyDef& body) {
    body.control = state.control;
    if (body.character) {
        body.character->airborne = state.isAirborne != 0;
    }
    for (std::size_t i = 0; i < body.wheels.size(); ++i) {
        body.wheels[i].compression = state.wheels.at(i).compression;
        body.wheels[i].angle = state.wheels.at(i).angle;
    }
}

std::vector<u32> ControllerRows::plan(std::span<const BodyId> ids, std::span<const BodyDef> bodies) const {
    std::vector<u32> rows;
    std::size_t taken = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (bodies[i].isControlled()) {
            rows.resize(bodies.size(), kNone);
            rows[i] = rowOf(ids[i].index);
            if (rows[i] == kNone) {
                rows[i] = taken < freeRows_.size() ? freeRows_[freeRows_.size() - 1 - taken]
                                                   : static_cast<u32>(byIndex_.size() + taken);
                ++taken;
            }
        }
    }
    return rows;
}

void ControllerRows::assign(std::span<const BodyId> ids, std::span<const BodyDef> bodies) {
    const std::vector<u32> rows = plan(ids, bodies);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i] != kNone) {
            const auto [entry, isNew] = byIndex_.try_emplace(ids[i].index, Entry{rows[i], 0});
            if (isNew && !freeRows_.empty()) {
                freeRows_.pop_back();
            }
            const auto wheels = static_cast<u32>(bodies[i].wheels.size());
            wheelCount_ += wheels - std::exchange(entry->second.wheelCount, wheels);
        }
    }
    for (std::size_t i = 0; i < bodies.size() && !byIndex_.empty(); ++i) {
        if (!bodies[i].isControlled()) {
            release(ids[i].index);
        }
    }
}

void ControllerRows::release(u32 index) {
    if (const auto found = byIndex_.find(index); found != byIndex_.end()) {
        freeRows_.push_back(found->second.row);
        wheelCount_ -= found->second.wheelCount;
        byIndex_.erase(found);
    }
}

u32 ControllerRows::rowOf(u32 index) const {
    const auto found = byIndex_.find(index);
    return found == byIndex_.end() ? kNone : found->second.row;
}

std::vector<u32> ControllerRows::indices() const {
    std::vector<u32> all;
    for (const auto& [index, entry] : byIndex_) {
        all.push_back(index);
    }
    return all;
}

}  // namespace scree
