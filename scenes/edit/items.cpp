#include "scenes/edit/items.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <unordered_map>
#include <unordered_set>

#include "scree/scene_properties.h"

namespace scree {
namespace {

template <class AnyScene>
auto* findName(AnyScene& scene, ItemRef item) {
    using Name = std::conditional_t<std::is_const_v<AnyScene>, const std::string, std::string>;
    return visitList(scene, item.kind, [&](auto& list) -> Name* {
        if constexpr (requires { list[0].name; }) {
            return &list.at(item.place).name;
        } else if constexpr (requires { list[0].base; }) {
            return &list.at(item.place).base.name;
        }
        return nullptr;
    });
}

template <class Def>
std::string_view typeNameOf([[maybe_unused]] const Def& def) {
    if constexpr (std::is_same_v<Def, BodyDef>) {
        return kShapeNames.at(static_cast<std::size_t>(def.shape.type));
    } else if constexpr (requires { def.type; }) {
        return kChoices<decltype(def.type)>[static_cast<std::size_t>(def.type)];
    }
    return kProperties<Def>.name;
}

/// "wheel" for "wheel 12".
std::string stemOf(const std::string& name) {
    const std::size_t end = name.find_last_not_of("0123456789");
    return end != std::string::npos && end + 1 < name.size() && name[end] == ' ' ? name.substr(0, end) : name;
}

}  // namespace

u32 countOf(const Scene& scene, ItemType kind) {
    return visitList(scene, kind, [](const auto& list) { return static_cast<u32>(list.size()); });
}

const std::string* nameOf(const Scene& scene, ItemRef item) {
    return findName(scene, item);
}

std::string labelOf(const Scene& scene, ItemRef item) {
    if (const std::string* name = nameOf(scene, item); name != nullptr && !name->empty()) {
        return *name;
    }
    return fmt::format("{} {}",
                       visitList(scene, item.kind, [&](const auto& list) { return typeNameOf(list.at(item.place)); }),
                       item.place);
}

void makeNamesUnique(Scene& scene, const ItemSet& items) {
    for (const ItemType kind : kItemTypes) {
        const std::span<const ItemRef> own = ofKind(items, kind);
        if (own.empty() || nameOf(scene, own[0]) == nullptr) {
            continue;
        }
        std::unordered_set<std::string> taken;
        for (ItemRef other{kind, 0}; other.place < countOf(scene, kind); ++other.place) {
            if (const std::string& name = *nameOf(scene, other); !name.empty() && !contains(items, other)) {
                taken.insert(name);
            }
        }
        std::unordered_map<std::string, u32> lastNumbers;
        for (const ItemRef item : own) {
            std::string& name = *findName(scene, item);
            const std::string stem = stemOf(name);
            while (!name.empty() && !taken.insert(name).second) {
                name = fmt::format("{} {}", stem, ++lastNumbers.try_emplace(stem, 1).first->second);
            }
        }
    }
}

ItemSet everythingIn(const Scene& scene) {
    ItemSet all;
    for (const ItemType kind : kItemTypes) {
        std::ranges::copy(lastItems(scene, kind, countOf(scene, kind)), std::back_inserter(all));
    }
    return all;
}

ItemSet itemsLabelled(const Scene& scene, std::string_view text) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    ItemSet found = everythingIn(scene);
    std::erase_if(found, [&](ItemRef item) {
        if (text.empty()) {
            return false;
        }
        const std::string label = labelOf(scene, item);
        return std::search(label.begin(), label.end(), text.begin(), text.end(),
                           [&](char a, char b) { return lower(a) == lower(b); }) == label.end();
    });
    return found;
}

ItemSet lastItems(const Scene& scene, ItemType kind, std::size_t count) {
    ItemSet items(count, {kind});
    for (auto place = static_cast<u32>(countOf(scene, kind) - count); ItemRef & item : items) {
        item.place = place++;
    }
    return items;
}

bool contains(const ItemSet& selection, ItemRef item) {
    return std::binary_search(selection.begin(), selection.end(), item);
}

bool containsBody(const ItemSet& selection, std::optional<BodyId> body) {
    return body && contains(selection, {ItemType::Body, body->index});
}

std::span<const ItemRef> ofKind(const ItemSet& selection, ItemType kind) {
    return {std::ranges::lower_bound(selection, kind, {}, &ItemRef::kind),
            std::ranges::upper_bound(selection, kind, {}, &ItemRef::kind)};
}

ItemSet unionOf(const ItemSet& a, const ItemSet& b) {
    ItemSet both;
    std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
    return both;
}

ItemSet toggled(ItemSet selection, ItemRef item) {
    return std::erase(selection, item) > 0 ? selection : unionOf(selection, {item});
}

}  // namespace scree
