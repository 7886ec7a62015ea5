#include "platform/system.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <memory>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "platform/posix/cgroups.h"

namespace scree {

std::size_t physicalMemoryBytes() {
    const std::uint64_t installed =
        static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
    return std::min(installed, cgroupMemoryLimit("/proc/self"));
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
