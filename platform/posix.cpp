#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "platform/fed_process.h"
#include "platform/interrupt.h"
#include "platform/system.h"

namespace scree {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

std::size_t physicalMemoryBytes() {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

long processNumber() {
    return getpid();
}

std::tm localTimeNow() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    localtime_r(&now, &parts);
    return parts;
}

std::filesystem::path configFolder() {
    for (const auto& [variable, below] : {std::pair("XDG_CONFIG_HOME", ""), {"HOME", ".config"}}) {
        if (const char* folder = std::getenv(variable); folder != nullptr && folder[0] == '/') {
            return std::filesystem::path(folder) / below;
        }
    }
    return {};
}

bool isTerminal(std::FILE* file) {
    return isatty(fileno(file)) != 0;
}

std::FILE* openNullFile() {
    return std::fopen("/dev/null", "w");
}

bool seekFile(std::FILE* file, std::uint64_t offset) {
    return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
}

bool syncToDisk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

void catchInterrupts() {
    struct sigaction action {};
    action.sa_handler = [](int) { interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

bool wasInterrupted() {
    return interrupted;
}

FedProcess::FedProcess(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    // A socket, unlike a pipe, can be written to without a signal if the reader dies.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot open a channel to " + words.front());
    }
    posix_spawn_file_actions_t plumbing{};
    posix_spawn_file_actions_init(&plumbing);
    posix_spawn_file_actions_adddup2(&plumbing, ends[0], STDIN_FILENO);
    posix_spawnattr_t apart{};
    posix_spawnattr_init(&apart);
    posix_spawnattr_setflags(&apart, POSIX_SPAWN_SETPGROUP);
    if (posix_spawnp(&process_, arguments.front(), &plumbing, &apart, arguments.data(), environ) != 0) {
        process_ = 0;
    }
    posix_spawnattr_destroy(&apart);
    posix_spawn_file_actions_destroy(&plumbing);
    close(ends[0]);
    input_ = ends[1];
}

bool FedProcess::feed(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
    return true;
}

bool FedProcess::finish() {
    if (input_ >= 0) {
        close(std::exchange(input_, -1));
    }
    int status = -1;
    return process_ != 0 && waitpid(std::exchange(process_, 0), &status, 0) > 0 && status == 0;
}

}  // namespace scree
