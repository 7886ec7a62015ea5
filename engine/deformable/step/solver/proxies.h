#pragma once

// A group moves the bodies that it touches through its own substeps, with their real mass and the other forces that
// they last had. It then hands the bodies' solver what the contacts have changed.

#include "deformable/step/step_arrays.h"

namespace scree::soft {

SCREE_HD void beginProxy(Proxy& proxy, const BodyCoupling& world) {
    proxy.velocity = proxy.moved = proxy.steady = proxy.changed = {};
    proxy.inverseMass = 0;
    proxy.wasTouched = 0;
    if (!world.isAwake(proxy.slot)) {
        return;
    }
    const WorldInverseMass mass = world.solver.inverseMass[proxy.slot];
    const float size = world.bodies.shapeData[proxy.slot].size();
    proxy.inverseMass = mass.linear;
    proxy.inverseInertia = mass.angular;
    proxy.locks = world.solver.substepStart[proxy.slot].locks();
    proxy.linearUnit = mad(traceOf(mass.angular), square(size), mass.linear);
    proxy.angularUnit = proxy.linearUnit / size;
    proxy.velocity = world.solver.substepStart[proxy.slot].twist();
    proxy.steady = allowedBy(proxy.locks, world.expectedChange(proxy.slot) - proxy.handed);
}

/// Adds the impulses that contacts have summed to its velocity, and returns them.
SCREE_HD Twist applyImpulses(Proxy& proxy) {
    const Twist impulse = proxy.takeImpulse(false);
    const Twist change = proxy.responseTo(impulse);
    proxy.velocity = proxy.velocity + change;
    proxy.changed = proxy.changed + change;
    return impulse;
}

/// After the contacts' warm start, in each of the group's substeps. Returns the impulse of that.
SCREE_HD Twist accelerateProxy(Proxy& proxy, const BodyCoupling& world, u32 substep, u32 substeps, bool beginsStep) {
    proxy.share = proxy.contacts;
    proxy.wasTouched |= proxy.contacts;
    proxy.contacts = 0;
    const Twist impulse = applyImpulses(proxy);
    if (substep == 0) {
        // The pull of joints is not known yet, so the best guess is that they bear the load.
        const bool isHeld = beginsStep && proxy.inverseMass > 0 && world.isSweptWithJoints(proxy.slot);
        proxy.steady = isHeld ? proxy.changed * -1 : proxy.steady * (1 / static_cast<float>(substeps));
    }
    proxy.velocity = proxy.velocity + proxy.steady;
    return impulse;
}

SCREE_HD void moveProxy(Proxy& proxy, float substep) {
    proxy.moved = proxy.moved + (proxy.velocity + proxy.responseTo(proxy.takeImpulse(true))) * substep;
}

SCREE_HD void finishProxy(Proxy& proxy, const BodyCoupling& world) {
    const Twist change = proxy.changed - proxy.handed;
    const auto isZero = [](Twist twist) { return squared(twist.linear) + squared(twist.angular) == 0; };
    if (proxy.inverseMass > 0 && proxy.wasTouched != 0) {
        world.push(proxy.slot, change, proxy.moved - proxy.velocity * world.settings->substep);
    } else if (!isZero(change)) {
        world.push(proxy.slot, change, {});
    }
    proxy.handed = proxy.changed;
}

}  // namespace scree::soft
