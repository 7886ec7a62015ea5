#pragma once

#include <map>
#include <optional>

#include "render/passes/mesh.h"
#include "render/transfer/transfer.h"

namespace scree {

/// The meshes of the models that frames name, uploaded when first seen.
class ModelMeshes {
public:
    /// Forgets the models that the frame no longer has.
    void keepOnly(const std::shared_ptr<const ModelList>& models);
    /// Draws every model's instances of that batch with the program that is bound. A model that GL has no room for is
    /// left out from then on.
    void draw(const InstanceSet& instances, ModelBatch batch);
    /// Throws OutOfMemory if a model has been left out since the last call.
    void reportRefusal();

private:
    struct Meshes {
        std::optional<Mesh> fine, edges;
        std::optional<Mesh> coarse;  ///< A model of many triangles is drawn as its hull when it is small on screen.
        bool isRefused = false;

        const Mesh& meshFor(const Model& model, ModelBatch batch);
    };

    std::shared_ptr<const ModelList> models_;
    std::map<std::shared_ptr<const Model>, Meshes> meshes_;
    std::string refusal_;
};

}  // namespace scree
