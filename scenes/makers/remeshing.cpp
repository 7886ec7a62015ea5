#include "scenes/makers/remeshing.h"

#include <algorithm>

#include "scenes/makers/editable_surface.h"
#include "scenes/makers/topology.h"

namespace scree {
namespace {

/// The cosine of the angle past which an edge is a crease, and a turn in a crease is a corner.
constexpr float kSharpTurn = 0.75F;
// As shares of the spacing.
constexpr float kLongEdge = 1.4F;
constexpr float kShortEdge = 0.75F;
constexpr float kTinyEdge = 0.35F;

/// One for an equilateral triangle, and zero for one without area.
float evennessOf(const Facet& f) {
    const float sides = squared(f[1] - f[0]) + squared(f[2] - f[1]) + squared(f[0] - f[2]);
    return 3.4641016F * length(areaNormal(f) / max(sides, 1e-30F));
}

/// Whether a triangle that changes shape would turn over or lose its area. One that had hardly any faces no way.
bool folds(const Facet& before, const Facet& after) {
    constexpr float kSliver = 0.02F;
    return evennessOf(before) > kSliver &&
           (evennessOf(after) <= kSliver || dot(unitNormal(before), unitNormal(after)) < 0.3F);
}

/// A triangle whose corners are in line has no normal to judge it by, and goes with the face on its longest side.
bool isSmoothEdge(const WeldedMesh& surface, const SurfaceEdge& edge) {
    const std::array sides{surface.facet(surface.faces[edge.faces[0]]), surface.facet(surface.faces[edge.faces[1]])};
    const auto isInLine = [](const Facet& f) { return evennessOf(f) < 1e-4F; };
    const auto leansOnEdge = [&](const Facet& f) {
        return isInLine(f) && squared(surface.points[edge.to] - surface.points[edge.from]) >=
                                  largest({squared(f[1] - f[0]), squared(f[2] - f[1]), squared(f[0] - f[2])});
    };
    return std::ranges::any_of(sides, isInLine) ? std::ranges::any_of(sides, leansOnEdge)
                                                : dot(unitNormal(sides[0]), unitNormal(sides[1])) > kSharpTurn;
}

class Remesher {
public:
    Remesher(EditableSurface mesh, const FacetTree& target, float spacing)
        : mesh_(std::move(mesh)), target_(target), creases_(creaseSegments()), spacing_(spacing) {}

    WeldedMesh run() {
        constexpr int kRounds = 8;
        constexpr int kRoundsToSettle = 3;
        // Slivers go first, since splitting them would make many more.
        flipEdges();
        collapseShortEdges();
        for (int round = 0; round < kRounds; ++round) {
            if (round < kRounds - kRoundsToSettle) {
                splitLongEdges();
                collapseShortEdges();
            }
            flipEdges();
            for (u32 point = 0; point < mesh_.pointCount(); ++point) {
                relax(point);
            }
        }
        flipEdges();
        return mesh_.result();
    }

private:
    enum class Freedom : std::uint8_t { Corner, OnCrease, Free };
    struct Link {
        float length;
        u32 a, b;
    };

    /// The edges whose lengths are between the two, the shortest first.
    [[nodiscard]] std::vector<Link> linksBetween(float least, float most) const {
        std::vector<Link> links;
        for (u32 a = 0; a < mesh_.pointCount(); ++a) {
            for (const u32 b : mesh_.neighboursOf(a)) {
                if (const float size = length(mesh_.at(b) - mesh_.at(a)); a < b && size >= least && size < most) {
                    links.push_back({size, a, b});
                }
            }
        }
        std::ranges::stable_sort(links, {}, &Link::length);
        return links;
    }

    [[nodiscard]] std::vector<Facet> creaseSegments() const {
        std::vector<Facet> segments;
        for (u32 a = 0; a < mesh_.pointCount(); ++a) {
            for (const u32 b : mesh_.creasesAt(a)) {
                if (a < b) {
                    segments.push_back({mesh_.at(a), mesh_.at(b), mesh_.at(b)});
                }
            }
        }
        return segments;
    }

    [[nodiscard]] Freedom freedomOf(u32 point) const {
        const std::vector<u32> ends = mesh_.creasesAt(point);
        if (ends.size() != 2) {
            return ends.empty() ? Freedom::Free : Freedom::Corner;
        }
        const Vec3 in = directionOr(mesh_.at(point) - mesh_.at(ends[0]), Vec3(0));
        const Vec3 out = directionOr(mesh_.at(ends[1]) - mesh_.at(point), Vec3(0));
        return dot(in, out) > kSharpTurn ? Freedom::OnCrease : Freedom::Corner;
    }

    [[nodiscard]] Facet facetWith(u32 face, u32 point, Vec3 place) const {
        Facet facet = mesh_.facet(face);
        facet.at(std::ranges::find(mesh_.face(face), point) - mesh_.face(face).begin()) = place;
        return facet;
    }

    /// Whether a face of the point, other than those that it shares with `partner`, would fold if it moved.
    [[nodiscard]] bool wouldFold(u32 point, Vec3 place, u32 partner = ~0U) const {
        return std::ranges::any_of(mesh_.facesAt(point), [&](u32 face) {
            return std::ranges::count(mesh_.face(face), partner) == 0 &&
                   folds(mesh_.facet(face), facetWith(face, point, place));
        });
    }

    void splitLongEdges() {
        for (bool found = true; found;) {
            const std::vector<Link> links = linksBetween(kLongEdge * spacing_, kFar);
            for (std::size_t i = links.size(); i-- > 0;) {
                mesh_.split(links[i].a, links[i].b);
            }
            found = !links.empty();
        }
    }

    void collapseShortEdges() {
        for (bool changed = true; changed;) {
            changed = false;
            for (const Link& link : linksBetween(0, kShortEdge * spacing_)) {
                changed = tryCollapse(link.a, link.b) || tryCollapse(link.b, link.a) || changed;
            }
        }
    }

    bool tryCollapse(u32 from, u32 into) {
        const float size = length(mesh_.at(from) - mesh_.at(into));
        if (mesh_.facesAt(from).empty() || mesh_.facesAt(into).empty() || size >= kShortEdge * spacing_) {
            return false;
        }
        const bool isTiny = size < kTinyEdge * spacing_;
        const Freedom own = freedomOf(from);
        const Freedom other = freedomOf(into);
        const bool keepsFeatures = own == Freedom::Free || (own == Freedom::OnCrease && mesh_.isCrease(from, into));
        if (own < other || !(keepsFeatures || isTiny)) {
            return false;
        }
        const Vec3 place = own == other && keepsFeatures ? 0.5F * (mesh_.at(from) + mesh_.at(into)) : mesh_.at(into);
        const auto stretches = [&](u32 point) {
            return std::ranges::any_of(mesh_.neighboursOf(point), [&](u32 neighbour) {
                return length(mesh_.at(neighbour) - place) > kLongEdge * spacing_;
            });
        };
        if ((!isTiny && (stretches(from) || stretches(into))) || wouldFold(from, place, into) ||
            wouldFold(into, place, from) || !mesh_.canCollapse(from, into)) {
            return false;
        }
        mesh_.collapse(from, into);
        mesh_.move(into, place);
        return true;
    }

    void flipEdges() {
        for (u32 a = 0; a < mesh_.pointCount(); ++a) {
            for (const u32 b : mesh_.neighboursOf(a)) {
                if (a < b && !mesh_.isCrease(a, b) && gainsByFlip(a, b)) {
                    mesh_.flip(a, b);
                }
            }
        }
    }

    [[nodiscard]] bool gainsByFlip(u32 a, u32 b) const {
        const std::vector<u32> faces = mesh_.facesOn(a, b);
        const u32 c = mesh_.cornerOpposite(faces[0], a, b);
        const u32 d = mesh_.cornerOpposite(faces[1], a, b);
        const std::array before{mesh_.facet(faces[0]), mesh_.facet(faces[1])};
        const std::array after{facetWith(faces[0], b, mesh_.at(d)), facetWith(faces[1], a, mesh_.at(c))};
        const auto worst = [](const std::array<Facet, 2>& pair) {
            return min(evennessOf(pair[0]), evennessOf(pair[1]));
        };
        const auto flatness = [](const std::array<Facet, 2>& pair) {
            return dot(unitNormal(pair[0]), unitNormal(pair[1]));
        };
        return worst(after) > 1.01F * worst(before) && flatness(after) >= min(flatness(before), 0.5F) &&
               mesh_.facesOn(c, d).empty();
    }

    /// Slides a point towards the middle of its neighbours, along its crease or over the surface.
    void relax(u32 point) {
        const Freedom freedom = freedomOf(point);
        if (mesh_.facesAt(point).empty() || freedom == Freedom::Corner) {
            return;
        }
        const Vec3 from = mesh_.at(point);
        std::optional<FacetTree::Nearest> found;
        if (freedom == Freedom::OnCrease) {
            const std::vector<u32> ends = mesh_.creasesAt(point);
            const Vec3 along = directionOr(mesh_.at(ends[1]) - mesh_.at(ends[0]), Vec3(0));
            const Vec3 middle = 0.5F * (mesh_.at(ends[0]) + mesh_.at(ends[1]));
            found = creases_.nearest(from + along * dot(middle - from, along), spacing_);
        } else {
            Vec3 normal(0);
            Vec3 moment(0);
            float area = 1e-30F;
            for (const u32 face : mesh_.facesAt(point)) {
                const Facet facet = mesh_.facet(face);
                normal += areaNormal(facet);
                moment += (middleOf(facet) - from) * length(areaNormal(facet));
                area += length(areaNormal(facet));
            }
            normal = directionOr(normal, Vec3(0));
            // The middles of the faces lie only two thirds of the way to the neighbours.
            found = target_.nearest(from + perpendicular(moment * (1.5F / area), normal), spacing_, normal);
        }
        if (found && !wouldFold(point, found->point)) {
            mesh_.move(point, found->point);
        }
    }

    EditableSurface mesh_;
    const FacetTree& target_;
    FacetTree creases_;
    float spacing_;
};

}  // namespace

WeldedMesh remeshed(WeldedMesh surface, float spacing) {
    const FacetTree target(surface.facets());
    std::vector<u32> patches =
        patchesOf(surface, [&](const SurfaceEdge& edge) { return edge.faceCount == 2 && isSmoothEdge(surface, edge); });
    return Remesher({std::move(surface), std::move(patches)}, target, spacing).run();
}

WeldedMesh remeshedOnto(WeldedMesh rough, const FacetTree& target, float spacing) {
    std::vector<u32> patches(rough.faces.size());
    return Remesher({std::move(rough), std::move(patches)}, target, spacing).run();
}

}  // namespace scree
