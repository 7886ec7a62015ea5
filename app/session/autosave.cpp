#include "app/session/autosave.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "platform/system.h"
#include "scree/save.h"

namespace scree {
namespace {

constexpr std::string_view kAutosavePrefix = "unsaved-";

bool isAbandoned(const std::filesystem::path& file) {
    const std::string name = file.filename().string();
    if (!name.starts_with(kAutosavePrefix) || file.extension() != ".json") {
        return false;
    }
    long process = 0;
    std::from_chars(name.data() + name.rfind('-') + 1, name.data() + name.size(), process);
    return process == processNumber() || !isProcessRunning(process);
}

}  // namespace

std::filesystem::path autosaveFolder() {
    const std::filesystem::path folder = stateFolder();
    return folder.empty() ? folder : folder / "scree";
}

std::filesystem::path lastRunIn(const std::filesystem::path& folder) {
    return folder / "last-run.scree";
}

std::filesystem::path newAutosaveIn(const std::filesystem::path& folder) {
    const std::tm now = localTimeNow();
    return folder / fmt::format("{}{:04}{:02}{:02}-{:02}{:02}{:02}-{}.json", kAutosavePrefix, 1900 + now.tm_year,
                                now.tm_mon + 1, now.tm_mday, now.tm_hour, now.tm_min, now.tm_sec, processNumber());
}

std::vector<std::filesystem::path> abandonedAutosavesIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code failed;
    for (std::filesystem::directory_iterator entry(folder, failed); !failed && entry != end(entry);
         entry.increment(failed)) {
        if (isAbandoned(entry->path())) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files, std::greater{});
    return files;
}

void Autosaver::write(const std::filesystem::path& path, Scene scene,
                      std::function<void(const std::string&)> onFailure) {
    wait();
    writing_ = std::async(std::launch::async, [path, scene = std::move(scene), onFailure = std::move(onFailure)] {
        try {
            std::filesystem::create_directories(path.parent_path());
            saveScene(path, scene);
        } catch (const std::exception& error) {
            onFailure(error.what());
        }
    });
}

void Autosaver::remove(const std::filesystem::path& path) {
    wait();
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
}

void Autosaver::wait() {
    if (writing_.valid()) {
        writing_.get();
    }
}

}  // namespace scree
