// The ready-made character and car, and how they and their wheels look.

#include "shapes/figures.h"

#include "exec/math.h"
#include "scree/controllers.h"
#include "scree/joint.h"
#include "validation/requirements.h"

namespace scree {
namespace {

constexpr u32 kOwnColour = 0;
constexpr u32 kDark = 0xFF23272EU;
constexpr u32 kLight = 0xFFC9CDD3U;

/// Appends a shape's surface, in one colour.
void addPiece(Model& model, const ShapeDef& shape, Vec3 at, u32 colour, Vec3 turn = Vec3(0)) {
    const std::size_t first = model.vertices.size();
    model.append(*modelOf(shape), {toFloat3(at), toRotation(unit(turnBy(turn)))});
    for (Model::Vertex& vertex : std::span(model.vertices).subspan(first)) {
        vertex.colour = colour;
    }
}

/// The corners of a solid that has these (x, y, z) and their mirror images across X.
std::vector<Float3> mirrored(std::vector<Float3> corners) {
    for (std::size_t i = 0, count = corners.size(); i < count; ++i) {
        corners.push_back({-corners[i].x, corners[i].y, corners[i].z});
    }
    return corners;
}

/// A box about the origin whose top has other half extents than its bottom.
ShapeDef taperedBox(float halfHeight, glm::vec2 bottom, glm::vec2 top) {
    return makeHull(mirrored({{bottom.x, -halfHeight, bottom.y},
                              {bottom.x, -halfHeight, -bottom.y},
                              {top.x, halfHeight, top.y},
                              {top.x, halfHeight, -top.y}}));
}

/// It has few triangles, since a crowd has thousands. Its origin is `middle` above its feet.
std::shared_ptr<const Model> personModel(float height, float middle) {
    constexpr u32 kTrousers = 0xFF39445AU;
    constexpr u32 kSkin = 0xFFD9A985U;
    Model model;
    const auto add = [&](float x, float from, float to, glm::vec2 bottom, glm::vec2 top, u32 colour, float z = 0) {
        addPiece(model, taperedBox(0.5F * (to - from) * height, bottom * height, top * height),
                 Vec3{x, 0.5F * (from + to), z} * height - Vec3{0, middle, 0}, colour);
    };
    for (const float side : {-1.0F, 1.0F}) {
        add(0.05F * side, 0, 0.48F, {0.03F, 0.036F}, {0.045F, 0.05F}, kTrousers);
        add(0.135F * side, 0.46F, 0.81F, {0.02F, 0.024F}, {0.026F, 0.034F}, kOwnColour);
    }
    add(0, 0.48F, 0.83F, {0.092F, 0.055F}, {0.112F, 0.06F}, kOwnColour);
    add(0, 0.845F, 0.97F, {0.042F, 0.048F}, {0.05F, 0.056F}, kSkin);
    add(0, 0.93F, 1, {0.055F, 0.056F}, {0.045F, 0.05F}, kDark, -0.008F);
    return std::make_shared<const Model>(std::move(model));
}

BodyDef carAtOrigin() {
    const ShapeDef tub = makeHull(mirrored({{0.72F, -0.3F, 1.9F},
                                            {0.72F, -0.3F, -1.85F},
                                            {0.86F, 0.05F, 2},
                                            {0.86F, 0.1F, -2},
                                            {0.82F, 0.2F, 1.9F},
                                            {0.84F, 0.32F, 0.8F},
                                            {0.84F, 0.32F, -1.95F}}));
    const ShapeDef cabin = taperedBox(0.24F, {0.8F, 1.15F}, {0.66F, 0.7F});
    const Vec3 cabinAt{0, 0.56F, -0.4F};
    Model model;
    addPiece(model, tub, Vec3(0), kOwnColour);
    addPiece(model, cabin, cabinAt, kDark);
    addPiece(model, ShapeDef::box({0.67F, 0.02F, 0.71F}), cabinAt + Vec3{0, 0.25F, 0}, kOwnColour);
    BodyDef car{.shape = makeCompound({{tub}, {cabin, {toFloat3(cabinAt), {}}}}),
                .friction = 0.3F,
                .finish = Finish::Glossy,
                .mass = 1400,
                .centreOfMass = Float3{0, -0.15F, 0}};
    for (const float side : {-1.0F, 1.0F}) {
        addPiece(model, ShapeDef::box({0.16F, 0.05F, 0.03F}), {0.6F * side, 0.08F, 1.97F}, 0xFFFFF4D6U);
        addPiece(model, ShapeDef::box({0.16F, 0.05F, 0.03F}), {0.6F * side, 0.14F, -1.99F}, 0xFFB3201AU);
        for (const float end : {1.3F, -1.3F}) {
            car.wheels.push_back({.position = {0.82F * side, -0.32F, end},
                                  .radius = 0.38F,
                                  .width = 0.28F,
                                  .maxSteer = end > 0 ? 0.55F : 0,
                                  .driveTorque = 1000});
        }
    }
    car.model = std::make_shared<const Model>(std::move(model));
    return car;
}

}  // namespace

std::shared_ptr<const Model> wheelModel(float radius, float width) {
    const Vec3 ontoAxle{0, 0, kFullTurn / 4};
    Model model;
    addPiece(model, makeCylinder(radius, 0.5F * width), Vec3(0), kDark, ontoAxle);
    for (const float sixths : {0.0F, 1.0F, 2.0F}) {
        addPiece(model, ShapeDef::box({0.53F * width, 0.68F * radius, 0.11F * radius}), Vec3(0), kLight,
                 {sixths * kFullTurn / 6, 0, 0});
    }
    return std::make_shared<const Model>(std::move(model));
}

BodyDef makeCharacter(Float3 feet, float height) {
    constexpr float kUsualHeight = 1.8F;
    requireWithin("height", height, {0.05F, 100});
    const float scale = height / kUsualHeight;
    const CharacterDef character{.stepHeight = CharacterDef{}.stepHeight * scale};
    const float radius = 0.3F * scale;
    const float middle = 0.5F * (height + character.stepHeight);
    return {.shape = ShapeDef::capsule(radius, height - middle - radius),
            .position = {feet.x, feet.y + middle, feet.z},
            .finish = Finish::Matte,
            .mass = 80 * scale * scale * scale,
            .model = personModel(height, middle),
            .character = character};
}

BodyDef makeCar(Float3 ground) {
    static const BodyDef kCar = carAtOrigin();
    constexpr float kRideHeight = 0.59F;  // With its springs under its weight on Earth.
    BodyDef car = kCar;
    car.position = {ground.x, ground.y + kRideHeight, ground.z};
    return car;
}

}  // namespace scree
