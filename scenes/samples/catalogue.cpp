#include "scenes/samples/catalogue.h"

#include "scenes/io/spelling.h"
#include "scenes/samples/reference_scenes.h"
#include "scenes/samples/showcase.h"

namespace scree {
namespace {

CatalogueEntry pile(std::string_view name, std::string_view description, std::uint32_t side, std::uint32_t layers,
                    PileShapes shapes = PileShapes::Boxes) {
    return {name, description, SceneGroup::Reference, side * side * layers,
            [=](const SceneOptions& options) { return makePile(side, layers, shapes, options.seed); }};
}

CatalogueEntry pyramid(std::string_view name, std::string_view description, std::uint32_t base) {
    return {name, description, SceneGroup::Reference, base * (base + 1) / 2,
            [=](const SceneOptions&) { return makePyramid(base); }};
}

CatalogueEntry showcase(std::string_view name, std::string_view description, std::uint32_t bodyCount,
                        Scene (*build)(const SceneOptions&)) {
    return {name, description, SceneGroup::Showcase, bodyCount, build};
}

CatalogueEntry fluidShowcase(std::string_view name, std::string_view description, std::uint32_t particles,
                             Scene (*build)(const SceneOptions&)) {
    return {name, description, SceneGroup::Showcase, particles, build, true};
}

/// A showcase scene at one size, with sleep off.
CatalogueEntry benchmarkOf(std::string_view name, std::string_view description, std::uint32_t bodyCount,
                           Scene (*build)(const SceneOptions&)) {
    return {name, description, SceneGroup::Reference, bodyCount, [=](const SceneOptions& options) {
                Scene scene = build({options.seed, bodyCount});
                scene.physics.sleep = false;
                return scene;
            }};
}

}  // namespace

std::span<const CatalogueEntry> catalogue() {
    static const std::vector<CatalogueEntry> kEntries{
        showcase("rain", "Boxes, balls and capsules rain on a turning paddle", 20000, makeRain),
        showcase("rock-slide", "Rocks thunder down a gully and fan out below", 30000, makeRockSlide),
        showcase("city", "Brick towers under cannon fire", 30000, makeCity),
        showcase("plank-tower", "A tower of loose planks takes one shot", 12000, makePlankTower),
        showcase("dominoes", "Spirals of dominoes fall from the centre out", 10000, makeDominoes),
        showcase("hourglass", "Coloured grains run through a glass neck", 30000, makeHourglass),
        showcase("galton", "Balls fall through pegs and pile up as a bell curve", 10000, makeGaltonBoard),
        showcase("drum", "A turning drum mixes two colours", 30000, makeDrum),
        showcase("conveyors", "Parcels ride round circuits of belts", 10000, makeConveyors),
        showcase("tornado", "A vortex lifts a field of debris", 30000, makeTornado),
        showcase("terrain", "Rocks roll into the valleys of a landscape", 64000, makeTerrain),
        showcase("ragdolls", "Ragdolls tumble down a great stair", 48000, makeRagdolls),
        showcase("bridge", "Crates land on rope bridges", 2800, makeBridges),
        showcase("wrecking-ball", "A ball on a chain swings through brick walls", 12000, makeWreckingBall),
        showcase("wall", "Cannon balls break the mortar of brick walls", 4700, makeBreakableWall),
        showcase("cars", "Motor-driven cars plough through crates", 5000, makeCars),
        showcase("crowd", "Streams of people walk round a terraced square", 10000, makeCrowd),
        showcase("flags", "Rows of flags fly in the wind", 38400, makeFlags),
        showcase("drape", "Sheets settle over a statue", 48000, makeDrape),
        showcase("net", "A net catches a load of boxes, until a steel ball tears it", 16561, makeNet),
        showcase("rollers", "Jellies are squeezed between two rollers", 12000, makeRollers),
        showcase("crane", "Winches hoist trays of crates on ropes", 990, makeCranes),
        showcase("balloons", "Bunches of balloons tug at their strings", 24000, makeBalloons),
        fluidShowcase("dam-break", "A wall of water sweeps through a brick town", 300000, makeDamBreak),
        fluidShowcase("water-wheel", "A spout turns a mill wheel over a pool with a weir", 120000, makeWaterWheel),
        fluidShowcase("wave-tank", "Hollow boats ride the waves of a paddle", 250000, makeWaveTank),
        fluidShowcase("honey", "Honey is poured over a heap of sugar cubes", 80000, makeHoney),
        fluidShowcase("water-balloon", "A balloon full of water bounces, settles and bursts", 50000, makeWaterBalloon),
        fluidShowcase("medley", "A flood carries jellies through banners onto a shore of bodies", kMedleyCount,
                      makeMedley),
        pile("pile-512", "512 boxes fall into a bin", 8, 8),
        pile("pile-4k", "4,096 boxes fall into a bin", 16, 16),
        pile("pile-32k", "32,768 boxes fall into a bin", 32, 32),
        pile("pile-64k", "64,000 boxes fall into a bin", 40, 40),
        pile("pile-125k", "125,000 boxes fall into a bin", 50, 50),
        pile("pile-256k", "256,000 boxes fall into a bin", 80, 40),
        pile("pile-1m", "1,024,000 boxes fall into a bin", 160, 40),
        pile("mixed-512", "512 boxes, balls and capsules fall into a bin", 8, 8, PileShapes::Mixed),
        pile("mixed-64k", "64,000 boxes, balls and capsules fall into a bin", 40, 40, PileShapes::Mixed),
        {"stacks-64k", "1,600 free-standing columns of 40 boxes", SceneGroup::Reference, 64000,
         [](const SceneOptions&) { return makeStacks(40, 40); }},
        pyramid("pyramid-20", "A brick-bond triangle, 20 boxes high", 20),
        pyramid("pyramid-100", "A brick-bond triangle, 100 boxes high", 100),
        benchmarkOf("rocks-64k", "64,000 hulls of 16 corners on 500,000 triangles", 64000, makeTerrain),
        benchmarkOf("ragdolls-4k", "4,000 ragdolls of 12 bodies on a stair", 48000, makeRagdolls),
        benchmarkOf("cloth-64k", "A sheet of 65,536 points falls over a ball", 65536, makeClothOverBall),
        benchmarkOf("jelly-512", "512 soft cubes of 125 points fall into a bin", 64000, makeJellyPile),
        benchmarkOf("dam-1m", "A dam of 1,000,000 particles breaks in a tank", 1000000, makeDamInTank),
    };
    return kEntries;
}

const CatalogueEntry* findBuiltIn(std::string_view name) {
    for (const CatalogueEntry& entry : catalogue()) {
        if (sameName(name, entry.name)) {
            return &entry;
        }
    }
    return nullptr;
}

}  // namespace scree
