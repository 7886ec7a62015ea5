#include "scenes/io/json/scene_json.h"

#include "scenes/io/error_context.h"
#include "scenes/io/json/json_bodies.h"
#include "scenes/io/json/json_text.h"

namespace scree {
namespace {

FieldDef readField(const JsonField& object) {
    static constexpr auto kKeys = keyList("type", "centre", "radius", "strength", "direction");
    const JsonFields fields(object, kKeys);
    FieldDef field{fields.required("type").choice<FieldType>(kFieldNames), {{}, fields.required("radius").number()}};
    readIfGiven(fields["centre"], field.reach.centre);
    readIfGiven(fields["strength"], field.strength);
    readIfGiven(fields["direction"], field.direction);
    validate(field);
    return field;
}

MaterialPair readMaterialPair(const JsonField& object) {
    static constexpr auto kKeys = keyList("materials", "friction", "static_friction", "restitution");
    const JsonFields fields(object, kKeys);
    std::vector<std::uint8_t> ids;
    read(fields.required("materials"), ids);
    if (ids.size() != 2) {
        fields.required("materials").refuse("a list of 2 numbers");
    }
    MaterialPair pair{ids[0], ids[1]};
    readIfGiven(fields["friction"], pair.friction);
    readIfGiven(fields["static_friction"], pair.staticFriction);
    readIfGiven(fields["restitution"], pair.restitution);
    return pair;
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
        keyList("version", "gravity", "timestep", "substeps", "sleep", "bodies", "description", "$schema", "shapes",
                "models", "joints", "fields", "material_pairs");
    const JsonFields fields(root, kKeys);
    Scene scene;
    readIfGiven(fields["gravity"], scene.physics.gravity);
    readIfGiven(fields["timestep"], scene.physics.timestep);
    readIfGiven(fields["substeps"], scene.physics.substeps);
    readIfGiven(fields["sleep"], scene.physics.sleep);
    validate(scene.physics);

    for (const auto& [key, limit] : {std::pair("bodies", kMaxBodies), {"joints", kMaxJoints}, {"fields", kMaxFields}}) {
        if (const auto& list = fields[key]; list && list->as<simdjson::dom::array>("a list").size() > limit) {
            throw InputError(fmt::format("it has more {} than the limit of {}", key, limit));
        }
    }
    JsonBodyReader reader;
    if (const auto& shapes = fields["shapes"]) {
        reader.defineShapes(*shapes);
    }
    if (const auto& models = fields["models"]) {
        reader.defineModels(*models);
    }
    forEachItem(fields.required("bodies"), "body", [&](const JsonField& body) { reader.readBody(body); });
    forEachItem(fields["joints"], "joint",
                [&](const JsonField& joint) { scene.joints.push_back(toSceneJoint(readJoint(joint, reader))); });
    forEachItem(fields["fields"], "field", [&](const JsonField& field) { scene.fields.push_back(readField(field)); });
    forEachItem(fields["material_pairs"], "material pair",
                [&](const JsonField& pair) { scene.materialPairs.push_back(readMaterialPair(pair)); });
    validate(scene.materialPairs);
    scene.bodies = std::move(reader.bodies);
    return scene;
}

}  // namespace

Scene parseSceneJson(std::string text, std::string_view source) {
    return naming(source, [&] {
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
    });
}

}  // namespace scree
