#pragma once

#include "scree/statistics.h"

namespace scree {

/// Keeps a reading that takes as long as many steps in a large world to a small share of the worker's time.
class TimeRation {
public:
    [[nodiscard]] bool isDue() const { return nowMilliseconds() >= dueAt_; }
    /// Whether the last reading was too quick to need a rest.
    [[nodiscard]] bool isFree() const { return rest_ <= 0; }

    template <class Read>
    auto spend(const Read& read) {
        constexpr double kFreeMilliseconds = 2;
        constexpr double kRestsPerReading = 20;
        const double begun = nowMilliseconds();
        auto result = read();
        rest_ = kRestsPerReading * (nowMilliseconds() - begun - kFreeMilliseconds);
        dueAt_ = begun + rest_;
        return result;
    }

private:
    double dueAt_ = 0, rest_ = 0;
};

}  // namespace scree
