#include "deformable/store/mesh_checks.h"

#include <fmt/ranges.h>

#include <set>

#include "deformable/store/topology.h"
#include "scree/deformable_properties.h"
#include "validation/requirements.h"
#include "validation/rising_ids.h"

namespace scree {
namespace {

static_assert(kEveryMemberHasARow<DeformableDef, Attachment, PointGrab>,
              "a member needs a row in scree/deformable_properties.h");

void requireIndices(std::span<const u32> indices, std::string_view key, std::size_t count, std::string_view of) {
    for (const u32 index : indices) {
        if (index >= count) {
            throw InputError(fmt::format("\"{}\" has the index {}, and there are {} {}", key, index, count, of));
        }
    }
}

void requireOneEach(std::size_t size, std::string_view key, std::size_t points) {
    if (size != points) {
        throw InputError(
            fmt::format("\"{}\" has {} entries, and needs one for each of the {} points", key, size, points));
    }
}

/// Whether it is so short or thin that its stiffness would be rounding error.
bool isFlat(std::span<const u32> corners, const std::vector<Float3>& rest) {
    constexpr double kLeastLength = 1e-6;
    constexpr double kLeastShare = 1e-6;  // Of its height in its longest edge.
    std::array<glm::dvec3, 3> edges{};
    double longest = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        edges.at(i - 1) = glm::dvec3(toVec3(rest[corners[i]])) - glm::dvec3(toVec3(rest[corners[0]]));
        longest = std::max(longest, glm::length(edges.at(i - 1)));
    }
    const glm::dvec3 normal = glm::cross(edges[0], edges[1]);
    const double share = corners.size() == 3 ? glm::length(normal) / (longest * longest)
                                             : std::abs(glm::dot(normal, edges[2])) / (longest * longest * longest);
    return longest < kLeastLength || (corners.size() > 2 && !(share > kLeastShare));
}

/// `name` is that of one element, and `key` that of their list.
void checkElements(std::span<const u32> indices, std::size_t width, std::string_view name, std::string_view key,
                   const std::vector<Float3>& rest) {
    if (indices.empty() || indices.size() % width != 0) {
        throw InputError(fmt::format("it needs \"{}\", with {} indices each", key, width));
    }
    std::vector<bool> isUsed(rest.size());
    for (std::size_t i = 0; i < indices.size() / width; ++i) {
        const std::span<const u32> corners = indices.subspan(i * width, width);
        for (const u32 corner : corners) {
            if (corner >= rest.size()) {
                throw InputError(
                    fmt::format("{} {} has the index {}, and there are {} points", name, i, corner, rest.size()));
            }
            isUsed[corner] = true;
        }
        if (isFlat(corners, rest)) {
            throw InputError(fmt::format("{} {}, of the points {}, {} at rest", name, i, fmt::join(corners, ", "),
                                         width == 2 ? "has no length" : "is flat"));
        }
    }
    if (const auto unused = std::ranges::find(isUsed, false); unused != isUsed.end()) {
        throw InputError(fmt::format("point {} is in no {}", unused - isUsed.begin(), name));
    }
}

void checkMesh(const DeformableDef& def) {
    if (def.type == DeformableType::Cloth) {
        checkElements(def.triangles, 3, "triangle", "triangles", def.restShape());
    } else if (def.type == DeformableType::Solid) {
        checkElements(def.tetrahedra, 4, "tetrahedron", "tetrahedra", def.restShape());
    } else if (def.type == DeformableType::Springs) {
        checkElements(def.springs, 2, "spring", "springs", def.restShape());
        requireOneEach(def.masses.size(), "masses", def.points.size());
    } else if (def.points.size() < 2) {
        throw InputError("a rope needs at least 2 \"points\"");
    } else {
        checkElements(segmentsOf(def), 2, "segment", "points", def.restShape());
    }
}

void checkHolds(const DeformableDef& def) {
    requireIndices(def.pins, "pins", def.points.size(), "points");
    std::vector<bool> isHeld(def.points.size());
    for (const u32 pin : def.pins) {
        isHeld[pin] = true;
    }
    for (std::size_t i = 0; i < def.attachments.size(); ++i) {
        if (def.attachments[i].points.empty()) {
            throw InputError(fmt::format("attachment {}: it needs \"points\" to hold", i));
        }
        for (const u32 point : def.attachments[i].points) {
            if (point >= isHeld.size() || isHeld[point]) {
                throw InputError(
                    fmt::format("attachment {}: point {} {}", i, point,
                                point >= isHeld.size() ? "does not exist" : "is already pinned or attached"));
            }
            isHeld[point] = true;
        }
    }
}

void requireClosed(const std::vector<u32>& triangles) {
    const soft::HalfEdges edges(triangles);
    for (u32 i = 0; i < triangles.size(); ++i) {
        if (const u32 twin = edges.twins[i]; twin == kNone || triangles[twin] == triangles[i]) {
            throw InputError(fmt::format("\"pressure\" needs a closed cloth, and the edge from point {} to point {} {}",
                                         triangles[i], triangles[soft::nextHalfEdge(i)],
                                         twin == kNone ? "is not between exactly two triangles"
                                                       : "is between triangles that are wound opposite ways"));
        }
    }
}

}  // namespace

void checkRules(const Attachment& attachment) {
    if (!attachment.anchors.empty()) {
        requireOneEach(attachment.anchors.size(), "anchors", attachment.points.size());
    }
}

void checkRules(const DeformableDef& deformable) {
    const std::size_t points = deformable.points.size();
    if (points == 0) {
        return;
    }
    for (const auto& [list, key] :
         {std::pair(&deformable.restPoints, "rest_points"), {&deformable.velocities, "velocities"}}) {
        requireOneEach(list->empty() ? points : list->size(), key, points);
    }
    checkMesh(deformable);
    checkHolds(deformable);
    if (deformable.type != DeformableType::Solid) {
        requireIndices(deformable.torn, "torn", deformable.elementCount(), "elements");
    } else if (!deformable.plasticStrain.empty() && deformable.plasticStrain.size() != 9 * deformable.elementCount()) {
        throw InputError("\"plastic_strain\" needs nine numbers for each tetrahedron");
    } else if (deformable.model) {
        validate(*deformable.model);
    }
    if (deformable.type == DeformableType::Cloth && deformable.pressure != 0) {
        requireClosed(deformable.triangles);
    }
}

void validate(const DeformableDef& deformable) {
    checkProperties(deformable);
    if (deformable.points.empty()) {
        throw InputError("it needs \"points\"");
    }
}

void soft::validateBatch(std::span<const DeformableDef> deformables, const std::function<bool(BodyId)>& bodyExists) {
    validateEach(deformables, "deformable");
    for (std::size_t i = 0; i < deformables.size(); ++i) {
        for (const Attachment& attachment : deformables[i].attachments) {
            if (!bodyExists(attachment.body)) {
                throw InputError(fmt::format("deformable {}: it is attached to body {}, which does not exist", i,
                                             attachment.body.index));
            }
        }
    }
}

void soft::requireRoom(std::size_t deformables, std::size_t points, std::size_t elements) {
    requireAtMost(deformables, kMaxDeformables, "deformables");
    requireAtMost(points, kMaxPointCount, "points");
    requireAtMost(elements, kMaxElementCount, "elements");
}

void soft::validateDeformablesOf(const Snapshot& snapshot) {
    const std::vector<DeformableId>& ids = snapshot.deformableIds;
    requireRisingIds(ids, snapshot.deformables.size(), snapshot.nextDeformableId, "deformable");
    std::size_t points = 0;
    std::size_t elements = 0;
    for (const DeformableDef& def : snapshot.deformables) {
        points += def.points.size();
        elements += def.elementCount();
    }
    requireRoom(ids.size(), points, elements);
    std::set<std::pair<u32, u32>> bodies;
    for (const BodyId id : ids.empty() ? std::span<const BodyId>() : snapshot.ids) {
        bodies.emplace(id.index, id.generation);
    }
    validateBatch(snapshot.deformables, [&](BodyId id) { return bodies.contains({id.index, id.generation}); });
    if (const std::optional<PointGrab>& grab = snapshot.pointGrab) {
        checkProperties(*grab);
        const auto held = std::ranges::find(ids, grab->deformable);
        if (held == ids.end() || grab->point >= snapshot.deformables[held - ids.begin()].points.size()) {
            throw InputError("a snapshot's grab holds a point that does not exist");
        }
    }
}

}  // namespace scree
