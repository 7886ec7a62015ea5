#include "app/sandbox/panels/dialogs/file_dialog.h"

#include <algorithm>
#include <array>
#include <utility>

#include "app/sandbox/window/widgets.h"
#include "scenes/io/files.h"
#include "scenes/io/spelling.h"

namespace scree {
namespace {

namespace fs = std::filesystem;

struct TaskLabels {
    const char* title;
    const char* button;
    const char* ending;
    const char* help;
};

constexpr std::array<TaskLabels, 4> kTaskLabels{{
    {"Open###files", "Open", "", "Scenes, snapshots, recordings, glTF, OBJ, STL, Gmsh and VTK."},
    {"Save the world###files", "Save", ".scree", "A .scree snapshot goes on bit for bit. A .json scene can be edited."},
    {"Save a recording###files", "Save", ".scree", "It replays what you have done, to the same hash."},
    {"Bake the motion###files", "Bake", ".glb", "A .glb animation for Blender, or a .npy array for numpy."},
}};

bool isReadable(const fs::path& path) {
    constexpr std::array kEndings{".scree", ".json", ".gltf", ".glb", ".obj", ".stl", ".msh", ".vtk"};
    return std::ranges::any_of(kEndings,
                               [&](const char* ending) { return sameName(path.extension().string(), ending); });
}

}  // namespace

void FileDialog::draw(UiState& ui) {
    const bool isNew = std::exchange(shown_, ui.fileTask) != ui.fileTask;
    if (!ui.fileTask) {
        return;
    }
    const FileTask task = *ui.fileTask;
    const TaskLabels& labels = kTaskLabels.at(static_cast<std::size_t>(task));
    if (isNew) {
        begin(ui, task);
        ImGui::SetNextWindowFocus();
    }
    bool isOpen = true;
    if (beginPanel(labels.title, {0.5F, 0.4F}, em(32), 0, &isOpen)) {
        hint(folder_.string());
        bool confirmed = drawListing();
        if (task == FileTask::Bake) {
            slider("Length", &bakeSeconds_, 0.5F, 600, "%.1f s", kWideRange);
            ImGui::SliderInt("Stride", &bakeStride_, 1, 30, "%d steps a frame", ImGuiSliderFlags_AlwaysClamp);
        }
        if (isNew) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-em(6));
        confirmed =
            ImGui::InputTextWithHint("##name", "a name or a path", name_.data(), name_.size(),
                                     ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) ||
            confirmed;
        nameLastWidget("name");
        ImGui::SameLine();
        const bool replaces = !warnedOf_.empty() && warnedOf_.filename().stem() == fs::path(name_.data()).stem();
        confirmed = button(replaces ? "Replace" : labels.button, {-1, 0}) || confirmed;
        hint(replaces ? "That file is there already." : labels.help);
        if (confirmed && name_[0] != 0) {
            submit(ui, task);
        }
    }
    ImGui::End();
    if (!isOpen) {
        ui.fileTask.reset();
    }
}

void FileDialog::begin(const UiState& ui, FileTask task) {
    std::error_code ignored;
    enter(folder_.empty() ? fs::current_path(ignored) : folder_);
    const char* ending = kTaskLabels.at(static_cast<std::size_t>(task)).ending;
    setName(task == FileTask::Open ? ""
                                   : datedPath(fs::path(ui.sceneName).stem().string(), ending).filename().string());
    warnedOf_.clear();
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code failed;
    folder_ = fs::weakly_canonical(folder, failed);
    entries_.clear();
    for (fs::directory_iterator entry(folder_, failed); !failed && entry != fs::directory_iterator();
         entry.increment(failed)) {
        std::error_code ignored;
        const Entry found{entry->path().filename().string(), entry->is_directory(ignored)};
        if (!found.name.starts_with('.') && (found.isFolder || isReadable(found.name))) {
            entries_.push_back(found);
        }
    }
    std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::pair(!entry.isFolder, entry.name); });
    entries_.insert(entries_.begin(), {"..", true});
}

bool FileDialog::drawListing() {
    std::optional<Entry> clicked;
    ImGui::BeginChild("listing", {0, em(12)}, true);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Entry& entry = entries_[i];
        if (listItem(entry.name + (entry.isFolder ? "/" : ""), i, entry.name == name_.data(),
                     entry.isFolder ? 0 : ImGuiSelectableFlags_AllowDoubleClick)) {
            clicked = entry;
        }
    }
    ImGui::EndChild();
    if (clicked) {
        clicked->isFolder ? enter(folder_ / clicked->name) : setName(clicked->name);
    }
    return clicked && !clicked->isFolder && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

void FileDialog::setName(const std::string& name) {
    name_ = {};
    name.copy(name_.data(), name_.size() - 1);
}

void FileDialog::submit(UiState& ui, FileTask task) {
    std::error_code ignored;
    fs::path path = folder_ / name_.data();
    if (fs::is_directory(path, ignored)) {
        enter(path);
        return setName("");
    }
    if (task != FileTask::Open) {
        path += path.has_extension() ? "" : kTaskLabels.at(static_cast<std::size_t>(task)).ending;
        if (fs::exists(path, ignored) && std::exchange(warnedOf_, path) != path) {
            return;
        }
    }
    if (task == FileTask::Open) {
        ui.session.open({path}, ui.loadMode);
    } else if (task == FileTask::Bake) {
        ui.session.bake(path, std::lround(bakeSeconds_ / ui.status.physics.timestep), bakeStride_);
    } else {
        task == FileTask::Save ? ui.session.save(path) : ui.session.saveRecording(path);
    }
    ui.fileTask.reset();
}

}  // namespace scree
