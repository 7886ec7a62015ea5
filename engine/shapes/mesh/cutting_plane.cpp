#include "shapes/mesh/cutting_plane.h"

#include <algorithm>

#include "shapes/mass/mass_sums.h"

namespace scree {
namespace {

/// Judges a cut without making any hull. A convex piece lies wholly below the tangent plane of each probe, so the
/// concavity at a probe is the height by which the surface on its own side of the cut rises above that plane.
class ConcavityEstimate {
public:
    ConcavityEstimate(const PieceSample& piece, std::span<const ClearanceProbe> probes)
        : piece_(piece), probes_(probes), above_(probes.size()), sides_(piece.points.size()) {
        for (std::size_t p = 0; p < probes.size(); ++p) {
            // The sample may miss the highest point, so heights count from halfway up to the probe.
            const glm::dvec3 base = 0.5 * (probes[p].position + probes[p].foot());
            for (u32 i = 0; i < piece.points.size(); ++i) {
                if (const double rise = glm::dot(piece.points[i] - base, probes[p].normal); rise > 0) {
                    above_[p].emplace_back(rise, i);
                }
            }
            std::ranges::sort(above_[p], std::greater{});
        }
    }

    /// How much concavity a cut removes, or -1 if it misses the piece. The square root favours a cut that clears some
    /// probes altogether over one that helps all a little.
    double gainOf(const CuttingPlane& plane) {
        for (std::size_t i = 0; i < sides_.size(); ++i) {
            const glm::dvec3 point = piece_.points[i];
            sides_[i] =
                piece_.isShell && i < piece_.surfaceCount ? plane.sideOf(point, plane.normal) : plane.sideOf(point);
        }
        if (const auto [least, most] = std::ranges::minmax(sides_); least >= 0 || most <= 0) {
            return -1;
        }
        double gain = 0;
        for (std::size_t p = 0; p < probes_.size(); ++p) {
            const int side = plane.sideOf(probes_[p].foot(), piece_.isShell ? plane.normal : probes_[p].normal);
            const auto left = std::ranges::find(above_[p], side, [&](const Rise& rise) { return sides_[rise.second]; });
            gain += above_[p].empty() ? 0 : std::sqrt(above_[p][0].first);
            gain -= left == above_[p].end() ? 0 : std::sqrt(left->first);
        }
        return gain;
    }

private:
    using Rise = std::pair<float, u32>;

    const PieceSample& piece_;
    std::span<const ClearanceProbe> probes_;
    std::vector<std::vector<Rise>> above_;
    std::vector<int> sides_;
};

glm::dmat3 principalAxesOf(const Points& points) {
    MassSums sums;
    for (const glm::dvec3 point : points) {
        sums.addRod(point, point, 1);
    }
    glm::dmat3 spread = sums.second - glm::outerProduct(sums.first, sums.first) / sums.volume;
    return diagonalise(spread);
}

/// A cut along a flat face or a crease leaves exact pieces, where one just beside it leaves a ramp. So it is worth more
/// than its gain says.
struct CandidateCut {
    CuttingPlane plane;
    double worth;
};

/// The planes of the faces under the probes, and those that halve the crease between each and the one most like it.
std::vector<CandidateCut> cutsAlongFaces(std::span<const ClearanceProbe> intruded) {
    constexpr std::size_t kMaxFaces = 20;
    constexpr double kParallel = 0.9999;
    // A face under a single probe is most likely a facet of a curve, where a cut along it only shaves off a wedge.
    constexpr double kFacetWorth = 0.3;
    constexpr double kWorthPerProbe = 0.2;
    constexpr double kMaxWorth = 2;
    constexpr double kCreaseWorth = 1.5;
    std::vector<CandidateCut> faces;
    for (const ClearanceProbe& probe : intruded) {
        const auto known = std::ranges::find_if(faces, [&](const CandidateCut& face) {
            return face.plane.sideOf(probe.foot()) == 0 && glm::dot(face.plane.normal, probe.normal) > kParallel;
        });
        if (known != faces.end()) {
            known->worth = std::min(known->worth + kWorthPerProbe, kMaxWorth);
        } else if (faces.size() < kMaxFaces) {
            faces.push_back({{probe.normal, glm::dot(probe.normal, probe.foot())}, kFacetWorth});
        }
    }
    std::vector<CandidateCut> cuts = faces;
    for (const CandidateCut& face : faces) {
        const auto likeness = [&](const CandidateCut& other) {
            const double cosine = glm::dot(face.plane.normal, other.plane.normal);
            return cosine > kParallel ? -2 : cosine;
        };
        const CandidateCut& other = *std::ranges::max_element(faces, {}, likeness);
        if (likeness(other) >= -1) {
            const glm::dvec3 across = face.plane.normal - other.plane.normal;
            cuts.push_back({{glm::normalize(across), (face.plane.offset - other.plane.offset) / glm::length(across)},
                            std::max(kCreaseWorth, std::min(face.worth, other.worth))});
        }
    }
    return cuts;
}

/// Planes through the middle of the piece or of its hollow, and through the deepest probes along their normals.
void addCutsAcross(const PieceSample& piece, std::span<const ClearanceProbe> intruded,
                   std::vector<CandidateCut>& cuts) {
    constexpr std::size_t kThroughProbes = 3;
    const auto add = [&](glm::dvec3 direction, glm::dvec3 through) {
        if (glm::length(direction) > 0.05) {
            cuts.push_back({{glm::normalize(direction), glm::dot(glm::normalize(direction), through)}, 1});
        }
    };
    Points feet;
    glm::dvec3 middle(0);
    glm::dvec3 meanNormal(0);
    for (const ClearanceProbe& probe : intruded) {
        feet.push_back(probe.foot());
        middle += probe.foot() / static_cast<double>(intruded.size());
        meanNormal += probe.normal / static_cast<double>(intruded.size());
    }
    const Box3d box = Box3d::around(piece.points);
    for (const glm::dmat3& axes : {glm::dmat3(1), principalAxesOf(feet)}) {
        for (int i = 0; i < 3; ++i) {
            add(axes[i], middle);
            add(axes[i], 0.5 * (box.low + box.high));
            add(glm::cross(axes[i], meanNormal), middle);
            for (const ClearanceProbe& probe : intruded.first(std::min(intruded.size(), kThroughProbes))) {
                add(glm::cross(axes[i], probe.normal), probe.foot());
            }
        }
    }
}

}  // namespace

std::optional<CuttingPlane> chooseCut(const PieceSample& piece, std::span<const ClearanceProbe> intruded) {
    std::vector<CandidateCut> cuts = cutsAlongFaces(intruded);
    addCutsAcross(piece, intruded, cuts);
    ConcavityEstimate concavity(piece, intruded);
    std::optional<CuttingPlane> best;
    double most = -1e-9;
    for (const auto& [plane, worth] : cuts) {
        if (const double value = worth * concavity.gainOf(plane); value > most) {
            most = value;
            best = plane;
        }
    }
    return best;
}

CuttingPlane halvingCut(const PieceSample& piece) {
    const Box3d box = Box3d::around(piece.points);
    const glm::dvec3 size = box.high - box.low;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    return {glm::dmat3(1)[axis], 0.5 * (box.low[axis] + box.high[axis])};
}

}  // namespace scree
