#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace scree {

/// Throws InputError, with the cause, if the file cannot be read or is larger than the limit.
std::string readFile(const std::filesystem::path& path, std::size_t maxBytes);

struct FileCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

/// A file that takes its name only when it is complete, so that a kill or a full disk leaves the old one whole.
class OutputFile {
public:
    /// Throws InputError if nothing can be written there, so make it before the work that it is to hold.
    explicit OutputFile(const std::filesystem::path& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    /// Not for a pipe.
    void writeAt(std::uint64_t offset, std::string_view bytes);
    void commit();
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Where the bytes are until then, for another program to write.
    [[nodiscard]] const std::filesystem::path& draft() const { return draft_.empty() ? path_ : draft_; }

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    std::filesystem::path draft_;  ///< Empty when writing straight to a pipe or a device.
    std::unique_ptr<std::FILE, FileCloser> file_;
};

/// Nothing for an empty path.
inline std::optional<OutputFile> openIfNamed(const std::string& path) {
    return path.empty() ? std::nullopt : std::make_optional<OutputFile>(path);
}

/// A name in the working folder that holds the date and time, and that no file has yet.
std::filesystem::path datedPath(std::string_view stem, std::string_view extension);

void writeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace scree
