#pragma once

#include "platform/fed_process.h"
#include "render/gl/screenshot.h"
#include "scenes/io/files.h"

namespace scree {

/// Pipes pictures to ffmpeg. Where there is none, writes numbered PNGs beside the name instead.
class VideoWriter {
public:
    /// Throws InputError for a name that cannot be written, or that does not end in .mp4, .mkv, .mov or .webm.
    VideoWriter(const std::filesystem::path& path, glm::ivec2 size, double framesPerSecond);

    void add(const Picture& picture);
    /// Says what was written.
    std::string finish();

    [[nodiscard]] std::uint64_t frames() const { return frames_; }
    [[nodiscard]] glm::ivec2 size() const { return size_; }

private:
    [[nodiscard]] std::filesystem::path numbered(std::string_view number) const;

    OutputFile file_;
    glm::ivec2 size_;
    FedProcess encoder_;
    std::uint64_t frames_ = 0;
};

}  // namespace scree
