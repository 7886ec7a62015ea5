#pragma once

// The panels' font. It holds Latin-1, and gains any other letter once that is about to be shown, from the bundled font
// or else from one of the system's.

#include <string_view>

namespace scree {

void requestGlyphs(std::string_view text);
[[nodiscard]] bool hasNewGlyphRequests();
/// Fills Dear ImGui's atlas anew. Call it between frames.
void loadFonts(float pixels);

}  // namespace scree
