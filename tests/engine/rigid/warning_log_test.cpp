#include "rigid/output/warning_log.h"

#include <gmock/gmock.h>

#include "tests/support/open_world.h"

namespace scree::test {
namespace {

TEST(WarningLog, ReportsEachBodyOnceForEachType) {
    const std::vector<Warning> distinct{{1, WarningType::TooFast, {3, 0}},
                                        {2, WarningType::Overloaded, {3, 0}},
                                        {3, WarningType::TooFast, {4, 0}},
                                        {4, WarningType::TooFast, {3, 1}}};
    WarningLog log;
    for (const Warning& warning : distinct) {
        log.add(warning);
        log.add(warning);
    }
    EXPECT_EQ(log.take(), distinct);
    log.add(distinct.back());
    EXPECT_THAT(log.take(), testing::IsEmpty());
}

TEST(WarningLog, ABodyThatFindsNoRoomIsReportedLater) {
    WarningLog log;
    const auto addAll = [&] {
        for (std::uint32_t index = 0; index < kMaxWarnings + 3; ++index) {
            log.add({1, WarningType::TooSmall, {index, 0}});
        }
    };
    addAll();
    EXPECT_EQ(log.take().size(), kMaxWarnings);
    addAll();
    EXPECT_EQ(log.take().size(), 3);
}

TEST(WarningLog, IsFilledFromAStepsCounters) {
    OpenWorld world({{}, {.position = {5, 0, 0}}});
    StepReport report{};
    report.counts.at(world.storage.tooSmall.index()) = 2;
    report.counts.at(world.storage.overloaded.index()) = 1;
    StepRecord record{.step = 7};
    world.rigid.collect(report, 0, record);
    EXPECT_THAT(world.rigid.takeWarnings(), testing::ElementsAre(Warning{7, WarningType::TooSmall, {1, 0}},
                                                                 Warning{7, WarningType::Overloaded, {0, 0}}));
}

TEST(WarningMessage, NamesTheBodyAndTheRemedy) {
    World world({.backend = BackendChoice::Cpu});
    const std::vector<BodyId> ids = world.reset({}, std::vector<BodyDef>{{.name = "rod {0} %s"}, {}});
    const auto describe = [&](WarningType type, BodyId id) { return describeWarning({1, type, id}, world); };
    using testing::AllOf, testing::HasSubstr, testing::StartsWith;
    EXPECT_THAT(describe(WarningType::TooFast, ids[0]),
                AllOf(StartsWith("body \"rod {0} %s\" "), HasSubstr("thicker")));
    EXPECT_THAT(describe(WarningType::TooSmall, ids[1]), AllOf(StartsWith("body 1 "), HasSubstr("shorter timestep")));
    world.removeBodies(ids);
    EXPECT_THAT(describe(WarningType::Overloaded, ids[0]), AllOf(StartsWith("body 0 "), HasSubstr("heavier")));
}

}  // namespace
}  // namespace scree::test
