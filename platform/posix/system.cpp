#include "platform/system.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <utility>

#include "platform/posix/cgroups.h"

namespace scree {
namespace {

/// The folder that the variable names, or else one in the home folder.
std::filesystem::path userFolder(const char* ownVariable, const char* belowHome) {
    for (const auto& [variable, below] : {std::pair(ownVariable, ""), {"HOME", belowHome}}) {
        if (const char* folder = std::getenv(variable); folder != nullptr && folder[0] == '/') {
            return std::filesystem::path(folder) / below;
        }
    }
    return {};
}

}  // namespace

std::size_t physicalMemoryBytes() {
    const std::uint64_t installed =
        static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
    return std::min(installed, cgroupMemoryLimit("/proc/self"));
}

long processNumber() {
    return getpid();
}

bool isProcessRunning(long number) {
    return number > 0 && (kill(static_cast<pid_t>(number), 0) == 0 || errno == EPERM);
}

std::tm localTimeNow() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    localtime_r(&now, &parts);
    return parts;
}

std::filesystem::path configFolder() {
    return userFolder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path stateFolder() {
    return userFolder("XDG_STATE_HOME", ".local/state");
}

std::filesystem::path expandHome(const std::filesystem::path& path) {
    const char* home = std::getenv("HOME");
    return home != nullptr && !path.empty() && *path.begin() == "~" ? home + path.string().substr(1) : path.string();
}

bool isTerminal(std::FILE* file) {
    return isatty(fileno(file)) != 0;
}

std::FILE* openNullFile() {
    return std::fopen("/dev/null", "w");
}

void reserveStandardStreams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) {
            // It gets the lowest free number, which is this one. Writing to it fails, as it did while it was closed.
            open("/dev/null", O_RDONLY);
        }
    }
}

void preferHugePages(void* block, std::size_t bytes) {
    constexpr std::size_t kHugePage = std::size_t{2} << 20U;
    if (std::align(kHugePage, kHugePage, block, bytes) != nullptr) {
        madvise(block, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);  // A refusal only costs speed.
    }
}

}  // namespace scree
