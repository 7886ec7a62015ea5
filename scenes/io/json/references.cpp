#include "scenes/io/json/references.h"

#include <array>

namespace scree {

void References::setList(std::span<const BodyDef> bodies) {
    bodies_ = bodies;
    bodyPlaces_ =
        ListPlaces("bodies", bodies.size(), [=](std::uint32_t i) { return std::string_view(bodies[i].name); });
}

void References::setList(std::span<const SceneJoint> joints) {
    jointPlaces_ =
        ListPlaces("joints", joints.size(), [=](std::uint32_t i) { return std::string_view(joints[i].base.name); });
}

void References::setList(std::span<const JointDef> joints) {
    jointPlaces_ =
        ListPlaces("joints", joints.size(), [=](std::uint32_t i) { return std::string_view(joints[i].name); });
}

void References::setDeformables(std::span<const DeformableDef> deformables) {
    deformableCount_ = deformables.size();
    deformablePlaces_ = ListPlaces("deformables", deformables.size(),
                                   [=](std::uint32_t i) { return std::string_view(deformables[i].name); });
}

DeformableId References::readDeformable(const JsonField& field) {
    return {field.value->IsNumber() ? static_cast<std::uint32_t>(field.wholeNumber()) : deformablePlaces_.read(field)};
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

void References::write(JsonWriter& json, DeformableId id) {
    if (id.serial < deformableCount_) {
        deformablePlaces_.write(json, id.serial);
    } else {
        json.value(id.serial);
    }
}

}  // namespace scree
