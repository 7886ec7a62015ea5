// An animation needs each body's frames side by side, and the frames arrive one after another. Every size is known
// beforehand, so frames are gathered in batches and each body's share is written straight to its place in the file.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "exec/math.h"
#include "scenes/io/export/bake.h"
#include "scenes/io/snapshot/byte_stream.h"
#include "scree/shapes.h"

namespace scree {
namespace {

constexpr int kFloat = 5126;
constexpr int kUnsignedInt = 5125;

Vec3 linearOf(std::uint32_t colour) {
    return glm::pow(Vec3{colour >> 16U & 255U, colour >> 8U & 255U, colour & 255U} / 255.0F, Vec3(2.2F));
}

/// A list of JSON values.
struct JsonList {
    std::string text;
    std::size_t size = 0;

    std::size_t add(std::string_view item) {
        text.append(size > 0 ? "," : "").append(item);
        return size++;
    }
    /// glTF allows no empty list.
    [[nodiscard]] std::string member(std::string_view key) const {
        return size == 0 ? "" : fmt::format(R"(,"{}":[{}])", key, text);
    }
};

/// The JSON, and the start of the buffer: meshes, and the frames' times.
class Document {
public:
    std::size_t accessor(std::uint64_t offset, std::uint64_t count, const char* type, int component = kFloat,
                         std::string_view more = "") {
        const std::uint64_t width = type[0] == 'S' ? 1 : type[3] - '0';
        const std::size_t view =
            views_.add(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}}})", offset, 4 * width * count));
        return accessors_.add(fmt::format(R"({{"bufferView":{},"componentType":{},"count":{},"type":"{}"{}}})", view,
                                          component, count, type, more));
    }

    template <class T>
    std::size_t store(const std::vector<T>& items, const char* type, int component = kFloat,
                      std::string_view more = "") {
        const std::size_t offset = buffer.size();
        buffer.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
        return accessor(offset, items.size(), type, component, more);
    }

    void addNode(const BodyDef& body, std::uint32_t label, std::uint32_t idIndex) {
        const auto& [p, q] = body.pose();
        const std::string mesh = meshOf(body, body.colour != 0 ? body.colour : usualColour(body.motion, idIndex));
        roots_.add(fmt::to_string(
            nodes_.add(fmt::format(R"({{"name":"body {}","translation":[{},{},{}],"rotation":[{},{},{},{}]{}}})", label,
                                   p.x, p.y, p.z, q.x, q.y, q.z, q.w, mesh))));
    }

    void animate(std::size_t node, const char* path, std::size_t times, std::size_t values) {
        const std::size_t sampler = samplers_.add(fmt::format(R"({{"input":{},"output":{}}})", times, values));
        channels_.add(fmt::format(R"({{"sampler":{},"target":{{"node":{},"path":"{}"}}}})", sampler, node, path));
    }

    [[nodiscard]] std::string json(std::uint64_t bufferBytes) const {
        const std::string animation = channels_.size == 0
                                          ? ""
                                          : fmt::format(R"(,"animations":[{{"name":"Scree"{}{}}}])",
                                                        channels_.member("channels"), samplers_.member("samplers"));
        return fmt::format(
            R"({{"asset":{{"version":"2.0","generator":"Scree"}},"scene":0,"scenes":[{{"name":"Scree"{}}}],"buffers":[{{"byteLength":{}}}]{}{}{}{}{}{}}})",
            roots_.member("nodes"), bufferBytes, nodes_.member("nodes"), meshes_.member("meshes"),
            materials_.member("materials"), accessors_.member("accessors"), views_.member("bufferViews"), animation);
    }

    std::string buffer;

private:
    using ShapeKey = std::tuple<const void*, ShapeType, float, float, float, float, float>;

    /// The members of a primitive, all but its material; empty if there is nothing to draw.
    std::string storeModel(const Model& model, std::uint32_t colour) {
        if (model.triangles.empty()) {
            return "";
        }
        std::vector<Vec3> positions;
        std::vector<Vec3> normals;
        std::vector<Vec3> colours;
        Vec3 low = toVec3(model.vertices[0].position);
        Vec3 high = low;
        for (const Model::Vertex& vertex : model.vertices) {
            positions.push_back(toVec3(vertex.position));
            normals.push_back(directionOr(toVec3(vertex.normal), Vec3(0)));
            colours.push_back(linearOf(vertex.colour != 0 ? vertex.colour : colour));
            low = min(low, positions.back());
            high = max(high, positions.back());
        }
        const std::string range =
            fmt::format(R"(,"min":[{},{},{}],"max":[{},{},{}])", low.x, low.y, low.z, high.x, high.y, high.z);
        std::string attributes = fmt::format(R"("POSITION":{})", store(positions, "VEC3", kFloat, range));
        if (std::ranges::count(normals, Vec3(0)) == 0) {
            attributes += fmt::format(R"(,"NORMAL":{})", store(normals, "VEC3"));
        }
        if (std::ranges::any_of(model.vertices, [](const Model::Vertex& vertex) { return vertex.colour != 0; })) {
            attributes += fmt::format(R"(,"COLOR_0":{})", store(colours, "VEC3"));
        }
        return fmt::format(R"("attributes":{{{}}},"indices":{})", attributes,
                           store(model.triangles, "SCALAR", kUnsignedInt));
    }

    std::size_t materialOf(std::uint32_t colour, Finish finish) {
        const auto [entry, isNew] = knownMaterials_.try_emplace({colour, finish}, materials_.size);
        if (isNew) {
            constexpr std::array kRoughness{0.55, 0.9, 0.2, 0.3, 0.3, 0.4};
            const Vec3 rgb = linearOf(colour);
            materials_.add(fmt::format(
                R"({{"alphaMode":"{}","doubleSided":true,"pbrMetallicRoughness":{{"baseColorFactor":[{},{},{},{}],"metallicFactor":{},"roughnessFactor":{}}}}})",
                colour >> 24U == 0xFFU ? "OPAQUE" : "BLEND", rgb.x, rgb.y, rgb.z, (colour >> 24U) / 255.0,
                finish == Finish::Metal || finish == Finish::Brushed ? 1 : 0,
                kRoughness.at(static_cast<std::size_t>(finish))));
        }
        return entry->second;
    }

    std::string meshOf(const BodyDef& body, std::uint32_t colour) {
        const ShapeDef& s = body.shape;
        const bool isShared = body.model || s.geometry;
        const auto [primitive, isNew] =
            primitives_.try_emplace({isShared ? modelOf(body).get() : nullptr, s.type, s.halfExtents.x, s.halfExtents.y,
                                     s.halfExtents.z, s.radius, s.halfHeight});
        if (isNew) {
            primitive->second = storeModel(*modelOf(body), colour);
        }
        if (primitive->second.empty()) {
            return "";
        }
        const std::size_t material =
            materialOf(primitive->second.find("COLOR_0") == std::string::npos ? colour : 0xFFFFFFFFU, body.finish);
        const auto [mesh, isNewMesh] = knownMeshes_.try_emplace({&primitive->second, material}, meshes_.size);
        if (isNewMesh) {
            meshes_.add(fmt::format(R"({{"primitives":[{{{},"material":{}}}]}})", primitive->second, material));
        }
        return fmt::format(R"(,"mesh":{})", mesh->second);
    }

    JsonList roots_, nodes_, meshes_, materials_, accessors_, views_, samplers_, channels_;
    std::map<ShapeKey, std::string> primitives_;
    std::map<std::pair<std::uint32_t, Finish>, std::size_t> knownMaterials_;
    std::map<std::pair<const std::string*, std::size_t>, std::size_t> knownMeshes_;
};

void requireWithinLimit(std::uint64_t bytes) {
    if (bytes > std::numeric_limits<std::uint32_t>::max()) {
        throw InputError(
            fmt::format("the animation would take {:.1f} GB, and a .glb file holds 4; bake fewer steps, raise the "
                        "stride, or bake to .npy",
                        static_cast<double>(bytes) / (1U << 30U)));
    }
}

class GlbSink final : public BakeSink {
public:
    GlbSink(OutputFile& file, const BakePlan& plan) : file_(file), frames_(plan.frames) {
        for (std::uint32_t row = 0; row < plan.bodies.size(); ++row) {
            if (plan.bodies[row].motion != Motion::Static) {
                moving_.push_back(row);
            }
        }
        const std::uint64_t trackBytes = moving_.size() * frames_ * sizeof(Pose);
        requireWithinLimit(trackBytes + frames_ * sizeof(float));
        Document document;
        for (std::size_t row = 0; row < plan.bodies.size(); ++row) {
            document.addNode(plan.bodies[row], plan.labels[row], plan.idIndices[row]);
        }
        std::vector<float> seconds(frames_);
        std::ranges::generate(
            seconds, [&, frame = 0.0]() mutable { return static_cast<float>(plan.secondsPerFrame * frame++); });
        const std::size_t times =
            document.store(seconds, "SCALAR", kFloat, fmt::format(R"(,"min":[0],"max":[{}])", seconds.back()));
        for (std::size_t i = 0; i < moving_.size(); ++i) {
            const std::uint64_t start = document.buffer.size() + i * frames_ * sizeof(Pose);
            document.animate(moving_[i], "translation", times, document.accessor(start, frames_, "VEC3"));
            document.animate(moving_[i], "rotation", times,
                             document.accessor(start + frames_ * sizeof(Float3), frames_, "VEC4"));
        }
        const std::uint64_t bufferBytes = document.buffer.size() + trackBytes;
        std::string json = document.json(bufferBytes);
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const std::uint64_t total = 28 + json.size() + bufferBytes;
        requireWithinLimit(total);

        ByteWriter head{"glTF"};
        head(std::uint32_t{2}, static_cast<std::uint32_t>(total), static_cast<std::uint32_t>(json.size()));
        head.bytes += "JSON" + json;
        head(static_cast<std::uint32_t>(bufferBytes), 'B', 'I', 'N', '\0');
        file.write(head.bytes + document.buffer);
        tracksAt_ = total - trackBytes;

        constexpr std::size_t kBatchBytes = std::size_t{128} << 20U;
        batchFrames_ = std::clamp<std::uint64_t>(kBatchBytes / sizeof(Pose) / std::max<std::size_t>(moving_.size(), 1),
                                                 1, frames_);
        positions_.resize(moving_.size() * batchFrames_);
        rotations_.resize(positions_.size());
    }

    void addFrame(std::span<const Pose> poses) override {
        for (std::size_t i = 0; i < moving_.size(); ++i) {
            positions_[i * batchFrames_ + held_] = poses[moving_[i]].position;
            rotations_[i * batchFrames_ + held_] = poses[moving_[i]].rotation;
        }
        if (++held_ == batchFrames_ || written_ + held_ == frames_) {
            flush();
        }
    }

private:
    void flush() {
        const auto put = [&]<class T>(std::uint64_t track, const T& first) {
            file_.writeAt(track + written_ * sizeof(T), {reinterpret_cast<const char*>(&first), held_ * sizeof(T)});
        };
        for (std::size_t i = 0; i < moving_.size(); ++i) {
            const std::uint64_t start = tracksAt_ + i * frames_ * sizeof(Pose);
            put(start, positions_[i * batchFrames_]);
            put(start + frames_ * sizeof(Float3), rotations_[i * batchFrames_]);
        }
        written_ += std::exchange(held_, 0);
    }

    OutputFile& file_;
    std::uint64_t frames_;
    std::vector<std::uint32_t> moving_;
    std::uint64_t tracksAt_ = 0, batchFrames_ = 1, held_ = 0, written_ = 0;
    std::vector<Float3> positions_;
    std::vector<Rotation> rotations_;
};

}  // namespace

std::unique_ptr<BakeSink> makeGlbSink(OutputFile& file, const BakePlan& plan) {
    return std::make_unique<GlbSink>(file, plan);
}

}  // namespace scree
