// Drives a kinematic bumper into a ball, and prints what the ball meets on its way to the goal.

#include <scree/scree.h>

#include <iostream>
#include <map>

using namespace scree;

int main() {
    try {
        World world;
        const BodyId ground = world.addBody({.shape = ShapeDef::plane(), .motion = Motion::Static});
        const BodyId bumper = world.addBody({.motion = Motion::Kinematic, .position = {0, 0.6F, 0}, .materialId = 1});
        const BodyId goal = world.addBody({.motion = Motion::Static, .position = {7, 0.5F, 0}, .trigger = true});
        const BodyId ball =
            world.addBody({.shape = ShapeDef::sphere(0.4F), .position = {2, 0.4F, 0}, .mass = 1, .events = true});
        const MaterialPair springy{.a = 1, .b = 0, .friction = 0, .restitution = 0.9F};
        world.setMaterialPairs({&springy, 1});

        world.drive({&bumper, 1}, [](std::uint64_t step, std::span<Drive> drives) {
            if (step <= 30) {
                drives[0].target = Pose{{0.05F * static_cast<float>(step), 0.6F, 0}, {}};
            }
        });
        world.step(150);

        const std::map<std::uint32_t, const char*> names{
            {ground.index, "ground"}, {bumper.index, "bumper"}, {goal.index, "goal"}, {ball.index, "ball"}};
        const std::map<EventType, const char*> verbs{{EventType::ContactBegan, " touches the "},
                                                     {EventType::ContactEnded, " parts from the "},
                                                     {EventType::TriggerEntered, " enters the "},
                                                     {EventType::TriggerLeft, " leaves the "}};
        std::cout.precision(2);
        for (const ContactEvent& event : world.takeEvents()) {
            std::cout << "step " << event.step << ": the " << names.at(event.bodyB.index) << verbs.at(event.type)
                      << names.at(event.bodyA.index) << ", " << event.impulse << " N s\n";
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
