#pragma once

#include "exec/control_flow.h"

namespace scree {

/// Goes through a task without running its stages, to find out how many launches and how much scratch it needs.
class DryRunExecutor {
public:
    void section(const char* /*name*/) {}
    void once(const auto& /*stage*/) { ++launches_; }
    void forEach(auto /*count*/, const auto& /*stage*/) { ++launches_; }
    void forEachGroup(auto /*groups*/, const auto& /*stage*/) { ++launches_; }
    void untilDone(auto /*count*/, const auto& /*stage*/) { ++launches_; }
    void sweep(auto /*count*/, const auto& /*stage*/) { ++launches_; }
    void sort(const auto& /*job*/) { ++launches_; }

    static void fork(u32 branches, const Branch& launch) {
        for (u32 branch = 0; branch < branches; ++branch) {
            launch(branch);
        }
    }

    void loop(DeviceLoop /*loop*/, const std::function<void()>& body) {
        ++launches_;
        body();
    }

    [[nodiscard]] u32 launches() const { return launches_; }

private:
    u32 launches_ = 0;
};

}  // namespace scree
