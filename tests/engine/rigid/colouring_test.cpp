#include <map>
#include <set>

#include "exec/cuda/partitions.h"
#include "tests/support/open_world.h"
#include "tests/support/random_bodies.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

/// Also checks that a body's contacts come in the order of their colours and in different phases, that each one's turn
/// counts those before it, and that only the last may end the body's substep. Adds the roles that it sees.
void expectNoColourSharesABody(OpenWorld& world, std::set<Role>& roles) {
    std::map<u32, std::vector<SweepPlace>> placesAt;
    std::set<u32> ended;
    u32 lastPhase = 0;
    for (u32 index = 0; index < *world.storage.contacts.value(); ++index) {
        const CachedContact contact = world.pairs().contact.load(index);
        ASSERT_GE(contact.place.phase(), std::exchange(lastPhase, contact.place.phase()));
        ASSERT_LT(contact.place.colour(), kColours);
        for (const BodyLink link : {contact.a, contact.b}) {
            std::vector<SweepPlace>& earlier = placesAt[link.slot()];
            roles.insert(link.role());
            EXPECT_EQ(link.role() == Role::Fixed, world.bodies().inverseMass[link.slot()].linear == 0);
            ASSERT_EQ(link.turn(), earlier.size());
            ASSERT_FALSE(ended.contains(link.slot()));
            if (!earlier.empty()) {
                ASSERT_GT(contact.place.colour(), earlier.back().colour());
                ASSERT_GT(contact.place.phase(), earlier.back().phase());
            }
            if (link.role() == Role::Owned) {
                earlier.push_back(contact.place);
            }
            if (link.endsSubstep()) {
                ended.insert(link.slot());
            }
        }
    }
}

/// A long wall of bricks that lean on each other, along a direction on the ground.
std::vector<BodyDef> longWall(glm::vec3 along, int length) {
    std::vector<BodyDef> bodies{groundPlane()};
    for (int i = 0; i < length; ++i) {
        for (const float row : {0.0F, 1.0F, 2.0F}) {
            const glm::vec3 place = along * (static_cast<float>(i) + 0.5F * row);
            bodies.push_back({.shape = cube(0.5F), .position = {place.x, 0.5F + row, place.z}});
        }
    }
    return bodies;
}

TEST(Colouring, StaysValidAsADenseCloudBursts) {
    OpenWorld world(randomCloud(9, 400, 3, 3));
    std::set<Role> roles;
    for (int step = 0; step < 30; ++step) {
        world.step();
        expectNoColourSharesABody(world, roles);
        world.rigid.checkInvariants();
    }
    EXPECT_EQ(roles.size(), 3);
}

TEST(Colouring, CrossesALongHeapInWavesWithTheSameResult) {
    for (const glm::vec3 along : {glm::vec3(1, 0, 0), glm::vec3(0, 0, -1)}) {
        const std::vector<BodyDef> wall = longWall(along, 2400);
        OpenWorld world(wall, BackendChoice::Cpu, kAwake, 1);
        world.step(2);
        std::set<Role> roles;
        expectNoColourSharesABody(world, roles);
        const CachedContact last = world.pairs().contact.load(*world.storage.contacts.value() - 1);
        EXPECT_GT(last.place.phase(), 2 * last.place.colour() + 16);

        // Two threads need longer phases than this wall has.
        const Scene scene{.physics = kAwake, .bodies = wall};
        EXPECT_EQ(hashAfter({.backend = BackendChoice::Cpu, .threads = 1}, scene, 2),
                  hashAfter({.backend = BackendChoice::Cpu, .threads = 2}, scene, 2));
    }
}

#if SCREE_HAS_CUDA
TEST(Colouring, GivesTheSameResultOnAFewMultiprocessorsOfAGpu) {
    SCREE_SKIP_WITHOUT_GPU();
    const Scene scene{.physics = kAwake, .bodies = longWall({1, 0, 0}, 20000)};
    const std::string whole = hashAfter({.backend = BackendChoice::Cuda}, scene, 5);
    const auto partition = confineToMultiprocessors(8);
    EXPECT_EQ(multiprocessorsInReach(), 8);
    EXPECT_EQ(hashAfter({.backend = BackendChoice::Cuda}, scene, 5), whole);
    EXPECT_EQ(hashAfter({.backend = BackendChoice::Cpu}, scene, 5), whole);
}
#endif

TEST(Colouring, IsKeptWhileNothingChanges) {
    OpenWorld world(makeStacks(3, 6).bodies);
    world.step();
    EXPECT_EQ(*world.storage.uncoloured.value(), 54);
    world.step(2);
    EXPECT_EQ(*world.storage.uncoloured.value(), 0);
    EXPECT_LE(*world.storage.colours.value(), 3);
}

}  // namespace
}  // namespace scree::test
