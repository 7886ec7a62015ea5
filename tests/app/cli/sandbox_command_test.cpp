#include <csignal>

#include "app/sandbox/preferences.h"
#include "scree/scene.h"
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

/// On one thread, its fourth step takes thousands of times as long as the others.
class SlowStep : public Window {
protected:
    [[nodiscard]] std::vector<std::string> slowSandbox(std::vector<std::string> arguments) const {
        const std::string scene = workingFolder.write("slow.json", R"({"timestep": 1e-5,
            "bodies": [{"shape": {"type": "plane"}, "motion": "static"}],
            "fluids": [{"shape": {"type": "box", "half_extents": [0.2, 0.2, 0.2]}, "spacing": 0.01,
                        "position": [0, 0.2, 0], "velocity": [30, 0, 0]}],
            "script": [{"step": 3, "physics": {"timestep": 1}}]})");
        arguments.insert(arguments.end(), {scene, "--backend", "cpu", "--threads", "1", "--size", "320x200"});
        return sandbox(arguments);
    }

    bool awaitSlowStep() {
        return awaitScene("slow.json") && eventually([&] { return ui().step == 3; });
    }

    void expectToEndWithItsOutputs(const std::function<void(const Process&)>& close) {
        Process process(slowSandbox({"--record", "a.scree", "--screenshot", "a.png"}));
        ASSERT_TRUE(awaitSlowStep()) << process.errSoFar();
        close(process);
        const Outcome outcome = process.wait();
        ASSERT_THAT(outcome, EndsWithStatus(0, "has no hash"));
        EXPECT_EQ(outcome.number("step"), 3);
        EXPECT_EQ(loadScene(workingFolder / "a.scree").ending, (Ending{3, ""}));
        EXPECT_THAT(workingFolder.read("a.png"), testing::StartsWith("\x89PNG"));
    }
};

TEST_F(SlowStep, DoesNotHoldUpClosingOrCostAnOutput) {
    expectToEndWithItsOutputs([&](const Process&) {
        tap("c");
        tap("ctrl+q");
    });
    EXPECT_TRUE(loadPreferences(workingFolder / "scree/settings.json").flyCamera);
}

TEST_F(SlowStep, DoesNotHoldUpASignalOrCostAnOutput) {
    expectToEndWithItsOutputs([](const Process& process) { process.signal(SIGTERM); });
}

TEST_F(SlowStep, KeepsOnlyTheProcessAndNotTheWindowForAFileThatIsOwed) {
    Process process(slowSandbox({}));
    ASSERT_TRUE(awaitSlowStep()) << process.errSoFar();
    EXPECT_TRUE(isOnScreen());
    tap("ctrl+r");
    tap("ctrl+q");
    EXPECT_TRUE(eventually([&] { return process.errSoFar().find("a file to write") != std::string::npos; }));
    EXPECT_FALSE(isOnScreen());
    process.signal(SIGKILL);
    EXPECT_EQ(process.wait().out, "");
}

}  // namespace
}  // namespace scree::test
