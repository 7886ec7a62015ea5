#pragma once

#include <filesystem>

#include "scenes/io/json/json_fields.h"
#include "scenes/io/json/scene_keys.h"

namespace scree {

/// Gives the deformables of one scene file the meshes, pins and attached points that their further keys ask for.
class DeformableMeshes {
public:
    /// The files that the scene names are relative to `folder`.
    explicit DeformableMeshes(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Call it for each attachment in turn. Its regions wait for the deformable's points.
    void addAttachment(const ExtraKeys<Attachment>& keys);
    void complete(DeformableDef& deformable, const ExtraKeys<DeformableDef>& keys, const JsonFields& fields);

    /// Adds the files that were read, and what was repaired in them.
    void addFindingsTo(Scene& scene) const;

private:
    DeformableDef makeMeshOf(const ExtraKeys<DeformableDef>& keys, std::string_view maker);
    DeformableDef readMeshFile(const ExtraKeys<DeformableDef>& keys);
    void countMade(const DeformableDef& mesh);

    std::filesystem::path folder_;
    std::vector<std::vector<PointRegion>> attachedRegions_;
    std::vector<std::string> files_, warnings_;
    std::size_t pointsMade_ = 0, elementsMade_ = 0;
};

}  // namespace scree
