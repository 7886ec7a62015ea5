#include "app/bench/library_bench.h"

#include <algorithm>

#include "app/profiling/timed_run.h"
#include "app/profiling/timings.h"
#include "backend/backend.h"
#include "scenes/samples/kit.h"

namespace scree {
namespace {

constexpr std::uint64_t kSampleSteps = 60;

/// Stands in for a program with arrays and a stream of its own on the world's device.
class QueryBench {
public:
    QueryBench(World& world, std::vector<LibraryMeasurement>& results) : world_(world), results_(results) {}

    void run() {
        const Bounds bounds = world_.extent().value_or(Bounds{});
        const Vec3 middle = (toVec3(bounds.low) + toVec3(bounds.high)) * 0.5F;
        const Vec3 half = toVec3(bounds.high) - middle;
        const auto inside = [&] { return middle + half * toVec3(random_.inCube(1)); };
        const auto randomDirection = [&] { return axesOf(toQuat(random_.rotation())).x; };
        const auto above = [&] { return inside() + Vec3{0, 2 * half.y + 1, 0}; };
        const u32 count = world_.onGpu() ? 1'000'000 : 100'000;
        results_.push_back({"queries", static_cast<double>(count)});

        std::vector<Ray> rays(count);
        std::ranges::generate(rays, [&] { return Ray{toFloat3(inside()), toFloat3(randomDirection())}; });
        timeRays("rays_within", rays);
        std::ranges::generate(rays, [&] {
            const Vec3 origin = above();
            return Ray{toFloat3(origin), toFloat3(inside() - origin)};
        });
        timeRays("rays_from_above", rays);
        time("rays_from_host_ms", [&] { world_.castRays(rays); });

        std::vector<ShapeCast> casts(count);
        std::ranges::transform(rays, casts.begin(), [](const Ray& ray) {
            return ShapeCast{{ray.origin, {}}, ray.direction};
        });
        const Buffer<ShapeCast> uploaded(backend_->memory(), casts);
        const ShapeDef ball = ShapeDef::sphere(0.25F);
        time("sphere_casts_ms", [&] {
            await(world_.enqueueShapeCasts(ball, {uploaded.data(), count}, {hits_.data(), count}));
        });

        std::vector<Pose> poses(count / 10);
        std::ranges::generate(poses, [&] { return Pose{toFloat3(inside()), {}}; });
        time("tenth_as_many_overlaps_ms", [&] { world_.overlaps(ball, poses); });
    }

private:
    void timeRays(const std::string& name, const std::vector<Ray>& rays) {
        hits_.resize(rays.size());
        const Buffer<Ray> uploaded(backend_->memory(), rays);
        time(name + "_ms", [&] {
            await(world_.enqueueRays({uploaded.data(), rays.size()}, {hits_.data(), rays.size()}));
        });
        const auto misses =
            std::ranges::count(backend_->memory().read(hits_.data(), rays.size()), kNoBody, &RayHit::body);
        results_.push_back({name + "_hit_share", 1 - static_cast<double>(misses) / static_cast<double>(rays.size())});
    }

    void await(DeviceEvent event) const {
        backend_->waitFor(event);
        backend_->synchronize();
    }

    /// A step comes before each sample, so that the time includes building the query tree.
    template <class Work>
    void time(const std::string& name, const Work& work) {
        std::vector<double> samples(world_.onGpu() ? 11 : 3);
        for (double& sample : samples) {
            world_.step();
            const double begin = nowMilliseconds();
            work();
            sample = nowMilliseconds() - begin;
        }
        results_.push_back({name, median(samples)});
    }

    World& world_;
    std::vector<LibraryMeasurement>& results_;
    std::unique_ptr<Backend> backend_ = makeBackendOn(world_.device());
    Buffer<RayHit> hits_{backend_->memory()};
    Random random_{1};
};

/// Drives one body in `oneIn`. The mirror is on, so that data travels both to and from the device.
void benchDriving(World& world, std::size_t oneIn, const std::string& name, std::vector<LibraryMeasurement>& results) {
    std::vector<BodyId> ids = world.bodyIds();
    std::erase_if(ids, [&](BodyId id) { return world.definitionOf(id).motion != Motion::Dynamic; });
    ids.resize(ids.size() / oneIn);
    world.drive(ids, [](std::uint64_t /*step*/, std::span<Drive> drives) {
        std::ranges::fill(drives, Drive{{0, 1, 0}});
    });
    const PipelineSwitches switches = world.switches();
    world.setSwitches({.overlap = switches.overlap, .mirror = true});
    TimeSpan before;
    double uploading = 0;
    double hidden = 0;
    const auto addUpload = [&](const StepRecord& record) {
        uploading += record.upload.length();
        hidden += std::max(0.0, std::min(record.upload.end, before.end) - std::max(record.upload.begin, before.begin));
        before = record.compute;
    };
    const auto run = timeSteps(world, kSampleSteps, {.afterStep = addUpload});
    results.push_back({name + "_step_ms", median(run.stepMilliseconds)});
    if (uploading > 0) {
        results.push_back({name + "_upload_ms", uploading / kSampleSteps});
        results.push_back({name + "_upload_hidden_share", hidden / uploading});
        results.push_back({name + "_copy_hidden_share", run.totals.hiddenShare()});
    }
    world.stopDriving();
    world.setSwitches(switches);
}

/// As the sandbox's tools do, it pours bodies on, erases some and drags one, with an edit before each step.
void benchEditing(World& world, std::vector<LibraryMeasurement>& results) {
    constexpr u32 kPouredAtOnce = 16;
    const std::shared_ptr<const Checkpoint> before = world.checkpoint();
    const Bounds bounds = world.extent().value_or(Bounds{});
    Random random(1);
    const auto anyRay = [&] {
        return Ray{{random.between(bounds.low.x, bounds.high.x), bounds.high.y + 2,
                    random.between(bounds.low.z, bounds.high.z)}};
    };
    const auto anyBody = [&] {
        const std::vector<BodyId> ids = world.bodyIds();
        return ids.at(ids.size() - 1 - random.below(static_cast<u32>(ids.size() + 1) / 2));
    };
    world.reserve(std::min<u32>(world.bodyCount() + kSampleSteps * kPouredAtOnce, kMaxBodies));
    world.step();
    double plans = 0;
    const auto time = [&](const std::string& name, const std::function<void(BodyId)>& edit) {
        std::vector<double> samples;
        const auto beforeStep = [&](std::uint64_t /*queued*/) {
            const BodyId body = anyBody();
            world.awaitSteps();
            const double begin = nowMilliseconds();
            edit(body);
            samples.push_back(nowMilliseconds() - begin);
            return world.bodyCount() > 1;
        };
        timeSteps(world, kSampleSteps,
                  {beforeStep, [&](const StepRecord& record) { plans += record.wasPlanned ? 1 : 0; }});
        results.push_back({name + "_ms", median(samples)});
        results.push_back({name + "_longest_ms", std::ranges::max(samples)});
    };
    time("pour", [&](BodyId) {
        std::vector<BodyDef> poured(kPouredAtOnce, {ShapeDef::sphere(0.2F)});
        std::ranges::for_each(poured, [&](BodyDef& body) { body.position = anyRay().origin; });
        world.addBodies(poured);
    });
    time("pick", [&](BodyId body) {
        world.castRay(anyRay());
        world.setGrab(world.grab() ? std::nullopt
                                   : std::optional(Grab{body, {}, world.readBodies({&body, 1})[0].position}));
    });
    time("erase", [&](BodyId body) {
        std::vector<BodyId> near = world.bodiesWithin({world.readBodies({&body, 1})[0].position, 1});
        std::erase_if(near, [&](BodyId id) { return world.definitionOf(id).motion != Motion::Dynamic; });
        world.removeBodies(near);
    });
    results.push_back({"plans_while_editing", plans});
    world.reserve(0);
    world.rewind(*before);
}

/// What a million static boxes, in a layer beneath the scene, add to its step.
void benchStatic(World& world, std::vector<LibraryMeasurement>& results) {
    constexpr int kAcross = 1000;
    constexpr std::uint64_t kStepsToSetAside = 90;  // And for the plan to settle.
    const std::shared_ptr<const Checkpoint> before = world.checkpoint();
    const auto stepTime = [&] {
        world.step(kStepsToSetAside);
        const double milliseconds = median(timeSteps(world, kSampleSteps).stepMilliseconds);
        world.rewind(*before);
        return milliseconds;
    };
    const float depth = world.extent().value_or(Bounds{}).low.y - 5;
    const double without = stepTime();
    std::vector<BodyDef> boxes;
    boxes.reserve(std::size_t{kAcross} * kAcross);
    for (int i = 0; i < kAcross * kAcross; ++i) {
        boxes.push_back({.motion = Motion::Static,
                         .position = {inRow(i % kAcross, kAcross, 2), depth, inRow(i / kAcross, kAcross, 2)}});
    }
    world.addBodies(boxes);
    results.push_back({"million_static_add_ms", stepTime() - without});
}

void benchEvents(World& world, std::vector<LibraryMeasurement>& results) {
    Snapshot withEvents = world.snapshot();
    for (BodyDef& body : withEvents.bodies) {
        body.events = true;
    }
    world.restore(withEvents);
    world.step();
    results.push_back({"touches", static_cast<double>(world.takeEvents().size())});
    results.push_back({"all_events_step_ms", median(timeSteps(world, kSampleSteps).stepMilliseconds)});
}

}  // namespace

std::vector<LibraryMeasurement> benchLibrary(World& world) {
    std::vector<LibraryMeasurement> results;
    QueryBench(world, results).run();
    benchDriving(world, 8, "eighth_driven", results);
    benchDriving(world, 1, "all_driven", results);
    if (world.bodyCount() > 0) {
        benchEditing(world, results);
    }
    if (world.onGpu()) {
        benchStatic(world, results);
    }
    benchEvents(world, results);
    return results;
}

}  // namespace scree
