#pragma once

#include <algorithm>
#include <atomic>
#include <span>
#include <thread>
#include <utility>
#include <vector>

#include "exec/cpu/cpu_threads.h"

namespace scree {

/// Shares out phases that are too short to fork and join for each. A thread begins with the same pieces in every sweep,
/// so their records stay in its own cache. It then takes any that nobody has, so it only ever waits for pieces that
/// others are running, however few threads there turn out to be.
class PhaseBoard {
public:
    PhaseBoard(std::span<const u32> ends, u32 grain, Range rounds, u32 helpers) : rounds_(rounds), size_(ends.back()) {
        // Each piece costs a few cache misses, but the elements that need special cases tend to lie together.
        constexpr u32 kGrainsOfPiece = 2, kMostPiecesOfHelper = 4;
        u32 pieces = 0;
        for (u32 begin = 0; const u32 end : ends) {
            const u32 grains = (end - begin + grain - 1) / grain;
            const u32 each = std::clamp(grains / (helpers * kGrainsOfPiece), 1U, kMostPiecesOfHelper);
            const u32 size = std::max((grains + helpers * each - 1) / (helpers * each), 1U) * grain;
            phases_.push_back({{begin, end}, size, each, pieces, (end - begin + size - 1) / size});
            pieces += phases_.back().pieces;
            begin = end;
        }
        claims_ = std::vector<Claim>(pieces);
    }

    /// Returns when all rounds are done. `seat` is below the number of helpers.
    void help(u32 seat, const CpuThreads::PhaseWork& work) {
        for (u32 round = 0; round < rounds_.size(); ++round) {
            for (const Phase& phase : phases_) {
                helpWith(phase, round, seat, work);
            }
        }
    }

private:
    static constexpr u32 kSpinsBeforeYield = 1000;

    struct Phase {
        Range range;
        u32 pieceSize, piecesOfHelper, firstPiece, pieces;
    };
    struct alignas(64) Claim {
        std::atomic<u32> roundsTaken;
    };

    static void pause() {
#ifdef __x86_64__
        __builtin_ia32_pause();
#endif
    }

    void helpWith(const Phase& phase, u32 round, u32 seat, const CpuThreads::PhaseWork& work) {
        const auto isDone = [&] { return done_.load(std::memory_order_acquire) >= round * size_ + phase.range.end; };
        const u32 home = seat * phase.piecesOfHelper;
        for (u32 piece = home; piece < std::min(home + phase.piecesOfHelper, phase.pieces); ++piece) {
            tryPiece(phase, round, piece, work);
        }
        // It goes backward, since the owners go forward.
        for (u32 i = isDone() ? phase.pieces : 0; i < phase.pieces; ++i) {
            tryPiece(phase, round, (home + phase.pieces - 1 - i) % phase.pieces, work);
        }
        for (u32 spins = 0; !isDone(); ++spins) {
            spins < kSpinsBeforeYield ? pause() : std::this_thread::yield();
        }
    }

    void tryPiece(const Phase& phase, u32 round, u32 piece, const CpuThreads::PhaseWork& work) {
        std::atomic<u32>& taken = claims_[phase.firstPiece + piece].roundsTaken;
        if (u32 seen = taken.load(std::memory_order_relaxed);
            seen != round || !taken.compare_exchange_strong(seen, round + 1, std::memory_order_relaxed)) {
            return;
        }
        const u32 begin = phase.range.begin + piece * phase.pieceSize;
        const u32 end = std::min(begin + phase.pieceSize, phase.range.end);
        work(rounds_.begin + round, {begin, end});
        done_.fetch_add(end - begin, std::memory_order_release);
    }

    Range rounds_;
    u64 size_;
    std::vector<Phase> phases_;
    std::vector<Claim> claims_;
    alignas(64) std::atomic<u64> done_ = 0;
};

}  // namespace scree
