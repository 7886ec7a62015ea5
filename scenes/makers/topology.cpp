#include "scenes/makers/topology.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace scree {
namespace {

/// Union-find, in which each member also knows whether it is the reverse of its root.
class SignedSets {
public:
    explicit SignedSets(std::size_t count) : parent_(count), reversed_(count) {
        std::iota(parent_.begin(), parent_.end(), 0U);
    }

    std::pair<u32, bool> rootOf(u32 member) {
        bool reversed = false;
        for (; parent_[member] != member; member = parent_[member]) {
            reversed_[member] = reversed_[member] != reversed_[parent_[member]];
            parent_[member] = parent_[parent_[member]];
            reversed = reversed != reversed_[member];
        }
        return {member, reversed};
    }

    void join(u32 a, u32 b, bool opposed = false) {
        const auto [rootA, reversedA] = rootOf(a);
        const auto [rootB, reversedB] = rootOf(b);
        if (rootA != rootB) {
            parent_[max(rootA, rootB)] = min(rootA, rootB);
            reversed_[max(rootA, rootB)] = (reversedA != reversedB) != opposed;
        }
    }

    /// A number for each member, counted from zero in the order of the sets' first members.
    std::vector<u32> labels() {
        std::vector<u32> labels(parent_.size());
        for (u32 i = 0, count = 0; i < labels.size(); ++i) {
            const u32 root = rootOf(i).first;
            labels[i] = root == i ? count++ : labels[root];
        }
        return labels;
    }

private:
    std::vector<u32> parent_;
    std::vector<bool> reversed_;
};

bool runsAlong(const Face& face, const SurfaceEdge& edge) {
    return face[(std::ranges::find(face, edge.from) - face.begin() + 1) % 3] == edge.to;
}

/// Each sheet of faces takes the winding that most of them have.
void windAlike(WeldedMesh& surface, const std::vector<SurfaceEdge>& edges) {
    SignedSets sheets(surface.faces.size());
    for (const SurfaceEdge& edge : edges) {
        if (const auto [a, b] = edge.faces; edge.faceCount == 2) {
            sheets.join(a, b, runsAlong(surface.faces[a], edge) == runsAlong(surface.faces[b], edge));
        }
    }
    std::vector<int> votes(surface.faces.size());
    for (u32 i = 0; i < surface.faces.size(); ++i) {
        const auto [root, reversed] = sheets.rootOf(i);
        votes[root] += reversed ? 1 : -1;
    }
    for (u32 i = 0; i < surface.faces.size(); ++i) {
        if (const auto [root, reversed] = sheets.rootOf(i); reversed != (votes[root] > 0)) {
            std::swap(surface.faces[i][1], surface.faces[i][2]);
        }
    }
}

struct SurfacePart {
    AxisBox extent;
    double volume = 0;
    bool isOpen = false;
};

/// Whether the part is the wall of a hollow in the largest one.
bool linesHollow(const SurfacePart& part, const SurfacePart& outer) {
    return !outer.isOpen && part.volume * outer.volume < 0 && smallest(part.extent.low - outer.extent.low) > 0 &&
           smallest(outer.extent.high - part.extent.high) > 0;
}

}  // namespace

std::vector<SurfaceEdge> edgesOf(const WeldedMesh& surface) {
    std::vector<std::pair<u64, u32>> sides;
    for (u32 i = 0; i < 3 * surface.faces.size(); ++i) {
        const u32 a = surface.faces[i / 3][i % 3];
        const u32 b = surface.faces[i / 3][(i + 1) % 3];
        sides.emplace_back(u64{min(a, b)} << 32U | max(a, b), i / 3);
    }
    std::ranges::sort(sides);
    std::vector<SurfaceEdge> edges;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const auto [ends, face] = sides[i];
        if (i == 0 || sides[i - 1].first != ends) {
            edges.push_back({static_cast<u32>(ends >> 32U), static_cast<u32>(ends), 0, {face, face}});
        }
        edges.back().faces[1] = face;
        ++edges.back().faceCount;
    }
    return edges;
}

std::vector<u32> patchesOf(const WeldedMesh& surface, const std::function<bool(const SurfaceEdge&)>& join) {
    SignedSets patches(surface.faces.size());
    for (const SurfaceEdge& edge : edgesOf(surface)) {
        if (join(edge)) {
            patches.join(edge.faces[0], edge.faces[1]);
        }
    }
    return patches.labels();
}

std::vector<SurfaceEdge> openEdgesOf(const WeldedMesh& surface) {
    std::vector<SurfaceEdge> edges = edgesOf(surface);
    std::erase_if(edges, [](const SurfaceEdge& edge) { return edge.faceCount % 2 == 0; });
    return edges;
}

void dropRepeatedFaces(WeldedMesh& surface) {
    std::set<Face> seen;
    std::erase_if(surface.faces, [&](Face face) {
        std::ranges::sort(face);
        return !seen.insert(face).second;
    });
}

u32 windOutward(WeldedMesh& surface) {
    const std::vector<SurfaceEdge> edges = edgesOf(surface);
    windAlike(surface, edges);
    SignedSets joined(surface.points.size());
    for (const SurfaceEdge& edge : edges) {
        joined.join(edge.from, edge.to);
    }
    const std::vector<u32> partOf = joined.labels();
    std::vector<SurfacePart> parts(*std::ranges::max_element(partOf) + 1);
    for (const SurfaceEdge& edge : edges) {
        SurfacePart& part = parts[partOf[edge.from]];
        part.extent.add(surface.points[edge.from]);
        part.extent.add(surface.points[edge.to]);
        part.isOpen = part.isOpen || edge.faceCount % 2 == 1;
    }
    for (const Face& face : surface.faces) {
        SurfacePart& part = parts[partOf[face[0]]];
        part.volume += dot(surface.points[face[0]] - part.extent.low, areaNormal(surface.facet(face)));
    }
    const SurfacePart& outer =
        *std::ranges::max_element(parts, {}, [](const SurfacePart& part) { return std::abs(part.volume); });
    for (Face& face : surface.faces) {
        const SurfacePart& part = parts[partOf[face[0]]];
        if (!part.isOpen && (part.volume < 0) != linesHollow(part, outer)) {
            std::swap(face[1], face[2]);
        }
    }
    return static_cast<u32>(parts.size());
}

}  // namespace scree
