#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/manual.h"
#include "render/passes/quality.h"
#include "render/transfer/transfer_path.h"
#include "scree/frame.h"
#include "scree/settings.h"

namespace scree {

enum class Command : std::uint8_t { Sandbox, Run, List, Info, Bench, Verify, Render, Manual, Completion };

enum ExitStatus : int { kSuccess = 0, kFailure = 1, kBadInput = 2 };

struct Options {
    Command command = Command::Sandbox;
    std::string scene;
    std::uint64_t seed = 1;
    WorldDef world;
    std::optional<std::uint32_t> substeps;

    std::optional<bool> sleep;
    std::optional<std::uint64_t> failAtStep;

    std::uint64_t steps = 900;
    std::string dump;
    std::string save;
    std::string trace;

    std::optional<std::uint64_t> frames;
    std::uint64_t warmup = 0;
    int width = 1600, height = 900;
    std::string screenshot;
    std::optional<Quality> quality;
    TransferPath transfer = TransferPath::Kernel;
    bool flatOut = false;
    bool timeline = false;
    float budget = 1;

    std::vector<std::string> benchScenes;
    bool json = false;

    std::optional<std::uint32_t> bodies;
    bool stepsGiven = false;
    bool rewind = false;
    std::string bake, out, record;
    std::uint64_t stride = 1;
    Gauge gauge = Gauge::None;
    std::optional<float> uiScale;
    bool library = false;
    Shell shell = Shell::Bash;
};

/// Nothing if the arguments only asked for help or the version, which is then printed. Throws InputError.
std::optional<Options> parseCommandLine(int argc, const char* const* argv);

}  // namespace scree
