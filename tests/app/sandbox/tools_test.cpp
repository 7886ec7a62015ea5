// The tools, the rewind and files, driven in a real window. What they did is read from the recording.

#include <gmock/gmock.h>

#include <algorithm>
#include "app/sandbox/preferences.h"
#include "scree/playback.h"
#include "tests/support/window_fixture.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

class Tools : public Window {
protected:
    /// One large box, which the camera puts in the middle of the window.
    void open(const std::string& motion = "dynamic") {
        openScene(R"({"bodies": [{"shape": {"type": "plane"}, "motion": "static"},
            {"shape": {"type": "box", "half_extents": [1, 1, 1]}, "position": [0, 1, 0],
            "name": "100%s%n###box", "motion": ")" +
                  motion + "\"}]}");
    }

    void openScene(const std::string& json) {
        const std::string scene = workingFolder.write("box.json", json);
        process = std::make_unique<Process>(
            sandbox({scene, "--size", "640x480", "--ui-scale", "0.6", "--record", workingFolder / "a.scree"}));
        ASSERT_TRUE(awaitScene("box.json")) << process->errSoFar();
        awaitSteps(1);
        pointAt(kX, kY);
    }

    /// Quits, and plays the recording into `world`.
    void finish() {
        report = quit(*process);
        ASSERT_EQ(report.status, 0) << report.err;
        recording = loadScene(workingFolder / "a.scree");
        Playback playback(world, recording);
        while (playback.step() < recording.ending.value_or(Ending{}).step) {
            playback.beforeStep(world);
            world.step();
        }
        playback.catchUp(world);
        EXPECT_EQ(world.hash(), recording.ending.value_or(Ending{}).hash);
    }

    template <class Kind>
    [[nodiscard]] std::vector<Kind> done() const {
        std::vector<Kind> found;
        for (const Cue& cue : recording.script) {
            if (const Kind* action = std::get_if<Kind>(&cue.action)) {
                found.push_back(*action);
            }
        }
        return found;
    }

    [[nodiscard]] std::ptrdiff_t filesEndingIn(const std::string& ending) const {
        return std::ranges::count_if(std::filesystem::directory_iterator(workingFolder.path()),
                                     [&](const auto& file) { return file.path().extension() == ending; });
    }

    static constexpr int kX = 320;
    static constexpr int kY = 230;
    std::unique_ptr<Process> process;
    Outcome report;
    Scene recording;
    World world{{.backend = BackendChoice::Cpu}};
};

TEST_F(Tools, ADragAndAnExplosionReplayToTheSameHash) {
    open();
    mouseDown();
    for (int move = 1; move <= 4; ++move) {
        pointAt(kX + 25 * move, kY - 10 * move);
        awaitSteps(15);
    }
    mouseUp();
    press("3");
    click();
    finish();
    EXPECT_GE(done<SetGrab>().size(), 2);
    EXPECT_FALSE(done<SetGrab>().back().grab);
    EXPECT_EQ(done<Blast>().size(), 1);
    EXPECT_GT(glm::distance(vec(world.readBodies()[1].position), {0, 1, 0}), 0.5F);
    const Outcome replay = runScree({"run", workingFolder / "a.scree"});
    EXPECT_EQ(replay.status, 0) << replay.err;
    EXPECT_EQ(replay.field("hash"), '"' + world.hash() + '"');
}

TEST_F(Tools, EachDoesItsWork) {
    open();
    for (const char* key : {"6", "7", "5", "4", "2", "8", "9", "0"}) {
        press(key);
        click();
    }
    press("b");
    finish();
    ASSERT_EQ(done<FreezeWithin>().size(), 2);
    EXPECT_TRUE(done<FreezeWithin>()[0].frozen && !done<FreezeWithin>()[1].frozen);
    EXPECT_FALSE(world.contains(recording.snapshot->ids[1]));
    const std::vector<AddBodies> added = done<AddBodies>();
    ASSERT_GE(added.size(), 3);
    EXPECT_LT(added.front().bodies[0].velocity.y, -5) << "poured";
    EXPECT_GT(glm::length(vec(added[added.size() - 2].bodies[0].velocity)), 20) << "viewport";
    EXPECT_GE(added.back().bodies.size(), 300) << "spawned";
    ASSERT_EQ(world.fields().size(), 3);
    EXPECT_EQ(world.fields()[0].type, FieldType::Attractor);
    EXPECT_EQ(world.fields()[2].type, FieldType::Wind);
}

TEST_F(Tools, AWalkAndADriveReplayToTheSameHash) {
    open();
    for (const char* ride : {"m", "p"}) {
        press(ride);
        keyDown("d");
        keyDown("s");
        awaitSteps(50);
        keyUp("s");
        keyUp("d");
        press("Escape");
    }
    finish();
    ASSERT_EQ(done<AddBodies>().size(), 2);
    const BodyDef car = world.describeBodies().back();
    EXPECT_EQ(world.bodyCount(), 3) << "The walker has gone.";
    EXPECT_EQ(car.control, (Control{.brake = 1}));
    EXPECT_GT(glm::distance(vec(car.position), vec(done<AddBodies>()[0].bodies[0].position)), 1);
    EXPECT_TRUE(
        std::ranges::any_of(done<SetControl>(), [](const SetControl& set) { return set.control.walk != Float3{}; }));
}

TEST_F(Tools, TheInspectorEditsTheBodyThatWasClicked) {
    open();
    click();
    EXPECT_TRUE(awaitWidget("inspector/100%s%n###box"));
    click("inspector/Frozen");
    pointAt(kX, kY);
    press("Delete");
    finish();
    ASSERT_EQ(done<ChangeBody>().size(), 1);
    EXPECT_TRUE(done<ChangeBody>()[0].body.frozen);
    EXPECT_EQ(world.bodyCount(), 1);
}

TEST_F(Tools, ADeformableIsInspectedComparedRemovedAndSpawned) {
    openScene(R"({"deformables": [{"type": "cloth", "name": "100%s%n###sheet", "pins": [0, 1, 2],
        "points": [[-1, 0, 0], [1, 0, 0], [1, 2, 0], [-1, 2, 0]], "triangles": [[0, 1, 2], [0, 2, 3]],
        "gravity_factor": 0}]})");
    click();
    EXPECT_TRUE(awaitWidget("inspector/100%s%n###sheet"));
    click("inspector/Integrator", 0.3F);
    click("inspector/rk4");
    keyDown("ctrl");
    click("inspector/Stretch stiffness", 0.3F);
    keyUp("ctrl");
    enter("250");
    click("inspector/Compare");
    EXPECT_TRUE(awaitWidget("inspector/compared"));
    click("inspector/Remove");
    click("Scree/Spawn");
    click("Scree/Kind", 0.3F);
    click("Scree/ropes");
    click("Scree/spawn");
    finish();
    const std::vector<ChangeDeformable> changes = done<ChangeDeformable>();
    ASSERT_EQ(changes.size(), 2) << "A typed number is sent once, and not at each key.";
    EXPECT_EQ(changes[1].to.integrator, Integrator::Rk4);
    EXPECT_EQ(changes[1].to.stretchStiffness, 250);
    EXPECT_EQ(done<RemoveDeformable>().size(), 1);
    ASSERT_EQ(world.deformableIds().size(), 3);
    EXPECT_EQ(world.definitionOf(world.deformableIds()[0]).type, DeformableType::Rope);
}

TEST_F(Tools, FluidIsPouredSpawnedChangedAndRemoved) {
    openScene(R"({"bodies": [{"shape": {"type": "plane"}, "motion": "static"}],
        "fluids": [{"name": "100%s%n###tea", "spacing": 0.5, "points": [[9, 0.25, 0]]}],
        "camera": {"centre": [0, 0, 0], "radius": 5}})");
    press("space");
    press("4");
    click("Tools/matter");
    click("Tools/honey");
    pointAt(kX, kY);
    click();
    click("Scree/Spawn");
    click("Scree/Count", 0.2F);
    click("Scree/spawn");
    click("Scree/World");
    click("Scree/honey");
    keyDown("ctrl");
    click("inspector/Viscosity", 0.3F);
    keyUp("ctrl");
    enter("25");
    click("Scree/100%s%n###tea");
    click("inspector/Remove");
    EXPECT_FALSE(ui().widgets.contains("inspector/Remove"));
    finish();
    EXPECT_EQ(done<PourFluid>().size(), 2);
    ASSERT_EQ(world.fluidIds().size(), 1);
    const FluidDef& honey = world.definitionOf(world.fluidIds()[0]);
    EXPECT_EQ(honey.name, "honey");
    EXPECT_EQ(honey.spacing, 0.5F);
    EXPECT_EQ(honey.viscosity, 25);
    EXPECT_GT(world.particleCount(), 8);
}

TEST_F(Tools, RewindAndUndoBringBackWhatWasErased) {
    open();
    press("5");
    awaitSteps(60);
    click();
    press("ctrl+z");
    click();
    click("Tools/time", 0.01F);
    finish();
    EXPECT_EQ(report.field("paused"), "true");
    EXPECT_EQ(report.number("bodies"), 2);
    EXPECT_LT(report.number("step"), 40);
    EXPECT_TRUE(recording.script.empty());
}

TEST_F(Tools, ADroppedFileOpensAndABrokenOneChangesNothing) {
    open();
    drop({workingFolder.write("100%s.json", R"({"bodies": [{"shape": 5}]})")});
    ASSERT_TRUE(eventually([&] { return process->errSoFar().find("body 0") != std::string::npos; }));
    ASSERT_TRUE(awaitScene("box.json"));
    drop({dataFile("playground.gltf")});
    ASSERT_TRUE(awaitScene("playground.gltf")) << process->errSoFar();
    drop({dataFile("pyramid.obj")});
    click("A file without physics/spawn");
    finish();
    ASSERT_EQ(done<AddBodies>().size(), 1);
    EXPECT_EQ(done<AddBodies>()[0].bodies.back().model->triangles.size(), 18);
    EXPECT_THAT(loadPreferences(workingFolder / "scree/settings.json").recentFiles,
                testing::Contains(testing::EndsWith("playground.gltf")));
}

TEST_F(Tools, EachOfTwoModelsDroppedTogetherIsAskedAbout) {
    open();
    drop({dataFile("pyramid.obj"), workingFolder.write("triangle.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n")});
    click("A file without physics/Scenery for this world");
    click("A file without physics/Scenery for this world");
    finish();
    ASSERT_EQ(done<AddBodies>().size(), 2);
    EXPECT_EQ(done<AddBodies>()[0].bodies.at(0).model->triangles.size(), 18);
    EXPECT_EQ(done<AddBodies>()[1].bodies.at(0).model->triangles.size(), 3);
    EXPECT_EQ(loadPreferences(workingFolder / "scree/settings.json").recentFiles.size(), 2);
}

TEST_F(Tools, ABodyMadeAnOutlineCanBeSelectedAgain) {
    open("kinematic");
    click();
    click("inspector/Finish", 0.3F);
    click("inspector/outline");
    press("Escape");
    EXPECT_FALSE(ui().widgets.contains("inspector/Remove"));
    pointAt(kX, kY);
    click();
    click("inspector/Remove");
    finish();
    ASSERT_EQ(done<ChangeBody>().size(), 1);
    EXPECT_EQ(done<ChangeBody>()[0].body.finish, Finish::Outline);
    EXPECT_EQ(world.bodyCount(), 1);
}

TEST_F(Tools, FilesWhoseNamesLookLikeOneWidgetIdAreToldApart) {
    const std::string scene = R"({"bodies": [{"shape": {"type": "sphere", "radius": 1}}]})";
    for (const char* name : {"a%n###x.json", "b%n###x.json"}) {
        writeFile(workingFolder / name, scene);
    }
    open();
    press("ctrl+o");
    click("files/b%n###x.json");
    click("files/Open");
    EXPECT_TRUE(awaitScene("b%n###x.json")) << process->errSoFar();
    finish();
    EXPECT_EQ(world.bodyCount(), 1);
}

TEST_F(Tools, KeysSaveAPictureAVideoAndTheWorld) {
    open();
    click("Scree/View");
    click("Scree/Fluid", 0.3F);
    click("Scree/particles");
    for (const char* key : {"F12", "F10", "v", "x", "F10", "c", "ctrl+s"}) {
        press(key);
    }
    ASSERT_TRUE(awaitWidget("files/name"));
    enter("kept");
    finish();
    const bool hasFfmpeg = Process({"env", "ffmpeg", "-version"}).wait().status == 0;
    EXPECT_EQ(filesEndingIn(".mp4"), hasFfmpeg ? 1 : 0);
    EXPECT_EQ(std::min<std::ptrdiff_t>(filesEndingIn(".png"), 2), hasFfmpeg ? 1 : 2);
    EXPECT_EQ(report.field("paused"), "false");
    EXPECT_EQ(loadScene(workingFolder / "kept.scree").bodies.size(), 2);
    EXPECT_TRUE(loadPreferences(workingFolder / "scree/settings.json").flyCamera);
    EXPECT_EQ(loadPreferences(workingFolder / "scree/settings.json").fluidLook, FluidLook::Particles);
}

}  // namespace
}  // namespace scree::test
