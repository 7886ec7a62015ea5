#include <csignal>

#include "tests/support/in_folder.h"
#include "tests/support/window_fixture.h"

namespace scree::test {
namespace {

TEST_F(Window, AnOutputThatCannotBeWrittenFailsTheSandboxAndLeavesTheOther) {
    for (const auto& [record, screenshot, kept] :
         {std::tuple("/dev/full", "a.png", "a.png"), {"a.scree", "/dev/full", "a.scree"}}) {
        Process process(sandbox({"pyramid-20", "--size", "320x200", "--record", record, "--screenshot", screenshot}));
        ASSERT_TRUE(awaitScene("pyramid-20"));
        process.signal(SIGTERM);
        EXPECT_THAT(process.wait(), EndsWithStatus(1, "cannot write /dev/full"));
        EXPECT_TRUE(std::filesystem::exists(workingFolder / kept));
    }
}

}  // namespace
}  // namespace scree::test
