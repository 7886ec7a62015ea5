// Finds how stiff an object is for its mass, and from that its integrator.

#include <fmt/format.h>

#include "deformable/store/cooked_mesh.h"
#include "exec/cpu/cpu_loops.h"
#include "scree/deformable_properties.h"

namespace scree::soft {
namespace {

/// The largest eigenvalue of a symmetric tridiagonal matrix, by bisection on the signs of its pivots.
double largestEigenvalue(const std::vector<double>& diagonal, const std::vector<double>& beside) {
    double low = 0;
    double high = std::ranges::max(diagonal) + 2 * std::ranges::max(beside);
    for (int halving = 0; halving < 30; ++halving) {
        const double middle = 0.5 * (low + high);
        double pivot = 1;
        for (std::size_t i = 0; i < diagonal.size() && pivot > 0; ++i) {
            pivot = middle - diagonal[i] - beside[i] * beside[i] / pivot;
        }
        (pivot > 0 ? high : low) = middle;
    }
    return high;
}

/// The stiffness matrix of one object at rest.
class RestStiffness {
public:
    RestStiffness(const CookedMesh& mesh, const DeformableDef& def)
        : mesh_(mesh),
          corners_(cornersOfPoints(mesh)),
          forces_(cornerCountOf(mesh)),
          rates_(mesh.rest.size(), {Vec3(0), 0}),
          elements_(elementsOf(mesh)) {
        for (std::size_t i = 0; i < rates_.size(); ++i) {
            positions_.push_back({toVec3(def.restShape()[i]), 0, Vec3(0), 0});
            scales_.push_back(1 / sqrt(mesh.masses[i]));
        }
        for (const u32 pin : def.pins) {
            scales_[pin] = 0;
        }
        elements_.firstCornerOfPoint = corners_.first.data();
        elements_.cornersOfPoints = corners_.items.data();
        elements_.forces = forces_.data();
    }

    /// By Lanczos's method, which needs far fewer products than power iteration does.
    [[nodiscard]] float highestFrequencySquared() {
        constexpr u32 kProducts = 24;
        std::vector<glm::dvec3> last(rates_.size(), glm::dvec3(0));
        std::vector<glm::dvec3> mode(rates_.size());
        for (u32 i = 0; i < mode.size(); ++i) {
            mode[i] = scatterOf(i + 1) - 0.5F;
        }
        std::vector<double> diagonal;
        std::vector<double> beside;
        for (double size = normalise(mode); diagonal.size() < kProducts;) {
            beside.push_back(diagonal.empty() ? 0 : size);
            for (std::size_t i = 0; i < mode.size(); ++i) {
                rates_[i].velocity = Vec3(mode[i]) * scales_[i];
            }
            multiply({0, mesh_.elementCount()});
            double along = 0;
            for (u32 i = 0; i < mode.size(); ++i) {
                last[i] = glm::dvec3(elements_.forceOn(i) * -scales_[i]) - last[i] * beside.back();
                along += glm::dot(last[i], mode[i]);
            }
            for (std::size_t i = 0; i < mode.size(); ++i) {
                last[i] -= mode[i] * along;
            }
            diagonal.push_back(along);
            std::swap(last, mode);
            if (size = normalise(mode); !(size > 1e-5 * diagonal.front())) {
                break;
            }
        }
        return static_cast<float>(largestEigenvalue(diagonal, beside));
    }

    /// Springs can turn until they all pull one way, which their shape at rest does not show.
    [[nodiscard]] float boundOfLinks() const {
        std::vector<float> sums(rates_.size());
        for (const Link& link : mesh_.links) {
            for (const u32 point : link.points) {
                sums[point] += link.stiffness * square(scales_[point]);
            }
        }
        float most = 0;
        for (const Link& link : mesh_.links) {
            most = max(most, sums[link.points[0]] + sums[link.points[1]]);
        }
        return most;
    }

    /// The trace of each point's own block.
    [[nodiscard]] std::vector<float> traces() {
        std::vector<float> sums(rates_.size());
        const Object& object = mesh_.objects.front();
        for (u32 element = 0; element < mesh_.elementCount(); ++element) {
            const ElementRef ref = object.elementAt(element);
            const std::span<const u32> points = elements_.pointsOf(ref);
            for (u32 probe = 0; probe < 3 * points.size(); ++probe) {
                const u32 corner = probe / 3;
                Vec3& rate = rates_[points[corner]].velocity;
                rate = bitsOf(1U << probe % 3);
                multiply({element, element + 1});
                sums[points[corner]] -= dot(elements_.forcesOf(ref)[corner].value, rate);
                rate = Vec3(0);
            }
        }
        return sums;
    }

private:
    static double normalise(std::vector<glm::dvec3>& vector) {
        double sum = 0;
        for (const glm::dvec3& part : vector) {
            sum += glm::dot(part, part);
        }
        const double size = std::sqrt(sum);
        for (glm::dvec3& part : vector) {
            part /= std::max(size, 1e-300);
        }
        return size;
    }

    void multiply(Range range) {
        const ProductInput input{positions_.data(), nullptr, rates_.data(), 1, 0};
        loopOverRange(range.begin, range.end,
                      [&](u32 element) { elements_.multiply(mesh_.objects.front().elementAt(element), input); });
    }

    const CookedMesh& mesh_;
    ListsOfPoints corners_;
    std::vector<Vector> forces_;
    std::vector<PointMotion> rates_;
    std::vector<Position> positions_;
    std::vector<float> scales_;  ///< The inverse roots of the masses.
    Elements elements_;
};

/// Conjugate gradients take about the root of the explicit substeps that damping asks for, and as many as elasticity
/// does, but no more than a chain has points. Newton's steps repeat them, and far more often on surfaces in contact.
bool isImplicitCheaper(const Object& object, std::size_t points) {
    constexpr float kUsualSubstep = 1.0F / 960;
    const float costOfIteration = object.kind == ElementKind::Link ? 4 : 24;  // In explicit substeps.
    const Stability& stability = object.stability;
    const float substeps = stability.rate(Integrator::ExplicitEuler, 1) * kUsualSubstep;
    const float condition = 0.5F * kUsualSubstep * (kUsualSubstep + stability.damping) * stability.frequencySquared;
    return substeps > costOfIteration * (2 + min(sqrt(condition), static_cast<float>(points)));
}

}  // namespace

void fitIntegrator(CookedMesh& mesh, const DeformableDef& def) {
    Object& object = mesh.objects.front();
    object.integrator = def.integrator;
    object.stability = {0, def.damping, def.linearDamping};
    if (def.integrator != Integrator::Implicit) {
        RestStiffness stiffness(mesh, def);
        object.stability.frequencySquared = max(stiffness.highestFrequencySquared(), stiffness.boundOfLinks());
        const float rate = object.stability.rate(def.integrator, 1);
        const bool isTooStiff = !(rate <= kMaxExplicitRate);
        if (def.integrator == Integrator::Auto) {
            const bool isImplicit = isTooStiff || isImplicitCheaper(object, mesh.rest.size());
            object.integrator = isImplicit ? Integrator::Implicit : Integrator::ExplicitEuler;
        } else if (isTooStiff) {
            throw InputError(fmt::format(
                "it is too stiff for \"{}\", which would need {:.3g} substeps a second where the limit is {}; set "
                "\"integrator\" to \"implicit\" or \"auto\", or use larger elements or less stiffness and damping",
                kIntegratorNames.at(static_cast<std::size_t>(def.integrator)), rate, kMaxExplicitRate));
        }
    }
    if (object.integrator == Integrator::Implicit) {
        const std::vector<float> traces = RestStiffness(mesh, def).traces();
        for (std::size_t i = 0; i < traces.size(); ++i) {
            mesh.rest[i].stiffness = 0.5F * max(traces[i], 0.0F);
        }
    }
}

}  // namespace scree::soft
