#include <fmt/format.h>

#include <cmath>

#include "collision/tolerances.h"
#include "scree/error.h"
#include "scree/settings.h"

namespace scree {
namespace {

// Within these, masses, inertias and their products stay inside the range of a float.
constexpr float kMinSize = 1e-4F;
constexpr float kMaxSize = 1e5F;
using tolerance::kMaxDistance;
using tolerance::kMaxSpeed;

void requireWithin(const char* field, float value, float low, float high) {
    if (!(value >= low && value <= high)) {
        throw InputError(fmt::format("\"{}\" is {}, and must be from {} to {}", field, value, low, high));
    }
}

void requireWithin(const char* field, Float3 vector, float low, float high) {
    for (const float value : {vector.x, vector.y, vector.z}) {
        requireWithin(field, value, low, high);
    }
}

void validate(const ShapeDef& shape) {
    if (shape.type > ShapeType::Capsule) {
        throw InputError("\"type\" names no shape");
    }
    if (shape.type == ShapeType::Box) {
        requireWithin("half_extents", shape.halfExtents, kMinSize, kMaxSize);
    } else if (shape.type != ShapeType::Plane) {
        requireWithin("radius", shape.radius, kMinSize, kMaxSize);
    }
    if (shape.type == ShapeType::Capsule) {
        requireWithin("half_height", shape.halfHeight, 0, kMaxSize);
    }
}

}  // namespace

void validate(const BodyDef& body) {
    validate(body.shape);
    if (body.motion > Motion::Dynamic) {
        throw InputError("\"motion\" names no kind of motion");
    }
    if (body.shape.type == ShapeType::Plane && body.motion == Motion::Dynamic) {
        throw InputError(R"(a plane has no finite mass, so its "motion" must be "static" or "kinematic")");
    }
    requireWithin("position", body.position, -kMaxDistance, kMaxDistance);
    requireWithin("velocity", body.velocity, -kMaxSpeed, kMaxSpeed);
    requireWithin("angular_velocity", body.angularVelocity, -kMaxSpeed, kMaxSpeed);
    requireWithin("surface_velocity", body.surfaceVelocity, -kMaxSpeed, kMaxSpeed);
    if (body.motion == Motion::Dynamic) {
        requireWithin("density", body.density, 1e-3F, 1e8F);
    }
    requireWithin("friction", body.friction, 0, 1e3F);
    requireWithin("restitution", body.restitution, 0, 1);
    const Rotation q = body.rotation;
    const float length = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (!(length > 1e-6F && length < 1e6F)) {
        throw InputError(fmt::format("\"rotation\" has length {}, and must be a unit quaternion [x, y, z, w]", length));
    }
}

void validate(const PhysicsSettings& settings) {
    requireWithin("gravity", settings.gravity, -1e4F, 1e4F);
    requireWithin("timestep", settings.timestep, 1e-5F, 1);
    requireWithin("substeps", static_cast<float>(settings.substeps), 1, kMaxSubsteps);
}

}  // namespace scree
