// Copying, removing and repeating, and the history of a document.

#include "scenes/edit/document.h"

#include "scenes/edit/copying.h"
#include "scenes/edit/fracture.h"
#include "scenes/edit/glue.h"
#include "scenes/edit/grouping.h"
#include "scenes/edit/repeating.h"
#include "scenes/edit/transforming.h"
#include "scenes/io/json/scene_json.h"
#include "scenes/model/geometry_kit.h"
#include "scenes/model/random.h"
#include "scree/deformable_makers.h"
#include "tests/support/edited_scene.h"
#include "tests/support/scratch_folder.h"

namespace scree::test {
namespace {

using testing::ElementsAre;

TEST(Copying, RemovingABodyTakesWhatNeedsItAndRenumbersTheRest) {
    Scene scene = loadScene(dataFile("every-behaviour.json"));
    scene.script.push_back({60, RemoveBody{{8, 0}}});
    scene.script.push_back({61, RemoveBody{{7, 0}}});
    removeItems(scene, bodiesAt({1, 3}));
    validate(scene);
    EXPECT_EQ(scene.joints.at(scene.behaviour.motorControls.at(0).joint.serial).base.name, "axle");
    EXPECT_TRUE(scene.behaviour.thrusters.empty());
    EXPECT_EQ(scene.bodies.at(scene.behaviour.animations.at(0).body.index).name, "lift");
    EXPECT_EQ(scene.script.front().step, 10) << "The cue that named the spare body has gone.";
    EXPECT_EQ(scene.bodies.at(std::get<RemoveBody>(scene.script.back().action).id.index).name, "lamp");
    addPart(scene, {.bodies = {{}}});
    EXPECT_EQ(std::get<RemoveBody>(scene.script.end()[-2].action).id.index, 7)
        << "It still names the first that the script adds.";
}

TEST(Copying, APartHasWhatIsAmongItsItemsAndPinsWhatWasHeldFromOutside) {
    Scene scene = halfCart();
    scene.deformables = {makeRope({0, 0.55F, 0}, {1, 0.8F, 0.9F}, 0.3F)};
    scene.deformables[0].attachments = {{{1, 0}, {0}}, {{3, 0}, {4}}};
    scene.fluids = {{.name = "tea", .shape = cube(0.2F)}};
    scene.spouts = {{}};
    const Scene part = partOf(scene, unionOf(bodiesAt({1, 2}), {{ItemType::Deformable, 0}, {ItemType::Spout, 0}}));
    validate(part);
    EXPECT_EQ(part.joints.size(), 1);
    EXPECT_EQ(part.behaviour.motorControls.size(), 1);
    EXPECT_THAT(part.deformables.at(0).pins, ElementsAre(4));
    EXPECT_THAT(part.fluids, ElementsAre(FluidDef{.name = "tea"}));

    addPart(scene, part);
    validate(scene);
    EXPECT_EQ(scene.bodies.at(4).name, "chassis 2");
    EXPECT_EQ(scene.joints.at(2).base.bodyB, (BodyId{5, 0}));
    EXPECT_EQ(scene.behaviour.motorControls.at(1).joint, JointId{2});
    EXPECT_EQ(scene.spouts.at(1).fluid, FluidId{1});
}

TEST(Repeating, ARowOfWheelsIsMountedOnTheSameCart) {
    Scene scene = halfCart();
    addCopies(scene, bodiesAt({2}), placesInLine(2, {}, {-0.9F, 0, 0}, 0));
    EXPECT_EQ(scene.bodies.at(5).position, (Float3{-2.8F, 0.4F, 0.9F}));
    EXPECT_EQ(scene.joints.at(3).base.bodyA, (BodyId{1, 0}));
    EXPECT_EQ(scene.behaviour.motorControls.size(), 3);
    EXPECT_LT(jumpOnPlaying(scene), 1e-4F);
}

TEST(Repeating, AGridHasEachPlaceOnceAndATurningRowCloses) {
    Scene scene{.bodies = {{}}};
    addCopies(scene, bodiesAt({0}), placesInGrid({2, 3, 4}, Vec3(1)));
    EXPECT_EQ(scene.bodies.size(), 24);
    EXPECT_EQ(boxAround(scene, everythingIn(scene)).half, Vec3(1, 1.5F, 2));
    EXPECT_LT(jumpOnPlaying(scene), 1e-4F);
    EXPECT_THAT(placesInLine(8, {1, 0, 0}, {2, 0, 0}, kPi / 4).back().point({1, 0, 0}), IsNear(Vec3(1, 0, 0), 1e-4F));
    EXPECT_THAT([] { placesInGrid({1000, 1000, 1000}, Vec3(1)); }, failsWith("the limit is"));
}

TEST(Repeating, DominoesAlongAShakyCurveAllFall) {
    Random random(2);
    std::vector<SurfacePoint> path;
    for (int i = 0; i <= 60; ++i) {
        const glm::vec2 around = 4.0F * circleAt(static_cast<float>(i) * 0.07F);
        path.push_back({Vec3(around.x, 0, around.y) + vec(random.inCube(0.06F)) * Vec3(1, 0, 1)});
    }
    Scene scene{.bodies = onGround({})};
    for (const Pose& pose : posesAlong(path, 0.55F)) {
        const Pose standing = composePoses(pose, {{0, 0.5F, 0}, {}});
        scene.bodies.push_back(
            {ShapeDef::box({0.25F, 0.5F, 0.075F}), Motion::Dynamic, standing.position, standing.rotation});
    }
    EXPECT_NEAR(scene.bodies.size(), 32, 1);
    scene.bodies[1].angularVelocity = toFloat3(3.0F * axesOf(toQuat(scene.bodies[1].rotation)).x);
    EXPECT_LT(statesAfter(scene, 600).back().position.y, 0.1F);
}

Document::Edit randomEdit(Random& random) {
    return [&random, kind = random.below(10)](Scene& scene, ItemSet& selection) {
        ItemSet chosen = everythingIn(scene);
        std::erase_if(chosen, [&, odds = 2 + chosen.size() / 4](ItemRef) { return random.below(odds) != 0; });
        const auto anySpot = [&] { return spotOn(random.below(scene.bodies.size()), vec(random.inCube(2))); };
        const Transformation motion = Transformation::moving(vec(random.inCube(3)), toQuat(random.rotation()));
        const std::array<std::function<void()>, 10> edits{
            [&] { transform(scene, selection = chosen, motion); },
            [&] { resize(scene, selection = chosen, Vec3(1) + vec(random.inCube(0.5F))); },
            [&] { selection = addMirrorImage(scene, chosen, kAlongX); },
            [&] { selection = addCopies(scene, chosen, std::array{motion}); },
            [&] { selection = addPart(scene, partOf(scene, chosen)); },
            [&] { removeItems(scene, chosen), selection.clear(); },
            [&] { selection = group(scene, chosen); },
            [&] { selection = ungroup(scene, chosen); },
            [&] { glue(scene, selection = fracture(scene, chosen, 2, 1), 1e4F); },
            [&] {
                selection =
                    scene.bodies.empty()
                        ? chosen
                        : ItemSet{connect(scene, static_cast<Connection>(random.below(7)), anySpot(), anySpot())};
            }};
        edits.at(kind)();
    };
}

TEST(Documents, AnyEditsCanBeUndoneRedoneMirroredAndSaved) {
    for (const char* name :
         {"every-behaviour.json", "every-shape.json", "every-deformable.json", "every-fluid.json", "gears.json"}) {
        SCOPED_TRACE(name);
        Random random(11);
        Document document(loadScene(dataFile(name)));
        Scene mirror = document.scene();
        const auto text = [&] {
            for (const AppliedPatch& applied : document.takePatches()) {
                applied.patch->apply(mirror, applied.direction);
            }
            EXPECT_TRUE(toSceneJson(mirror) == toSceneJson(document.scene()));
            return toSceneJson(document.scene());
        };
        std::vector<std::string> texts{text()};
        for (int i = 0; i < 40; ++i) {
            const std::uint64_t before = document.revision();
            try {
                document.edit("edit", randomEdit(random));
            } catch (const InputError&) {
                ASSERT_TRUE(text() == texts.back());
            }
            texts.resize(texts.size() + (document.revision() != before ? 1 : 0), text());
        }
        EXPECT_GT(texts.size(), 12);
        EXPECT_TRUE(toSceneJson(parseSceneJson(texts.back(), "a")) == texts.back());
        for (std::size_t i = texts.size() - 1; i-- > 0;) {
            document.undo();
            ASSERT_TRUE(text() == texts[i]) << i;
        }
        EXPECT_EQ(document.nextUndo(), nullptr);
        for (std::size_t i = 1; i < texts.size(); ++i) {
            document.redo();
            ASSERT_TRUE(text() == texts[i]) << i;
        }
    }
}

TEST(Documents, ADragIsOneStepAndARefusedPartOfItChangesNothing) {
    Document document(halfCart());
    document.select(bodiesAt({1}));
    const auto widen = [&](float more) {
        document.edit("Widen", [&](Scene& scene, ItemSet&) { scene.bodies[1].shape.halfExtents.x += more; }, {7, true});
    };
    widen(1);
    widen(2);
    EXPECT_THAT([&] { widen(-9); }, failsWith("body 1", "half_extents"));
    EXPECT_EQ(document.scene().bodies[1].shape.halfExtents.x, 3.5F);
    document.undo();
    EXPECT_EQ(document.revision(), 0);
    EXPECT_EQ(document.scene().bodies, halfCart().bodies);
    EXPECT_EQ(document.selection(), bodiesAt({1}));
}

TEST(Documents, ASeventeenthFieldIsRefused) {
    Document document(Scene{.fields = std::vector<FieldDef>(kMaxFields)});
    EXPECT_THAT([&] { document.edit("Place", [](Scene& scene, ItemSet&) { addPart(scene, {.fields = {{}}}); }); },
                failsWith("16"));
    EXPECT_EQ(document.scene().fields.size(), kMaxFields);
}

TEST(Documents, ItemsAreFoundByNameOrByType) {
    Scene scene = halfCart();
    EXPECT_EQ(itemsLabelled(scene, "WHEEL"), bodiesAt({2, 3}));
    EXPECT_EQ(itemsLabelled(scene, "plane"), bodiesAt({0}));
    EXPECT_EQ(itemsLabelled(scene, "").size(), 6);
}

}  // namespace
}  // namespace scree::test
