#pragma once

// What makes a machine move by itself or at the press of a key. Times are seconds since the world's step 0.

#include <cstdint>
#include <optional>
#include <vector>

#include "scree/joint.h"

namespace scree {

// clang-format off
/// A key of the keyboard. A letter is the one that is printed on the key.
enum class InputKey : std::uint8_t {
    None,
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    Space, Enter, Right, Left, Down, Up
};
// clang-format on

struct MotorKey {
    InputKey key = InputKey::Up;
    float velocity = 1;

    friend bool operator==(const MotorKey&, const MotorKey&) = default;
};

struct MotorKeyframe {
    float time = 0;
    float velocity = 0;

    friend bool operator==(const MotorKeyframe&, const MotorKeyframe&) = default;
};

/// Sets the speed of a joint's motor, which is its first drive. The speed is that of the keyframes, or else the motor's
/// own, plus that of each key that is held.
struct MotorControl {
    JointId joint{};
    std::vector<MotorKey> keys{};
    bool coast = false;  ///< The motor is off while it has no key held and no speed to keep.
    std::vector<MotorKeyframe> keyframes{};
    bool loop = false;
    float start = 0;  ///< The keyframes count their times from here.

    friend bool operator==(const MotorControl&, const MotorControl&) = default;
};

/// A force on a dynamic body that turns with it.
struct ThrusterDef {
    BodyId body;
    Float3 point{};  ///< This and the force are in the body's frame.
    Float3 force{0, 100, 0};
    InputKey key = InputKey::None;  ///< With one, it fires only while that is held.
    float start = 0, stop = kUnlimited;

    friend bool operator==(const ThrusterDef&, const ThrusterDef&) = default;
};

/// What it leaves out is as in the keyframe before, or as the body starts.
struct PoseKeyframe {
    float time = 0;
    std::optional<Float3> position{};
    std::optional<Rotation> rotation{};

    friend bool operator==(const PoseKeyframe&, const PoseKeyframe&) = default;
};

/// Moves a kinematic body through its keyframes, starting from its own pose unless one of them is at time 0.
struct AnimationDef {
    BodyId body;
    std::vector<PoseKeyframe> keyframes{};
    bool smooth = false;  ///< It comes to rest at each keyframe.
    bool loop = false;
    float start = 0;  ///< The keyframes count their times from here.

    friend bool operator==(const AnimationDef&, const AnimationDef&) = default;
};

/// Lets a frozen body go, or removes a joint, at a time or a key's press, whichever comes first. It happens once.
struct ReleaseDef {
    std::optional<BodyId> body{};
    std::optional<JointId> joint{};
    float time = kUnlimited;
    InputKey key = InputKey::None;

    friend bool operator==(const ReleaseDef&, const ReleaseDef&) = default;
};

inline constexpr std::uint32_t kMaxBehaviours = 1U << 16U;  ///< Of each of the four kinds.

struct Behaviour {
    std::vector<MotorControl> motorControls{};
    std::vector<ThrusterDef> thrusters{};
    std::vector<AnimationDef> animations{};
    std::vector<ReleaseDef> releases{};

    friend bool operator==(const Behaviour&, const Behaviour&) = default;
};

}  // namespace scree
