#pragma once

#include <glm/vec3.hpp>

#include "app/bench/comparison.h"
#include "app/mailbox.h"
#include "scenes/rain.h"
#include "scree/worker.h"

namespace scree {

/// Where the action of a scene will be.
struct Staging {
    std::string name;
    glm::vec3 centre{0};
    float radius = 10;
};

/// What is left after the GPU has failed.
struct Rescue {
    Scene scene;
    std::string outcome;  ///< Where it was saved, or why it was not.
};

Staging stagingOf(const Scene& scene);

/// Turns what the user asks for into commands for the physics worker. Scenes are built there too, so that a million
/// bodies do not stop the window.
class Director {
public:
    using SceneSource = std::function<Scene()>;

    /// Starts paused and empty.
    explicit Director(const WorldDef& def);

    void replace(SceneSource source);
    void replace(Scene scene);
    /// Drops the scene's moving bodies, or its rain, onto the running world.
    void add(SceneSource source);
    /// Back to the start of the last scene that replaced the world.
    void reset();
    void save(const std::string& path);
    /// Saves the last checkpoint, and answers in `rescues`.
    void rescue();
    void setSleep(bool on);
    /// Makes the device fail before that step.
    void failAtStep(std::uint64_t step);
    void setSwitches(PipelineSwitches switches);
    void setProfiling(bool on);
    void compare(std::size_t switchIndex, std::uint64_t steps);
    void listKernels();

    PhysicsWorker& worker() { return worker_; }

    // Answers from the worker.
    Mailbox<Staging> stagings;
    Mailbox<std::string> news;
    Mailbox<Rescue> rescues;
    std::array<Mailbox<Comparison>, kSwitches.size()> comparisons;
    Mailbox<std::vector<KernelInfo>> kernels;

private:
    // Only commands touch these.
    WorldDef def_;
    Scene scene_;
    Rain rain_;
    std::optional<std::uint64_t> failAtStep_;

    PhysicsWorker worker_;  // Last, so that its thread ends before what it uses.
};

}  // namespace scree
