#pragma once

#include <unordered_map>

#include "rigid/step/controllers/controller_arrays.h"

namespace scree {

class ShapeStore;

/// The definition must be that of a character or a vehicle.
Controller makeController(const BodyDef& body, ShapeStore& shapes);
ControllerState makeControllerState(const BodyDef& body);
/// The reverse of that.
void applyControllerState(const ControllerState& state, BodyDef& body);

/// The host's map from the ids' indices of characters and vehicles to their rows, which they keep for life.
class ControllerRows {
public:
    /// The rows that these bodies would have, with kNone for the others. It is empty if none would have one.
    [[nodiscard]] std::vector<u32> plan(std::span<const BodyId> ids, std::span<const BodyDef> bodies) const;
    /// Must follow `plan` with no change between.
    void assign(std::span<const BodyId> ids, std::span<const BodyDef> bodies);
    /// Does nothing for a body without a row.
    void release(u32 index);

    /// kNone for a body without one.
    [[nodiscard]] u32 rowOf(u32 index) const;
    [[nodiscard]] std::vector<u32> indices() const;
    [[nodiscard]] u32 wheelCount() const { return wheelCount_; }

private:
    struct Entry {
        u32 row, wheelCount;
    };

    std::unordered_map<u32, Entry> byIndex_;
    std::vector<u32> freeRows_;  ///< Taken from the back.
    u32 wheelCount_ = 0;
};

}  // namespace scree
