#include <gmock/gmock.h>
#include <rapidjson/document.h>

#include <csignal>
#include <set>

#include "scenes/samples/catalogue.h"
#include "scree/save.h"
#include "tests/support/eventually.h"
#include "tests/support/process.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(CommandLine, RunReportsAndDumps) {
    const ScratchFolder folder;
    const std::string scene =
        folder.write("a {b} %s.json", R"({"bodies": [{"shape": {"type": "sphere", "radius": 1}}]})");
    const Outcome run = runScree({"run", "--backend", "cpu", scene, "--steps", "60", "--dump", folder / "out.csv"});
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(run.field("backend"), "\"cpu\"");
    EXPECT_EQ(run.number("bodies"), 1);
    EXPECT_EQ(run.number("steps"), 60);
    EXPECT_EQ(run.field("hash"), '"' + hashAfter({}, loadScene(scene), 60) + '"');
    for (const char* key : {"mean_ms", "last_half_median_ms", "p99_ms", "max_ms", "memory_bytes"}) {
        EXPECT_GT(run.number(key), 0) << key;
    }
    EXPECT_THAT(folder.read("out.csv"), HasSubstr("wz\n0,0,-4.90499"));
}

TEST(CommandLine, AutoSaysWhichBackendItTook) {
    const Outcome run = runScree({"run", "pyramid-20", "--steps", "0"});
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.err, HasSubstr(probeGpu().gpu ? "using CUDA" : "using the CPU, because"));
}

TEST(CommandLine, ListsHelpsAndInforms) {
    const std::string list = '\n' + runScree({"list"}).out;
    for (const CatalogueEntry& entry : catalogue()) {
        EXPECT_THAT(list, HasSubstr('\n' + std::string(entry.name) + ' '));
    }
    EXPECT_THAT(runScree({"--version"}).out, StartsWith("scree 0."));
    EXPECT_THAT(runScree({"run", "--help"}).out, HasSubstr("--dump"));
    const Outcome info = runScree({"info"});
    EXPECT_EQ(info.status, 0);
    for (const char* line : {"GPU:", "Driver:", "GL renderer:", "Transfer path:", "Copy engines:", "Copy overlap:"}) {
        EXPECT_THAT(info.out, HasSubstr(line));
    }
}

TEST(CommandLine, BadInputNamesItsCauseAndExitsWithTwo) {
    const ScratchFolder folder;
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"run"}, "scene is required"},
        {{"run", "pile-9k"}, "no scene or file named \"pile-9k\""},
        {{"pile-9k"}, "no scene or file named \"pile-9k\""},
        {{"run", folder / "gone.json"}, "gone.json: No such file"},
        {{"run", folder.write("cut.json", "{\"bodies\": [")}, "cut.json: line 1"},
        {{"run", "pile-512", "--steps", "-1"}, "--steps takes a whole number"},
        {{"run", "pile-512", "--backend", "vulkan"}, "vulkan"},
        {{"run", "pile-512", "--dump", folder / "no/a.csv"}, "cannot write"},
        {{"run", "pile-512", "--device", "-1"}, "--device takes a whole number"},
        {{"--size", "big"}, "--size takes"},
        {{"--frobnicate"}, "--frobnicate"},
    };
    for (const auto& [arguments, cause] : cases) {
        const Outcome outcome = runScree(arguments);
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(outcome.out, "");
    }
}

TEST(CommandLine, AMissingDisplayOrGpuExitsWithOne) {
    const Outcome window = runScree({"--frames", "1"});
    EXPECT_EQ(window.status, 1);
    EXPECT_THAT(window.err, HasSubstr("cannot open a display"));
    const Outcome cuda =
        Process(screeCommand({"run", "pile-512", "--backend", "cuda"}, {"CUDA_VISIBLE_DEVICES="})).wait();
    EXPECT_EQ(cuda.status, 1);
    EXPECT_THAT(cuda.err, HasSubstr("the CUDA backend cannot be used"));
}

TEST(CommandLine, AnInterruptedRunStillWritesItsOutputs) {
    const ScratchFolder folder;
    Process process(screeCommand({"run", "pyramid-20", "--steps", "999999999", "--dump", folder / "a.csv"}));
    ASSERT_TRUE(eventually([&] { return !process.errSoFar().empty(); }));
    process.signal(SIGINT);
    const Outcome run = process.wait();
    EXPECT_THAT(run.err, HasSubstr("interrupted after " + run.field("steps")));
    EXPECT_EQ(std::ranges::count(folder.read("a.csv"), '\n'), 212);
}

TEST(CommandLine, ARunSavedHalfwayGoesOnToTheSameHash) {
    const ScratchFolder folder;
    ASSERT_EQ(runScree({"run", "mixed-512", "--steps", "50", "--sleep", "on", "--save", folder / "a.scree"}).status, 0);
    EXPECT_EQ(runScree({"run", folder / "a.scree", "--steps", "30", "--backend", "cpu"}).field("hash"),
              runScree({"run", "mixed-512", "--steps", "80", "--sleep", "on"}).field("hash"));
}

TEST(CommandLine, ARecordingFailsOnlyOnAHashThatCouldHaveMatched) {
    const ScratchFolder folder;
    World world;
    resetWorld(world, smallHeap());
    Snapshot start = world.snapshot();
    const auto replay = [&] {
        Scene recording = captureScene(start);
        recording.ending = Ending{5, "0123456789abcdef"};
        saveScene(folder / "a.scree", recording);
        return runScree({"run", folder / "a.scree"});
    };
    EXPECT_EQ(replay().status, 1);
    start.physicsVersion = kPhysicsVersion - 1;
    const Outcome older = replay();
    EXPECT_EQ(older.status, 0);
    EXPECT_EQ(older.number("steps"), 5);
    EXPECT_THAT(older.err, HasSubstr("cannot match"));
    EXPECT_EQ(runScree({"run", folder / "a.scree", "--save", folder / "a.scree"}).status, 2);
}

TEST(CommandLine, VerifyFindsTheBackendsIdentical) {
    const Outcome verify =
        runScree({"verify", "mixed-512", "--steps", "60", "--backend", probeGpu().gpu ? "cuda" : "cpu"});
    EXPECT_EQ(verify.status, 0) << verify.err;
    EXPECT_EQ(verify.field("identical"), "true");
    EXPECT_EQ(verify.number("step"), 60);
}

TEST(CommandLine, ADeviceErrorLeavesARescueFileThatRuns) {
    const ScratchFolder folder;
    const Outcome run =
        Process(screeCommand({"run", "pyramid-20", "--fail-at-step", "9"}, {"-C", folder.path()})).wait();
    EXPECT_EQ(run.status, 1);
    const std::string rescue = std::filesystem::directory_iterator(folder.path())->path();
    EXPECT_THAT(run.err, HasSubstr("is saved as " + rescue));
    EXPECT_EQ(runScree({"run", rescue, "--steps", "1", "--backend", "cpu"}).number("bodies"), 211);
}

TEST(CommandLine, ARunWithoutMemoryGivesTheSizes) {
    const Outcome run = runScree({"run", "pile-64k", "--memory-limit", "50"});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr("64005 bodies need about 225 MB"));
}

TEST(CommandLine, ATraceHasEveryLaneAndStage) {
    const ScratchFolder folder;
    ASSERT_EQ(runScree({"run", "pile-512", "--steps", "3", "--trace", folder / "t.json"}).status, 0);
    rapidjson::Document trace;
    ASSERT_FALSE(trace.Parse(folder.read("t.json").c_str()).HasParseError());
    std::multiset<std::string> names;
    for (const rapidjson::Value& event : trace["traceEvents"].GetArray()) {
        names.emplace(event["name"].GetString());
    }
    EXPECT_EQ(names.count("thread_name"), 4);
    EXPECT_EQ(names.count("Solve"), 3);
    EXPECT_EQ(names.count("Enqueue"), 3);
    EXPECT_EQ(names.count("build manifolds"), 3);
}

TEST(CommandLine, BenchReportsStagesAndQuality) {
    const Outcome bench = runScree({"bench", "pyramid-20", "--steps", "20", "--backend", "cpu", "--json"});
    ASSERT_EQ(bench.status, 0) << bench.err;
    EXPECT_GT(bench.number("stages_ms/Solve"), 0);
    EXPECT_LT(bench.number("engines/Scree CPU/moved_max_m"), 0.01);
    EXPECT_NEAR(bench.number("engines/Scree CPU/mean_height_m"), 6.83, 0.01);
    EXPECT_THAT(runScree({"bench", "pyramid-20", "--steps", "4"}).out, HasSubstr("overlap mm"));
}

TEST(CommandLine, OnOneStreamNoCopyIsHiddenOnTheGpu) {
    SCREE_SKIP_WITHOUT_GPU();
    const Outcome on = runScree({"run", "pile-4k", "--steps", "200", "--mirror"});
    const Outcome off = runScree({"run", "pile-4k", "--steps", "200", "--mirror", "--overlap", "off"});
    EXPECT_GT(on.number("copy_hidden"), 0);
    EXPECT_EQ(off.number("copy_hidden"), 0);
    EXPECT_GT(off.number("copy_ms"), 0);
    EXPECT_EQ(on.field("hash"), off.field("hash"));
}

}  // namespace
}  // namespace scree::test
