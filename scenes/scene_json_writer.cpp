#include <fmt/format.h>

#include "scenes/scene_json.h"

namespace scree {
namespace {

// The shortest digits that give the same float back.
std::string listOf(Float3 v) {
    return fmt::format("[{}, {}, {}]", v.x, v.y, v.z);
}

std::string shapeJson(const ShapeDef& shape) {
    std::string json = fmt::format(R"({{"type": "{}")", kShapeNames.at(static_cast<std::size_t>(shape.type)));
    if (shape.type == ShapeType::Box) {
        json += R"(, "half_extents": )" + listOf(shape.halfExtents);
    } else if (shape.type != ShapeType::Plane) {
        json += fmt::format(R"(, "radius": {})", shape.radius);
    }
    if (shape.type == ShapeType::Capsule) {
        json += fmt::format(R"(, "half_height": {})", shape.halfHeight);
    }
    return json + "}";
}

std::string bodyJson(const BodyDef& body) {
    std::string json = R"({"shape": )" + shapeJson(body.shape);
    const auto addUnlessUsual = [&]<class T>(const char* key, T BodyDef::*field, const auto& spell) {
        if (body.*field != BodyDef{}.*field) {
            json += fmt::format(R"(, "{}": {})", key, spell(body.*field));
        }
    };
    const auto number = [](float value) { return fmt::to_string(value); };
    addUnlessUsual("motion", &BodyDef::motion,
                   [](Motion m) { return fmt::format(R"("{}")", kMotionNames.at(static_cast<std::size_t>(m))); });
    addUnlessUsual("position", &BodyDef::position, listOf);
    addUnlessUsual("rotation", &BodyDef::rotation,
                   [](Rotation q) { return fmt::format("[{}, {}, {}, {}]", q.x, q.y, q.z, q.w); });
    addUnlessUsual("velocity", &BodyDef::velocity, listOf);
    addUnlessUsual("angular_velocity", &BodyDef::angularVelocity, listOf);
    addUnlessUsual("surface_velocity", &BodyDef::surfaceVelocity, listOf);
    addUnlessUsual("density", &BodyDef::density, number);
    addUnlessUsual("friction", &BodyDef::friction, number);
    addUnlessUsual("restitution", &BodyDef::restitution, number);
    addUnlessUsual("colour", &BodyDef::colour,
                   [](std::uint32_t argb) { return fmt::format(R"("#{:06x}")", argb & 0xFFFFFFU); });
    return json + "}";
}

}  // namespace

std::string toSceneJson(const PhysicsSettings& physics, std::span<const BodyDef> bodies) {
    std::string json =
        fmt::format(R"({{"version": {}, "gravity": {}, "timestep": {}, "substeps": {}, "sleep": {}, "bodies": [)",
                    kSceneVersion, listOf(physics.gravity), physics.timestep, physics.substeps, physics.sleep);
    for (const BodyDef& body : bodies) {
        json += (&body == bodies.data() ? "\n  " : ",\n  ") + bodyJson(body);
    }
    return json + "\n]}\n";
}

}  // namespace scree
