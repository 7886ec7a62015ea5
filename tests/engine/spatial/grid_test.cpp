#include "exec/cpu/cpu_executor.h"
#include "exec/cpu/host_memory.h"
#include "rigid/step/contacts/swept_obb.h"
#include "rigid/step/step_settings.h"
#include "rigid/store/bodies/body_record.h"
#include "scenes/model/geometry_kit.h"
#include "scenes/samples/kit.h"
#include "spatial/crowds.h"
#include "tests/support/pair_lists.h"

namespace scree::test {
namespace {

Collider colliderFor(const BodyDef& body) {
    const BodyRecord record = makeRecord(body, 0);
    return makeCollider(record.transform, record.velocity, record.shapeData, {Vec3(0, -kG, 0), 1.0F / 60});
}

struct InsertBoxes {
    static constexpr const char* kName = "insert boxes";
    const Grid& grid;
    const std::vector<BodyDef>& bodies;

    void operator()(u32 i) const {
        const Aabb box = sweptBoundsOf(colliderFor(bodies[i]));
        grid.insert(i, i, box.low, box.high, bodies[i].motion == Motion::Dynamic, bodies[i].environment.value_or(0));
    }
};

struct Search {
    std::vector<SlotPair> found, overlapping;
    bool hasCrowd;
};

Search searchAmong(const std::vector<BodyDef>& bodies, bool usesObbs) {
    const auto count = static_cast<u32>(bodies.size());
    struct {
        u64 items, entries, unbounded, levels, candidates, crowded;
    } counters{count, 0, 0, 0, 0, 0};
    HostMemory memory;
    CpuExecutor executor(0);
    ScratchArena scratch(memory);
    const ScratchArena::Scope scope(scratch);
    Grid grid = Grid::take(scratch, {&counters.items, count}, {nullptr, &counters.entries, 8 * count},
                           &counters.unbounded, &counters.levels);
    grid.takeEntries(scratch);
    const List<Candidate> candidates{scratch.take<Candidate>(std::size_t{count} * count), &counters.candidates,
                                     count * count};
    executor.forEach(count, InsertBoxes{grid, bodies});
    sortIntoCells(executor, scratch, grid);
    const PairSearch search{grid, candidates, &counters.crowded};
    findCandidates(executor, search, [](const auto&... jobs) { (jobs(), ...); });
    findCandidatesInCrowds(executor, scratch, search, 8 * count, [&](u32 item) {
        return usesObbs ? sweptObbOf(colliderFor(bodies[item])) : Obb::everything();
    });

    std::vector<SlotPair> found;
    for (u32 i = 0; i < candidates.count().get(); ++i) {
        found.emplace_back(std::minmax(candidates[i].first, candidates[i].second));
    }
    std::sort(found.begin(), found.end());
    const std::vector<SlotPair> expected = allPairsWhere(count, [&](u32 a, u32 b) {
        const GridBox& p = grid.boxes[a];
        const GridBox& q = grid.boxes[b];
        const bool shareLayer = !bodies[a].environment || !bodies[b].environment || p.layer == q.layer;
        return a < b && shareLayer && (p.active != 0 || q.active != 0) && glm::all(glm::lessThanEqual(p.low, q.high)) &&
               glm::all(glm::lessThanEqual(q.low, p.high));
    });
    return {found, expected, counters.crowded > 0};
}

/// Checks that the grid finds each overlap exactly once, and returns whether it had a crowd.
bool checkOverlaps(const std::vector<BodyDef>& bodies) {
    const Search search = searchAmong(bodies, false);
    EXPECT_GT(search.overlapping.size(), 1000);
    EXPECT_EQ(search.found, search.overlapping) << "at x = " << bodies.back().position.x;
    return search.hasCrowd;
}

TEST(Grid, FindsEachOverlapOfBoundsExactlyOnce) {
    for (const float x : {0.0F, -7000.0F, 3e9F}) {
        checkOverlaps(crowdAt(x, 3));
    }
}

TEST(Grid, FindsThemInCrowdsOfRodsAndOfStaticBoxes) {
    for (const float x : {0.0F, -7000.0F}) {
        std::vector<BodyDef> bodies = crowdAt(x, 3);
        for (u32 i = 0; i < 3000; ++i) {
            const Vec3 place = mad(scatterOf(i), 2.0F, {x, 0, 0});
            bodies.push_back({boxOf(mad(bitsOf(1U << i % 3), 2.0F, Vec3(0.005F))),
                              i % 5 == 0 ? Motion::Static : Motion::Dynamic, toFloat3(place)});
        }
        bodies.insert(bodies.end(), 600, {cube(0.5F), Motion::Static, {x + 1, 1, 1}});
        EXPECT_TRUE(checkOverlaps(bodies));
    }
}

TEST(Grid, BoxesInDifferentLayersMakeNoPair) {
    for (const u32 layers : {20U, 700U}) {
        std::vector<BodyDef> bodies = crowdAt(0, 3);
        for (u32 i = 0; i < 3 * layers; ++i) {
            bodies.push_back({.shape = cube(i % 7 == 0 ? 0.1F : 0.5F),
                              .position = toFloat3(scatterOf(i) + 1.0F),
                              .environment = 1 + i % layers});
        }
        EXPECT_EQ(checkOverlaps(bodies), layers == 700);
    }
}

TEST(Grid, SlantedRodsAndSheetsPairOnlyWithThoseThatAreNear) {
    const Quat slant = normalize(Quat(0.8F, 0.3F, 0.2F, 0.4F));
    std::vector<BodyDef> rods, sheets, straw;
    for (u32 i = 0; i < 1600; ++i) {
        const auto put = [&](std::vector<BodyDef>& bodies, Vec3 half, Vec3 place, Quat turn) {
            bodies.push_back({boxOf(half),
                              Motion::Dynamic,
                              toFloat3(axesOf(slant).toWorld(place) + 3.0F),
                              {turn.x, turn.y, turn.z, turn.w}});
        };
        const u32 row = i / 40;
        put(rods, {0.005F, 2, 0.005F}, Vec3(i % 40, 0, row) * 0.012F, slant);
        put(sheets, {2, 0.001F, 2}, Vec3(0, i, 0) * 0.003F, slant);
        put(straw, {0.001F, 2, 0.001F}, scatterOf(i), normalize(Quat(0.3F, scatterOf(i + 5000) - 0.5F)));
    }
    for (const std::vector<BodyDef>& bodies : {rods, sheets, straw}) {
        std::vector<Collider> colliders;
        std::ranges::transform(bodies, std::back_inserter(colliders), colliderFor);
        auto [found, near, hasCrowd] = searchAmong(bodies, true);
        EXPECT_LT(20 * found.size(), near.size());
        std::erase_if(near,
                      [&](SlotPair pair) { return !couldObbsMeet(colliders[pair.first], colliders[pair.second]); });
        EXPECT_GT(near.size(), 1000);
        EXPECT_TRUE(std::ranges::includes(found, near));
    }
}

TEST(Obbs, MeetWheneverTheyShareAPointAndNotWhenOnlyEdgesPassEachOther) {
    for (u32 i = 0; i < 2000; ++i) {
        const auto holdingOrigin = [](u32 seed) {
            const Quat turn = normalize(Quat(0.3F, scatterOf(seed) - 0.5F));
            const Vec3 half = scatterOf(seed + 1) * Vec3(3, 0.01F, 0.1F);
            return Obb{turn, axesOf(turn).toWorld(half * glm::sign(scatterOf(seed + 2) - 0.5F)), half};
        };
        EXPECT_TRUE(holdingOrigin(6 * i).meets(holdingOrigin(6 * i + 3))) << i;
    }
    const Obb alongX{turnAbout(kAlongX, kPi / 4), Vec3(0), {2, 0.1F, 0.1F}};
    const auto alongZ = [](float y) { return Obb{turnAbout(kAlongZ, kPi / 4), {0, y, 0}, {0.1F, 0.1F, 2}}; };
    EXPECT_TRUE(alongX.meets(alongZ(0.28F)));
    EXPECT_FALSE(alongX.meets(alongZ(0.29F)));
}

}  // namespace
}  // namespace scree::test
