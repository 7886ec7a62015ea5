#pragma once

#include "backend/backend.h"
#include "scree/world.h"

namespace scree::test {

/// A program's own memory and stream, on the device that a world uses.
class Caller {
public:
    explicit Caller(const World& world) : own_(makeBackendOn(world.device())) {}

    Memory& memory() { return own_->memory(); }
    void waitFor(DeviceEvent event) { own_->waitFor(event); }
    DeviceEvent mark() { return own_->mark(); }

private:
    std::unique_ptr<Backend> own_;
};

}  // namespace scree::test
