#pragma once

#include <string>

#include "exec/columns.h"
#include "exec/scratch_arena.h"
#include "pipeline/step_control.h"

namespace scree {

class StepStorage;

/// A number on the device that each step starts at zero. The host finds its last value in the step's report.
class Counter {
public:
    static constexpr u64 kNoLimit = ~u64{0};

    /// A step in which it passes the limit halts, and its subsystem is asked to recover.
    explicit Counter(StepStorage& storage, u64 limit = kNoLimit);
    Counter(const Counter&) = delete;
    Counter& operator=(const Counter&) = delete;

    [[nodiscard]] u64* value() const { return value_; }
    [[nodiscard]] u64 in(const StepReport& report) const { return report.counts[index_]; }
    [[nodiscard]] u32 index() const { return index_; }

private:
    u32 index_;
    u64* value_;
};

/// One kind of element of which a step has many, such as bodies or pairs: a counter, a capacity, and the columns that
/// last from step to step, if any. When the count passes the capacity, the domain grows and the step is run again.
class Domain : public Counter {
public:
    struct Limit {
        u64 most;
        std::string message;  ///< Of the Error for a step that needs more.
    };

    explicit Domain(StepStorage& storage, ColumnTable* columns = nullptr,
                    Limit limit = {1U << 30U, "a step needs a list of more than 2^30 items"});

    [[nodiscard]] u32 capacity() const { return capacity_.rows; }
    [[nodiscard]] bool hasOptionalColumns() const { return capacity_.hasOptionalColumns; }
    [[nodiscard]] Count count() const { return {value(), capacity()}; }

    /// A scratch array with an item for each element.
    template <class T>
    [[nodiscard]] T* take(ScratchArena& scratch) const {
        return scratch.take<T>(capacity());
    }
    /// A scratch list of that capacity, whose size is the domain's counter.
    template <class T>
    [[nodiscard]] List<T> takeList(ScratchArena& scratch) const {
        return {take<T>(scratch), value(), capacity()};
    }

private:
    friend class StepStorage;
    ColumnTable* columns_;
    Limit limit_;
    Capacity capacity_;
};

/// A capacity for each domain.
class Capacities {
public:
    Capacity& operator[](const Domain& domain) { return byCounter_.at(domain.index()); }
    const Capacity& operator[](const Domain& domain) const { return byCounter_.at(domain.index()); }

    /// These, but those of `other` for the domains whose counters have an index from `begin` up to `end`.
    [[nodiscard]] Capacities with(const Capacities& other, u32 begin, u32 end) const {
        Capacities mixed = *this;
        std::copy(other.byCounter_.begin() + begin, other.byCounter_.begin() + end, mixed.byCounter_.begin() + begin);
        return mixed;
    }

    friend Capacities largerOf(Capacities a, const Capacities& b);
    friend bool operator==(const Capacities&, const Capacities&) = default;

private:
    std::array<Capacity, kMaxCounters> byCounter_{};
};

/// More rows than `count`, in whole tiles, so that any column may be Tiled.
u32 rowsFor(double count);
/// As `rowsFor` with 25% of headroom, so that a count that keeps rising seldom halts a step.
inline u32 grownRowsFor(u64 count) {
    return rowsFor(1.25 * static_cast<double>(count));
}

/// The counters, domains and scratch of all subsystems. What registers here must last as long as steps are taken.
class StepStorage {
public:
    using MeasureScratch = std::function<std::size_t()>;

    explicit StepStorage(Memory& memory);

    [[nodiscard]] Capacities capacities() const;
    /// The capacities that a halted step asks for. Throws Error past a domain's limit.
    [[nodiscard]] Capacities grownFor(const StepReport& report) const;
    /// Keeps all columns' rows, and fits the scratch to what `measure` then says. If it throws, the capacities are
    /// as they were, but the arrays may have moved.
    void resize(const Capacities& capacities, const MeasureScratch& measure);
    /// Likewise, for the scratch alone. It never shrinks.
    void reserveScratch(std::size_t bytes);

    [[nodiscard]] BeginStep beginStep() const;
    [[nodiscard]] CheckCounters checkCounters(StepReport* report) const;
    [[nodiscard]] u32 counterCount() const { return static_cast<u32>(limits_.size()); }
    [[nodiscard]] u32* halted() const { return &control_.data()->halted; }
    ScratchArena& scratch() { return scratch_; }

private:
    friend class Counter;
    friend class Domain;

    void fit(const Capacities& capacities, const MeasureScratch& measure);

    Buffer<StepControl> control_;
    ScratchArena scratch_;
    std::vector<u64> limits_;  ///< By counter. A domain's is its capacity.
    std::vector<Domain*> domains_;
};

}  // namespace scree
