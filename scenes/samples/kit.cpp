#include "scenes/samples/kit.h"

#include <array>

namespace scree {

float cubeRoot(float value) {
    float guess = sqrt(sqrt(value)) + 1;
    for (int pass = 0; pass < 24; ++pass) {
        guess = (2 * guess + value / (guess * guess)) / 3;
    }
    return guess;
}

u32 mixColours(u32 from, u32 to, float share) {
    u32 mixed = 0;
    for (u32 shift = 0; shift < 32; shift += 8) {
        const float part = glm::mix(static_cast<float>(from >> shift & 255U), static_cast<float>(to >> shift & 255U),
                                    clamp(share, 0.0F, 1.0F));
        mixed |= static_cast<u32>(std::lround(part)) << shift;
    }
    return mixed;
}

u32 varied(u32 colour, Random& random) {
    const float shade = random.between(-0.22F, 0.12F);
    return mixColours(colour, shade < 0 ? 0xFF000000U : 0xFFFFFFFFU, abs(shade));
}

u32 rainbow(float share) {
    constexpr std::array kStops{0xFFE2483DU, 0xFFF2934AU, 0xFFF0CE58U, 0xFF52B788U, 0xFF2E9BC6U, 0xFF7B61C9U};
    const float place = (share - std::floor(share)) * kStops.size();
    const auto stop = static_cast<std::size_t>(place);
    return mixColours(kStops.at(stop % kStops.size()), kStops.at((stop + 1) % kStops.size()),
                      place - std::floor(place));
}

BodyDef& addBody(Scene& scene, const ShapeDef& shape, Vec3 position, u32 colour, Quat rotation) {
    return scene.bodies.emplace_back(
        BodyDef{.shape = shape, .position = toFloat3(position), .rotation = toRotation(rotation), .colour = colour});
}

BodyDef& addStaticBody(Scene& scene, const ShapeDef& shape, Vec3 position, u32 colour, Quat rotation) {
    BodyDef& body = addBody(scene, shape, position, colour, rotation);
    body.motion = Motion::Static;
    return body;
}

BodyDef& addRod(Scene& scene, Vec3 from, Vec3 to, float radius, u32 colour) {
    return addBody(scene, ShapeDef::capsule(radius, length(to - from) / 2), 0.5F * (from + to), colour,
                   toQuat(turnFromTo(kAlongY, to - from)));
}

JointDef& addJoint(Scene& scene, std::optional<BodyId> a, std::optional<BodyId> b, Vec3 anchor,
                   std::vector<JointLimit> limits, Vec3 axis) {
    const Pose frame{toFloat3(anchor), turnFromTo(kAlongX, axis)};
    const auto frameIn = [&](std::optional<BodyId> body) {
        return body ? relativePose(scene.bodies.at(body->index).pose(), frame) : frame;
    };
    return scene.joints.emplace_back(toSceneJoint({a, b, frameIn(a), frameIn(b), std::move(limits)})).base;
}

BodyDef cannonBall(Vec3 from, Vec3 target, float seconds, float radius) {
    const Vec3 velocity = (target - from) / seconds - 0.5F * seconds * toVec3(PhysicsSettings{}.gravity);
    return {.shape = ShapeDef::sphere(radius),
            .position = toFloat3(from),
            .velocity = toFloat3(velocity),
            .density = 4000,
            .colour = 0xFF565C66U,
            .finish = Finish::Metal};
}

std::vector<ShapeDef> makeRocks(int count, float radius, Random& random) {
    constexpr int kCorners = 16;
    constexpr float kGoldenAngle = 2.39996F;
    std::vector<ShapeDef> rocks;
    for (int rock = 0; rock < count; ++rock) {
        const float size = radius * random.between(0.72F, 1);
        const Vec3 radii{size, size * random.between(0.55F, 0.9F), size * random.between(0.7F, 1)};
        std::vector<Float3> points;
        for (int i = 0; i < kCorners; ++i) {  // On an ellipsoid, so that every one is a corner.
            const glm::vec2 around = circleAt(kGoldenAngle * static_cast<float>(i));
            const float y = inRow(i, kCorners, 2.0F / kCorners);
            const Vec3 even{around.x * sqrt(1 - y * y), y, around.y * sqrt(1 - y * y)};
            points.push_back(toFloat3(directionOr(even + toVec3(random.inCube(0.22F)), even) * radii));
        }
        rocks.push_back(makeHull(std::move(points)));
    }
    return rocks;
}

float hills(float x, float z, u64 seed) {
    const glm::vec2 cell = glm::floor(glm::vec2(x, z));
    const glm::vec2 within = glm::vec2(x, z) - cell;
    const glm::vec2 blend = within * within * (3.0F - 2.0F * within);
    const auto corner = [&](int dx, int dz) {
        const u32 row = scramble(static_cast<u32>(static_cast<int>(cell.y) + dz) + scramble(static_cast<u32>(seed)));
        return 2 * scatterOf(row + static_cast<u32>(static_cast<int>(cell.x) + dx)).x - 1;
    };
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), blend.x), glm::mix(corner(0, 1), corner(1, 1), blend.x),
                    blend.y);
}

void addLand(Scene& scene, int cells, float spacing, const std::function<float(float, float)>& heightAt) {
    std::vector<float> heights;
    heights.reserve((static_cast<std::size_t>(cells) + 1) * (cells + 1));
    for (int i = 0; i < (cells + 1) * (cells + 1); ++i) {
        heights.push_back(
            heightAt(inRow(i % (cells + 1), cells + 1, spacing), inRow(i / (cells + 1), cells + 1, spacing)));
    }
    BodyDef& land = addStaticBody(scene, makeHeightField(std::move(heights), cells + 1, spacing), Vec3(0));
    Model model = *modelOf(land.shape);
    for (Model::Vertex& vertex : model.vertices) {
        const float patches =
            hills(vertex.position.x / 4, vertex.position.z / 4, 7) + hills(vertex.position.x, vertex.position.z, 8) / 2;
        const u32 grass = mixColours(0xFF66764AU, 0xFF858A5CU, 0.5F + 0.35F * patches);
        vertex.colour = mixColours(grass, 0xFF8C7B68U, (0.95F - vertex.normal.y) * 8 + 0.15F * patches);
    }
    land.model = std::make_shared<const Model>(std::move(model));
    land.finish = Finish::Matte;
}

}  // namespace scree
