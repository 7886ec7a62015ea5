#pragma once

#include <mutex>
#include <optional>
#include <utility>

namespace scree {

/// Carries the latest value from one thread to another.
template <class T>
class Mailbox {
public:
    /// Says whether it took the place of a value that was still waiting.
    bool put(T value) {
        const std::scoped_lock lock(mutex_);
        return std::exchange(value_, std::move(value)).has_value();
    }

    std::optional<T> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(value_, std::nullopt);
    }

    /// Leaves `target` as it is, and says so, if nothing is waiting.
    bool takeInto(T& target) {
        std::optional<T> taken = take();
        if (taken) {
            target = std::move(*taken);
        }
        return taken.has_value();
    }

private:
    std::mutex mutex_;
    std::optional<T> value_;
};

}  // namespace scree
