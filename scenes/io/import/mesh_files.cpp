#include "scenes/io/import/mesh_files.h"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>

#include "exec/math.h"
#include "scenes/io/error_context.h"
#include "scenes/io/files.h"
#include "scenes/io/snapshot/byte_stream.h"
#include "scenes/io/spelling.h"

namespace scree {
namespace {

/// Removes a byte-order mark, which would hide the first line, and normalises the line ends.
std::istringstream linesOf(std::string_view bytes) {
    std::string text(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    if (text.find('\n') == std::string::npos) {
        std::ranges::replace(text, '\r', '\n');
    }
    return std::istringstream(text);
}

/// A material file that cannot be read is not an error, since only colours come from it.
class MaterialFiles : public tinyobj::MaterialReader {
public:
    MaterialFiles(std::filesystem::path folder, std::vector<std::string>& paths)
        : folder_(std::move(folder)), paths_(paths) {}

    bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                    std::map<std::string, int>* places, std::string* warning, std::string* error) override {
        constexpr std::size_t kMostBytes = 1U << 26U;
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(folder_ / name, ignored)) {
            return false;
        }
        std::istringstream text(readFile(folder_ / name, kMostBytes));
        paths_.push_back(folder_ / name);
        tinyobj::LoadMtl(places, materials, &text, warning, error);
        return true;
    }

private:
    std::filesystem::path folder_;
    std::vector<std::string>& paths_;  ///< Of the files that have been read.
};

Float3 tripleAt(const std::vector<tinyobj::real_t>& values, int index, const char* what) {
    const std::size_t first = 3 * static_cast<std::size_t>(index);
    if (index < 0 || first + 3 > values.size()) {
        throw InputError(
            fmt::format("a face names {} {}, and the file has {}", what, std::int64_t{index} + 1, values.size() / 3));
    }
    return {values[first], values[first + 1], values[first + 2]};
}

Model readObj(std::string_view bytes, const std::filesystem::path& folder, std::vector<std::string>& materialPaths) {
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning;
    std::string error;
    std::istringstream text = linesOf(bytes);
    MaterialFiles materialFiles(folder, materialPaths);
    if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warning, &error, &text, &materialFiles)) {
        throw InputError(excerpt(error.substr(0, error.find('\n'))));
    }
    if (warning.find("out of bounds") != std::string::npos || warning.find("invalid vertex") != std::string::npos) {
        throw InputError("a face names a vertex, normal or texture point that the file does not have");
    }
    Model model;
    std::map<std::array<int, 3>, u32> known;
    for (const tinyobj::shape_t& shape : shapes) {
        for (std::size_t i = 0; i < shape.mesh.indices.size(); ++i) {
            const tinyobj::index_t corner = shape.mesh.indices[i];
            const int material = i / 3 < shape.mesh.material_ids.size() ? shape.mesh.material_ids[i / 3] : -1;
            const auto [entry, isNew] =
                known.try_emplace({corner.vertex_index, corner.normal_index, material}, model.vertices.size());
            if (isNew) {
                const tinyobj::real_t* diffuse = material < 0 ? nullptr : materials.at(material).diffuse;
                model.vertices.push_back(
                    {tripleAt(attributes.vertices, corner.vertex_index, "vertex"),
                     corner.normal_index < 0
                         ? Float3{}
                         : toFloat3(directionOr(toVec3(tripleAt(attributes.normals, corner.normal_index, "normal")),
                                                Vec3(0))),
                     diffuse == nullptr ? 0 : packColour({diffuse[0], diffuse[1], diffuse[2]})});
            }
            model.triangles.push_back(entry->second);
        }
    }
    return model;
}

std::vector<Float3> readTextStl(std::string_view bytes) {
    std::vector<Float3> corners;
    std::istringstream text = linesOf(bytes);
    text.imbue(std::locale::classic());
    bool hasEnded = false;
    for (std::string word; text >> word;) {
        if (sameName(word, "solid") || sameName(word, "endsolid")) {
            hasEnded = sameName(word, "endsolid");
            std::getline(text, word);  // Its name.
        } else if (sameName(word, "vertex")) {
            Float3& corner = corners.emplace_back();
            if (!(text >> corner.x >> corner.y >> corner.z)) {
                throw InputError(fmt::format("vertex {} is not three numbers", corners.size()));
            }
        }
    }
    if (!hasEnded || corners.size() % 3 != 0) {
        throw InputError("it is cut short");
    }
    return corners;
}

/// Many binary files start with "solid" too, so the length decides.
std::vector<Float3> readStl(std::string_view bytes) {
    constexpr std::size_t kHeader = 80;
    constexpr std::size_t kFacet = 50;
    std::uint32_t count = 0;
    ByteReader file(bytes);
    if (bytes.size() >= kHeader + sizeof count) {
        file.take(kHeader);
        file(count);
    }
    if (bytes.size() != kHeader + sizeof count + count * kFacet && bytes.find('\0') == std::string_view::npos) {
        return readTextStl(bytes);
    }
    std::vector<Float3> corners;
    for (; count > 0; --count) {
        file.take(12);  // The normal, which is often wrong.
        for (int i = 0; i < 3; ++i) {
            Float3& corner = corners.emplace_back();
            file(corner.x, corner.y, corner.z);
        }
        file.take(2);
    }
    return corners;
}

}  // namespace

Scene parseObj(std::string_view bytes, const std::filesystem::path& folder, std::string_view source) {
    return naming(source, [&] {
        std::vector<std::string> materialPaths;
        Scene scene = sceneryOf(readObj(bytes, folder, materialPaths));
        scene.sourceFiles = std::move(materialPaths);
        return scene;
    });
}

Scene parseStl(std::string_view bytes, std::string_view source) {
    return naming(source, [&] {
        Model model;
        for (const Float3 corner : readStl(bytes)) {
            model.triangles.push_back(static_cast<u32>(model.vertices.size()));
            model.vertices.push_back({{corner.x, corner.z, -corner.y}});  // STL files have Z up.
        }
        return sceneryOf(std::move(model));
    });
}

Scene sceneryOf(Model model) {
    if (model.triangles.empty()) {
        throw InputError("it holds no triangles");
    }
    validate(model);
    BodyDef body{.shape = makeMesh(pointsOf(model), model.triangles), .motion = Motion::Static};
    body.model = std::make_shared<const Model>(std::move(model));
    return {.bodies = {body}, .isScenery = true};
}

BodyDef dynamicHullOf(Model model, float size) {
    Vec3 low = toVec3(model.vertices.at(0).position);
    Vec3 high = low;
    for (const Model::Vertex& vertex : model.vertices) {
        low = min(low, toVec3(vertex.position));
        high = max(high, toVec3(vertex.position));
    }
    for (Model::Vertex& vertex : model.vertices) {
        vertex.position = toFloat3((toVec3(vertex.position) - 0.5F * (low + high)) * (size / largest(high - low)));
    }
    BodyDef body{.shape = makeHull(pointsOf(model))};
    body.model = std::make_shared<const Model>(std::move(model));
    return body;
}

std::vector<Float3> pointsOf(const Model& model) {
    std::vector<Float3> points(model.vertices.size());
    std::ranges::transform(model.vertices, points.begin(), &Model::Vertex::position);
    return points;
}

std::uint32_t packColour(glm::dvec3 parts) {
    const auto byte = [](double part) { return static_cast<std::uint32_t>(std::lround(clamp(part, 0.0, 1.0) * 255)); };
    return 0xFF000000U | byte(parts.x) << 16U | byte(parts.y) << 8U | byte(parts.z);
}

}  // namespace scree
