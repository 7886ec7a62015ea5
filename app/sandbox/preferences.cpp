#include "app/sandbox/preferences.h"

#include <algorithm>
#include "platform/system.h"
#include "scenes/io/files.h"
#include "scenes/io/json/json_text.h"
#include "scenes/io/json/json_values.h"
#include "scenes/io/json/json_writer.h"

namespace scree {
namespace {

constexpr std::size_t kMostRecent = 8;

/// A key that it does not know may be a later release's.
void readKey(const JsonField& field, Preferences& preferences) {
    if (field.key == "quality") {
        preferences.quality = field.choice<Quality>(keyList("low", "medium", "high"));
    } else if (field.key == "fly_camera") {
        read(field, preferences.flyCamera);
    } else if (field.key == "show_all_switches") {
        read(field, preferences.showAllSwitches);
    } else if (field.key == "tool_reach" || field.key == "tool_power") {
        (field.key == "tool_reach" ? preferences.toolReach : preferences.toolPower) =
            std::clamp(field.number(), 0.05F, 20.0F);
    } else if (field.key == "recent_files") {
        forEachItem(field, "file", [&](const JsonField& item) {
            preferences.recentFiles.emplace_back(item.as<std::string_view>("a path"));
        });
    }
}

}  // namespace

void Preferences::noteFile(const std::string& path) {
    std::erase(recentFiles, path);
    recentFiles.insert(recentFiles.begin(), path);
    recentFiles.resize(std::min(recentFiles.size(), kMostRecent));
}

std::filesystem::path preferencesPath() {
    const std::filesystem::path folder = configFolder();
    return folder.empty() ? folder : folder / "scree" / "settings.json";
}

Preferences loadPreferences(const std::filesystem::path& path) {
    constexpr std::size_t kMostBytes = 1U << 20U;
    Preferences preferences;
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return preferences;
    }
    const std::string text = toStrictJson(readFile(path, kMostBytes));
    simdjson::dom::parser parser;
    simdjson::dom::element root;
    if (parser.parse(text).get(root) != simdjson::SUCCESS) {
        throw InputError(explainSyntaxError(text));
    }
    for (const auto [key, value] : JsonField{"the file", root}.as<simdjson::dom::object>("an object")) {
        readKey({key, value}, preferences);
    }
    return preferences;
}

void savePreferences(const std::filesystem::path& path, const Preferences& preferences) {
    JsonWriter json;
    json.beginObject();
    if (preferences.quality) {
        json.member("quality", presetOf(*preferences.quality).name);
    }
    json.member("fly_camera", preferences.flyCamera).member("show_all_switches", preferences.showAllSwitches);
    json.member("tool_reach", preferences.toolReach)
        .member("tool_power", preferences.toolPower)
        .key("recent_files")
        .list(preferences.recentFiles);
    std::error_code ignored;  // Writing the file will say what is wrong.
    std::filesystem::create_directories(path.parent_path(), ignored);
    writeFile(path, json.endObject().take() + "\n");
}

}  // namespace scree
