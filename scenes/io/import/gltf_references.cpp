#include "scenes/io/import/gltf_references.h"

#include <charconv>

namespace scree {
namespace {

std::filesystem::path pathOfUri(const std::filesystem::path& folder, std::string_view uri, char plus) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        std::uint8_t code = 0;
        const bool isEscape = uri[i] == '%' && i + 2 < uri.size() &&
                              std::from_chars(&uri[i + 1], &uri[i + 2] + 1, code, 16).ptr == &uri[i + 2] + 1;
        name += isEscape ? static_cast<char>(code) : (uri[i] == '+' ? plus : uri[i]);
        i += isEscape ? 2 : 0;
    }
    return (folder / name).lexically_normal();
}

bool isRegularFile(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

}  // namespace

GltfReferences::GltfReferences(const GltfValue& root, const std::filesystem::path& folder) {
    for (const char* list : {"buffers", "images"}) {
        for (const GltfValue& item : root[list].items()) {
            const std::string_view uri = item["uri"].text();
            if (uri.empty() || uri.starts_with("data:")) {
                continue;
            }
            // Some exporters do write a plus for a space.
            const std::filesystem::path path =
                pathOfUri(folder, uri, isRegularFile(pathOfUri(folder, uri, '+')) ? '+' : ' ');
            meant_[pathOfUri(folder, uri, ' ')] = path;
            if (const std::optional<JsonField> length = item["byteLength"].field()) {
                bufferLengths_[path] = length->wholeNumber(SIZE_MAX);
            }
        }
    }
}

/// It is a template because later versions of tinygltf have one more callback, without which they refuse them all.
template <class Callbacks>
Callbacks GltfReferences::callbacks() {
    Callbacks all{};
    all.user_data = this;
    all.FileExists = [](const std::string& path, void*) { return isRegularFile(path); };
    all.ExpandFilePath = [](const std::string& path, void* self) {
        const auto& meant = static_cast<GltfReferences*>(self)->meant_;
        const auto found = meant.find(std::filesystem::path(path).lexically_normal());
        return found == meant.end() ? path : found->second.string();
    };
    all.ReadWholeFile = [](std::vector<unsigned char>* contents, std::string* why, const std::string& path,
                           void* self) {
        auto& references = *static_cast<GltfReferences*>(self);
        references.filesRead_.push_back(path);
        const bool isRead = tinygltf::ReadWholeFile(contents, why, path, nullptr);
        if (const auto length = references.bufferLengths_.find(path); length != references.bufferLengths_.end()) {
            contents->resize(std::min(contents->size(), length->second));
        }
        return isRead;
    };
    all.WriteWholeFile = tinygltf::WriteWholeFile;
    if constexpr (requires { all.GetFileSizeInBytes; }) {
        all.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& path, void*) {
            std::error_code error;
            *size = std::filesystem::file_size(path, error);
            return !error;
        };
    }
    return all;
}

void GltfReferences::serve(tinygltf::TinyGLTF& loader) {
    loader.SetFsCallbacks(callbacks<tinygltf::FsCallbacks>());
}

}  // namespace scree
