#pragma once

// The headers in this folder are what Scree needs beyond standard C++. A port rewrites posix/, and nothing else.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <filesystem>

namespace scree {

/// The machine's memory, or the limit of the process's container if that is less.
std::size_t physicalMemoryBytes();
long processNumber();
bool isProcessRunning(long number);
std::tm localTimeNow();
/// Where the user's settings go. Empty if the environment does not say.
std::filesystem::path configFolder();
/// Likewise, where work that has not been saved is kept.
std::filesystem::path stateFolder();
/// Puts the user's home folder in place of a leading "~".
std::filesystem::path expandHome(const std::filesystem::path& path);

bool isTerminal(std::FILE* file);
/// A file that discards what is written to it.
std::FILE* openNullFile();
/// Occupies any standard stream that is closed. Otherwise the next file to be opened would receive its text.
void reserveStandardStreams();

/// Asks for huge pages within a large array, so that scattered reads of it seldom miss the cache of addresses.
void preferHugePages(void* block, std::size_t bytes);

}  // namespace scree
