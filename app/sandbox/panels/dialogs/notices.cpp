#include "app/sandbox/panels/dialogs/dialogs.h"

#include "app/sandbox/window/widgets.h"

namespace scree {

void drawNotices(UiState& ui) {
    constexpr double kLifeMs = 6000;
    constexpr std::size_t kMostShown = 5;
    std::vector<Notice>& notices = ui.notices;
    std::erase_if(notices,
                  [](const Notice& notice) { return !notice.isError && nowMilliseconds() - notice.shownAt > kLifeMs; });
    if (notices.size() > kMostShown) {
        notices.erase(notices.begin(), notices.end() - kMostShown);
    }
    if (notices.empty()) {
        return;
    }
    bool open = true;
    if (beginPanel("Messages", {0.5F, 0}, em(30), 0, &open)) {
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
    }
}

void drawProgress(UiState& ui) {
    constexpr double kUnnoticedMs = 250;
    const Progress& progress = ui.progress;
    const double waited = nowMilliseconds() - progress.begunAt;
    if (progress.label.empty() || (waited < kUnnoticedMs && !progress.canCancel)) {
        return;
    }
    if (beginPanel("Working", {0.5F, 0.3F}, em(24))) {
        // A phase of unknown length creeps on, to show that it is alive.
        const float creep = progress.canCancel ? 0 : 0.38F * static_cast<float>(waited / (waited + 1500));
        text(progress.label);
        ImGui::ProgressBar(progress.share + creep, {progress.canCancel ? -em(5) : -1, 0},
                           progress.canCancel ? nullptr : "");
        if (progress.canCancel) {
            ImGui::SameLine();
            if (ImGui::Button("Cancel", {-1, 0})) {
                ui.session.cancel();
            }
        }
    }
    ImGui::End();
}

}  // namespace scree
