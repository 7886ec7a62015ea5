#pragma once

#include "runtime/backend.h"

namespace scree {

/// Brings back what a stage between steps appends to a list. Its buffer is kept, since the sandbox asks in every frame.
class Collector {
public:
    explicit Collector(Backend& backend) : backend_(backend) {}

    /// Runs the stage until its answer fits: with more room, or past `most` with a smaller ball.
    template <class T, class Stage>
    std::vector<T> collect(u32 count, Stage stage, List<T> Stage::*list, u32 most = kNone) {
        constexpr std::size_t kLeastBytes = 1U << 16U;
        Memory& memory = backend_.memory();
        size_.resize(1);
        answers_.reserve(kLeastBytes);
        while (true) {
            const auto room = static_cast<u32>(std::min<std::size_t>(answers_.capacity() / sizeof(T), kNone));
            stage.*list = {reinterpret_cast<T*>(answers_.data()), size_.data(), room};
            backend_.clear(size_.data());
            backend_.edit(count, stage);
            const u64 size = memory.read(size_.data(), 1).front();
            if constexpr (requires { stage.ball; }) {
                if (size > most && stage.ball.radius > 1e-6F) {
                    stage.ball.radius *= 0.9F * std::cbrt(static_cast<float>(most) / static_cast<float>(size));
                    continue;
                }
            }
            if (size <= room) {
                return memory.read((stage.*list).items, std::min<u64>(size, most));
            }
            if (size > kNone) {
                throw OutOfMemory("the query has " + std::to_string(size) + " answers, which no list can hold");
            }
            answers_.resize(size * sizeof(T) * 5 / 4);
        }
    }

private:
    Backend& backend_;
    Buffer<u64> size_{backend_.memory()};
    Buffer<std::byte> answers_{backend_.memory()};
};

}  // namespace scree
