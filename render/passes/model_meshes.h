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
    /// With the program that is bound.
    void draw(const InstanceSet& instances, ModelBatch batch);

private:
    struct Meshes {
        Mesh fine;
        std::optional<Mesh> coarse;  ///< A model of many triangles is its hull when it is small on screen.
    };

    std::shared_ptr<const ModelList> models_;
    std::map<std::shared_ptr<const Model>, Meshes> meshes_;
};

}  // namespace scree
