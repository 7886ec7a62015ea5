#pragma once

#include "scenes/io/json/scene_json.h"
#include "tests/support/scratch_folder.h"

namespace scree::test {

/// The text of a data file, with the first `from` replaced.
inline std::string editedFile(const std::string& name, const std::string& from, const std::string& to) {
    std::string text = readFile(dataFile(name), 1U << 20U);
    return text.replace(text.find(from), from.size(), to);
}

/// Makes calls that read a scene file with one edit, for `failsWith`.
inline auto editorOf(const std::string& name) {
    return [=](const std::string& from, const std::string& to) {
        return [=] { parseSceneJson(editedFile(name, from, to), "a"); };
    };
}

}  // namespace scree::test
