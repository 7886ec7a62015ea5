#include "scenes/edit/copying.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scenes/edit/extents.h"
#include "scenes/edit/transforming.h"
#include "scenes/model/behaviour_lists.h"
#include "scenes/model/deformable_parts.h"
#include "scenes/model/scripted_ids.h"
#include "scenes/model/serial_places.h"

namespace scree {
namespace {

static_assert(kNone == kGoneSerial && kNone == kNoBody.index);

/// The place that an item gets, or kNone.
using NewPlace = std::function<u32(ItemType, u32)>;

/// Each returns whether the definition still has all that it needs.
bool renumber(BodyId& id, const NewPlace& placeOf) {
    id.index = placeOf(ItemType::Body, id.index);
    return id.index != kNone;
}
bool renumber(JointId& id, const NewPlace& placeOf) {
    return (id.serial = placeOf(ItemType::Joint, id.serial)) != kNone;
}
bool renumber(DeformableId& id, const NewPlace& placeOf) {
    return (id.serial = placeOf(ItemType::Deformable, id.serial)) != kNone;
}
bool renumber(FluidId& id, const NewPlace& placeOf) {
    return (id.serial = placeOf(ItemType::Fluid, id.serial)) != kNone;
}

enum class LostAttachments : std::uint8_t { LetGo, Pin };

template <class Def>
bool renumberIn([[maybe_unused]] Def& def, [[maybe_unused]] const NewPlace& placeOf,
                [[maybe_unused]] LostAttachments lost) {
    if constexpr (std::is_same_v<Def, SceneJoint>) {
        return (!def.base.bodyA || renumber(*def.base.bodyA, placeOf)) &&
               (!def.base.bodyB || renumber(*def.base.bodyB, placeOf));
    } else if constexpr (std::is_same_v<Def, CouplingDef>) {
        return renumber(def.jointA, placeOf) && renumber(def.jointB, placeOf);
    } else if constexpr (std::is_same_v<Def, DeformableDef>) {
        for (Attachment& attachment : std::exchange(def.attachments, {})) {
            if (renumber(attachment.body, placeOf)) {
                def.attachments.push_back(std::move(attachment));
            } else if (lost == LostAttachments::Pin) {
                pinInstead(def, attachment);
            }
        }
    } else if constexpr (std::is_same_v<Def, SpoutDef>) {
        return renumber(def.fluid, placeOf);
    } else if constexpr (std::is_same_v<Def, ThrusterDef>) {
        return renumber(def.body, placeOf);
    }
    return true;
}

void renumberBehaviour(Behaviour& behaviour, const NewPlace& placeOf) {
    renameTargets(
        behaviour, [&](BodyId id) { return renumber(id, placeOf) ? id : kNoBody; },
        [&](JointId id) { return JointId{placeOf(ItemType::Joint, id.serial)}; });
}

/// Leaves the spouts' fluids alone, which `renumberIn` sees to.
void renumberScript(Scene& scene, const NewPlace& placeOf) {
    std::vector<SpoutDef> spouts = std::exchange(scene.spouts, {});
    forEachScriptedId(scene, [&](auto& id) { renumber(id, placeOf); });
    scene.spouts = std::move(spouts);
    for (EmitterDef& emitter : scene.emitters) {
        std::erase_if(emitter.bodies, [](BodyId id) { return id.index == kNone; });
    }
    std::erase_if(scene.script, [](const Cue& cue) {
        bool isLost = false;
        const auto note =
            Overloaded{[&](BodyId id) { isLost = id.index == kNone; }, [&](auto id) { isLost = id.serial == kNone; }};
        std::visit([&](const auto& action) { forOwnIdOf(action, note); }, cue.action);
        return isLost;
    });
}

/// Whether a copy may stay joined to the bodies that are not copied.
enum class Outside : std::uint8_t { Dropped, Kept };

/// With the joints, gears, thrusters and empty fluids that belong to them, and without what could not stand alone.
ItemSet withBelongings(const Scene& scene, const ItemSet& items, Outside outside) {
    const std::span<const ItemRef> bodies = ofKind(items, ItemType::Body);
    ItemSet all(bodies.begin(), bodies.end());
    const auto addWhere = [&](ItemType kind, const auto& list, const auto& comesAlong) {
        for (ItemRef item{kind, 0}; item.place < list.size(); ++item.place) {
            if (comesAlong(list[item.place], contains(items, item))) {
                all.push_back(item);
            }
        }
    };
    const bool keeps = outside == Outside::Kept;
    addWhere(ItemType::Joint, scene.joints, [&](const SceneJoint& joint, bool) {
        const auto has = [&](std::optional<BodyId> body) { return !body || containsBody(items, body); };
        return has(joint.base.bodyB) && (has(joint.base.bodyA) || (keeps && joint.base.bodyB));
    });
    addWhere(ItemType::Coupling, scene.couplings, [&](const CouplingDef& gear, bool) {
        return contains(all, {ItemType::Joint, gear.jointA.serial}) &&
               contains(all, {ItemType::Joint, gear.jointB.serial});
    });
    addWhere(ItemType::Thruster, scene.behaviour.thrusters, [&](const ThrusterDef& thruster, bool isSelected) {
        return containsBody(items, thruster.body) || (keeps && isSelected);
    });
    ItemSet rest;
    std::ranges::copy_if(items, std::back_inserter(rest), [&](ItemRef item) {
        const bool isDry = item.kind == ItemType::Spout && scene.spouts[item.place].fluid.serial >= scene.fluids.size();
        return item.kind >= ItemType::Deformable && item.kind != ItemType::Thruster && !isDry;
    });
    return unionOf(all, rest);
}

/// `from` and `to` may be the same scene. The items must be complete, as `withBelongings` gives them.
ItemSet copyItems(const Scene& from, const ItemSet& items, Scene& to, Outside outside) {
    std::array<u32, kItemTypes.size()> first{};
    std::ranges::transform(kItemTypes, first.begin(), [&](ItemType kind) { return countOf(to, kind); });
    const auto firstOf = [&](ItemType kind) { return first.at(static_cast<std::size_t>(kind)); };
    const NewPlace placeOfCopy = [&](ItemType kind, u32 place) {
        const std::span<const ItemRef> own = ofKind(items, kind);
        const auto found = std::ranges::lower_bound(own, place, {}, &ItemRef::place);
        return found != own.end() && found->place == place ? firstOf(kind) + static_cast<u32>(found - own.begin())
                                                           : kNone;
    };
    const NewPlace placeOf = [&](ItemType kind, u32 place) {
        const u32 copy = placeOfCopy(kind, place);
        return copy == kNone && outside == Outside::Kept ? place : copy;
    };
    // What a script adds as it runs is named by the places after the scene's own.
    renumberScript(to, [&](ItemType kind, u32 place) {
        return place >= firstOf(kind) && place != kNone ? place + static_cast<u32>(ofKind(items, kind).size()) : place;
    });

    Behaviour behaviour{from.behaviour.motorControls, {}, from.behaviour.animations, from.behaviour.releases};
    renumberBehaviour(behaviour, placeOfCopy);
    append(to.behaviour, behaviour);
    ItemSet copies;
    for (const ItemRef item : items) {
        visitList(to, item.kind, [&]<class List>(List& list) {
            auto def = visitList(from, item.kind, [&]<class Source>(const Source& source) {
                if constexpr (std::is_same_v<Source, List>) {
                    return source[item.place];
                }
                return typename List::value_type{};
            });
            renumberIn(def, placeOf, LostAttachments::Pin);
            if constexpr (std::is_same_v<decltype(def), EmitterDef>) {
                def.bodies.clear();
            }
            copies.push_back({item.kind, static_cast<u32>(list.size())});
            list.push_back(std::move(def));
        });
    }
    return copies;
}

}  // namespace

Scene partOf(const Scene& scene, const ItemSet& items) {
    ItemSet fluids;
    for (const ItemRef spout : ofKind(items, ItemType::Spout)) {
        const ItemRef fluid{ItemType::Fluid, scene.spouts[spout.place].fluid.serial};
        fluids = fluid.place < scene.fluids.size() && !contains(items, fluid) ? unionOf(fluids, {fluid}) : fluids;
    }
    const ItemSet all = withBelongings(scene, unionOf(items, fluids), Outside::Dropped);
    Scene part;
    const ItemSet copies = copyItems(scene, all, part, Outside::Dropped);
    // A fluid that only comes along for its spout brings no particles.
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (contains(fluids, all[i])) {
            FluidDef& fluid = part.fluids[copies[i].place];
            fluid.shape.reset();
            fluid.points = fluid.velocities = {};
            fluid.position = fluid.velocity = {};
            fluid.rotation = {};
        }
    }
    return part;
}

ItemSet appendPart(Scene& scene, const Scene& part) {
    return copyItems(part, withBelongings(part, everythingIn(part), Outside::Dropped), scene, Outside::Dropped);
}

ItemSet addPart(Scene& scene, const Scene& part) {
    ItemSet added = appendPart(scene, part);
    for (const ItemRef item : ofKind(added, ItemType::Fluid)) {
        FluidDef& fluid = scene.fluids[item.place];
        fluid.spacing = fluid.points.empty() ? scene.fluids[0].spacing : fluid.spacing;
    }
    makeNamesUnique(scene, added);
    return added;
}

ItemSet addCopies(Scene& scene, const ItemSet& items, std::span<const Transformation> places) {
    const ItemSet originals = withBelongings(scene, items, Outside::Kept);
    if (const std::size_t count = originals.size() * places.size(); count > kMaxBodies) {
        throw InputError(fmt::format("that would make {} things, and the limit is {}", count, kMaxBodies));
    }
    ItemSet all;
    for (const Transformation& place : places) {
        const ItemSet copies = copyItems(scene, originals, scene, Outside::Kept);
        transformCopies(scene, copies, place);
        all.insert(all.end(), copies.begin(), copies.end());
    }
    std::sort(all.begin(), all.end());
    makeNamesUnique(scene, all);
    return all;
}

void removeItems(Scene& scene, const ItemSet& items) {
    std::array<std::vector<u32>, kItemTypes.size()> places;
    const NewPlace placeOf = [&](ItemType kind, u32 place) {
        const std::vector<u32>& own = places.at(static_cast<std::size_t>(kind));
        const auto removed = static_cast<u32>(own.size()) - countOf(scene, kind);
        return place < own.size() ? own[place] : (place == kNone ? kNone : place - removed);
    };
    for (const ItemType kind : kItemTypes) {
        visitList(scene, kind, [&](auto& list) {
            u32 kept = 0;
            for (u32 place = 0; place < list.size(); ++place) {
                const bool stays =
                    !contains(items, {kind, place}) && renumberIn(list[place], placeOf, LostAttachments::LetGo);
                places.at(static_cast<std::size_t>(kind)).push_back(stays ? kept : kNone);
                if (stays && kept++ != place) {
                    list[kept - 1] = std::move(list[place]);
                }
            }
            list.resize(kept);
        });
    }
    std::vector<ThrusterDef> thrusters = std::exchange(scene.behaviour.thrusters, {});
    renumberBehaviour(scene.behaviour, placeOf);
    scene.behaviour.thrusters = std::move(thrusters);
    renumberScript(scene, placeOf);
}

void removePlanes(Scene& scene, const std::function<bool(const BodyDef&)>& goes) {
    ItemSet planes;
    for (u32 place = 0; place < scene.bodies.size(); ++place) {
        if (scene.bodies[place].shape.type == ShapeType::Plane && goes(scene.bodies[place])) {
            planes.push_back({ItemType::Body, place});
        }
    }
    for (SceneJoint& joint : scene.joints) {
        JointDef& base = joint.base;
        if (base.bodyA && base.bodyB && containsBody(planes, base.bodyA) != containsBody(planes, base.bodyB)) {
            const bool isA = containsBody(planes, base.bodyA);
            (isA ? base.frameA : base.frameB) = framesOf(scene, base)[isA ? 0 : 1];
            (isA ? base.bodyA : base.bodyB).reset();
        }
    }
    for (DeformableDef& deformable : scene.deformables) {
        for (const Attachment& attachment : deformable.attachments) {
            if (containsBody(planes, attachment.body)) {
                pinInstead(deformable, attachment);
            }
        }
    }
    removeItems(scene, planes);
}

}  // namespace scree
