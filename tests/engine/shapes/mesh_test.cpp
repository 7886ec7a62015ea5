#include "shapes/mass/mass_sums.h"
#include "shapes/mesh/decomposition.h"
#include "tests/support/meshes.h"
#include "tests/support/shapes.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

ShapeSource withPose(ShapeSource mesh, const Pose& pose, float scale = 1) {
    for (Float3& point : mesh.points) {
        point = composePoses(pose, {toFloat3(toVec3(point) * scale), {}}).position;
    }
    return mesh;
}

ShapeSource collidingAs(MeshCollision how, ShapeSource mesh) {
    mesh.collidesAs = how;
    return mesh;
}

float volumeOf(const ShapeSource& mesh) {
    return massOf({.shape = makeShape(mesh), .density = 1}).mass;
}

TEST(MeshMass, IsThatOfWhatItEnclosesHoweverItIsWound) {
    ShapeSource mixed = torusMesh(1, 0.25, 128);
    for (std::size_t t = 0; t < mixed.triangles.size(); t += 21) {
        std::swap(mixed.triangles[t], mixed.triangles[t + 1]);
    }
    ShapeSource twoSided = torusMesh(1, 0.25, 128);
    const std::vector<u32> backs = insideOut(twoSided).triangles;
    twoSided.triangles.insert(twoSided.triangles.end(), backs.begin(), backs.end());
    for (const ShapeSource& torus : {torusMesh(1, 0.25, 128), insideOut(torusMesh(1, 0.25, 128)), mixed, twoSided}) {
        const MassProperties found = massOf({.shape = makeShape(withPose(torus, {{30, 0, 0}, {}})), .density = 1});
        EXPECT_NEAR(found.mass, 2 * kPi * kPi / 16, 0.004F);
        EXPECT_NEAR(found.centreOfMass.x, 30, 1e-4F);
        EXPECT_NEAR(largest(toVec3(found.inertia)) / found.mass, 1 + 0.75F / 16, 0.002F);
    }
}

TEST(MeshMass, LeavesOutCavitiesAndCountsOverlapsOnce) {
    ShapeSource hollow = insideOut(boxMesh(Vec3(0.25F)));
    addBoxTo(hollow, Vec3(0.5F), Vec3(0));
    EXPECT_NEAR(volumeOf(hollow), 0.875F, 1e-5F);
    EXPECT_NEAR(volumeOf(insideOut(hollow)), 0.875F, 1e-5F);
    ShapeSource crossed = boxMesh({1, 0.25F, 0.25F});
    addBoxTo(crossed, {0.25F, 1, 0.25F}, Vec3(0));
    addBoxTo(crossed, Vec3(0.1F), {0.6F, 0, 0});
    EXPECT_NEAR(volumeOf(crossed), 0.875F, 0.002F);
}

TEST(MeshMass, IsAShellsIfItIsOpenButNotIfItIsOnlyCracked) {
    ShapeSource tray = boxMesh(Vec3(0.5F));
    tray.triangles.resize(30);
    EXPECT_NEAR(volumeOf(tray), 5 * 0.004F * std::sqrt(3.0F), 1e-5F);
    EXPECT_TRUE(decompositionOf(makeShape(tray)).hasShell);
    // One triangle is split at the middle of an edge, and its neighbour is not.
    ShapeSource cracked = boxMesh(Vec3(0.5F));
    cracked.points.push_back({-0.5F, 0, -0.5F});
    cracked.triangles[1] = 8;
    cracked.triangles.insert(cracked.triangles.end(), {8, 2, 3});
    EXPECT_NEAR(volumeOf(cracked), 1, 1e-5F);
    EXPECT_EQ(decompositionOf(makeShape(cracked)).pieces, 1U);
    EXPECT_NEAR(volumeOf(collidingAs(MeshCollision::Hull, tray)), 1, 1e-5F);
}

/// Points just under the surface must be in some piece, and points on the pieces near the surface.
void expectPiecesFit(const ShapeSource& source, std::size_t mostPieces) {
    const SolidMesh mesh = solidMeshOf(source.points, source.triangles);
    const TriangleTree tree(mesh.points, mesh.triangles);
    const ConvexPieces pieces = decompose(mesh);
    EXPECT_TRUE(pieces.isWithinTolerance);
    EXPECT_LE(pieces.hulls.size(), mostPieces);
    Random random(9);
    const auto pointOn = [&](const Points& points, const TriangleIndices& t) {
        const glm::dvec3 weights = glm::dvec3(toVec3(random.inCube(1))) + 1.01;
        return glm::dmat3(points[t[0]], points[t[1]], points[t[2]]) * weights / (weights.x + weights.y + weights.z);
    };
    for (int i = 0; i < 1000; ++i) {
        const TriangleIndices& t = mesh.triangles[random.below(mesh.triangles.size())];
        const glm::dvec3 under = pointOn(mesh.points, t) - 5e-4 * glm::normalize(mesh.areaVector(t));
        const auto holds = [&](const auto& hull) { return hull.contains(mesh.centre + under * mesh.size); };
        ASSERT_TRUE(std::ranges::any_of(pieces.hulls, holds) ||
                    !(mesh.hasShell() || tree.encloses(under, mesh.closed())));
        const auto& hull = pieces.hulls[random.below(pieces.hulls.size())];
        const glm::dvec3 on =
            (pointOn(hull.points, hull.facets[random.below(hull.facets.size())].corners) - mesh.centre) / mesh.size;
        ASSERT_TRUE(tree.comesWithin(0.0075 + mesh.skin(), on) || tree.encloses(on, mesh.closed()));
    }
}

TEST(Decomposition, FitsTheMeshAtAnyPoseAndSize) {
    Random random(8);
    const std::vector<std::pair<ShapeSource, std::size_t>> cases{
        {bowlMesh(16), 24}, {torusMesh(0.4, 0.1, 32), 64}, {gearMesh(12), 50},
        {chairMesh(10), 8}, {roundBowlMesh(16, 0), 100},   {torusMesh(0.5, 0.002, 16), 24}};
    for (const auto& [mesh, mostPieces] : cases) {
        SCOPED_TRACE(mesh.triangles.size() / 3);
        expectPiecesFit(mesh, mostPieces);
        expectPiecesFit(withPose(mesh, {random.inCube(0.01F), random.rotation()}, 0.004F), mostPieces);
    }
}

TEST(Decomposition, LeavesNoFilmWhereItCutsAlongAFace) {
    expectPiecesFit(revolved({{0.05, 0}, {2, 0}, {2, 0.3}, {1.9, 0.3}, {1.9, 0.1}, {0.05, 0.1}}, 64), 64);
    const Profile bottle{{0, 0},     {0.4, 0}, {0.4, 1.5},   {0.12, 2},    {0.12, 2.5},
                         {0.1, 2.5}, {0.1, 2}, {0.38, 1.49}, {0.38, 0.03}, {0, 0.03}};
    expectPiecesFit(revolved(bottle, 48), 180);
}

TEST(Decomposition, OfFlatFacesIsExactHoweverFinelyTheyAreDivided) {
    const auto isWall = [](Vec3 p) { return largest(abs(p - 0.5F)) > 0.4F; };
    for (const ShapeSource& source : {chairMesh(10), chairMesh(30), cellMesh(10, isWall)}) {
        const ConvexPieces pieces = decompose(solidMeshOf(source.points, source.triangles));
        double volume = 0;
        for (const auto& hull : pieces.hulls) {
            volume += MassSums::ofHull(hull).volume;
        }
        EXPECT_EQ(pieces.hulls.size(), 6U);
        EXPECT_NEAR(volume / volumeOf(source), 1, 1e-3);
    }
}

SCREE_ON_EACH_BACKEND(ConcaveMeshes);

TEST_P(ConcaveMeshes, ABowlHoldsABallUnlessItAsksForItsHull) {
    const auto heightOfBallIn = [](const ShapeSource& bowl) {
        const BodyDef ball{.shape = ShapeDef::sphere(0.05F), .position = {0, 0.6F, 0}};
        return simulate(onGround({{makeShape(bowl)}, ball}), 90)[2].position.y;
    };
    EXPECT_NEAR(heightOfBallIn(bowlMesh(16)), 0.07F, 0.002F);
    EXPECT_NEAR(heightOfBallIn(insideOut(bowlMesh(128))), 0.07F, 0.002F);
    EXPECT_NEAR(heightOfBallIn(revolved({{0, 0}, {0.3, 0}, {0.5, 0.3}}, 16, false)), 0.054F, 0.002F);
    EXPECT_NEAR(heightOfBallIn(collidingAs(MeshCollision::Hull, bowlMesh(16))), 0.35F, 0.002F);
}

TEST_P(ConcaveMeshes, ARingDropsOverAPeg) {
    for (const u32 sides : {24, 96}) {
        const BodyDef peg{makeCylinder(0.28F, 0.5F), Motion::Static, {0, 0.5F, 0}};
        const BodyDef ring{.shape = makeShape(torusMesh(0.4, 0.1, sides)), .position = {0.005F, 1.3F, 0}};
        EXPECT_NEAR(simulate(onGround({peg, ring}), 90)[2].position.y, 0.1F, 0.003F) << sides;
    }
}

TEST_P(ConcaveMeshes, OneLinkHangsInAnother) {
    const ShapeDef link = makeShape(torusMesh(0.4, 0.1, 24));
    const std::vector<BodyDef> chain{
        {link, Motion::Static, {}, turned(90, kAlongX)},
        {.shape = link, .position = {0, -0.55F, 0}, .rotation = turned(90, kAlongZ), .linearDamping = 2},
        {.shape = link, .position = {0, -1.1F, 0}, .rotation = turned(90, kAlongX), .linearDamping = 2}};
    EXPECT_NEAR(simulate(chain, 120)[2].position.y, -1.2F, 0.03F);
}

TEST_P(ConcaveMeshes, RaysAndOverlapsFindTheHollows) {
    World world(def());
    world.reset(kWeightless, std::vector<BodyDef>{{makeShape(bowlMesh(16))},
                                                  {.shape = makeShape(gearMesh(12)), .position = {3, 0, 0}}});
    std::vector<Ray> rays{{{3, 1, 0}}, {{3.047F, 1, 0}}};
    for (int i = -20; i <= 20; ++i) {
        rays.push_back({{0.01F * static_cast<float>(i), 1, 0}});
        rays.push_back({{3, 1, 0.25F + 0.005F * static_cast<float>(i)}});
    }
    const std::vector<RayHit> hits = world.castRays(rays);
    for (std::size_t i = 0; i < hits.size(); ++i) {
        if (i < 2) {
            EXPECT_EQ(hits[i].body, kNoBody);
        } else {
            EXPECT_NEAR(hits[i].point.y, i % 2 == 0 ? 0.02F : 0.1F, 1e-3F) << i;
        }
    }
    const auto found = world.overlaps(ShapeDef::sphere(0.01F), std::vector<Pose>{{{0, 0.2F, 0}}, {{3.2F, 0.05F, 0}}});
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].query, 1U);
    EXPECT_EQ(modelOf(BodyDef{makeShape(bowlMesh(16))})->triangles, bowlMesh(16).triangles);
}

SCREE_ON_EACH_BACKEND(ClosedMeshes);

TEST_P(ClosedMeshes, AreRoomsUnlessTheyAreSolid) {
    const auto heightOfBallIn = [](const ShapeSource& box, Motion motion) {
        const BodyDef ball{.shape = ShapeDef::sphere(0.2F), .position = {0, 0.6F, 0}, .linearDamping = 1};
        return simulate({{makeShape(box), motion}, ball}, 180)[1].position.y;
    };
    const ShapeSource box = boxMesh({2, 1, 2});
    for (const Motion motion : {Motion::Static, Motion::Kinematic}) {
        EXPECT_NEAR(heightOfBallIn(box, motion), -0.8F, 0.005F);
        EXPECT_NEAR(heightOfBallIn(insideOut(box), motion), -0.8F, 0.005F);
        EXPECT_NEAR(heightOfBallIn(collidingAs(MeshCollision::Solid, box), motion), 1.2F, 0.005F);
    }
}

TEST_P(ClosedMeshes, HaveAnInsideForOverlapsIfTheyFaceOutward) {
    const Pose pose{{1, 2, 3}, turned(50, {1, 2, 0})};
    const ShapeSource torus = torusMesh(2, 0.5, 32);
    ShapeSource open = torus;
    open.triangles.resize(open.triangles.size() - 3);
    std::vector<Pose> poses;
    for (const Float3 place : {Float3{0, 0, 0}, Float3{2, 0, 0}, Float3{0, 0.5F, 2}, Float3{2.3F, 0, 2.3F}}) {
        poses.push_back(composePoses(pose, {place, {}}));
    }
    const auto queriesThatMeet = [&](const ShapeDef& shape, const ShapeDef& probe) {
        World world(def());
        world.reset(kAwake, std::vector<BodyDef>{{shape, Motion::Static, pose.position, pose.rotation}});
        std::vector<u32> queries;
        for (const ShapeOverlap& overlap : world.overlaps(probe, poses)) {
            queries.push_back(overlap.query);
        }
        return queries;
    };
    for (const ShapeDef& probe : {ShapeDef::sphere(0.1F), makeHull(cornersOf(Vec3(0.1F)))}) {
        EXPECT_EQ(queriesThatMeet(makeShape(torus), probe), (std::vector<u32>{1, 2}));
        EXPECT_EQ(queriesThatMeet(makeCompound({{makeShape(torus), {{}, turned(90, kAlongY)}}}), probe),
                  (std::vector<u32>{1, 2}));
        EXPECT_EQ(queriesThatMeet(makeShape(insideOut(torus)), probe), std::vector<u32>{2});
        EXPECT_EQ(queriesThatMeet(makeShape(open), probe), std::vector<u32>{2});
    }
}

}  // namespace
}  // namespace scree::test
