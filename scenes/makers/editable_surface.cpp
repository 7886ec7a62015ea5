#include "scenes/makers/editable_surface.h"

#include <algorithm>

namespace scree {
namespace {

constexpr u32 kRemovedFace = ~0U;

bool hasCorner(const Face& face, u32 point) {
    return face[0] == point || face[1] == point || face[2] == point;
}

}  // namespace

EditableSurface::EditableSurface(WeldedMesh surface, std::vector<u32> patches)
    : surface_(std::move(surface)), patches_(std::move(patches)), facesAt_(surface_.points.size()) {
    for (u32 i = 0; i < 3 * surface_.faces.size(); ++i) {
        facesAt_[face(i / 3)[i % 3]].push_back(i / 3);
    }
}

std::vector<u32> EditableSurface::facesOn(u32 a, u32 b) const {
    std::vector<u32> found = facesAt_[a];
    std::erase_if(found, [&](u32 index) { return !hasCorner(face(index), b); });
    return found;
}

std::vector<u32> EditableSurface::neighboursOf(u32 point) const {
    std::vector<u32> found;
    found.reserve(facesAt_[point].size() + 1);
    for (const u32 index : facesAt_[point]) {
        for (const u32 corner : face(index)) {
            if (corner != point && std::ranges::find(found, corner) == found.end()) {
                found.push_back(corner);
            }
        }
    }
    return found;
}

u32 EditableSurface::cornerOpposite(u32 index, u32 a, u32 b) const {
    return face(index)[0] ^ face(index)[1] ^ face(index)[2] ^ a ^ b;
}

bool EditableSurface::isCrease(u32 a, u32 b) const {
    u32 count = 0;
    u32 difference = 0;
    for (const u32 index : facesAt_[a]) {
        if (hasCorner(face(index), b)) {
            ++count;
            difference ^= patches_[index];
        }
    }
    return count != 2 || difference != 0;
}

std::vector<u32> EditableSurface::creasesAt(u32 point) const {
    std::vector<u32> found = neighboursOf(point);
    std::erase_if(found, [&](u32 other) { return !isCrease(point, other); });
    return found;
}

bool EditableSurface::canCollapse(u32 a, u32 b) const {
    const std::vector<u32> shared = facesOn(a, b);
    const std::vector<u32> aroundA = neighboursOf(a);
    const auto common = std::ranges::count_if(
        neighboursOf(b), [&](u32 other) { return std::ranges::find(aroundA, other) != aroundA.end(); });
    if (shared.empty() || common != std::ssize(shared) || (shared.size() == 2 && isOnRim(a) && isOnRim(b))) {
        return false;
    }
    // The corner opposite must not be left with no face, or with two that lie back to back.
    return std::ranges::all_of(shared, [&](u32 index) {
        const u32 corner = cornerOpposite(index, a, b);
        return facesAt_[corner].size() > (isOnRim(corner) ? 1 : 3);
    });
}

void EditableSurface::replaceCorner(u32 index, u32 from, u32 to) {
    std::ranges::replace(surface_.faces[index], from, to);
    std::erase(facesAt_[from], index);
    facesAt_[to].push_back(index);
}

void EditableSurface::split(u32 a, u32 b) {
    const u32 middle = pointCount();
    surface_.points.push_back(0.5F * (at(a) + at(b)));
    facesAt_.emplace_back();
    for (const u32 index : facesOn(a, b)) {
        Face half = face(index);
        std::ranges::replace(half, a, middle);
        for (const u32 corner : half) {
            facesAt_[corner].push_back(static_cast<u32>(surface_.faces.size()));
        }
        surface_.faces.push_back(half);
        patches_.push_back(patches_[index]);
        replaceCorner(index, b, middle);
    }
}

void EditableSurface::collapse(u32 from, u32 into) {
    for (const u32 index : facesOn(from, into)) {
        for (const u32 corner : face(index)) {
            std::erase(facesAt_[corner], index);
        }
        patches_[index] = kRemovedFace;
    }
    while (!facesAt_[from].empty()) {
        replaceCorner(facesAt_[from].back(), from, into);
    }
}

void EditableSurface::flip(u32 a, u32 b) {
    const std::vector<u32> shared = facesOn(a, b);
    const u32 first = cornerOpposite(shared[0], a, b);
    replaceCorner(shared[0], b, cornerOpposite(shared[1], a, b));
    replaceCorner(shared[1], a, first);
}

WeldedMesh EditableSurface::result() const {
    WeldedMesh kept{surface_.points};
    for (u32 index = 0; index < surface_.faces.size(); ++index) {
        if (patches_[index] != kRemovedFace) {
            kept.faces.push_back(face(index));
        }
    }
    kept.dropUnusedPoints();
    return kept;
}

}  // namespace scree
