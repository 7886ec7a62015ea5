#include "app/video_writer.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <utility>

#include "scenes/spelling.h"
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

}  // namespace

VideoWriter::VideoWriter(const std::filesystem::path& path, glm::ivec2 size, double framesPerSecond)
    : file_(path), size_(size) {
    // No shell is involved, and "file:" keeps the name from being read as an option or a protocol.
    std::vector<std::string> words{"ffmpeg",
                                   "-loglevel",
                                   "error",
                                   "-nostdin",
                                   "-y",
                                   "-f",
                                   "rawvideo",
                                   "-pixel_format",
                                   "rgb24",
                                   "-video_size",
                                   fmt::format("{}x{}", size.x, size.y),
                                   "-framerate",
                                   fmt::format("{:.4g}", framesPerSecond),
                                   "-i",
                                   "pipe:0",
                                   "-vf",
                                   "vflip,crop=trunc(iw/2)*2:trunc(ih/2)*2",
                                   "-pix_fmt",
                                   "yuv420p",
                                   "-crf",
                                   "18",
                                   "-f",
                                   formatOf(path),
                                   "file:" + file_.draft().string()};
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    // A socket, unlike a pipe, can be written to without a signal if the reader dies.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw Error("cannot open a channel to ffmpeg: " + std::generic_category().message(errno));
    }
    posix_spawn_file_actions_t plumbing{};
    posix_spawn_file_actions_init(&plumbing);
    posix_spawn_file_actions_adddup2(&plumbing, ends[0], STDIN_FILENO);
    posix_spawnattr_t apart{};  // In a group of its own, so that Ctrl-C leaves it to finish the file.
    posix_spawnattr_init(&apart);
    posix_spawnattr_setflags(&apart, POSIX_SPAWN_SETPGROUP);
    if (posix_spawnp(&encoder_, "ffmpeg", &plumbing, &apart, arguments.data(), environ) != 0) {
        encoder_ = 0;
    }
    posix_spawnattr_destroy(&apart);
    posix_spawn_file_actions_destroy(&plumbing);
    close(ends[0]);
    socket_ = ends[1];
}

VideoWriter::~VideoWriter() {
    endEncoder();
}

void VideoWriter::add(const Picture& picture) {
    ++frames_;
    if (encoder_ == 0) {
        return writeFile(numbered(fmt::format("{:05}", frames_)), encodePng(picture));
    }
    for (std::size_t sent = 0; sent < picture.pixels.size();) {
        const ssize_t more = send(socket_, &picture.pixels[sent], picture.pixels.size() - sent, MSG_NOSIGNAL);
        if (more < 0 && errno != EINTR) {
            throw Error(fmt::format("ffmpeg stopped at frame {} of {}", frames_, file_.path().string()));
        }
        sent += std::max<ssize_t>(more, 0);
    }
}

std::string VideoWriter::finish() {
    if (encoder_ == 0) {
        return fmt::format("There is no ffmpeg, so the {} frames are saved as {}", frames_, numbered("NNNNN").string());
    }
    if (!endEncoder()) {
        throw Error("ffmpeg could not write " + file_.path().string());
    }
    file_.commit();
    return fmt::format("Saved {} frames as {}", frames_, file_.path().string());
}

bool VideoWriter::endEncoder() {
    if (socket_ >= 0) {
        close(std::exchange(socket_, -1));
    }
    int status = -1;
    return encoder_ != 0 && waitpid(std::exchange(encoder_, 0), &status, 0) > 0 && status == 0;
}

std::filesystem::path VideoWriter::numbered(std::string_view number) const {
    return file_.path().parent_path() / fmt::format("{}-{}.png", file_.path().stem().string(), number);
}

}  // namespace scree
