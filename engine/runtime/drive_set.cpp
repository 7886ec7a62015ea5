#include "runtime/drive_set.h"

namespace scree {

DriveSet::DriveSet(Memory& memory, const BodyTable& table, std::span<const BodyId> ids, const Drive* array)
    : memory_(memory), table_(table), ids_(ids.begin(), ids.end()), array_(array) {
    table.requireDistinct(ids);
    slots_.resize(ids.size());
    pushes_.resize(ids.size());
    for (Buffer<Drive>& lane : uploaded_) {
        lane.resize(array == nullptr ? ids.size() : 0);
    }
    locate();  // It waits for the compute stream, so the upload stream finds the buffers allocated.
}

void DriveSet::locate() {
    std::vector<u32> slots(ids_.size());
    std::ranges::transform(ids_, slots.begin(),
                           [&](BodyId id) { return table_.contains(id) ? table_.slotOf(id) : kNone; });
    memory_.write(slots_.data(), slots);
}

Driven DriveSet::view(const u64* count) const {
    return {{count, static_cast<u32>(ids_.size())}, slots_.data(), pushes_.data()};
}

void DriveSet::prepare(Submission& submission, const StepData& data, std::span<const Drive> fromHost) const {
    Drive* uploaded = uploaded_.at(submission.lane).data();
    submission.upload = {uploaded, std::as_bytes(fromHost)};
    submission.beforehand.emplace_back(
        data.driven.count.capacity, TakeDrives{data.bodies, data.driven, array_ == nullptr ? uploaded : array_,
                                               data.settings, &data.control->halted, &data.control->carried.allAsleep});
}

}  // namespace scree
