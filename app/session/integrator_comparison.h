#pragma once

#include <array>
#include <functional>
#include <thread>

#include "scree/world.h"

namespace scree {

/// What one integrator has made of a copy of an object.
struct IntegratorTrial {
    Integrator integrator = Integrator::Auto;
    double stepMilliseconds = 0;  ///< The median.
    std::uint32_t substeps = 0;   ///< The most in a step.
    double drift = 0;             ///< The joules that it has gained.
    double driftShare = 0;        ///< Of the most kinetic and elastic energy that the copy has held.
    std::string failure{};        ///< Why it was refused, or did not last. The numbers mean nothing then.
};

struct IntegratorsCompared {
    std::optional<DeformableId> id{};  ///< None once the comparison has been called off.
    std::array<IntegratorTrial, 3> trials{{{Integrator::Implicit}, {Integrator::ExplicitEuler}, {Integrator::Rk4}}};
    double seconds = 0;  ///< Simulated, and the same for each.
    bool isFinished = false;
};

/// Runs each integrator on a copy of an object, in a world of its own, on a thread of its own. The copies are alone,
/// and have nothing that should take energy from them, so any change in it is the integrator's.
class IntegratorComparison {
public:
    /// It is called on that thread, after each round of steps.
    using Listener = std::function<void(const IntegratorsCompared&)>;

    /// Copies the object and returns. The copies get the threads and the memory of `limits`. An earlier comparison is
    /// called off.
    void start(World& world, const WorldDef& limits, DeformableId id, Listener listener);
    void callOff() { thread_.request_stop(); }

private:
    std::jthread thread_;
};

}  // namespace scree
