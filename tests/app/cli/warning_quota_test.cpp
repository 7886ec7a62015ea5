#include "app/cli/warning_quota.h"

#include <gmock/gmock.h>

namespace scree::test {
namespace {

TEST(WarningQuota, ManyOfOneTypeDoNotHideAnother) {
    WarningQuota quota;
    for (unsigned i = 1; i < WarningQuota::kPerType; ++i) {
        EXPECT_EQ(quota.admit(WarningType::TooSmall, "a grain"), "warning: a grain");
    }
    EXPECT_THAT(quota.admit(WarningType::TooSmall, "a grain").value_or(""), testing::HasSubstr("not listed"));
    EXPECT_EQ(quota.admit(WarningType::TooSmall, "a grain"), std::nullopt);
    EXPECT_EQ(quota.admit(WarningType::TooFast, "a rod"), "warning: a rod");
}

}  // namespace
}  // namespace scree::test
