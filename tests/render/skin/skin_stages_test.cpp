#include "render/skin/skin_stages.h"

#include <gtest/gtest.h>

#include <set>

#include "exec/cpu/cpu_executor.h"
#include "exec/cpu/host_memory.h"
#include "render/skin/tetrahedron_tree.h"
#include "render/transfer/skin_scratch.h"
#include "tests/render/skin/skin_samples.h"

namespace scree::test {
namespace {

/// The triangles of a skin that are drawn.
struct DrawnSkin {
    std::vector<SkinVertex> vertices;
    std::vector<std::array<u32, 3>> triangles;

    [[nodiscard]] Vec3 areaOf(const std::array<u32, 3>& triangle) const {
        const auto at = [&](u32 corner) { return vertices.at(triangle.at(corner)).position; };
        return 0.5F * cross(at(1) - at(0), at(2) - at(0));
    }

    [[nodiscard]] float area() const {
        float sum = 0;
        for (const auto& triangle : triangles) {
            sum += length(areaOf(triangle));
        }
        return sum;
    }

    [[nodiscard]] float volume() const {
        float sum = 0;
        for (const auto& triangle : triangles) {
            sum += dot(areaOf(triangle), vertices[triangle[0]].position) / 3;
        }
        return sum;
    }

    /// Whether each edge is run once in each direction.
    [[nodiscard]] bool isClosed() const {
        std::multiset<std::pair<u32, u32>> edges;
        for (const auto& [a, b, c] : triangles) {
            edges.insert({{a, b}, {b, c}, {c, a}});
        }
        return std::ranges::all_of(edges, [&](const auto& edge) {
            return edges.count({edge.second, edge.first}) == 1;
        });
    }

    /// The least cosine between a vertex's normal and that of a triangle at it.
    [[nodiscard]] float flatness() const {
        float least = 1;
        for (const auto& triangle : triangles) {
            for (const u32 corner : triangle) {
                least = min(least, dot(glm::normalize(areaOf(triangle)), vertices[corner].normal));
            }
        }
        return least;
    }
};

class SkinStages : public testing::Test {
protected:
    DrawnSkin skinOf(const StagedFrame& staged) {
        const SkinJob job = scratch.prepare(staged.frame(), view, true);
        buildSkins(executor, job);
        DrawnSkin skin{{job.output, job.output + job.counts.vertices}};
        for (const auto& [a, b, c] : std::span(job.triangles(), job.counts.triangles)) {
            if (a != b || a != c) {
                skin.triangles.push_back({a, b, c});
            }
        }
        return skin;
    }

    InstanceView view{.pixelsPerRadian = 1e6F, .blend = 1, .fullScale = 1, .selectedSerial = kNone};
    HostMemory memory;
    SkinScratch scratch{memory};
    CpuExecutor executor{1};
};

TEST_F(SkinStages, InterpolateClothRelativeToTheEye) {
    StagedFrame staged({squareCloth(2)});
    staged.deform([](Vec3 p) { return Vec3(p.x, p.y, 4 + 4 * p.x); });
    view.blend = 0.25F;
    view.eye = {10, 0, 0};
    const DrawnSkin skin = skinOf(staged);
    ASSERT_EQ(skin.vertices.size(), 9);
    for (const SkinVertex& vertex : skin.vertices) {
        EXPECT_NEAR(vertex.position.z, 11 + vertex.position.x, 1e-5);
        EXPECT_LT(length(vertex.normal - glm::normalize(Vec3(-1, 0, 1))), 1e-5);
    }
}

TEST_F(SkinStages, SmoothClothHoweverItIsWound) {
    DeformableDef cloth = deformed(squareCloth(16), [](Vec3 p) { return Vec3(std::sin(p.x), p.y, std::cos(p.x)); });
    for (std::size_t first = 3; first < cloth.triangles.size(); first += 9) {
        std::swap(cloth.triangles[first], cloth.triangles[first + 1]);
    }
    for (const auto& [position, colour, normal, radius] : skinOf(StagedFrame({cloth})).vertices) {
        const bool isOnBorder = abs(position.x) > 0.47F || abs(position.y) > 0.49F;
        EXPECT_LT(length(normal - Vec3(position.x, 0, position.z)), isOnBorder ? 0.04 : 1e-4);
    }
}

TEST_F(SkinStages, LeaveTornTrianglesOutOfThePictureAndTheNormals) {
    StagedFrame staged({squareCloth(1), squareCloth(2)});
    staged.points[4].current.z = 5;
    EXPECT_LT(skinOf(staged).flatness(), 0.9F);
    staged.torn[2] = staged.torn[3] = 1;
    const DrawnSkin skin = skinOf(staged);
    EXPECT_NEAR(skin.area(), 1.75, 1e-6);
    EXPECT_NEAR(skin.flatness(), 1, 1e-6);
}

TEST_F(SkinStages, KeepTheEdgesOfACubeAndSmoothABall) {
    const DrawnSkin cube = skinOf(StagedFrame({cubeSolid(3)}));
    EXPECT_EQ(cube.vertices.size(), 6 * 16);
    EXPECT_NEAR(cube.volume(), 1, 1e-5);
    EXPECT_NEAR(cube.flatness(), 1, 1e-6);

    const auto round = [](Vec3 p) { return directionOr(p, p) * largest(abs(p)); };
    const DrawnSkin ball = skinOf(StagedFrame({deformed(cubeSolid(6), round)}));
    EXPECT_TRUE(ball.isClosed());
    for (const SkinVertex& vertex : ball.vertices) {
        EXPECT_GT(dot(vertex.normal, vertex.position), 0.495F);
    }
}

TEST_F(SkinStages, CarryAModelAndItsNormalsThroughAShear) {
    DeformableDef solid = cubeSolid(3);
    solid.model = modelOf(ShapeDef::sphere(0.6F));  // Parts of it are outside the tetrahedra.
    StagedFrame staged({solid, squareCloth(1), solid});
    const DrawnSkin atRest = skinOf(staged);
    const glm::mat3 shear(2, 0, 0.3F, 0.5F, 1, 0, 0, -0.4F, 0.7F);
    staged.deform([&](Vec3 p) { return shear * p; });
    const DrawnSkin skin = skinOf(staged);
    EXPECT_NEAR(skin.volume(), atRest.volume() * glm::determinant(shear), 1e-4);
    const std::size_t count = solid.model->vertices.size();
    ASSERT_EQ(skin.vertices.size(), 4 + 2 * count);
    for (std::size_t i = 0; i < 2 * count; ++i) {
        const Model::Vertex& given = solid.model->vertices[i % count];
        const Vec3 normal = glm::normalize(toVec3(given.normal) * glm::inverse(shear));
        EXPECT_LT(length(skin.vertices[4 + i].position - shear * toVec3(given.position)), 1e-5);
        EXPECT_LT(length(skin.vertices[4 + i].normal - normal), 1e-5);
    }
}

TEST_F(SkinStages, BendAModelThatHasOnlyCorners) {
    DeformableDef solid = cubeSolid(8);
    solid.model = modelOf(ShapeDef::box({0.5F, 0.5F, 0.5F}));
    StagedFrame staged({solid});
    EXPECT_NEAR(skinOf(staged).flatness(), 1, 1e-5);
    // The corners stay where they are, and the waist widens.
    staged.deform([](Vec3 p) { return Vec3(p.x * (2 - 4 * p.y * p.y), p.y, p.z); });
    const DrawnSkin bulging = skinOf(staged);
    EXPECT_NEAR(bulging.volume(), 5.0 / 3, 0.02);
    float worst = -1;
    for (const auto& [position, colour, normal, radius] : bulging.vertices) {
        if (normal.x > 0.1F && abs(position.y) < 0.37F && abs(position.z) < 0.37F) {
            worst = max(worst, length(normal - glm::normalize(Vec3(1, 4 * position.y, 0))));
        }
    }
    // The normals of single tetrahedra are off by up to 0.24.
    EXPECT_NEAR(worst, 0, 0.1);
}

TEST(TetrahedronTree, FindsTheTetrahedronThatAPlaceIsInOrBeside) {
    const DeformableDef solid = deformed(cubeSolid(7), [](Vec3 p) { return Vec3(p.x, p.y * (0.1F + abs(p.y)), p.z); });
    const TetrahedronTree tree(solid.points, solid.tetrahedra);
    for (u32 i = 0; i < 500; ++i) {
        const Vec3 inside = (scatterOf(i) - 0.5F) * Vec3(1, 0.6F, 1);
        const Vec3 weights = tree.nearest(inside).weightsOf(inside);
        EXPECT_GT(min(smallest(weights), 1 - dot(weights, Vec3(1))), -1e-4);
        const Vec3 outside{0.52F, inside.y, inside.z};
        EXPECT_LT(largest(abs(tree.nearest(outside).origin - outside)), 0.3F);
    }
}

TEST_F(SkinStages, MakeARopeOneClosedTubeOfItsRadiusWithNoTwist) {
    const DeformableDef rope = coiledRope(48);
    const DrawnSkin skin = skinOf(StagedFrame({rope}));
    EXPECT_TRUE(skin.isClosed());
    const float span = length(toVec3(rope.points[1]) - toVec3(rope.points[0]));
    const float section = 3 * square(rope.radius);  // Of a regular dodecagon.
    EXPECT_NEAR(skin.volume() / (48 * span * section), 1, 0.02);
    for (const auto& [a, b, c] : skin.triangles) {
        // Across a wall's triangle there is one side of 30 degrees, half of one of twist, and the bend.
        const bool isCap = c % 13 == 12;
        EXPECT_TRUE(isCap || dot(skin.vertices[a].normal, skin.vertices[c].normal) > 0.67F);
    }
}

TEST_F(SkinStages, CapBothEndsOfATornRopeAndDropTornSprings) {
    StagedFrame staged({springTriangle(), {.points = {{0, 0, 0}, {1, 0, 0}, {1, 7, 0}, {2, 7, 0}}, .radius = 0.1F}});
    staged.torn = {1, 0, 1, 0, 1, 0};
    const DrawnSkin skin = skinOf(staged);
    EXPECT_TRUE(skin.isClosed());
    const float ropes = 2 * 3 * square(0.1F) * (1 + 0.1F / 3);
    const float spring = 2.598F * square(0.02F) * (0.7071F + 0.02F / 3);
    EXPECT_NEAR(skin.volume(), ropes + spring, 3e-4);
}

TEST_F(SkinStages, KeepADistantRopeAPixelWide) {
    view.eye = {0, 0, 1000};
    view.pixelsPerRadian = 500;
    EXPECT_NEAR(skinOf(StagedFrame({coiledRope(8)})).vertices[0].radius, 1.4, 0.01);
}

TEST_F(SkinStages, ColourByPaintOrByGauge) {
    DeformableDef painted = squareCloth(1);
    painted.colour = 0xFF123456U;
    StagedFrame staged({squareCloth(1), painted});
    staged.points[4].strain = 1;
    staged.points[5].gauge = 2;
    const auto colourAt = [&](u32 vertex, Gauge gauge) {
        staged.gauge = gauge;
        return skinOf(staged).vertices[vertex].colour & (kRgb | kIsSelected);
    };
    EXPECT_EQ(colourAt(4, Gauge::None), 0x123456U);
    EXPECT_EQ(colourAt(4, Gauge::Strain), heatColour(1));
    EXPECT_EQ(colourAt(5, Gauge::Strain), heatColour(0));
    EXPECT_EQ(colourAt(5, Gauge::Speed), heatColour(1));
    EXPECT_EQ(colourAt(5, Gauge::Sleep), kSleepingColour);
    EXPECT_EQ(colourAt(4, Gauge::Island), colourAt(5, Gauge::Island));
    EXPECT_NE(colourAt(4, Gauge::Island), colourAt(0, Gauge::Island));
    view.selectedSerial = 2;
    EXPECT_EQ(colourAt(4, Gauge::None), 0x123456U | kIsSelected);
    EXPECT_EQ(colourOf({.colour = 0xFFFF0000U}, Gauge::Strain, 1), colourOf({.gauge = 1}, Gauge::Strain, 1));
}

TEST_F(SkinStages, GiveUnpaintedNeighboursDifferentColours) {
    std::set<u32> colours;
    for (const SkinVertex& vertex : skinOf(StagedFrame(std::vector(8, squareCloth(1)))).vertices) {
        colours.insert(vertex.colour);
    }
    EXPECT_EQ(colours.size(), 8);
}

TEST_F(SkinStages, LayOutAgainOnlyForANewList) {
    const auto cloth = std::make_shared<DeformableDef>(squareCloth(2));
    StagedFrame staged({*cloth});
    staged.list = std::make_shared<FrameDeformables>(FrameDeformables{{{1}, cloth}});
    EXPECT_EQ(skinOf(staged).triangles.size(), 8);
    cloth->colour = 0x80FFFFFFU;
    skinOf(staged);
    EXPECT_EQ(scratch.ranges().faces[0].end, 8);
    staged.list = std::make_shared<FrameDeformables>(*staged.list);
    skinOf(staged);
    EXPECT_EQ(scratch.ranges().faces[0].end, 0);
    EXPECT_EQ(skinOf(StagedFrame({squareCloth(3)})).triangles.size(), 18);
}

}  // namespace
}  // namespace scree::test
