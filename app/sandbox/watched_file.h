#pragma once

#include <filesystem>
#include <string>

namespace scree {

/// Notices that another program has written a file.
class WatchedFile {
public:
    /// From how it is now. An empty path watches nothing.
    void watch(std::string path) {
        path_ = std::move(path);
        known_ = seen_ = timeOnDisk();
        hasChanged_ = false;
    }

    /// A change counts once two looks agree, since an editor may take a moment to write.
    void look() {
        const std::filesystem::file_time_type now = timeOnDisk();
        hasChanged_ = hasChanged_ || (now != known_ && now == seen_ && now != std::filesystem::file_time_type::min());
        seen_ = now;
    }

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] bool hasChanged() const { return hasChanged_; }

private:
    /// The least time for a file that is not there.
    [[nodiscard]] std::filesystem::file_time_type timeOnDisk() const {
        std::error_code ignored;
        return std::filesystem::last_write_time(path_, ignored);
    }

    std::string path_;
    std::filesystem::file_time_type known_, seen_;
    bool hasChanged_ = false;
};

}  // namespace scree
