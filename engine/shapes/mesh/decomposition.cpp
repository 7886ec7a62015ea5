#include "shapes/mesh/decomposition.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <utility>

#include "shapes/mass/mass_sums.h"
#include "shapes/mesh/mesh_piece.h"

namespace scree {
namespace {

std::vector<Box3d> boxesOfProbes(const std::vector<ClearanceProbe>& probes) {
    std::vector<Box3d> boxes(probes.size());
    std::ranges::transform(probes, boxes.begin(), [](const ClearanceProbe& p) {
        return Box3d{p.position, p.position};
    });
    return boxes;
}

class Decomposer {
public:
    explicit Decomposer(const SolidMesh& mesh)
        : mesh_(mesh),
          tree_(mesh.points, mesh.triangles),
          probes_(clearanceProbesOf(mesh, tree_)),
          probeTree_(boxesOfProbes(probes_)),
          cutter_(mesh, tree_) {}

    ConvexPieces run() {
        for (const TriangleRange solid : mesh_.solids) {
            start(solid);
        }
        if (mesh_.hasShell()) {
            start(mesh_.open());
        }
        for (u32 cuts = 0; !worstFirst_.empty(); ++cuts) {
            ConcavePiece next = std::move(concave_[worstFirst_.top().second]);
            worstFirst_.pop();
            if (cuts < kMaxCuts) {
                split(next);
            } else {
                done_.isWithinTolerance = false;
                done_.hulls.push_back(std::move(next.piece.hull));
            }
        }
        mergeNeighbours();
        return std::move(done_);
    }

private:
    struct ConcavePiece {
        MeshPiece piece;
        std::vector<u32> suspects;  ///< The probes that are not yet known to lie outside its hull.
        std::vector<ClearanceProbe> intruded;
        u32 idleCuts;  ///< How many cuts in a row have taken next to nothing off it.
    };

    void start(TriangleRange triangles) {
        MeshPiece piece = cutter_.whole(triangles);
        const std::vector<u32> suspects = probeTree_.overlapping(Box3d::around(piece.hull.points));
        judge(std::move(piece), suspects, 0);
    }

    /// Gathers a sample of the probes within the piece's hull, and leaves the rest to be tested against smaller,
    /// simpler hulls. A probe over some other piece says nothing of where to cut this one, so only its position is
    /// returned.
    Points findIntruded(ConcavePiece& concave, const std::vector<u32>& suspects) const {
        constexpr std::size_t kOwnSamples = 40;
        constexpr std::size_t kOtherSamples = 8;
        const Hull& hull = concave.piece.hull;
        const Box3d box = Box3d::around(hull.points);
        Points others;
        for (const u32 index : suspects) {
            const ClearanceProbe& probe = probes_[index];
            const bool wantsMore = concave.intruded.size() < kOwnSamples;
            if (!box.contains({probe.position, probe.position}) || (wantsMore && !hull.contains(probe.position))) {
                continue;
            }
            concave.suspects.push_back(index);
            if (wantsMore && hull.contains(probe.foot() - probe.normal * (4 * kOnPlane))) {
                concave.intruded.push_back(probe);
            } else if (wantsMore && others.size() < kOtherSamples) {
                others.push_back(probe.position);
            }
        }
        return others;
    }

    void judge(MeshPiece piece, const std::vector<u32>& suspects, u32 idleCuts) {
        ConcavePiece concave{std::move(piece), {}, {}, idleCuts};
        Points strays = findIntruded(concave, suspects);
        if (concave.intruded.empty() && strays.empty()) {
            strays = pointsStandingOut(concave.piece.hull, mesh_, tree_);
            if (strays.empty()) {
                done_.hulls.push_back(std::move(concave.piece.hull));
                return;
            }
        }
        // With no surface of its own it cannot be both matter and free space: it is a film that a cut has left on a
        // face.
        if (concave.piece.surface.empty()) {
            return;
        }
        for (const glm::dvec3 point : concave.intruded.empty() ? strays : Points{}) {
            concave.intruded.push_back(cutter_.probeToward(concave.piece, point));
        }
        const auto depthOf = [&](const ClearanceProbe& probe) {
            return concave.piece.hull.exitDistance(probe.position, probe.normal);
        };
        std::vector<double> depths(concave.intruded.size());
        std::ranges::transform(concave.intruded, depths.begin(), depthOf);
        const auto deepest = std::ranges::max_element(depths);
        std::swap(concave.intruded[0], concave.intruded[deepest - depths.begin()]);
        worstFirst_.emplace(*deepest, concave_.size());
        concave_.push_back(std::move(concave));
    }

    /// The choice of a cut rests on samples and can be wrong, so a piece that does not shrink is simply halved.
    void split(const ConcavePiece& concave) {
        constexpr u32 kMaxIdleCuts = 2;
        constexpr double kIdleShare = 0.999;
        const MeshPiece& piece = concave.piece;
        const PieceSample sample = cutter_.sample(piece);
        const CuttingPlane plane =
            (concave.idleCuts < kMaxIdleCuts ? chooseCut(sample, concave.intruded) : std::nullopt)
                .value_or(halvingCut(sample));
        const double volume = MassSums::ofHull(piece.hull).volume;
        for (const int side : {-1, 1}) {
            if (std::optional<MeshPiece> part = cutter_.cut(piece, plane, side)) {
                // A shell's thickness reaches past the cut.
                const double reach = piece.isShell ? kShellThickness : 2 * kOnPlane;
                std::vector<u32> suspects = concave.suspects;
                std::erase_if(suspects, [&](u32 i) { return side * plane.heightOf(probes_[i].position) < -reach; });
                const bool wasIdle = MassSums::ofHull(part->hull).volume > kIdleShare * volume;
                judge(std::move(*part), suspects, wasIdle ? concave.idleCuts + 1 : 0);
            }
        }
    }

    /// Tests the middles of a few chords between two hulls, which spares making most of the joint hulls that would
    /// fail.
    [[nodiscard]] bool chordsKeepToTheMesh(const Hull& a, const Hull& b) const {
        constexpr u32 kChords = 24;
        const double reach = 0.5 * kMaxClearance + mesh_.skin();
        for (u32 i = 0; i < kChords; ++i) {
            const glm::dvec3 middle =
                0.5 * (a.points[scramble(2 * i) % a.points.size()] + b.points[scramble(2 * i + 1) % b.points.size()]);
            if (!tree_.comesWithin(reach, middle) && !tree_.encloses(middle, mesh_.closed())) {
                return false;
            }
        }
        return true;
    }

    /// Moves `from` into `into`, if their joint hull adds little and contains no probe.
    bool merge(Hull& into, Hull& from) const {
        if (!chordsKeepToTheMesh(into, from)) {
            return false;
        }
        Points corners = into.points;
        corners.insert(corners.end(), from.points.begin(), from.points.end());
        const Box3d box = Box3d::around(corners);
        Hull joint = pieceHullOf(std::move(corners));
        constexpr double kMaxGrowth = 1.05;
        if (MassSums::ofHull(joint).volume >
                kMaxGrowth * (MassSums::ofHull(into).volume + MassSums::ofHull(from).volume) ||
            probeTree_.findIf([&](const Box3d& other) { return other.overlaps(box); },
                              [&](u32 index) { return joint.contains(probes_[index].position); }) ||
            !pointsStandingOut(joint, mesh_, tree_).empty()) {
            return false;
        }
        into = std::move(joint);
        from = {};
        return true;
    }

    /// Mends the cuts that ran on through matter that did not need them, such as a flat floor.
    void mergeNeighbours() {
        std::vector<Hull>& hulls = done_.hulls;
        std::vector<Box3d> boxes(hulls.size());
        std::ranges::transform(hulls, boxes.begin(),
                               [](const Hull& hull) { return Box3d::around(hull.points).widened(2 * kOnPlane); });
        const BoundsTree neighbours(boxes);
        std::vector<u32> triedBy(hulls.size(), kNone);
        for (u32 i = 0; i < hulls.size(); ++i) {
            // A hull only grows, so a merge that has failed need not be tried again.
            std::vector<u32> members(hulls[i].points.empty() ? 0 : 1, i);
            for (std::size_t m = 0; m < members.size(); ++m) {
                for (const u32 j : neighbours.overlapping(boxes[members[m]])) {
                    if (j > i && !hulls[j].points.empty() && std::exchange(triedBy[j], i) != i &&
                        merge(hulls[i], hulls[j])) {
                        members.push_back(j);
                    }
                }
            }
        }
        std::erase_if(hulls, [](const Hull& hull) { return hull.points.empty(); });
    }

    const SolidMesh& mesh_;
    TriangleTree tree_;
    std::vector<ClearanceProbe> probes_;
    BoundsTree probeTree_;
    PieceCutter cutter_;
    std::vector<ConcavePiece> concave_;
    std::priority_queue<std::pair<double, std::size_t>> worstFirst_;
    ConvexPieces done_;
};

/// Most moving meshes are convex, and are known by having the volume of their hull.
std::optional<Hull> hullIfConvex(const SolidMesh& mesh) {
    constexpr double kSameVolume = 1e-6;
    if (mesh.solids.size() != 1 || mesh.hasShell() || mesh.mayOverlap) {
        return std::nullopt;
    }
    std::vector<bool> isUsed(mesh.points.size());
    Points corners;
    for (const TriangleIndices& t : mesh.triangles) {
        for (const u32 corner : t) {
            if (!isUsed[corner]) {
                isUsed[corner] = true;
                corners.push_back(mesh.points[corner]);
            }
        }
    }
    const double volume = MassSums::ofSurface(mesh.points, mesh.triangles).volume;
    Hull hull = pieceHullOf(std::move(corners));
    return MassSums::ofHull(hull).volume < (1 + kSameVolume) * volume ? std::optional(std::move(hull)) : std::nullopt;
}

}  // namespace

ConvexPieces decompose(const SolidMesh& mesh) {
    std::optional<Hull> convex = hullIfConvex(mesh);
    ConvexPieces pieces = convex ? ConvexPieces{{std::move(*convex)}} : Decomposer(mesh).run();
    // Pieces overlap by a little more than rounding, so that no ray slips along a cut.
    const double growth = pieces.hulls.size() > 1 ? 1e-4 : 0;
    for (Hull& hull : pieces.hulls) {
        const glm::dvec3 middle = std::accumulate(hull.points.begin(), hull.points.end(), glm::dvec3(0)) /
                                  static_cast<double>(hull.points.size());
        for (glm::dvec3& point : hull.points) {
            point = mesh.centre + (point + (point - middle) * growth) * mesh.size;
        }
    }
    return pieces;
}

}  // namespace scree
