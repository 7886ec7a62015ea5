#pragma once

#include "scree/body.h"

namespace scree {

struct Ball {
    Float3 centre;
    float radius = 1;

    friend bool operator==(const Ball&, const Ball&) = default;
};

enum class FieldType : std::uint8_t { Attractor, Vortex, Wind };

/// Moves dynamic bodies within a ball, whatever their mass, and keeps them awake. It fades toward the ball's edge.
struct FieldDef {
    FieldType type = FieldType::Attractor;
    Ball reach{};
    float strength = 20;        ///< An attractor's pull in m/s², or the speed of the air in m/s.
    Float3 direction{0, 1, 0};  ///< Of the wind, or of a vortex's axis.

    friend bool operator==(const FieldDef&, const FieldDef&) = default;
};

inline constexpr std::uint32_t kMaxFields = 16;

/// A damped spring from a point of a body to a target.
struct Grab {
    BodyId body;
    Float3 point;  ///< In the body's frame.
    Float3 target;

    friend bool operator==(const Grab&, const Grab&) = default;
};

/// Throws the dynamic bodies in a ball outward, at up to this speed.
struct Blast {
    Ball reach{};
    float speed = 20;

    friend bool operator==(const Blast&, const Blast&) = default;
};

/// Each throws InputError, naming the field.
void validate(const Ball& ball);
void validate(const FieldDef& field);
void validate(const Grab& grab);
void validate(const Blast& blast);

}  // namespace scree
