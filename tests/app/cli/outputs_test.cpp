// No output destroys another file, and no failure or signal costs more than it must.

#include <csignal>

#include "scree/scene.h"
#include "scree/shapes.h"
#include "tests/support/eventually.h"
#include "tests/support/in_folder.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kOneBall = R"({"bodies": [{"shape": {"type": "sphere", "radius": 1}}]})";

class Outputs : public InFolder {
protected:
    Outputs() { writeFile(folder / "in.json", kOneBall); }

    /// Sends the signals to a run that would take hours, once it has begun to listen for them.
    [[nodiscard]] Outcome interrupt(const std::string& arguments, std::initializer_list<int> signals) const {
        Process process(shellCommand("exec env --default-signal \"$SCREE\" run pyramid-20 " + arguments));
        EXPECT_TRUE(eventually([&] { return !process.errSoFar().empty(); }));
        for (const int number : signals) {
            process.signal(number);
        }
        return process.wait();
    }
};

TEST_F(Outputs, NoneOverwritesTheSceneUnderAnyOfItsNames) {
    ASSERT_EQ(
        shell("mkdir sub; ln -s in.json soft.csv; ln in.json hard.scree; ln in.json hard.png; ln -s . here").status, 0);
    for (const char* command :
         {"run in.json --trace in.json", "run in.json --save ./sub/../in.json", "run in.json --dump soft.csv",
          "run in.json --save hard.scree", "run soft.csv --trace here/in.json", "run in.json --dump - >> in.json",
          "run /dev/stdin --trace in.json < in.json", "render in.json --out hard.png", "in.json --record hard.scree",
          "in.json --screenshot hard.png"}) {
        EXPECT_THAT(shell(std::string("scree ") + command), EndsWithStatus(2, "which the scene is read from"))
            << command;
        EXPECT_EQ(folder.read("in.json"), kOneBall) << command;
    }
}

TEST_F(Outputs, NoneOverwritesAFileThatTheSceneRefersTo) {
    writeFile(folder / "a.obj", "mtllib colours.txt\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    writeFile(folder / "colours.txt", "newmtl red\n");
    EXPECT_THAT(shell("scree run a.obj --dump colours.txt"), EndsWithStatus(2, "would overwrite colours.txt"));

    std::string gltf = readFile(dataFile("../../examples/ball.gltf"), 1U << 20U);
    writeFile(folder / "a.gltf", gltf.insert(1, R"("buffers": [{"uri": "my%20data.npy", "byteLength": 4}],)"));
    writeFile(folder / "my data.npy", "1234");
    EXPECT_THAT(shell("scree run a.gltf --bake 'my data.npy'"), EndsWithStatus(2, "which the scene is read from"));

    writeFile(folder / "b.gltf", gltf.insert(1, R"("images": [{"uri": "wood-00001.png"}],)"));
    writeFile(folder / "wood-00001.png", "a texture");
    for (const std::string name : {"wood-00001.png", "wood.mp4"}) {
        EXPECT_THAT(shell("scree render b.gltf --out " + name), EndsWithStatus(2, "which the scene is read from"));
    }
}

TEST_F(Outputs, TwoMayNotShareAFile) {
    ASSERT_EQ(shell("ln -s new.json link.csv; ln -s . here; touch old.csv; ln old.csv twin.json").status, 0);
    for (const char* options : {"--save new.json --trace new.json", "--save here/new.json --dump link.csv",
                                "--dump old.csv --trace twin.json", "--dump - --trace /dev/stdout"}) {
        EXPECT_THAT(shell(std::string("scree run in.json ") + options), EndsWithStatus(2, "are the same file"))
            << options;
    }
    EXPECT_THAT(shell("scree --record a --screenshot ./a"), EndsWithStatus(2, "are the same file"));
    EXPECT_EQ(shell("scree run in.json --steps 1 --dump /dev/null --trace /dev/null").status, 0);
}

TEST_F(Outputs, ASnapshotMayBeSavedOverItself) {
    const Outcome run =
        shell("scree run in.json --steps 3 --save a.scree && scree run a.scree --steps 4 --save a.scree");
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(loadScene(folder / "a.scree").snapshot->step, 7);
}

TEST_F(Outputs, AnInheritedDescriptorIsAppendedTo) {
    for (const char* options : {"--dump - >> log", "--dump /dev/stdout >> log", "--dump log >> log",
                                "--dump /dev/fd/7 7>> log", "--dump /dev/stderr 2>> log"}) {
        writeFile(folder / "log", "earlier\n");
        EXPECT_EQ(shell(std::string("scree run in.json --backend cpu --steps 1 ") + options).status, 0) << options;
        EXPECT_THAT(folder.read("log"), StartsWith("earlier\nid,x,y,z")) << options;
    }
    const Outcome piped = shell("scree run in.json --steps 1 --dump - | cat");
    EXPECT_THAT(piped.out, StartsWith("id,x,y,z"));
    EXPECT_EQ(piped.number("steps"), 1);
    EXPECT_THAT(shell("scree run in.json --save a.scree --dump /dev/fd/3 3>&-"), EndsWithStatus(2, "cannot write"));
    EXPECT_THAT(files(), ElementsAre("in.json", "log"));
}

TEST_F(Outputs, NoTextLandsInASnapshot) {
    for (const char* options : {"--save a.scree 2>&-", "--save a.scree <&- >&- 2>&-", "--save a.scree 2>/dev/full",
                                "--save - > a.scree", "--save a.scree > a.scree", "--save - | cat > a.scree"}) {
        std::filesystem::remove(folder / "a.scree");
        static_cast<void>(shell(std::string("scree run in.json --steps 2 ") + options));
        EXPECT_EQ(loadScene(folder / "a.scree").snapshot->step, 2) << options;
    }
    EXPECT_EQ(shell("scree run in.json --save - > b.scree 2>&1").status, 2);
    EXPECT_THAT(shell("scree run in.json --steps 1 >&-"), EndsWithStatus(1, "cannot write to standard output"));
}

TEST_F(Outputs, ABadNameIsRefusedBeforeAnyWork) {
    ASSERT_EQ(shell("echo old > kept.scree; chmod a-w kept.scree; mkfifo pipe.glb").status, 0);
    for (const auto& [command, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"run in.json --save kept.scree", "Permission denied"},
             {"--record kept.scree", "Permission denied"},
             {"run in.json --save x.glb", "must end in .scree or .json"},
             {"run in.json --dump x.vtk", "must end in .csv"},
             {"run in.json --trace x.scree", "must end in .json"},
             {"--record x.json", "must end in .scree"},
             {"--screenshot x.jpg", "must end in .png"},
             {"run in.json --save ''", "--save needs the name of a file"},
             {"run in.json --bake pipe.glb 3<> pipe.glb", "needs a file"},
             {"run pile-4k --steps 4000000000 --bake x.npy", "x.npy would take 459.3 TB, and its disk has"}}) {
        EXPECT_THAT(shell(std::string("scree ") + command), EndsWithStatus(2, cause)) << command;
    }
    EXPECT_EQ(folder.read("kept.scree"), "old\n");
    EXPECT_THAT(files(), ElementsAre("in.json", "kept.scree", "pipe.glb"));
}

TEST_F(Outputs, OneThatFailsLeavesTheOthers) {
    const std::vector<std::string> names{"a.scree", "a.csv", "a.json", "a.npy"};
    for (const std::string& failing : names) {
        const Outcome run =
            shell("rm -f a.*; ln -s /dev/full " + failing +
                  "; scree run pyramid-20 --steps 5 --save a.scree --dump a.csv --trace a.json --bake a.npy");
        EXPECT_THAT(run, EndsWithStatus(1, "cannot write " + failing + ": No space left"));
        EXPECT_EQ(run.number("steps"), 5);
        for (const std::string& name : names) {
            EXPECT_EQ(std::filesystem::is_regular_file(folder / name), name != failing) << name;
        }
    }
}

TEST_F(Outputs, AFileSizeLimitOrAClosedPipeIsAnErrorThatLeavesNoLitter) {
    writeFile(folder / "a.npy", "old");
    EXPECT_THAT(shell("ulimit -f 64; scree run pyramid-20 --steps 30 --bake a.npy --dump a.csv"),
                EndsWithStatus(1, "cannot write a.npy: File too large"));
    EXPECT_EQ(folder.read("a.npy"), "old");
    // The dump is larger than a pipe holds, so the reader is sure to go first.
    EXPECT_THAT(shell("set -o pipefail; scree run pile-4k --steps 0 --dump - --trace a.json | true"),
                EndsWithStatus(1, "Broken pipe"));
    EXPECT_THAT(files(), ElementsAre("a.csv", "a.json", "a.npy", "in.json"));
}

TEST_F(Outputs, ARepeatedSignalStillLetsTheRunSave) {
    for (const int number : {SIGTERM, SIGINT, SIGHUP}) {
        const Outcome run = interrupt("--steps 999999999 --save a.scree", {number, number, SIGTERM, number});
        ASSERT_THAT(run, EndsWithStatus(1, "interrupted after"));
        EXPECT_EQ(loadScene(folder / "a.scree").snapshot->step, run.number("steps"));
        EXPECT_THAT(files(), ElementsAre("a.scree", "in.json"));
    }
}

TEST_F(Outputs, AnInterruptedBakeKeepsItsFrames) {
    const Outcome run = interrupt("--steps 999999999 --stride 1000000 --bake a.npy", {SIGINT});
    EXPECT_THAT(run, EndsWithStatus(1, "has 1 of 1000 frames"));
    EXPECT_THAT(folder.read("a.npy"), HasSubstr("'shape': (1, 211, 7)"));
    EXPECT_EQ(folder.read("a.npy").size(), 128 + sizeof(Pose) * 211);
}

TEST_F(Outputs, ARunSaysWhatItMadeOfAModel) {
    const std::string run = "scree run " + dataFile("props.glb") + " --backend cpu --steps 1 ";
    EXPECT_THAT(shell(run), EndsWithStatus(0, "--model objects makes each of its 3 objects a body"));
    EXPECT_THAT(shell(run + "--model objects --scale 0.5 --save a.json"), EndsWithStatus(0, "2 are dynamic"));
    EXPECT_NEAR(massOf(loadScene(folder / "a.json").bodies.at(1)).mass, 125, 0.1F);
    EXPECT_THAT(shell(run + "--scale 0"), EndsWithStatus(2, "--scale takes"));
    EXPECT_THAT(shell("scree run pile-512 --up z"), EndsWithStatus(2, "for a file without physics"));
}

TEST_F(Outputs, ARunOutOfMemoryKeepsItsBakeAndResumesToTheSameHash) {
    const Outcome failed =
        shell("scree run rain --bodies 1000 --backend cpu --memory-limit 1 --save a.scree --bake a.glb");
    ASSERT_THAT(failed, EndsWithStatus(1, "out of memory"));
    EXPECT_TRUE(loadScene(folder / "a.glb").scenery);
    const std::string total = std::to_string(loadScene(folder / "a.scree").snapshot->step + 20);
    EXPECT_EQ(shell("scree run a.scree --steps 20").field("hash"),
              shell("scree run rain --bodies 1000 --steps " + total).field("hash"));
}

TEST_F(Outputs, ADeviceErrorKeepsTheBakeTheTraceAndTheRain) {
    const Outcome run = shell("scree run rain --bodies 300 --fail-at-step 9 --bake a.npy --trace a.json");
    ASSERT_THAT(run, EndsWithStatus(1, "is saved as"));
    ASSERT_THAT(files(), ElementsAre("a.json", "a.npy", "in.json", StartsWith("scree-rescue")));
    EXPECT_EQ(loadScene(folder / *files().rbegin()).emitters.size(), 1);
}

TEST_F(Outputs, ADeviceErrorNamesWhatItCouldNotWrite) {
    EXPECT_THAT(shell("scree run in.json --fail-at-step 2 --dump a.csv"), EndsWithStatus(1, "a.csv is not written"));
}

TEST_F(Outputs, ALongExtensionOfAnotherFormatIsRefused) {
    EXPECT_THAT(shell("scree run in.json --dump a.safetensors"), EndsWithStatus(2, "a.safetensors"));
}

TEST_F(Outputs, APipeThatNobodyReadsDoesNotOutlastASignal) {
    EXPECT_EQ(shell("mkfifo pipe; timeout -k 60 1 $SCREE run in.json --dump pipe").status, 124);
}

TEST_F(Outputs, OverridesOutlastAScriptsChangeOfPhysics) {
    writeFile(folder / "cue.json", R"({"bodies": [], "script": [{"step": 1, "physics": {"gravity": [0, -1, 0]}}]})");
    ASSERT_EQ(shell("scree run cue.json --steps 3 --substeps 4 --sleep off --save a.json").status, 0);
    EXPECT_EQ(loadScene(folder / "a.json").physics, (PhysicsSettings{{0, -1, 0}, 1.0F / 60, 4, false}));
}

TEST_F(Outputs, ALostBodyFailsEveryCommand) {
    writeFile(folder / "lost.json", R"({"timestep": 1, "substeps": 1, "gravity": [0, -10000, 0], "bodies": [
        {"shape": {"type": "sphere", "radius": 1}, "velocity": [0, 0, 0], "position": [0, -1e12, 0],
         "gravity_factor": 10}]})");
    for (const char* command : {"run", "verify --backend cpu", "bench", "render --size 32x32 --out a.png"}) {
        EXPECT_THAT(shell(std::string("scree ") + command + " lost.json --steps 20"),
                    EndsWithStatus(1, "body 0 was removed"))
            << command;
    }
}

TEST_F(Outputs, EscapeCodesNeverReachTheTerminal) {
    const std::string name = "a\x1B[2J\xC2\x9B\x7F\xFF \"é\\.json";
    const std::string path = folder.write(name, kOneBall);
    const std::string shown = R"(a\x1b[2J\x9b\x7f\xff "é\.json)";
    EXPECT_THAT(runScree({"run", path + ".gone"}).err, HasSubstr(shown));
    EXPECT_THAT(runScree({"list", name}).err, HasSubstr(shown));
    EXPECT_THAT(runScree({"bench", path, "--steps", "2"}).out, StartsWith(shown));
    EXPECT_THAT(runScree({"bench", path, "--steps", "2", "--json"}).out, HasSubstr(R"(a\u001B[2J\u009b\u007f)"));
}

}  // namespace
}  // namespace scree::test
