#include "app/sandbox/window/ui_report.h"

#include <imgui.h>

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <optional>
#include <sstream>

#include "scree/error.h"

namespace scree {
namespace {

// These are global because Dear ImGui's context is, and widgets are drawn by free functions.
std::optional<std::ostringstream> reportedWidgets;
std::string reportedPanel;

void report(ImVec2 low, ImVec2 high, const std::string& name) {
    if (reportedWidgets) {
        *reportedWidgets << low.x << ' ' << low.y << ' ' << high.x << ' ' << high.y << ' ' << std::quoted(name) << '\n';
    }
}

}  // namespace

void nameCurrentPanel(std::string_view title) {
    reportedPanel = idOfLabel(title);
}

void nameLastWidget(std::string_view name) {
    if (reportedWidgets && ImGui::IsItemVisible()) {
        report(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), reportedPanel + '/' + std::string(name));
    }
}

void nameSpot(std::string_view name, glm::vec2 pixel) {
    const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
    const ImVec2 spot{pixel.x / density.x, pixel.y / density.y};
    report(spot, spot, std::string(name));
}

void nameLastParts(std::string_view name, int parts) {
    nameLastWidget(name);
    const float width = ImGui::CalcItemWidth() / static_cast<float>(parts);
    for (int part = 0; reportedWidgets && ImGui::IsItemVisible() && part < parts; ++part) {
        const ImVec2 low{ImGui::GetItemRectMin().x + width * static_cast<float>(part), ImGui::GetItemRectMin().y};
        report(low, {low.x + width, ImGui::GetItemRectMax().y},
               reportedPanel + '/' + std::string(name) + '/' + std::to_string(part));
    }
}

NamedScope::NamedScope(const std::string& name) : outerLength_(reportedPanel.size()) {
    ImGui::PushID(name.c_str());
    reportedPanel += '/' + name;
}

NamedScope::~NamedScope() {
    reportedPanel.resize(outerLength_);
    ImGui::PopID();
}

std::string_view idOfLabel(std::string_view label) {
    const std::size_t marker = label.rfind("##");
    return marker == std::string_view::npos ? label : label.substr(marker + 2);
}

UiReport::UiReport() {
    if (const char* path = std::getenv("SCREE_UI_REPORT"); path != nullptr && *path != 0) {
        path_ = path;
        reportedWidgets.emplace();
    }
}

void UiReport::endFrame(const Input& input, std::uint64_t step, std::uint64_t commandsWaiting) {
    if (!reportedWidgets) {
        return;
    }
    inputs_ += input.presses.size() + input.clicks.size();
    // A rename keeps the reader from seeing half a report. OutputFile would also wait for the disk in every frame.
    const std::string draft = path_.string() + ".part";
    std::ofstream file(draft);
    file << ++frames_ << ' ' << inputs_ << ' ' << step << ' ' << commandsWaiting << '\n' << reportedWidgets->str();
    file.close();
    if (!file) {
        throw Error("cannot write " + draft + ", for SCREE_UI_REPORT");
    }
    std::filesystem::rename(draft, path_);
    reportedWidgets.emplace();
}

}  // namespace scree
