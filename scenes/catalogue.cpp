#include "scenes/catalogue.h"

#include "scenes/reference_scenes.h"
#include "scenes/showcase.h"
#include "scenes/spelling.h"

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

}  // namespace

std::span<const CatalogueEntry> catalogue() {
    static const std::vector<CatalogueEntry> kEntries{
        {"rain", "Boxes, balls and capsules rain on a turning paddle", SceneGroup::Showcase, 20000, makeRain},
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
