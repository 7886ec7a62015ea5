#include "app/sandbox/building/build_commands.h"
#include "app/sandbox/panels/tabs/tabs.h"
#include "app/sandbox/window/widgets.h"

namespace scree {

namespace {

void offer(UiState& ui, const char* label, float width, FileTask task, std::string_view help) {
    ui.fileTask = button(label, {width, 0}) ? task : ui.fileTask;
    tooltip(help);
}

void drawDocumentFiles(UiState& ui, float half) {
    if (button("New", {half, 0})) {
        newDocument(ui);
    }
    tooltip("Ctrl+N");
    if (button("Save", {half, 0})) {
        ui.save();
    }
    tooltip("The scene as you have built it, with the present camera (Ctrl+S)");
    ImGui::SameLine();
    offer(ui, "Save as...", half, FileTask::SaveDocument, "Ctrl+Shift+S");
    ImGui::BeginDisabled(ui.editor.value().document.selection().empty());
    offer(ui, "Save as a part...", half, FileTask::SavePart, "The selection, to be placed in other scenes");
    ImGui::EndDisabled();
    ImGui::SameLine();
    offer(ui, "Place a part...", half, FileTask::OpenPart, "A part, a scene or a model");
}

void drawRunFiles(UiState& ui, float half) {
    offer(ui, "Save...", half, FileTask::Save,
          ui.editor ? "The world as it is now" : "The world as it is now (Ctrl+S)");
    offer(ui, "Recording...", half, FileTask::SaveRecording,
          "All that you have done since the scene began. `scree run` replays it.");
    ImGui::SameLine();
    offer(ui, "Bake...", half, FileTask::Bake, "What happens next, as an animation for Blender or an array for numpy");
    ui.wantsScreenshot = button("Screenshot", {half, 0}) || ui.wantsScreenshot;
    tooltip("Without the panels, into the working folder (F12)");
    ImGui::SameLine();
    ui.wantsVideo = button(ui.wantsVideo ? "Stop video###video" : "Video###video", {half, 0}) != ui.wantsVideo;
    tooltip("Every step, however slowly it is drawn, into the working folder (F10)");
}

}  // namespace

void drawFilesTab(UiState& ui) {
    const float half = shareOfRow(2);
    offer(ui, "Open...", half, FileTask::Open, "A scene, snapshot, recording, model, Gmsh or VTK file (Ctrl+O)");
    ImGui::SameLine();
    ui.isBuilding ? drawDocumentFiles(ui, half) : drawRunFiles(ui, half);
    const LoadMode mode = ui.isBuilding ? LoadMode::Replace : ui.loadMode;
    if (!ui.safekeeping.lastRun().empty()) {
        if (button("The world that you last closed", {-1, 0})) {
            ui.open({ui.safekeeping.lastRun()}, LoadMode::Replace);
        }
        tooltip("Closing the window keeps a world that you have changed and not saved");
    }

    heading("Recent");
    for (std::size_t i = 0; i < ui.preferences.recentFiles.size(); ++i) {
        const std::string& path = ui.preferences.recentFiles[i];
        if (listItem(std::filesystem::path(path).filename().string(), i)) {
            ui.open({path}, mode);
        }
        tooltip(path);
    }
    hint("Or drop a file on the window.");
}

}  // namespace scree
