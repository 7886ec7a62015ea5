#pragma once

#include <chrono>
#include <thread>

namespace scree::test {

/// Waits for another thread or process. The limit only turns a hang into a failure.
template <class Condition>
bool eventually(const Condition& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return true;
}

}  // namespace scree::test
