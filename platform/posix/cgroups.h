#pragma once

#include <cstdint>
#include <filesystem>

namespace scree {

/// The least memory limit of a process's control groups and their ancestors, under cgroup v1 and v2. `process` is its
/// folder in /proc. Without a limit, it is larger than any machine's memory.
std::uint64_t cgroupMemoryLimit(const std::filesystem::path& process);

}  // namespace scree
