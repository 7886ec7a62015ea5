#pragma once

#include "app/session/picking.h"
#include "scenes/edit/patch.h"

namespace scree {

/// Where a ray meets a document.
struct ItemHit {
    ItemRef item;
    Vec3 point, normal;
};

/// The worker's copy of the document that the render thread edits. It shows that in a world which is never stepped, so
/// that it is drawn and picked as a running world is, and however long that takes the window does not wait.
class DocumentMirror {
public:
    explicit DocumentMirror(Scene scene) : scene_(std::move(scene)) {}

    [[nodiscard]] const Scene& scene() const { return scene_; }
    void apply(const AppliedPatch& applied);

    /// Makes the world look like the document. It changes only what the patches since the last call have.
    void show(World& world);
    /// Call it when the world has been put to another use.
    void forgetWorld() { needsReset_ = true; }
    /// With `seesFluid` the ray stops at a fluid, unless something that can move is behind that.
    std::optional<ItemHit> pick(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut, bool seesFluid);

private:
    void showBodies(World& world);
    void showDeformables(World& world);

    Scene scene_;
    std::vector<BodyId> ids_;  ///< By place, of the bodies that the world has.
    std::vector<u32> changedBodies_, changedDeformables_;
    bool needsReset_ = true;
    bool isStale_ = false;
};

}  // namespace scree
