#pragma once

// What the keys, the mouse and the panels of the build mode can do. Each shows a refusal as a message. All but the
// first three need a document.

#include "app/sandbox/ui_state.h"

namespace scree {

/// Between building and playing.
void toggleBuilding(UiState& ui);
/// Starts building on bare ground.
void newDocument(UiState& ui);
/// Makes the present moment of the run the document, as one step that can be undone.
void keepMoment(UiState& ui);

/// Runs it, and returns false after showing an InputError.
bool attempt(UiState& ui, const std::function<void()>& work);
bool editDocument(UiState& ui, std::string label, const Document::Edit& edit,
                  const Document::EditOptions& options = {});
void undoEdit(UiState& ui);
void redoEdit(UiState& ui);
/// Sends the worker what has changed in the document.
void sendPatches(UiState& ui);

void selectAll(UiState& ui);
void deleteSelection(UiState& ui);
/// The copy stands beside the original.
void duplicateSelection(UiState& ui);
/// The clipboard holds scene JSON, so it also works between windows and with a text editor.
void copySelection(UiState& ui);
void cutSelection(UiState& ui);
/// The next click places it.
void paste(UiState& ui);
void groupSelection(UiState& ui);
void ungroupSelection(UiState& ui);
void frameSelection(UiState& ui);

/// Has the next click place a part, or a file's scene or model.
void choosePart(UiState& ui, Scene scene);
/// Writes the selection as a scene that stands on the ground.
void savePart(UiState& ui, const std::string& path);

}  // namespace scree
