#pragma once

// The things in a scene that can be selected, and lists of them.

#include <array>
#include <compare>

#include "exec/math.h"
#include "scree/scene.h"

namespace scree {

/// An item refers only to kinds that come before its own.
enum class ItemType : std::uint8_t { Body, Joint, Coupling, Deformable, Fluid, Field, Emitter, Spout, Drain, Thruster };
inline constexpr std::array kItemTypes{ItemType::Body,  ItemType::Joint,   ItemType::Coupling, ItemType::Deformable,
                                       ItemType::Fluid, ItemType::Field,   ItemType::Emitter,  ItemType::Spout,
                                       ItemType::Drain, ItemType::Thruster};

struct ItemRef {
    ItemType kind = ItemType::Body;
    u32 place = 0;  ///< In the scene's list of that kind.

    friend auto operator<=>(const ItemRef&, const ItemRef&) = default;  // NOLINT(modernize-use-nullptr): false alarm.
};

/// In rising order, and each once.
using ItemSet = std::vector<ItemRef>;

/// Returns `visit(list)` for the scene's list of that kind.
template <class AnyScene, class Visit>
auto visitList(AnyScene& scene, ItemType kind, const Visit& visit) {
    switch (kind) {
        case ItemType::Body:
            return visit(scene.bodies);
        case ItemType::Joint:
            return visit(scene.joints);
        case ItemType::Coupling:
            return visit(scene.couplings);
        case ItemType::Deformable:
            return visit(scene.deformables);
        case ItemType::Fluid:
            return visit(scene.fluids);
        case ItemType::Field:
            return visit(scene.fields);
        case ItemType::Emitter:
            return visit(scene.emitters);
        case ItemType::Spout:
            return visit(scene.spouts);
        case ItemType::Drain:
            return visit(scene.drains);
        default:
            return visit(scene.behaviour.thrusters);
    }
}

u32 countOf(const Scene& scene, ItemType kind);
/// Null for a kind that has no names.
const std::string* nameOf(const Scene& scene, ItemRef item);
/// Its name, or else its type and its place, such as "hinge 3".
std::string labelOf(const Scene& scene, ItemRef item);
/// Adds a number to each name that an item outside the selection has too, or an earlier one in it.
void makeNamesUnique(Scene& scene, const ItemSet& items);

ItemSet everythingIn(const Scene& scene);
/// Those whose label contains the text, in any letter case.
ItemSet itemsLabelled(const Scene& scene, std::string_view text);
ItemSet lastItems(const Scene& scene, ItemType kind, std::size_t count);

bool contains(const ItemSet& selection, ItemRef item);
bool containsBody(const ItemSet& selection, std::optional<BodyId> body);
std::span<const ItemRef> ofKind(const ItemSet& selection, ItemType kind);
ItemSet unionOf(const ItemSet& a, const ItemSet& b);
/// With the item if it was not there, and without it if it was.
ItemSet toggled(ItemSet selection, ItemRef item);

}  // namespace scree
