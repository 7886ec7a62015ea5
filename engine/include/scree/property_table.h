#pragma once

// A property table lists the members of a struct with their keys, units, ranges and meanings. Validation, the file
// formats, the schema and the manual's key tables all walk it, and so can an inspector or a binding. The default of a
// property is its value in a default-constructed struct.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "scree/body.h"
#include "scree/error.h"

namespace scree {

/// Both ends are allowed. It applies to each part of a vector, and to each number in a list.
struct ValueRange {
    float min = -std::numeric_limits<float>::infinity();
    float max = std::numeric_limits<float>::infinity();
};

/// How people write a value, where its C++ type does not say.
enum class Notation : std::uint8_t {
    Plain,
    Colour,      ///< 0xAARRGGBB, written "#rrggbb" or "#rrggbbaa".
    Groups,      ///< A bit mask, written as the list of its set bits.
    Axes,        ///< Bits for X, Y and Z, written as their letters.
    Triangles,   ///< A flat list of indices, written in threes.
    Pairs,       ///< The same, in twos.
    Tetrahedra,  ///< The same, in fours.
    Inline,      ///< A struct whose properties stand among its owner's.
    Internal,    ///< People do not write it under this key.
    Nullable     ///< An optional value that `null` takes back, where leaving it out would keep an earlier one.
};

inline constexpr std::uint32_t kEveryType = ~0U;

struct Property {
    std::string_view key{};
    std::string_view unit{};
    ValueRange range{};
    std::string_view meaning{};
    Notation notation = Notation::Plain;
    std::size_t maxCount = std::numeric_limits<std::uint32_t>::max();  ///< Of a list.
    // Where a struct has a `type`, these have a bit for each of its values.
    std::uint32_t usedBy = kEveryType;
    std::uint32_t requiredBy = 0;  ///< A scene file must give it.
};

template <class... Type>
constexpr std::uint32_t typeMask(Type... types) {
    return sizeof...(types) == 0 ? kEveryType : ((1U << static_cast<unsigned>(types)) | ... | 0U);
}

/// A row of a table.
template <class Def, class Value>
struct MemberProperty : Property {
    Value Def::*member = nullptr;
    bool (*isChecked)(const Def&) = nullptr;  ///< If it is set, the range holds only where it returns true.

    [[nodiscard]] constexpr MemberProperty as(Notation how) const { return with(&Property::notation, how); }
    [[nodiscard]] constexpr MemberProperty atMost(std::size_t count) const { return with(&Property::maxCount, count); }
    [[nodiscard]] constexpr MemberProperty onlyFor(auto... types) const {
        return with(&Property::usedBy, typeMask(types...));
    }
    /// By these types, or else by all that use it.
    [[nodiscard]] constexpr MemberProperty required(auto... types) const {
        return with(&Property::requiredBy, typeMask(types...));
    }
    [[nodiscard]] constexpr MemberProperty checkedIf(bool (*test)(const Def&)) const {
        return with(&MemberProperty::isChecked, test);
    }

    [[nodiscard]] constexpr bool isUsedBy(const Def& def) const { return hasTypeOf(def, usedBy); }
    [[nodiscard]] constexpr bool isRequiredBy(const Def& def) const { return hasTypeOf(def, usedBy & requiredBy); }

private:
    [[nodiscard]] constexpr MemberProperty with(auto part, auto value) const {
        MemberProperty changed = *this;
        changed.*part = value;
        return changed;
    }

    static constexpr bool hasTypeOf(const Def& def, std::uint32_t mask) {
        if constexpr (requires { def.type; }) {
            return mask == kEveryType || (mask & typeMask(def.type)) != 0;
        }
        return mask != 0;
    }
};

template <class Def, class Value>
constexpr MemberProperty<Def, Value> property(Value Def::*member, const Property& shared) {
    return {shared, member};
}
template <class Def, class Value>
constexpr auto property(Value Def::*member, std::string_view key, std::string_view unit, ValueRange range,
                        std::string_view meaning) {
    return property(member, Property{key, unit, range, meaning});
}
template <class Def, class Value>
constexpr auto property(Value Def::*member, std::string_view key, std::string_view meaning = {}) {
    return property(member, key, {}, {}, meaning);
}

template <class... Rows>
struct PropertyTable {
    constexpr PropertyTable(std::string_view tableName, std::string_view tableMeaning, const Rows&... tableRows)
        : name(tableName), meaning(tableMeaning), rows(tableRows...) {}

    std::string_view name;  ///< What files and messages call one of these structs.
    std::string_view meaning;
    std::tuple<Rows...> rows;
};

/// Specialised as a PropertyTable for each struct. Files depend on the keys, the types and the defaults.
template <class Def>
inline constexpr std::nullptr_t kProperties{};

/// Specialised for each enumeration as the names of its values, in order. Snapshots hold the numbers.
template <class Enum>
inline constexpr std::span<const std::string_view> kChoices{};

template <class T>
concept HasProperties = requires {
    kProperties<T>.rows;
};
template <class T>
concept OptionalValue = std::is_same_v<T, std::optional<typename T::value_type>>;
template <class T>
concept VariantValue = requires(const T& value) {
    value.valueless_by_exception();
};
template <class T>
concept ListValue = !std::is_same_v<T, std::string> && requires(const T& value) {
    value.begin();
};

template <HasProperties Def>
inline constexpr std::size_t kPropertyCount = std::tuple_size_v<decltype(kProperties<Def>.rows)>;

/// Calls `visit(row)` for each MemberProperty, in order. The value is `def.*row.member`.
template <HasProperties Def, class Visit>
constexpr void forEachProperty(const Visit& visit) {
    [&]<std::size_t... Places>(std::index_sequence<Places...>) {
        (visit(std::get<Places>(kProperties<Def>.rows)), ...);
    }
    (std::make_index_sequence<kPropertyCount<Def>>());
}

template <class Def>
const Def& defaultsOf() {
    static const Def kDefaults{};
    return kDefaults;
}

/// Unlike ==, it compares the bits of floats, because the sign of a zero is part of a world's hash.
template <class T>
bool isIdentical(const T& a, const T& b) {
    if constexpr (std::is_same_v<T, float>) {
        return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
    } else if constexpr (std::is_same_v<T, Float3>) {
        return isIdentical(a.x, b.x) && isIdentical(a.y, b.y) && isIdentical(a.z, b.z);
    } else if constexpr (std::is_same_v<T, Rotation>) {
        return isIdentical(Float3{a.x, a.y, a.z}, Float3{b.x, b.y, b.z}) && isIdentical(a.w, b.w);
    } else if constexpr (OptionalValue<T>) {
        return a && b ? isIdentical(*a, *b) : !a && !b;
    } else if constexpr (ListValue<T>) {
        return std::equal(a.begin(), a.end(), b.begin(), b.end(), isIdentical<typename T::value_type>);
    } else if constexpr (VariantValue<T>) {
        return a.index() == b.index() &&
               std::visit([&]<class Case>(const Case& held) { return isIdentical(held, std::get<Case>(b)); }, a);
    } else if constexpr (HasProperties<T>) {
        bool same = true;
        forEachProperty<T>([&](const auto& row) { same = same && isIdentical(a.*row.member, b.*row.member); });
        return same;
    } else {
        return a == b;
    }
}

/// Converts to any member, so that the members of a struct can be counted by initialising it.
struct AnyMember {
    template <class T>
    operator T() const&&;
};

template <class Def, std::size_t... Places>
constexpr bool hasMemberCount(std::index_sequence<Places...> /*places*/) {
    constexpr bool kHasMore = requires {
        Def{(static_cast<void>(Places), AnyMember{})..., AnyMember{}};
    };
    return !kHasMore && requires {
        Def{(static_cast<void>(Places), AnyMember{})...};
    };
}

/// For a static_assert, since a member without a row would not be saved.
template <class... Defs>
inline constexpr bool kEveryMemberHasARow = (hasMemberCount<Defs>(std::make_index_sequence<kPropertyCount<Defs>>()) &&
                                             ...);

// Each throws InputError. They are out of line so that checking a million bodies costs little.
[[noreturn]] void refuseRange(std::string_view key, float value, ValueRange range);
[[noreturn]] void refuseChoice(std::string_view key, unsigned value);
[[noreturn]] void refuseCount(std::string_view key, std::size_t count, std::size_t limit);
/// Throws the error again with the item's name and place before it.
[[noreturn]] void refuseItem(std::string_view name, std::size_t place, const InputError& error);
void checkRotation(std::string_view key, Rotation rotation);

template <HasProperties Def>
void checkProperties(const Def& def);

template <class T>
void checkValue(const T& value, const Property& row);

template <class List>
void checkList(const List& list, const Property& row) {
    using Item = typename List::value_type;
    if (list.size() > row.maxCount) {
        refuseCount(row.key, list.size(), row.maxCount);
    }
    std::size_t place = 0;
    try {
        for (; place < list.size(); ++place) {
            checkValue(list[place], row);
        }
    } catch (const InputError& error) {
        if constexpr (HasProperties<Item>) {
            refuseItem(kProperties<Item>.name, place, error);
        }
        throw;
    }
}

template <class T>
void checkValue(const T& value, const Property& row) {
    if constexpr (std::is_enum_v<T>) {
        if (static_cast<std::size_t>(value) >= kChoices<T>.size()) {
            refuseChoice(row.key, static_cast<unsigned>(value));
        }
    } else if constexpr (std::is_arithmetic_v<T>) {
        if (const auto number = static_cast<float>(value); !(number >= row.range.min && number <= row.range.max)) {
            refuseRange(row.key, number, row.range);
        }
    } else if constexpr (std::is_same_v<T, Float3>) {
        checkValue(value.x, row);
        checkValue(value.y, row);
        checkValue(value.z, row);
    } else if constexpr (std::is_same_v<T, Rotation>) {
        checkRotation(row.key, value);
    } else if constexpr (OptionalValue<T>) {
        if (value) {
            checkValue(*value, row);
        }
    } else if constexpr (ListValue<T>) {
        checkList(value, row);
    } else if constexpr (VariantValue<T>) {
        std::visit([](const auto& held) { checkProperties(held); }, value);
    } else if constexpr (HasProperties<T>) {
        checkProperties(value);
    }
}

/// Throws InputError, naming the key, for a value out of its range. Then it calls `checkRules(def)`, which a struct
/// declares beside its table if it has rules that tie several members together.
template <HasProperties Def>
void checkProperties(const Def& def) {
    forEachProperty<Def>([&](const auto& row) {
        if (row.isUsedBy(def) && (row.isChecked == nullptr || row.isChecked(def))) {
            checkValue(def.*row.member, row);
        }
    });
    if constexpr (requires { checkRules(def); }) {
        checkRules(def);
    }
}

}  // namespace scree
