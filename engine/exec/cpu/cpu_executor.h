#pragma once

#include <array>
#include <atomic>
#include <utility>
#include <vector>

#include "exec/block.h"
#include "exec/control_flow.h"
#include "exec/cpu/cpu_team.h"
#include "exec/sort_job.h"
#include "exec/versioned.h"
#include "scree/statistics.h"

namespace scree {

/// Runs each stage before its call returns, on the host's cores. CudaExecutor has the same calls, and gives the same
/// bits.
class CpuExecutor {
public:
    explicit CpuExecutor(u32 threads) : threads_(threads) {}

    /// Names the part of the step that the following calls belong to.
    void section(const char* name) { section_ = name; }

    template <class Stage>
    void once(const Stage& stage) {
        const Timed timed(*this, Stage::kName);
        stage();
    }

    /// Calls `stage(i)` for every element, in any order.
    template <class Stage>
    void forEach(Count count, const Stage& stage) {
        forEach(count.get(), stage);
    }
    template <class Stage>
    void forEach(u32 count, const Stage& stage) {
        const Timed timed(*this, Stage::kName);
        spread(0, count, stage);
    }

    /// Calls `stage(group, block)` for every group, in any order. The block's threads share out its work.
    template <class Stage>
    void forEachGroup(Count groups, const Stage& stage) {
        forEachGroup(groups.get(), stage);
    }
    template <class Stage>
    void forEachGroup(u32 groups, const Stage& stage) {
        const Timed timed(*this, Stage::kName);
        threads_.split(0, groups, 1, loopOver([&](u32 group) { stage(group, Block{}); }));
    }

    /// Calls `stage(group, team)` for every large group, with all threads for its team, and for every small one, with a
    /// block. The result must not depend on which of the two a group is.
    template <class Stage>
    void forEachTeam(Count large, Count small, const Stage& stage) {
        const Timed timed(*this, Stage::kName);
        runTeams(large, small, stage);
    }

    /// Calls `stage(i, round)` for every element, round after round from 1, until all return true.
    template <class Stage>
    void untilDone(Count count, const Stage& stage) {
        const Timed timed(*this, Stage::kName);
        std::atomic<bool> again = true;
        for (u32 round = 1; again.exchange(false); ++round) {
            spread(0, count.get(), [&](u32 i) {
                if (!stage(i, round) && !again.load(std::memory_order_relaxed)) {
                    again.store(true, std::memory_order_relaxed);
                }
            });
        }
    }

    /// Calls `stage.finish(stage.begin(i), isDue)` for elements sorted by `stage.phase(i)`. Each sees what earlier
    /// phases have written (see versioned.h); `begin` must read none of that. On the GPU all the lanes of a warp make
    /// each call, and one that is not due must change nothing.
    template <class Stage>
    void sweep(Count count, const Stage& stage) {
        const Timed timed(*this, Stage::kName);
        findPhases(count.get(), stage);
        threads_.inPhases(phaseEnds_, kSweepGrain, {0, 1}, [&](u32 /*round*/, Range piece) {
            loopOverRange(piece.begin, piece.end, [&](u32 i) { stage.finish(stage.begin(i), true); });
        });
    }

    /// One sweep for each of `stage.rounds()`, which may overlap as phases do. An element has a `Fixed` part and a
    /// `State`, which the executor may keep to itself between rounds. `stage(i, fixed, state, earlierRounds, isOwn,
    /// inPhases)` returns the new state, and passes what must wait for its phase to `inPhases(phase, finish)`.
    ///
    /// `stage.passOther(i, rounds)` takes the rows that no element writes through the rounds, all at once. If
    /// `stage.needsBarriers()`, it is called between the rounds instead.
    ///
    /// With AVX2, `stage.runBatch(piece, first, round)` does several elements at once, and returns a bit for each.
    template <class Stage>
    void sweepRounds(Count count, const Stage& stage) {
        const Timed timed(*this, Stage::kName);
        runRounds(count, stage, stage.needsBarriers(), [](u32 /*round*/) {});
    }

    /// The same, but after each round it calls `teams(group, team, round)`, as `forEachTeam` would. On the GPU the
    /// teams and the sweep may run at once unless `stage.needsLockstep()`, so each must await the versions of the words
    /// that the other writes.
    template <class Stage, class TeamStage>
    void sweepRounds(Count count, const Stage& stage, TeamRounds plan, const TeamStage& teams) {
        const Timed timed(*this, plan.sweeps ? TeamStage::kNameWithSweep : TeamStage::kName);
        const auto takeTurn = [&](u32 round) {
            runTeams(plan.large, plan.small, [&](u32 group, CpuTeam& team) { teams(group, team, round); });
        };
        if (plan.sweeps) {
            return runRounds(count, stage, stage.needsBarriers() || plan.large.get() + plan.small.get() > 0, takeTurn);
        }
        for (u32 round = stage.rounds().begin; round < stage.rounds().end; ++round) {
            takeTurn(round);
        }
    }

    /// The elements that a phase of a sweep needs to keep the executor busy.
    [[nodiscard]] u32 sweepWidth() const { return threads_.size() * kSweepWidthOfThread; }

    /// Whether a stage with this many elements would leave most threads idle, so that it pays to divide each element.
    [[nodiscard]] static bool hasThreadsToSpare(u32 /*elements*/) { return false; }

    template <class Keys>
    void sort(const SortJob<Keys>& job) {
        const Timed timed(*this, Keys::kName);
        const SortPlan plan(job.keys.bits());
        for (u32 pass = 0; pass < plan.passes; ++pass) {
            sortByDigit(job, plan, pass);
        }
    }

    /// Calls `launch(branch)` for each branch, and joins them. A branch must not read what another writes. The CPU
    /// runs them one after another, since each stage already has all the cores.
    static void fork(u32 branches, const Branch& launch) {
        SCREE_ASSERT(branches <= kMaxBranches);
        for (u32 branch = 0; branch < branches; ++branch) {
            launch(branch);
        }
    }

    /// Repeats the stages that `body` launches. The GPU calls `body` only once, so it must launch the same each time.
    static void loop(DeviceLoop loop, const std::function<void()>& body) {
        for (*loop.index = 0; *loop.index < *loop.count; ++*loop.index) {
            body();
        }
    }

    /// Appends a span for each call from now on, or stops doing so when given null.
    void recordInto(std::vector<KernelSpan>* spans) { spans_ = spans; }
    [[nodiscard]] u32 threadCount() const { return threads_.size(); }

private:
    static constexpr u32 kGrain = 64;
    static constexpr u32 kSweepGrain = kSweepBatch;
    static constexpr u32 kSweepWidthOfThread = 512;
    static constexpr u32 kSortGrain = 8192;

    class Timed {
    public:
        Timed(const CpuExecutor& executor, const char* kernel) : spans_(executor.spans_) {
            if (spans_ != nullptr) {
                spans_->push_back({executor.section_, kernel, {nowMilliseconds(), 0}});
            }
        }
        Timed(const Timed&) = delete;
        Timed& operator=(const Timed&) = delete;
        ~Timed() {
            if (spans_ != nullptr) {
                spans_->back().time.end = nowMilliseconds();
            }
        }

    private:
        std::vector<KernelSpan>* spans_;
    };

    template <class Stage>
    void runTeams(Count large, Count small, const Stage& stage) {
        const auto runGroups = [&](u32 first, u32 last, CpuTeam team) {
            for (u32 group = first; group < last; ++group) {
                stage(group, team);
            }
        };
        runGroups(0, large.get(), CpuTeam(&threads_));
        threads_.split(0, small.get(), 1, [&](u32 first, u32 last) { runGroups(first, last, CpuTeam(nullptr)); });
    }

    /// If they go `oneByOne`, it calls `afterRound(round)` after each.
    template <class Stage>
    void runRounds(Count count, const Stage& stage, bool oneByOne, const std::function<void(u32)>& afterRound) {
        const Range all = stage.rounds();
        findPhases(all.size() > 0 ? count.get() : 0, stage);
        const u32 together = oneByOne ? 1 : all.size();
        for (Range rounds{all.begin, all.begin + together}; rounds.begin < all.end;
             rounds = {rounds.end, rounds.end + together}) {
            threads_.inPhases(phaseEnds_, kSweepGrain, rounds, [&](u32 round, Range piece) {
                runPiece(stage, {all.begin, round}, piece);
            });
            spread(0, stage.otherCount(), [&](u32 i) { stage.passOther(i, rounds); });
            if (oneByOne) {
                afterRound(rounds.begin);
            }
        }
    }

    template <class Stage>
    void findPhases(u32 end, const Stage& stage) {
        phaseEnds_.clear();
        for (u32 first = 0; first < end; first = phaseEnds_.back()) {
            const u32 phase = stage.phase(first);
            SCREE_ASSERT(first == 0 || stage.phase(first - 1) < phase);
            const auto isInPhase = [&](u32 i) { return stage.phase(first + i) == phase; };
            phaseEnds_.push_back(first + binarySearch(end - first, isInPhase) + 1);
        }
    }

    /// `before` are the rounds of this call that lie before the present one.
    template <class Stage>
    static void runPiece(const Stage& stage, Range before, Range piece) {
        const auto runOne = [&](u32 i) {
            const auto atOnce = [](u32 /*phase*/, const auto& finish) { finish(true); };
            stage.storeState(i, stage(i, stage.loadFixed(i), stage.loadState(i), before, true, atOnce));
        };
#ifdef __x86_64__
        if constexpr (requires { stage.runBatch(piece, 0, 0); }) {
            if (hasAvx2()) {
                for (u32 first = piece.begin; first < piece.end; first += kSweepBatch) {
                    const u32 all = (1U << min(piece.end - first, kSweepBatch)) - 1;
                    for (u32 left = all ^ stage.runBatch(piece, first, before.end); left != 0; left &= left - 1) {
                        loopOverRange(first + lowestBit(left), first + lowestBit(left) + 1, runOne);
                    }
                }
                return;
            }
        }
#endif
        loopOverRange(piece.begin, piece.end, runOne);
    }

    template <class Work>
    void spread(u32 begin, u32 end, const Work& work) {
        threads_.split(begin, end, kGrain, loopOver(work));
    }

    template <class Keys>
    void sortByDigit(const SortJob<Keys>& job, const SortPlan& plan, u32 pass) {
        const SortPass<Keys> ends(job, plan, pass);
        const u32 count = job.count.get();
        const u32 parts = clamp(count / kSortGrain, 1U, threads_.size());
        const auto visitItems = [&](const auto& visit) {
            threads_.split(0, parts, 1, [&](u32 firstPart, u32 lastPart) {
                const Keys keys = job.keys;
                for (u32 part = firstPart; part < lastPart; ++part) {
                    const auto last = static_cast<u32>(u64{count} * (part + 1) / parts);
                    for (auto i = static_cast<u32>(u64{count} * part / parts); i < last; ++i) {
                        const auto item = ends.read(keys, i);
                        visit(item, digitOffsets_[part][plan.digit(keys.key(item), pass)]);
                    }
                }
            });
        };
        digitOffsets_.assign(parts, {});
        visitItems([](const auto&, u32& tally) { ++tally; });
        u32 next = 0;
        for (u32 digit = 0; digit < kMaxDigits; ++digit) {
            for (auto& offsets : digitOffsets_) {
                next += std::exchange(offsets[digit], next);
            }
        }
        visitItems([&](const auto& item, u32& offset) { ends.target[offset++] = item; });
    }

    CpuThreads threads_;
    std::vector<u32> phaseEnds_;
    std::vector<std::array<u32, kMaxDigits>> digitOffsets_;
    std::vector<KernelSpan>* spans_ = nullptr;
    const char* section_ = "";
};

}  // namespace scree
