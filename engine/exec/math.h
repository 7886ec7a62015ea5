#pragma once

// Arithmetic that gives the same bits on the CPU and the GPU: only + - * / sqrt and explicit fma.

#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include "exec/portable.h"
#include "scree/body.h"

namespace scree {

using Vec3 = glm::vec3;
using Quat = glm::quat;

/// Code whose number is a `Real` is written for one float, or for the Lanes of exec/cpu/lanes.h.
template <class Real>
struct VectorOf {
    using Type = Vec3;
};
template <class Real>
using Vec3Of = typename VectorOf<Real>::Type;

/// Stands for infinity where a product or a difference must not become a NaN.
inline constexpr float kFar = 1e30F;
inline constexpr float kFullTurn = 6.2831853F;

/// Unlike std::min and std::max, these give `b` for a NaN in `a` on both backends, so `clamp` can make any float safe
/// to convert to an integer.
template <class T>
SCREE_HD T min(T a, T b) {
    return a < b ? a : b;
}
template <class T>
SCREE_HD T max(T a, T b) {
    return a > b ? a : b;
}
template <class T>
SCREE_HD T clamp(T value, T low, T high) {
    return min(max(value, low), high);
}

SCREE_HD float mad(float a, float b, float c) {
    return fmaf(a, b, c);
}
SCREE_HD float abs(float value) {
    return fabsf(value);
}
SCREE_HD float sqrt(float value) {
    return sqrtf(value);
}
// These names hide the C library's, so a double would otherwise be narrowed in silence.
float abs(double) = delete;
float sqrt(double) = delete;
SCREE_HD float square(float value) {
    return value * value;
}
SCREE_HD float signOf(float value) {
    return value < 0 ? -1.0F : 1.0F;
}
SCREE_HD float select(bool condition, float a, float b) {
    return condition ? a : b;
}
SCREE_HD bool inAnyLane(bool condition) {
    return condition;
}

SCREE_HD Vec3 mad(Vec3 a, float b, Vec3 c) {
    return {mad(a.x, b, c.x), mad(a.y, b, c.y), mad(a.z, b, c.z)};
}
SCREE_HD Vec3 abs(Vec3 v) {
    return {abs(v.x), abs(v.y), abs(v.z)};
}
SCREE_HD Vec3 min(Vec3 a, Vec3 b) {
    return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
SCREE_HD Vec3 max(Vec3 a, Vec3 b) {
    return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
SCREE_HD Vec3 clamp(Vec3 value, Vec3 low, Vec3 high) {
    return min(max(value, low), high);
}
SCREE_HD Vec3 select(bool condition, Vec3 a, Vec3 b) {
    return {condition ? a.x : b.x, condition ? a.y : b.y, condition ? a.z : b.z};
}
SCREE_HD float largest(Vec3 v) {
    return max(max(v.x, v.y), v.z);
}
SCREE_HD float smallest(Vec3 v) {
    return min(min(v.x, v.y), v.z);
}
/// Whether no component is farther from zero than the limit. A NaN is not within any.
SCREE_HD bool isWithin(Vec3 v, float limit) {
    return abs(v.x) <= limit && abs(v.y) <= limit && abs(v.z) <= limit;
}
SCREE_HD float dot(Vec3 a, Vec3 b) {
    return mad(a.x, b.x, mad(a.y, b.y, a.z * b.z));
}
SCREE_HD Vec3 cross(Vec3 a, Vec3 b) {
    return {mad(a.y, b.z, -(a.z * b.y)), mad(a.z, b.x, -(a.x * b.z)), mad(a.x, b.y, -(a.y * b.x))};
}
SCREE_HD float squared(Vec3 v) {
    return dot(v, v);
}
SCREE_HD float length(Vec3 v) {
    return sqrt(squared(v));
}

/// `v` normalised, or `otherwise` if it is too short for that.
SCREE_HD Vec3 directionOr(Vec3 v, Vec3 otherwise) {
    const float size = squared(v);
    return size > 1e-30F ? v * (1 / sqrt(size)) : otherwise;
}

/// `v`, shortened to `limit` if it is longer.
SCREE_HD Vec3 limitLength(Vec3 v, float limit) {
    const float size = length(v);
    return size > limit ? v * (limit / size) : v;
}

/// The part of `v` at right angles to a unit vector.
SCREE_HD Vec3 perpendicular(Vec3 v, Vec3 direction) {
    return mad(direction, -dot(v, direction), v);
}

/// The arctangent of y / x, from -pi to pi, to within 3e-7.
SCREE_HD float angleOf(float y, float x) {
    constexpr float kQuarter = 1.5707963F;
    const float ratio = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-30F);
    // Past tan(pi / 8), count from the diagonal. The series then needs only seven terms.
    const bool isSteep = ratio > 0.41421356F;
    const float t = isSteep ? (ratio - 1) / (ratio + 1) : ratio;
    const float s = -t * t;
    const float tail = mad(s, mad(s, mad(s, 1.0F / 13, 1.0F / 11), 1.0F / 9), 1.0F / 7);
    float angle = mad(t, mad(s, mad(s, mad(s, tail, 0.2F), 1.0F / 3), 1), isSteep ? kQuarter / 2 : 0);
    angle = abs(y) > abs(x) ? kQuarter - angle : angle;
    return (x < 0 ? 2 * kQuarter - angle : angle) * signOf(y);
}

/// A pseudo-random point of the unit cube, hashed from the number.
SCREE_HD Vec3 scatterOf(u32 number) {
    const u32 bits = scramble(number);
    return Vec3{bits & 1023U, bits >> 10U & 1023U, bits >> 20U & 1023U} * (1.0F / 1024);
}

/// The three lowest bits, each as 0 or 1.
SCREE_HD Vec3 bitsOf(u32 number) {
    return {number & 1U, number >> 1U & 1U, number >> 2U & 1U};
}

/// One of the eight corners of the cube from -1 to 1.
SCREE_HD Vec3 cubeCorner(u32 number) {
    return bitsOf(number) * 2.0F - 1.0F;
}

/// A body's axes in world space.
struct Axes {
    Vec3 x, y, z;

    [[nodiscard]] SCREE_HD Vec3 toWorld(Vec3 v) const { return mad(x, v.x, mad(y, v.y, z * v.z)); }
    [[nodiscard]] SCREE_HD Vec3 toLocal(Vec3 v) const { return {dot(x, v), dot(y, v), dot(z, v)}; }
};

SCREE_HD Axes axesOf(Quat q) {
    const float x = q.x + q.x;
    const float y = q.y + q.y;
    const float z = q.z + q.z;
    return {{1 - mad(q.y, y, q.z * z), mad(q.x, y, q.w * z), mad(q.x, z, -(q.w * y))},
            {mad(q.x, y, -(q.w * z)), 1 - mad(q.x, x, q.z * z), mad(q.y, z, q.w * x)},
            {mad(q.x, z, q.w * y), mad(q.y, z, -(q.w * x)), 1 - mad(q.x, x, q.y * y)}};
}

SCREE_HD Quat unit(Quat q) {
    const float scale = 1 / sqrt(mad(q.x, q.x, mad(q.y, q.y, mad(q.z, q.z, q.w * q.w))));
    return {q.w * scale, q.x * scale, q.y * scale, q.z * scale};
}

SCREE_HD Quat inverse(Quat q) {
    return {q.w, -q.x, -q.y, -q.z};
}

/// The rotation `first`, followed by `second`.
SCREE_HD Quat compose(Quat second, Quat first) {
    const Vec3 a{second.x, second.y, second.z};
    const Vec3 b{first.x, first.y, first.z};
    const Vec3 v = mad(a, first.w, mad(b, second.w, cross(a, b)));
    return {mad(second.w, first.w, -dot(a, b)), v.x, v.y, v.z};
}

/// The rotation that a rotation vector stands for, up to a half turn.
SCREE_HD Quat turnBy(Vec3 angles) {
    constexpr float kLimit = 2.4674011F;  // (pi / 2) squared
    Vec3 half = angles * 0.5F;
    float s = squared(half);
    if (s > kLimit) {
        half *= sqrt(kLimit / s);
        s = kLimit;
    }
    const float sinc = mad(s, mad(s, mad(s, mad(s, 1.0F / 362880, -1.0F / 5040), 1.0F / 120), -1.0F / 6), 1);
    const float cosine = mad(s, mad(s, mad(s, mad(s, 1.0F / 40320, -1.0F / 720), 1.0F / 24), -0.5F), 1);
    return {cosine, half.x * sinc, half.y * sinc, half.z * sinc};
}

/// The rotation that a rotation vector of any length stands for.
SCREE_HD Quat longTurnBy(Vec3 angles) {
    const float angle = length(angles);
    return turnBy(angle > 3 ? angles * (mad(-kFullTurn, floorf(angle / kFullTurn + 0.5F), angle) / angle) : angles);
}

/// The half extents, along another frame's axes, of a box that has these axes in that frame.
SCREE_HD Vec3 spanOf(const Axes& axes, Vec3 half) {
    return Axes{abs(axes.x), abs(axes.y), abs(axes.z)}.toWorld(half);
}

/// A symmetric 3x3 matrix.
template <class Real>
struct SymmetricOf {
    using Vector = Vec3Of<Real>;
    Real xx, yy, zz, xy, xz, yz;

    SCREE_HD Vector operator*(Vector v) const {
        return {dot(Vector{xx, xy, xz}, v), dot(Vector{xy, yy, yz}, v), dot(Vector{xz, yz, zz}, v)};
    }
    SCREE_HD SymmetricOf operator*(Real s) const { return {xx * s, yy * s, zz * s, xy * s, xz * s, yz * s}; }
    SCREE_HD SymmetricOf operator+(const SymmetricOf& o) const {
        return {xx + o.xx, yy + o.yy, zz + o.zz, xy + o.xy, xz + o.xz, yz + o.yz};
    }
};
using Symmetric = SymmetricOf<float>;

/// The x for which `m * x` is `b`, for a positive definite `m`. It takes no determinant, which could underflow.
SCREE_HD Vec3 solve(const Symmetric& m, Vec3 b) {
    const float yx = m.xy / m.xx;
    const float zx = m.xz / m.xx;
    const float pivotY = max(mad(-yx, m.xy, m.yy), 1e-6F * m.yy);
    const float coupling = mad(-zx, m.xy, m.yz);
    const float zy = coupling / pivotY;
    const float pivotZ = max(mad(-zy, coupling, mad(-zx, m.xz, m.zz)), 1e-6F * m.zz);
    const float restY = mad(-yx, b.x, b.y);
    const float z = mad(-zy, restY, mad(-zx, b.x, b.z)) / pivotZ;
    const float y = mad(-zy, z, restY / pivotY);
    return {mad(-zx, z, mad(-yx, y, b.x / m.xx)), y, z};
}

/// The velocity that a unit impulse gives a body at the end of `arm`.
SCREE_HD Symmetric pointResponse(float inverseMass, const Symmetric& inverseInertia, Vec3 arm) {
    const Vec3 x{0, arm.z, -arm.y};
    const Vec3 y{-arm.z, 0, arm.x};
    const Vec3 z{arm.y, -arm.x, 0};
    const Vec3 turnX = inverseInertia * x;
    const Vec3 turnY = inverseInertia * y;
    return {inverseMass + dot(x, turnX),
            inverseMass + dot(y, turnY),
            inverseMass + dot(z, inverseInertia * z),
            dot(y, turnX),
            dot(z, turnX),
            dot(z, turnY)};
}

/// The tensor that is `diagonal` in the frame of `axes`.
SCREE_HD Symmetric tensorInWorld(const Axes& axes, Vec3 diagonal) {
    const Vec3 x{axes.x.x, axes.y.x, axes.z.x};
    const Vec3 y{axes.x.y, axes.y.y, axes.z.y};
    const Vec3 z{axes.x.z, axes.y.z, axes.z.z};
    return {dot(x * diagonal, x), dot(y * diagonal, y), dot(z * diagonal, z),
            dot(x * diagonal, y), dot(x * diagonal, z), dot(y * diagonal, z)};
}

/// With the normal they form a right-handed frame: u x v = normal.
template <class Real>
struct TangentsOf {
    Vec3Of<Real> u, v;
};
using Tangents = TangentsOf<float>;

/// Duff et al., "Building an Orthonormal Basis, Revisited" (2017).
template <class Real = float>
SCREE_HD TangentsOf<Real> tangentsOf(Vec3Of<Real> n) {
    const Real sign = select(n.z < 0, -1.0F, 1.0F);
    const Real a = -1 / (sign + n.z);
    const Real b = n.x * n.y * a;
    return {{mad(sign * n.x, n.x * a, 1), sign * b, -sign * n.x}, {b, mad(n.y, n.y * a, sign), -n.y}};
}

SCREE_HD Vec3 toVec3(Float3 v) {
    return {v.x, v.y, v.z};
}
SCREE_HD Float3 toFloat3(Vec3 v) {
    return {v.x, v.y, v.z};
}
SCREE_HD Quat toQuat(Rotation q) {
    return {q.w, q.x, q.y, q.z};
}
SCREE_HD Rotation toRotation(Quat q) {
    return {q.x, q.y, q.z, q.w};
}

}  // namespace scree
