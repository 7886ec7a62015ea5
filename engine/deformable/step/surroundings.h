#pragma once

// What acts on a point besides elasticity and contacts. It is worked out for each of the world's substeps.

#include "deformable/step/step_arrays.h"

namespace scree::soft {

struct SurroundingsStage : StepStage {
    Vector* external;  ///< An acceleration, and the rate of linear damping.

    /// Adds to a point's inertia, and returns the share of it that is its own. See WallSolver.
    [[nodiscard]] SCREE_HD float lend(u32 point, float mass) const {
        const float inverseMass = all.rest[point].inverseMass;
        const float lightness = 1 / mad(mass, inverseMass, 1);
        all.motions[point].inverseMass = inverseMass * lightness;
        return lightness;
    }

    /// `state` is the copy that holds the points now, and `lightness` is what `lend` has returned.
    SCREE_HD void survey(u32 point, const DeformableArrays& state, Vec3 velocity, float lightness) const {
        const Position position = loadWide(state.positions[point]);
        const Object& object = all.objects[position.object];
        Vec3 air = object.wind;
        Vec3 acceleration = mad(settings().gravity, object.gravityFactor, grabbing(point, state, object, velocity));
        for (u32 i = 0; i < world.forces->fieldCount; ++i) {
            const FieldDef& field = world.forces->fields[i];
            if (const float share = min(2 * shareWithin(field.reach, position.high), 1.0F); share > 0) {
                if (field.type == FieldType::Wind && object.airDrag > 0) {
                    air = mad(toVec3(field.direction), field.strength * share, air);
                } else {
                    const Vec3 offset = position.high - toVec3(field.reach.centre);
                    acceleration =
                        mad(accelerationOf(field, offset, velocity, settings().substep), share, acceleration);
                }
                raiseFlag(work[position.object].isDisturbed);
            }
        }
        if (object.airDrag > 0 || object.pressure != 0) {
            const Exposure exposure = exposureOf(point, state, object, air - velocity);
            // The air cannot carry a point past its own speed within the substep.
            const Vec3 drag =
                exposure.drag * (0.5F * tuning::kAirDensity * object.airDrag * all.rest[point].inverseMass);
            acceleration += limitLength(drag, 0.5F * length(air - velocity) * settings().substepRate);
            if (object.pressure != 0) {
                const float volume = dot(between(state.positions[object.points.begin], position), exposure.area) / 3;
                fetchAdd(work[position.object].volumeSum,
                         static_cast<i64>(clamp(volume / object.mostVolume, -1e3F, 1e3F) * kVolumeScale));
            }
        }
        storeWide(external[point], {acceleration * lightness, object.stability.linearDamping * lightness});
    }

    static constexpr float kVolumeScale = 0x1p30F;

private:
    /// A point's share of the surface around it.
    struct Exposure {
        Vec3 area{0};
        Vec3 drag{0};  ///< Over half the air's density and the drag coefficient.
    };

    [[nodiscard]] SCREE_HD Exposure exposureOf(u32 point, const DeformableArrays& state, const Object& object,
                                               Vec3 air) const {
        Exposure exposure;
        const RestPoint rest = all.rest[point];
        const float speed = length(air);
        for (u32 i = rest.firstPrimitive; i < rest.firstPrimitive + rest.primitiveCount; ++i) {
            const Primitive primitive = loadWide(all.primitives[all.primitivesOfPoints[i]]);
            const auto [edge, other] = state.edgesOf(primitive);
            const Vec3 area = cross(edge, other) * (1.0F / 6);
            if (state.isTorn(primitive)) {
                exposure.drag += air * (speed * square(object.radius));
                continue;
            }
            exposure.area += area;
            if (object.airDrag == 0) {
                continue;
            }
            const bool isSegment = primitive.isSegment();
            const Vec3 axis = directionOr(select(isSegment, edge, area), Vec3(0));
            const Vec3 across = select(isSegment, perpendicular(air, axis), axis * dot(axis, air));
            // A solid shows the air its front and its back.
            const float size = isSegment ? length(edge) * object.radius : length(area) * (object.isSolid() ? 0.5F : 1);
            exposure.drag += mad(air - across, tuning::kSkinFrictionShare, across) * (speed * size * rest.exposure);
        }
        return exposure;
    }

    [[nodiscard]] SCREE_HD Vec3 grabbing(u32 point, const DeformableArrays& state, const Object& object,
                                         Vec3 velocity) const {
        const u32 held = control->held.point;
        if (held < object.points.begin || held >= object.points.end) {
            return Vec3(0);
        }
        raiseFlag(work[state.positions[point].object].isDisturbed);
        const float reach = object.size * (object.isSolid() ? tuning::kSolidGrabShare : tuning::kGrabShare);
        const float share = max(1 - squared(all.rest[point].place - all.rest[held].place) / square(reach), 0.0F);
        const float rate = min(tuning::kGrabRate, 0.3F * settings().substepRate);
        const Vec3 wanted = (control->held.target - state.positions[held].high) * (0.1F * rate);
        return (limitLength(wanted, tuning::kGrabSpeed) - velocity) * (rate * share);
    }
};

}  // namespace scree::soft
