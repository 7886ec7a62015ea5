#pragma once

#include <exception>
#include <string_view>

#include "app/cli/options.h"
#include "scree/world.h"

namespace scree {

/// What went wrong in a command that carries on regardless, so that one failure does not cost the other results.
class FailureLog {
public:
    /// Prints the message.
    void add(std::string_view message);

    /// Logs what the work throws. Returns whether it succeeded.
    template <class Work>
    bool attempt(const Work& work) {
        try {
            work();
            return true;
        } catch (const std::exception& error) {
            add(describe(error));
            return false;
        }
    }

    /// Logs each body and deformable that the world removes as not finite. The log must outlive the world.
    void watch(World& world);
    /// A body is removed only as the next step begins, so this looks at what the last one left.
    void checkFinalState(World& world);

    [[nodiscard]] ExitStatus status() const { return hasFailed_ ? kFailure : kSuccess; }
    static const char* describe(const std::exception& error);

private:
    bool hasFailed_ = false;
};

}  // namespace scree
