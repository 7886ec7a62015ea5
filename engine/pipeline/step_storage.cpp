#include "pipeline/step_storage.h"

#include "exec/tiled.h"

namespace scree {

Counter::Counter(StepStorage& storage, u64 limit) : index_(storage.counterCount()) {
    if (index_ == kMaxCounters) {
        throw Error("a world has at most " + std::to_string(kMaxCounters) + " counters");
    }
    value_ = &storage.control_.data()->counters[index_].value;
    storage.limits_.push_back(limit);
}

Domain::Domain(StepStorage& storage, ColumnTable* columns, Limit limit)
    : Counter(storage, 0), columns_(columns), limit_(std::move(limit)) {
    storage.domains_.push_back(this);
}

Capacities largerOf(Capacities a, const Capacities& b) {
    for (u32 i = 0; i < kMaxCounters; ++i) {
        a.byCounter_[i].rows = max(a.byCounter_[i].rows, b.byCounter_[i].rows);
        a.byCounter_[i].hasOptionalColumns |= b.byCounter_[i].hasOptionalColumns;
    }
    return a;
}

u32 rowsFor(double count) {
    return (static_cast<u32>(count) / kTileSize + 1) * kTileSize;
}

StepStorage::StepStorage(Memory& memory) : control_(memory, std::vector<StepControl>(1)), scratch_(memory) {}

Capacities StepStorage::capacities() const {
    Capacities present;
    for (const Domain* domain : domains_) {
        present[*domain] = domain->capacity_;
    }
    return present;
}

Capacities StepStorage::grownFor(const StepReport& report) const {
    Capacities grown = capacities();
    for (const Domain* domain : domains_) {
        const u64 needed = domain->in(report);
        if (needed > domain->limit_.most) {
            throw Error(domain->limit_.message);
        }
        if (needed > domain->capacity()) {
            grown[*domain].rows = grownRowsFor(needed);
        }
    }
    return grown;
}

void StepStorage::resize(const Capacities& capacities, const MeasureScratch& measure) {
    const Capacities before = this->capacities();
    const std::size_t scratchBefore = scratch_.capacity();
    try {
        fit(capacities, measure);
    } catch (...) {
        fit(before, [&] { return scratchBefore; });
        throw;
    }
}

void StepStorage::reserveScratch(std::size_t bytes) {
    if (bytes > scratch_.capacity()) {
        resize(capacities(), [&] { return bytes; });
    }
}

void StepStorage::fit(const Capacities& capacities, const MeasureScratch& measure) {
    scratch_.resize(0);  // This makes space for a column's old and new array side by side.
    for (Domain* domain : domains_) {
        domain->capacity_ = capacities[*domain];
        limits_[domain->index()] = domain->capacity();
    }
    std::for_each(domains_.rbegin(), domains_.rend(), [](const Domain* domain) {
        if (domain->columns_ != nullptr) {
            domain->columns_->shrink(domain->capacity_);
        }
    });
    for (const Domain* domain : domains_) {
        if (domain->columns_ != nullptr) {
            domain->columns_->grow(domain->capacity_);
        }
    }
    scratch_.resize(measure());
}

BeginStep StepStorage::beginStep() const {
    return {{control_.data()}, counterCount()};
}

CheckCounters StepStorage::checkCounters(StepReport* report) const {
    CheckCounters check{control_.data(), report, {}, counterCount(), false, false};
    std::ranges::copy(limits_, check.limits.begin());
    return check;
}

}  // namespace scree
