#pragma once

#include <gtest/gtest.h>

#include "scree/playback.h"
#include "tests/support/edited_file.h"

namespace scree::test {

/// A scene from the tests' data, opened in a world on the CPU.
class PlayedFile : public testing::Test {
protected:
    explicit PlayedFile(const std::string& name) : scene(loadScene(dataFile(name))) {}

    Scene momentAtStepFive() {
        playback.advance(world, 5);
        return playback.capture(world);
    }

    const Scene scene;
    World world{{.backend = BackendChoice::Cpu, .threads = 1}};
    Playback playback{world, scene};
};

}  // namespace scree::test
