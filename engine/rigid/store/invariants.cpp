#include "rigid/store/invariants.h"

#include <fmt/format.h>

namespace scree {
namespace {

class InvariantChecker {
public:
    explicit InvariantChecker(RigidStore& store) : store_(store) {}

    void checkIds() const {
        const std::vector<BodyId> expected = store_.bodies().table().idsBySlot();
        const std::vector<Transform> transforms = read(arrays_.transform);
        require(memory_.read(arrays_.count.value, 1).front() == expected.size(), "the device has another count", kNone);
        for (u32 slot = 0; slot < expected.size(); ++slot) {
            require(ids_[slot] == expected[slot] && transforms[slot].idIndex == expected[slot].index &&
                        store_.bodies().table().slotOf(expected[slot]) == slot,
                    "the host and the device give it different ids", slot);
        }
    }

    void checkContacts() const {
        if (const char* damage = cache_.findDamage()) {
            require(false, damage, kNone);
        }
        std::map<u32, u32> presentSlots;
        for (u32 slot = 0; slot < ids_.size(); ++slot) {
            presentSlots[saved_.previousSlot[slot]] = slot;
        }
        for (const SavedPair& pair : cache_.pairs) {
            const auto a = presentSlots.find(pair.key.slotA());
            const auto b = presentSlots.find(pair.key.slotB());
            if (a == presentSlots.end() || b == presentSlots.end()) {
                continue;  // A body has been removed or remade since.
            }
            require(a != b, "it is paired with itself", a->second);
            if (pair.hasContact()) {
                require((pair.roleA() != Role::Fixed) == isDynamic(a->second), "a contact mistakes its role",
                        a->second);
                require((pair.roleB() != Role::Fixed) == isDynamic(b->second), "a contact mistakes its role",
                        b->second);
            }
            if (pair.hasContact() &&
                (pair.flags & Contact::kRefined) == 0) {  // A group makes contacts later than islands.
                checkSameIsland(a->second, b->second);
            }
        }
    }

    /// Each body's joints must have rising colours, and turns that count up from zero and lead back to it.
    void checkJoints() const {
        const JointBatch* batch = store_.joints().batch();
        const Joints joints = batch == nullptr ? Joints{} : batch->view(store_.queue().currentCopy());
        struct Last {
            u32 colour = kNone, nextTurn = 0;
        };
        std::map<u32, Last> lastAt;
        std::vector<Joint> byColour = memory_.read(joints.byEntry, batch == nullptr ? 0 : batch->size());
        const std::vector<u32> isBroken = memory_.read(joints.isBroken, byColour.size());
        const std::vector<JointNode> nodes =
            batch == nullptr ? std::vector<JointNode>() : memory_.read(batch->graph().nodes, batch->graph().nodeCount);
        std::ranges::stable_sort(byColour, {}, &Joint::colour);
        for (const Joint& joint : byColour) {
            for (const JointEnd& end : {joint.a, joint.b}) {
                require(end.slot == kNone || end.slot < ids_.size(), "a joint names a slot that is empty", kNone);
                require((end.turn != kNone) == (end.slot != kNone && isDynamic(end.slot)), "a joint mistakes its role",
                        end.slot);
                if (end.turn != kNone) {
                    const Last last = std::exchange(lastAt[end.slot], {joint.colour, end.nextTurn});
                    require(last.colour != joint.colour, "two of its joints share a colour", end.slot);
                    require(last.nextTurn == end.turn, "a joint's turn would never come", end.slot);
                    require(nodes.at(end.node).slot == end.slot, "its mechanism has it in another slot", end.slot);
                }
            }
            if (joint.a.isDynamic() && joint.b.isDynamic() && isBroken[joint.entry] == 0) {
                checkSameIsland(joint.a.slot, joint.b.slot);
            }
        }
        for (const auto& [slot, last] : lastAt) {
            require(last.nextTurn == 0, "its contacts' turn would never come", slot);
        }
    }

private:
    template <class T>
    [[nodiscard]] std::vector<T> read(const T* column) const {
        return memory_.read(column, arrays_.count.capacity);
    }

    [[nodiscard]] bool isDynamic(u32 slot) const { return inverseMasses_[slot].linear > 0; }

    /// The bodies of an island share a hold, except those that fast motion or an edit has woken since it was found.
    void checkSameIsland(u32 a, u32 b) const {
        const u32 holdA = saved_.sleepTimer[a].hold;
        const u32 holdB = saved_.sleepTimer[b].hold;
        require(!isDynamic(a) || !isDynamic(b) || holdA == holdB || max(holdA, holdB) == SleepTimer::kLongestHold,
                "it is linked to a body of another island", a);
    }

    void require(bool holds, const char* what, u32 slot) const {
        if (!holds) {
            throw Error(fmt::format("the world is inconsistent{}: {}",
                                    slot == kNone ? "" : fmt::format(" at body {}", ids_[slot].index), what));
        }
    }

    RigidStore& store_;
    Memory& memory_ = store_.storage().memory;
    BodyArrays arrays_ = store_.bodies().arrays();
    std::vector<BodyId> ids_ = read(arrays_.id);
    std::vector<InverseMass> inverseMasses_ = read(arrays_.inverseMass);
    StepCache cache_ = StepCache::read(store_.queue(), store_.storage(), store_.dormant(), arrays_.count.capacity);
    BodyArrays saved_ = cache_.bodies.view<BodyArrays>();
};

}  // namespace

void checkInvariants(RigidStore& store) {
    store.queue().awaitAll();
    const InvariantChecker checker(store);
    checker.checkIds();
    checker.checkContacts();
    checker.checkJoints();
}

}  // namespace scree
