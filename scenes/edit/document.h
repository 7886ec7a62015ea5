#pragma once

#include <utility>

#include "scenes/edit/patch.h"

namespace scree {

/// A scene that is being built, with its selection and all its history. It is always valid.
class Document {
public:
    using Edit = std::function<void(Scene&, ItemSet&)>;

    struct EditOptions {
        /// An edit with the same number as the last takes its place, and starts from the scene before it. So a drag is
        /// one step to undo, and gathers no rounding. Zero is no gesture.
        std::uint64_t gesture = 0;
        /// A promise that no body outside the selection changes, which saves comparing them.
        bool keepsOtherBodies = false;
    };

    /// A saved moment becomes a scene that starts there.
    explicit Document(Scene scene);

    /// Throws InputError, and changes nothing, if the edit throws it or leaves a scene that is not valid.
    void edit(std::string label, const Edit& edit, const EditOptions& options);
    void edit(std::string label, const Edit& change) { edit(std::move(label), change, {}); }
    /// These two do nothing at the end of the history.
    void undo();
    void redo();
    /// Null if there is none.
    [[nodiscard]] const std::string* nextUndo() const { return done_ > 0 ? &history_[done_ - 1].label : nullptr; }
    [[nodiscard]] const std::string* nextRedo() const {
        return done_ < history_.size() ? &history_[done_].label : nullptr;
    }

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const ItemSet& selection() const { return selection_; }
    void select(ItemSet selection);

    /// Names the present state. Undo brings an earlier number back.
    [[nodiscard]] std::uint64_t revision() const { return done_ > 0 ? history_[done_ - 1].revision : 0; }
    /// Rises at every change of the scene or the selection, for whatever is worked out from them.
    [[nodiscard]] std::uint64_t changes() const { return changes_; }
    /// What has happened since the last call, for keeping a copy of the scene the same.
    std::vector<AppliedPatch> takePatches() { return std::exchange(unsent_, {}); }

private:
    struct Entry {
        std::string label;
        std::shared_ptr<const ScenePatch> patch;
        ItemSet before, after;
        std::uint64_t revision, gesture;
    };

    void apply(const Entry& entry, ScenePatch::Direction direction);

    Scene scene_;
    Scene accepted_;  ///< The same as `scene_` between edits. An edit is compared with it, or put back from it.
    ItemSet selection_;
    std::vector<Entry> history_;
    std::size_t done_ = 0;
    std::uint64_t changes_ = 0;
    std::vector<AppliedPatch> unsent_;
};

}  // namespace scree
