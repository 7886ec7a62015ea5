#include <map>
#include <set>

#include "tests/support/open_step.h"
#include "tests/support/random_bodies.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

/// Also checks that each contact's turn at a body counts the contacts before it. The GPU would wait for ever if not.
void expectNoColourSharesABody(const StepData& data) {
    std::map<u32, std::set<u32>> coloursAt;
    u32 lastColour = 0;
    for (u32 place = 0; place < *data.contacts.packedCount; ++place) {
        const Contact contact = data.contacts.packed.load(place);
        ASSERT_GE(contact.colour, std::exchange(lastColour, contact.colour));
        ASSERT_LT(contact.colour, kColours);
        for (const BodyLink link : {contact.a, contact.b}) {
            EXPECT_EQ(link.role() == Role::Fixed, data.bodies.inverseMass[link.slot()].linear == 0);
            ASSERT_EQ(link.turn(), coloursAt[link.slot()].size());
            if (link.role() == Role::Owned) {
                ASSERT_TRUE(coloursAt[link.slot()].insert(contact.colour).second);
            }
        }
    }
}

TEST(Colouring, StaysValidAsADenseCloudBursts) {
    OpenStep world(randomCloud(9, 400, 3, 3));
    std::set<Role> roles;
    for (int step = 0; step < 30; ++step) {
        const StepData data = world.step();
        expectNoColourSharesABody(data);
        for (u32 slot = 0; slot < data.bodies.count.get(); ++slot) {
            roles.insert(data.graph.nodes[slot].role());
        }
    }
    EXPECT_EQ(roles.size(), 3);
}

TEST(Colouring, IsKeptWhileNothingChanges) {
    OpenStep world(makeStacks(3, 6).bodies);
    EXPECT_EQ(world.step().graph.uncoloured.count().get(), 54);
    world.step();
    const StepData data = world.step();
    EXPECT_EQ(data.graph.uncoloured.count().get(), 0);
    EXPECT_LE(*data.contacts.colourCount, 3);
}

}  // namespace
}  // namespace scree::test
