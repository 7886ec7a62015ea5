#pragma once

#include "rigid/store/bodies/body_states.h"
#include "rigid/store/saving/step_cache.h"

namespace scree {

/// The rigid bodies between two steps, on the host.
struct RigidState final : SavedState {
    /// The bodies and joints as they were made, and their ids. States between two edits share it.
    std::shared_ptr<const Snapshot> definitions;
    BodyStates bodies;  ///< By slot. Empty while the definitions' own transforms and velocities still hold.
    JointProgress jointProgress;
    std::vector<FieldDef> fields;
    std::optional<Grab> grab;
    std::vector<MaterialPair> materialPairs;

    // Only with SaveDepth::Exact.
    std::vector<ContactEvent> touching;
    StepCache cache;

    /// It leaves out invalid bodies, which `restore` would refuse. The cache would then not match the bodies, so remove
    /// them before an exact save.
    void addTo(Snapshot& snapshot, SaveDepth depth) const override;
    [[nodiscard]] std::size_t bytes() const override;
};

}  // namespace scree
