#pragma once

// The panels of the build mode. Each needs a document.

#include "app/sandbox/ui_state.h"

namespace scree {

// The tabs of the left panel.
void drawAddTab(UiState& ui);
void drawSettingsTab(UiState& ui);

/// A list of the document's items, to select from by eye or by name.
class Outliner {
public:
    void draw(UiState& ui);
    void forget() { revision_.reset(); }

private:
    std::string filter_;
    ItemSet listed_;
    std::optional<std::uint64_t> revision_;  ///< Of the document that `listed_` is for.
    std::size_t anchor_ = 0;                 ///< The row from which Shift selects.
};

/// Copies, mirrors, repeats, groups, fractures and glues the selection.
class ArrangeTab {
public:
    void draw(UiState& ui);

private:
    void drawRepeat(UiState& ui);
    void drawBreaking(UiState& ui);

    bool mirrorsCopy_ = true;
    int copies_ = 5;
    Float3 step_{1.5F, 0, 0};
    float degrees_ = 0;
    glm::ivec3 counts_{3, 3, 3};
    float gap_ = 0;
    int shards_ = 24;
    std::uint64_t seed_ = 0;
    float strength_ = 2e5F;
};

/// Every field of what is selected.
void drawItemInspector(UiState& ui);
/// The part of it for keys, keyframes and releases.
void drawBehaviourOf(UiState& ui, ItemRef item);

/// The tools, and Play, Undo and Redo.
void drawBuildBar(UiState& ui);

}  // namespace scree
