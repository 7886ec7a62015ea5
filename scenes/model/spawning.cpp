#include "scenes/model/spawning.h"

#include "scenes/io/import/mesh_files.h"
#include "scenes/samples/kit.h"

namespace scree {
namespace {

constexpr int kTemplateSizes = 6;

ShapeDef shapeOf(SpawnShape shape, float size, Random& random) {
    switch (shape) {
        case SpawnShape::Sphere:
            return ShapeDef::sphere(size / 2);
        case SpawnShape::Capsule:
            return ShapeDef::capsule(0.28F * size, 0.22F * size);
        case SpawnShape::Cylinder:
            return makeCylinder(0.4F * size, size / 2);
        case SpawnShape::Cone:
            return makeCone(size / 2, size / 2);
        case SpawnShape::Rock:
            return makeRocks(1, size / 2, random).front();
        default:
            return boxOf(Vec3(size / 2));
    }
}

/// Lattice positions in units of the spacing between bodies, layer by layer from the bottom.
std::vector<Vec3> placesFor(Arrangement arrangement, u32 count) {
    const auto total = static_cast<float>(count);
    const float side = cubeRoot(total);
    const float ballRadius = 0.63F * side + 0.5F;
    std::vector<Vec3> places;
    for (int layer = 0; places.size() < count; ++layer) {
        const auto y = static_cast<float>(layer);
        glm::ivec2 across(wholeOf(side, 1));
        float radius = kUnlimited;
        if (arrangement == Arrangement::Ball) {
            radius = sqrt(max(ballRadius * ballRadius - (y + 0.5F - ballRadius) * (y + 0.5F - ballRadius), 1.0F));
            across = glm::ivec2(wholeOf(2 * ballRadius, 1));
        } else if (arrangement == Arrangement::Column) {
            radius = 0.33F * side + 0.8F;
            across = glm::ivec2(wholeOf(2 * radius, 1));
        } else if (arrangement == Arrangement::Wall) {
            const int thickness = wholeOf(total / 2500, 1);
            across = {wholeOf(sqrt(3 * total / static_cast<float>(thickness)), 2) - layer % 2, thickness};
        } else if (arrangement == Arrangement::Pyramid) {
            across = glm::ivec2(wholeOf(cubeRoot(3 * total) - y, 1));
        }
        for (int i = 0; i < across.x * across.y && places.size() < count; ++i) {
            const Vec3 place{inRow(i % across.x, across.x, 1), 0, inRow(i / across.x, across.y, 1)};
            if (length(place) <= radius) {
                places.push_back(place + kAlongY * (y + 0.5F));
            }
        }
    }
    return places;
}

}  // namespace

void MaterialPreset::applyTo(BodyDef& body) const {
    body.density = density;
    body.mass.reset();
    body.friction = friction;
    body.restitution = restitution;
    body.colour = colour;
    body.finish = finish;
}

BodySpawner::BodySpawner(const SpawnSettings& settings) : settings_(settings) {
    Random random(settings.seed);
    const bool isBuilt = settings.arrangement == Arrangement::Stack || settings.arrangement >= Arrangement::Wall;
    settings_.smallest = isBuilt ? settings.largest : std::min(settings.smallest, settings.largest);
    for (int i = 0; i < kTemplateSizes; ++i) {
        const float size =
            glm::mix(settings_.largest, settings_.smallest, static_cast<float>(i) / (kTemplateSizes - 1));
        if (settings.shape == SpawnShape::Imported && settings.imported) {
            templates_.push_back(i > 0 && settings_.smallest == settings_.largest
                                     ? templates_[0]
                                     : dynamicHullOf(*settings.imported, size));
        } else if (settings.shape >= SpawnShape::Cylinder && settings.shape <= SpawnShape::Rock) {
            templates_.push_back({shapeOf(settings.shape, size, random)});
        }
    }
}

BodyDef BodySpawner::make(Random& random) const {
    const float size = random.between(settings_.smallest, settings_.largest);
    const SpawnShape shape =
        settings_.shape == SpawnShape::Mixed ? static_cast<SpawnShape>(random.below(3)) : settings_.shape;
    BodyDef body =
        templates_.empty() ? BodyDef{shapeOf(shape, size, random)} : templates_[random.below(templates_.size())];
    kMaterialPresets.at(settings_.preset).applyTo(body);
    body.colour = body.colour == 0 ? 0 : varied(body.colour, random);
    return body;
}

float BodySpawner::clearance() const {
    const bool isRound = settings_.shape == SpawnShape::Sphere || settings_.shape == SpawnShape::Capsule ||
                         settings_.shape == SpawnShape::Rock;
    return settings_.largest * (isRound ? 1.1F : 1.76F);
}

std::vector<BodyDef> BodySpawner::arrange() const {
    Random random(settings_.seed);
    const bool isLoose = settings_.arrangement == Arrangement::Cloud || settings_.arrangement == Arrangement::Ball ||
                         settings_.arrangement == Arrangement::Column;
    const Vec3 pitch = isLoose ? Vec3(clearance()) : Vec3{1.02F, 1, 1.02F} * settings_.largest;
    std::vector<BodyDef> bodies;
    for (const Vec3 place : placesFor(settings_.arrangement, settings_.count)) {
        BodyDef& body = bodies.emplace_back(make(random));
        body.position = toFloat3(place * pitch);
        if (isLoose) {  // Without this jitter, balls would land on each other in perfect columns.
            body.position = toFloat3(place * pitch + toVec3(random.inCube(0.008F * settings_.largest)));
            body.rotation = random.rotation();
        }
    }
    return bodies;
}

}  // namespace scree
