#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "scree/deformable.h"
#include "scree/events.h"
#include "scree/fluid.h"
#include "scree/forces.h"
#include "scree/joint.h"
#include "scree/settings.h"

namespace scree {

/// Rises with every change to the bits that a step gives.
inline constexpr std::uint32_t kPhysicsVersion = 9;

/// Whether a world restored from a snapshot of this physics version goes on bit for bit. If not, it drops the cache.
constexpr bool canContinue(std::uint32_t physicsVersion) {
    return physicsVersion == kPhysicsVersion;
}

/// A world between two steps. It is the same on every backend.
struct Snapshot {
    PhysicsSettings physics{};
    std::uint64_t step = 0;
    std::vector<BodyDef> bodies{};  ///< As they are now, in storage order.
    std::vector<BodyId> ids{};      ///< One for each body.
    std::vector<BodyId> freeIds{};  ///< The ids that later bodies will get, last first.

    std::uint32_t physicsVersion = kPhysicsVersion;
    /// The contacts, impulses and sleep timers that one step hands to the next. Only the physics version that wrote it
    /// can read it.
    std::vector<std::byte> cache{};

    std::vector<JointDef> joints{};
    std::vector<JointId> jointIds{};  ///< One for each joint, in rising order.
    JointId nextJointId{};
    std::vector<FieldDef> fields{};
    std::optional<Grab> grab{};
    std::vector<MaterialPair> materialPairs{};
    std::vector<ContactEvent> touching{};  ///< What has begun and not ended, as the last step left it.
    std::vector<CouplingDef> couplings{};

    std::vector<DeformableDef> deformables{};   ///< As they are now.
    std::vector<DeformableId> deformableIds{};  ///< One for each, in rising order.
    DeformableId nextDeformableId{};
    std::optional<PointGrab> pointGrab{};
    std::vector<std::byte> deformableCache{};  ///< As `cache`.

    std::vector<FluidDef> fluids{};   ///< As they are now, with `points` and no shape.
    std::vector<FluidId> fluidIds{};  ///< One for each, in rising order.
    FluidId nextFluidId{};
    std::vector<std::byte> fluidCache{};  ///< As `cache`.
};

/// Throws InputError, naming the cause, if a world would refuse this snapshot.
void validate(const Snapshot& snapshot);

}  // namespace scree
