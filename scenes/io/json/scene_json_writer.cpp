#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "scenes/io/json/scene_json.h"

namespace scree {
namespace {

// Numbers get the shortest digits that give the same float back.
std::string spell(float value) {
    return value == kUnlimited ? R"("infinite")" : fmt::to_string(value);
}
std::string spell(bool value) {
    return fmt::to_string(value);
}
std::string spell(std::uint32_t value) {
    return fmt::to_string(value);
}
std::string spell(Float3 v) {
    return fmt::format("[{}, {}, {}]", spell(v.x), spell(v.y), spell(v.z));
}
std::string spell(Rotation q) {
    return fmt::format("[{}, {}, {}, {}]", q.x, q.y, q.z, q.w);
}

template <class Enum, class Names>
std::string nameOf(Enum value, const Names& names) {
    return fmt::format(R"("{}")", names.at(static_cast<std::size_t>(value)));
}

std::string spell(Motion value) {
    return nameOf(value, kMotionNames);
}
std::string spell(Combine value) {
    return nameOf(value, kCombineNames);
}
std::string spell(Finish value) {
    return nameOf(value, kFinishNames);
}
std::string spell(BodyId id) {
    return spell(id.index);
}
std::string spell(const Pose& pose) {
    return fmt::format(R"({{"position": {}, "rotation": {}}})", spell(pose.position), spell(pose.rotation));
}

template <class T>
std::string spell(const std::optional<T>& value) {
    return value ? spell(*value) : "null";
}

std::string colourJson(std::uint32_t argb) {
    return argb >> 24U == 0xFFU ? fmt::format(R"("#{:06x}")", argb & 0xFFFFFFU)
                                : fmt::format(R"("#{:08x}")", argb << 8U | argb >> 24U);
}

template <class Items, class Spell>
std::string listOf(const Items& items, const Spell& spellOne, const char* gap = "") {
    std::string json = "[";
    for (const auto& item : items) {
        json += fmt::format("{}{}{}", json.size() > 1 ? "," : "", gap, spellOne(item));
    }
    return json + "]";
}

template <class T>
std::string rowsOf(const std::vector<T>& values, std::size_t width) {
    std::vector<std::span<const T>> rows;
    for (std::size_t i = 0; i < values.size(); i += width) {
        rows.emplace_back(&values[i], width);
    }
    return listOf(rows, [](std::span<const T> row) { return fmt::format("[{}]", fmt::join(row, ",")); });
}

class Members {
public:
    Members& add(std::string_view key, std::string_view json) {
        text_ += fmt::format(R"({}"{}": {})", text_.empty() ? "" : ", ", key, json);
        return *this;
    }

    template <class T>
    Members& addUnless(std::string_view key, const T& value, const std::type_identity_t<T>& usual) {
        return value == usual ? *this : add(key, spell(value));
    }

    Members& addMaterial(const Material& material) {
        const Material usual;
        addUnless("static_friction", material.staticFriction, usual.staticFriction);
        addUnless("restitution", material.restitution, usual.restitution);
        addUnless<std::uint32_t>("material", material.id, usual.id);
        addUnless("friction_combine", material.frictionCombine, usual.frictionCombine);
        return addUnless("restitution_combine", material.restitutionCombine, usual.restitutionCombine);
    }

    Members& addAxes(bool angular, unsigned axes) {
        return add(angular ? "angular" : "linear",
                   fmt::format(R"("{}{}{}")", (axes & kAxisX) != 0 ? "x" : "", (axes & kAxisY) != 0 ? "y" : "",
                               (axes & kAxisZ) != 0 ? "z" : ""));
    }

    [[nodiscard]] bool isEmpty() const { return text_.empty(); }
    [[nodiscard]] std::string text() const { return "{" + text_ + "}"; }

private:
    std::string text_;
};

std::string filterJson(const Filter& filter) {
    const auto groupsIn = [](std::uint64_t mask) {
        std::vector<int> groups;
        for (; mask != 0; mask &= mask - 1) {
            groups.push_back(std::countr_zero(mask));
        }
        return fmt::format("[{}]", fmt::join(groups, ", "));
    };
    Members members;
    members.add("groups", groupsIn(filter.groups)).add("ignores", groupsIn(filter.ignores));
    return (filter.collidesWith == Filter{}.collidesWith ? members
                                                         : members.add("collides_with", groupsIn(filter.collidesWith)))
        .text();
}

std::string jointJson(const JointDef& joint) {
    const auto limitJson = [](const JointLimit& limit) {
        Members json;
        json.addAxes(limit.angular, limit.axes)
            .addUnless("min", limit.min, -kUnlimited)
            .addUnless("max", limit.max, kUnlimited);
        return json.addUnless("stiffness", limit.stiffness, kUnlimited).addUnless("damping", limit.damping, 0).text();
    };
    const auto driveJson = [](const JointDrive& drive) {
        Members json;
        json.addAxes(drive.angular, 1U << drive.axis)
            .addUnless("position", drive.position, 0)
            .addUnless("velocity", drive.velocity, 0);
        json.addUnless("stiffness", drive.stiffness, 0)
            .addUnless("damping", drive.damping, 0)
            .addUnless("max_force", drive.maxForce, kUnlimited);
        return json.addUnless("by_acceleration", drive.byAcceleration, false).text();
    };
    Members json;
    json.addUnless("body_a", joint.bodyA, {}).addUnless("body_b", joint.bodyB, {});
    json.add("frame_a", spell(joint.frameA)).add("frame_b", spell(joint.frameB));
    json.add("limits", listOf(joint.limits, limitJson)).add("drives", listOf(joint.drives, driveJson));
    json.addUnless("break_force", joint.breakForce, kUnlimited)
        .addUnless("break_torque", joint.breakTorque, kUnlimited);
    return json.addUnless("collide", joint.collide, false).addUnless("broken", joint.broken, false).text();
}

std::string fieldJson(const FieldDef& field) {
    Members json;
    json.add("type", nameOf(field.type, kFieldNames))
        .add("centre", spell(field.reach.centre))
        .add("radius", spell(field.reach.radius));
    return json.add("strength", spell(field.strength)).add("direction", spell(field.direction)).text();
}

std::string materialPairJson(const MaterialPair& pair) {
    Members json;
    json.add("materials", fmt::format("[{}, {}]", pair.a, pair.b)).add("friction", spell(pair.friction));
    return json.addMaterial({pair.friction, pair.staticFriction, pair.restitution}).text();
}

/// Writes bodies, and names each shape and model that they may share.
class BodyWriter {
public:
    std::string bodyJson(const BodyDef& body) {
        Members json;
        json.add("shape", shapeJson(body.shape));
        forEachSimpleKey(body, [&](std::string_view key, const auto& value, const auto& usual) {
            json.addUnless(key, value, usual);
        });
        json.addUnless("friction", body.friction, Material{}.friction).addMaterial(body.material());
        json.addUnless("mass", body.mass, {}).addUnless("inertia", body.inertia, {});
        if (body.colour != 0) {
            json.add("colour", colourJson(body.colour));
        }
        if (body.filter != Filter{}) {
            json.add("filter", filterJson(body.filter));
        }
        if (body.model) {
            json.add("model", share(models, "model", body.model.get(), [&] { return modelJson(*body.model); }));
        }
        return json.text();
    }

    Members shapes, models;

private:
    template <class Write>
    std::string share(Members& shared, std::string_view stem, const void* item, const Write& write) {
        if (!names_.contains(item)) {
            const std::string json = write();  // First, so that a compound comes after its children.
            const std::string name = fmt::format("{}-{}", stem, names_.size());
            shared.add(name, json);
            names_[item] = '"' + name + '"';
        }
        return names_.at(item);
    }

    static std::string modelJson(const Model& model) {
        Members json;
        json.add("points", listOf(model.vertices, [](const Model::Vertex& v) { return spell(v.position); }));
        json.add("normals", listOf(model.vertices, [](const Model::Vertex& v) { return spell(v.normal); }));
        json.add("colours", listOf(model.vertices, [](const Model::Vertex& v) { return colourJson(v.colour); }));
        return json.add("triangles", rowsOf(model.triangles, 3)).text();
    }

    std::string childJson(const ChildShape& child) {
        Members json;
        json.add("shape", shapeJson(child.shape)).addUnless("position", child.pose.position, {});
        json.addUnless("rotation", child.pose.rotation, {}).addUnless("trigger", child.trigger, false);
        if (child.material) {
            json.add("friction", spell(child.material->friction)).addMaterial(*child.material);
        }
        return (child.filter ? json.add("filter", filterJson(*child.filter)) : json).text();
    }

    std::string sourceJson(const ShapeSource& source) {
        Members json;
        json.add("type", nameOf(source.type, kShapeNames));
        if (source.type <= ShapeType::TaperedCapsule) {
            json.add("radius", spell(source.radius)).add("half_height", spell(source.halfHeight));
            return (source.type == ShapeType::Cylinder ? json : json.add("top_radius", spell(source.topRadius))).text();
        }
        if (source.type == ShapeType::Compound) {
            return json
                .add("children", listOf(source.children, [&](const ChildShape& child) { return childJson(child); }))
                .text();
        }
        if (source.type == ShapeType::HeightField) {
            return json.add("spacing", spell(source.spacing))
                .add("heights", rowsOf(source.heights, source.columns))
                .text();
        }
        json.add("points", listOf(source.points, [](Float3 point) { return spell(point); }));
        return (source.type == ShapeType::Mesh ? json.add("triangles", rowsOf(source.triangles, 3)) : json).text();
    }

    std::string shapeJson(const ShapeDef& shape) {
        if (const ShapeSource* source = sourceOf(shape)) {
            return share(shapes, "shape", source, [&] { return sourceJson(*source); });
        }
        Members json;
        json.add("type", nameOf(shape.type, kShapeNames));
        if (shape.type == ShapeType::Box) {
            json.add("half_extents", spell(shape.halfExtents));
        } else if (shape.type != ShapeType::Plane) {
            json.add("radius", spell(shape.radius));
        }
        return (shape.type == ShapeType::Capsule ? json.add("half_height", spell(shape.halfHeight)) : json).text();
    }

    std::map<const void*, std::string> names_;
};

}  // namespace

std::string toSceneJson(const Scene& scene) {
    const PhysicsSettings& physics = scene.physics;
    const auto& bodies = scene.bodies;
    const auto joints = scene.jointDefs();
    const auto& fields = scene.fields;
    const auto& materialPairs = scene.materialPairs;
    constexpr const char* kNewLine = "\n  ";
    BodyWriter writer;
    Members json;
    json.add("version", spell(kSceneVersion))
        .add("gravity", spell(physics.gravity))
        .add("timestep", spell(physics.timestep));
    json.add("substeps", spell(physics.substeps)).add("sleep", spell(physics.sleep));
    json.add("bodies", listOf(
                           bodies, [&](const BodyDef& body) { return writer.bodyJson(body); }, kNewLine));
    if (!joints.empty()) {
        json.add("joints", listOf(joints, jointJson, kNewLine));
    }
    if (!fields.empty()) {
        json.add("fields", listOf(fields, fieldJson, kNewLine));
    }
    if (!materialPairs.empty()) {
        json.add("material_pairs", listOf(materialPairs, materialPairJson, kNewLine));
    }
    for (const auto& [key, shared] : {std::pair("shapes", &writer.shapes), {"models", &writer.models}}) {
        if (!shared->isEmpty()) {
            json.add(key, shared->text());
        }
    }
    return json.text() + "\n";
}

}  // namespace scree
