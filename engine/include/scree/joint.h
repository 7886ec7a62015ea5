#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "scree/body.h"

namespace scree {

inline constexpr float kUnlimited = std::numeric_limits<float>::infinity();

/// Keeps a measure of frame B against frame A within a range, in metres or radians. With one axis the measure is the
/// signed offset along it or turn about it. With two it is the distance from the third axis, or the angle by which
/// that axis swings. With three it is the whole distance or angle.
struct JointLimit {
    bool angular = false;
    std::uint8_t axes = kAllAxes;
    float min = 0, max = 0;
    float stiffness = kUnlimited;  ///< A finite value makes it a spring outside the range.
    float damping = 0;

    friend bool operator==(const JointLimit&, const JointLimit&) = default;
};

/// A motor or a spring on one axis. It pushes with stiffness * (position - x) + damping * (velocity - v).
struct JointDrive {
    bool angular = true;
    std::uint8_t axis = 0;  ///< 0, 1 or 2.
    float position = 0, velocity = 0;
    float stiffness = 0, damping = 0;
    float maxForce = kUnlimited;
    bool byAcceleration = false;  ///< Stiffness and damping are per unit of the mass that is moved.

    friend bool operator==(const JointDrive&, const JointDrive&) = default;
};

/// Any of the six degrees of freedom between two frames, limited or driven.
struct JointDef {
    std::optional<BodyId> bodyA{}, bodyB{};  ///< Without one, its frame is fixed in the world.
    Pose frameA{}, frameB{};                 ///< In each body's own frame.
    std::vector<JointLimit> limits{};
    std::vector<JointDrive> drives{};
    float breakForce = kUnlimited;
    float breakTorque = kUnlimited;
    bool collide = false;  ///< Whether the two bodies touch each other.
    bool broken = false;   ///< A broken joint does nothing.
    std::string name{};    ///< For World::findJoint. It may be empty, and need not be unique.
    /// The whole turns that a hinge has made, beyond the angle from -pi to pi that its bodies' poses show.
    std::int32_t turns = 0;

    friend bool operator==(const JointDef&, const JointDef&) = default;
};

/// Gives each body that the joints name the id `rename(id)`.
template <class Rename>
void renameBodies(std::vector<JointDef>& joints, const Rename& rename) {
    for (JointDef& joint : joints) {
        for (std::optional<BodyId>* body : {&joint.bodyA, &joint.bodyB}) {
            if (*body) {
                *body = rename(**body);
            }
        }
    }
}

/// Never used twice in one world, until it is reset.
struct JointId {
    std::uint32_t serial = 0;

    friend auto operator<=>(const JointId&, const JointId&) = default;  // NOLINT(modernize-use-nullptr): false alarm.
};

/// New values for one of a joint's drives. What is left out stays as it is.
struct JointDriveChange {
    JointId joint{};
    std::uint32_t drive = 0;  ///< A place in JointDef::drives.
    std::optional<float> position{}, velocity{};
    std::optional<float> stiffness{}, damping{};
    std::optional<float> maxForce{};
};

/// Likewise for one of its limits.
struct JointLimitChange {
    JointId joint{};
    std::uint32_t limit = 0;  ///< A place in JointDef::limits, such as joints::kRange.
    std::optional<float> min{}, max{};
    std::optional<float> stiffness{}, damping{};
};

/// How frame B of a joint stands and moves against frame A, and the load between them.
struct JointReading {
    JointId id{};
    /// About a hinge's axis, with its whole turns. Other joints use the axis of a range of a turn or more, or else X.
    float angle = 0, angularSpeed = 0;
    /// Along a slider's axis. Joints with more or fewer free directions use X.
    float travel = 0, linearSpeed = 0;
    float distance = 0;  ///< Between the frames' origins.
    /// What the joint, with its limits and drives, did to body B at the last step's end, in the world. The torque is
    /// about frame B's origin. Both are zero before its first step, and once it is broken.
    Float3 force{}, torque{};
    bool broken = false;

    friend bool operator==(const JointReading&, const JointReading&) = default;
};

/// Keeps joint B's angle or travel at `ratio` times joint A's, plus `offset`: gears, a rack, a pulley or a winch. Each
/// joint must be a hinge or a slider. It does nothing while either is broken, and is removed with either.
struct CouplingDef {
    JointId jointA{}, jointB{};
    float ratio = 1;
    float offset = 0;  ///< In B's radians or metres.

    friend bool operator==(const CouplingDef&, const CouplingDef&) = default;
};

/// Gives each joint that the couplings name the id `rename(id)`.
template <class Rename>
void renameJoints(std::vector<CouplingDef>& couplings, const Rename& rename) {
    for (CouplingDef& coupling : couplings) {
        coupling.jointA = rename(coupling.jointA);
        coupling.jointB = rename(coupling.jointB);
    }
}

inline constexpr std::uint32_t kMaxJoints = 1U << 22U;
inline constexpr std::uint32_t kMaxCouplings = 1U << 20U;
inline constexpr std::uint32_t kMaxJointRows = 32;  ///< Limits and drives in one joint.

/// Throws InputError, naming the field, if a world would refuse this joint whatever its bodies.
void validate(const JointDef& joint);
/// Likewise for couplings that name these joints by their places in the list, as the serial of an id.
void validate(std::span<const CouplingDef> couplings, std::span<const JointDef> joints);

/// The limits of the usual joints. Each turns about, or slides along, the frames' X axis.
namespace joints {

/// The place of the range among the limits of a hinge or a slider.
inline constexpr std::uint32_t kRange = 2;

inline std::vector<JointLimit> fixed() {
    return {{}, {.angular = true}};
}
inline std::vector<JointLimit> ball() {
    return {JointLimit{}};
}
inline std::vector<JointLimit> hinge(float min = -kUnlimited, float max = kUnlimited) {
    return {{}, {true, kAxisY | kAxisZ}, {true, kAxisX, min, max}};
}
inline std::vector<JointLimit> slider(float min = -kUnlimited, float max = kUnlimited) {
    return {{false, kAxisY | kAxisZ}, {.angular = true}, {false, kAxisX, min, max}};
}
inline std::vector<JointLimit> distance(float min, float max) {
    return {{false, kAllAxes, min, max}};
}
inline std::vector<JointLimit> coneTwist(float swing, float twist) {
    return {{}, {true, kAxisY | kAxisZ, 0, swing}, {true, kAxisX, -twist, twist}};
}

/// A drive that holds a speed, with up to `maxForce`.
inline JointDrive motor(float velocity, float maxForce, bool angular = true) {
    constexpr float kStiff = 1e5F;
    return {.angular = angular, .velocity = velocity, .damping = kStiff, .maxForce = maxForce, .byAcceleration = true};
}

}  // namespace joints

/// A pose in the world, as seen from a body's frame: what `frameA` and `frameB` want.
Pose relativePose(const Pose& body, const Pose& inWorld);
/// The reverse: a pose in a body's frame, in the world.
Pose composePoses(const Pose& body, const Pose& inBody);

}  // namespace scree
