#include "app/session/document_mirror.h"

#include <algorithm>
#include <utility>

namespace scree {
namespace {

/// Nothing moves, so its attachments do not show, and it need not be made anew when their bodies are.
DeformableDef unattached(DeformableDef deformable) {
    deformable.attachments.clear();
    return deformable;
}

/// The places, each once, that are below a count.
std::vector<u32> takeDistinct(std::vector<u32>& places, std::size_t count) {
    std::vector<u32> distinct = std::exchange(places, {});
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    std::erase_if(distinct, [&](u32 place) { return place >= count; });
    return distinct;
}

template <class Id>
u32 placeAmong(const std::vector<Id>& ids, Id id) {
    return static_cast<u32>(std::ranges::find(ids, id) - ids.begin());
}

}  // namespace

void DocumentMirror::apply(const AppliedPatch& applied) {
    const ScenePatch& patch = *applied.patch;
    patch.apply(scene_, applied.direction);
    const bool losesBodies =
        patch.bodies().shrinks || (patch.bodies().grows && applied.direction == ScenePatch::Direction::Back);
    needsReset_ = needsReset_ || losesBodies || patch.deformables().grows || patch.deformables().shrinks;
    std::ranges::copy(patch.bodies().changed, std::back_inserter(changedBodies_));
    std::ranges::copy(patch.deformables().changed, std::back_inserter(changedDeformables_));
    isStale_ = true;
}

void DocumentMirror::show(World& world) {
    if (!needsReset_ && !isStale_) {
        return;
    }
    // If the world refuses a part of it, the next call starts from nothing.
    if (std::exchange(needsReset_, true)) {
        ids_ = world.reset(scene_.physics, scene_.bodies);
        changedBodies_ = changedDeformables_ = {};
    }
    showBodies(world);
    showDeformables(world);
    // A fluid is filled around all other matter, so any edit may change it.
    if (!world.fluidIds().empty()) {
        world.removeFluids(world.fluidIds());
    }
    if (!scene_.fluids.empty()) {
        world.addFluids(scene_.fluids);
    }
    needsReset_ = isStale_ = false;
}

void DocumentMirror::showBodies(World& world) {
    std::vector<BodyId> ids;
    std::vector<BodyDef> bodies;
    for (const u32 place : takeDistinct(changedBodies_, ids_.size())) {
        ids.push_back(ids_[place]);
        bodies.push_back(scene_.bodies[place]);
    }
    if (!ids.empty()) {
        world.changeBodies(ids, bodies);
    }
    if (ids_.size() < scene_.bodies.size()) {
        std::ranges::copy(world.addBodies(std::span(scene_.bodies).subspan(ids_.size())), std::back_inserter(ids_));
    }
}

void DocumentMirror::showDeformables(World& world) {
    const std::vector<DeformableId> ids = world.deformableIds();
    for (const u32 place : takeDistinct(changedDeformables_, ids.size())) {
        world.changeDeformables({&ids[place], 1}, std::array{unattached(scene_.deformables[place])});
    }
    std::vector<DeformableDef> added;
    std::ranges::transform(std::span(scene_.deformables).subspan(ids.size()), std::back_inserter(added), unattached);
    if (!added.empty()) {
        world.addDeformables(added);
    }
}

std::optional<ItemHit> DocumentMirror::pick(World& world, const Ray& ray, const std::optional<CuttingPlane>& cut,
                                            bool seesFluid) {
    show(world);
    const Pick picked = pickLoosely(world, ray, cut);
    const std::optional<FluidHit> fluid = seesFluid ? pickFluid(world, ray, cut, picked) : std::nullopt;
    const std::optional<ObjectId> object = objectToSelect(world, picked, fluid);
    if (const std::optional<FluidId> id = idAs<FluidId>(object); id && fluid) {
        return ItemHit{{ItemType::Fluid, placeAmong(world.fluidIds(), *id)}, toVec3(fluid->point), {0, 1, 0}};
    }
    // Glass that is selected through is also built on.
    std::optional<RayHit> hit = picked.solid;
    if (picked.seenThrough && idAs<BodyId>(object) == picked.seenThrough) {
        hit = world.castRay(ray);
    }
    if (!hit) {
        return std::nullopt;
    }
    const ItemRef item = picked.deformable ? ItemRef{ItemType::Deformable,
                                                     placeAmong(world.deformableIds(), picked.deformable->deformable)}
                                           : ItemRef{ItemType::Body, placeAmong(ids_, hit->body)};
    return ItemHit{item, toVec3(hit->point), toVec3(hit->normal)};
}

}  // namespace scree
