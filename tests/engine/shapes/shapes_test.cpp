#include "tests/support/shapes.h"

#include <algorithm>
#include "shapes/flattening.h"
#include "tests/support/errors.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

void expectMass(const ShapeDef& shape, float volume, Vec3 centre, Vec3 gyration) {
    const MassProperties found = massOf({.shape = shape, .density = 1});
    EXPECT_NEAR(found.mass, volume, 1e-4F * volume);
    EXPECT_LT(length(toVec3(found.centreOfMass) - centre), 1e-4F);
    const Symmetric tensor = tensorInWorld(axesOf(toQuat(found.inertiaRotation)), toVec3(found.inertia) / volume);
    EXPECT_LT(length(Vec3{tensor.xx, tensor.yy, tensor.zz} - gyration), 1e-4F);
}

TEST(Mass, IsThatOfTheTextbooks) {
    expectMass(makeCylinder(1, 2), 4 * kPi, Vec3(0), {19.0F / 12, 0.5F, 19.0F / 12});
    expectMass(makeCone(1, 2), 4 * kPi / 3, {0, -1, 0}, {0.75F, 0.3F, 0.75F});
    expectMass(makeTaperedCapsule(2, 0.5F, 0.25F), 32 * kPi / 3, {0, -0.25F, 0}, Vec3(1.6F));
    expectMass(makeHull(cornersOf({1, 2, 3}, {50, 0, 0})), 48, {50, 0, 0}, Vec3{13, 10, 5} / 3.0F);
    const ShapeDef half = ShapeDef::box({2, 0.5F, 3});
    const Rotation upright = turned(90, {0, 0, 1});
    expectMass(makeCompound({{half, {{-0.5F, 0, 0}, upright}}, {half, {{0.5F, 0, 0}, upright}}}), 48, Vec3(0),
               Vec3{13, 10, 5} / 3.0F);
    EXPECT_NEAR(massOf({makeTaperedCapsule(0.5F, 0.5F, 1)}).inertia.x, massOf({ShapeDef::capsule(0.5F, 1)}).inertia.x,
                1e-2F);
}

TEST(Mass, HasThePrincipalAxesOfATiltedShape) {
    const Rotation tilt = turned(40, {1, 2, 3});
    const MassProperties found = massOf({.shape = makeCompound({{ShapeDef::box({1, 2, 3}), {{}, tilt}}}), .mass = 3});
    const Vec3 along = quat(tilt) * kAlongZ;
    EXPECT_LT(
        length(tensorInWorld(axesOf(toQuat(found.inertiaRotation)), toVec3(found.inertia)) * along - 5.0F * along),
        1e-4F);
}

TEST(Hulls, TakeFlatSetsAndLargeOnes) {
    EXPECT_NEAR(massOf({makeHull({{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}})}).centreOfMass.x, 0.5F, 1e-4F);
    EXPECT_GT(massOf({makeHull({{0, 0, 0}, {1, 1, 1}})}).mass, 0);
    EXPECT_GT(massOf({makeHull({{2, 2, 2}})}).mass, 0);
    Random random(1);
    std::vector<Float3> ball(5000);
    std::ranges::generate(ball, [&] { return toFloat3(directionOr(toVec3(random.inCube(1)), kAlongY)); });
    EXPECT_EQ(modelOf(makeHull(ball))->vertices.size(), ball.size());
    const MassProperties found = massOf({.shape = makeHull(ball), .density = 1});
    EXPECT_NEAR(found.mass, 4.18F, 0.01F);
    EXPECT_NEAR(found.inertia.x / found.mass, 0.4F, 0.002F);
}

TEST(Shapes, NameWhatIsWrongWithThem) {
    EXPECT_THAT([] { makeHull({}); }, failsWith("points"));
    EXPECT_THAT([] { makeMesh({{0, 0, 0}, {1, 0, 0}}, {0, 1, 2}); }, failsWith("point 2"));
    EXPECT_THAT([] { makeMesh({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, {0, 1, 2}); }, failsWith("area"));
    EXPECT_THAT([] { makeHeightField({0, 0, 0}, 2, 1); }, failsWith("heights"));
    EXPECT_THAT([] { makeCompound({{ShapeDef::plane()}}); }, failsWith("child 0", "plane"));
    EXPECT_THAT([] { validate(BodyDef{{ShapeType::Hull}}); }, failsWith("makeShape"));
}

/// Ten of the shape in a row, then ten of those, and so on.
ShapeDef repeated(ShapeDef shape, int levels) {
    for (int level = 0; level < levels; ++level) {
        std::vector<ChildShape> children(10, {shape});
        for (std::size_t i = 0; i < children.size(); ++i) {
            children[i].pose.position.x = 0.5F * static_cast<float>(i);
        }
        shape = makeCompound(children);
    }
    return shape;
}

TEST(Shapes, KeepNoPartsForCompoundsAndTriangles) {
    const ShapeDef field = flatField(8, 1).shape;
    const ShapeDef nested = repeated(field, 2);
    EXPECT_EQ(partsOf(*nested.geometry, false).parts.size(), 100 * partsOf(*field.geometry, false).parts.size());
    for (const ShapeDef& shape : {field, nested, sourceOf(nested)->children[0].shape}) {
        EXPECT_TRUE(shape.geometry->form(false).set.parts.empty());
    }
    EXPECT_EQ(nested.geometry->form(false).high.x, field.geometry->form(false).high.x + 9);
}

TEST(Shapes, RepeatedChildrenShareTheirPointsAndFaces) {
    for (const ShapeDef& shape : {makeHull(cornersOf(Vec3(0.5F))), flatField(4, 1).shape}) {
        const PartSet one = partsOf(*shape.geometry, false);
        const PartSet many = partsOf(*repeated(shape, 3).geometry, false);
        EXPECT_EQ(many.parts.size(), 1000 * one.parts.size());
        EXPECT_EQ(many.points.size(), one.points.size());
        EXPECT_EQ(many.faces.size(), one.faces.size());
        EXPECT_EQ(many.origins.back().child, 9);
        EXPECT_EQ(many.origins.back().triangle, one.origins.back().triangle);
    }
}

TEST(Shapes, AreRefusedBeforeTooManyPartsAreMade) {
    const ShapeDef million = repeated(ShapeDef::sphere(0.1F), 6);
    EXPECT_THAT([&] { repeated(million, 1); }, failsWith("10000000 parts", "8388608"));
    EXPECT_THAT([&] { modelOf(million); }, failsWith("288000000 vertices", "\"model\""));
    std::vector<BodyDef> bodies(1000, {million, Motion::Static});
    EXPECT_NO_THROW(requirePartsFit(bodies));
    for (BodyDef& body : bodies) {
        body.shape = makeCompound({{million}});
    }
    World world({.backend = BackendChoice::Cpu});
    EXPECT_THAT([&] { world.reset({}, bodies); }, failsWith("1000000000 parts in all", "67108864"));
}

SCREE_ON_EACH_BACKEND(ShapesInAWorld);

TEST_P(ShapesInAWorld, GetTheirModelsOnlyWhenTheWorldIsDrawn) {
    std::vector<BodyDef> bodies{flatField(8, 1), {.shape = repeated(cube(0.2F), 1), .position = {0, 2, 0}}};
    World world(def());
    world.reset({}, bodies);
    world.step(2);
    const auto holdersOfModel = [](const BodyDef& body) { return body.shape.geometry->model(false).use_count(); };
    for (const BodyDef& body : bodies) {
        EXPECT_EQ(holdersOfModel(body), 1);
    }

    ASSERT_TRUE(world.publishNow());
    bodies.push_back({.shape = makeCone(0.5F, 1), .position = {0, 9, 0}});
    world.addBodies({&bodies.back(), 1});
    ASSERT_TRUE(world.publishNow());
    const FrameExchange::Lease frame = world.frames().newest();
    ASSERT_EQ(frame->bodyCount, bodies.size());
    for (const FrameBody& shown : frame->readBodies()) {
        const std::shared_ptr<const Model> model = modelOf(bodies.at(shown.current.idIndex));
        EXPECT_EQ(frame->models->at(shown.model - 1), model);
        EXPECT_EQ(shown.coreHalfExtents.x, 0.578F * model->bound());
    }
}

float lowestOf(const BodyDef& body, const BodyState& state) {
    float lowest = kUnlimited;
    const std::shared_ptr<const Model> model = modelOf(body);
    for (const Model::Vertex& vertex : model->vertices) {
        lowest = min(lowest, composePoses({state.position, state.rotation}, {vertex.position, {}}).position.y);
    }
    return lowest;
}

TEST_P(ShapesInAWorld, EachComesToLieOnEachKindOfGround) {
    const BodyDef slab{makeHull(cornersOf({30, 1, 30}, {0, -1, 0})), Motion::Static};
    const BodyDef disc{makeCylinder(30, 1), Motion::Static, {0, -1, 0}};
    Random random(4);
    for (const BodyDef& ground : {groundPlane(), flatField(80, 0.7F), slab, disc}) {
        std::vector<BodyDef> bodies{ground};
        for (const ShapeDef& shape : everyShape()) {
            bodies.push_back({.shape = shape,
                              .position = {2.5F * static_cast<float>(bodies.size()) - 10, 1, 0},
                              .rotation = random.rotation(),
                              .angularDamping = 3});
        }
        const std::vector<BodyState> states = simulate(bodies, 300);
        for (std::size_t i = 1; i < bodies.size(); ++i) {
            const float lowest = lowestOf(bodies[i], states[i]);
            EXPECT_TRUE(lowest > -0.002F && lowest < 0.008F)
                << lowest << " for shape " << i << " on " << static_cast<int>(ground.shape.type);
            EXPECT_LT(speedOf(states[i]), 0.05F) << "shape " << i << " on " << static_cast<int>(ground.shape.type);
        }
    }
}

TEST_P(ShapesInAWorld, HullsAndCylindersStack) {
    for (const ShapeDef& shape : {makeHull(cornersOf(Vec3(0.5F))), makeCylinder(0.5F, 0.5F)}) {
        std::vector<BodyDef> bodies{flatField(8, 0.8F)};
        for (int i = 0; i < 10; ++i) {
            bodies.push_back({.shape = shape,
                              .position = {0.02F * static_cast<float>(i % 2), 0.5F + static_cast<float>(i), 0},
                              .rotation = turned(10.0F * static_cast<float>(i), {0, 1, 0})});
        }
        EXPECT_LT(driftOf(bodies, 400), 0.01F) << static_cast<int>(shape.type);
    }
}

TEST_P(ShapesInAWorld, ACylinderRollsDownASlopeAtTwoThirdsOfGravity) {
    const std::vector<BodyDef> bodies{
        {ShapeDef::box({50, 1, 5}), Motion::Static, {0, -1, 0}},
        {.shape = makeCylinder(0.5F, 0.3F), .position = {0, 0.5F, 0}, .rotation = turned(90, {1, 0, 0})}};
    const BodyState wheel = simulate(bodies, 120, {.gravity = {3, -9, 0}})[1];
    EXPECT_NEAR(wheel.velocity.x, 4, 0.04F);
    EXPECT_NEAR(wheel.position.y, 0.5F, 0.002F);
    EXPECT_NEAR(wheel.position.z, 0, 0.02F);
}

TEST_P(ShapesInAWorld, BodiesSlideOverInnerEdgesWithoutABump) {
    for (const ShapeDef& shape : {cube(0.4F), ShapeDef::sphere(0.4F), makeHull(cornersOf(Vec3(0.4F))),
                                  makeCylinder(0.5F, 0.4F), ShapeDef::capsule(0.4F, 0)}) {
        for (const Float3 velocity : {Float3{8, 0, 0}, Float3{5, 0, 3}, Float3{0.5F, 0, 0}}) {
            World world(def());
            world.reset(kAwake,
                        std::vector<BodyDef>{
                            flatField(80, 0.5F),
                            {.shape = shape, .position = {-10, 0.4F, -4}, .velocity = velocity, .friction = 0}});
            for (int step = 0; step < 90; ++step) {
                world.step();
                const BodyState body = world.readBodies()[1];
                ASSERT_LT(glm::distance(vec(body.velocity), vec(velocity)), 0.03F)
                    << static_cast<int>(shape.type) << " at step " << step;
            }
        }
    }
}

TEST_P(ShapesInAWorld, FastBodiesDoNotPassThroughAMeshFromEitherSide) {
    Random random(5);
    std::vector<BodyDef> bodies{flatField(120, 1)};
    for (int i = 0; i < 32; ++i) {
        const float side = i % 2 == 0 ? 1 : -1;
        bodies.push_back({.shape = everyShape()[i / 4],
                          .position = {3.0F * static_cast<float>(i) - 48, side * random.between(2, 6), 0},
                          .rotation = random.rotation(),
                          .velocity = {0, -side * random.between(50, 300), 10}});
    }
    for (const BodyState& body : simulate(bodies, 20, kWeightless)) {
        EXPECT_GE(body.position.y * bodies[body.id.index].position.y, 0) << "body " << body.id.index;
    }
}

TEST_P(ShapesInAWorld, AKinematicMeshCarriesADynamicOne) {
    const ShapeDef sheet = makeMesh({{-2, 0, -2}, {-2, 0, 2}, {2, 0, 2}, {2, 0, -2}}, {0, 1, 2, 0, 2, 3, 0, 0, 1});
    const ShapeDef crate = makeMesh(cornersOf(Vec3(0.5F)), modelOf(cube(0.5F))->triangles);
    const auto states = simulate({{.shape = sheet, .motion = Motion::Kinematic, .velocity = {0, 1, 0}},
                                  {.shape = crate, .position = {0, 0.5F, 0}}},
                                 120);
    EXPECT_NEAR(states[1].position.y, 2.5F, 0.01F);
}

TEST_P(ShapesInAWorld, AHeapOfEverythingSettlesAndLosesNothing) {
    Scene scene = menagerie(2);
    World world(def());
    world.reset(kAwake, scene.bodies);
    world.step(600);
    int rolling = 0;
    for (const BodyState& body : world.readBodies()) {
        EXPECT_GE(body.position.y, body.id.index < 2 ? 0 : 0.25F);
        rolling += speedOf(body) > 0.02F ? 1 : 0;
    }
    EXPECT_LT(rolling, 16);  // Nothing stops a round one.
}

}  // namespace
}  // namespace scree::test
