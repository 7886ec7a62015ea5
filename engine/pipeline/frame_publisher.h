#pragma once

#include <map>
#include <string_view>

#include "backend/backend.h"

namespace scree {

/// A frame in a claimed slot of the double buffer, before the device has filled it.
class FrameDraft {
public:
    using Buffers = std::map<std::string_view, Buffer<std::byte>>;

    FrameDraft(Memory& memory, Buffers& buffers) : memory_(memory), buffers_(buffers) {}

    /// The array of a new stream, for a job to fill. It is kept from frame to frame while the capacity stays the same.
    template <class T>
    T* addStream(const char* name, u32 count, u32 capacity) {
        SCREE_ASSERT(count <= capacity);
        Buffer<std::byte>& buffer = buffers_.try_emplace(name, memory_).first->second;
        buffer.resize(capacity * sizeof(T));
        frame.streams.push_back({name, buffer.data(), count, sizeof(T)});
        return reinterpret_cast<T*>(buffer.data());
    }

    Frame frame;
    std::vector<Job> jobs;

private:
    Memory& memory_;
    Buffers& buffers_;
};

/// The writer's side of the double buffer, and the memory of its two slots.
class FramePublisher {
public:
    explicit FramePublisher(Backend& backend) : backend_(backend) {}

    /// Claims the free slot, and lets `describe` add streams to it. Gives nothing while the slot is in use.
    std::optional<FrameDraft> claim(const std::function<void(FrameDraft&)>& describe);
    /// Only once the draft's jobs have run.
    void commit(Frame frame, u64 step);

    FrameExchange& exchange() { return exchange_; }

private:
    Backend& backend_;
    FrameExchange exchange_;
    std::array<FrameDraft::Buffers, 2> slots_;
};

}  // namespace scree
