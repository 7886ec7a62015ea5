#include "shapes/mesh/mesh_piece.h"

#include <algorithm>

namespace scree {
namespace {

glm::dvec3 crossingOf(const CuttingPlane& plane, glm::dvec3 from, glm::dvec3 to) {
    return glm::mix(from, to, plane.heightOf(from) / (plane.heightOf(from) - plane.heightOf(to)));
}

}  // namespace

Hull pieceHullOf(Points corners) {
    constexpr double kThinnestPiece = 1e-4;
    constexpr double kHullLeeway = 1e-4;
    constexpr std::size_t kManyCorners = 1000;
    const double leeway = corners.size() > kManyCorners ? kHullLeeway : 0;
    return hullOf(std::move(corners), kThinnestPiece, leeway);
}

MeshPiece PieceCutter::whole(TriangleRange triangles) {
    MeshPiece piece{.isShell = triangles.first >= mesh_.closed().end};
    for (u32 t = triangles.first; t < triangles.end; ++t) {
        piece.surface.push_back({mesh_.triangles[t], t});
    }
    Points corners;
    addSurfaceCorners(piece, corners);
    piece.hull = pieceHullOf(std::move(corners));
    return piece;
}

std::optional<MeshPiece> PieceCutter::cut(const MeshPiece& piece, const CuttingPlane& plane, int side) {
    const CuttingPlane kept{plane.normal * static_cast<double>(side), plane.offset * side};
    MeshPiece part{.isShell = piece.isShell};
    for (const MeshPiece::Fragment& fragment : piece.surface) {
        if (!std::ranges::all_of(fragment.corners, [&](u32 corner) { return kept.sideOf(points_[corner]) == 0; })) {
            clip(fragment, kept, part.surface);
            continue;
        }
        const glm::dvec3 outward = piece.isShell ? plane.normal : mesh_.areaVector(mesh_.triangles[fragment.source]);
        if (plane.sideOf(points_[fragment.corners[0]], outward) == side) {
            part.surface.push_back(fragment);
        }
    }
    part.inner = piece.isShell ? Points{} : innerCorners(piece, kept);
    Points corners = part.inner;
    addSurfaceCorners(part, corners);
    if (corners.size() < 3) {
        return std::nullopt;
    }
    part.hull = pieceHullOf(std::move(corners));
    return part;
}

void PieceCutter::clip(const MeshPiece::Fragment& fragment, const CuttingPlane& kept,
                       std::vector<MeshPiece::Fragment>& into) {
    std::array<int, 3> sides{};
    std::ranges::transform(fragment.corners, sides.begin(), [&](u32 corner) { return kept.sideOf(points_[corner]); });
    std::array<u32, 4> polygon{};
    u32 count = 0;
    for (u32 i = 0; i < 3; ++i) {
        const u32 from = fragment.corners.at(i);
        const u32 to = fragment.corners.at((i + 1) % 3);
        if (sides.at(i) >= 0) {
            polygon.at(count++) = from;
        }
        if (sides.at(i) * sides.at((i + 1) % 3) < 0) {
            polygon.at(count++) = static_cast<u32>(points_.size());
            points_.push_back(crossingOf(kept, points_[min(from, to)], points_[max(from, to)]));
        }
    }
    for (u32 i = 2; i < count; ++i) {
        into.push_back({{polygon[0], polygon.at(i - 1), polygon.at(i)}, fragment.source});
    }
}

Points PieceCutter::innerCorners(const MeshPiece& piece, const CuttingPlane& kept) const {
    const Hull& hull = piece.hull;
    Points corners;
    Points onPlane;
    for (const glm::dvec3 point : hull.points) {
        if (kept.sideOf(point) >= 0) {
            (kept.sideOf(point) > 0 ? corners : onPlane).push_back(point);
        }
    }
    if (corners.empty()) {
        return {};
    }
    for (const Hull::Facet& facet : hull.facets) {
        for (u32 i = 0; i < 3; ++i) {
            const glm::dvec3 from = hull.points[facet.corners.at(i)];
            const glm::dvec3 to = hull.points[facet.corners.at((i + 1) % 3)];
            if (kept.sideOf(from) > 0 && kept.sideOf(to) < 0) {
                onPlane.push_back(crossingOf(kept, from, to));
            }
        }
    }
    glm::dvec3 middle(0);
    for (const Points* points : {&corners, &onPlane}) {
        for (const glm::dvec3 point : *points) {
            middle += point / static_cast<double>(corners.size() + onPlane.size());
        }
    }
    corners = piece.inner;
    std::erase_if(corners, [&](glm::dvec3 point) { return kept.sideOf(point) <= 0; });
    // A cut may run along a face of the mesh, so each point is tested a little way into the piece.
    for (const glm::dvec3 point : onPlane) {
        const glm::dvec3 inward = kept.normal + 2.0 * glm::normalize(middle - point);
        if (tree_.encloses(point + inward * (2 * kOnPlane), mesh_.closed())) {
            corners.push_back(point);
        }
    }
    return corners;
}

void PieceCutter::addSurfaceCorners(const MeshPiece& piece, Points& corners) const {
    std::vector<std::pair<u32, u32>> uses;
    for (const MeshPiece::Fragment& fragment : piece.surface) {
        for (const u32 corner : fragment.corners) {
            uses.emplace_back(corner, fragment.source);
        }
    }
    std::ranges::sort(uses);
    constexpr double kSameNormal = 0.9;
    glm::dvec3 lastNormal(0);
    for (std::size_t i = 0; i < uses.size(); ++i) {
        const bool isNew = i == 0 || uses[i].first != uses[i - 1].first;
        const glm::dvec3 point = points_[uses[i].first];
        if (piece.isShell) {
            const glm::dvec3 normal = glm::normalize(mesh_.areaVector(mesh_.triangles[uses[i].second]));
            if (isNew || std::abs(glm::dot(normal, lastNormal)) < kSameNormal) {
                corners.push_back(point + normal * (kShellThickness / 2));
                corners.push_back(point - normal * (kShellThickness / 2));
                lastNormal = normal;
            }
        } else if (isNew) {
            corners.push_back(point);
        }
    }
}

ClearanceProbe PieceCutter::probeToward(const MeshPiece& piece, glm::dvec3 point) const {
    glm::dvec3 foot(kFar);
    for (const auto& [corners, source] : piece.surface) {
        const glm::dvec3 near =
            nearestOnTriangle(point, {points_[corners[0]], points_[corners[1]], points_[corners[2]]});
        foot = glm::distance(point, near) < glm::distance(point, foot) ? near : foot;
    }
    const glm::dvec3 normal = glm::normalize(point - foot);
    const double clearance = std::min(glm::distance(point, foot), kMaxClearance);
    return {foot + normal * clearance, normal, clearance};
}

PieceSample PieceCutter::sample(const MeshPiece& piece) const {
    constexpr u32 kOnSurface = 128;
    constexpr std::size_t kCorners = 64;
    std::vector<double> areaSoFar;
    double area = 0;
    for (const auto& [corners, source] : piece.surface) {
        const auto [a, b, c] = corners;
        areaSoFar.push_back(area += glm::length(glm::cross(points_[b] - points_[a], points_[c] - points_[a])));
    }
    Points samples;
    for (u32 i = 0; i < kOnSurface && area > 0; ++i) {
        const auto place = std::ranges::lower_bound(areaSoFar, area * (i + 0.5) / kOnSurface) - areaSoFar.begin();
        const auto [a, b, c] = piece.surface[place].corners;
        const glm::dvec2 inSquare(scatterOf(i));
        const glm::dvec2 share = inSquare.x + inSquare.y > 1 ? 1.0 - inSquare : inSquare;
        samples.push_back(points_[a] + (points_[b] - points_[a]) * share.x + (points_[c] - points_[a]) * share.y);
    }
    const std::size_t surfaceCount = samples.size();
    // The corners of a shell's hull lie off its surface, and a cut between them and it would part nothing.
    const std::size_t cornerCount = piece.isShell ? 3 * piece.surface.size() : piece.hull.points.size();
    for (std::size_t i = 0; i < cornerCount; i += cornerCount / kCorners + 1) {
        samples.push_back(piece.isShell ? points_[piece.surface[i / 3].corners.at(i % 3)] : piece.hull.points[i]);
    }
    return {std::move(samples), surfaceCount, piece.isShell};
}

}  // namespace scree
