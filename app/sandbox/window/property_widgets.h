#pragma once

// Widgets made from a row of a property table, with its key for a label, its range and unit, and its meaning for a
// tooltip. Each returns true when it has changed the value. A number that is typed counts once it has been entered.

#include "app/sandbox/window/widgets.h"
#include "scree/property_table.h"

namespace scree {

std::string labelOf(const Property& row);

bool editProperty(const Property& row, float& value);
bool editProperty(const Property& row, Float3& value);
bool editProperty(const Property& row, bool& value);
/// With a box to tick, which gives it the value `first`.
bool editProperty(const Property& row, std::optional<float>& value, float first);

template <class Choice>
requires std::is_enum_v<Choice>
bool editProperty(const Property& row, Choice& value) {
    const bool changed = choose(labelOf(row).c_str(), value, kChoices<Choice>);
    tooltip(row.meaning);
    return changed;
}

/// It shows `usual` for a colour of zero.
bool editColour(std::uint32_t& colour, std::uint32_t usual);

}  // namespace scree
