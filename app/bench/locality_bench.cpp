#include "app/bench/locality_bench.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/bench/jolt_bench.h"
#include "app/profiling/timings.h"
#include "scenes/samples/kit.h"

namespace scree {
namespace {

class ScreeWorld final : public GameWorld {
public:
    ScreeWorld(const WorldDef& def, const Scene& scene)
        : world_(def), ids_(world_.reset(scene.physics, scene.bodies, scene.jointDefs())) {}

    void step() override { world_.step(); }
    void push(std::uint32_t body, Float3 impulse) override { world_.applyImpulse(ids_[body], {impulse}); }
    void launch(std::uint32_t body, Float3 position, Float3 velocity) override {
        world_.setPose(ids_[body], {position, {}});
        world_.setVelocity(ids_[body], {velocity});
    }
    void remove(std::uint32_t body) override { world_.removeBodies({&ids_[body], 1}); }
    bool castRay(const Ray& ray) override { return world_.castRay(ray).has_value(); }

private:
    World world_;
    std::vector<BodyId> ids_;
};

/// The ground, a ball in an aisle, and rows of metre boxes. If those are dynamic, they have a joint for every ten.
class Yard {
public:
    static constexpr std::uint32_t kBall = 1;
    static constexpr std::uint32_t kBodiesPerJoint = 10;

    explicit Yard(std::uint32_t boxes) : boxes_(boxes), across_(wholeOf(sqrt(static_cast<float>(boxes)), 1)) {}

    [[nodiscard]] Scene scene(Motion motion) const {
        Scene scene{.bodies = {groundPlane(), {.shape = ShapeDef::sphere(0.3F), .position = aisle(0.3F)}}};
        for (std::uint32_t box = 0; box < boxes_; ++box) {
            scene.bodies.push_back({.motion = motion, .position = toFloat3(placeOf(box))});
            if (motion == Motion::Dynamic && box % kBodiesPerJoint == 1) {
                addJoint(scene, BodyId{bodyOf(box - 1), 0}, lastBody(scene), placeOf(box) - kAlongX, joints::ball());
            }
        }
        return scene;
    }

    /// Boxes that follow each other here lie far apart, and none comes twice before all have.
    [[nodiscard]] std::uint32_t scattered(std::uint32_t i) const {
        return static_cast<std::uint32_t>(std::uint64_t{i} * 15485863 % boxes_);
    }
    static std::uint32_t bodyOf(std::uint32_t box) { return box + 2; }
    [[nodiscard]] Ray rayAt(std::uint32_t box) const {
        return {toFloat3(placeOf(box) + Vec3{-1, 5, 0.5F}), {1, -5, -0.5F}, 20};
    }
    [[nodiscard]] Float3 aisle(float height) const {
        return toFloat3(placeOf(boxes_ / 2 / across_ * across_) + Vec3{0, height - 0.5F, 1});
    }

private:
    [[nodiscard]] Vec3 placeOf(std::uint32_t box) const {
        const auto i = static_cast<int>(box);
        return {inRow(i % across_, across_, 2), 0.5F, inRow(i / across_, across_, 2)};
    }

    std::uint32_t boxes_;
    int across_;
};

class LocalityBench {
public:
    using Maker = std::function<std::unique_ptr<GameWorld>(const Scene&)>;

    LocalityBench(std::string engine, Maker make, std::uint32_t boxes, std::vector<LibraryMeasurement>& results)
        : engine_(std::move(engine)), make_(std::move(make)), boxes_(boxes), results_(results) {}

    void run() {
        settle(Motion::Static);
        time(
            "step_falling_among_static", [&] { world_->launch(Yard::kBall, yard_.aisle(1), {}); },
            [&] { world_->step(); });

        settle(Motion::Dynamic);
        const auto fromFirstBox = [&] { next_ = 0; };
        time("step_asleep_and_ray", fromFirstBox, [&] {
            world_->step();
            cast();
        });
        time("ray_at_a_new_place", {}, [&] { cast(); });
        time(
            "step_moving_among_sleepers",
            [&] {
                world_->launch(Yard::kBall, yard_.aisle(0.3F), {4, 0, 0});
            },
            [&] { world_->step(); });
        time("push_and_ray", fromFirstBox, [&] {
            world_->push(Yard::bodyOf(yard_.scattered(next_)), {0, 100, 0});
            cast();
        });

        if (boxes_ >= kRounds * kCallsPerRound) {
            std::uint32_t removed = 0;
            time("remove_among_joints", {}, [&] { world_->remove(Yard::bodyOf(yard_.scattered(removed++))); });
        }
    }

private:
    static constexpr std::uint32_t kRounds = 15;
    static constexpr std::uint32_t kCallsPerRound = 40;

    void settle(Motion motion) {
        constexpr int kStepsToSleep = 60;
        world_.reset();
        world_ = make_(yard_.scene(motion));
        for (int step = 0; step < kStepsToSleep; ++step) {
            world_->step();
        }
    }

    void cast() {
        if (!world_->castRay(yard_.rayAt(yard_.scattered(next_++)))) {
            throw Error("a ray of the benchmark missed the box that it was aimed at");
        }
    }

    /// The median over the rounds of the mean of a call.
    void time(std::string_view name, const std::function<void()>& beforeRound, const std::function<void()>& call) {
        std::vector<double> means(kRounds);
        for (double& mean : means) {
            if (beforeRound) {
                beforeRound();
            }
            const double begin = nowMilliseconds();
            for (std::uint32_t i = 0; i < kCallsPerRound; ++i) {
                call();
            }
            mean = (nowMilliseconds() - begin) / kCallsPerRound;
        }
        results_.push_back({fmt::format("{}_{}_{}_us", name, boxes_, engine_), 1000 * median(means)});
    }

    std::string engine_;
    Maker make_;
    std::uint32_t boxes_;
    std::vector<LibraryMeasurement>& results_;
    Yard yard_{boxes_};
    std::unique_ptr<GameWorld> world_;
    std::uint32_t next_ = 0;
};

}  // namespace

std::vector<LibraryMeasurement> benchLocality(WorldDef def, std::uint32_t bodies) {
    def.threads = 1;
    std::vector<LibraryMeasurement> results;
    for (const std::uint32_t boxes : {bodies, 10 * bodies}) {
        LocalityBench(
            "scree", [&](const Scene& scene) { return std::make_unique<ScreeWorld>(def, scene); }, boxes, results)
            .run();
#if SCREE_HAS_JOLT
        if (!World(def).onGpu()) {
            LocalityBench("jolt", makeJoltWorld, boxes, results).run();
        }
#endif
    }
    std::ranges::sort(results, {}, &LibraryMeasurement::name);
    return results;
}

}  // namespace scree
