#pragma once

#include <span>

#include "scenes/io/json/list_places.h"
#include "scree/scene.h"

namespace scree {

/// How a scene file refers to the bodies, joints, deformables and fluids that it has listed. The lists must stay where
/// they are.
class References {
public:
    void setList(std::span<const BodyDef> bodies);
    void setList(std::span<const SceneJoint> joints);
    void setList(std::span<const JointDef> joints);
    /// Only for the scene's own deformables and fluids, and not for those that a cue adds.
    void setObjectsOf(const Scene& scene);

    BodyId readListedBody(const JsonField& field) { return {bodyPlaces_.read(field), 0}; }
    /// Also takes an id, `[index, generation]`, for a body that is added while the scene runs.
    BodyId readBody(const JsonField& field);
    JointId readJoint(const JsonField& field) { return {jointPlaces_.read(field)}; }
    /// Those that are added while the scene runs take the places after the list's, in turn.
    DeformableId readDeformable(const JsonField& field) { return {deformablePlaces_.readSerial(field)}; }
    FluidId readFluid(const JsonField& field) { return {fluidPlaces_.readSerial(field)}; }

    void write(JsonWriter& json, BodyId id);
    void write(JsonWriter& json, JointId id) { jointPlaces_.write(json, id.serial); }
    void write(JsonWriter& json, DeformableId id) { deformablePlaces_.write(json, id.serial); }
    void write(JsonWriter& json, FluidId id) { fluidPlaces_.write(json, id.serial); }

    [[nodiscard]] std::span<const BodyDef> bodies() const { return bodies_; }

private:
    std::span<const BodyDef> bodies_;
    ListPlaces bodyPlaces_{"bodies"};
    ListPlaces jointPlaces_{"joints"};
    ListPlaces deformablePlaces_{"deformables"};
    ListPlaces fluidPlaces_{"fluids"};
};

/// A list whose items later keys can refer to.
template <class List>
concept ReferableList = requires(References references, const List& list) {
    references.setList(list);
};

}  // namespace scree
