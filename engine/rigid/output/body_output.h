#pragma once

#include "rigid/store/rigid_store.h"

namespace scree {

/// The bodies' streams in a published frame. `stepsToSleep` is zero while sleep is off.
void publishBodies(RigidStore& store, FrameDraft& draft, u32 copy, Gauge gauge, u32 stepsToSleep);

/// The arrays from which the host mirror is downloaded: transforms, and after them velocities if those are asked for.
/// They are separate from the columns, so that an edit cannot change a frame that is not yet downloaded.
class BodyMirror {
public:
    explicit BodyMirror(RigidStore& store) : store_(store) {}

    /// Sizes the arrays for the present switches and capacity.
    void plan();
    /// Where a step writes its transforms. Null while the mirror is off.
    [[nodiscard]] Transform* target(u32 lane) const { return lanes_.at(lane).data(); }
    /// These two are as in Subsystem.
    std::span<const std::byte> submit(Submission& submission) const;
    void describe(std::span<const std::byte> bytes, MirrorFrame& frame) const;

private:
    [[nodiscard]] u32 recordsPerBody() const;

    RigidStore& store_;
    std::array<Buffer<Transform>, kLanes> lanes_{Buffer<Transform>(store_.storage().memory),
                                                 Buffer<Transform>(store_.storage().memory)};
};

}  // namespace scree
