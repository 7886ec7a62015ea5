#include "app/sandbox/panels/dialogs/dialogs.h"

#include "app/sandbox/window/widgets.h"

namespace scree {

void drawNotices(UiState& ui) {
    constexpr double kLifeMs = 6000;
    std::vector<Notice>& notices = ui.notices;
    std::erase_if(notices,
                  [](const Notice& notice) { return !notice.isError && nowMilliseconds() - notice.madeAt > kLifeMs; });

    if (notices.empty()) {
        return;
    }
    bool open = true;
    if (beginPanel("Messages", {0.5F, 0}, em(30), 0, &open)) {
        if (ui.hiddenErrors > 0) {
            hint(fmt::format("{} earlier messages were written to standard error.", ui.hiddenErrors));
        }
        ImGui::PushTextWrapPos();
        for (const Notice& notice : notices) {
            ImGui::PushStyleColor(ImGuiCol_Text, notice.isError ? IM_COL32(255, 160, 145, 255) : IM_COL32_WHITE);
            text(notice.text);
            ImGui::PopStyleColor();
        }
        ImGui::PopTextWrapPos();
    }
    ImGui::End();
    if (!open) {
        notices.clear();
        ui.hiddenErrors = 0;
    }
}

void drawProgress(UiState& ui) {
    constexpr double kDelayMs = 250;
    const Progress& progress = ui.progress;
    const double waited = nowMilliseconds() - progress.begunAt;
    if (progress.label.empty() || (waited < kDelayMs && !progress.canStop)) {
        return;
    }
    if (beginPanel("Working", {0.5F, 0.3F}, em(24))) {
        // For work of unknown length the bar creeps on, to show that the program has not hung.
        const float creep = progress.canStop ? 0 : 0.38F * static_cast<float>(waited / (waited + 1500));
        text(progress.label);
        ImGui::ProgressBar(progress.share + creep, {progress.canStop ? -em(5) : -1, 0},
                           progress.canStop ? nullptr : "");
        if (progress.canStop) {
            ImGui::SameLine();
            if (button("Stop", {-1, 0})) {
                ui.session.stopBake();
            }
        }
    }
    ImGui::End();
}

}  // namespace scree
