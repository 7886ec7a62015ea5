#include "app/sandbox/preferences.h"

#include <algorithm>

#include "platform/system.h"
#include "scenes/io/files.h"
#include "scenes/io/json/json_fields.h"
#include "scenes/io/json/json_writer.h"
#include "scenes/io/spelling.h"

namespace scree {
namespace {

constexpr std::size_t kMaxRecentFiles = 8;

struct Flag {
    std::string_view key;
    bool Preferences::*value;
};

constexpr std::array<Flag, 5> kFlags{{{"fly_camera", &Preferences::flyCamera},
                                      {"show_all_switches", &Preferences::showAllSwitches},
                                      {"fold_left_panel", &Preferences::leftPanelIsFolded},
                                      {"fold_pipeline", &Preferences::pipelineIsFolded},
                                      {"fold_bar", &Preferences::barIsFolded}}};

/// An unknown key is skipped, since it may be a later release's.
void readPreference(const JsonField& field, Preferences& preferences) {
    const auto is = [&](std::string_view key) { return sameName(field.key, key); };
    if (is("quality")) {
        std::array<std::string_view, kQualityPresets.size()> names;
        std::ranges::transform(kQualityPresets, names.begin(), &QualityPreset::name);
        preferences.quality = field.choice<Quality>(names);
    } else if (is("fluid_look")) {
        preferences.fluidLook = field.choice<FluidLook>(kFluidLookNames);
    } else if (const auto* flag = std::ranges::find_if(kFlags, is, &Flag::key); flag != kFlags.end()) {
        preferences.*flag->value = field.flag();
    } else if (is("tool_reach") || is("tool_power")) {
        (is("tool_reach") ? preferences.toolReach : preferences.toolPower) = std::clamp(field.number(), 0.05F, 20.0F);
    } else if (is("recent_files")) {
        for (const JsonValue& item : field.items()) {
            preferences.recentFiles.emplace_back(JsonField{field.key, &item}.text("a list of paths"));
        }
    }
}

}  // namespace

void Preferences::noteFile(const std::string& path) {
    std::erase(recentFiles, path);
    recentFiles.insert(recentFiles.begin(), path);
    recentFiles.resize(std::min(recentFiles.size(), kMaxRecentFiles));
}

std::filesystem::path preferencesPath() {
    const std::filesystem::path folder = configFolder();
    return folder.empty() ? folder : folder / "scree" / "settings.json";
}

Preferences loadPreferences(const std::filesystem::path& path) {
    constexpr std::size_t kMaxBytes = 1U << 20U;
    Preferences preferences;
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return preferences;
    }
    const JsonDocument document = parseJson(readFile(path, kMaxBytes));
    for (const JsonField& field : JsonField{"the file", &document}.members()) {
        readPreference(field, preferences);
    }
    return preferences;
}

void savePreferences(const std::filesystem::path& path, const Preferences& preferences) {
    JsonWriter json;
    json.beginObject();
    if (preferences.quality) {
        json.member("quality", presetOf(*preferences.quality).name);
    }
    json.member("fluid_look", kFluidLookNames.at(static_cast<std::size_t>(preferences.fluidLook)));
    for (const Flag& flag : kFlags) {
        json.member(flag.key, preferences.*flag.value);
    }
    json.member("tool_reach", preferences.toolReach)
        .member("tool_power", preferences.toolPower)
        .key("recent_files")
        .list(preferences.recentFiles);
    std::error_code ignored;  // Writing the file will say what is wrong.
    std::filesystem::create_directories(path.parent_path(), ignored);
    writeFile(path, json.endObject().take() + "\n");
}

}  // namespace scree
