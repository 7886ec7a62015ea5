#pragma once

#include "scenes/io/import/gltf_file.h"

namespace scree {

/// Reads the buffers and images that a glTF file names, for tinygltf. By itself that takes a plus in a name for a
/// space, refuses a buffer's file that is longer than the buffer, and would read a device without end.
class GltfReferences {
public:
    GltfReferences(const GltfValue& root, const std::filesystem::path& folder);

    /// This must outlast the loader's work.
    void serve(tinygltf::TinyGLTF& loader);
    [[nodiscard]] const std::vector<std::string>& filesRead() const { return filesRead_; }

private:
    template <class Callbacks>
    Callbacks callbacks();

    std::map<std::filesystem::path, std::filesystem::path> meant_;  ///< By the path that tinygltf asks for.
    std::map<std::filesystem::path, std::size_t> bufferLengths_;
    std::vector<std::string> filesRead_;
};

}  // namespace scree
