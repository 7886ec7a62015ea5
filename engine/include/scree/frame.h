#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>

#include "scree/body.h"

namespace scree {

using Clock = std::chrono::steady_clock;

struct alignas(16) Transform {
    Float3 position;
    std::uint32_t idIndex = 0;
    Rotation rotation;
};

/// One step's transforms in host memory, in no particular order.
struct MirrorFrame {
    std::uint64_t step = 0;
    std::span<const Transform> transforms;
};

/// All that a renderer needs of a body. Every shape is a box core, possibly flat, swollen by a radius.
struct alignas(16) FrameBody {
    Transform previous;
    Transform current;
    Float3 coreHalfExtents;
    float radius = 0;
    std::uint32_t colour = 0;
    ShapeType shape = ShapeType::Box;
    Motion motion = Motion::Dynamic;
};

struct Frame {
    const FrameBody* bodies = nullptr;
    std::uint32_t bodyCount = 0;
    bool onDevice = false;  ///< `bodies` is a CUDA device pointer.
    std::uint64_t step = 0;
    Clock::time_point publishedAt{};
};

/// The double buffer between one writer and its readers. Neither side ever waits for the other's work.
class FrameExchange {
public:
    /// Keeps a frame from being overwritten. Device work that reads it must end before the lease does.
    class Lease {
    public:
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease();
        const Frame& operator*() const { return frame_; }
        const Frame* operator->() const { return &frame_; }

    private:
        friend class FrameExchange;
        Lease(FrameExchange& exchange, unsigned slot, const Frame& frame)
            : exchange_(exchange), slot_(slot), frame_(frame) {}
        FrameExchange& exchange_;
        unsigned slot_;
        Frame frame_;
    };

    /// The newest finished frame; an empty one before the first.
    Lease newest();

    /// The slot to fill next, or nothing while it is being read or filled.
    std::optional<unsigned> claim();
    void commit(const Frame& frame);
    void abandon();

private:
    std::mutex mutex_;
    std::array<Frame, 2> frames_{};
    std::array<unsigned, 2> readers_{};
    unsigned newest_ = 0;
    bool claimed_ = false;
};

}  // namespace scree
