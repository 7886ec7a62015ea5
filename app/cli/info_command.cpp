#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/profiling/timed_run.h"
#include "app/sandbox/window/window.h"
#include "render/passes/renderer.h"
#include "scree/device.h"

namespace scree {
namespace {

void printLine(std::string_view label, std::string_view text) {
    fmt::print("{:<15}{}\n", fmt::format("{}:", label), text);
}

void printGpu(std::optional<int> device) {
    const GpuProbe& probe = probeGpu(device);
    if (!probe.gpu) {
        printLine("GPU", "none, because " + probe.whyNot);
        printLine("Driver", "none in use");
        printLine("Copy engines", "none");
        return;
    }
    const GpuInfo& gpu = *probe.gpu;
    printLine("GPU", fmt::format("{}, compute capability {}, {} multiprocessors, {} MiB", gpu.name,
                                 gpu.computeCapability, gpu.multiprocessors, gpu.memoryBytes >> 20U));
    printLine("Driver", fmt::format("CUDA {} (built with {})", gpu.driverVersion, gpu.runtimeVersion));
    printLine("Copy engines", fmt::to_string(gpu.copyEngines));
}

std::string testOverlap(World& world) {
    if (!world.onGpu()) {
        return "not tested, because the physics runs on the CPU";
    }
    constexpr std::uint64_t kSteps = 30;
    const Scene scene = loadScene("pile-32k");
    world.setSwitches({.mirror = true});
    world.reset(scene.physics, scene.bodies);
    const StepTotals totals = timeSteps(world, kSteps).totals;
    return fmt::format("{}: {:.0f}% of a {:.3f} ms test copy ran beside kernels",
                       totals.hiddenShare() > 0.5 ? "yes" : "no", 100 * totals.hiddenShare(), totals.meanCopy());
}

void printGraphics(int device) {
    try {
        const Window window({64, 64}, Window::Visibility::Hidden);
        const auto transfer = makeTransfer(device);
        const std::string whyNot = transfer->whyNoInterop();
        printLine("GL renderer", fmt::format("{}, quality {}", glRendererName(), presetOf(automaticQuality()).name));
        printLine("Transfer path", reportName(transfer->pathFor(TransferPath::Kernel)) +
                                       (whyNot.empty() ? "" : "; no interop, because " + whyNot));
    } catch (const Error& error) {
        printLine("GL renderer", std::string("none: ") + error.what());
        printLine("Transfer path", "none, because there is no window");
    }
}

}  // namespace

ExitStatus infoCommand(const Options& options) {
    printLine("Scree", SCREE_VERSION);
    printGpu(options.world.device);
    World world(options.world);
    printLine("Backend", fmt::format("{} ({})", backendName(world.onGpu()), world.deviceName()));
    printGraphics(world.device());
    printLine("Copy overlap", testOverlap(world));
    return kSuccess;
}

}  // namespace scree
