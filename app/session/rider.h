#pragma once

#include "app/session/journal.h"
#include "app/session/picking.h"

namespace scree {

enum class Ride : std::uint8_t { Walk, Drive };

struct RideRequest {
    Ride ride = Ride::Walk;
    std::optional<BodyId> selected{};  ///< It is taken over if it suits the ride. Otherwise a new body is added.
    Ray ray{};                         ///< A new body stands where this meets the world, and faces along it.
    std::optional<CuttingPlane> cut{};
    float sceneRadius = 20;
};

/// The body that the user steers, as a step has left it.
struct RiddenBody {
    Ride ride = Ride::Walk;
    BodyState state;
    std::uint64_t step = 0;
    float size = 1;  ///< The radius of a ball around its shape.
};

/// Lets the user steer a character or a vehicle. Each change of control is an action, so recordings replay it.
class Rider {
public:
    void begin(World& world, Journal& journal, const RideRequest& request);
    /// A car is left with its brakes on. A person who was added for the walk is removed.
    void end(World& world, Journal& journal);
    /// It takes effect with the next step, so keys do nothing to a paused world or to the history ahead of it.
    void steer(const Control& control) { wanted_ = control; }
    void beforeStep(World& world, Journal& journal);
    /// Reads the body again. The ride ends if it has gone.
    std::optional<Control> observe(World& world);

    [[nodiscard]] const std::optional<RiddenBody>& ridden() const { return ridden_; }

private:
    std::optional<RiddenBody> ridden_;
    bool wasAdded_ = false;
    Control wanted_;
};

}  // namespace scree
