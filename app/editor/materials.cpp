#include "app/editor/materials.h"

#include "app/session/fluid_spawner.h"
#include "scenes/model/spawning.h"

namespace scree {
namespace {

struct SoftPreset {
    DeformableType type;
    const char* name;
    float density;    ///< Of a cloth, for a square metre.
    float stiffness;  ///< Young's modulus, or for a cloth that times its thickness.
    float bending;
    std::uint32_t colour;
    Finish finish;

    void applyTo(DeformableDef& object) const {
        if (type == DeformableType::Cloth) {
            object.areaDensity = density;
            object.stretchStiffness = stiffness;
            object.bendingStiffness = bending;
        } else {
            object.density = density;
            object.youngsModulus = stiffness;
        }
        object.colour = colour;
        object.finish = finish;
    }
};

constexpr std::array<SoftPreset, 7> kSoftPresets{{
    {DeformableType::Cloth, "silk", 0.08F, 500, 1e-6F, 0xFFC8427AU, Finish::Glossy},
    {DeformableType::Cloth, "canvas", 0.5F, 20000, 2e-4F, 0xFFE4D9BEU, Finish::Matte},
    {DeformableType::Cloth, "rubber", 1.1F, 1500, 1e-4F, 0xFFD8453CU, Finish::Matte},
    {DeformableType::Solid, "jelly", 1050, 6e4F, 0, 0xFF6CC24AU, Finish::Glossy},
    {DeformableType::Solid, "rubber", 1100, 1.5e6F, 0, 0xFFD8453CU, Finish::Matte},
    {DeformableType::Rope, "hemp", 900, 1e8F, 0, 0xFFC9A66BU, Finish::Matte},
    {DeformableType::Rope, "rubber", 1100, 1.5e6F, 0, 0xFFD8453CU, Finish::Matte},
}};

/// Calls `visit(preset, def)` for each preset that suits the item.
template <class AnyScene, class Visit>
void forEachPreset(AnyScene& scene, ItemRef item, const Visit& visit) {
    const auto each = [&](const auto& presets, auto& def) {
        for (const auto& preset : presets) {
            if constexpr (requires { preset.type; }) {
                if (preset.type != def.type) {
                    continue;
                }
            }
            visit(preset, def);
        }
    };
    if (item.kind == ItemType::Body) {
        each(kMaterialPresets, scene.bodies[item.place]);
    } else if (item.kind == ItemType::Deformable) {
        each(kSoftPresets, scene.deformables[item.place]);
    } else if (item.kind == ItemType::Fluid) {
        each(kLiquids, scene.fluids[item.place]);
    }
}

}  // namespace

std::vector<const char*> materialsFor(const Scene& scene, ItemRef item) {
    std::vector<const char*> names;
    forEachPreset(scene, item, [&](const auto& preset, const auto& /*def*/) { names.push_back(preset.name); });
    return names;
}

void applyMaterial(Scene& scene, const ItemSet& items, std::string_view name) {
    for (const ItemRef item : items) {
        forEachPreset(scene, item, [&](const auto& preset, auto& def) {
            if (preset.name == name) {
                preset.applyTo(def);
            }
        });
    }
}

}  // namespace scree
