#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "scree/property_table.h"

namespace scree::test {

/// One key of a JSON object. `usedBy` and `requiredBy` are in terms of the object's types.
struct KeyDescription : Property {
    std::string schema{};        ///< An object in JSON Schema.
    std::string defaultValue{};  ///< As JSON, if it has one that can be written.
    std::span<const std::string_view> choices{};
};

struct ObjectDescription {
    std::string_view meaning{};
    std::span<const std::string_view> types{};  ///< The choices of its "type", if it has one.
    std::vector<KeyDescription> keys{};
    bool isAction = false;
};

/// The limit of a list as a file has it, where several indices may be one item.
std::size_t mostItemsOf(const Property& row);

/// Every kind of object in a scene file, by the name of its property table.
std::map<std::string, ObjectDescription> describeSceneObjects();

}  // namespace scree::test
