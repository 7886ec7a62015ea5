#pragma once

#include <variant>

#include "scree/deformable.h"
#include "scree/fluid.h"

namespace scree {

/// Anything that can be selected.
using ObjectId = std::variant<BodyId, DeformableId, FluidId>;

/// The object's id, if there is an object and it is of that kind.
template <class Id>
std::optional<Id> idAs(const std::optional<ObjectId>& object) {
    const Id* id = object ? std::get_if<Id>(&*object) : nullptr;
    return id != nullptr ? std::optional(*id) : std::nullopt;
}

}  // namespace scree
