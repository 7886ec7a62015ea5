#include "scenes/io/export/glb_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include "exec/math.h"
#include "scenes/io/json/json_writer.h"
#include "scenes/io/snapshot/byte_stream.h"
#include "scree/error.h"
#include "scree/frame.h"
#include "scree/shapes.h"

namespace scree {
namespace {

struct AccessorType {
    const char* name;
    int componentType;
    std::uint64_t bytes;
};
constexpr AccessorType kIndexAccessor{"SCALAR", 5125, 4};
constexpr AccessorType kScalarAccessor{"SCALAR", 5126, 4};
constexpr AccessorType kVec3Accessor{"VEC3", 5126, 12};
constexpr AccessorType kVec4Accessor{"VEC4", 5126, 16};

Vec3 linearColour(std::uint32_t colour) {
    return glm::pow(Vec3{colour >> 16U & 255U, colour >> 8U & 255U, colour & 255U} / 255.0F, Vec3(2.2F));
}

float roughnessOf(Finish finish) {
    switch (finish) {
        case Finish::Matte:
            return 0.9F;
        case Finish::Glossy:
            return 0.2F;
        case Finish::Metal:
        case Finish::Phong:
            return 0.3F;
        case Finish::Brushed:
            return 0.4F;
        default:
            return 0.55F;
    }
}

/// One of glTF's arrays of objects, which others refer to by index.
class ObjectArray {
public:
    ObjectArray() { json_.beginList(); }

    /// `fill` writes the new object's members. Returns its index.
    template <class Fill>
    std::size_t add(const Fill& fill) {
        fill(json_.beginObject());
        json_.endObject();
        return size_++;
    }

    /// glTF allows no empty array.
    void moveInto(JsonWriter& parent, std::string_view key) {
        if (size_ > 0) {
            parent.key(key).raw(json_.endList().take());
        }
    }

    [[nodiscard]] std::size_t size() const { return size_; }

private:
    JsonWriter json_;
    std::size_t size_ = 0;
};

/// The JSON, and the start of the binary buffer.
class GlbDocument {
public:
    std::size_t addAccessor(std::uint64_t offset, std::uint64_t count, const AccessorType& type,
                            std::span<const float> low = {}, std::span<const float> high = {}) {
        const std::size_t view = views_.add([&](JsonWriter& json) {
            json.member("buffer", 0).member("byteOffset", offset).member("byteLength", type.bytes * count);
        });
        return accessors_.add([&](JsonWriter& json) {
            json.member("bufferView", view).member("componentType", type.componentType);
            json.member("count", count).member("type", type.name);
            if (!low.empty()) {
                json.key("min").list(low).key("max").list(high);
            }
        });
    }

    template <class T>
    std::size_t store(const std::vector<T>& items, const AccessorType& type, std::span<const float> low = {},
                      std::span<const float> high = {}) {
        const std::size_t offset = buffer.size();
        buffer.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
        return addAccessor(offset, items.size(), type, low, high);
    }

    void addNode(const BodyDef& body, std::uint32_t label, std::uint32_t idIndex) {
        const std::optional<std::size_t> mesh =
            meshOf(body, body.colour != 0 ? body.colour : usualColour(body.motion, idIndex));
        roots_.push_back(nodes_.add([&](JsonWriter& json) {
            const auto& [p, q] = body.pose();
            json.member("name", fmt::format("body {}", label));
            json.key("translation").list(std::array{p.x, p.y, p.z});
            json.key("rotation").list(std::array{q.x, q.y, q.z, q.w});
            if (mesh) {
                json.member("mesh", *mesh);
            }
            if (!body.name.empty()) {
                json.key("extras").beginObject().member("name", body.name).endObject();
            }
        }));
    }

    void addChannel(std::size_t node, const char* path, std::size_t times, std::size_t values) {
        const std::size_t sampler =
            samplers_.add([&](JsonWriter& json) { json.member("input", times).member("output", values); });
        channels_.add([&](JsonWriter& json) {
            json.member("sampler", sampler);
            json.key("target").beginObject().member("node", node).member("path", path).endObject();
        });
    }

    std::string takeJson(std::uint64_t bufferBytes) {
        JsonWriter json;
        json.beginObject().key("asset").beginObject().member("version", "2.0").member("generator", "Scree").endObject();
        json.member("scene", 0).key("scenes").beginList().beginObject().member("name", "Scree");
        if (!roots_.empty()) {
            json.key("nodes").list(roots_);
        }
        json.endObject().endList();
        json.key("buffers").beginList().beginObject().member("byteLength", bufferBytes).endObject().endList();
        nodes_.moveInto(json, "nodes");
        meshes_.moveInto(json, "meshes");
        materials_.moveInto(json, "materials");
        accessors_.moveInto(json, "accessors");
        views_.moveInto(json, "bufferViews");
        if (channels_.size() > 0) {
            json.key("animations").beginList().beginObject().member("name", "Scree");
            channels_.moveInto(json, "channels");
            samplers_.moveInto(json, "samplers");
            json.endObject().endList();
        }
        return json.endObject().take();
    }

    std::string buffer;

private:
    using ShapeKey = std::tuple<const void*, ShapeType, float, float, float, float, float>;

    /// The accessors of a model.
    struct Primitive {
        std::size_t positions;
        std::optional<std::size_t> normals{}, colours{};
        std::size_t indices = 0;
    };

    std::optional<Primitive> storeModel(const Model& model, std::uint32_t colour) {
        if (model.triangles.empty()) {
            return std::nullopt;
        }
        std::vector<Vec3> positions;
        std::vector<Vec3> normals;
        std::vector<Vec3> colours;
        Vec3 low = toVec3(model.vertices[0].position);
        Vec3 high = low;
        for (const Model::Vertex& vertex : model.vertices) {
            positions.push_back(toVec3(vertex.position));
            normals.push_back(directionOr(toVec3(vertex.normal), Vec3(0)));
            colours.push_back(linearColour(vertex.colour != 0 ? vertex.colour : colour));
            low = min(low, positions.back());
            high = max(high, positions.back());
        }
        Primitive primitive{
            store(positions, kVec3Accessor, std::array{low.x, low.y, low.z}, std::array{high.x, high.y, high.z})};
        if (std::ranges::count(normals, Vec3(0)) == 0) {
            primitive.normals = store(normals, kVec3Accessor);
        }
        if (std::ranges::any_of(model.vertices, [](const Model::Vertex& vertex) { return vertex.colour != 0; })) {
            primitive.colours = store(colours, kVec3Accessor);
        }
        primitive.indices = store(model.triangles, kIndexAccessor);
        return primitive;
    }

    std::size_t materialOf(std::uint32_t colour, Finish finish) {
        const auto [entry, isNew] = knownMaterials_.try_emplace({colour, finish}, materials_.size());
        if (isNew) {
            materials_.add([&](JsonWriter& json) {
                const Vec3 rgb = linearColour(colour);
                const float alpha = static_cast<float>(colour >> 24U) / 255;
                json.member("alphaMode", alpha == 1 ? "OPAQUE" : "BLEND").member("doubleSided", true);
                json.key("pbrMetallicRoughness").beginObject();
                json.key("baseColorFactor").list(std::array{rgb.x, rgb.y, rgb.z, alpha});
                json.member("metallicFactor", finish == Finish::Metal || finish == Finish::Brushed ? 1 : 0);
                json.member("roughnessFactor", roughnessOf(finish)).endObject();
            });
        }
        return entry->second;
    }

    void addMesh(const Primitive& primitive, std::size_t material) {
        meshes_.add([&](JsonWriter& json) {
            json.key("primitives").beginList().beginObject();
            json.key("attributes").beginObject().member("POSITION", primitive.positions);
            if (primitive.normals) {
                json.member("NORMAL", *primitive.normals);
            }
            if (primitive.colours) {
                json.member("COLOR_0", *primitive.colours);
            }
            json.endObject().member("indices", primitive.indices).member("material", material).endObject().endList();
        });
    }

    /// Nothing if there is nothing to draw.
    std::optional<std::size_t> meshOf(const BodyDef& body, std::uint32_t colour) {
        const ShapeDef& s = body.shape;
        const bool isShared = body.model || s.geometry;
        const auto [entry, isNew] =
            primitives_.try_emplace({isShared ? modelOf(body).get() : nullptr, s.type, s.halfExtents.x, s.halfExtents.y,
                                     s.halfExtents.z, s.radius, s.halfHeight});
        std::optional<Primitive>& primitive = entry->second;
        if (isNew) {
            primitive = storeModel(*modelOf(body), colour);
        }
        if (!primitive) {
            return std::nullopt;
        }
        // glTF multiplies the vertices' colours by the material's.
        const std::size_t material = materialOf(primitive->colours ? 0xFFFFFFFFU : colour, body.finish);
        const auto [mesh, isNewMesh] = knownMeshes_.try_emplace({primitive->positions, material}, meshes_.size());
        if (isNewMesh) {
            addMesh(*primitive, material);
        }
        return mesh->second;
    }

    std::vector<std::size_t> roots_;
    ObjectArray nodes_, meshes_, materials_, accessors_, views_, samplers_, channels_;
    std::map<ShapeKey, std::optional<Primitive>> primitives_;
    std::map<std::pair<std::uint32_t, Finish>, std::size_t> knownMaterials_;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> knownMeshes_;
};

void requireWithinGlbLimit(double bytes) {
    if (bytes > std::numeric_limits<std::uint32_t>::max()) {
        throw InputError(
            fmt::format("the animation would take {:.1f} GB, and a .glb file holds 4; bake fewer steps, raise the "
                        "stride, or bake to .npy",
                        bytes / (1U << 30U)));
    }
}

}  // namespace

std::string encodeGlbHeader(const BakePlan& plan, std::span<const std::uint32_t> animated, std::uint64_t frames) {
    requireWithinGlbLimit(static_cast<double>(frames) *
                          static_cast<double>(animated.size() * sizeof(Pose) + sizeof(float)));
    GlbDocument document;
    for (std::size_t row = 0; row < plan.bodies.size(); ++row) {
        document.addNode(plan.bodies[row], plan.labels[row], plan.idIndices[row]);
    }
    std::vector<float> seconds(frames);
    std::ranges::generate(seconds,
                          [&, frame = 0.0]() mutable { return static_cast<float>(plan.secondsPerFrame * frame++); });
    const std::size_t times = document.store(seconds, kScalarAccessor, {&seconds.front(), 1}, {&seconds.back(), 1});
    std::uint64_t bufferBytes = document.buffer.size();
    for (const std::uint32_t row : animated) {
        for (const auto& [path, type] : {std::pair("translation", kVec3Accessor), {"rotation", kVec4Accessor}}) {
            document.addChannel(row, path, times, document.addAccessor(bufferBytes, frames, type));
            bufferBytes += frames * type.bytes;
        }
    }
    std::string json = document.takeJson(bufferBytes);
    // With fewer frames every number in the JSON shrinks, but the last time may take more digits.
    const std::size_t slack = frames == plan.frames ? 32 : 0;
    json.resize((json.size() + slack + 3) / 4 * 4, ' ');
    constexpr std::uint64_t kFramingBytes = 28;
    const std::uint64_t total = kFramingBytes + json.size() + bufferBytes;
    requireWithinGlbLimit(static_cast<double>(total));

    ByteWriter header{"glTF"};
    header(std::uint32_t{2}, static_cast<std::uint32_t>(total), static_cast<std::uint32_t>(json.size()));
    header.bytes += "JSON" + json;
    header(static_cast<std::uint32_t>(bufferBytes), 'B', 'I', 'N', '\0');
    return header.bytes + document.buffer;
}

}  // namespace scree
