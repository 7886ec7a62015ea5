#include "app/sandbox/safekeeping.h"

#include "app/sandbox/ui_state.h"

namespace scree {

void Safekeeping::begin(const std::filesystem::path& folder) {
    if (std::error_code ignored; !folder.empty()) {
        own_ = newAutosaveIn(folder).lexically_normal();
        abandoned_ = abandonedAutosavesIn(folder);
        lastRun_ = std::filesystem::exists(lastRunIn(folder), ignored) ? lastRunIn(folder) : "";
    }
}

void Safekeeping::update(UiState& ui) {
    if (own_.empty()) {
        return;
    }
    if (!ui.editor || !ui.editor->isModified()) {
        if (std::exchange(isWritten_, false)) {
            ui.session.removeAutosave(own_);
        }
        return;
    }
    // A large scene takes longer to write, and so is written less often.
    const double interval = 1000 + 0.05 * static_cast<double>(ui.editor->document.scene().bodies.size());
    Editor& editor = *ui.editor;
    if ((!isWritten_ || editor.autosavedRevision != editor.document.revision()) &&
        nowMilliseconds() > editor.lastAutosave + interval) {
        ui.session.autosave(own_, ui.cameraDef(), false);
        editor.autosavedRevision = editor.document.revision();
        editor.lastAutosave = nowMilliseconds();
        isWritten_ = true;
    }
}

void Safekeeping::close(UiState& ui) {
    if (!own_.empty() && ui.editor && ui.editor->isModified() && !ui.discardsWork) {
        ui.session.autosave(own_, ui.cameraDef(), true);
    } else if (isWritten_) {
        ui.session.removeAutosave(own_);
    }
    own_.clear();
}

void Safekeeping::dismissAbandoned(bool deletesIt) {
    if (std::error_code ignored; deletesIt) {
        std::filesystem::remove(abandoned_.front(), ignored);
    }
    abandoned_.erase(abandoned_.begin());
}

void Safekeeping::recover(UiState& ui, const std::filesystem::path& file) {
    ui.session.load(
        [file, own = own_] {
            Scene scene = loadScene(file);
            std::filesystem::rename(file, own);
            scene.fileName = scene.name.empty() ? "recovered" : scene.name;
            scene.sourceFiles = {own};
            return scene;
        },
        LoadMode::Replace, "the autosave");
}

}  // namespace scree
