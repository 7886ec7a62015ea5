#include "scenes/io/output_target.h"

namespace scree {

OutputTarget::OutputTarget(const std::filesystem::path& name) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    path = fs::absolute(name, ignored);
    const fs::file_status status = fs::status(path, ignored);
    if (!fs::is_character_file(status)) {
        id = fileIdOf(path);
    }
    // Links are followed one by one, because the last may lead to no file yet, or through a descriptor.
    constexpr int kMaxLinks = 40;
    for (int links = 0; links < kMaxLinks && !descriptorNamedBy(path) && fs::is_symlink(path, ignored); ++links) {
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    descriptor = descriptorNamedBy(path).value_or(-1);
    for (const int standard : {kStandardOutput, kStandardError}) {
        if (descriptor < 0 && sharesFileWith(standard)) {
            descriptor = standard;
        }
    }
    if (descriptor >= 0) {
        kind = Kind::Inherited;
    } else if (!fs::is_regular_file(status) && (status.type() != fs::file_type::not_found || !path.has_filename())) {
        kind = fs::is_character_file(status) ? Kind::Device : Kind::Pipe;
        path = fs::absolute(name, ignored);
    }
}

bool OutputTarget::collidesWith(const OutputTarget& other) const {
    if (id || other.id) {
        return id == other.id;
    }
    const std::optional<FileId> folder = fileIdOf(path.parent_path());
    return kind == Kind::File && path.filename() == other.path.filename() && folder &&
           folder == fileIdOf(other.path.parent_path());
}

bool OutputTarget::sharesFileWith(int otherDescriptor) const {
    return id && id == fileIdOfDescriptor(otherDescriptor);
}

}  // namespace scree
