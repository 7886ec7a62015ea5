#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace scree {

/// Throws InputError, with the cause, if the file cannot be read or is larger than the limit.
std::string readFile(const std::filesystem::path& path, std::size_t maxBytes);
/// Replaces the file only once all the bytes are on the disk.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// Where a name in another file points. One that was written on Windows may have backslashes.
std::filesystem::path pathBeside(const std::filesystem::path& folder, std::string_view name);

/// A name in the working folder that holds the date and time, and that no file has yet.
std::filesystem::path datedPath(std::string_view stem, std::string_view extension);

}  // namespace scree
