#pragma once

#include <cstdint>

namespace scree {

/// How instances reach the VBO.
enum class TransferPath : std::uint8_t {
    Kernel,      ///< A kernel writes the mapped VBO.
    DeviceCopy,  ///< A kernel writes device memory, which is copied into the mapped VBO.
    Readback,    ///< Through pinned host memory.
    Cpu,         ///< The physics runs on the host.
};

inline const char* reportName(TransferPath path) {
    if (path == TransferPath::Cpu) {
        return "cpu";
    }
    return path == TransferPath::Readback ? "readback" : "interop";
}

}  // namespace scree
