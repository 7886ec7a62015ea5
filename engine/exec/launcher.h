#pragma once

// Lets plain C++ launch work on an executor that is chosen at run time. A task is a struct with
// `template <class Executor> void operator()(Executor&) const`, which launches stages. See instantiate.h.

#include <variant>

#include "exec/control_flow.h"
#include "exec/list.h"

namespace scree {

class CpuExecutor;
class DryRunExecutor;
class KernelQueue;

template <class Task>
void runTask(DryRunExecutor& executor, const Task& task);
template <class Task>
void runTask(CpuExecutor& executor, const Task& task);
template <class Task>
void runTask(KernelQueue& queue, const Task& task);

/// The task of one stage over a number of elements.
template <class Stage>
struct ForEach {
    u32 count;
    Stage stage;

    template <class Executor>
    void operator()(Executor& run) const {
        run.forEach(count, stage);
    }
};

/// The same for groups.
template <class Stage>
struct ForEachGroup {
    u32 groups;
    Stage stage;

    template <class Executor>
    void operator()(Executor& run) const {
        run.forEachGroup(groups, stage);
    }
};

struct Fork {
    u32 branches;
    const Branch& launch;

    template <class Executor>
    void operator()(Executor& run) const {
        run.fork(branches, launch);
    }
};

class Launcher {
public:
    template <class Target>
    explicit Launcher(Target* target) : target_(target) {}

    template <class Task>
    void operator()(const Task& task) const {
        std::visit([&](auto* target) { runTask(*target, task); }, target_);
    }

    template <class Stage>
    void forEach(u32 count, const Stage& stage) const {
        (*this)(ForEach<Stage>{count, stage});
    }

    void fork(u32 branches, const Branch& launch) const { (*this)(Fork{branches, launch}); }

private:
#if SCREE_HAS_CUDA
    std::variant<DryRunExecutor*, CpuExecutor*, KernelQueue*> target_;
#else
    std::variant<DryRunExecutor*, CpuExecutor*> target_;
#endif
};

/// Any launches, kept to be made later or again.
using Job = std::function<void(const Launcher&)>;

}  // namespace scree
