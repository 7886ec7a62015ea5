#pragma once

#include "exec/memory.h"
#include "runtime/step_data.h"

namespace scree {

/// Owns the arrays of a world, and sizes them.
class Storage {
public:
    explicit Storage(Memory& memory);

    /// Keeps the bodies and last step's contacts. If it throws they are still whole, but the views must be remade.
    void resize(Capacities room);
    [[nodiscard]] const Capacities& room() const { return room_; }
    [[nodiscard]] StepData views(StepShape shape) const;

private:
    void fit(Capacities room);
    void fitScratch(Capacities room);

    Memory& memory_;
    Capacities room_;
    Buffer<Control> control_{memory_};
    Buffer<ActiveForces> forces_{memory_};

    // What lasts from step to step.
    Buffer<Transform> transform_{memory_}, previousTransform_{memory_};
    Buffer<Velocity> velocity_{memory_};
    Buffer<Surface> surface_{memory_};
    Buffer<InverseMass> inverseMass_{memory_};
    Buffer<PaddedVec3> surfaceVelocity_{memory_}, remainder_{memory_};
    Buffer<Rest> rest_{memory_};
    Buffer<u32> previousSlot_{memory_};
    Buffer<BodyId> id_{memory_};
    Buffer<PairKey> previousKeys_{memory_};
    Buffer<u32> placeOfPair_{memory_};
    Buffer<Contact> packed_{memory_};
    Buffer<Impulses> impulses_{memory_};
    Buffer<Detail> detail_{memory_};
    Buffer<PartIndices> previousParts_{memory_};
    Buffer<ContactEvent> lastTouches_{memory_};

    // Scratch, by body.
    Buffer<Collider> colliders_{memory_};
    Buffer<GridBox> boxes_{memory_};
    Buffer<Bucket> buckets_{memory_};
    Buffer<u32> unbounded_{memory_};
    Buffer<Node> nodes_{memory_};
    Buffer<u64> hubWeights_{memory_};
    Buffer<Displacement> displacement_{memory_};
    Buffer<SubstepStart> substepStart_{memory_};
    Buffer<WorldInverseMass> worldInverseMass_{memory_};
    Buffer<HubSum> hubSums_{memory_};
    Buffer<IslandLink> islandLinks_{memory_};
    Buffer<Push> pushes_{memory_};

    // Scratch, by grid entry, candidate and pair.
    Buffer<GridEntry> entries_{memory_}, entryScratch_{memory_}, sortedEntries_{memory_};
    Buffer<GridBox> cellBoxes_{memory_};
    Buffer<Candidate> candidates_{memory_};
    Buffer<PairKey> unsortedKeys_{memory_}, keyScratch_{memory_}, keys_{memory_};
    Buffer<PartPair> unsortedParts_{memory_}, partScratch_{memory_}, sortedParts_{memory_};
    Buffer<Manifold> manifolds_{memory_};
    Buffer<Edge> edges_{memory_};
    Buffer<u32> uncoloured_{memory_}, colourScratch_{memory_}, byColour_{memory_};
    Buffer<Approach> approach_{memory_};
    Buffer<BeltSpeed> beltSpeed_{memory_};
    Buffer<float> stepImpulse_{memory_};

    // Scratch, by watched pair.
    Buffer<ContactEvent> touches_{memory_};
    Buffer<u32> touchScratch_{memory_}, sortedTouches_{memory_};
};

inline constexpr u64 kMaxPairs = u64{1} << 25U;

/// A first guess at the room that a heap of this many bodies needs.
Capacities guessRoom(u32 bodies, float scale);
/// Room for the counts of a step that overflowed, with some to spare.
Capacities growRoom(Capacities room, const Counters& needed);
Capacities largerOf(Capacities a, Capacities b);

}  // namespace scree
