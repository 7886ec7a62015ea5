// The files are described in cgroups(7), and in proc(5) under mountinfo.

#include "platform/posix/cgroups.h"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <limits>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace scree {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kNoLimit = std::numeric_limits<std::uint64_t>::max();

bool listsMemory(const std::string& controllers) {
    return ("," + controllers + ",").find(",memory,") != std::string::npos;
}

/// The kernel writes a space or a backslash in a mount's path as a backslash and three octal digits.
fs::path unescapeMountPath(std::string text) {
    for (std::size_t at = 0; (at = text.find('\\', at)) != std::string::npos; ++at) {
        text.replace(at, 4, 1, static_cast<char>(std::strtol(text.substr(at + 1, 3).c_str(), nullptr, 8)));
    }
    return text;
}

/// Each line is "number:controllers:path", and that of version 2 has no controllers.
std::optional<fs::path> groupOf(const fs::path& process, bool isVersion2) {
    std::ifstream file(process / "cgroup");
    std::string number;
    std::string controllers;
    std::string path;
    while (std::getline(file, number, ':') && std::getline(file, controllers, ':') && std::getline(file, path)) {
        if (isVersion2 ? controllers.empty() : listsMemory(controllers)) {
            return path;
        }
    }
    return std::nullopt;
}

std::uint64_t limitOfGroup(const fs::path& folder) {
    std::uint64_t least = kNoLimit;
    std::uint64_t bytes = 0;
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
        if (std::ifstream file(folder / name); file >> bytes) {
            least = std::min(least, bytes);
        }
    }
    // Version 1 also gives the limit of the ancestors that a container cannot see.
    std::ifstream statistics(folder / "memory.stat");
    for (std::string key; statistics >> key >> bytes;) {
        least = key == "hierarchical_memory_limit" ? std::min(least, bytes) : least;
    }
    return least;
}

/// A mount shows the groups from `root` down, which in a container is often the container's own.
std::uint64_t limitAlongPath(fs::path mountPoint, const fs::path& root, const fs::path& group) {
    const fs::path below = group.lexically_relative(root);
    if (below.empty() || *below.begin() == "..") {
        return kNoLimit;
    }
    std::uint64_t least = limitOfGroup(mountPoint);
    for (const fs::path& name : below) {
        least = std::min(least, limitOfGroup(mountPoint /= name));
    }
    return least;
}

}  // namespace

std::uint64_t cgroupMemoryLimit(const fs::path& process) {
    std::uint64_t least = kNoLimit;
    std::ifstream mounts(process / "mountinfo");
    for (std::string line; std::getline(mounts, line);) {
        // Fields 3 and 4 are the root and the mount point. The type, the source and the options end the line.
        std::istringstream words(line);
        const std::vector<std::string> fields(std::istream_iterator<std::string>(words), {});
        if (fields.size() < 10) {
            continue;
        }
        const std::string& type = fields[fields.size() - 3];
        if (type != "cgroup2" && !(type == "cgroup" && listsMemory(fields.back()))) {
            continue;
        }
        if (const std::optional<fs::path> group = groupOf(process, type == "cgroup2")) {
            least = std::min(least, limitAlongPath(unescapeMountPath(fields[4]), unescapeMountPath(fields[3]), *group));
        }
    }
    return least;
}

}  // namespace scree
