#include "scenes/edit/fracture.h"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/edit/extents.h"
#include "scenes/edit/grouping.h"
#include "scenes/edit/transformation.h"
#include "scenes/samples/kit.h"

namespace scree {
namespace {

using Point = glm::dvec3;

/// All points whose dot product with the unit normal is at most the level.
struct HalfSpace {
    Point normal;
    double level;

    [[nodiscard]] double heightOf(Point point) const { return glm::dot(normal, point) - level; }
};

/// A convex solid, as the corners of each face in their order round it.
class Polyhedron {
public:
    /// Distances below the tolerance count as zero.
    Polyhedron(const Footprint& box, double tolerance) : tolerance_(tolerance) {
        for (const std::array<u32, 4> face :
             {std::array{0U, 1U, 3U, 2U}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}}) {
            std::ranges::transform(face, std::back_inserter(faces_.emplace_back()),
                                   [&](u32 corner) { return Point(glm::mix(box.low, box.high, bitsOf(corner))); });
        }
    }

    void clip(const HalfSpace& kept) {
        const auto any = [&](const auto& holds) {
            return std::ranges::any_of(faces_, [&](const auto& face) { return std::ranges::any_of(face, holds); });
        };
        if (!any([&](Point corner) { return kept.heightOf(corner) > tolerance_; })) {
            return;
        }
        if (!any([&](Point corner) { return kept.heightOf(corner) < -tolerance_; })) {
            return faces_.clear();
        }
        std::vector<Point> cap;
        for (std::vector<Point>& face : faces_) {
            face = clipped(face, kept, cap);
        }
        sortRound(cap, kept.normal);
        faces_.push_back(std::move(cap));
        std::erase_if(faces_, [](const auto& face) { return face.size() < 3; });
    }

    [[nodiscard]] std::vector<Point> corners() const {
        std::vector<Point> all;
        for (const std::vector<Point>& face : faces_) {
            std::ranges::for_each(face, [&](Point corner) { addOnce(all, corner); });
        }
        return all;
    }

private:
    void addOnce(std::vector<Point>& points, Point point) const {
        if (std::ranges::none_of(points, [&](Point other) { return glm::distance(other, point) <= tolerance_; })) {
            points.push_back(point);
        }
    }

    /// Sutherland and Hodgman's method. The corners that lie in the plane are added to `cap`.
    std::vector<Point> clipped(const std::vector<Point>& face, const HalfSpace& kept, std::vector<Point>& cap) const {
        std::vector<Point> rest;
        for (std::size_t i = 0; i < face.size(); ++i) {
            const Point next = face[(i + 1) % face.size()];
            const double from = kept.heightOf(face[i]);
            const double to = kept.heightOf(next);
            if (from <= tolerance_) {
                rest.push_back(face[i]);
            }
            if (std::abs(from) <= tolerance_) {
                addOnce(cap, face[i]);
            } else if (std::abs(to) > tolerance_ && from * to < 0) {
                addOnce(cap, rest.emplace_back(glm::mix(face[i], next, from / (from - to))));
            }
        }
        return rest;
    }

    static void sortRound(std::vector<Point>& points, Point normal) {
        Point middle(0);
        for (const Point point : points) {
            middle += point / static_cast<double>(points.size());
        }
        const Tangents across = tangentsOf(Vec3(normal));
        std::ranges::sort(points, {}, [&](Point point) {
            return angleOf(dot(Vec3(point - middle), across.v), dot(Vec3(point - middle), across.u));
        });
    }

    std::vector<std::vector<Point>> faces_;
    double tolerance_;
};

struct ConvexPiece {
    Polyhedron solid;
    Footprint box;
    std::vector<HalfSpace> sides;
};

/// Cutting a box down by the planes of its triangles leaves whole faces, with no corners along their diagonals.
ConvexPiece convexPieceOf(const ChildShape& piece, double tolerance) {
    Model surface;
    surface.append(*modelOf(piece.shape), piece.pose);
    Footprint box;
    for (const Model::Vertex& vertex : surface.vertices) {
        box.add(vertex.position, 0);
    }
    ConvexPiece made{{box, tolerance}, box, {}};
    for (std::size_t i = 0; i < surface.triangles.size(); i += 3) {
        const auto at = [&](std::size_t k) {
            return Point(toVec3(surface.vertices[surface.triangles[i + k]].position));
        };
        const Point normal = glm::cross(at(1) - at(0), at(2) - at(0));
        // The plane of a sliver is mostly rounding.
        if (glm::length(normal) > 100 * tolerance * (glm::distance(at(0), at(1)) + glm::distance(at(0), at(2)))) {
            made.solid.clip(
                made.sides.emplace_back(HalfSpace{glm::normalize(normal), glm::dot(glm::normalize(normal), at(0))}));
        }
    }
    return made;
}

/// Evenly at random in the pieces' boxes, and kept if they are in the piece.
std::vector<Point> sitesIn(std::span<const ConvexPiece> pieces, u32 count, Random& random) {
    constexpr u32 kTriesForEach = 1000;
    std::vector<float> volumesSoFar;
    for (const ConvexPiece& piece : pieces) {
        const Vec3 size = piece.box.high - piece.box.low;
        volumesSoFar.push_back((volumesSoFar.empty() ? 0 : volumesSoFar.back()) + size.x * size.y * size.z);
    }
    std::vector<Point> sites;
    for (u32 tries = 0; sites.size() < count && tries < kTriesForEach * count; ++tries) {
        const ConvexPiece& piece =
            pieces[std::ranges::lower_bound(volumesSoFar, random.between(0, volumesSoFar.back())) -
                   volumesSoFar.begin()];
        const Point site = glm::mix(piece.box.low, piece.box.high, toVec3(random.inCube(0.5F)) + 0.5F);
        if (std::ranges::all_of(piece.sides, [&](const HalfSpace& side) { return side.heightOf(site) < 0; })) {
            sites.push_back(site);
        }
    }
    return sites;
}

/// The part of each piece that is nearer to this site than to any other, about the site.
std::vector<ChildShape> cellAround(Point site, std::vector<Point> others, std::span<const ConvexPiece> pieces) {
    // The nearest cut away the most, and leave little for the rest to test.
    std::ranges::stable_sort(others, {}, [&](Point other) { return glm::distance(other, site); });
    std::vector<ChildShape> parts;
    for (const ConvexPiece& piece : pieces) {
        Polyhedron cell = piece.solid;
        for (const Point other : others) {
            if (other != site) {
                const Point normal = glm::normalize(other - site);
                cell.clip({normal, glm::dot(normal, 0.5 * (site + other))});
            }
        }
        std::vector<Float3> corners;
        std::ranges::transform(cell.corners(), std::back_inserter(corners),
                               [&](Point corner) { return tidied(corner - site); });
        if (corners.size() >= 4) {
            parts.push_back({makeHull(std::move(corners))});
        }
    }
    return parts;
}

std::vector<BodyDef> shardsOf(BodyDef whole, u32 count, Random& random) {
    if (whole.shape.type == ShapeType::Plane) {
        return {};
    }
    std::vector<ConvexPiece> pieces;
    for (const ChildShape& piece : convexPiecesOf(whole.shape)) {
        pieces.push_back(convexPieceOf(piece, 1e-6 * boundOf(whole.shape)));
    }
    const std::vector<Point> sites = pieces.empty() ? std::vector<Point>() : sitesIn(pieces, count, random);
    whole.motion = Motion::Dynamic;
    whole.name += whole.name.empty() ? "" : " shard";
    std::vector<BodyDef> shards;
    for (const Point site : sites) {
        if (std::vector<ChildShape> parts = cellAround(site, sites, pieces); !parts.empty()) {
            shards.push_back(
                pieceOf(whole, parts.size() == 1 ? parts[0].shape : makeCompound(parts), {toFloat3(site), {}}));
            // Until they part, only their shades show the cracks.
            shards.back().colour =
                whole.colour == 0 ? 0 : (whole.colour & 0xFF000000U) | (varied(whole.colour, random) & 0xFFFFFFU);
        }
    }
    return shards;
}

}  // namespace

ItemSet fracture(Scene& scene, const ItemSet& items, u32 shards, u64 seed) {
    constexpr std::size_t kMostInAll = 50'000;
    if (shards < 2 || shards > kMostShards || shards * ofKind(items, ItemType::Body).size() > kMostInAll) {
        throw InputError(
            fmt::format("a body breaks into 2 to {} shards, and a selection into at most {}", kMostShards, kMostInAll));
    }
    Random random(seed);
    ItemSet made = splitBodies(scene, items, [&](const BodyDef& body) { return shardsOf(body, shards, random); });
    if (made.empty()) {
        throw InputError("select a body to fracture");
    }
    return made;
}

}  // namespace scree
