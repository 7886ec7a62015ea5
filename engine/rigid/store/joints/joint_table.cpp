#include "rigid/store/joints/joint_table.h"

#include <algorithm>

namespace scree {

JointTable::JointTable(JointList list) : couplings_(std::move(list.couplings)) {
    for (std::size_t i = 0; i < list.ids.size(); ++i) {
        add(list.ids[i], std::move(list.defs[i]));
    }
    for (const CouplingDef& coupling : couplings_) {
        coupled_.insert({coupling.jointA, coupling.jointB});
    }
}

void JointTable::add(JointId id, JointDef def) {
    const auto entry = static_cast<u32>(ids_.size());
    forBodiesOf(def, [&](BodyId body) { entriesAt_[body.index].push_back(entry); });
    names_.add(def.name, id.serial);
    ids_.push_back(id);
    defs_.push_back(std::move(def));
    isRemoved_.push_back(false);
    ++size_;
}

void JointTable::remove(u32 entry) {
    names_.remove(defs_[entry].name, ids_[entry].serial);
    defs_[entry] = {};
    isRemoved_[entry] = true;
    --size_;
}

bool JointTable::contains(JointId id) const {
    const auto found = std::lower_bound(ids_.begin(), ids_.end(), id);
    return found != ids_.end() && *found == id && !isRemoved_[found - ids_.begin()];
}

u32 JointTable::entryOf(JointId id) const {
    const u32 entry = placeOf(id, ids_);
    if (isRemoved_[entry]) {
        refuseJoint(id);
    }
    return entry;
}

std::vector<u32> JointTable::entries() const {
    std::vector<u32> found;
    found.reserve(size_);
    for (u32 entry = 0; entry < ids_.size(); ++entry) {
        if (!isRemoved_[entry]) {
            found.push_back(entry);
        }
    }
    return found;
}

std::vector<u32> JointTable::entriesOf(std::span<const JointId> ids) const {
    std::vector<u32> found(ids.size());
    std::ranges::transform(ids, found.begin(), std::bind_front(&JointTable::entryOf, this));
    makeDistinct(found);
    return found;
}

std::vector<u32> JointTable::entriesAt(std::span<const BodyId> bodies) const {
    std::vector<u32> found;
    for (const BodyId body : bodies) {
        if (const auto own = entriesAt_.find(body.index); own != entriesAt_.end()) {
            std::ranges::copy_if(own->second, std::back_inserter(found), [&](u32 entry) { return !isRemoved_[entry]; });
        }
    }
    makeDistinct(found);
    return found;
}

std::optional<JointId> JointTable::find(std::string_view name) const {
    const std::optional<u32> serial = names_.find(name);
    return serial ? std::optional(JointId{*serial}) : std::nullopt;
}

std::vector<JointId> JointTable::ids() const {
    std::vector<JointId> found(size_);
    std::ranges::transform(entries(), found.begin(), std::bind_front(&JointTable::idAt, this));
    return found;
}

JointList JointTable::listOf(std::span<const u32> entries) const {
    JointList list;
    for (const u32 entry : entries) {
        list.ids.push_back(ids_[entry]);
        list.defs.push_back(defs_[entry]);
    }
    return list;
}

void makeDistinct(std::vector<u32>& entries) {
    std::ranges::sort(entries);
    entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
}

}  // namespace scree
