#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace scree {

/// A file that the build has put into the program: "font", or one under assets/, such as "parts/car.json".
struct BundledFile {
    std::string_view name, bytes;
};

std::span<const BundledFile> bundledFiles();

/// Empty if there is none of that name.
inline std::string_view bundledFile(std::string_view name) {
    const auto found = std::ranges::find(bundledFiles(), name, &BundledFile::name);
    return found == bundledFiles().end() ? std::string_view() : found->bytes;
}

}  // namespace scree
