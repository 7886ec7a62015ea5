#include "scenes/io/json/scene_json.h"

#include "tests/support/errors.h"

namespace scree::test {
namespace {

const std::string kClean = R"({"version": 1, "gravity": [0, -5, 1], "timestep": 0.01, "sleep": false, "bodies": [
{"shape": {"type": "plane"}, "motion": "static"},
{"shape": {"type": "box", "half_extents": [1, 2, 3]}, "position": [4, 5, 6], "rotation": [0, 0.6, 0, 0.8],
 "velocity": [7, 8, 9], "angular_velocity": [-1, -2, -3], "density": 50, "friction": 0.25, "restitution": 0.75},
{"shape": {"type": "capsule", "radius": 0.25, "half_height": 2}, "motion": "kinematic", "colour": "#10a0Ff"}]})";

Scene parse(std::string text) {
    return parseSceneJson(std::move(text), "my.json");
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
          edited("\"version\": 1", "\"version\": 1.0"),
          edited("\"motion\": \"static\"", R"("name": "a // b, ]", "motion": "Static")")}) {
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
        {"{}", R"("bodies" is missing)"},
        {"[]", "must be an object"},
        {" \n", "it is empty"},
        {"{\"bodies\": " + std::string(5000, '[') + std::string(5000, ']') + "}", "nested deeper"},
    };
    for (const auto& refused : cases) {
        EXPECT_THAT([&] { parse(refused[0]); }, failsWith("my.json: ", refused[1]));
    }
}

}  // namespace
}  // namespace scree::test
