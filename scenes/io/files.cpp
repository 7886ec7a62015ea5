#include "scenes/io/files.h"

#include <fmt/chrono.h>

#include <array>
#include <atomic>
#include <cerrno>

#include "platform/system.h"
#include "scree/error.h"

namespace scree {
namespace {

namespace fs = std::filesystem;

std::string cannot(const char* verb, const fs::path& path) {
    return fmt::format("cannot {} {}: {}", verb, path.string(), std::generic_category().message(errno));
}

}  // namespace

std::string readFile(const fs::path& path, std::size_t maxBytes) {
    const std::unique_ptr<std::FILE, FileCloser> file(std::fopen(path.c_str(), "rb"));
    if (!file) {
        throw InputError(cannot("read", path));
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
        throw InputError(cannot("read", path));
    }
    return bytes;
}

OutputFile::OutputFile(const fs::path& path) : path_(path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (fs::is_regular_file(status)) {
        path_ = fs::canonical(path);  // Through a link, replace the file and not the link.
    }
    if (!path.empty() && (fs::is_regular_file(status) || !fs::exists(status))) {
        static std::atomic<unsigned> drafts = 0;
        draft_ = path_.parent_path() / fmt::format(".scree-{}-{}.part", processNumber(), drafts++);
    }
    file_.reset(draft_.empty() ? std::fopen(path_.c_str(), "wb") : std::fopen(draft_.c_str(), "wbx"));
    if (!file_) {
        throw InputError(cannot("write", path));
    }
    if (fs::is_regular_file(status)) {
        fs::permissions(draft_, status.permissions(), ignored);
    }
}

OutputFile::~OutputFile() {
    std::error_code ignored;
    fs::remove(draft_, ignored);
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
        fail();
    }
}

void OutputFile::writeAt(std::uint64_t offset, std::string_view bytes) {
    if (!seekFile(file_.get(), offset)) {
        fail();
    }
    write(bytes);
}

void OutputFile::commit() {
    if (std::fflush(file_.get()) != 0) {
        fail();
    }
    if (!draft_.empty() && (!syncToDisk(file_.get()) || std::rename(draft_.c_str(), path_.c_str()) != 0)) {
        fail();
    }
    draft_.clear();
}

void OutputFile::fail() const {
    throw Error(cannot("write", path_));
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
