#pragma once

#include <span>
#include <string_view>
#include <unordered_map>

#include "scenes/io/json/json_fields.h"
#include "scenes/io/json/json_writer.h"
#include "scree/body.h"

namespace scree {

/// How a scene file refers to the bodies of one list: by a name that only one of them has, or else by place.
class BodyReferences {
public:
    explicit BodyReferences(std::span<const BodyDef> bodies = {}) : bodies_(bodies) {}

    /// One of the list.
    BodyId readListed(const JsonField& field);
    /// Also takes an id, `[index, generation]`, for a body that is added while the scene runs.
    BodyId read(const JsonField& field);
    void write(JsonWriter& json, BodyId id);

    [[nodiscard]] std::span<const BodyDef> bodies() const { return bodies_; }

private:
    /// kNoBody if no body has the name, or if several have.
    BodyId named(std::string_view name);

    std::span<const BodyDef> bodies_;
    std::optional<std::unordered_map<std::string_view, BodyId>> byName_;  ///< Made when it is first needed.
};

}  // namespace scree
