#include "render/passes/model_meshes.h"

#include <algorithm>
#include <set>
#include <utility>

#include "scree/error.h"

namespace scree {
namespace {

/// The farthest vertex toward each of the 98 points on the surface of a lattice five points wide.
std::vector<Float3> outermostPoints(const Model& model) {
    std::vector<Float3> points;
    for (int i = 0; i < 125; ++i) {
        if (const Vec3 direction(glm::ivec3(i % 5, i / 5 % 5, i / 25) - 2); largest(abs(direction)) == 2) {
            const auto along = [&](const Model::Vertex& vertex) { return dot(toVec3(vertex.position), direction); };
            points.push_back(std::ranges::max(model.vertices, {}, along).position);
        }
    }
    return points;
}

/// A rough hull of the model in its mean colour, or nothing if the model is simple enough as it is.
std::optional<Mesh> coarseMeshOf(const Model& model) {
    constexpr std::size_t kFewTriangles = 400;
    constexpr float kLargestHull = 1e5F;
    if (model.triangles.size() < 3 * kFewTriangles || model.bound() > kLargestHull) {
        return std::nullopt;
    }
    Vec3 sum(0);
    for (const Model::Vertex& vertex : model.vertices) {
        sum += channelsOf(vertex.colour);
    }
    Model hull = *modelOf(makeHull(outermostPoints(model)));
    for (Model::Vertex& vertex : hull.vertices) {
        vertex.colour = model.vertices[0].colour == 0
                            ? 0
                            : 0xFF000000U | colourFrom(sum / static_cast<float>(model.vertices.size()));
    }
    return Mesh::of(hull);
}

}  // namespace

void ModelMeshes::keepOnly(const std::shared_ptr<const ModelList>& models) {
    if (models && std::exchange(models_, models) != models) {
        const std::set<std::shared_ptr<const Model>> wanted(models->begin(), models->end());
        std::erase_if(meshes_, [&](const auto& entry) { return !wanted.contains(entry.first); });
    }
}

void ModelMeshes::draw(const InstanceSet& instances, ModelBatch batch) {
    for (u32 i = 0; instances.models && i < instances.models->size(); ++i) {
        const std::shared_ptr<const Model>& model = (*instances.models)[i];
        const BatchRange range = instances.rangeAt(slotOfModel(i + 1, batch));
        if (range.begin == range.end || !model || model->triangles.empty()) {
            continue;
        }
        Meshes& meshes = meshes_[model];
        try {
            if (!meshes.isRefused) {
                meshes.meshFor(*model, batch).draw(range);
            }
        } catch (const OutOfMemory& error) {
            meshes.isRefused = true;
            refusal_ = error.what();
        }
    }
}

void ModelMeshes::reportRefusal() {
    if (!refusal_.empty()) {
        throw OutOfMemory(std::exchange(refusal_, {}));
    }
}

const Mesh& ModelMeshes::Meshes::meshFor(const Model& model, ModelBatch batch) {
    if (batch == ModelBatch::Outline) {
        return edges ? *edges : edges.emplace(Mesh::edgesOf(model));
    }
    if (batch == ModelBatch::Coarse && !coarse) {
        coarse = coarseMeshOf(model);
    }
    if (batch == ModelBatch::Coarse && coarse) {
        return *coarse;
    }
    return fine ? *fine : fine.emplace(Mesh::of(model));
}

}  // namespace scree
