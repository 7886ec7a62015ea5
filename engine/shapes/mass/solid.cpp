#include "shapes/mass/solid.h"

#include <algorithm>
#include <numbers>

#include "shapes/geometry.h"
#include "shapes/mesh/solid_mesh.h"

namespace scree {
namespace {

constexpr Chord kNoChord{1, 0};

/// Narrows the chord to where `start + t * rate` lies between two values.
Chord withinSlab(Chord chord, double start, double rate, double low, double high) {
    if (rate == 0) {
        return start < low || start > high ? kNoChord : chord;
    }
    const double toLow = (low - start) / rate;
    const double toHigh = (high - start) / rate;
    return {std::max(chord.from, std::min(toLow, toHigh)), std::min(chord.to, std::max(toLow, toHigh))};
}

/// Narrows the chord to where a t² + 2 b t + c is negative, which must be one stretch of it.
Chord withinQuadric(Chord chord, double a, double b, double c) {
    const auto isInside = [&](double t) { return (a * t + 2 * b) * t + c <= 0; };
    if (!(chord.from < chord.to) || (isInside(chord.from) && isInside(chord.to))) {
        return chord;
    }
    const double discriminant = b * b - a * c;
    if (!(discriminant > 0)) {
        return kNoChord;
    }
    // This form of the roots stays exact as `a` goes to zero.
    const double q = b < 0 ? std::sqrt(discriminant) - b : -b - std::sqrt(discriminant);
    const double remote = a == 0 ? std::copysign(kFar, q) : q / a;
    const Chord inside{isInside(chord.from) ? chord.from : (b < 0 ? c / q : remote),
                       isInside(chord.to) ? chord.to : (b < 0 ? remote : c / q)};
    return inside.from >= chord.from && inside.to <= chord.to ? inside : kNoChord;
}

Chord chordOfBall(const Segment& s, double height, double radius) {
    const glm::dvec3 start = s.origin - glm::dvec3(0, height, 0);
    return withinQuadric({0, 1}, glm::dot(s.step, s.step), glm::dot(start, s.step),
                         glm::dot(start, start) - radius * radius);
}

Chord chordOfFrustum(const Segment& s, const Frustum& f) {
    if (!(f.high > f.low)) {
        return kNoChord;
    }
    const double slope = (f.topRadius - f.radius) / (f.high - f.low);
    const glm::dvec3 start{s.origin.x, f.radius + slope * (s.origin.y - f.low), s.origin.z};
    const glm::dvec3 step{s.step.x, slope * s.step.y, s.step.z};
    const auto product = [](glm::dvec3 u, glm::dvec3 v) { return u.x * v.x - u.y * v.y + u.z * v.z; };
    return withinQuadric(withinSlab({0, 1}, s.origin.y, s.step.y, f.low, f.high), product(step, step),
                         product(start, step), product(start, start));
}

template <class ChordOf>
Solid convexSolid(const MassSums& sums, glm::dvec3 half, ChordOf chordOf) {
    return {sums, {}, {-half, half}, [=](const Segment& segment, std::vector<Chord>& chords) {
                if (const Chord chord = chordOf(segment); chord.from < chord.to) {
                    chords.push_back(chord);
                }
            }};
}

Solid boxSolid(glm::dvec3 half) {
    return convexSolid(MassSums::ofBox(half), half, [=](const Segment& s) {
        Chord chord{0, 1};
        for (int i = 0; i < 3; ++i) {
            chord = withinSlab(chord, s.origin[i], s.step[i], -half[i], half[i]);
        }
        return chord;
    });
}

Solid frustumSolid(double radius, double topRadius, double halfHeight) {
    const double widest = std::max(radius, topRadius);
    const Frustum frustum{-halfHeight, halfHeight, radius, topRadius};
    return convexSolid(MassSums::ofFrustum(radius, topRadius, halfHeight), {widest, halfHeight, widest},
                       [=](const Segment& s) { return chordOfFrustum(s, frustum); });
}

Solid roundSolid(double radius, double topRadius, double halfHeight) {
    const double widest = std::max(radius, topRadius);
    const Frustum side = Frustum::betweenBalls(radius, topRadius, halfHeight);
    return convexSolid(
        MassSums::ofRound(radius, topRadius, halfHeight), {widest, halfHeight + widest, widest}, [=](const Segment& s) {
            Chord whole = kNoChord;
            for (const Chord part : {chordOfBall(s, -halfHeight, radius), chordOfBall(s, halfHeight, topRadius),
                                     chordOfFrustum(s, side)}) {
                whole =
                    part.from < part.to ? Chord{std::min(whole.from, part.from), std::max(whole.to, part.to)} : whole;
            }
            return whole;
        });
}

/// Calls `visit(chord, winding)` for the stretches of a segment that closed triangles wind around.
template <class Visit>
void visitWoundChords(const TriangleTree& tree, const Segment& segment, const Visit& visit) {
    std::vector<TriangleTree::Crossing> crossings = tree.crossings(segment.origin, segment.step, -kFar, kFar);
    std::ranges::sort(crossings, {}, [](const TriangleTree::Crossing& c) { return std::pair(c.at, c.entries); });
    int winding = 0;
    for (std::size_t i = 1; i < crossings.size(); ++i) {
        winding += crossings[i - 1].entries;
        const Chord chord{std::max(crossings[i - 1].at, 0.0), std::min(crossings[i].at, 1.0)};
        if (winding > 0 && chord.from < chord.to) {
            visit(chord, winding);
        }
    }
}

Solid enclosedSolid(const Points& points, std::span<const TriangleIndices> triangles, bool mayOverlap) {
    Solid solid{MassSums::ofSurface(points, triangles)};
    for (const TriangleIndices& t : triangles) {
        std::ranges::for_each(t, [&](u32 corner) { solid.box.add(points[corner]); });
    }
    const auto tree = std::make_shared<const TriangleTree>(points, triangles);
    solid.addChords = [tree](const Segment& segment, std::vector<Chord>& chords) {
        visitWoundChords(*tree, segment, [&](Chord chord, int /*winding*/) { chords.push_back(chord); });
    };
    if (mayOverlap) {
        constexpr u32 kSegments = 28657;
        sweepBox(solid.box, kSegments, 0, [&](const Segment& segment, double volume) {
            visitWoundChords(*tree, segment, [&](Chord chord, int winding) {
                addChord(solid.sums, segment, chord, volume * (1 - winding));
            });
        });
    }
    return solid;
}

Solid hullSolid(const Hull& hull) {
    std::vector<TriangleIndices> triangles(hull.facets.size());
    std::ranges::transform(hull.facets, triangles.begin(), &Hull::Facet::corners);
    return enclosedSolid(hull.points, triangles, false);
}

Solid meshSolid(const ShapeSource& source) {
    SolidMesh mesh = solidMeshOf(source.points, source.triangles);
    for (glm::dvec3& point : mesh.points) {
        point = mesh.centre + point * mesh.size;
    }
    const std::span<const TriangleIndices> triangles(mesh.triangles);
    Solid solid = enclosedSolid(mesh.points, triangles.first(mesh.closed().end), mesh.mayOverlap);
    for (const auto& [a, b, c] : triangles.subspan(mesh.closed().end)) {
        solid.shell.addPlate(mesh.points[a], mesh.points[b], mesh.points[c], kShellThickness * mesh.size);
    }
    return solid;
}

}  // namespace

Solid solidOf(const ShapeDef& shape) {
    const ShapeSource* source = sourceOf(shape);
    switch (shape.type) {
        case ShapeType::Box:
            return boxSolid(toVec3(shape.halfExtents));
        case ShapeType::Plane:
        case ShapeType::Sphere:
        case ShapeType::Capsule:
            return roundSolid(shape.radius, shape.radius, shape.type == ShapeType::Capsule ? shape.halfHeight : 0);
        case ShapeType::Cylinder:
        case ShapeType::Cone:
            return frustumSolid(source->radius, source->topRadius, source->halfHeight);
        case ShapeType::TaperedCapsule:
            return roundSolid(source->radius, source->topRadius, source->halfHeight);
        default:
            return movesAsItsHull(*source) ? hullSolid(*shape.geometry->form(true).hull) : meshSolid(*source);
    }
}

void sweepBox(const Box3d& box, u32 count, u32 seed, const std::function<void(const Segment&, double)>& visit) {
    const glm::dvec3 size = box.high - box.low;
    const int along = size.x <= std::min(size.y, size.z) ? 0 : (size.y <= size.z ? 1 : 2);
    const int u = (along + 1) % 3;
    const int v = (along + 2) % 3;
    const glm::dvec2 shift = glm::dvec2(scatterOf(seed)) + 3e-4;
    Segment segment{box.low, glm::dvec3(0)};
    segment.step[along] = size[along];
    for (u32 i = 0; i < count; ++i) {
        segment.origin[u] = box.low[u] + size[u] * (i + shift.x) / count;
        segment.origin[v] = box.low[v] + size[v] * glm::fract(i * std::numbers::phi + shift.y);
        visit(segment, size.x * size.y * size.z / count);
    }
}

}  // namespace scree
