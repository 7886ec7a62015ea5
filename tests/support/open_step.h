#pragma once

#include "runtime/body_record.h"
#include "runtime/step_queue.h"

namespace scree::test {

/// A CPU world whose arrays a test can read after each step.
class OpenStep {
public:
    explicit OpenStep(const std::vector<BodyDef>& bodies) {
        const auto count = static_cast<u32>(bodies.size());
        std::vector<BodyRecord> records;
        for (u32 i = 0; i < count; ++i) {
            records.push_back(makeRecord(bodies[i], i));
        }
        queue_.resize(guessRoom(count, 1));
        backend_->edit(count, InsertBodies{queue_.views().bodies, records.data(), 0});
        queue_.noteEdit(count);
        queue_.apply({.physics = {.sleep = false}});
    }

    StepData step() {
        queue_.enqueue();
        return queue_.views();
    }

private:
    std::unique_ptr<Backend> backend_ = makeCpuBackend(0);
    StepQueue queue_{*backend_};
};

}  // namespace scree::test
