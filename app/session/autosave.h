#pragma once

// The files that keep work which the user has not saved. They lie in scree/ under the user's state folder.

#include <filesystem>
#include <functional>
#include <future>

#include "scree/scene.h"

namespace scree {

/// Empty if the environment names no such folder.
std::filesystem::path autosaveFolder();
/// Where closing the window keeps a running world that the user has changed.
std::filesystem::path lastRunIn(const std::filesystem::path& folder);
/// A name for this process's autosave, which no other has had.
std::filesystem::path newAutosaveIn(const std::filesystem::path& folder);
/// The autosaves of processes that have ended, newest first. Call it before this process has written its own.
std::vector<std::filesystem::path> abandonedAutosavesIn(const std::filesystem::path& folder);

/// Writes on a thread of its own, so that neither the window nor the physics waits for a large scene.
class Autosaver {
public:
    /// It first waits for the write before. `onFailure` is called on that thread.
    void write(const std::filesystem::path& path, Scene scene, std::function<void(const std::string&)> onFailure);
    void remove(const std::filesystem::path& path);
    void wait();

private:
    std::future<void> writing_;
};

}  // namespace scree
