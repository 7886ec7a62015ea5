#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "render/fluid/fluid_job.h"
#include "render/gl/gl_objects.h"
#include "render/skin/skin_layout.h"
#include "render/transfer/transfer_path.h"

namespace scree {

/// A VBO with the output of a SkinJob. It is zero for a frame without deformables.
struct SkinSet {
    GLuint buffer = 0;
    SkinCounts counts{};
    SkinRanges ranges{};
};

/// A VBO with the sprites of a FluidJob. It is zero for a frame without particles.
struct FluidSet {
    GLuint buffer = 0;
    FluidCounts counts{};
    float spacing = 0;
    FluidLook look = FluidLook::Surface;
    float ripplePhase = 0;  ///< In turns. It follows the world's time, so ripples stop when that does.
};

FluidSet fluidSetOf(GLuint buffer, const FluidJob& job, const FluidCounts& counts, std::uint64_t step);

/// A VBO of instances, ready to draw.
struct InstanceSet {
    GLuint buffer = 0;
    std::vector<BatchRange> ranges{};
    std::shared_ptr<const ModelList> models{};
    std::uint64_t step = 0;
    SkinSet skins{};
    FluidSet fluid{};

    [[nodiscard]] BatchRange rangeAt(u32 slot) const { return slot < ranges.size() ? ranges[slot] : BatchRange{}; }
    [[nodiscard]] BatchRange rangeOf(Batch batch) const { return rangeAt(static_cast<u32>(batch)); }
};

/// Brings the newest frame into VBOs. Use it only on the thread that owns the GL context.
class InstanceTransfer {
public:
    /// Says how far a frame's motion has got, from 0 to 1.
    using Blend = std::function<float(const Frame&)>;

    InstanceTransfer() = default;
    InstanceTransfer(const InstanceTransfer&) = delete;
    InstanceTransfer& operator=(const InstanceTransfer&) = delete;
    virtual ~InstanceTransfer() = default;

    /// Takes the nearest path to `wanted` that this machine has. Throws OutOfMemory if the instances do not fit.
    virtual InstanceSet transfer(FrameExchange& frames, InstanceView view, const Blend& blend, TransferPath wanted) = 0;
    [[nodiscard]] virtual TransferPath pathFor(TransferPath wanted) const = 0;
    /// Why CUDA cannot write the VBO; empty if it can.
    [[nodiscard]] virtual std::string whyNoInterop() const = 0;
};

/// What the VBOs are called when they do not fit.
inline constexpr std::string_view kInstancesName = "the bodies' instances";
inline constexpr std::string_view kSkinsName = "the deformables' triangles";
inline constexpr std::string_view kFluidName = "the fluids' particles";

/// A transfer for frames on this CUDA device, or in host memory if it is negative.
std::unique_ptr<InstanceTransfer> makeTransfer(int device);
std::unique_ptr<InstanceTransfer> makeCpuTransfer();
std::unique_ptr<InstanceTransfer> makeCudaTransfer(int device);

/// Replaces a VBO's contents from host memory. New storage each time lets GL go on drawing from the old.
InstanceSet uploadInstances(InstanceSet set, const Instance* instances);
void uploadSkins(const SkinSet& skins, const SkinVertex* output);
void uploadFluid(const FluidSet& fluid, const FluidSprite* sprites);

}  // namespace scree
