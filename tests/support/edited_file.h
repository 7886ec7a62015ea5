#pragma once

#include "tests/support/scratch_folder.h"

namespace scree::test {

/// The text of a data file, with the first `from` replaced.
inline std::string editedFile(const std::string& name, const std::string& from, const std::string& to) {
    std::string text = readFile(dataFile(name), 1U << 20U);
    return text.replace(text.find(from), from.size(), to);
}

}  // namespace scree::test
