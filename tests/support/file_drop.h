#pragma once

#include <string>
#include <vector>

namespace scree::test {

/// Drops files on a window as a file manager does, by the XDND protocol. False if the window did not take them.
bool dropFiles(const std::string& display, unsigned long window, const std::vector<std::string>& paths);

}  // namespace scree::test
