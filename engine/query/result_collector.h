#pragma once

#include "backend/backend.h"

namespace scree {

/// Downloads what a stage between steps appends to its list `found`. Its buffer is kept, since the sandbox asks in
/// every frame.
class ResultCollector {
public:
    explicit ResultCollector(Backend& backend) : backend_(backend) {}

    /// Runs the stage again until its results fit: it grows the list on overflow, and shrinks the stage's ball while
    /// there are more than `most` results.
    template <class Stage>
    auto collect(u32 count, Stage stage, u32 most = kNone) {
        using T = std::remove_pointer_t<decltype(stage.found.items)>;
        constexpr std::size_t kLeastBytes = 1U << 16U;
        Memory& memory = backend_.memory();
        size_.resize(1);
        answers_.reserve(kLeastBytes);
        while (true) {
            const auto capacity = static_cast<u32>(std::min<std::size_t>(answers_.capacity() / sizeof(T), kNone));
            stage.found = {reinterpret_cast<T*>(answers_.data()), size_.data(), capacity};
            backend_.clear(size_.data());
            backend_.forEach(count, stage);
            const u64 size = memory.read(size_.data(), 1).front();
            if constexpr (requires { stage.ball; }) {
                if (size > most && stage.ball.radius > 1e-6F) {
                    stage.ball.radius *= 0.9F * std::cbrt(static_cast<float>(most) / static_cast<float>(size));
                    continue;
                }
            }
            if (size <= capacity) {
                return memory.read(stage.found.items, std::min<u64>(size, most));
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
