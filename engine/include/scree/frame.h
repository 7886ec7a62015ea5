#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "scree/body.h"

namespace scree {

using Clock = std::chrono::steady_clock;

struct alignas(16) Transform {
    Float3 position;
    std::uint32_t idIndex = 0;
    Rotation rotation;
};

/// Of the centre of mass, in world space.
struct BodyVelocity {
    alignas(16) Float3 linear;
    alignas(16) Float3 angular;
};

/// One step's transforms in host memory, in no particular order.
struct MirrorFrame {
    std::uint64_t step = 0;
    std::span<const Transform> transforms;
    std::span<const BodyVelocity> velocities{};  ///< In the same order, with PipelineSwitches::velocities.
};

/// What FrameBody::gauge holds.
enum class Gauge : std::uint8_t {
    None,
    Speed,         ///< Metres a second.
    ContactForce,  ///< The sum over the body's contacts, in its own weights on Earth.
    Island,        ///< A number that touching or jointed bodies share.
    Sleep,         ///< From 0 for a moving body to 1 for one at rest; 2 once it sleeps.
    Strain,        ///< Of deformables, as FramePoint::strain. Bodies have none.
    Pressure,      ///< Of fluids, in pascals. Other matter has none.
};

using ModelList = std::vector<std::shared_ptr<const Model>>;
struct FrameDeformable;
struct FrameFluid;

/// All that a renderer needs of a body. Its shape is a box, possibly flat, with a rounding radius added all round. If
/// it has a model, that reaches no farther from the origin than the corners of the box do.
struct alignas(16) FrameBody {
    Transform previous;
    Transform current;
    Float3 coreHalfExtents;
    float radius = 0;
    std::uint32_t colour = 0;
    ShapeType shape = ShapeType::Box;
    Motion motion = Motion::Dynamic;
    Finish finish = Finish::Satin;
    bool frozen = false;
    std::uint32_t model = 0;  ///< One more than its place in Frame::models, or zero.
    float gauge = 0;
};

/// The colour of a body that was given none.
constexpr std::uint32_t usualColour(Motion motion, std::uint32_t idIndex) {
    if (motion != Motion::Dynamic) {
        return motion == Motion::Static ? 0xFFB4B2ACU : 0xFF3C4654U;
    }
    // Eight colours, a byte of each in every word, so that on a GPU none of it lives in local memory.
    constexpr std::uint64_t kRed = 0xE8F2E92A3DF0C45EU;
    constexpr std::uint64_t kGreen = 0x6FA2C49D6EE64AB4U;
    constexpr std::uint64_t kBlue = 0x4C5C648F96D244C4U;
    const std::uint32_t mixed = (idIndex + 1) * 0x9E3779B1U;
    const std::uint32_t shift = ((mixed ^ mixed >> 15U) * 0x85EBCA6BU >> 29U) * 8;
    return static_cast<std::uint32_t>(0xFF000000U | (kRed >> shift & 255U) << 16U | (kGreen >> shift & 255U) << 8U |
                                      (kBlue >> shift & 255U));
}

/// One array of a frame. Each kind of matter publishes its own, under names of its own.
struct VertexStream {
    const char* name = "";  ///< It has static storage.
    const void* items = nullptr;
    std::uint32_t count = 0;
    std::uint32_t itemBytes = 0;
};

struct Frame {
    const FrameBody* bodies = nullptr;
    std::uint32_t bodyCount = 0;
    bool onDevice = false;  ///< `bodies` is a CUDA device pointer.
    std::uint64_t step = 0;
    Clock::time_point publishedAt{};
    std::shared_ptr<const ModelList> models{};  ///< On the host. It, and any of its entries, may be null.
    Gauge gauge = Gauge::None;
    const BodyVelocity* velocities =
        nullptr;                          ///< Where `bodies` is and in its order, with PipelineSwitches::velocities.
    int device = -1;                      ///< The number of the GPU that holds the arrays, or -1 on the CPU.
    std::vector<VertexStream> streams{};  ///< All of its arrays, "bodies" and "velocities" among them.
    /// `bodies` goes on with this many wheels, in no order. Each has the `idIndex` of its vehicle.
    std::uint32_t wheelCount = 0;
    /// On the host, and null if there are none. It is the same list until they are edited.
    std::shared_ptr<const std::vector<FrameDeformable>> deformables{};
    std::shared_ptr<const std::vector<FrameFluid>> fluids{};  ///< Likewise.

    [[nodiscard]] std::uint32_t drawnCount() const { return bodyCount + wheelCount; }
    /// An empty one if the frame has no stream of that name.
    [[nodiscard]] VertexStream stream(std::string_view name) const;
    /// Copies on the host, from either backend, while the frame is leased. They wait for no step.
    [[nodiscard]] std::vector<FrameBody> readBodies() const;
    [[nodiscard]] std::vector<BodyVelocity> readVelocities() const;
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
