#pragma once

#include <optional>

#include "platform/child_process.h"
#include "render/gl/screenshot.h"
#include "scenes/io/output_file.h"

namespace scree {

/// Pipes pictures to ffmpeg. Where there is none, writes numbered PNGs beside the name instead.
class VideoWriter {
public:
    /// Throws InputError for a name that cannot be written, or that does not end in .mp4, .mkv, .mov or .webm.
    VideoWriter(const std::filesystem::path& path, glm::ivec2 size, double framesPerSecond);

    /// After this has thrown, the video is lost and the old file stays.
    void add(const Picture& picture);
    /// Says what was written.
    std::string finish();

    [[nodiscard]] std::uint64_t frames() const { return frames_; }
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] bool hasFailed() const { return hasFailed_; }

private:
    [[nodiscard]] std::filesystem::path framePath(std::uint64_t number) const;
    [[noreturn]] void failWithFfmpegsReason();

    OutputFile file_;
    glm::ivec2 size_;
    std::optional<ChildProcess> ffmpeg_;
    std::string encoderNote_;
    std::uint64_t frames_ = 0;
    bool hasFailed_ = false;
};

/// Where a video's frame of this number goes if there is no ffmpeg.
std::filesystem::path numberedFramePath(const std::filesystem::path& video, std::string_view number);

}  // namespace scree
