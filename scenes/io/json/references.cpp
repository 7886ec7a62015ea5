#include "scenes/io/json/references.h"

#include <array>

namespace scree {
namespace {

template <class Def>
ListPlaces placesByName(std::string_view key, std::span<const Def> list) {
    return ListPlaces(key, list.size(), [=](std::uint32_t i) { return std::string_view(list[i].name); });
}

}  // namespace

void References::setList(std::span<const BodyDef> bodies) {
    bodies_ = bodies;
    bodyPlaces_ = placesByName("bodies", bodies);
}

void References::setList(std::span<const SceneJoint> joints) {
    jointPlaces_ =
        ListPlaces("joints", joints.size(), [=](std::uint32_t i) { return std::string_view(joints[i].base.name); });
}

void References::setList(std::span<const JointDef> joints) {
    jointPlaces_ = placesByName("joints", joints);
}

void References::setObjectsOf(const Scene& scene) {
    deformablePlaces_ = placesByName("deformables", std::span(scene.deformables));
    fluidPlaces_ = placesByName("fluids", std::span(scene.fluids));
}

BodyId References::readBody(const JsonField& field) {
    if (!field.value->IsArray() || field.items().size() != 2) {
        return readListedBody(field);
    }
    const auto part = [&](std::size_t i) {
        return static_cast<std::uint32_t>(JsonField{field.key, &field.items()[i]}.wholeNumber());
    };
    return {part(0), part(1)};
}

void References::write(JsonWriter& json, BodyId id) {
    if (id.generation != 0 || id.index >= bodies_.size()) {
        json.list(std::array{id.index, id.generation});
    } else {
        bodyPlaces_.write(json, id.index);
    }
}

}  // namespace scree
