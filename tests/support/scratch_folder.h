#pragma once

#include <cstdlib>
#include <filesystem>

#include "scenes/io/files.h"

namespace scree::test {

inline std::string dataFile(const std::string& name) {
    return SCREE_TEST_DATA "/" + name;
}

class ScratchFolder {
public:
    ScratchFolder() {
        std::string pattern = std::filesystem::temp_directory_path() / "scree-test-XXXXXX";
        if (mkdtemp(pattern.data()) == nullptr) {
            throw std::runtime_error("cannot make a temporary folder");
        }
        path_ = pattern;
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::string operator/(const std::string& name) const { return path_ / name; }
    [[nodiscard]] std::string write(const std::string& name, std::string_view bytes) const {
        writeFile(path_ / name, bytes);
        return path_ / name;
    }
    [[nodiscard]] std::string read(const std::string& name) const {
        return readFile(path_ / name, std::size_t{1} << 30U);
    }

private:
    std::filesystem::path path_;
};

}  // namespace scree::test
