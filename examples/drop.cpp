// Drops a column of boxes, with no window, and says where the top one comes to rest.

#include <scree/scree.h>

#include <iostream>

int main() {
    try {
        scree::World world;
        world.addBody({.shape = scree::ShapeDef::plane(), .motion = scree::Motion::Static});
        std::vector<scree::BodyDef> boxes(10);
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            boxes[i].position = {0, 1 + 1.1F * static_cast<float>(i), 0};
        }
        const std::vector<scree::BodyId> ids = world.addBodies(boxes);

        world.step(180);

        std::cout.precision(2);
        std::cout << "On " << world.deviceName() << ", the top box rests at " << world.readBodies(ids).back().position.y
                  << " m\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
