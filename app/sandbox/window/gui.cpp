#include "app/sandbox/window/gui.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <imgui_internal.h>

#include <algorithm>

#include "app/sandbox/window/display_scale.h"
#include "app/sandbox/window/fonts.h"

namespace scree {
namespace {

constexpr float kFontPixels = 16;
#if IMGUI_VERSION_NUM >= 19090
constexpr ImGuiCol kSelectedTab = ImGuiCol_TabSelected;
#else
constexpr ImGuiCol kSelectedTab = ImGuiCol_TabActive;
#endif

void applyTheme(float scale) {
    ImGui::StyleColorsDark();
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = style.PopupRounding = 8;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 5};
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);

    const auto paint = [&](ImVec4 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = colour;
        }
    };
    paint({0.07F, 0.085F, 0.11F, 0.93F},
          {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed});
    paint({0.17F, 0.20F, 0.25F, 1},
          {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_TableHeaderBg, ImGuiCol_Separator});
    paint({0.25F, 0.30F, 0.37F, 1}, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint({0.32F, 0.38F, 0.46F, 1}, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint({0.95F, 0.62F, 0.33F, 1}, {ImGuiCol_CheckMark, ImGuiCol_PlotLines});
    paint({0.66F, 0.33F, 0.19F, 1},
          {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});  // Dark enough to read the value over.
    paint({0.17F, 0.55F, 0.50F, 1}, {ImGuiCol_PlotHistogram});
    paint({0.58F, 0.63F, 0.70F, 1}, {ImGuiCol_TextDisabled});
    paint({0, 0, 0, 0}, {ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
    paint({0.25F, 0.30F, 0.37F, 1}, {ImGuiCol_TabHovered, kSelectedTab});
}

}  // namespace

Gui::Gui(const Window& window, std::optional<float> chosenScale) {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    float contentScale = 1;
    glfwGetWindowContentScale(window.handle(), &contentScale, nullptr);
    const float pixelsInUnit =
        std::max(static_cast<float>(window.size().x) / static_cast<float>(std::max(window.sizeInUnits().x, 1)), 1.0F);
    const float scale = chosenScale.value_or(panelScaleFor(contentScale, pixelsInUnit, window.sizeInUnits()));
    // With lines of a fractional height, a panel that fits its contents gets a scroll bar.
    const float fontUnits = std::round(kFontPixels * scale);
#if IMGUI_VERSION_NUM >= 19200
    fontPixels_ = fontUnits;  // It draws letters at the framebuffer's density by itself.
#else
    fontPixels_ = fontUnits * pixelsInUnit;
    ImGui::GetIO().FontGlobalScale = 1 / pixelsInUnit;
#endif
    loadFonts(fontPixels_);
    applyTheme(scale);
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
    ImGui_ImplOpenGL3_Init("#version 450 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

bool Gui::closeLists() {
    const bool isAnyOpen = !ImGui::GetCurrentContext()->OpenPopupStack.empty();
    if (isAnyOpen) {
        ImGui::ClosePopupToLevel(0, true);
    }
    return isAnyOpen;
}

void Gui::beginFrame() const {
    ImGui_ImplOpenGL3_NewFrame();
    if (hasNewGlyphRequests()) {
        loadFonts(fontPixels_);
#if IMGUI_VERSION_NUM < 19200
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
    }
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Gui::draw() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace scree
