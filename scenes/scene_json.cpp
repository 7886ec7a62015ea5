#include "scenes/scene_json.h"

#include <charconv>

#include "scenes/json_fields.h"
#include "scenes/json_text.h"

namespace scree {
namespace {

template <class... Names>
constexpr auto keyList(Names... names) {
    return std::array<std::string_view, sizeof...(Names)>{names...};
}

void read(const std::optional<JsonField>& field, float& target) {
    if (field) {
        target = field->number();
    }
}

void read(const std::optional<JsonField>& field, Float3& target) {
    if (field) {
        const auto [x, y, z] = field->numbers<3>();
        target = {JsonField::narrow(x), JsonField::narrow(y), JsonField::narrow(z)};
    }
}

Rotation readRotation(const JsonField& field) {
    const auto [x, y, z, w] = field.numbers<4>();
    const double length = std::sqrt(x * x + y * y + z * z + w * w);
    if (!(length >= 0.5 && length <= 2)) {  // Farther off, it is more likely an axis and an angle than a rounding.
        field.refuse("a unit quaternion [x, y, z, w]");
    }
    return {static_cast<float>(x / length), static_cast<float>(y / length), static_cast<float>(z / length),
            static_cast<float>(w / length)};
}

std::uint32_t readColour(const JsonField& field) {
    constexpr const char* kExpected = "a string such as \"#e07a3f\"";
    const auto text = field.as<std::string_view>(kExpected);
    std::uint32_t rgb = 0;
    if (text.size() != 7 || text[0] != '#' ||
        std::from_chars(&text[1], text.data() + 7, rgb, 16).ptr != text.data() + 7) {
        field.refuse(kExpected);
    }
    return 0xFF000000U | rgb;
}

ShapeDef readShape(const JsonField& object) {
    static constexpr auto kKeys = keyList("type", "half_extents", "radius", "half_height");
    const JsonFields fields(object, kKeys);
    ShapeDef shape{.type = fields.required("type").choice<ShapeType>(kShapeNames)};
    const auto size = [&](std::string_view key, bool belongs, auto& target) {
        if (belongs) {
            read(fields.required(key), target);
        } else if (fields[key]) {
            throw InputError(
                fmt::format("a {} has no \"{}\"", kShapeNames.at(static_cast<std::size_t>(shape.type)), key));
        }
    };
    size("half_extents", shape.type == ShapeType::Box, shape.halfExtents);
    size("radius", shape.type == ShapeType::Sphere || shape.type == ShapeType::Capsule, shape.radius);
    size("half_height", shape.type == ShapeType::Capsule, shape.halfHeight);
    return shape;
}

BodyDef readBody(const JsonField& object) {
    static constexpr auto kKeys = keyList("shape", "position", "rotation", "motion", "velocity", "angular_velocity",
                                          "density", "friction", "restitution", "surface_velocity", "colour", "name");
    const JsonFields fields(object, kKeys);
    BodyDef body{.shape = readShape(fields.required("shape"))};
    if (const auto& motion = fields["motion"]) {
        body.motion = motion->choice<Motion>(kMotionNames);
    }
    if (const auto& rotation = fields["rotation"]) {
        body.rotation = readRotation(*rotation);
    }
    if (const auto& colour = fields["colour"]) {
        body.colour = readColour(*colour);
    }
    read(fields["position"], body.position);
    read(fields["velocity"], body.velocity);
    read(fields["angular_velocity"], body.angularVelocity);
    read(fields["surface_velocity"], body.surfaceVelocity);
    read(fields["density"], body.density);
    read(fields["friction"], body.friction);
    read(fields["restitution"], body.restitution);
    validate(body);
    return body;
}

/// Comes before the other keys, which a newer file may have more of.
void checkVersion(const JsonField& root) {
    for (const auto [key, value] : root.as<simdjson::dom::object>("an object")) {
        if (sameName(key, "version")) {
            const std::uint32_t version = JsonField{"version", value}.wholeNumber();
            if (version != kSceneVersion) {
                throw InputError(fmt::format("\"version\" is {}, and this Scree reads version {}{}", version,
                                             kSceneVersion, version > kSceneVersion ? "; it needs a newer Scree" : ""));
            }
        }
    }
}

Scene readScene(const JsonField& root) {
    checkVersion(root);
    static constexpr auto kKeys =
        keyList("version", "gravity", "timestep", "substeps", "sleep", "bodies", "description", "$schema");
    const JsonFields fields(root, kKeys);
    Scene scene;
    read(fields["gravity"], scene.physics.gravity);
    read(fields["timestep"], scene.physics.timestep);
    if (const auto& substeps = fields["substeps"]) {
        scene.physics.substeps = substeps->wholeNumber();
    }
    if (const auto& sleep = fields["sleep"]) {
        scene.physics.sleep = sleep->as<bool>("true or false");
    }
    validate(scene.physics);

    const auto bodies = fields.required("bodies").as<simdjson::dom::array>("a list");
    if (bodies.size() > kMaxBodies) {
        throw InputError(fmt::format("it has more bodies than the limit of {}", kMaxBodies));
    }
    for (const simdjson::dom::element body : bodies) {
        try {
            scene.bodies.push_back(readBody({"body", body}));
        } catch (const InputError& error) {
            throw InputError(fmt::format("body {}: {}", scene.bodies.size(), error.what()));
        }
    }
    return scene;
}

}  // namespace

Scene parseSceneJson(std::string text, std::string_view source) {
    try {
        text = toStrictJson(std::move(text));
        simdjson::dom::parser parser;
        simdjson::dom::element root;
        if (parser.allocate(text.size(), kMaxJsonDepth) != simdjson::SUCCESS) {
            throw std::bad_alloc();
        }
        if (parser.parse(text).get(root) != simdjson::SUCCESS) {
            throw InputError(explainSyntaxError(text));
        }
        return readScene({"the scene", root});
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", source, error.what()));
    }
}

}  // namespace scree
