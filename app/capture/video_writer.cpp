#include "app/capture/video_writer.h"

#include <fmt/format.h>

#include <utility>

#include "scenes/io/spelling.h"
#include "scree/error.h"

namespace scree {
namespace {

std::string formatOf(const std::filesystem::path& path) {
    for (const auto& [ending, format] :
         {std::pair(".mp4", "mp4"), {".mkv", "matroska"}, {".mov", "mov"}, {".webm", "webm"}}) {
        if (sameName(path.extension().string(), ending)) {
            return format;
        }
    }
    throw InputError(
        fmt::format("cannot write a video to {}: the name must end in .mp4, .mkv, .mov or .webm", path.string()));
}

std::vector<std::string> encoderCommand(const OutputFile& file, glm::ivec2 size, double framesPerSecond) {
    std::vector<std::string> words{"ffmpeg", "-nostdin", "-y"};
    const std::initializer_list<std::pair<const char*, std::string>> options{
        {"-loglevel", "error"},
        {"-f", "rawvideo"},
        {"-pixel_format", "rgb24"},
        {"-video_size", fmt::format("{}x{}", size.x, size.y)},
        {"-framerate", fmt::format("{:.4g}", framesPerSecond)},
        {"-i", "pipe:0"},
        {"-vf", "vflip,crop=trunc(iw/2)*2:trunc(ih/2)*2"},
        {"-pix_fmt", "yuv420p"},
        {"-crf", "18"},
        {"-f", formatOf(file.path())}};
    for (const auto& [flag, value] : options) {
        words.insert(words.end(), {flag, value});
    }
    words.push_back("file:" + file.draft().string());  // So that the name is not read as an option or a protocol.
    return words;
}

}  // namespace

VideoWriter::VideoWriter(const std::filesystem::path& path, glm::ivec2 size, double framesPerSecond)
    : file_(path), size_(size), encoder_(encoderCommand(file_, size, framesPerSecond)) {}

void VideoWriter::add(const Picture& picture) {
    ++frames_;
    if (!encoder_.isStarted()) {
        writeFile(numbered(fmt::format("{:05}", frames_)), encodePng(picture));
    } else if (!encoder_.feed(std::as_bytes(std::span(picture.pixels)))) {
        throw Error(fmt::format("ffmpeg stopped at frame {} of {}", frames_, file_.path().string()));
    }
}

std::string VideoWriter::finish() {
    if (!encoder_.isStarted()) {
        return fmt::format("There is no ffmpeg, so the {} frames are saved as {}", frames_, numbered("NNNNN").string());
    }
    if (!encoder_.finish()) {
        throw Error("ffmpeg could not write " + file_.path().string());
    }
    file_.commit();
    return fmt::format("Saved {} frames as {}", frames_, file_.path().string());
}

std::filesystem::path VideoWriter::numbered(std::string_view number) const {
    return file_.path().parent_path() / fmt::format("{}-{}.png", file_.path().stem().string(), number);
}

}  // namespace scree
