#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "render/fluid/fluid_look.h"
#include "render/passes/quality.h"

namespace scree {

/// What the sandbox remembers from one run to the next.
struct Preferences {
    std::optional<Quality> quality;  ///< Only if the user chose one.
    bool flyCamera = false;
    bool showAllSwitches = false;
    /// Factors on the radius and the strength that the tools take from the size of the scene.
    float toolReach = 1;
    float toolPower = 1;
    std::vector<std::string> recentFiles;
    FluidLook fluidLook = FluidLook::Surface;
    bool leftPanelIsFolded = false, pipelineIsFolded = false, barIsFolded = false;

    void noteFile(const std::string& path);

    friend bool operator==(const Preferences&, const Preferences&) = default;
};

/// scree/settings.json under $XDG_CONFIG_HOME, or under ~/.config. Empty if there is neither.
std::filesystem::path preferencesPath();

/// The defaults if there is no file. Throws InputError for one that cannot be read.
Preferences loadPreferences(const std::filesystem::path& path);
void savePreferences(const std::filesystem::path& path, const Preferences& preferences);

}  // namespace scree
