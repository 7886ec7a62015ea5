#include "fluid/store/fluid_checks.h"

#include <algorithm>
#include <numeric>

#include "fluid/store/cell_map.h"
#include "scree/fluid_properties.h"
#include "validation/requirements.h"
#include "validation/rising_ids.h"

namespace scree {
namespace {

static_assert(kEveryMemberHasARow<FluidDef>, "a member needs a row in scree/fluid_properties.h");

bool canHoldFluid(const ShapeDef& shape) {
    if (shape.type == ShapeType::Compound) {
        return std::ranges::all_of(sourceOf(shape)->children, canHoldFluid, &ChildShape::shape);
    }
    return shape.type != ShapeType::Plane && shape.type != ShapeType::HeightField;
}

double totalAt(std::span<const FluidDef> fluids, double spacing) {
    return std::accumulate(fluids.begin(), fluids.end(), 0.0, [&](double total, const FluidDef& fluid) {
        return total + fluid::estimateAt(fluid, spacing);
    });
}

/// To three digits, and with a little to spare, since the count of a round shape is only an estimate.
double spacingThatFits(std::span<const FluidDef> fluids, double spacing) {
    constexpr double kRoom = 0.98 * kMaxParticles;
    for (double total = totalAt(fluids, spacing); total > kRoom; total = totalAt(fluids, spacing)) {
        spacing *= std::cbrt(total / kRoom);
        const double digit = std::pow(10, std::floor(std::log10(spacing)) - 2);
        spacing = (std::floor(spacing / digit + 1e-6) + 1) * digit;
    }
    return spacing;
}

}  // namespace

void checkRules(const FluidDef& fluid) {
    if (fluid.shape && !fluid.points.empty()) {
        throw InputError(R"(it has a "shape" and "points", and can have only one of them)");
    }
    if (!fluid.velocities.empty() && fluid.velocities.size() != fluid.points.size()) {
        throw InputError(
            fmt::format(R"(it has {} "velocities" for {} "points")", fluid.velocities.size(), fluid.points.size()));
    }
    if (!fluid.shape) {
        return;
    }
    if (!canHoldFluid(*fluid.shape)) {
        throw InputError(R"(its "shape" cannot be a plane or a height field, which enclose nothing)");
    }
    if (!(estimateParticles(fluid) > 0)) {
        throw InputError(fmt::format(
            R"(its "shape" holds no particle: it is open, or thinner than half the "spacing" of {})", fluid.spacing));
    }
}

void validate(const FluidDef& fluid) {
    checkProperties(fluid);
}

void validate(std::span<const FluidDef> fluids) {
    requireAtMost(fluids.size(), kMaxFluids, "fluids");
    validateEach(fluids, "fluid");
    for (const FluidDef& each : fluids) {
        fluid::requireSpacing(each, fluids.front().spacing);
    }
    fluid::requireRoom(fluids, 0);
}

void fluid::requireSpacing(const FluidDef& fluid, float others) {
    if (fluid.spacing != others) {
        throw InputError(
            fmt::format(R"(all fluids need the same "spacing", but one has {} and another {})", others, fluid.spacing));
    }
}

void fluid::requireRoom(std::span<const FluidDef> fluids, std::size_t present) {
    const double added = fluids.empty() ? 0 : totalAt(fluids, fluids.front().spacing);
    if (added + static_cast<double>(present) <= kMaxParticles) {
        return;
    }
    std::string message = fmt::format("the fluids would have {:.0f} particles, and the limit is {}",
                                      added + static_cast<double>(present), kMaxParticles);
    // No spacing changes the count of those that are listed.
    if (present == 0 && totalAt(fluids, kFar) < 0.9 * kMaxParticles) {
        message += fmt::format(R"(; a "spacing" of {:.3g} would fit)", spacingThatFits(fluids, fluids.front().spacing));
    }
    throw InputError(message);
}

void fluid::requireApart(std::span<const Float3> points, float spacing) {
    constexpr std::size_t kMostInCube = 64;
    std::vector<Vec3> offsets(points.size());
    std::ranges::transform(points, offsets.begin(), [&](Float3 point) { return toVec3(point) / spacing; });
    if (const std::size_t most = CellMap(std::move(offsets)).mostInOneCell(); most > kMostInCube) {
        throw InputError(fmt::format(
            R"({} of its "points" are within one "spacing" of {}, where there is room for one)", most, spacing));
    }
}

void fluid::validateFluidsOf(const Snapshot& snapshot) {
    requireRisingIds(snapshot.fluidIds, snapshot.fluids.size(), snapshot.nextFluidId, "fluid");
    if (std::ranges::any_of(snapshot.fluids, [](const FluidDef& fluid) { return fluid.shape.has_value(); })) {
        throw InputError("a snapshot's fluids have points, and no shapes");
    }
    validate(snapshot.fluids);
}

}  // namespace scree
