#pragma once

#include <functional>
#include <list>

#include "exec/control_flow.h"
#include "exec/memory.h"

namespace scree {

/// Working memory that is handed out like a stack. An array lasts until the Scope in which it was taken ends, and its
/// bytes then go to later stages. Kernels run in launch order, so that is safe while earlier ones still run.
class ScratchArena {
public:
    class Scope {
    public:
        explicit Scope(ScratchArena& arena) : arena_(arena), top_(arena.top_), spills_(arena.spills_.size()) {
            ++arena.depth_;
        }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() {
            --arena_.depth_;
            arena_.top_ = top_;
            while (arena_.spills_.size() > spills_) {
                arena_.spills_.pop_back();
            }
        }

    private:
        ScratchArena& arena_;
        std::size_t top_, spills_;
    };

    explicit ScratchArena(Memory& memory) : memory_(memory), block_(memory) {}

    /// An array that is not initialised, or null for no elements. One that does not fit gets its own allocation until
    /// the scope ends. That would deadlock inside a Job, which holds the context's mutex, so a Job's arrays must fit.
    template <class T>
    T* take(std::size_t count) {
        return count == 0 ? nullptr : static_cast<T*>(takeBytes(count * sizeof(T)));
    }

    template <class T>
    const T* upload(std::span<const T> hostItems) {
        T* items = take<T>(hostItems.size());
        memory_.upload(items, hostItems.data(), hostItems.size_bytes());
        return items;
    }

    /// As an executor's `fork`. The branches run at the same time, so none reuses the scratch of another.
    template <class Executor>
    void fork(Executor& run, u32 branches, const Branch& launch) {
        run.fork(branches, [this, branches, &launch](u32 branch) {
            const std::size_t earlierPeak = std::exchange(peak_, top_);
            launch(branch);
            top_ = branch + 1 < branches ? peak_ : top_;
            peak_ = std::max(peak_, earlierPeak);
        });
    }

    /// The arrays that the two calls take share their bytes, so stages may use only one call's at a time.
    void overlay(const std::function<void()>& takeFirst, const std::function<void()>& takeSecond);

    /// The capacity that `dryRun` needs. The arrays that it takes meanwhile must not be used.
    std::size_t measure(const std::function<void()>& dryRun);
    /// Moves every array, so no scope may be open. If it throws, the capacity is zero.
    void resize(std::size_t bytes);
    [[nodiscard]] std::size_t capacity() const { return block_.capacity(); }

private:
    void* takeBytes(std::size_t bytes);

    Memory& memory_;
    Buffer<std::byte> block_;
    std::list<Buffer<std::byte>> spills_;
    std::size_t top_ = 0, peak_ = 0;
    u32 depth_ = 0;
    bool isMeasuring_ = false;
};

}  // namespace scree
