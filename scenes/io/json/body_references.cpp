#include "scenes/io/json/body_references.h"

#include <fmt/format.h>

#include <array>

namespace scree {
namespace {

/// The writer replaces bytes that are not UTF-8, which could make two names the same.
bool survivesWriting(std::string_view name) {
    return JsonWriter().value(name).take().find("\xEF\xBF\xBD") == std::string::npos;
}

}  // namespace

BodyId BodyReferences::readListed(const JsonField& field) {
    if (field.value->IsString()) {
        const BodyId id = named(field.text());
        if (id == kNoBody) {
            field.refuse(R"(the "name" of exactly one of the "bodies" that are listed with it)");
        }
        return id;
    }
    if (!field.value->IsNumber() || field.wholeNumber() >= bodies_.size()) {
        field.refuse(fmt::format("a name, or the place of one of the {} bodies", bodies_.size()));
    }
    return {static_cast<std::uint32_t>(field.wholeNumber()), 0};
}

BodyId BodyReferences::read(const JsonField& field) {
    if (!field.value->IsArray() || field.items().size() != 2) {
        return readListed(field);
    }
    const auto part = [&](std::size_t i) {
        return static_cast<std::uint32_t>(JsonField{field.key, &field.items()[i]}.wholeNumber());
    };
    return {part(0), part(1)};
}

void BodyReferences::write(JsonWriter& json, BodyId id) {
    if (id.generation != 0 || id.index >= bodies_.size()) {
        json.list(std::array{id.index, id.generation});
    } else if (named(bodies_[id.index].name) == id && survivesWriting(bodies_[id.index].name)) {
        json.value(bodies_[id.index].name);
    } else {
        json.value(id.index);
    }
}

BodyId BodyReferences::named(std::string_view name) {
    if (!byName_) {
        byName_.emplace();
        for (std::uint32_t place = 0; place < bodies_.size(); ++place) {
            if (const std::string& own = bodies_[place].name; !own.empty()) {
                const auto [entry, isFirst] = byName_->try_emplace(own);
                entry->second = isFirst ? BodyId{place, 0} : kNoBody;
            }
        }
    }
    const auto found = byName_->find(name);
    return found == byName_->end() ? kNoBody : found->second;
}

}  // namespace scree
