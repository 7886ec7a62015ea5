#pragma once

// Combines two bodies' materials into a contact's friction and restitution.

#include "rigid/step/contacts/pairs.h"
#include "rigid/step/step_settings.h"

namespace scree {

SCREE_HD float combined(Combine mode, float a, float b, float usual) {
    switch (mode) {
        case Combine::Multiply:
            return a * b;
        case Combine::Maximum:
            return max(a, b);
        case Combine::Minimum:
            return min(a, b);
        case Combine::Average:
            return 0.5F * (a + b);
        default:
            return usual;
    }
}

/// The closing speed below which a contact does not bounce. `half` is the thinner body's half thickness.
SCREE_HD float bounceSpeedFor(float half, Vec3 normal, const StepSettings& settings) {
    const float gravity = max(abs(dot(settings.gravity, normal)), tolerance::kLeastBounceGravity);
    // A resting contact closes by up to a substep's gravity, whatever the user has asked for.
    const float least = 2 * gravity * settings.substep;
    return max(
        settings.bounceSpeed >= 0 ? settings.bounceSpeed : sqrt(2 * tolerance::kBounceDropShare * half * gravity),
        least);
}

/// The half thickness of the thinner of a pair's dynamic bodies.
SCREE_HD float thinnerDynamicOf(const BodyArrays& bodies, PairKey key) {
    const auto halfOf = [&](u32 slot) {
        const BodyShapeData data = loadWide(bodies.shapeData[slot]);
        return data.motion == Motion::Dynamic ? data.halfThickness() : kFar;
    };
    return min(halfOf(key.slotA()), halfOf(key.slotB()));
}

struct alignas(16) MaterialEntry {
    u32 ids;
    float friction, staticFriction, restitution;

    SCREE_HD static u32 idsOf(u32 a, u32 b) { return min(a, b) << 8U | max(a, b); }
};

struct MaterialTable {
    const MaterialEntry* sorted;
    u32 count;

    /// The table's entry for the two, or else what their own values give.
    [[nodiscard]] SCREE_HD MaterialEntry between(const SurfaceMaterial& a, const SurfaceMaterial& b) const {
        const u32 ids = MaterialEntry::idsOf(a.materialId, b.materialId);
        if (count > 0) {
            const MaterialEntry entry = sorted[binarySearch(count, [&](u32 i) { return sorted[i].ids <= ids; })];
            if (entry.ids == ids) {
                return entry;
            }
        }
        const auto frictionOf = [&](float ofA, float ofB) {
            return combined(max(a.frictionCombine, b.frictionCombine), ofA, ofB, sqrt(ofA * ofB));
        };
        return {ids, frictionOf(a.friction, b.friction), frictionOf(a.staticFriction, b.staticFriction),
                combined(max(a.restitutionCombine, b.restitutionCombine), a.restitution, b.restitution,
                         max(a.restitution, b.restitution))};
    }

    /// The same for a pair of this step. Only a detailed step has a table, or bodies with extras.
    template <bool kDetailed = true>
    [[nodiscard]] SCREE_HD MaterialEntry ofPair(const BodyArrays& bodies, const PairArrays& pairs, u32 pair,
                                                PairKey key) const {
        const BodyShapeData& a = bodies.shapeData[key.slotA()];
        const BodyShapeData& b = bodies.shapeData[key.slotB()];
        if (kDetailed && (a.hasExtras || b.hasExtras || count > 0)) {
            const PartIndices parts = pairs.parts[pair];
            return between(bodies.shapeOf(key.slotA()).material(parts.a),
                           bodies.shapeOf(key.slotB()).material(parts.b));
        }
        const float friction = sqrt(a.friction * b.friction);
        return {0, friction, friction, max(a.restitution, b.restitution)};
    }
};

}  // namespace scree
