#pragma once

// Ropes, cloth, soft solids and networks of springs.

#include <compare>

#include "scree/body.h"

namespace scree {

enum class DeformableType : std::uint8_t { Rope, Cloth, Solid, Springs };

enum class Integrator : std::uint8_t {
    Auto,           ///< Explicit Euler, unless the object is so stiff that the implicit method costs less.
    Implicit,       ///< It takes the scene's substeps at any stiffness, and damps what they cannot resolve.
    ExplicitEuler,  ///< Velocity first. It and Rk4 take as many substeps as keep them stable.
    Rk4
};

/// Points that ride on a body and pull on it. Neither they nor their edges and faces collide with it.
struct Attachment {
    BodyId body;
    std::vector<std::uint32_t> points{};
    std::vector<Float3> anchors{};  ///< Where each is held, in the body's frame. Without them, where it is now.

    friend bool operator==(const Attachment&, const Attachment&) = default;
};

/// SI units, in world space. Each type reads only its own members, which deformable_properties.h names.
struct DeformableDef {
    DeformableType type = DeformableType::Rope;
    std::string name{};

    std::vector<Float3> points{};             ///< A rope joins them in order.
    std::vector<std::uint32_t> triangles{};   ///< Cloth: three indices each.
    std::vector<std::uint32_t> tetrahedra{};  ///< Solid: four indices each, of either handedness.
    std::vector<std::uint32_t> springs{};     ///< Springs: two indices each.
    std::vector<float> masses{};              ///< Springs: one for each point.
    std::vector<Float3> restPoints{};         ///< The unstressed shape. Without them, `points`.
    Float3 velocity{};                        ///< Of all points, unless there are `velocities`.
    std::vector<Float3> velocities{};
    std::vector<std::uint32_t> pins{};  ///< Points that stay where they are.
    std::vector<Attachment> attachments{};

    float radius = 0.01F;                     ///< Rope and springs.
    float thickness = 0.002F;                 ///< Cloth.
    float density = 1000;                     ///< Rope and solid.
    float areaDensity = 0.2F;                 ///< Cloth.
    std::optional<float> youngsModulus{};     ///< Rope and solid: see `modulus`.
    float stretchStiffness = 1000;            ///< Cloth: Young's modulus times thickness.
    float poissonRatio = 0.3F;                ///< Cloth and solid.
    std::optional<float> bendingStiffness{};  ///< Rope and cloth: see `rigidity`.
    float stiffness = 1000;                   ///< Of each spring.
    float damping = 0;                        ///< Seconds. It damps deformation, and leaves rigid motion alone.
    float linearDamping = 0;                  ///< Per second, on every point's velocity.
    std::optional<float> tearStrain{};        ///< Not for a solid. What is stretched by more gives way for good.
    std::optional<float> yieldStress{};       ///< Solid: past this von Mises stress it flows.
    float pressure = 0;                       ///< A closed cloth: inside, above that outside, until it tears.
    float airDrag = 0;                        ///< The drag coefficient of its surface, in air of 1.2 kg/m³.
    Float3 wind{};                            ///< The velocity of that air, to which wind fields add.
    float gravityFactor = 1;

    float friction = 0.5F;
    bool selfCollision = true;
    Filter filter{};
    Integrator integrator = Integrator::Auto;

    std::uint32_t colour = 0;  ///< 0xAARRGGBB. Zero leaves the choice to the renderer.
    Finish finish = Finish::Satin;
    /// Solid: drawn in place of its own surface. It lies among the rest points, and the nearest tetrahedra carry it.
    std::shared_ptr<const Model> model{};

    // What it has been through.
    std::vector<std::uint32_t> torn{};   ///< The triangles, springs or rope segments that have given way.
    std::vector<float> plasticStrain{};  ///< Nine for each tetrahedron: the inverse plastic deformation, by columns.

    [[nodiscard]] float modulus() const { return youngsModulus.value_or(type == DeformableType::Rope ? 1e8F : 1e6F); }
    [[nodiscard]] float rigidity() const { return bendingStiffness.value_or(type == DeformableType::Rope ? 0 : 1e-5F); }
    [[nodiscard]] const std::vector<Float3>& restShape() const { return restPoints.empty() ? points : restPoints; }
    /// Its rope segments, triangles, tetrahedra or springs.
    [[nodiscard]] std::size_t elementCount() const;

    friend bool operator==(const DeformableDef&, const DeformableDef&) = default;
};

inline constexpr std::uint32_t kMaxDeformables = 1U << 16U;
/// These two are for all of a world's deformables together.
inline constexpr std::uint32_t kMaxPointCount = 1U << 22U;
inline constexpr std::uint32_t kMaxElementCount = 1U << 24U;
/// An object that an explicit integrator would need more substeps a second for is refused.
inline constexpr std::uint32_t kMaxExplicitRate = 245'760;

/// Throws InputError, naming the field or the element, if a world would refuse it whatever its bodies and integrator.
void validate(const DeformableDef& deformable);

/// The triangles that bound a solid, anticlockwise from outside, or those of a cloth. Other types have none.
std::vector<std::uint32_t> surfaceOf(const DeformableDef& deformable);
/// The segments of a rope, or the springs of a network, as two indices each. Other types have none.
std::vector<std::uint32_t> segmentsOf(const DeformableDef& deformable);

/// Never used twice in one world, until it is reset.
struct DeformableId {
    std::uint32_t serial = 0;

    friend auto operator<=>(const DeformableId&, const DeformableId&) = default;  // NOLINT(modernize-use-nullptr)
};

struct PointState {
    Float3 position;
    Float3 velocity;
    float mass = 0;
};

/// An object as the last step left it.
struct DeformableReading {
    DeformableId id;
    std::uint32_t firstPoint = 0, pointCount = 0;  ///< Its place among all of the world's points.
    Integrator integrator = Integrator::Auto;      ///< The one in use, which is never Auto.
    std::uint32_t substeps = 0;                    ///< That it took, or zero while it sleeps.
    std::uint32_t torn = 0;                        ///< The elements that have given way.
    double mass = 0;
    double kineticEnergy = 0, elasticEnergy = 0;  ///< Joules.
    double potentialEnergy = 0;                   ///< Of gravity, above the world's origin.
};

/// A damped spring from the points around one point to a target.
struct PointGrab {
    DeformableId deformable;
    std::uint32_t point = 0;
    Float3 target;

    friend bool operator==(const PointGrab&, const PointGrab&) = default;
};

struct DeformableHit {
    DeformableId deformable;
    std::uint32_t nearestPoint = 0;  ///< Of the face or segment that was hit, among the object's own points.
    Float3 point, normal;
    float distance = 0;
};

/// A world's own rows. Each point lies at `position + remainder`, which keeps its precision far from the origin.
struct PointPosition {
    alignas(16) Float3 position;
    alignas(16) Float3 remainder;
};
struct PointVelocity {
    alignas(16) Float3 velocity;
};

/// A point of a frame, in the stream "points".
struct alignas(16) FramePoint {
    Float3 previous;
    float strain = 0;  ///< The largest of the elements around it: their greatest stretch or squeeze, as a share.
    Float3 current;
    float gauge = 0;  ///< As FrameBody::gauge.
};

/// Where an object is in a frame's streams. The stream "torn", which is there if any object can tear, has a word for
/// each of `elementCount()` from `firstElement` on, which is not zero once that has given way.
struct FrameDeformable {
    DeformableId id;
    std::shared_ptr<const DeformableDef> definition;  ///< As it was last made or changed.
    std::uint32_t firstPoint = 0, firstElement = 0;
};
using FrameDeformables = std::vector<FrameDeformable>;

}  // namespace scree
