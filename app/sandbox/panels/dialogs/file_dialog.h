#pragma once

#include "app/sandbox/ui_state.h"

namespace scree {

/// Asks for a path while UiState::fileTask is set, and then sends that task to the session.
class FileDialog {
public:
    void draw(UiState& ui);

private:
    struct Entry {
        std::string name;
        bool isFolder;
    };

    void begin(const UiState& ui, FileTask task);
    void enter(const std::filesystem::path& folder);
    /// True for a double click on a file.
    bool drawListing();
    [[nodiscard]] std::filesystem::path pathFor(FileTask task) const;
    void submit(UiState& ui, FileTask task);

    std::optional<FileTask> shown_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string name_;
    std::filesystem::path warnedOf_;  ///< A file that exists, and that a second press of Save will replace.
    float bakeSeconds_ = 10;
    int bakeStride_ = 2;
};

}  // namespace scree
