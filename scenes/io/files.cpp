#include "scenes/io/files.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "platform/system.h"
#include "scenes/io/output_file.h"
#include "scree/error.h"

namespace scree {
namespace {

namespace fs = std::filesystem;

std::string cannotRead(const fs::path& path) {
    const int cause = errno;
    return fmt::format("cannot read {}: {}", path.string(), std::generic_category().message(cause));
}

}  // namespace

std::string readFile(const fs::path& path, std::size_t maxBytes) {
    const FileHandle file(std::fopen(path.c_str(), "rb"));
    if (!file) {
        throw InputError(cannotRead(path));
    }
    const auto requireWithinLimit = [&](std::size_t size) {
        if (size > maxBytes) {
            throw InputError(fmt::format("{} is larger than the limit of {} MiB", path.string(), maxBytes >> 20U));
        }
    };
    std::string bytes;
    std::error_code noSize;  // A pipe has none.
    if (const std::uintmax_t size = fs::file_size(path, noSize); !noSize) {
        requireWithinLimit(size);
        constexpr std::size_t kParserPadding = 128;
        bytes.reserve(size + kParserPadding);
    }
    std::array<char, 1U << 16U> chunk{};
    while (const std::size_t got = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
        requireWithinLimit(bytes.size() + got);
        bytes.append(chunk.data(), got);
    }
    if (std::ferror(file.get()) != 0) {
        throw InputError(cannotRead(path));
    }
    return bytes;
}

fs::path pathBeside(const fs::path& folder, std::string_view name) {
    std::string slashed(name);
    std::ranges::replace(slashed, '\\', '/');
    return folder / slashed;
}

fs::path datedPath(std::string_view stem, std::string_view extension) {
    const std::string dated = fmt::format("{}-{:%Y%m%d-%H%M%S}", stem, localTimeNow());
    fs::path path = dated + std::string(extension);
    std::error_code ignored;
    for (int copy = 2; fs::exists(path, ignored); ++copy) {
        path = fmt::format("{}-{}{}", dated, copy, extension);
    }
    return fs::absolute(path);
}

void writeFile(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace scree
