#include "app/sandbox/panels/dialogs/dialogs.h"
#include "app/sandbox/window/widgets.h"

namespace scree {
namespace {

/// Returns the place of the button that was pressed.
std::optional<std::size_t> ask(const char* title, const std::string& question,
                               std::initializer_list<const char*> answers) {
    std::optional<std::size_t> chosen;
    ImGui::SetNextWindowFocus();
    if (beginPanel(title, {0.5F, 0.35F}, em(26))) {
        wrappedText(question);
        ImGui::Spacing();
        const float width = shareOfRow(answers.size());
        for (std::size_t i = 0; i < answers.size(); ++i) {
            i == 0 ? void() : ImGui::SameLine();
            chosen = accentButton(answers.begin()[i], {width, em(2)}, i == 0) ? i : chosen;
        }
    }
    ImGui::End();
    return chosen;
}

void askAboutDocument(UiState& ui) {
    const std::optional<std::size_t> answer =
        ask("Not saved", fmt::format("What you have built in {} is not saved.", ui.sceneName),
            {"Save", "Discard", "Cancel"});
    if (answer == 0) {
        ui.afterSave = std::exchange(ui.waitingForAnswer, {});
        ui.save();
    } else if (answer == 1) {
        ui.discardsWork = true;
        std::exchange(ui.waitingForAnswer, {})(ui);
    } else if (answer) {
        ui.waitingForAnswer = {};
    }
}

void offerRecovery(UiState& ui) {
    const std::filesystem::path file = ui.safekeeping.abandoned().front();
    const std::optional<std::size_t> answer = ask(
        "Unsaved work", "Scree ended before a scene that you were building was saved. Its autosave is " + file.string(),
        {"Recover", "Delete", "Later"});
    if (answer == 0) {
        ui.afterAsking([file](UiState& state) { state.safekeeping.recover(state, file); });
    }
    if (answer) {
        ui.safekeeping.dismissAbandoned(answer == 1);
    }
}

void offerReload(UiState& ui) {
    const std::string path = ui.watchedFile.path();
    const std::optional<std::size_t> answer =
        ask("Changed on disk", path + " has been changed by another program.", {"Reload", "Keep mine"});
    if (answer) {
        ui.watchedFile.watch(path);
    }
    if (answer && ui.editor) {
        ui.editor->path.clear();  // A reload can be called off, and a save must not replace the other program's work.
    }
    if (answer == 0) {
        ui.open({path}, LoadMode::Replace);
    } else if (answer && ui.editor) {
        ui.editor->savedRevision.reset();
    }
}

}  // namespace

void drawUnsavedWorkQuestions(UiState& ui) {
    if (ui.fileTask) {
        return;
    }
    if (ui.waitingForAnswer) {
        askAboutDocument(ui);
    } else if (!ui.safekeeping.abandoned().empty()) {
        offerRecovery(ui);
    } else if (ui.watchedFile.hasChanged()) {
        offerReload(ui);
    }
}

}  // namespace scree
