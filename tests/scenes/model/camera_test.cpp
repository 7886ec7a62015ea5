// A scene's camera: its path, the body that it follows, and what files and edits do to it.

#include <fmt/format.h>

#include "scenes/edit/copying.h"
#include "scenes/edit/grouping.h"
#include "scenes/io/json/scene_json.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "scenes/model/body_tracker.h"
#include "scenes/model/camera_framing.h"
#include "scree/playback.h"
#include "tests/support/edited_scene.h"
#include "tests/support/errors.h"

namespace scree::test {
namespace {

/// Three balls, with no gravity. The last flies along X at 30 m/s.
Scene filmedWith(std::string_view camera) {
    return parseSceneJson(fmt::format(R"({{"camera": {}, "gravity": [0, 0, 0], "bodies": [
        {{"name": "a", "shape": {{"type": "sphere", "radius": 0.5}}, "position": [0, 0, 4]}},
        {{"name": "b", "shape": {{"type": "sphere", "radius": 0.5}}, "position": [0, 0, 2]}},
        {{"name": "star", "shape": {{"type": "sphere", "radius": 0.5}}, "velocity": [30, 0, 0]}}]}})",
                                      camera),
                          "a.json");
}

CameraDef cameraIn(const Scene& scene) {
    return scene.camera.value_or(CameraDef{});
}

CameraView filmedAt(std::string_view camera, double seconds) {
    return viewAt(cameraIn(filmedWith(camera)), seconds);
}

Float3 eyeAt(std::string_view camera, double seconds) {
    return toFloat3(eyeOf(filmedAt(camera, seconds)));
}

TEST(CameraPath, ABallFillsTheViewWhateverTheLens) {
    EXPECT_THAT(eyeAt(R"({"centre": [1, 2, 3], "radius": 3.8, "yaw": 0, "pitch": 0})", 5),
                IsNear(Vec3(1, 2, 13), 1e-4F));
    EXPECT_THAT(eyeAt(R"({"radius": 2, "yaw": 1.5707963, "pitch": 0, "fov": 1.5707963})", 0),
                IsNear(Vec3(2, 0, 0), 1e-5F));
}

TEST(CameraPath, AnEyeStaysWhereItIsWritten) {
    constexpr std::string_view kPan = R"({"eye": [3, 4, -5], "target": [1, 0, 0],
        "keyframes": [{"time": 2, "target": [-9, 2, -6], "fov": 0.2}]})";
    for (const double seconds : {0.0, 0.7, 1.5, 9.0}) {
        EXPECT_THAT(eyeAt(kPan, seconds), IsNear(Vec3(3, 4, -5), 1e-4F)) << seconds;
    }
    EXPECT_THAT(filmedAt(kPan, 1).target, IsNear(Vec3(-4, 1, -3), 1e-5F));
    EXPECT_THAT(eyeAt(R"({"eye": [0, 9, 0]})", 0), IsNear(Vec3(0, 9, 0), 1e-5F));
}

TEST(CameraPath, AnOrbitAndALoopOfOneTurnGoRoundAtASteadyRate) {
    constexpr std::string_view kOrbit = R"({"yaw": 0, "orbit": 1.5707963, "start": 1})";
    constexpr std::string_view kLoop = R"({"yaw": 0, "loop": true, "keyframes": [{"time": 4, "yaw": 6.2831853}]})";
    EXPECT_EQ(filmedAt(kOrbit, 0.5).yaw, 0);
    EXPECT_NEAR(filmedAt(kOrbit, 2).yaw, 1.5707963F, 1e-5F);
    for (const double seconds : {0.3, 3.9, 4.1, 401.0}) {
        EXPECT_THAT(eyeAt(kLoop, seconds), IsNear(toVec3(eyeAt(kOrbit, seconds + 1)), 2e-3F)) << seconds;
    }
}

TEST(CameraPath, ItPassesEachKeyframeWithNoJerkAndNeverOvershoots) {
    const CameraDef camera = cameraIn(filmedWith(R"({"eye": [0, 9, 9], "keyframes": [{"time": 1, "eye": [2, 0.1, 8]},
        {"time": 4, "eye": [9, 0.1, 2]}, {"time": 4.5, "eye": [10, 5, 0]}]})"));
    const auto eye = [&](double seconds) { return eyeOf(viewAt(camera, seconds)); };
    EXPECT_THAT(toFloat3(eye(1)), IsNear(Vec3(2, 0.1F, 8), 1e-4F));
    EXPECT_THAT(toFloat3(eye(4)), IsNear(Vec3(9, 0.1F, 2), 1e-4F));
    EXPECT_GT(eye(1.01).x - eye(0.99).x, 0.03F) << "It does not stop on its way.";
    constexpr double kTick = 0.002;
    for (int tick = -5; tick < 2300; ++tick) {
        const double now = tick * kTick;
        ASSERT_GT(eye(now).y, 0.0999F) << now;
        ASSERT_LT(length(eye(now + kTick) - 2.0F * eye(now) + eye(now - kTick)) / kTick, 0.3) << now;
    }
}

TEST(CameraPath, AnInsertedKeyframeGivesItsViewBack) {
    for (const bool asEye : {false, true}) {
        CameraDef camera{.orbit = 0.4F, .keyframes = {{.time = 2, .radius = 1}, {.time = 5, .radius = 2}}, .start = 1};
        const CameraView view{.target = {1, 2, 3}, .distance = 7, .yaw = 2, .pitch = 0.5F, .fov = 1};
        insertKeyframe(camera, 3, view, asEye);
        EXPECT_EQ(camera.keyframes.size(), 2);
        EXPECT_THAT(toFloat3(eyeOf(viewAt(camera, 3))), IsNear(eyeOf(view), 1e-4F));
    }
}

TEST(CameraFiles, ContradictionsAreRefused) {
    EXPECT_THAT([] { filmedWith(R"({"eye": [1, 1, 1], "yaw": 2})"); }, failsWith("either", "\"eye\""));
    EXPECT_THAT([] { filmedWith(R"({"centre": [1, 1, 1], "target": [2, 2, 2]})"); }, failsWith("either", "\"target\""));
    EXPECT_THAT([] { filmedWith(R"({"eye": [1, 1, 1], "target": [1, 1, 1]})"); }, failsWith("is at what it looks at"));
    EXPECT_THAT([] { filmedWith(R"({"keyframes": [{"time": 2}, {"time": 1}]})"); }, failsWith("keyframe 1"));
    EXPECT_THAT([] { filmedWith(R"({"follow": "nobody"})"); }, failsWith("follow", "nobody"));
    EXPECT_THAT([] { filmedWith(R"({"fov": 45})"); }, failsWith("fov", "45"));
}

TEST(CameraFiles, AMomentKeepsTheLookTheBodyAndTheClock) {
    Scene scene =
        filmedWith(R"({"follow": "star", "orbit": 1, "aperture": 0.1, "keyframes": [{"time": 2, "radius": 3}]})");
    scene.look.exposure = 1;
    scene.script = {{2, RemoveBody{{0, 0}}}, {30, PhysicsSettings{scene.physics}}};
    std::get<PhysicsSettings>(scene.script[1].action).timestep = 1.0F / 120;
    EXPECT_EQ(parseSceneJson(toSceneJson(scene), "a.json").camera, scene.camera);
    World world({.backend = BackendChoice::Cpu, .threads = 1});
    Playback playback(world, scene);
    playback.advance(world, 90);
    EXPECT_NEAR(playback.seconds(world), 1, 1e-5);

    const CameraView expected = viewAt(cameraIn(scene), 1, Sighting{{30, 0, 0}, {30, 0, 0}});
    const Scene moment = playback.capture(world);
    for (const Scene& saved :
         {decodeSnapshot(encodeSnapshot(moment), "a.scree"), parseSceneJson(toSceneJson(moment), "a.json")}) {
        EXPECT_EQ(saved.look, scene.look);
        EXPECT_THAT(toFloat3(eyeOf(framingOf(saved).view)), IsNear(eyeOf(expected), 1e-2F));
    }

    playback.perform(world, RemoveBody{{2, 0}});
    playback.perform(world, AddBodies{{scene.bodies[0]}});
    EXPECT_FALSE(cameraIn(parseSceneJson(toSceneJson(playback.capture(world)), "a.json")).follow);
}

TEST(CameraFiles, OneThatHasLostItsBodyIsSavedWhereItLastSawIt) {
    const std::string_view camera = R"({"follow": "star", "keyframes": [{"time": 0.5, "centre": [0, 9, 0]}]})";
    const Scene whole = filmedWith(camera);
    Scene removed = whole;
    Scene erased = whole;
    removed.script = {{60, RemoveBody{{2, 0}}}};
    erased.script = {{60, EraseWithin{{{30, 0, 0}, 1}}}};
    for (const Scene& scene : {removed, erased}) {
        World world({.backend = BackendChoice::Cpu, .threads = 1});
        Playback playback(world, scene);
        playback.advance(world, 90);
        const Scene moment = playback.capture(world);
        for (const Scene& saved :
             {decodeSnapshot(encodeSnapshot(moment), "a.scree"), parseSceneJson(toSceneJson(moment), "a.json")}) {
            EXPECT_THAT(framingOf(saved).view.target, IsNear(Vec3{30, 0, 0}, 1e-2F));
        }
    }
}

TEST(CameraFiles, EditsKeepItOnItsBody) {
    Scene scene = filmedWith(R"({"follow": "star"})");
    const auto followed = [&] { return scene.bodies.at(cameraIn(scene).follow.value_or(kNoBody).index).name; };
    addPart(scene, {.bodies = {scene.bodies[0]}});
    removeItems(scene, {{ItemType::Body, 0}});
    EXPECT_EQ(followed(), "star");
    const ItemSet whole = group(scene, {{ItemType::Body, 0}, {ItemType::Body, 1}});
    EXPECT_EQ(followed(), "group");
    removeItems(scene, whole);
    EXPECT_FALSE(cameraIn(scene).follow);
}

TEST(BodyTracker, KeepsUpWithASteadyBodyEvensOutAJoltAndOutlastsTheBody) {
    const Scene scene = filmedWith(R"({"follow": "star", "radius": 2})");
    const CameraDef camera = cameraIn(scene);
    World world({.backend = BackendChoice::Cpu, .threads = 1});
    Playback playback(world, scene);
    BodyTracker tracker;
    const auto targetAfter = [&](int steps) {
        for (; steps > 0; --steps) {
            playback.advance(world);
            tracker.observe(world, camera, playback.seconds(world));
        }
        return viewAt(camera, 0, tracker.at(playback.seconds(world))).target.x;
    };
    EXPECT_NEAR(targetAfter(60), 30, 0.01F);
    EXPECT_NEAR(viewAt(camera, 0, tracker.at(1 - 1.0 / 120)).target.x, 29.75F, 0.01F);
    world.setVelocity({2, 0}, {});
    EXPECT_GT(targetAfter(1), 30.3F) << "It does not stop dead.";
    EXPECT_LT(targetAfter(10), 31) << "The body stays in the middle half of the view.";
    world.removeBodies(std::array{BodyId{2, 0}});
    world.addBody(scene.bodies[2]);
    EXPECT_NEAR(targetAfter(180), 30, 0.01F);
}

}  // namespace
}  // namespace scree::test
