#pragma once

#include <filesystem>
#include <optional>

#include "platform/file_system.h"

namespace scree {

/// Where a path leads when it is written to, after links and other spellings.
struct OutputTarget {
    enum class Kind : std::uint8_t {
        File,       ///< An ordinary file, or a name that is still free.
        Pipe,       ///< A named pipe, or anything else that has no other kind.
        Device,     ///< Such as /dev/null or a terminal.
        Inherited,  ///< A descriptor of this process, such as standard output, under any of its names.
    };

    explicit OutputTarget(const std::filesystem::path& name);

    /// Whether writing to one would spoil what is in the other. A device keeps nothing, so it is never spoilt.
    [[nodiscard]] bool collidesWith(const OutputTarget& other) const;
    /// Whether it is the file or pipe that this descriptor writes to.
    [[nodiscard]] bool sharesFileWith(int otherDescriptor) const;

    Kind kind = Kind::File;
    std::filesystem::path path;  ///< Absolute, and for a file never a symbolic link.
    int descriptor = -1;
    std::optional<FileId> id;  ///< Of what is there now, unless it is a device.
};

}  // namespace scree
