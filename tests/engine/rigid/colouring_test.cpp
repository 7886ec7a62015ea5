#include <map>
#include <set>

#include "tests/support/open_world.h"
#include "tests/support/random_bodies.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

/// Also checks that each contact's turn at a body counts the contacts before it. Adds the roles that it sees.
void expectNoColourSharesABody(OpenWorld& world, std::set<Role>& roles) {
    std::map<u32, std::set<u32>> coloursAt;
    u32 lastColour = 0;
    for (u32 place = 0; place < *world.storage.contacts.value(); ++place) {
        const CachedContact contact = world.pairs().contact.load(place);
        ASSERT_GE(contact.colour, std::exchange(lastColour, contact.colour));
        ASSERT_LT(contact.colour, kColours);
        for (const BodyLink link : {contact.a, contact.b}) {
            roles.insert(link.role());
            EXPECT_EQ(link.role() == Role::Fixed, world.bodies().inverseMass[link.slot()].linear == 0);
            ASSERT_EQ(link.turn(), coloursAt[link.slot()].size());
            if (link.role() == Role::Owned) {
                ASSERT_TRUE(coloursAt[link.slot()].insert(contact.colour).second);
            }
        }
    }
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
