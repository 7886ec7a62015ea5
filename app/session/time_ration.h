#pragma once

#include "scree/statistics.h"

namespace scree {

/// Keeps a reading that takes as long as many steps in a large world to a small share of the worker's time.
class TimeRation {
public:
    [[nodiscard]] bool isDue() const { return nowMilliseconds() >= dueAt_; }

    template <class Read>
    auto spend(const Read& read) {
        constexpr double kFreeMilliseconds = 2;
        constexpr double kRestsPerReading = 20;
        const double begun = nowMilliseconds();
        auto result = read();
        dueAt_ = begun + kRestsPerReading * (nowMilliseconds() - begun - kFreeMilliseconds);
        return result;
    }

private:
    double dueAt_ = 0;
};

}  // namespace scree
