#include "app/sandbox/preferences.h"

#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"

namespace scree::test {
namespace {

TEST(PreferencesFile, OneOfTheFirstReleaseOpensAndIsSavedWhole) {
    const ScratchFolder folder;
    const std::string path = folder.write(
        "settings.json",
        R"({"quality": "medium", "fly_camera": true, )"
        R"("show_all_switches": true, "tool_reach": 1.25, "tool_power": 0.3333, "recent_files": ["/a \u0022b\u0022.json"]})");
    const Preferences expected{Quality::Medium, true, true, 1.25F, 0.3333F, {"/a \"b\".json"}};
    EXPECT_EQ(loadPreferences(path), expected);
    savePreferences(path, expected);
    EXPECT_EQ(loadPreferences(path), expected);
}

TEST(PreferencesFile, KeepsTheLookOfFluids) {
    const ScratchFolder folder;
    savePreferences(folder / "a", {.fluidLook = FluidLook::Particles});
    EXPECT_EQ(loadPreferences(folder / "a").fluidLook, FluidLook::Particles);
}

TEST(PreferencesFile, ItMayBeEditedByHand) {
    const ScratchFolder folder;
    EXPECT_TRUE(
        loadPreferences(folder.write("a", "\xEF\xBB\xBF{\"flyCamera\": true, // mine\n\"later\": 1,}")).flyCamera);
    EXPECT_THAT([&] { loadPreferences(folder.write("b", R"({"tool_reach": "far"})")); },
                failsWith("tool_reach", "a number"));
}

}  // namespace
}  // namespace scree::test
