#include <algorithm>

#include "app/sandbox/panels/tabs/tabs.h"
#include "app/sandbox/window/widgets.h"

namespace scree {
namespace {

constexpr std::uint32_t kFewestSpawned = 1;

void countSlider(const char* label, std::uint32_t& count, std::uint32_t least, std::uint32_t most) {
    ImGui::SliderScalar(label, ImGuiDataType_U32, &count, &least, &most, "%u", kWideRange);
    nameLastWidget(label);
}

void drawBodyOrder(SpawnSettings& order) {
    drawShapeChoice(order, "Shape");
    drawSubstanceChoice(order, "Material");
    choose("Layout", order.arrangement, kArrangementNames);
    tooltip("Stacks, walls and pyramids take the larger size");
    ImGui::DragFloatRange2("Size", &order.smallest, &order.largest, 0.01F, 0.05F, 20, "%.2f m", "%.2f m",
                           ImGuiSliderFlags_AlwaysClamp);
    tooltip("From the smallest to the largest. Drag, or double-click to type.");
    countSlider("Count", order.count, kFewestSpawned, 1'000'000);
    tooltip("Ctrl+click to type");
}

void drawSoftOrder(SoftOrder& order, bool hasImported) {
    if (order.kind >= SoftKind::Solid) {
        choose("Shape", order.shape, std::span(kSoftShapeNames).first(kSoftShapeNames.size() - (hasImported ? 0 : 1)));
        tooltip("Drop a model file on the window to get its shape here");
    } else {
        checkbox(order.kind == SoftKind::Rope ? "Pinned at one end###pinned" : "Pinned at its corners###pinned",
                 &order.isHung);
    }
    slider("Size", &order.size, 0.1F, 50, "%.2f m", kWideRange);
    countSlider("Resolution", order.resolution, 2, mostResolution(order.kind));
    tooltip("The spaces between its points, along its length or width");
    slider("Softness", &order.softness, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    tooltip("Select one to see its material in SI units, and to change that");
    countSlider("Count", order.count, kFewestSpawned, 1000);
    tooltip("Ctrl+click to type");
}

/// Returns the particles of a block.
std::uint32_t drawFluidOrder(FluidOrder& order, std::span<const ListedFluid> present) {
    float spacing = present.empty() ? order.spacing : present[0].settings.spacing;
    ImGui::BeginDisabled(!present.empty());
    if (slider("Spacing", &spacing, 0.001F, 10, "%.3f m", kWideRange)) {
        order.spacing = spacing;
    }
    ImGui::EndDisabled();
    tooltip("Between particles. All of a world's fluids have that of the first");
    countSlider("Count", order.count, kFewestSpawned, 1'000'000);
    tooltip("Ctrl+click to type");
    const std::uint32_t across = order.particlesAcross();
    hint(fmt::format("A cube of {:.3g} m. The Pour tool pours a stream.", static_cast<float>(across) * spacing));
    return across * across * across;
}

/// A list of these kinds and then the liquids. Returns the place of one of these, if it has just been chosen.
std::optional<std::size_t> chooseOrLiquid(UiState& ui, const char* label, std::vector<const char*> kinds,
                                          std::size_t kind) {
    const std::size_t firstLiquid = kinds.size();
    std::ranges::copy(namesOf(kLiquids), std::back_inserter(kinds));
    kind = ui.spawnsFluid ? firstLiquid + ui.fluidOrder.liquid : kind;
    if (!choose(label, kind, kinds)) {
        return std::nullopt;
    }
    ui.spawnsFluid = kind >= firstLiquid;
    if (ui.spawnsFluid) {
        ui.fluidOrder.liquid = static_cast<std::uint32_t>(kind - firstLiquid);
        return std::nullopt;
    }
    return kind;
}

/// Returns how many bodies, deformables or particles are ordered.
std::uint32_t drawOrder(UiState& ui) {
    if (const std::optional<std::size_t> kind =
            chooseOrLiquid(ui, "Kind", {"rigid bodies", "ropes", "sheets", "soft solids", "balloons"},
                           ui.softOrder ? 1 + static_cast<std::size_t>(ui.softOrder->kind) : 0)) {
        ui.softOrder = *kind > 0 ? std::optional(usualOrder(static_cast<SoftKind>(*kind - 1))) : std::nullopt;
    }
    if (ui.spawnsFluid) {
        return drawFluidOrder(ui.fluidOrder, ui.sessionState.fluids);
    }
    ui.softOrder ? drawSoftOrder(*ui.softOrder, ui.spawnOrder.imported != nullptr) : drawBodyOrder(ui.spawnOrder);
    ImGui::InputScalar("Seed", ImGuiDataType_U32, &ui.spawnOrder.seed, &kFewestSpawned);
    return ui.softOrder ? ui.softOrder->count : ui.spawnOrder.count;
}

}  // namespace

void drawShapeChoice(SpawnSettings& order, const char* label) {
    choose(label, order.shape, std::span(kSpawnShapeNames).first(kSpawnShapeNames.size() - (order.imported ? 0 : 1)));
    tooltip("Drop a model file on the window to get its shape here");
}

void drawSubstanceChoice(SpawnSettings& order, const char* label) {
    choose(label, order.preset, namesOf(kMaterialPresets));
}

void drawPourChoice(UiState& ui, const char* label) {
    chooseOrLiquid(ui, label, {"bodies"}, 0);
}

void drawSpawnTab(UiState& ui) {
    const std::uint32_t count = drawOrder(ui);
    if (button(("Spawn " + grouped(count) + " (B)###spawn").c_str(), {-1, em(2)})) {
        ui.spawn();
    }
    tooltip("Over the middle of the view, and above what is there");
    const float half = shareOfRow(2);
    if (button("Walk (P)###walk", {half, 0})) {
        ui.toggleRide(Ride::Walk);
    }
    tooltip("In first person, from the bottom of the view, or as the selected character");
    ImGui::SameLine();
    if (button("Drive (M)###drive", {half, 0})) {
        ui.toggleRide(Ride::Drive);
    }
    tooltip("A new car from the bottom of the view, or the selected vehicle");
    if (button("Clear the world", {-1, 0})) {
        ui.replace(
            {.name = "empty", .bodies = {{ShapeDef::plane(), Motion::Static}}, .camera = CameraDef{{0, 4, 0}, 20}});
    }
}

}  // namespace scree
