#pragma once

#include <functional>
#include <memory>
#include <string>

#include "render/gl_objects.h"
#include "render/instances.h"
#include "render/transfer_path.h"

namespace scree {

/// A VBO of instances, ready to draw.
struct InstanceSet {
    GLuint buffer = 0;
    BatchRanges ranges{};
};

/// Brings the newest frame into a VBO. Use it only on the thread that owns the GL context.
class InstanceTransfer {
public:
    /// Says how far a frame's motion has got, from 0 to 1.
    using Blend = std::function<float(const Frame&)>;

    InstanceTransfer() = default;
    InstanceTransfer(const InstanceTransfer&) = delete;
    InstanceTransfer& operator=(const InstanceTransfer&) = delete;
    virtual ~InstanceTransfer() = default;

    /// Takes the nearest path to `wanted` that this machine has.
    virtual InstanceSet transfer(FrameExchange& frames, InstanceView view, const Blend& blend, TransferPath wanted) = 0;
    [[nodiscard]] virtual TransferPath pathFor(TransferPath wanted) const = 0;
    /// Why CUDA cannot write the VBO; empty if it can.
    [[nodiscard]] virtual std::string whyNoInterop() const = 0;
};

std::unique_ptr<InstanceTransfer> makeCpuTransfer();
std::unique_ptr<InstanceTransfer> makeCudaTransfer();

inline std::unique_ptr<InstanceTransfer> makeTransfer([[maybe_unused]] bool framesOnGpu) {
#if SCREE_HAS_CUDA
    if (framesOnGpu) {
        return makeCudaTransfer();
    }
#endif
    return makeCpuTransfer();
}

/// Replaces a VBO's contents from host memory. New storage each time lets GL go on drawing from the old.
inline InstanceSet uploadInstances(GLuint buffer, const Instance* instances, const BatchRanges& ranges) {
    u32 drawn = 1;
    for (u32 batch = 0; batch < kBatches; ++batch) {
        drawn = greater(drawn, ranges.at(batch).end);
    }
    glNamedBufferData(buffer, static_cast<GLsizeiptr>(drawn * sizeof(Instance)), instances, GL_STREAM_DRAW);
    return {buffer, ranges};
}

}  // namespace scree
