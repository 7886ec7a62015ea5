// STL files, in text and in binary.

#include <fmt/format.h>

#include <algorithm>

#include "scenes/io/error_context.h"
#include "scenes/io/import/mesh_files.h"
#include "scenes/io/import/mesh_scanner.h"
#include "scenes/io/snapshot/byte_stream.h"
#include "scenes/io/spelling.h"

namespace scree {
namespace {

void addCorner(Model& model, Float3 corner) {
    model.triangles.push_back(static_cast<std::uint32_t>(model.vertices.size()));
    model.vertices.push_back({fromZUp(corner)});
}

/// Many programs leave out the last "endsolid", so the file is whole if its last facet is.
void readTextStl(std::string_view bytes, Model& model, Scenery& scenery) {
    MeshScanner file(bytes);
    bool isInFacet = false;
    for (std::string_view word = file.word(); !word.empty(); word = file.word()) {
        if (sameName(word, "solid")) {
            scenery.objects.push_back({std::string(MeshScanner(file.line()).rest())});
        } else if (sameName(word, "endsolid")) {
            file.line();
            isInFacet = false;
        } else if (sameName(word, "vertex")) {
            naming(fmt::format("vertex {}", model.vertices.size() + 1), [&] { addCorner(model, file.point(0)); });
            scenery.objects.resize(std::max<std::size_t>(scenery.objects.size(), 1));
            scenery.objects.back().end = model.triangles.size();
        } else if (sameName(word, "facet") || sameName(word, "endfacet")) {
            isInFacet = sameName(word, "facet");
        }
    }
    if (isInFacet ||
        std::ranges::any_of(scenery.objects, [](const Scenery::Object& object) { return object.end % 3 != 0; })) {
        throw InputError("it is cut short");
    }
}

}  // namespace

Scene parseStl(std::string_view bytes, std::string_view source) {
    constexpr std::size_t kHeader = 80;
    constexpr std::size_t kFacet = 50;
    return naming(source, [&] {
        Model model;
        Scenery scenery{.up = UpAxis::Z};
        std::uint32_t count = 0;
        ByteReader file(bytes);
        if (bytes.size() >= kHeader + sizeof count) {
            file.take(kHeader);
            file(count);
        }
        // Many binary files start with "solid" too, so the length decides.
        const bool isUtf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
        if (bytes.size() != kHeader + sizeof count + count * kFacet &&
            (isUtf16 || bytes.find('\0') == std::string_view::npos)) {
            readTextStl(bytes, model, scenery);
            count = 0;
        }
        for (; count > 0; --count) {
            file.take(12);  // The normal, which is often wrong.
            for (int i = 0; i < 3; ++i) {
                Float3 corner;
                file(corner.x, corner.y, corner.z);
                addCorner(model, corner);
            }
            file.take(2);
        }
        return sceneryOf(std::move(model), std::move(scenery));
    });
}

}  // namespace scree
