#include "scenes/edit/document.h"

#include "scree/scene_properties.h"

namespace scree {

Document::Document(Scene scene) : scene_(std::move(scene)) {
    detachSnapshot(scene_);
    accepted_ = scene_;
}

void Document::edit(std::string label, const Edit& edit, const EditOptions& options) {
    const bool replaces = options.gesture != 0 && done_ > 0 && history_[done_ - 1].gesture == options.gesture;
    if (replaces) {
        undo();
    }
    ItemSet after = selection_;
    std::shared_ptr<const ScenePatch> patch;
    try {
        edit(scene_, after);
        patch = std::make_shared<const ScenePatch>(
            accepted_, scene_,
            options.keepsOtherBodies ? std::optional(ofKind(selection_, ItemType::Body)) : std::nullopt);
        checkRules(scene_);
    } catch (...) {
        scene_ = accepted_;
        if (replaces) {
            redo();
        }
        throw;
    }
    if (replaces || !patch->isEmpty()) {
        history_.resize(done_);
    }
    if (!patch->isEmpty()) {
        patch->apply(accepted_, ScenePatch::Direction::Forward);
        unsent_.push_back({patch});
        history_.push_back({std::move(label), std::move(patch), selection_, after, changes_ + 1, options.gesture});
        ++done_;
    }
    select(std::move(after));
}

void Document::undo() {
    if (done_ > 0) {
        apply(history_[--done_], ScenePatch::Direction::Back);
    }
}

void Document::redo() {
    if (done_ < history_.size()) {
        apply(history_[done_++], ScenePatch::Direction::Forward);
    }
}

void Document::select(ItemSet selection) {
    selection_ = std::move(selection);
    ++changes_;
}

void Document::apply(const Entry& entry, ScenePatch::Direction direction) {
    entry.patch->apply(scene_, direction);
    entry.patch->apply(accepted_, direction);
    unsent_.push_back({entry.patch, direction});
    select(direction == ScenePatch::Direction::Forward ? entry.after : entry.before);
}

}  // namespace scree
