#include "scenes/io/import/polygons.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <list>

#include "exec/math.h"
#include "scree/error.h"

namespace scree {
namespace {

/// The time for a concave face grows with the square of its corners.
constexpr std::size_t kMostConcaveCorners = 20000;

struct FlatCorner {
    u32 index;
    glm::dvec2 place;
};

/// Twice the signed area, which is positive if the three turn to the left.
double turnOf(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Seen along the axis that is nearest to its normal, from the side at which it runs anticlockwise.
std::vector<FlatCorner> flattened(const Model& model, std::span<const u32> corners) {
    const auto at = [&](std::size_t i) {
        return glm::dvec3(toVec3(model.vertices[corners[i % corners.size()]].position));
    };
    glm::dvec3 normal(0);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        normal += glm::cross(at(i) - at(0), at(i + 1) - at(0));
    }
    const int axis = std::ranges::max(std::array{0, 1, 2}, {}, [&](int each) { return std::abs(normal[each]); });
    std::vector<FlatCorner> flat;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        flat.push_back({corners[i], {at(i)[(axis + 1) % 3] * (normal[axis] < 0 ? -1 : 1), at(i)[(axis + 2) % 3]}});
    }
    return flat;
}

/// Cuts off one triangle after another that holds no other corner (Meisters, "Polygons Have Ears", 1975).
void clipEars(std::list<FlatCorner> ring, std::vector<u32>& triangles) {
    const auto after = [&](auto corner) { return ++corner == ring.end() ? ring.begin() : corner; };
    auto a = ring.begin();
    for (std::size_t misses = 0; ring.size() > 2;) {
        const auto b = after(a);
        const auto c = after(b);
        const auto isInside = [&](const FlatCorner& other) {
            const glm::dvec2 p = other.place;
            return turnOf(a->place, b->place, p) >= 0 && turnOf(b->place, c->place, p) >= 0 &&
                   turnOf(c->place, a->place, p) >= 0 && p != a->place && p != b->place && p != c->place;
        };
        // A face that crosses itself, or has no area, runs out of ears. The rest of it is then cut as it comes.
        const bool isStuck = misses > ring.size();
        if (isStuck || (turnOf(a->place, b->place, c->place) > 0 && std::ranges::none_of(ring, isInside))) {
            triangles.insert(triangles.end(), {a->index, b->index, c->index});
            ring.erase(b);
            misses = isStuck ? misses : 0;
            a = std::prev(a == ring.begin() ? ring.end() : a);  // The cut may have made an ear of `a`.
        } else {
            ++misses;
            a = b;
        }
    }
}

}  // namespace

void appendFace(Model& model, std::span<const u32> corners) {
    const std::size_t count = corners.size();
    const std::vector<FlatCorner> flat = count > 3 ? flattened(model, corners) : std::vector<FlatCorner>();
    bool isConvex = true;
    for (std::size_t i = 0; i < flat.size(); ++i) {
        isConvex = isConvex && turnOf(flat[i].place, flat[(i + 1) % count].place, flat[(i + 2) % count].place) > 0;
    }
    if (isConvex) {
        // A quad that is not quite flat folds least along its shorter diagonal.
        const auto apart = [&](std::size_t i) {
            return squared(toVec3(model.vertices[corners[i]].position) -
                           toVec3(model.vertices[corners[i + 2]].position));
        };
        const std::size_t hub = count == 4 && apart(1) < apart(0) ? 1 : 0;
        for (std::size_t i = 1; i + 1 < count; ++i) {
            model.triangles.insert(model.triangles.end(),
                                   {corners[hub], corners[hub + i], corners[(hub + i + 1) % count]});
        }
    } else if (count <= kMostConcaveCorners) {
        clipEars({flat.begin(), flat.end()}, model.triangles);
    } else {
        throw InputError(
            fmt::format("a concave face has {} corners, and the limit is {}; triangulate it as you export it", count,
                        kMostConcaveCorners));
    }
}

}  // namespace scree
