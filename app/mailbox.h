#pragma once

#include <mutex>
#include <optional>
#include <utility>

namespace scree {

/// Carries the latest value from one thread to another.
template <class T>
class Mailbox {
public:
    void put(T value) {
        const std::scoped_lock lock(mutex_);
        value_ = std::move(value);
    }

    std::optional<T> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(value_, std::nullopt);
    }

private:
    std::mutex mutex_;
    std::optional<T> value_;
};

}  // namespace scree
