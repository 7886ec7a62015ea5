// Loads a glTF file, finds a body by its name, simulates two seconds, and saves a snapshot that `scree` can open.
//
//     load_and_save ball.gltf ball after.scree

#include <scree/scenes.h>

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 4) {
        std::cerr << "usage: load_and_save SCENE BODY OUTPUT.scree\n";
        return 2;
    }
    try {
        scree::World world;
        scree::Playback playback(world, scree::loadScene(argv[1]));
        const std::optional<scree::BodyId> body = world.findBody(argv[2]);
        if (!body) {
            std::cerr << "The scene has no body of that name\n";
            return 2;
        }
        const auto height = [&] { return world.readBodies({&*body, 1})[0].position.y; };

        std::cout.precision(2);
        std::cout << std::fixed << "It starts at " << height() << " m";
        playback.advance(world, 120);
        std::cout << " and ends at " << height() << " m\n";

        scree::saveScene(argv[3], playback.capture(world));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
