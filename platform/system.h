#pragma once

// What Scree needs of the operating system beyond standard C++. A port rewrites posix.cpp, and nothing else.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <filesystem>

namespace scree {

std::size_t physicalMemoryBytes();
long processNumber();
std::tm localTimeNow();
/// Where the user's settings go. Empty if the environment does not say.
std::filesystem::path configFolder();

bool isTerminal(std::FILE* file);
/// A file that discards what is written to it.
std::FILE* openNullFile();
/// These two return false, and set errno, if they fail.
bool seekFile(std::FILE* file, std::uint64_t offset);
bool syncToDisk(std::FILE* file);

}  // namespace scree
