#include "app/sandbox/panels/tabs.h"
#include "app/sandbox/panels/widgets.h"

namespace scree {

void drawFilesTab(Desk& desk) {
    const float half = shareOfRow(2);
    const auto offer = [&](const char* label, FileTask task, std::string_view help) {
        desk.fileTask = ImGui::Button(label, {half, 0}) ? task : desk.fileTask;
        tooltip(help);
    };
    offer("Open...", FileTask::Open, "A scene, snapshot, recording, glTF, OBJ or STL file (Ctrl+O)");
    ImGui::SameLine();
    offer("Save...", FileTask::Save, "The world as it is now (Ctrl+S)");
    offer("Recording...", FileTask::SaveRecording,
          "All that you have done since the scene began. `scree run` replays it.");
    ImGui::SameLine();
    offer("Bake...", FileTask::Bake, "What happens next, as an animation for Blender or an array for numpy");
    desk.wantsScreenshot = ImGui::Button("Screenshot", {half, 0}) || desk.wantsScreenshot;
    tooltip("Without the panels, into the working folder (F12)");
    ImGui::SameLine();
    desk.wantsVideo =
        ImGui::Button(desk.wantsVideo ? "Stop video###video" : "Video###video", {half, 0}) != desk.wantsVideo;
    tooltip("Every step, however slowly it is drawn, into the working folder (F10)");

    heading("Recent");
    for (const std::string& path : desk.preferences.recentFiles) {
        if (listItem(std::filesystem::path(path).filename().string(), path)) {
            desk.director.open(path, desk.adding);
        }
        tooltip(path);
    }
    hint("Or drop a file on the window.");
}

}  // namespace scree
