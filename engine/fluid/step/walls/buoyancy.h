#pragma once

// Particles differ from a liquid in two ways that grow with the pressure, and so can outweigh buoyancy in deep water.
// They cannot seep between two faces that touch, which are then pressed together like suction cups. And they jam: it
// takes a force to push a body through their layers, however slowly. So a body or a soft solid that is held in either
// way gets a further force, which never gives it more than Archimedes' principle does.

#include "fluid/step/step_arrays.h"

namespace scree::fluid {

/// What the particles have found of one body or solid in a substep.
struct Buoyancy {
    WideSum facing;  ///< The wet area times its normal.
    /// The integral of the lever along the level part of that normal, which is twice the volume under the surface
    /// however much of the top and the bottom is dry. Then the wet area, and that times the liquid's density.
    WideSum wet;
    u32 top;  ///< The wet area as it is seen from above, in units of 1 / kScale.
    AtomicMaximum pressure, viscosity;
    u32 sides;  ///< The ways in which a dry face may be pushed, as `sidesOf` gives them.

    /// What is known of the owner.
    struct Floater {
        float mass;
        float mostVolume;
        bool hasThatVolume;
        Vec3 half;      ///< Of its box along the world's axes.
        Vec3 centre;    ///< From the origin of the levers.
        Vec3 impulse;   ///< From the particles, in this substep.
        Vec3 velocity;  ///< With that.
        float inertia;  ///< Of what the help acts on.
    };

    /// A bit for each of +X, +Y, +Z, -X, -Y and -Z that the direction has a good part along.
    SCREE_HD static u32 sidesOf(Vec3 direction) {
        const auto bitsAbove = [](Vec3 v) {
            constexpr float kLeast = 0.3F;
            return (v.x > kLeast ? 1U : 0) | (v.y > kLeast ? 2U : 0) | (v.z > kLeast ? 4U : 0);
        };
        return bitsAbove(direction) | bitsAbove(-direction) << 3U;
    }

    SCREE_HD void add(Vec3 lever, Vec3 normal, Vec3 up, float area, float density) {
        facing.add(normal * area);
        fetchAdd(top, static_cast<u32>(max(dot(normal, up), 0.0F) * area * kScale));
        wet.add(Vec3{dot(lever, perpendicular(normal, up)), 1, density} * area);
    }

    /// `fall` is what gravity adds to a velocity in a substep.
    [[nodiscard]] SCREE_HD Vec3 help(const Floater& owner, Vec3 fall) const {
        const Vec3 sums = wet.get();
        if (!(sums.y > 0 && squared(fall) > 0)) {
            return Vec3(0);
        }
        const Vec3 up = directionOr(-fall, Vec3(0));
        // The particles lie off the surface, and so cover more than its area.
        const float size = (owner.half.x + owner.half.y + owner.half.z) / 3;
        const float toArea = square(size / (size + 0.42F));
        const Vec3 open = facing.get() * toArea;
        const Vec3 level = perpendicular(open, up);
        const Vec3 faces =
            4.0F * Vec3{owner.half.y * owner.half.z, owner.half.x * owner.half.z, owner.half.x * owner.half.y};
        const float section = dot(faces, abs(up));
        const float dryBelow = dot(open, up) / section;
        const Vec3 drySides = max(level, Vec3(0)) * bitsOf(sides & 7U) - min(level, Vec3(0)) * bitsOf(sides >> 3U);
        const float volume = 0.5F * (sums.x * toArea - dot(owner.centre, level) + dot(drySides, owner.half));
        const bool isCovered = dryBelow > -kDryShare &&
                               static_cast<float>(top) * toArea > kDryShare * kScale * section &&
                               volume > 0.3F * owner.mostVolume;
        const bool isExact = isCovered && owner.hasThatVolume;
        const float density = sums.z / sums.y;
        const float displaced = (isExact ? owner.mostVolume : min(volume, owner.mostVolume)) * density;
        const float excess = displaced - owner.mass;
        const float rise = signOf(excess);

        // Half of the speed at which the liquid's inertia or its viscosity would hold it.
        const float force = abs(excess) * length(fall);
        const float speed = 0.5F * min(sqrt(2 * force / (density * section)),
                                       force / max(4 * kFullTurn * largest(owner.half) * viscosity.get(), 1e-12F));
        const Vec3 lacking = -fall * displaced - owner.impulse;
        // More of its top than of its bottom is wet where it lies flush on something, without a corner between them.
        if (const u32 dry = sides | (dryBelow > kDryShare ? sidesOf(up) : 0); dry != 0 && excess > 0) {
            const float slow = min(speed, tuning::kSeepageSpeed * sqrt(length(fall)));
            const Vec3 most = faces * (2 * pressure.get() / toArea);
            const u32 ways = dry | (isCovered ? sidesOf(up) : 0);
            return clamp(lacking, -clamp((slow + owner.velocity) * owner.inertia, Vec3(0), most) * bitsOf(ways >> 3U),
                         clamp((slow - owner.velocity) * owner.inertia, Vec3(0), most) * bitsOf(ways & 7U));
        }
        if (!isCovered || dryBelow > kDryShare || (!isExact && abs(excess) < kVolumeError * displaced)) {
            return Vec3(0);
        }
        // It is left half of its net weight, so that the noise of the pressure adds nothing to a body that is held.
        const float wanted =
            min(rise * dot(lacking, up) - 0.5F * force, (speed - rise * dot(owner.velocity, up)) * owner.inertia);
        return up * (rise * clamp(wanted, 0.0F, tuning::kMostJamming * section * pressure.get()));
    }

private:
    static constexpr float kScale = 256;
    /// Of its section. Less is the unevenness of the particles.
    static constexpr float kDryShare = 0.25F;
    static constexpr float kVolumeError = 0.15F;
};

/// A soft solid's, with sums over the points that particles touch.
struct SolidBuoyancy : Buoyancy {
    WideSum impulse, momentum;
    WideSum moment;  ///< Their masses times their levers.
    WideSum mass;    ///< In its X.
};

}  // namespace scree::fluid
