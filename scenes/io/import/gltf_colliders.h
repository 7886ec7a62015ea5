#pragma once

#include "scenes/io/import/gltf_file.h"

namespace scree {

/// Turns colliders, triggers and meshes into shapes and models. Nodes with equal geometry share one.
class GltfColliders {
public:
    explicit GltfColliders(GltfFile& file) : file_(file) {}

    /// Gives the body, whose pose and motion are set, the colliders, triggers and meshes of these nodes.
    void addShapeAndModel(BodyDef& body, std::span<const std::size_t> nodes);
    /// The meshes of these nodes in a frame; null if they have none.
    std::shared_ptr<const Model> modelOf(std::span<const std::size_t> nodes, const Pose& frame);

private:
    using PlacedMeshes = std::vector<std::pair<const Model*, glm::dmat4>>;

    Model join(const PlacedMeshes& pieces);
    std::optional<ChildShape> childOf(const GltfValue& collider, std::size_t index, const Pose& frame, bool isAlone);
    ShapeDef implicitShape(const GltfValue& shape, glm::dvec3 scale);
    ShapeDef meshShape(const GltfValue& geometry, bool asHull, const glm::dmat4& transform);
    Filter filterOf(const GltfValue& json);

    GltfFile& file_;
    std::map<std::string_view, std::uint64_t> systems_;
    std::map<const JsonValue*, Filter> filters_;
    std::map<std::string, ShapeDef> shapes_;
    std::map<std::string, std::shared_ptr<const Model>> models_;
};

}  // namespace scree
