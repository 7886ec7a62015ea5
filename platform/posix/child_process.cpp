#include "platform/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

namespace scree {

ChildProcess::ChildProcess(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    // A socket, unlike a pipe, can be written to without a signal if the reader dies.
    std::array<int, 2> ends{};
    std::array<int, 2> pipeEnds{};
    if (pipe2(pipeEnds.data(), O_CLOEXEC) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot open a channel to " + words.front());
    }
    posix_spawn_file_actions_t redirections{};
    posix_spawn_file_actions_init(&redirections);
    posix_spawn_file_actions_adddup2(&redirections, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&redirections, pipeEnds[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&redirections, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t ownGroup{};
    posix_spawnattr_init(&ownGroup);
    posix_spawnattr_setflags(&ownGroup, POSIX_SPAWN_SETPGROUP);
    if (posix_spawnp(&process_, arguments.front(), &redirections, &ownGroup, arguments.data(), environ) != 0) {
        process_ = 0;
    }
    posix_spawnattr_destroy(&ownGroup);
    posix_spawn_file_actions_destroy(&redirections);
    close(ends[0]);
    close(pipeEnds[1]);
    inputSocket_ = ends[1];
    outputPipe_ = pipeEnds[0];
}

bool ChildProcess::write(std::span<const std::byte> bytes) {
    while (!bytes.empty() && inputSocket_ >= 0) {
        // The child stops reading while its own output is not read.
        std::array<pollfd, 2> channels{{{inputSocket_, POLLOUT, 0}, {outputPipe_, POLLIN, 0}}};
        if (poll(channels.data(), channels.size(), -1) > 0 && channels[1].revents != 0) {
            readOutput();
        }
        const ssize_t sent = send(inputSocket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent < 0 && errno != EINTR && errno != EAGAIN) {
            return false;
        }
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
    return bytes.empty();
}

bool ChildProcess::wait() {
    if (inputSocket_ >= 0) {
        close(std::exchange(inputSocket_, -1));
    }
    while (outputPipe_ >= 0) {
        readOutput();
    }
    int status = -1;
    return process_ != 0 && waitpid(std::exchange(process_, 0), &status, 0) > 0 && status == 0;
}

void ChildProcess::readOutput() {
    constexpr std::size_t kMaxKeptBytes = 1U << 20U;
    std::array<char, 4096> chunk{};
    const ssize_t got = read(outputPipe_, chunk.data(), chunk.size());
    if (got > 0 && output_.size() < kMaxKeptBytes) {
        output_.append(chunk.data(), got);
    } else if (got == 0 || (got < 0 && errno != EINTR)) {
        close(std::exchange(outputPipe_, -1));
    }
}

}  // namespace scree
