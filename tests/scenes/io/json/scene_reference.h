#pragma once

// The schema and the manual's key tables, as the property tables give them.

#include <map>
#include <string>

namespace scree::test {

std::string sceneSchema();
/// Markdown tables by the name of their object, and one of the `actions`.
std::map<std::string, std::string> keyTables();

}  // namespace scree::test
