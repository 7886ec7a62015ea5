#include "platform/child_process.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

namespace scree {

// The output is kept in memory, so that the child can still complain when the disk is full.
ChildProcess::ChildProcess(std::vector<std::string> words) : output_(fdopen(memfd_create("output", MFD_CLOEXEC), "r")) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    // A socket, unlike a pipe, can be written to without a signal if the reader dies.
    std::array<int, 2> ends{};
    if (!output_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot open a channel to " + words.front());
    }
    posix_spawn_file_actions_t redirections{};
    posix_spawn_file_actions_init(&redirections);
    posix_spawn_file_actions_adddup2(&redirections, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&redirections, fileno(output_.get()), STDOUT_FILENO);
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
    input_ = ends[1];
}

bool ChildProcess::write(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
    return true;
}

bool ChildProcess::wait() {
    if (input_ >= 0) {
        close(std::exchange(input_, -1));
    }
    int status = -1;
    return process_ != 0 && waitpid(std::exchange(process_, 0), &status, 0) > 0 && status == 0;
}

std::string ChildProcess::output() const {
    std::string text(std::size_t{1} << 18U, '\0');
    text.resize(std::max<ssize_t>(pread(fileno(output_.get()), text.data(), text.size(), 0), 0));
    return text;
}

}  // namespace scree
