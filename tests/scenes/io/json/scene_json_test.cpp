#include "scenes/io/json/scene_json.h"

#include "tests/support/edited_file.h"
#include "tests/support/errors.h"

namespace scree::test {
namespace {

const std::string kClean = R"({"version": 1, "gravity": [0, -5, 1], "timestep": 0.01, "sleep": false, "bodies": [
{"shape": {"type": "plane"}, "motion": "static"},
{"shape": {"type": "box", "half_extents": [1, 2, 3]}, "position": [4, 5, 6], "rotation": [0, 0.6, 0, 0.8],
 "velocity": [7, 8, 9], "angular_velocity": [-1, -2, -3], "density": 50, "friction": 0.25, "restitution": 0.75},
{"shape": {"type": "capsule", "radius": 0.25, "half_height": 2}, "motion": "kinematic", "colour": "#10a0Ff"}]})";

Scene parse(std::string_view text) {
    return parseSceneJson(text, "my.json");
}

std::string edited(std::string_view from, std::string_view to) {
    std::string text = kClean;
    EXPECT_NE(text.find(from), std::string::npos);
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string widened(std::string_view mark, std::string_view before, std::string_view after) {
    std::string text(mark);
    for (const char c : kClean) {
        text.append(before).append(1, c).append(after);
    }
    return text;
}

TEST(SceneJson, ReadsEveryKey) {
    const Scene scene = parse(kClean);
    EXPECT_EQ(scene.physics, (PhysicsSettings{.gravity = {0, -5, 1}, .timestep = 0.01F, .sleep = false}));
    EXPECT_THAT(scene.bodies,
                testing::ElementsAre(
                    BodyDef{ShapeDef::plane(), Motion::Static},
                    BodyDef{ShapeDef::box({1, 2, 3}),
                            Motion::Dynamic,
                            {4, 5, 6},
                            {0, 0.6F, 0, 0.8F},
                            {7, 8, 9},
                            {-1, -2, -3},
                            50,
                            0.25F,
                            0.75F},
                    BodyDef{.shape = ShapeDef::capsule(0.25F, 2), .motion = Motion::Kinematic, .colour = 0xFF10A0FF}));
}

TEST(SceneJson, FillsInTheDefaults) {
    const Scene scene = parse(R"({"bodies": [{"shape": {"type": "sphere", "radius": 2}}]})");
    EXPECT_EQ(scene.physics, (PhysicsSettings{.gravity = {0, -9.81F, 0}, .timestep = 1.0F / 60, .sleep = true}));
    EXPECT_EQ(scene.bodies.at(0),
              (BodyDef{ShapeDef::sphere(2), Motion::Dynamic, {}, {0, 0, 0, 1}, {}, {}, 1000, 0.5F, 0}));
}

TEST(SceneJson, ReadsFilesAsPeopleWriteThem) {
    using namespace std::string_view_literals;
    for (const std::string& text :
         {"\xEF\xBB\xBF" + kClean, widened("\xFF\xFE", "", "\0"sv), widened("\xFE\xFF", "\0"sv, ""),
          widened("", "", "\0"sv), edited("\n", "\r\n"), edited("\n", " // a \"note\", {\n"),
          edited(", ", ", /* ] */ "), edited("]", ", ]"), edited("}", ",/**/}"), edited("half_extents", "halfExtents"),
          edited("\"box\"", "\"BOX\""), edited("\"bodies\"", "\"Bodies\""), edited("0.6, 0, 0.8", "0.606, 0, 0.808"),
          edited("\"version\": 1", "\"version\": 1.0"), edited("\"motion\": \"static\"", R"("motion": "Static")"),
          edited("\"version\"", R"("description": "a // b, ]", "version")"), widened("\xFF\xFE\0\0"sv, "", "\0\0\0"sv),
          widened("", "\0\0\0"sv, ""), kClean + " // the end"}) {
        const Scene scene = parse(text);
        EXPECT_EQ(scene.bodies, parse(kClean).bodies) << text;
        EXPECT_EQ(scene.physics, parse(kClean).physics) << text;
    }
}

TEST(SceneJson, NamesTheFileTheBodyAndTheKey) {
    const std::vector<std::array<std::string, 2>> cases{
        {edited("friction", "fricton"), R"(body 1: unknown key "fricton"; did you mean "friction"?)"},
        {edited("\"capsule\"", "\"capsul\""), R"(body 2: unknown type "capsul"; did you mean "capsule"?)"},
        {edited("[1, 2, 3]", "[1, -2, 3]"), R"(body 1: "half_extents" is -2)"},
        {edited("[1, 2, 3]", "[1, 2]"), R"(body 1: "half_extents" must be a list of 3 numbers, not [1,2])"},
        {edited("0.6, 0, 0.8", "0, 0, 0"), R"(body 1: "rotation" must be a unit quaternion)"},
        {edited("\"density\": 50", R"("density": "50")"), R"(body 1: "density" must be a number)"},
        {edited("\"density\": 50", "\"density\": 1e300"), R"(body 1: "density" is)"},
        {edited("\"density\": 50", R"("density": 5, "Density": 6)"), R"(body 1: "density" is given twice)"},
        {edited(", \"half_height\": 2", ""), R"(body 2: "half_height" is missing)"},
        {edited("\"capsule\"", "\"sphere\""), R"(body 2: a sphere has no "half_height")"},
        {edited(R"(, "motion": "static")", ""), "body 0: a plane has no finite mass"},
        {edited("\"version\": 1", R"("joints": [], "version": 99)"), "needs a newer Scree"},
        {edited("0.01", "null"), R"("timestep" must be a number, not null)"},
        {edited("0.01", "0"), R"("timestep" is 0)"},
        {edited("\"velocity\": [7, 8, 9],", "\"velocity\": [7, 8, 9]"), "line 4"},
        {kClean.substr(0, 145), "line 3"},
        {edited("\"kinematic\"", "\"kinematic"), "line 5"},
        {edited("\"static\"}", "\"static}"), "line 2: malformed JSON: a string is not closed"},
        {edited("\"density\"", "density"), "line 4: malformed JSON at `density: 50"},
        {edited("\"plane\"", "\"pl\xE4ne\""), "not UTF-8"},
        {widened("\xFF\xFE", "", std::string(1, 0)).substr(0, 292), "line 3: malformed JSON: it ends too soon"},
        {kClean + "/* ", "ends too soon"},
        {kClean + std::string(1, 0) + "{}", "zero byte"},
        {edited("\"density\": 50", "\"density\": 1e-999"), R"(body 1: "density" is 0)"},
        {edited("\"density\": 50", "\"user_data\": 18446744073709551616"), "from 0 to 18446744073709551615"},
        {"{}", R"("bodies" is missing)"},
        {"[]", "must be an object"},
        {" \n", "it is empty"},
        {"{\"bodies\": " + std::string(5000, '[') + std::string(5000, ']') + "}", "nested deeper"},
    };
    for (const auto& refused : cases) {
        EXPECT_THAT([&] { parse(refused[0]); }, failsWith("my.json: ", refused[1]));
    }
}

TEST(SceneJson, NamesMistakesInShapesAndJoints) {
    const auto with = editorOf("every-shape.json");
    EXPECT_THAT(with(R"("body_b": "wheel")", R"("body_b": "tyre")"), failsWith("joint 0", "body_b", "tyre"));
    EXPECT_THAT(with(R"("body_b": 4)", R"("body_b": 3)"), failsWith("joint 1", "two different bodies"));
    EXPECT_THAT(with(R"("swing": 0.5)", R"("min": 0.5)"), failsWith("joint 2", "has no \"min\""));
    EXPECT_THAT(with(R"("linear": "xz")", R"("linear": "xw")"), failsWith("joint 3: limit 0", "axes"));
    EXPECT_THAT(with(R"({"shape": "rock", "friction")", R"({"shape": "stone", "friction")"),
                failsWith("body 6: child 0", "stone"));
    EXPECT_THAT(with("[1, 0, 0]]}, \"motion", "[1, 0]]}, \"motion"), failsWith("body 0", "rows of one length"));
    EXPECT_THAT(with("[0, 63]", "[64]"), failsWith("0 to 63"));
    EXPECT_THAT(with(R"("mass": 20)", R"("mass": 0)"), failsWith("body 2", "mass"));
}

TEST(SceneJson, ReadsTheNamesTheEmittersAndTheScript) {
    const Scene scene = loadScene(dataFile("every-action.json"));
    EXPECT_EQ(scene.name, "Gate \"№ 1\"");
    EXPECT_EQ(scene.camera, (CameraDef{{0, 1, 0}, 6, 1, 0.25F}));
    EXPECT_EQ(scene.bodies.at(2).userData, UINT64_MAX);
    EXPECT_TRUE(scene.bodies[2].events);
    EXPECT_EQ(scene.joints.at(0).range, (JointRange{-0.5F, 1.5F}));
    EXPECT_EQ(scene.joints[0].motor, (JointMotor{1, 200}));
    EXPECT_EQ(scene.emitters.at(1), (EmitterDef{{-20, 5, 0}, 2, 30, 5, 9}));
    EXPECT_EQ(scene.script.at(0), (Cue{2, RemoveBody{{1, 0}}}));
    EXPECT_EQ(std::get<AddBodies>(scene.script.at(1).action).joints.at(0).bodyB, (BodyId{0, 0}));
    EXPECT_EQ(scene.script.at(2), (Cue{41, PhysicsSettings{.gravity = {0, -4, 0}, .timestep = 0.01F}}));
    EXPECT_EQ(scene.script.at(5), (Cue{44, SetGrab{Grab{{3, 0}, {}, {4, 2, 0}}}}));
    EXPECT_EQ(scene.script.at(6), (Cue{45, SetGrab{}}));
    EXPECT_EQ(parse(edited("\"density\"", R"("name": "a // b, ]", "density")")).bodies[1].name, "a // b, ]");
}

TEST(SceneJson, TakesAnyValueAsANameOrADescription) {
    const Scene scene = parse(R"({"description": ["a", "b"], "bodies": [
        {"name": null, "shape": {"type": "sphere", "radius": 1}}, {"name": 7, "shape": {"type": "sphere", "radius": 1}}]})");
    EXPECT_EQ(scene.description, R"(["a","b"])");
    EXPECT_EQ(scene.bodies.at(0).name, "");
    EXPECT_EQ(scene.bodies.at(1).name, "7");
}

TEST(SceneJson, NamesMistakesInTheScript) {
    const auto with = editorOf("every-action.json");
    EXPECT_THAT(with("\"blast\"", "\"blst\""), failsWith("cue 3", R"(did you mean "blast")"));
    EXPECT_THAT(with("\"speed\": 3", "\"speed\": 3e9"), failsWith("cue 3", "\"speed\" is"));
    EXPECT_THAT(with("\"step\": 42", "\"step\": 4"), failsWith("cue 3", "before"));
    EXPECT_THAT(with(R"(, "set_grab": {})"
                     "}",
                     "}"),
                failsWith("cue 6", "exactly one action"));
    EXPECT_THAT(with(R"("body": "spare")", R"("body": 4)"), failsWith("cue 0", "one of the 4 bodies"));
    EXPECT_THAT(with(R"("body_b": "crate")", R"("body_b": "door")"), failsWith("cue 1: joint 0", "door"));
    EXPECT_THAT(with("\"limit\": 6", "\"limit\": 5000000"), failsWith("emitter 0", "limit"));
}

}  // namespace
}  // namespace scree::test
