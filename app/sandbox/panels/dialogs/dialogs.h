#pragma once

// The small windows that appear over the scene only while they have something to say or to ask.

#include "app/sandbox/ui_state.h"

namespace scree {

/// The list of keys and mouse buttons.
void drawHelp(UiState& ui);

/// Messages at the top of the window. Errors stay until they are dismissed; the rest fade by themselves.
void drawNotices(UiState& ui);

/// A progress bar for the worker's present command, once that has taken long enough to notice.
void drawProgress(UiState& ui);

/// Asks what a file without physics is for.
void drawSceneryChoice(UiState& ui);

/// Asks whether to save a document before it is discarded, to recover an autosave, or to reload a file.
void drawUnsavedWorkQuestions(UiState& ui);

enum class RescueChoice : std::uint8_t { Undecided, ContinueOnCpu, Quit };

/// Says what was saved after the GPU failed, and asks what to do next. Enter continues on the CPU.
RescueChoice drawRescue(const Rescue& rescue, bool enterPressed);

}  // namespace scree
