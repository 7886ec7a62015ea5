// Machines that are built by mouse and keys alone, in a real window.

#include <csignal>

#include "app/sandbox/preferences.h"
#include "render/passes/camera.h"
#include "scree/save.h"
#include "tests/support/edited_scene.h"
#include "tests/support/window_fixture.h"

namespace scree::test {
namespace {

class Building : public Window {
protected:
    void launch(std::vector<std::string> arguments, const std::string& title) {
        arguments.insert(arguments.end(), {"--size", "800x600", "--ui-scale", "0.6"});
        process = std::make_unique<Process>(sandbox(arguments));
        ASSERT_TRUE(awaitScene(title)) << process->errSoFar();
        settle();
    }

    void beginOnBareGround() {
        launch({"pyramid-20", "--record", workingFolder / "played.scree"}, "pyramid-20");
        press("ctrl+n");
        ASSERT_TRUE(awaitWidget("Tools/Play"));
    }

    /// As the camera of a new scene sees it.
    void pointAt(Vec3 point) const {
        Camera camera;
        camera.aim(0.55F, 0.5F);
        camera.frame({0, 0.5F, 0}, 5);
        const glm::vec2 pixel = glm::round(camera.pixelOf(point, {800, 600}).value_or(glm::vec2(0)));
        Window::pointAt(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
        settle();
    }

    void clickAt(Vec3 point) const {
        pointAt(point);
        click();
    }

    void dragThrough(std::initializer_list<Vec3> points) const {
        pointAt(*points.begin());
        mouseDown();
        std::for_each(points.begin() + 1, points.end(), [&](Vec3 point) { pointAt(point); });
        mouseUp();
    }

    void dragBy(const std::string& widget, int right, int down) const {
        const ReportedUi::Rectangle at = ui().widgets.at(widget);
        Window::pointAt(static_cast<int>(at.left), static_cast<int>(at.top));
        mouseDown();
        Window::pointAt(static_cast<int>(at.left) + right, static_cast<int>(at.top) + down);
        mouseUp();
    }

    void type(const std::string& widget, const std::string& text) const {
        keyDown("ctrl");
        click(widget, 0.3F);
        keyUp("ctrl");
        enter(text);
    }

    Scene saveAs(const std::string& name) const {
        press("ctrl+s");
        enter(name);
        settle();
        return loadScene(workingFolder / (name + ".json"));
    }

    /// Quits, and gives the recording of what the window has played. That must be what `scree run` makes of the saved
    /// file, with the same keys, and so must the file when it is opened in a new window.
    Scene expectSameHashFromTheFile(const std::string& name) {
        const auto hashOfRun = [](const std::string& path, std::uint64_t steps) {
            return runScree({"run", path, "--steps", std::to_string(steps)}).field("hash");
        };
        const auto finish = [&](const std::string& recordingName) {
            const Outcome outcome = quit(*process);
            EXPECT_EQ(outcome.status, 0) << outcome.err;
            Scene recording = loadScene(workingFolder / recordingName);
            Scene keyed = loadScene(workingFolder / name);
            keyed.script = recording.script;
            saveScene(workingFolder / "keyed.json", keyed);
            const Ending ending = recording.ending.value_or(Ending{});
            EXPECT_GT(ending.step, 10);
            EXPECT_EQ(hashOfRun(workingFolder / (keyed.script.empty() ? name : "keyed.json"), ending.step),
                      '"' + ending.hash + '"');
            return recording;
        };
        Scene played = finish("played.scree");
        launch({name, "--record", workingFolder / "reopened.scree"}, name);
        awaitSteps(20);
        finish("reopened.scree");
        return played;
    }

    std::unique_ptr<Process> process;
};

TEST_F(Building, ABallRollsDownARampIntoADominoRun) {
    beginOnBareGround();
    click("Scree/ramp");
    clickAt({-2, 0, 0});
    click("Scree/ball");
    clickAt({-3.4F, 1.02F, 0});
    click("Scree/domino");
    dragThrough({{0.8F, 0, 0},
                 {1.6F, 0, 0},
                 {2.4F, 0, -0.2F},
                 {3, 0, -0.7F},
                 {3.4F, 0, -1.5F},
                 {3.5F, 0, -2.5F},
                 {3.5F, 0, -3.5F}});
    const Scene scene = saveAs("run v1.2");
    ASSERT_GE(scene.bodies.size(), 12);
    EXPECT_EQ(scene.bodies[1].name, "ramp");
    EXPECT_THAT(scene.camera.value_or(CameraDef{}).centre, IsNear(Vec3(0, 0.5F, 0), 1e-4F));
    EXPECT_LT(statesAfter(scene, 420).back().position.y, 0.1F) << "The last domino falls.";
    click("Tools/Play");
    awaitSteps(60);
    expectSameHashFromTheFile("run v1.2.json");
}

TEST_F(Building, ACartIsBuiltAndDriven) {
    beginOnBareGround();
    click("Scree/box");
    clickAt({0, 0, 0});
    for (const auto& [field, value] :
         {std::pair("Size/0", "3"), {"Size/1", "0.3"}, {"Size/2", "1.6"}, {"Position/1", "0.4"}}) {
        type(std::string("inspector/") + field, value);
    }
    click("Scree/wheel");
    clickAt({1, 0.4F, 0.8F});
    clickAt({-1, 0.4F, 0.8F});
    click("Tools/Join");
    for (const float x : {1.2F, -0.8F}) {
        clickAt({0, 0.55F, 0});
        clickAt({x, 0.55F, 1});
    }
    click("inspector/Motor");
    click("inspector/Controls");
    click("Scree/List");
    click("Scree/find");
    enter("wheel");
    click("Scree/Select all");
    click("Scree/Arrange");
    click("Scree/Mirror Z");
    const Scene scene = saveAs("cart");
    ASSERT_EQ(scene.bodies.size(), 6);
    EXPECT_EQ(scene.bodies[5].position, (Float3{-1, 0.4F, -0.9F}));

    press("F5");
    keyDown("Up");
    awaitSteps(120);
    keyUp("Up");
    awaitSteps(5);
    const Scene played = expectSameHashFromTheFile("cart.json");
    ASSERT_EQ(played.script.size(), 2);
    const BodyState chassis = statesAfter(played, played.script[1].step)[1];
    EXPECT_LT(chassis.position.x, -2.5F);
    EXPECT_NEAR(chassis.position.y, 0.4F, 0.02F);
}

TEST_F(Building, AClothIsHungAndHoldsTheWaterThatIsPouredOnIt) {
    beginOnBareGround();
    click("Scree/cloth");
    clickAt({0, 0, 0});
    click("Tools/Pin");
    for (const auto& [x, z] : {std::pair(-1.4F, -1.4F), {1.4F, -1.4F}, {1.4F, 1.4F}, {-1.4F, 1.4F}}) {
        clickAt({x, 1.5F, z});
    }
    click("Scree/spout");
    clickAt({0, 1.5F, 0});
    const Scene scene = saveAs("tarpaulin");
    EXPECT_THAT(scene.deformables.at(0).pins, testing::ElementsAre(0, 16, 272, 288));
    click("Tools/Play");
    awaitSteps(20);
    expectSameHashFromTheFile("tarpaulin.json");

    World world({.backend = BackendChoice::Cpu});
    Playback(world, scene).advance(world, 60);
    const std::vector<PointState> cloth = world.readPoints();
    const float bottom =
        std::ranges::min(cloth, {}, [](const PointState& point) { return point.position.y; }).position.y;
    EXPECT_GT(bottom, 0.5F) << "It sags under the water, but still hangs.";
    int onTop = 0;
    for (const ParticleState& drop : world.readParticles()) {
        const bool isOverTheMiddle = max(abs(drop.position.x), abs(drop.position.z)) < 1;
        EXPECT_GT(drop.position.y, bottom) << "It has gone through.";
        onTop += isOverTheMiddle && drop.position.y < 1.6F ? 1 : 0;
    }
    EXPECT_GT(onTop, 50);
}

TEST_F(Building, GizmosAndTheClipboardEditAndUndoTakesItAllBack) {
    beginOnBareGround();
    click("Scree/box");
    clickAt({0, 0, 0});
    press("Escape");
    dragBy("gizmo/y", 0, -60);
    press("3");
    dragBy("gizmo/x", 51, 15);
    press("2");
    dragBy("gizmo/y", 37, 0);
    Scene scene = saveAs("a");
    EXPECT_THAT(scene.bodies.at(1).position, IsNear(Vec3(0.5F, 1.5F, 0), 0.15F));
    EXPECT_NEAR(scene.bodies[1].shape.halfExtents.x, 1, 0.06F);
    EXPECT_NEAR(glm::degrees(glm::angle(quat(scene.bodies[1].rotation))), 30, 0.01F);

    press("ctrl+c");
    press("ctrl+v");
    clickAt({0, 0, 3});
    press("1");
    press("ctrl+a");
    press("ctrl+d");
    press("ctrl+s");
    EXPECT_EQ(loadScene(workingFolder / "a.json").bodies.size(), 5) << "Ctrl+S remembers its file.";
    for (int i = 0; i < 6; ++i) {
        press("ctrl+z");
    }
    press("ctrl+y");
    press("ctrl+s");
    scene = loadScene(workingFolder / "a.json");
    ASSERT_EQ(scene.bodies.size(), 2);
    EXPECT_EQ(scene.bodies[1].position, (Float3{0, 0.5F, 0}));
}

TEST_F(Building, ABoxSelectsAPartThatIsSavedAndPlacedAgain) {
    beginOnBareGround();
    click("Scree/catapult");
    clickAt({0, 0, 0});
    click("Scree/ball");
    clickAt({0, 0, 4});
    press("1");
    Window::pointAt(230, 220);
    mouseDown();
    Window::pointAt(560, 380);
    mouseUp();
    click("Scree/Files");
    click("Scree/Save as a part...");
    enter("~/engine");
    EXPECT_EQ(loadScene(workingFolder / "engine.json").bodies.size(), 4) << "The ball is outside the box.";
    drop({workingFolder / "engine.json"});
    clickAt({0, 0, -4});
    const Scene scene = saveAs("two");
    EXPECT_EQ(scene.bodies.size(), 8);
    ASSERT_EQ(scene.behaviour.releases.size(), 2);
    EXPECT_EQ(scene.joints.at(scene.behaviour.releases[1].joint.value_or(JointId{}).serial).base.name, "latch 2");
}

TEST_F(Building, UnsavedWorkIsAskedAboutAndOutlivesACrash) {
    beginOnBareGround();
    click("Scree/cone");
    clickAt({0, 0, 0});
    press("F5");
    click("Scree/Spawn 64,000 boxes");
    click("Not saved/Cancel");
    press("ctrl+q");
    ASSERT_TRUE(awaitWidget("Not saved/Discard"));
    press("Escape");
    const std::filesystem::path folder = stateFolder() / "scree";
    ASSERT_TRUE(eventually([&] {
        return std::filesystem::exists(folder) &&
               std::filesystem::directory_iterator(folder)->path().extension() == ".json";
    }));
    process->signal(SIGKILL);
    process->wait();

    launch({"pyramid-20"}, "pyramid-20");
    click("Unsaved work/Recover");
    ASSERT_TRUE(awaitWidget("Tools/Play"));
    press("ctrl+q");
    click("Not saved/Save");
    ASSERT_TRUE(awaitWidget("files/name"));
    settle();
    clickWithoutWaiting("files/Save");
    EXPECT_EQ(process->wait().status, 0);
    EXPECT_EQ(loadScene(workingFolder / "untitled.json").bodies.at(1).name, "cone");
    EXPECT_TRUE(std::filesystem::is_empty(folder));
}

TEST_F(Building, AFileThatChangesOnDiskIsOfferedAndAClosedRunIsKept) {
    saveScene(workingFolder / "a.json", {.bodies = onGround({{}})});
    launch({"a.json"}, "a.json");
    saveScene(workingFolder / "a.json", {.bodies = onGround({{}, {.position = {3, 0, 0}}})});
    click("Changed on disk/Reload");
    press("b");
    const double bodies = quit(*process).number("bodies");
    EXPECT_GT(bodies, 100);

    launch({"pyramid-20"}, "pyramid-20");
    click("Scree/Files");
    click("Scree/The world that you last closed");
    ASSERT_TRUE(awaitScene("last-run.scree"));
    EXPECT_EQ(quit(*process).number("bodies"), bodies);
    EXPECT_EQ(std::fmod(bodies, 50), 3);
}

TEST_F(Building, PanelsFoldAndEscClosesAListBeforeAnythingElse) {
    beginOnBareGround();
    click("Scree/box");
    clickAt({0, 0, 0});
    click("inspector/Preset", 0.3F);
    ASSERT_TRUE(awaitWidget("inspector/ice"));
    press("Escape");
    EXPECT_FALSE(ui().widgets.contains("inspector/ice"));
    EXPECT_TRUE(ui().widgets.contains("Scree/Material")) << "The Place tool is still chosen.";
    click("Scree/fold");
    click("Tools/fold");
    EXPECT_FALSE(ui().widgets.contains("Scree/Add") || ui().widgets.contains("Tools/Join"));
    EXPECT_TRUE(loadPreferences(workingFolder / "scree/settings.json").leftPanelIsFolded);
}

TEST_F(Building, OnColemakFlyingDoesNotResetTheScene) {
    ASSERT_TRUE(setKeyboardLayout("us", "colemak"));
    launch({"pyramid-20"}, "pyramid-20");
    press("space");
    press("n");
    const std::uint64_t step = ui().step;
    press("r");  // It is where a US keyboard has S.
    EXPECT_EQ(ui().step, step);
    press("alt+r");
    EXPECT_EQ(ui().step, 0);
}

}  // namespace
}  // namespace scree::test
