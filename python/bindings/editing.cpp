// Adding, changing and removing matter. Definitions arrive as a small scene that the JSON reader has made.

#include "exec/large_batches.h"
#include "python/bindings/keys.h"
#include "python/bindings/shared_world.h"

namespace scree::python {
namespace {

/// Body i starts as the scene's body `choices[i]`.
std::vector<BodyDef> bodiesFrom(const Scene& variants, const Numbers& choices, const Columns& columns,
                                std::uint32_t threads) {
    if (choices.size() > kMaxBodies) {
        refuseCount("bodies", choices.size(), kMaxBodies);
    }
    std::vector<BodyDef> bodies;
    reserveLarge(bodies, choices.size(), threads);
    for (const std::int64_t choice : std::span(choices.data(), choices.size())) {
        bodies.push_back(variants.bodies.at(choice));
    }
    return filled(std::move(bodies), columns);
}

template <class Add>
auto addMatter(SharedWorld& shared, const Add& add) {
    return shared.edit([&](Simulation& its) {
        its.framing.reset();
        return add(its.world);
    });
}

const Action& actionOf(const Scene& scene) {
    return scene.script.at(0).action;
}

template <AnyId Id>
void bindRemoval(WorldClass& methods, const char* name, void (World::*remove)(std::span<const Id>)) {
    methods.def(name, [remove](SharedWorld& shared, const Numbers& ids) {
        shared.edit([&](World& world) { (world.*remove)(idsOf<Id>(ids)); });
    });
}

template <class Record>
void bindBatch(WorldClass& methods, const char* name, void (World::*apply)(std::span<const Record>)) {
    methods.def(name, [apply](SharedWorld& shared, const Columns& columns) {
        shared.edit([&](World& world) { (world.*apply)(recordsOf<Record>(columns)); });
    });
}

void bindBodiesAndJoints(WorldClass& methods) {
    methods.def("add_bodies",
                [](SharedWorld& shared, const Scene& variants, const Numbers& choices, const Columns& columns) {
                    return columnOf(addMatter(shared, [&](World& world) {
                        return world.addBodies(bodiesFrom(variants, choices, columns, shared.threads()));
                    }));
                });
    methods.def("replace_bodies", [](SharedWorld& shared, const Numbers& ids, const Scene& scene) {
        shared.edit([&](World& world) { world.changeBodies(idsOf<BodyId>(ids), scene.bodies); });
    });
    methods.def("change_bodies", [](SharedWorld& shared, const Numbers& numbers, const Columns& columns) {
        const std::vector<BodyId> ids = idsOf<BodyId>(numbers);
        shared.edit([&](World& world) { world.changeBodies(ids, filled(world.describeBodies(ids), columns)); });
    });
    bindRemoval(methods, "remove_bodies", &World::removeBodies);
    methods.def("reserve", [](SharedWorld& shared, std::uint32_t bodies) {
        shared.edit([&](World& world) { world.reserve(bodies); });
    });

    // The scene's bodies stand in for those with these ids.
    methods.def("add_joints", [](SharedWorld& shared, const Scene& scene, const Numbers& bodies) {
        std::vector<JointDef> joints = scene.jointDefs();
        renameBodies(joints, [ids = idsOf<BodyId>(bodies)](BodyId place) { return ids.at(place.index); });
        return columnOf(shared.edit([&](World& world) { return world.addJoints(joints); }));
    });
    bindRemoval(methods, "remove_joints", &World::removeJoints);
    bindBatch(methods, "set_joint_drives", &World::setJointDrives);
    bindBatch(methods, "set_joint_limits", &World::setJointLimits);
    bindBatch(methods, "add_couplings", &World::addCouplings);
    bindBatch(methods, "remove_couplings", &World::removeCouplings);
}

void bindSoftMatter(WorldClass& methods) {
    methods.def("add_deformables", [](SharedWorld& shared, const Scene& scene) {
        const auto& added = std::get<AddDeformables>(actionOf(scene));
        return columnOf(addMatter(shared, [&](World& world) { return world.addDeformables(added.deformables); }));
    });
    bindRemoval(methods, "remove_deformables", &World::removeDeformables);
    methods.def("add_fluids", [](SharedWorld& shared, const Scene& scene) {
        return columnOf(addMatter(shared, [&](World& world) { return world.addFluids(scene.fluids); }));
    });
    bindRemoval(methods, "remove_fluids", &World::removeFluids);
    methods.def("pour", [](SharedWorld& shared, std::int64_t fluid, const Scene& scene) {
        const FluidDef& poured = scene.fluids.at(0);
        return shared.edit(
            [&](World& world) { return world.pour(idOf<FluidId>(fluid), poured.points, poured.velocity); });
    });
    methods.def("drain", [](SharedWorld& shared, const Scene& scene) {
        return shared.edit([&](World& world) { return world.drain(scene.drains.at(0).shape, scene.drains[0].pose); });
    });
}

}  // namespace

void bindEditing(WorldClass& methods) {
    bindBodiesAndJoints(methods);
    bindSoftMatter(methods);
    methods.def("set_material_pairs", [](SharedWorld& shared, const Scene& scene) {
        shared.edit([&](World& world) { world.setMaterialPairs(scene.materialPairs); });
    });
    methods.def("perform", [](SharedWorld& shared, const Scene& scene) {
        return columnOf(shared.edit([&](Simulation& its) {
            const Action& action = actionOf(scene);
            if (std::holds_alternative<AddBodies>(action) || std::holds_alternative<SetEmitters>(action)) {
                its.framing.reset();
            }
            return its.playback.perform(its.world, action);
        }));
    });
}

}  // namespace scree::python
