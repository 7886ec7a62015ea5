#pragma once

#include <string>

namespace scree::test {

/// Drops a file on a window as a file manager does, by the XDND protocol. False if the window did not take it.
bool dropFile(const std::string& display, unsigned long window, const std::string& path);

}  // namespace scree::test
