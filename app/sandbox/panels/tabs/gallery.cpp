#include "app/sandbox/panels/tabs/gallery.h"

#include <algorithm>

#include "app/sandbox/bundled_files.h"
#include "app/sandbox/panels/tabs/scene_panel.h"
#include "app/sandbox/window/widgets.h"
#include "render/gl/screenshot.h"

namespace scree {

void loadEntry(UiState& ui, const CatalogueEntry& entry, const SceneOptions& options) {
    const auto load = [&entry, options, mode = ui.loadMode](UiState& state) {
        state.session.load([&entry, options] { return entry.make(options); }, mode, std::string(entry.name));
    };
    ui.loadMode == LoadMode::Add ? load(ui) : ui.afterAsking(load);
}

void Gallery::draw(UiState& ui) {
    choose("##mode", ui.loadMode, std::array{"Replace the world", "Add to the world"});
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    slider("##scale", &scale_, 0.05F, 20, "%.2f x", kWideRange);
    tooltip("Scales the number of bodies in the scenes that can be scaled");
    ImGui::BeginChild("catalogue", {0, std::clamp(ImGui::GetIO().DisplaySize.y - em(21.5F), em(5), em(27))});
    const float width = shareOfRow(2);
    SceneGroup group = SceneGroup::Showcase;
    std::size_t place = 0;
    for (const CatalogueEntry& entry : catalogue()) {
        if (std::exchange(group, entry.group) != entry.group) {
            heading("For benchmarks");
        }
        std::uint32_t count = entry.bodyCount;
        bool isClicked = false;
        if (group == SceneGroup::Showcase) {
            place % 2 == 0 ? void() : ImGui::SameLine();
            count = static_cast<std::uint32_t>(scale_ *
                                               static_cast<float>(affordableBodies(ui, count, entry.isMostlyFluid)));
            isClicked = drawCard(entry, count, width, ui.sceneName == entry.name);
        } else {
            isClicked = listItem(entry.name, place, ui.sceneName == entry.name);
            tooltip(entry.description);
            alignRight(ImGui::CalcTextSize(grouped(count).c_str()).x + 1);
            hint(grouped(count));
        }
        if (isClicked) {
            loadEntry(ui, entry, {1 + (ui.loadMode == LoadMode::Add ? ++additions_ : 0), count});
        }
        ++place;
    }
    ImGui::EndChild();
}

bool Gallery::drawCard(const CatalogueEntry& entry, std::uint32_t count, float width, bool isCurrent) {
    const std::string name(entry.name);
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high{low.x + width, low.y + width * 10 / 16};
    const bool isClicked = ImGui::InvisibleButton(name.c_str(), {width, high.y - low.y + em(1.3F)});
    nameLastWidget(name);
    tooltip(fmt::format("{}\nAbout {} bodies, points and particles", entry.description, grouped(count)));
    if (ImGui::IsItemVisible()) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const float rounding = ImGui::GetStyle().FrameRounding;
        list.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
        if (const GLuint picture = pictureOf(entry.name); picture != 0) {
            // The id is a pointer in some versions of Dear ImGui, and a number in others.
            list.AddImageRounded(std::bit_cast<ImTextureID>(std::uint64_t{picture}), low, high, {0, 1}, {1, 0},
                                 IM_COL32_WHITE, rounding);
        }
        if (isCurrent || ImGui::IsItemHovered()) {
            list.AddRect(low, high, ImGui::GetColorU32(isCurrent ? ImGuiCol_CheckMark : ImGuiCol_Text), rounding, 0,
                         em(0.12F));
        }
        list.AddText({low.x, high.y + em(0.1F)}, ImGui::GetColorU32(ImGuiCol_Text), name.c_str());
    }
    return isClicked;
}

GLuint Gallery::pictureOf(std::string_view name) {
    const std::string_view bytes = bundledFile(fmt::format("gallery/{}.jpg", name));
    if (!pictures_.contains(name) && !bytes.empty()) {
        const Picture picture = decodePicture(bytes);
        const GlTexture& texture = pictures_.try_emplace(name, GL_TEXTURE_2D).first->second;
        glTextureStorage2D(texture, 2, GL_RGB8, picture.size.x, picture.size.y);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        glTextureSubImage2D(texture, 0, 0, 0, picture.size.x, picture.size.y, GL_RGB, GL_UNSIGNED_BYTE,
                            picture.pixels.data());
        glGenerateTextureMipmap(texture);
        glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    return bytes.empty() ? 0 : static_cast<GLuint>(pictures_.at(name));
}

}  // namespace scree
