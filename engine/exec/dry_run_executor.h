#pragma once

#include <algorithm>

#include "exec/control_flow.h"

namespace scree {

/// Goes through a task without running its stages, to find out how many launches and how much scratch it needs.
class DryRunExecutor {
public:
    void section(const char* /*name*/) {}
    void once(const auto& /*stage*/) { ++launches_; }
    void forEach(auto /*count*/, const auto& /*stage*/) { ++launches_; }
    void forEachGroup(auto /*groups*/, const auto& /*stage*/) { ++launches_; }
    void forEachTeam(auto /*large*/, auto /*small*/, const auto& /*stage*/) { ++launches_; }
    void untilDone(auto /*count*/, const auto& /*stage*/) { ++launches_; }
    void sweep(auto /*count*/, const auto& /*stage*/) { ++launches_; }
    void sweepRounds(auto /*count*/, const auto& /*stage*/) { ++launches_; }
    void sweepRounds(auto /*count*/, const auto& /*stage*/, TeamRounds /*plan*/, const auto& /*teams*/) { ++launches_; }
    void sort(const auto& /*job*/) { ++launches_; }

    void fork(u32 branches, const Branch& launch) {
        branches_ = std::max(branches_, branches);
        for (u32 branch = 0; branch < branches; ++branch) {
            launch(branch);
        }
    }

    void loop(DeviceLoop /*loop*/, const std::function<void()>& body) {
        ++launches_;
        body();
    }

    /// The least that any executor has, for which a task takes the most launches and scratch.
    [[nodiscard]] static u32 sweepWidth() { return 1; }
    [[nodiscard]] static bool hasThreadsToSpare(u32 /*elements*/) { return false; }

    [[nodiscard]] u32 launches() const { return launches_; }
    /// The branches of the widest fork.
    [[nodiscard]] u32 branches() const { return branches_; }

private:
    u32 launches_ = 0;
    u32 branches_ = 1;
};

}  // namespace scree
