#include "scenes/io/json/json_bodies.h"
#include <algorithm>

namespace scree {
namespace {

std::uint32_t readColour(const JsonField& field) {
    constexpr const char* kExpected = "a string such as \"#e07a3f\"";
    const auto text = field.as<std::string_view>(kExpected);
    const char* end = text.data() + text.size();
    std::uint32_t digits = 0;
    if ((text.size() != 7 && text.size() != 9) || text[0] != '#' ||
        std::from_chars(&text[1], end, digits, 16).ptr != end) {
        field.refuse(kExpected);
    }
    return text.size() == 7 ? 0xFF000000U | digits : digits << 24U | digits >> 8U;
}

std::vector<std::uint32_t> readTriangles(const JsonField& field) {
    std::vector<std::vector<std::uint32_t>> triples;
    read(field, triples);
    std::vector<std::uint32_t> indices;
    for (const std::vector<std::uint32_t>& triple : triples) {
        if (triple.size() != 3) {
            field.refuse("a list of lists of three indices");
        }
        indices.insert(indices.end(), triple.begin(), triple.end());
    }
    return indices;
}

void readHeights(const JsonField& field, ShapeSource& source) {
    std::vector<std::vector<float>> rows;
    read(field, rows);
    for (const std::vector<float>& row : rows) {
        if (row.size() != rows.front().size()) {
            field.refuse("a list of rows of one length");
        }
        source.heights.insert(source.heights.end(), row.begin(), row.end());
        source.columns = static_cast<std::uint32_t>(row.size());
    }
}

Filter readFilter(const JsonField& object) {
    static constexpr auto kKeys = keyList("groups", "collides_with", "ignores");
    const JsonFields fields(object, kKeys);
    Filter filter;
    for (const auto& [key, mask] :
         {std::pair("groups", &filter.groups), std::pair("collides_with", &filter.collidesWith),
          std::pair("ignores", &filter.ignores)}) {
        if (const auto& field = fields[key]) {
            std::vector<std::uint32_t> groups;
            read(*field, groups);
            *mask = 0;
            for (const std::uint32_t group : groups) {
                if (group > 63) {
                    field->refuse("a list of numbers from 0 to 63");
                }
                *mask |= std::uint64_t{1} << group;
            }
        }
    }
    return filter;
}

/// Nothing if none of its keys is given.
template <class Fields>
std::optional<Material> readMaterial(const Fields& fields) {
    Material material;
    bool isGiven = false;
    const auto take = [&](std::string_view key, auto& target) {
        isGiven = isGiven || fields[key];
        readIfGiven(fields[key], target);
    };
    take("material", material.id);
    take("friction", material.friction);
    take("static_friction", material.staticFriction);
    take("restitution", material.restitution);
    take("friction_combine", material.frictionCombine);
    take("restitution_combine", material.restitutionCombine);
    return isGiven ? std::optional(material) : std::nullopt;
}

Float3 readInertia(const JsonField& field) {
    std::vector<float> moments;
    for (const simdjson::dom::element item : field.as<simdjson::dom::array>("a list of 3 numbers")) {
        moments.push_back(readUnbounded({field.key, item}));
    }
    if (moments.size() != 3) {
        field.refuse("a list of 3 numbers");
    }
    return {moments[0], moments[1], moments[2]};
}

Model readModel(const JsonField& object) {
    static constexpr auto kKeys = keyList("points", "normals", "colours", "triangles");
    const JsonFields fields(object, kKeys);
    std::vector<Float3> points;
    std::vector<Float3> normals;
    std::vector<std::uint32_t> colours;
    read(fields.required("points"), points);
    readIfGiven(fields["normals"], normals);
    forEachItem(fields["colours"], "colour", [&](const JsonField& item) { colours.push_back(readColour(item)); });
    if ((fields["normals"] && normals.size() != points.size()) ||
        (fields["colours"] && colours.size() != points.size())) {
        throw InputError(R"("normals" and "colours" need one entry for each of the "points")");
    }
    normals.resize(points.size());
    colours.resize(points.size());
    Model model{.triangles = readTriangles(fields.required("triangles"))};
    for (std::size_t i = 0; i < points.size(); ++i) {
        model.vertices.push_back({points[i], normals[i], colours[i]});
    }
    validate(model);
    return model;
}

template <class Value, class Read>
void define(const JsonField& object, std::string_view what, std::map<std::string_view, Value>& known,
            const Read& readOne) {
    for (const auto [name, value] : object.as<simdjson::dom::object>("an object")) {
        try {
            if (!known.emplace(name, readOne(JsonField{what, value})).second) {
                throw InputError("it is given twice");
            }
        } catch (const InputError& error) {
            throw InputError(fmt::format("{} \"{}\": {}", what, excerpt(name), error.what()));
        }
    }
}

template <class Value>
const Value& lookUp(const std::map<std::string_view, Value>& known, const JsonField& field, std::string_view expected) {
    const auto found = known.find(field.as<std::string_view>(expected));
    if (found == known.end()) {
        field.refuse(expected);
    }
    return found->second;
}

}  // namespace

void JsonBodyReader::defineShapes(const JsonField& shapes) {
    define(shapes, "shape", shapes_, [&](const JsonField& field) { return readShape(field); });
}

void JsonBodyReader::defineModels(const JsonField& models) {
    define(models, "model", models_,
           [](const JsonField& field) { return std::make_shared<const Model>(readModel(field)); });
}

ShapeDef JsonBodyReader::readShape(const JsonField& field) const {
    if (field.value.is_string()) {
        return lookUp(shapes_, field, R"(an object, or a name from "shapes")");
    }
    static constexpr auto kKeys = keyList("type", "half_extents", "radius", "top_radius", "half_height", "points",
                                          "triangles", "heights", "spacing", "children");
    const JsonFields fields(field, kKeys);
    using enum ShapeType;
    ShapeDef shape{.type = fields.required("type").choice<ShapeType>(kShapeNames)};
    const auto belongs = [&](std::string_view key, std::initializer_list<ShapeType> types) -> std::optional<JsonField> {
        if (std::ranges::count(types, shape.type) > 0) {
            return key == "top_radius" && shape.type == Cone ? fields[key] : fields.required(key);
        }
        if (fields[key]) {
            throw InputError(
                fmt::format("a {} has no \"{}\"", kShapeNames.at(static_cast<std::size_t>(shape.type)), key));
        }
        return std::nullopt;
    };
    readIfGiven(belongs("half_extents", {Box}), shape.halfExtents);
    readIfGiven(belongs("radius", {Sphere, Capsule, Cylinder, Cone, TaperedCapsule}), shape.radius);
    readIfGiven(belongs("half_height", {Capsule, Cylinder, Cone, TaperedCapsule}), shape.halfHeight);
    ShapeSource source{shape.type, shape.radius, 0, shape.halfHeight};
    readIfGiven(belongs("top_radius", {Cone, TaperedCapsule}), source.topRadius);
    readIfGiven(belongs("points", {Hull, Mesh}), source.points);
    readIfGiven(belongs("spacing", {HeightField}), source.spacing);
    if (const auto triangles = belongs("triangles", {Mesh})) {
        source.triangles = readTriangles(*triangles);
    }
    if (const auto heights = belongs("heights", {HeightField})) {
        readHeights(*heights, source);
    }
    forEachItem(belongs("children", {Compound}), "child",
                [&](const JsonField& child) { source.children.push_back(readChild(child)); });
    return shape.type <= Capsule ? shape : makeShape(std::move(source));
}

ChildShape JsonBodyReader::readChild(const JsonField& object) const {
    static constexpr auto kKeys = keyList("shape", "position", "rotation", "friction", "static_friction", "restitution",
                                          "friction_combine", "restitution_combine", "filter", "trigger", "material");
    const JsonFields fields(object, kKeys);
    ChildShape child{.shape = readShape(fields.required("shape")), .material = readMaterial(fields)};
    readIfGiven(fields["position"], child.pose.position);
    readIfGiven(fields["rotation"], child.pose.rotation);
    readIfGiven(fields["trigger"], child.trigger);
    if (const auto& filter = fields["filter"]) {
        child.filter = readFilter(*filter);
    }
    return child;
}

void JsonBodyReader::readBody(const JsonField& object) {
    static constexpr auto kKeys =
        keyList("shape", "position", "rotation", "motion", "velocity", "angular_velocity", "density", "friction",
                "restitution", "surface_velocity", "colour", "name", "finish", "frozen", "static_friction",
                "friction_combine", "restitution_combine", "filter", "trigger", "gravity_factor", "linear_damping",
                "angular_damping", "mass", "centre_of_mass", "inertia", "inertia_rotation", "model", "material");
    const JsonFields fields(object, kKeys);
    BodyDef body{.shape = readShape(fields.required("shape"))};
    body.setMaterial(readMaterial(fields).value_or(Material{}));
    forEachSimpleKey(
        body, [&](std::string_view key, auto& target, const auto& /*usual*/) { readIfGiven(fields[key], target); });
    if (const auto& colour = fields["colour"]) {
        body.colour = readColour(*colour);
    }
    if (const auto& filter = fields["filter"]) {
        body.filter = readFilter(*filter);
    }
    if (const auto& mass = fields["mass"]) {
        body.mass = readUnbounded(*mass);
    }
    if (const auto& inertia = fields["inertia"]) {
        body.inertia = readInertia(*inertia);
    }
    if (const auto& model = fields["model"]) {
        body.model = lookUp(models_, *model, R"(a name from "models")");
    }
    if (const auto& name = fields["name"]; name && name->value.is_string()) {
        names_.emplace(name->as<std::string_view>(""), bodies.size());
    }
    validate(body);
    bodies.push_back(std::move(body));
}

BodyId JsonBodyReader::find(const JsonField& reference) const {
    if (reference.value.is_string()) {
        const auto name = reference.as<std::string_view>("");
        if (names_.count(name) != 1) {
            reference.refuse(R"(the "name" of exactly one body)");
        }
        return {names_.find(name)->second, 0};
    }
    if (reference.wholeNumber() >= bodies.size()) {
        reference.refuse(fmt::format("the place of one of the {} bodies", bodies.size()));
    }
    return {reference.wholeNumber(), 0};
}

}  // namespace scree
