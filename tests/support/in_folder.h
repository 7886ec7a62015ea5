#pragma once

#include <gmock/gmock.h>

#include <set>

#include "tests/support/process.h"

namespace scree::test {

/// Runs the program as a user's shell would, in a folder of the test's own.
class InFolder : public testing::Test {
protected:
    /// In the script, `scree` is the program under test, and `$SCREE` its path.
    [[nodiscard]] std::vector<std::string> shellCommand(const std::string& script) const {
        return {"env",
                "-C",
                folder.path(),
                "DISPLAY=",
                "SCREE=" + screeCommand({}).back(),
                "bash",
                "-c",
                "scree() { \"$SCREE\" \"$@\"; }; " + script};
    }
    [[nodiscard]] Outcome shell(const std::string& script) const { return Process(shellCommand(script)).wait(); }

    /// Hidden ones too.
    [[nodiscard]] std::set<std::string> files() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
            names.insert(entry.path().filename());
        }
        return names;
    }

    ScratchFolder folder;
};

MATCHER_P2(EndsWithStatus, status, message, "") {
    *result_listener << "its status is " << arg.status << ", after " << arg.err;
    return arg.status == status && arg.err.find(message) != std::string::npos;
}

}  // namespace scree::test
