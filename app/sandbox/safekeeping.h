#pragma once

#include <filesystem>
#include <vector>

namespace scree {

struct UiState;

/// Keeps a copy of a document for as long as it is not saved, and offers the copies that a crash has left.
class Safekeeping {
public:
    /// Until it is called, or with an empty path, nothing is kept.
    void begin(const std::filesystem::path& folder);
    /// Call it once a frame.
    void update(UiState& ui);
    /// The last call. Unless the user has chosen to discard the document, its copy is brought up to date.
    void close(UiState& ui);

    [[nodiscard]] const std::vector<std::filesystem::path>& abandoned() const { return abandoned_; }
    /// Takes the first off that list.
    void dismissAbandoned(bool deletesIt);
    /// Opens one for building. It becomes this process's own.
    void recover(UiState& ui, const std::filesystem::path& file);
    /// Whether the scene of this file is the one that is being recovered.
    [[nodiscard]] bool isOwn(const std::string& path) const { return !own_.empty() && own_ == path; }

    /// The run that the last window was closed on. Empty if there is none.
    [[nodiscard]] const std::filesystem::path& lastRun() const { return lastRun_; }

private:
    std::filesystem::path own_, lastRun_;
    std::vector<std::filesystem::path> abandoned_;
    bool isWritten_ = false;
};

}  // namespace scree
