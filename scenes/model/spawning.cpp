#include "scenes/model/spawning.h"

#include "scenes/io/import/mesh_files.h"
#include "scenes/samples/kit.h"

namespace scree {
namespace {

constexpr int kStockSizes = 6;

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

/// In units of the pitch. Each list is in layers from the bottom.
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

void Substance::applyTo(BodyDef& body) const {
    body.density = density;
    body.friction = friction;
    body.restitution = restitution;
    body.colour = colour;
    body.finish = finish;
}

BodyMaker::BodyMaker(const SpawnOrder& order) : order_(order) {
    Random random(order.seed);
    const bool isBuilt = order.arrangement == Arrangement::Stack || order.arrangement >= Arrangement::Wall;
    order_.smallest = isBuilt ? order.largest : std::min(order.smallest, order.largest);
    for (int i = 0; i < kStockSizes; ++i) {
        const float size = glm::mix(order_.largest, order_.smallest, static_cast<float>(i) / (kStockSizes - 1));
        if (order.shape == SpawnShape::Imported && order.imported) {
            stock_.push_back(i > 0 && order_.smallest == order_.largest ? stock_[0] : propOf(*order.imported, size));
        } else if (order.shape >= SpawnShape::Cylinder && order.shape <= SpawnShape::Rock) {
            stock_.push_back({shapeOf(order.shape, size, random)});
        }
    }
}

BodyDef BodyMaker::make(Random& random) const {
    const float size = random.between(order_.smallest, order_.largest);
    const SpawnShape shape =
        order_.shape == SpawnShape::Mixed ? static_cast<SpawnShape>(random.below(3)) : order_.shape;
    BodyDef body = stock_.empty() ? BodyDef{shapeOf(shape, size, random)} : stock_[random.below(stock_.size())];
    kSubstances.at(order_.substance).applyTo(body);
    body.colour = body.colour == 0 ? 0 : varied(body.colour, random);
    return body;
}

float BodyMaker::clearance() const {
    const bool isRound =
        order_.shape == SpawnShape::Sphere || order_.shape == SpawnShape::Capsule || order_.shape == SpawnShape::Rock;
    return order_.largest * (isRound ? 1.1F : 1.76F);
}

std::vector<BodyDef> BodyMaker::arrange() const {
    Random random(order_.seed);
    const bool isLoose = order_.arrangement == Arrangement::Cloud || order_.arrangement == Arrangement::Ball ||
                         order_.arrangement == Arrangement::Column;
    const Vec3 pitch = isLoose ? Vec3(clearance()) : Vec3{1.02F, 1, 1.02F} * order_.largest;
    std::vector<BodyDef> bodies;
    for (const Vec3 place : placesFor(order_.arrangement, order_.count)) {
        BodyDef& body = bodies.emplace_back(make(random));
        body.position = toFloat3(place * pitch);
        if (isLoose) {  // Off the lattice, or balls would land in towers.
            body.position = toFloat3(place * pitch + toVec3(random.inCube(0.008F * order_.largest)));
            body.rotation = random.rotation();
        }
    }
    return bodies;
}

}  // namespace scree
