#include "scenes/io/import/cell_mesh.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "scenes/makers/topology.h"
#include "scree/error.h"

namespace scree {
namespace {

/// Gives all corners in one place the lowest of their points, or cells that were saved apart would fall apart.
/// Unlike `weldedSurface` it allows no gap, since a graded mesh has cells that are tiny beside the whole.
void weld(std::span<const Float3> points, std::vector<u32>& corners) {
    std::map<std::array<float, 3>, u32> lowest;
    const auto lowestAt = [&](u32 corner) -> u32& {
        return lowest.try_emplace({points[corner].x, points[corner].y, points[corner].z}, corner).first->second;
    };
    for (const u32 corner : corners) {
        lowestAt(corner) = std::min(lowestAt(corner), corner);
    }
    std::ranges::transform(corners, corners.begin(), lowestAt);
}

/// A triangle has its last corner twice.
using CellFace = std::array<u32, 4>;

std::span<const CellFace> facesOfCell(CellShape shape) {
    static constexpr auto kPyramid =
        std::to_array<CellFace>({{0, 1, 2, 3}, {0, 1, 4, 4}, {1, 2, 4, 4}, {2, 3, 4, 4}, {3, 0, 4, 4}});
    static constexpr auto kWedge =
        std::to_array<CellFace>({{0, 1, 2, 2}, {3, 4, 5, 5}, {0, 1, 4, 3}, {1, 2, 5, 4}, {2, 0, 3, 5}});
    static constexpr auto kHexahedron =
        std::to_array<CellFace>({{0, 1, 2, 3}, {4, 5, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}});
    if (shape == CellShape::Hexahedron) {
        return kHexahedron;
    }
    return shape == CellShape::Wedge ? kWedge : kPyramid;
}

/// Whether its length, area or volume is lost in rounding.
bool isFlatSimplex(std::span<const Float3> points, std::span<const u32> corners) {
    constexpr double kFlat = 1e-5;
    std::array<glm::dvec3, 3> sides{};
    double longest = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        sides.at(i - 1) = glm::dvec3(toVec3(points[corners[i]])) - glm::dvec3(toVec3(points[corners[0]]));
        for (std::size_t j = 0; j < i; ++j) {
            longest = max<double>(length(toVec3(points[corners[i]]) - toVec3(points[corners[j]])), longest);
        }
    }
    const glm::dvec3 normal = glm::cross(sides[0], sides[1]);
    if (corners.size() == 4) {
        return std::abs(glm::dot(normal, sides[2])) <= kFlat * longest * longest * longest;
    }
    return corners.size() == 3 ? glm::length(normal) <= kFlat * longest * longest : longest == 0;
}

/// Such as "nodes 4, 9, 12, 13, 20 and 7 more".
std::string namesOfTags(std::string_view word, std::span<const std::int64_t> tags) {
    const std::span<const std::int64_t> shown = tags.first(min<std::size_t>(tags.size(), 5));
    return fmt::format("{}{} {}{}", word, tags.size() > 1 ? "s" : "", fmt::join(shown, ", "),
                       shown.size() < tags.size() ? fmt::format(" and {} more", tags.size() - shown.size()) : "");
}

/// The points in order from one end to the other, or none if the segments do not form one open chain.
std::vector<Float3> chainThrough(const std::vector<Float3>& points, std::span<const u32> segments) {
    std::vector<u32> degrees(points.size());
    std::vector<u32> neighbours(points.size());  // Exclusive-ored, so that either gives the other.
    for (std::size_t i = 0; i < segments.size(); ++i) {
        ++degrees[segments[i]];
        neighbours[segments[i]] ^= segments[i ^ 1U];
    }
    auto here = static_cast<u32>(std::ranges::find(degrees, 1) - degrees.begin());
    if (here == points.size() || std::ranges::max(degrees) > 2) {
        return {};
    }
    std::vector<Float3> chain{points[here]};
    for (u32 before = 0; chain.size() == 1 || degrees[here] == 2; chain.push_back(points[here])) {
        before = std::exchange(here, neighbours[here] ^ before);
    }
    return chain.size() == points.size() ? chain : std::vector<Float3>{};
}

std::vector<u32> woundAlike(const std::vector<Float3>& points, std::span<const u32> triangles) {
    WeldedMesh surface{std::vector<Vec3>(points.size())};
    std::ranges::transform(points, surface.points.begin(), toVec3);
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        surface.faces.push_back({triangles[i], triangles[i + 1], triangles[i + 2]});
    }
    windOutward(surface);
    std::vector<u32> wound;
    for (const Face& face : surface.faces) {
        wound.insert(wound.end(), face.begin(), face.end());
    }
    return wound;
}

DeformableDef deformableOfSimplices(std::vector<Float3> points, std::vector<u32> corners, std::size_t cornersEach) {
    if (cornersEach == 4) {
        return {.type = DeformableType::Solid, .points = std::move(points), .tetrahedra = std::move(corners)};
    }
    if (cornersEach == 3) {
        corners = woundAlike(points, corners);
        return {.type = DeformableType::Cloth, .points = std::move(points), .triangles = std::move(corners)};
    }
    if (std::vector<Float3> chain = chainThrough(points, corners); !chain.empty()) {
        return {.type = DeformableType::Rope, .points = std::move(chain)};
    }
    std::vector<float> masses(points.size(), 1 / static_cast<float>(points.size()));
    return {.type = DeformableType::Springs,
            .points = std::move(points),
            .springs = std::move(corners),
            .masses = std::move(masses)};
}

/// Leaves out flat simplices, whose tags go to `flat`, and repeats: Gmsh 2 writes an element once for each group.
std::vector<u32> soundSimplices(std::span<const Float3> points, std::span<const u32> corners,
                                std::span<const std::int64_t> tags, std::vector<std::int64_t>& flat) {
    const std::size_t each = corners.size() / tags.size();
    std::set<std::array<u32, 4>> seen;
    std::vector<u32> sound;
    for (std::size_t i = 0; i < tags.size(); ++i) {
        const std::span<const u32> own = corners.subspan(each * i, each);
        std::array<u32, 4> key{};
        std::ranges::copy(own, key.begin());
        std::ranges::sort(key);
        if (isFlatSimplex(points, own)) {
            flat.push_back(tags[i]);
        } else if (seen.insert(key).second) {
            sound.insert(sound.end(), own.begin(), own.end());
        }
    }
    flat.erase(std::unique(flat.begin(), flat.end()), flat.end());
    return sound;
}

}  // namespace

void CellMesh::addPoint(std::int64_t tag, Float3 position) {
    if (!std::isfinite(position.x + position.y + position.z) || largest(abs(toVec3(position))) > 1e7F) {
        throw InputError(fmt::format("{} {} is not within 1e7 of the origin", pointWord_, tag));
    }
    points_.push_back(position);
    pointTags_.push_back(tag);
}

void CellMesh::addSimplex(std::int64_t tag, std::initializer_list<u32> corners) {
    Simplices& list = simplices_.at(corners.size() - 2);
    if (list.tags.size() == kMaxElementCount) {
        throw InputError(fmt::format("it has more than the {} elements that a world can hold", kMaxElementCount));
    }
    list.corners.insert(list.corners.end(), corners);
    list.tags.push_back(tag);
}

/// Each face is cut from its lowest-numbered corner, so two cells cut the face between them alike, and the triangles
/// are joined to the cell's own lowest corner. Dompierre et al., "How to Subdivide Pyramids, Prisms and Hexahedra into
/// Tetrahedra" (1999).
void CellMesh::addPolyhedron(std::int64_t tag, CellShape shape, std::span<const u32> corners) {
    const u32 apex = std::ranges::min(corners);
    for (const CellFace& places : facesOfCell(shape)) {
        std::vector<u32> face;
        for (const u32 place : places) {
            if (std::ranges::count(face, corners[place]) == 0) {  // Files give wedges as hexahedra with repeats, too.
                face.push_back(corners[place]);
            }
        }
        std::rotate(face.begin(), std::ranges::min_element(face), face.end());
        for (std::size_t i = 2; i < face.size() && face[0] != apex; ++i) {
            addSimplex(tag, {apex, face[0], face[i - 1], face[i]});
        }
    }
}

void CellMesh::addCell(std::int64_t tag, CellShape shape, std::size_t cornerCount, std::span<const u32> nodes) {
    if (nodes.size() < cornerCount) {
        throw InputError(
            fmt::format("{} {} has {} {}s, and needs {}", cellWord_, tag, nodes.size(), pointWord_, cornerCount));
    }
    if (shape == CellShape::Vertex) {
        return;
    }
    if (shape == CellShape::Line) {
        for (std::size_t i = 1; i < cornerCount; ++i) {
            addSimplex(tag, {nodes[i - 1], nodes[i]});
        }
    } else if (shape == CellShape::Polygon) {
        for (std::size_t i = 2; i < cornerCount; ++i) {
            addSimplex(tag, {nodes[0], nodes[i - 1], nodes[i]});
        }
    } else if (shape == CellShape::Tetrahedron) {
        addSimplex(tag, {nodes[0], nodes[1], nodes[2], nodes[3]});
    } else {
        addPolyhedron(tag, shape, nodes.first(cornerCount));
    }
    std::vector<u32>& others =
        simplices_.at(static_cast<std::size_t>(min(shape, CellShape::Tetrahedron)) - 1).otherNodes;
    const std::span<const u32> rest = nodes.subspan(cornerCount);
    others.insert(others.end(), rest.begin(), rest.end());
}

ImportedMesh CellMesh::finish(std::string_view source) const {
    const auto highest =
        std::find_if(simplices_.rbegin(), simplices_.rend(), [](const Simplices& list) { return !list.tags.empty(); });
    if (highest == simplices_.rend()) {
        throw InputError("it has no lines, faces or volumes. Make the mesh before saving it");
    }
    std::vector<std::int64_t> flat;
    std::vector<u32> corners = soundSimplices(points_, highest->corners, highest->tags, flat);
    const std::vector<u32> unwelded = corners;
    weld(points_, corners);
    if (corners.empty()) {
        throw InputError(fmt::format("there is nothing in it but the flat {}", namesOfTags(cellWord_, flat)));
    }
    enum Use : std::uint8_t { kUnused, kBetweenCorners, kWelded, kCorner };
    std::vector<Use> uses(points_.size(), kUnused);
    std::ranges::for_each(highest->otherNodes, [&](u32 node) { uses[node] = kBetweenCorners; });
    std::ranges::for_each(unwelded, [&](u32 node) { uses[node] = kWelded; });
    std::ranges::for_each(corners, [&](u32 node) { uses[node] = kCorner; });
    std::vector<u32> places;
    std::vector<Float3> used;
    std::vector<std::int64_t> unused;
    std::vector<std::int64_t> welded;
    for (std::size_t i = 0; i < points_.size(); ++i) {
        places.push_back(static_cast<u32>(used.size()));
        if (uses[i] == kCorner) {
            used.push_back(points_[i]);
        } else if (uses[i] != kBetweenCorners) {
            (uses[i] == kUnused ? unused : welded).push_back(pointTags_[i]);
        }
    }
    std::ranges::for_each(corners, [&](u32& corner) { corner = places[corner]; });
    ImportedMesh mesh{
        deformableOfSimplices(std::move(used), std::move(corners), highest->corners.size() / highest->tags.size())};
    validate(mesh.deformable);
    if (!flat.empty()) {
        mesh.warnings.push_back(fmt::format("{}: left out the flat {}", source, namesOfTags(cellWord_, flat)));
    }
    if (!welded.empty()) {
        mesh.warnings.push_back(
            fmt::format("{}: joined the {} to earlier ones in the same place, so later points have lower indices",
                        source, namesOfTags(pointWord_, welded)));
    }
    if (!unused.empty()) {
        mesh.warnings.push_back(fmt::format("{}: left out the unused {}, so later points have lower indices", source,
                                            namesOfTags(pointWord_, unused)));
    }
    return mesh;
}

}  // namespace scree
