#include "app/sandbox/panels/profiling/kernel_panel.h"

#include <fmt/format.h>

#include "app/sandbox/window/widgets.h"

namespace scree {
namespace {

void cell(std::string_view words) {
    ImGui::TableNextColumn();
    text(words);
}

void drawTable(std::span<const KernelTime> times, std::span<const KernelInfo> kernels) {
    constexpr std::array kColumns{"Kernel", "Time", "Share", "Registers", "Local", "Shared", "Occupancy"};
    const int columns = kernels.empty() ? 3 : static_cast<int>(kColumns.size());
    const ImGuiTableFlags flags = ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingFixedFit;
    if (!ImGui::BeginTable("kernels", columns, flags, {0, em(11.5F)})) {
        return;
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    for (int i = 0; i < columns; ++i) {
        ImGui::TableSetupColumn(kColumns.at(i),
                                i == 0 ? ImGuiTableColumnFlags_WidthStretch : ImGuiTableColumnFlags_None);
    }
    ImGui::TableHeadersRow();
    for (const KernelTime& part : times) {
        ImGui::TableNextRow();
        cell(part.name);
        cell(duration(part.milliseconds));
        cell(fmt::format("{:.1f}%", 100 * part.share));
        const auto info =
            std::find_if(kernels.begin(), kernels.end(), [&](const auto& k) { return k.name == part.name; });
        if (info != kernels.end()) {
            cell(fmt::to_string(info->registers));
            cell(grouped(info->localBytes) + " B");
            cell(grouped(info->sharedBytes) + " B");
            cell(fmt::format("{:.0f}%", 100 * info->occupancy));
        }
    }
    ImGui::EndTable();
}

}  // namespace

void KernelPanel::draw(UiState& ui) {
    if (!ui.showKernels) {
        return;
    }
    const std::vector<KernelTime> times = ui.history.kernelTimesOfLast(kRecentSteps);
    if (!times.empty() && !std::exchange(hasRequestedList_, true)) {
        ui.session.listKernels();
    }

    const float width = std::clamp(middleWidth(), em(12), em(ui.session.worker().onGpu() ? 35 : 19));
    if (beginPanel("Kernels", {0, 0}, width, em(kScenePanelEms + kMarginEms), &ui.showKernels)) {
        times.empty() ? hint("Take a step to fill the table.") : drawTable(times, ui.kernels);
    }
    ImGui::End();
}

}  // namespace scree
