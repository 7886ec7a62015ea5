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
bool editProperty(const Property& row, std::string& value);
/// As degrees about X, Y and Z, of which Y is the heading.
bool editProperty(const Property& row, Rotation& value);
/// A number, a colour, some axes or some groups. The limits are those of its type, in which the bits of `value` are.
bool editWhole(const Property& row, std::int64_t& value, std::int64_t least, std::uint64_t most);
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
bool editColour(std::uint32_t& colour, std::uint32_t usual, bool hasAlpha = false);

}  // namespace scree
