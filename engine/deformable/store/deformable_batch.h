#pragma once

#include "deformable/store/deformable_state.h"
#include "rigid/store/bodies/body_table.h"

namespace scree::soft {

/// All of a world's deformables in the backend's memory. An edit makes a new one.
class DeformableBatch {
public:
    /// Both copies get the state. There must be at least one object.
    DeformableBatch(Memory& memory, std::span<const Deformable> deformables, std::span<const Progress> progress);

    [[nodiscard]] DeformableArrays view(u32 copy) const;
    [[nodiscard]] const std::vector<Object>& objects() const { return objects_; }
    [[nodiscard]] bool uses(Integrator integrator) const;
    [[nodiscard]] bool hasPressure() const;

    /// These two need the steps in flight to have ended. `deformables` are those that it was made from.
    [[nodiscard]] std::vector<Progress> read(u32 copy, std::span<const Deformable> deformables) const;
    /// Finds the attached bodies' slots again. It writes to the device only if one has changed.
    void locateBodies(const BodyTable& bodies);

private:
    template <class T>
    const T* upload(const std::vector<T>& items);
    template <class T>
    void uploadState(T* DeformableArrays::*column, const std::vector<T>& items);
    void attach(std::span<const Deformable> deformables, CookedMesh& mesh);
    void uploadMesh(CookedMesh& mesh);
    void uploadProgress(std::span<const Progress> progress, const CookedMesh& mesh);

    Memory& memory_;
    std::deque<Buffer<std::byte>> buffers_;
    std::array<DeformableArrays, kLanes> views_{};
    std::vector<Object> objects_;
    std::vector<BodyId> attachedBodies_;
    std::vector<u32> attachedSlots_;
};

}  // namespace scree::soft
