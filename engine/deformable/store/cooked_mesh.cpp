#include "deformable/store/cooked_mesh.h"

#include <numeric>

namespace scree::soft {
namespace {

template <class T>
u32 countOf(const std::vector<T>& items) {
    return static_cast<u32>(items.size());
}

/// Adds the items with their points renumbered, and returns the copies.
template <class T>
std::span<T> appendShifted(std::vector<T>& all, const std::vector<T>& items, u32 firstPoint, u32 firstTearFlag) {
    all.insert(all.end(), items.begin(), items.end());
    const std::span<T> added = std::span(all).last(items.size());
    for (T& item : added) {
        for (u32& point : item.points) {
            point += firstPoint;
        }
        if constexpr (requires { item.element; }) {
            item.element += item.element == kNone ? 0 : firstTearFlag;
        }
    }
    return added;
}

/// `visitAll(add)` calls `add(point, item)` for each item, the same each time.
template <class VisitAll>
ListsOfPoints listByPoint(std::size_t points, const VisitAll& visitAll) {
    ListsOfPoints lists{std::vector<u32>(points + 1), {}};
    visitAll([&](u32 point, u32 /*item*/) { ++lists.first[point + 1]; });
    std::partial_sum(lists.first.begin(), lists.first.end(), lists.first.begin());
    lists.items.resize(lists.first.back());
    std::vector<u32> next = lists.first;
    visitAll([&](u32 point, u32 item) { lists.items[next[point]++] = item; });
    return lists;
}

template <class Element>
u32 roomForCorners(const std::vector<Element>& elements) {
    return (countOf(elements) + kTileSize - 1) / kTileSize * kTileSize * Element::kCorners;
}

template <class Element>
bool writesCorner(const Element& /*element*/, u32 /*corner*/) {
    return true;
}
bool writesCorner(const Shell& shell, u32 corner) {
    return corner < 3 || (shell.leastArea > 0 && shell.points.at(corner) != shell.points[0]);
}

}  // namespace

void CookedMesh::append(const CookedMesh& other) {
    const u32 firstPoint = countOf(rest);
    Object object = other.objects.front();
    object.points = {firstPoint, firstPoint + countOf(other.rest)};
    object.elements = {elementCount(), elementCount() + other.elementCount()};
    object.firstOfKind =
        object.isSolid() ? countOf(tetrahedra) : (object.kind == ElementKind::Shell ? countOf(shells) : countOf(links));
    object.firstBend = countOf(bends);
    object.firstTearFlag = tearFlagCount;
    object.firstPrimitive = countOf(primitives);
    appendShifted(links, other.links, firstPoint, tearFlagCount);
    appendShifted(bends, other.bends, firstPoint, tearFlagCount);
    appendShifted(shells, other.shells, firstPoint, tearFlagCount);
    appendShifted(tetrahedra, other.tetrahedra, firstPoint, tearFlagCount);
    for (Primitive& primitive : appendShifted(primitives, other.primitives, firstPoint, tearFlagCount)) {
        primitive.object = countOf(objects);
        for (u32& twin : primitive.twins) {
            twin += twin == kNone ? 0 : 4 * object.firstPrimitive;
        }
    }
    rest.insert(rest.end(), other.rest.begin(), other.rest.end());
    masses.insert(masses.end(), other.masses.begin(), other.masses.end());
    tearFlagCount += other.tearFlagCount;
    objects.push_back(object);
}

ListsOfPoints cornersOfPoints(const CookedMesh& mesh) {
    return listByPoint(mesh.rest.size(), [&](const auto& add) {
        u32 first = 0;
        const auto addAll = [&]<class Element>(const std::vector<Element>& elements) {
            for (u32 index = 0; index < elements.size(); ++index) {
                for (u32 i = 0; i < Element::kCorners; ++i) {
                    if (writesCorner(elements[index], i)) {
                        add(elements[index].points.at(i),
                            first + CornerForces::placeOf(index, Element::kCorners) + kTileSize * i);
                    }
                }
            }
            first += roomForCorners(elements);
        };
        addAll(mesh.links);
        addAll(mesh.bends);
        addAll(mesh.shells);
        addAll(mesh.tetrahedra);
    });
}

ListsOfPoints primitivesOfPoints(const CookedMesh& mesh) {
    return listByPoint(mesh.rest.size(), [&](const auto& add) {
        for (u32 i = 0; i < mesh.primitives.size(); ++i) {
            for (u32 corner = 0; corner < (mesh.primitives[i].isSegment() ? 2 : 3); ++corner) {
                add(mesh.primitives[i].points.at(corner), i);
            }
        }
    });
}

Elements elementsOf(const CookedMesh& mesh) {
    const u32 firstBend = roomForCorners(mesh.links);
    const u32 firstShell = firstBend + roomForCorners(mesh.bends);
    return {mesh.links.data(),
            mesh.bends.data(),
            mesh.shells.data(),
            mesh.tetrahedra.data(),
            firstBend,
            firstShell,
            firstShell + roomForCorners(mesh.shells)};
}

u32 cornerCountOf(const CookedMesh& mesh) {
    return elementsOf(mesh).firstTetrahedronCorner + roomForCorners(mesh.tetrahedra);
}

}  // namespace scree::soft
