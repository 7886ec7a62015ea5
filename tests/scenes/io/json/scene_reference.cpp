#include "tests/scenes/io/json/scene_reference.h"

#include <fmt/ranges.h>

#include <cmath>

#include "scenes/io/json/json_fields.h"
#include "scenes/io/json/json_writer.h"
#include "scree/scene_properties.h"
#include "tests/scenes/io/json/object_keys.h"

namespace scree::test {
namespace {

using Objects = std::map<std::string, ObjectDescription>;
constexpr JsonWriter::Layout kLineEach = JsonWriter::Layout::LineEach;

/// The keys of which an object needs one, and the JSON Schema keyword that says so.
const std::map<std::string, std::vector<std::string_view>> kAlternatives{
    {"body", {"anyOf", "shape", "file"}},      {"limit", {"oneOf", "linear", "angular"}},
    {"drive", {"oneOf", "linear", "angular"}}, {"joint", {"anyOf", "body_a", "body_b"}},
    {"region", {"oneOf", "from", "centre"}},   {"scene", {"anyOf", "bodies", "deformables", "fluids"}}};

void writeKeySchema(JsonWriter& json, const KeyDescription& key) {
    json.key(key.key).beginObject();
    const JsonDocument schema = parseJson(key.schema);
    for (const JsonField& part : JsonField{"", &schema}.members()) {
        json.key(part.key).raw(part.json());
    }
    if (!key.defaultValue.empty() && key.requiredBy == 0) {
        json.key("default").raw(key.defaultValue);
    }
    json.member("description",
                key.unit.empty() ? std::string(key.meaning) : fmt::format("{} ({})", key.meaning, key.unit));
    json.endObject();
}

/// The keys that any of `types` uses. Those that all of them require are required.
void writeObjectSchema(JsonWriter& json, const ObjectDescription& object, std::uint32_t types) {
    std::vector<std::string_view> required;
    json.member("type", "object").member("additionalProperties", false).key("properties").beginObject(kLineEach);
    for (const KeyDescription& key : object.keys) {
        if (key.key == "type" && types != kEveryType) {
            json.key("type").beginObject().member("const", object.types[std::countr_zero(types)]).endObject();
        } else if ((key.usedBy & types) != 0) {
            writeKeySchema(json, key);
        }
        if ((key.requiredBy & types) == types) {
            required.push_back(key.key);
        }
    }
    json.endObject().key("required").list(required);
}

void writeShapeSchema(JsonWriter& json, const ObjectDescription& shape) {
    json.key("anyOf").beginList(kLineEach).raw(R"({"type": "string", "description": "A name from `shapes`"})");
    for (std::size_t type = 0; type < shape.types.size(); ++type) {
        writeObjectSchema(json.beginObject(kLineEach), shape, 1U << type);
        json.endObject();
    }
    json.endList();
}

void writeDefinition(JsonWriter& json, const std::string& name, const Objects& objects) {
    ObjectDescription object = objects.at(name);
    json.member("description", object.meaning);
    if (name == "shape") {
        return writeShapeSchema(json, object);
    }
    if (name == "cue") {
        json.member("minProperties", object.keys.size() + 1).member("maxProperties", object.keys.size() + 1);
        for (const auto& [action, described] : objects) {
            if (described.isAction) {
                object.keys.push_back({{.key = action, .meaning = described.meaning},
                                       fmt::format(R"({{"$ref": "#/$defs/{}"}})", action)});
            }
        }
    }
    writeObjectSchema(json, object, kEveryType);
    if (const auto found = kAlternatives.find(name); found != kAlternatives.end()) {
        json.key(found->second[0]).beginList();
        for (const std::string_view key : std::span(found->second).subspan(1)) {
            json.beginObject().key("required").list(std::array{key}).endObject();
        }
        json.endList();
    }
}

/// Such as 0.001, 4194304 and 1e12.
std::string shortNumber(float value) {
    const int exponent = value == 0 ? 0 : static_cast<int>(std::lround(std::log10(std::abs(value))));
    const std::string power = fmt::format("{}1e{}", value < 0 ? "-" : "", exponent);
    return (exponent > 5 || exponent < -4) && std::stof(power) == value ? power : fmt::to_string(value);
}

std::string rangeCell(const KeyDescription& key) {
    if (key.choices.size() == kInputKeyNames.size()) {
        return "a key's name";
    }
    if (!key.choices.empty()) {
        return fmt::format("`{}`", fmt::join(key.choices, "`, `"));
    }
    if (key.maxCount < Property{}.maxCount) {
        return fmt::format("up to {}", mostItemsOf(key));
    }
    if (key.notation == Notation::Axes) {
        return "any of `xyz`";
    }
    if (key.notation == Notation::Groups) {
        return "lists of 0 to 63";
    }
    const auto [min, max] = key.range;
    const std::string unit = key.unit.empty() ? "" : fmt::format(" {}", key.unit);
    if (min == max || min == -max) {
        return std::isinf(max) ? "" : (min == max ? "" : "±") + shortNumber(max) + unit;
    }
    if (std::isinf(min) || std::isinf(max)) {
        return std::isinf(min) ? "at most " + shortNumber(max) + unit : "at least " + shortNumber(min) + unit;
    }
    return fmt::format("{} to {}{}", shortNumber(min), shortNumber(max), unit);
}

std::string defaultCell(const KeyDescription& key) {
    if (key.requiredBy != 0) {
        return "required";
    }
    constexpr std::size_t kLongestList = 100;
    if (key.defaultValue.size() > kLongestList) {
        return "all";
    }
    return key.defaultValue.empty() ? "" : "`" + key.defaultValue + "`";
}

std::string meaningCell(const KeyDescription& key, std::span<const std::string_view> types) {
    std::vector<std::string_view> users;
    for (std::size_t type = 0; type < types.size() && key.usedBy != kEveryType; ++type) {
        if ((key.usedBy >> type & 1U) != 0) {
            users.push_back(types[type]);
        }
    }
    return users.empty() ? std::string(key.meaning)
                         : fmt::format("For `{}`. {}", fmt::join(users, "`, `"), key.meaning);
}

}  // namespace

std::string sceneSchema() {
    const Objects objects = describeSceneObjects();
    JsonWriter json;
    json.beginObject(kLineEach).member("$schema", "https://json-schema.org/draft/2020-12/schema");
    writeDefinition(json.member("title", "Scree scene"), "scene", objects);
    json.key("$defs").beginObject(kLineEach);
    for (const auto& [name, object] : objects) {
        if (name != "scene") {
            writeDefinition(json.key(name).beginObject(kLineEach), name, objects);
            json.endObject();
        }
    }
    return json.endObject().endObject().take() + "\n";
}

std::map<std::string, std::string> keyTables() {
    std::map<std::string, std::string> tables{{"actions", "| Action | Keys | What it does |\n| --- | --- | --- |\n"}};
    for (const auto& [name, object] : describeSceneObjects()) {
        std::string table = "| Key | Default | Range | Meaning |\n| --- | --- | --- | --- |\n";
        std::vector<std::string_view> keys;
        for (const KeyDescription& key : object.keys) {
            table += fmt::format("| `{}` | {} | {} | {} |\n", key.key, defaultCell(key), rangeCell(key),
                                 meaningCell(key, object.types));
            keys.push_back(key.key);
        }
        tables[name] = table;
        if (object.isAction) {
            tables["actions"] += fmt::format("| `{}` | `{}` | {} |\n", name, fmt::join(keys, "`, `"), object.meaning);
        }
    }
    return tables;
}

}  // namespace scree::test
