#include "app/sandbox/building/panels/build_panels.h"
#include "app/sandbox/window/widgets.h"

namespace scree {

void Outliner::draw(UiState& ui) {
    constexpr std::array kKindNames{"body",  "joint",   "gear",  "deformable", "fluid",
                                    "field", "emitter", "spout", "drain",      "thruster"};
    Document& document = ui.editor.value().document;
    ImGui::SetNextItemWidth(-em(5.5F));
    const bool isTyped = textField("##find", filter_, "find by name");
    if (std::exchange(revision_, document.revision()) != document.revision() || isTyped) {
        listed_ = itemsLabelled(document.scene(), filter_);
    }
    ImGui::SameLine();
    if (button("Select all", {-1, 0})) {
        document.select(listed_);
    }
    tooltip("All that are listed");

    ImGui::BeginChild("items", {0, std::clamp(ImGui::GetIO().DisplaySize.y - em(20), em(5), em(24))});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(listed_.size()));
    while (clipper.Step()) {
        for (auto row = static_cast<std::size_t>(clipper.DisplayStart);
             row < static_cast<std::size_t>(clipper.DisplayEnd); ++row) {
            const ItemRef item = listed_[row];
            const std::string label = labelOf(document.scene(), item);
            // A name of several lines would make its row higher than the clipper reckons.
            if (listItem(label.substr(0, label.find('\n')), row, contains(document.selection(), item))) {
                const ImGuiIO& io = ImGui::GetIO();
                anchor_ = io.KeyShift ? std::min(anchor_, listed_.size() - 1) : row;
                const auto from = listed_.begin() + static_cast<std::ptrdiff_t>(std::min(anchor_, row));
                const auto to = listed_.begin() + static_cast<std::ptrdiff_t>(std::max(anchor_, row) + 1);
                document.select(io.KeyCtrl ? toggled(document.selection(), item) : ItemSet(from, to));
            }
            const char* kind = kKindNames.at(static_cast<std::size_t>(item.kind));
            alignRight(ImGui::CalcTextSize(kind).x + 1);
            ImGui::TextDisabled("%s", kind);
        }
    }
    ImGui::EndChild();
    hint(fmt::format("{} listed, {} selected. Ctrl and Shift select more.", grouped(listed_.size()),
                     grouped(document.selection().size())));
}

}  // namespace scree
