#include "app/sandbox/panels/tabs/tabs.h"
#include "app/sandbox/window/widgets.h"

namespace scree {

void drawFilesTab(UiState& ui) {
    const float half = shareOfRow(2);
    const auto offer = [&](const char* label, FileTask task, std::string_view help) {
        ui.fileTask = button(label, {half, 0}) ? task : ui.fileTask;
        tooltip(help);
    };
    offer("Open...", FileTask::Open, "A scene, snapshot, recording, glTF, OBJ, STL, Gmsh or VTK file (Ctrl+O)");
    ImGui::SameLine();
    offer("Save...", FileTask::Save, "The world as it is now (Ctrl+S)");
    offer("Recording...", FileTask::SaveRecording,
          "All that you have done since the scene began. `scree run` replays it.");
    ImGui::SameLine();
    offer("Bake...", FileTask::Bake, "What happens next, as an animation for Blender or an array for numpy");
    ui.wantsScreenshot = button("Screenshot", {half, 0}) || ui.wantsScreenshot;
    tooltip("Without the panels, into the working folder (F12)");
    ImGui::SameLine();
    ui.wantsVideo = button(ui.wantsVideo ? "Stop video###video" : "Video###video", {half, 0}) != ui.wantsVideo;
    tooltip("Every step, however slowly it is drawn, into the working folder (F10)");

    heading("Recent");
    for (std::size_t i = 0; i < ui.preferences.recentFiles.size(); ++i) {
        const std::string& path = ui.preferences.recentFiles[i];
        if (listItem(std::filesystem::path(path).filename().string(), i)) {
            ui.session.open({path}, ui.loadMode);
        }
        tooltip(path);
    }
    hint("Or drop a file on the window.");
}

}  // namespace scree
