#pragma once

// The extensions under which each kind of output may be written, so that a file's name never belies its contents.

#include <filesystem>
#include <string>
#include <string_view>

namespace scree {

struct FileType {
    std::string_view description;
    std::string_view extensions;  ///< In lower case, with a space between two.
    bool needsExtension = false;  ///< Otherwise a name with none, such as /dev/stdout, gets the first format.
};

inline constexpr FileType kSaveFile{"a saved world", ".scree .json"};
inline constexpr FileType kRecordingFile{"a recording", ".scree"};
inline constexpr FileType kDumpFile{"a dump", ".csv .txt"};
inline constexpr FileType kTraceFile{"a trace", ".json"};
inline constexpr FileType kBakeFile{"a bake", ".glb .npy", true};
inline constexpr FileType kPointBakeFile{"a bake of points", ".npy"};
inline constexpr FileType kScreenshotFile{"a screenshot", ".png"};

/// The extension of the format that the name asks for. Throws InputError if the type has no such format.
std::string chooseFormat(const std::filesystem::path& path, const FileType& type);

}  // namespace scree
