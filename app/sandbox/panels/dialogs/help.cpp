#include "app/sandbox/panels/dialogs/dialogs.h"

#include "app/sandbox/tools/keyboard_input.h"
#include "app/sandbox/window/widgets.h"

namespace scree {

void drawHelp(UiState& ui) {
    if (!ui.showHelp) {
        return;
    }
    std::vector<std::pair<std::string, const char*>> rows{{"Left button", "Use the tool"},
                                                          {"Right drag", "Turn the view"},
                                                          {"Middle drag", "Pan; Shift+drag too"},
                                                          {"Wheel", "Zoom"},
                                                          {movementKeyLabels(), "Move; Shift is faster"},
                                                          {"The digits", "Choose a tool"},
                                                          {"Esc", "Close, give up or deselect"}};
    for (const Shortcut& shortcut : shortcutsFor(ui)) {
        rows.emplace_back(fmt::format("{}{}", needsAlt(shortcut) ? "Alt+" : "", shortcut.keys), shortcut.meaning);
    }
    rows.emplace_back("Ctrl+Q", "Quit");
    ImGui::SetNextWindowFocus();
    if (beginPanel("Keys and mouse", {0.5F, 0.5F}, em(40), 0, &ui.showHelp) &&
        ImGui::BeginTable("keys", 4, ImGuiTableFlags_SizingFixedFit)) {
        const std::size_t half = (rows.size() + 1) / 2;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const auto& [keys, meaning] = rows[i / 2 + i % 2 * half];
            ImGui::TableNextColumn();
            ImGui::TextColored(ImGui::GetStyleColorVec4(ImGuiCol_CheckMark), "%s  ", keys.c_str());
            ImGui::TableNextColumn();
            ImGui::Text("%s      ", meaning);
        }
        ImGui::EndTable();
    }
    ImGui::End();
}

}  // namespace scree
