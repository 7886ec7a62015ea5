# Writes a source file that defines scree::uiFont, so that the panels look the same wherever the binary is copied.
function(scree_embed_font output)
  find_file(SCREE_UI_FONT NAMES Inter-Regular.otf Inter-Regular.ttf InterVariable.ttf DejaVuSans.ttf
    PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter rsms-inter-fonts inter truetype/dejavu TTF)
  set(bytes "")
  if(SCREE_UI_FONT)
    file(READ ${SCREE_UI_FONT} bytes HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
  endif()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "app/sandbox/window/gui.h"

#pragma GCC diagnostic ignored "-Woverlength-strings"
std::string_view scree::uiFont() {
    static const char kBytes[] = "@bytes@";
    return {kBytes, sizeof kBytes - 1};
}
]])
  set_property(SOURCE ${output} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
