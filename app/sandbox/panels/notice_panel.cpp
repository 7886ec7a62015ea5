#include "app/sandbox/panels/notice_panel.h"

#include "app/sandbox/panels/widgets.h"

namespace scree {

void drawNotices(Desk& desk) {
    constexpr double kLifeMs = 6000;
    constexpr std::size_t kMostShown = 5;
    std::vector<Notice>& notices = desk.notices;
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

void drawActivity(Desk& desk) {
    constexpr double kUnnoticedMs = 250;
    const Activity& activity = desk.activity;
    const double waited = nowMilliseconds() - activity.begunAt;
    if (activity.label.empty() || (waited < kUnnoticedMs && !activity.canCancel)) {
        return;
    }
    if (beginPanel("Working", {0.5F, 0.3F}, em(24))) {
        // A phase of unknown length creeps on, to show that it is alive.
        const float creep = activity.canCancel ? 0 : 0.38F * static_cast<float>(waited / (waited + 1500));
        text(activity.label);
        ImGui::ProgressBar(activity.share + creep, {activity.canCancel ? -em(5) : -1, 0},
                           activity.canCancel ? nullptr : "");
        if (activity.canCancel) {
            ImGui::SameLine();
            if (ImGui::Button("Cancel", {-1, 0})) {
                desk.director.cancel();
            }
        }
    }
    ImGui::End();
}

}  // namespace scree
