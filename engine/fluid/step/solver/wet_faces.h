#pragma once

// The stages that gather what walls/buoyancy.h needs, once the pressure is known. MoveProxies applies the result.

#include "fluid/step/solver/forces.h"

namespace scree::fluid {

/// For each particle.
struct MeasureWetFaces : SolverStage {
    static constexpr const char* kName = "measure wet faces";

    SCREE_HD void operator()(u32 particle) const {
        forWalls(particle, [&](const Wall& wall) {
            if (wall.foot.mover != kNone && wall.gap < kFirstLayer) {
                measure(particle, wall);
            }
        });
    }

private:
    static constexpr float kFirstLayer = 0.8F;

    SCREE_HD void measure(u32 particle, const Wall& wall) const {
        const Place place = loadWide(sorted.places[particle]);
        const float density = liquidOf(place).mass;
        Buoyancy* buoyancy = nullptr;
        Vec3 lever = wall.foot.lever;
        if (wall.foot.mover >= proxies.firstBodyMover()) {
            BodyProxy& body = proxies.bodies[wall.foot.mover - proxies.firstBodyMover()];
            buoyancy = body.inverseMass > 0 ? &body.buoyancy : nullptr;
        } else {
            const u32 index = proxies.surfaces.all.primitives[wall.foot.mover].object;
            const soft::Object& object = proxies.surfaces.all.objects[index];
            buoyancy = object.isSolid() ? proxies.solids + index : nullptr;
            lever = mad(wall.normal, -wall.gap, place.offset - proxies.originOf(object));
        }
        if (buoyancy == nullptr) {
            return;
        }
        const Vec3 up = directionOr(-settings->gravity, Vec3(0));
        // A particle beside an edge is farther off, and stands for less of the surface.
        buoyancy->add(lever, wall.normal, up, wall.share * min((kFirstLayer - wall.gap) * 5, 1.0F), density);
        buoyancy->viscosity.raise(liquidOf(place).viscosity * schedule().diffusion);
        buoyancy->pressure.raise(rows[particle].pressure);
        forWalls(particle, [&](const Wall& other) {
            // A wall that moves would get nothing in return, which matters less for one that only bears weight.
            const bool isInCorner = other.gap < kFirstLayer && other.name >> 32U != wall.name >> 32U &&
                                    dot(other.normal, wall.normal) > -0.95F;
            if (isInCorner && (other.foot.mover == kNone || dot(other.normal, up) > 0.5F)) {
                fetchOr(buoyancy->sides, Buoyancy::sidesOf(other.foot.mover == kNone ? other.normal : up));
            }
        });
    }
};

/// For each point.
struct SumWetPoints : ProxyStage {
    static constexpr const char* kName = "sum wet points";

    SCREE_HD void operator()(u32 point) const {
        const PointProxy& proxy = proxies.points[point];
        if (SolidBuoyancy* solid = proxies.buoyancyOf(point)) {
            const float mass = 1 / proxy.inverseMass;
            solid->impulse.add(proxy.impulse.get());
            solid->momentum.add((proxy.own + proxy.gained) * mass);
            solid->moment.add((proxy.place - proxies.originOf(proxies.objectOf(point))) * mass);
            solid->mass.add({mass, 0, 0});
        }
    }
};

}  // namespace scree::fluid
