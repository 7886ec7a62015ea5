#pragma once

#include <map>

#include "scenes/io/json/json_values.h"

namespace scree {

/// Reads the bodies of a scene file, and the named shapes and models that they share.
class JsonBodyReader {
public:
    void defineShapes(const JsonField& shapes);
    void defineModels(const JsonField& models);
    /// Appends to `bodies`.
    void readBody(const JsonField& object);

    /// The body that a joint names, by its place or its "name".
    [[nodiscard]] BodyId find(const JsonField& reference) const;

    std::vector<BodyDef> bodies;

private:
    [[nodiscard]] ShapeDef readShape(const JsonField& field) const;
    [[nodiscard]] ChildShape readChild(const JsonField& object) const;

    std::map<std::string_view, ShapeDef> shapes_;
    std::map<std::string_view, std::shared_ptr<const Model>> models_;
    std::multimap<std::string_view, std::uint32_t> names_;
};

JointDef readJoint(const JsonField& object, const JsonBodyReader& bodies);

}  // namespace scree
