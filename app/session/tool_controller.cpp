#include "app/session/tool_controller.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/samples/kit.h"

namespace scree {

std::vector<FieldDef> fieldsWith(const World& world, std::span<const FieldDef> more) {
    std::vector<FieldDef> fields = world.fields();
    fields.insert(fields.end(), more.begin(), more.end());
    if (fields.size() > kMaxFields) {
        throw InputError(fmt::format("a world holds at most {} fields; remove one in the World tab first", kMaxFields));
    }
    return fields;
}

ToolResult ToolController::apply(World& world, Journal& journal, const ToolEvent& event) {
    journal_ = &journal;
    if (event.phase == ToolEvent::Phase::Begin) {
        hasActed_ = false;
        stream_ = {};
        pressed_ = pickFor(world, event);
    }
    if (event.tool == Tool::Grab) {
        return grab(world, event);
    }
    const bool begins = event.phase == ToolEvent::Phase::Begin;
    if (event.phase == ToolEvent::Phase::End) {
        return {};
    }
    if (event.tool == Tool::Shoot) {
        shoot(world, event);
    } else if (event.tool == Tool::Pour) {
        pour(world, event);
    } else if (event.tool >= Tool::Erase && event.tool <= Tool::Release) {
        applyBrush(world, event);
    } else if (begins && pressed_.solid && event.tool == Tool::Blast) {
        // The centre is a little way into what was hit, so that the blast lifts what lies on top.
        act(world,
            Blast{{toFloat3(pointAlong(event.ray, pressed_.solid->distance + 0.3F * event.radius)), event.radius},
                  event.speed});
    } else if (begins) {
        placeField(world, event);
    }
    return {};
}

Pick ToolController::pickFor(World& world, const ToolEvent& event) {
    if (stopsAtFluid(event.tool)) {
        return pickSurface(world, event.ray, event.cut);
    }
    return event.tool == Tool::Grab ? pickLoosely(world, event.ray, event.cut) : pick(world, event.ray, event.cut);
}

/// A click selects without acting, so that inspecting a body after a rewind does not discard the history ahead.
ToolResult ToolController::grab(World& world, const ToolEvent& event) {
    if (event.phase == ToolEvent::Phase::Begin) {
        takeHold(world);
        return {.grabMissed = !held_ && !heldPoint_};
    }
    if (event.phase == ToolEvent::Phase::Hold && pressed_.solid && event.hasMoved) {
        drag(world, pointAlong(event.ray, pressed_.solid->distance));
    } else if (event.phase == ToolEvent::Phase::End && hasActed_) {
        act(world, heldPoint_ ? Action(SetPointGrab{}) : Action(SetGrab{}));
    } else if (event.phase == ToolEvent::Phase::End && !event.hasMoved) {
        return {.isClick = true,
                .clicked = objectToSelect(world, pressed_, pickFluid(world, event.ray, event.cut, pressed_))};
    }
    return {};
}

void ToolController::takeHold(World& world) {
    held_.reset();
    heldPoint_.reset();
    const RayHit hit = pressed_.solid.value_or(RayHit{});
    if (const std::optional<DeformableHit>& soft = pressed_.deformable) {
        const Float3 point = world.readPoints(soft->deformable).at(soft->nearestPoint).position;
        heldPoint_ = PointGrab{soft->deformable, soft->nearestPoint, point};
        toHeldPoint_ = toVec3(point) - toVec3(hit.point);
    } else if (world.contains(hit.body) && world.definitionOf(hit.body).presentMotion() == Motion::Dynamic) {
        const Pose pose = world.describeBodies({&hit.body, 1})[0].pose();
        held_ = Grab{hit.body, relativePose(pose, {hit.point, {}}).position, hit.point};
    }
}

void ToolController::drag(World& world, Vec3 target) {
    if (held_ && journal_->isPaused() && world.contains(held_->body)) {
        // A spring would do nothing until the world goes on, so the body itself is moved.
        BodyDef body = world.describeBodies({&held_->body, 1})[0];
        const Vec3 shift = target - toVec3(composePoses(body.pose(), {held_->point, {}}).position);
        body.position = toFloat3(toVec3(body.position) + shift);
        if (std::exchange(held_->target, toFloat3(target)) != toFloat3(target)) {
            act(world, ChangeBody{held_->body, body});
        }
    } else if (held_) {
        held_->target = toFloat3(target);
        if (world.contains(held_->body) && world.grab() != held_) {
            act(world, SetGrab{held_});
        }
    } else if (heldPoint_) {
        heldPoint_->target = toFloat3(target + toHeldPoint_);
        if (world.contains(heldPoint_->deformable) && world.pointGrab() != heldPoint_) {
            act(world, SetPointGrab{heldPoint_});
        }
    }
}

void ToolController::shoot(World& world, const ToolEvent& event) {
    constexpr float kSecondsBetween = 0.2F;
    if (hasActed_ &&
        static_cast<float>(world.stepsTaken() - lastShotStep_) * world.physics().timestep < kSecondsBetween) {
        return;
    }
    lastShotStep_ = world.stepsTaken();
    SpawnSettings order = event.order;
    order.smallest = order.largest = event.radius;
    BodyDef bullet = makerFor(order).make(random_);
    // Aim high by what the bullet will fall on its way, so that it lands under the pointer.
    const float muzzle = 2.5F * event.radius;
    const std::optional<RayHit> hit = pickFor(world, event).solid;
    const float seconds = hit ? clamp((hit->distance - muzzle) / event.speed, 0.0F, 3.0F) : 0;
    bullet.position = toFloat3(pointAlong(event.ray, muzzle));
    bullet.velocity =
        toFloat3(toVec3(event.ray.direction) * event.speed - toVec3(world.physics().gravity) * (0.5F * seconds));
    bullet.rotation = random_.rotation();
    act(world, AddBodies{{bullet}});
}

/// It pours from a disc above the pointer. That keeps the height of the first press, or it would climb its own stream.
void ToolController::pour(World& world, const ToolEvent& event) {
    const float toLevel = pressed_.solid ? (pressed_.solid->point.y - event.ray.origin.y) / event.ray.direction.y : 0;
    if (!(toLevel > 0 && toLevel < 1e5F)) {
        return;
    }
    const Vec3 target = pointAlong(event.ray, toLevel);
    event.fluid ? pourFluid(world, *event.fluid, target, event.radius) : pourBodies(world, event, target);
}

void ToolController::pourFluid(World& world, const FluidOrder& order, Vec3 target, float reach) {
    try {
        if (std::optional<FluidDef> poured = stream_.flow(world, order, target, reach)) {
            act(world, PourFluid{std::move(*poured)});
        }
    } catch (const Error&) {
        pressed_ = {};  // This ends the stream, which would be refused again in every frame.
        throw;
    }
}

/// Fills the disc's free places.
void ToolController::pourBodies(World& world, const ToolEvent& event, Vec3 target) {
    SpawnSettings order = event.order;
    order.arrangement = Arrangement::Cloud;
    const BodySpawner& maker = makerFor(order);
    const float pitch = maker.clearance();
    const int across = std::min(wholeOf(2 * event.radius / pitch, 1), 40);
    const Vec3 centre = target + kAlongY * (event.radius + 3 * pitch);
    std::vector<BodyDef> inTheWay =
        world.describeBodies(world.bodiesWithin({toFloat3(centre), event.radius + 2 * pitch}));
    std::erase_if(inTheWay, [&](const BodyDef& body) { return std::abs(body.position.y - centre.y) > pitch; });
    AddBodies poured;
    for (int i = 0; i < across * across; ++i) {
        const Vec3 offset{inRow(i % across, across, pitch), 0, inRow(i / across, across, pitch)};
        const auto isNear = [&](const BodyDef& body) {
            return length(toVec3(body.position) - centre - offset) < 0.98F * pitch;
        };
        if (length(offset) <= std::max(event.radius, pitch) && std::ranges::none_of(inTheWay, isNear)) {
            BodyDef& body = poured.bodies.emplace_back(maker.make(random_));
            body.position = toFloat3(centre + offset);
            body.rotation = random_.rotation();
            body.velocity = toFloat3(Vec3{0, -6, 0} + toVec3(random_.inCube(0.4F)));
        }
    }
    if (!poured.bodies.empty()) {
        act(world, poured);
    }
}

void ToolController::applyBrush(World& world, const ToolEvent& event) {
    // A brush acts again only once it has moved, or a click with the eraser would bore through everything behind.
    const bool begins = event.phase == ToolEvent::Phase::Begin;
    const Pick picked = begins ? pressed_ : (event.hasMoved ? pickFor(world, event) : Pick{});
    if (!picked.solid) {
        return;
    }
    const Ball ball{picked.solid->point, event.radius};
    const bool erases = event.tool == Tool::Erase;
    const auto wouldChange = [&](BodyId id) {
        const BodyDef& body = world.definitionOf(id);
        return body.motion == Motion::Dynamic && (erases || body.frozen != (event.tool == Tool::Freeze));
    };
    if (std::ranges::any_of(world.bodiesWithin(ball), wouldChange) ||
        (erases && (!world.deformablesWithin(ball).empty() || !world.fluidsWithin(ball).empty()))) {
        act(world, erases ? Action(EraseWithin{ball}) : Action(FreezeWithin{ball, event.tool == Tool::Freeze}));
    }
    // The points of a coarse mesh may all be out of reach.
    if (erases && picked.deformable && world.contains(picked.deformable->deformable)) {
        act(world, RemoveDeformable{picked.deformable->deformable});
    }
}

void ToolController::placeField(World& world, const ToolEvent& event) {
    if (!pressed_.solid || event.tool < Tool::Attractor) {
        return;
    }
    const Vec3 ahead = directionOr({event.ray.direction.x, 0, event.ray.direction.z}, kAlongX);
    FieldDef field{FieldType::Vortex,
                   {toFloat3(toVec3(pressed_.solid->point) + kAlongY * (0.4F * event.radius)), event.radius},
                   event.speed};
    if (event.tool == Tool::Attractor) {
        field.type = FieldType::Attractor;
        field.strength *= 2;
    } else if (event.tool == Tool::Wind) {
        field.type = FieldType::Wind;
        field.direction = toFloat3(cross(ahead, kAlongY) + 0.25F * kAlongY);  // Across the view, where it shows best.
    }
    act(world, SetFields{fieldsWith(world, {&field, 1})});
}

/// The maker is kept, so that the bodies of many events share their shapes.
const BodySpawner& ToolController::makerFor(const SpawnSettings& order) {
    return maker_ && madeFor_ == order ? *maker_ : maker_.emplace(madeFor_ = order);
}

void ToolController::act(World& world, const Action& action) {
    journal_->act(world, action, hasActed_);
    hasActed_ = true;
}

}  // namespace scree
