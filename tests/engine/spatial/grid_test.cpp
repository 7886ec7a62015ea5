#include "exec/cpu/cpu_executor.h"
#include "exec/cpu/host_memory.h"
#include "rigid/step/step_settings.h"
#include "rigid/store/bodies/body_record.h"
#include "scenes/samples/kit.h"
#include "spatial/crowds.h"
#include "tests/support/pair_lists.h"

namespace scree::test {
namespace {

struct InsertBoxes {
    static constexpr const char* kName = "insert boxes";
    const Grid& grid;
    const std::vector<BodyDef>& bodies;

    void operator()(u32 i) const {
        const BodyRecord record = makeRecord(bodies[i], i);
        const Aabb box = sweptBoundsOf(
            makeCollider(record.transform, record.velocity, record.shapeData, {Vec3(0, -kG, 0), 1.0F / 60}));
        grid.insert(i, i, box.low, box.high, bodies[i].motion == Motion::Dynamic);
    }
};

/// Checks that the grid finds each overlap exactly once, and returns whether it had a crowd.
bool checkOverlaps(const std::vector<BodyDef>& bodies) {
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
    findCandidates(executor, search);
    findCandidatesInCrowds(executor, scratch, search, 8 * count);

    std::vector<SlotPair> found;
    for (u32 i = 0; i < candidates.count().get(); ++i) {
        found.emplace_back(std::minmax(candidates[i].first, candidates[i].second));
    }
    std::sort(found.begin(), found.end());
    const std::vector<SlotPair> expected = allPairsWhere(count, [&](u32 a, u32 b) {
        const GridBox& p = grid.boxes[a];
        const GridBox& q = grid.boxes[b];
        return a < b && (p.active != 0 || q.active != 0) && glm::all(glm::lessThanEqual(p.low, q.high)) &&
               glm::all(glm::lessThanEqual(q.low, p.high));
    });
    EXPECT_GT(expected.size(), 1000);
    EXPECT_EQ(found, expected) << "at x = " << bodies.back().position.x;
    return counters.crowded > 0;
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

}  // namespace
}  // namespace scree::test
