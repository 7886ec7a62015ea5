#include "rigid/store/batch_validation.h"

#include <fmt/format.h>

#include <atomic>

#include "exec/large_batches.h"
#include "rigid/store/joints/couplings.h"
#include "shapes/flattening.h"
#include "validation/input_validation.h"

namespace scree {
namespace {

void validateTouching(std::span<const ContactEvent> touches) {
    for (std::size_t i = 0; i < touches.size(); ++i) {
        const ContactEvent& touch = touches[i];
        if ((touch.type != EventType::ContactBegan && touch.type != EventType::TriggerEntered) ||
            std::max(touch.bodyA.index, touch.bodyB.index) >= kMaxBodies ||
            (i > 0 && touchOrder(touches[i - 1]) >= touchOrder(touch))) {
            throw InputError(fmt::format("touch {} is out of order, or is not the beginning of a contact", i));
        }
    }
}

}  // namespace

void validateBodies(std::span<const BodyDef> bodies, std::size_t present, u32 threads) {
    requireAtMost(present + bodies.size(), kMaxBodies, "bodies");
    std::atomic<bool> areValid = true;
    splitBatch(bodies.size(), threads, [&](u32 begin, u32 end) {
        try {
            validateEach(bodies.subspan(begin, end - begin), "body");
        } catch (const std::exception&) {
            areValid = false;
        }
    });
    if (!areValid) {
        validateEach(bodies, "body");  // This names the first, whichever thread met one.
    }
    requirePartsFit(bodies);
}

void validateJoints(std::span<const JointDef> joints, std::size_t present, const std::function<bool(BodyId)>& exists) {
    requireAtMost(present + joints.size(), kMaxJoints, "joints");
    validateEach(joints, "joint");
    for (const JointDef& joint : joints) {
        forBodiesOf(joint, [&](BodyId body) {
            if (!exists(body)) {
                throw InputError(fmt::format("joint {}: there is no body {}", &joint - joints.data(), body.index));
            }
        });
    }
}

void validateFields(std::span<const FieldDef> fields) {
    requireAtMost(fields.size(), kMaxFields, "fields");
    validateEach(fields, "field");
}

std::vector<JointDef> withIdsForPlaces(std::span<const JointDef> joints, std::span<const BodyId> ids) {
    std::vector<JointDef> renamed(joints.begin(), joints.end());
    // An index past the end gets a generation that no body has, so validation then refuses it.
    renameBodies(renamed, [&](BodyId id) { return id.index < ids.size() ? ids[id.index] : BodyId{id.index, kNone}; });
    return renamed;
}

std::pair<BodyTable, StepCache> unpack(const Snapshot& snapshot, u32 threads) {
    validateBodies(snapshot.bodies, 0, threads);
    const std::vector<JointId>& jointIds = snapshot.jointIds;
    if (snapshot.ids.size() != snapshot.bodies.size() || jointIds.size() != snapshot.joints.size()) {
        throw InputError("a snapshot needs one id for each body and each joint");
    }
    if (std::ranges::adjacent_find(jointIds, std::greater_equal{}) != jointIds.end() ||
        (!jointIds.empty() && jointIds.back() >= snapshot.nextJointId)) {
        throw InputError("the ids of a snapshot's joints must rise");
    }
    BodyTable table = BodyTable::of(snapshot.ids, snapshot.freeIds);
    validateJoints(snapshot.joints, 0, std::bind_front(&BodyTable::contains, &table));
    validateCouplings(snapshot.couplings, {}, jointIds, snapshot.joints);
    validateFields(snapshot.fields);
    validate(snapshot.materialPairs);
    requireAtMost(snapshot.touching.size(), kMaxPairs, "touches");
    validateTouching(snapshot.touching);
    if (snapshot.grab) {
        validate(*snapshot.grab);
        static_cast<void>(table.slotOf(snapshot.grab->body));
    }
    const bool usable = canContinue(snapshot.physicsVersion) && !snapshot.cache.empty();
    return {std::move(table),
            usable ? StepCache::decode(snapshot.cache, snapshot.bodies.size(), snapshot.joints) : StepCache{}};
}

}  // namespace scree
