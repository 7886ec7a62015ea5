# Writes a source file that defines scree::bundledFiles, so that the program has its font, its parts and its pictures
# wherever the binary is copied. The arguments after the first are pairs of a name and a path.
function(scree_bundle_files output)
  set(arrays "")
  set(entries "")
  while(ARGN)
    list(POP_FRONT ARGN name path)
    string(MAKE_C_IDENTIFIER "k_${name}" array)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
    string(APPEND arrays "    static const char ${array}[] = \"${bytes}\";\n")
    string(APPEND entries "        {\"${name}\", {${array}, sizeof ${array} - 1}},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endwhile()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "app/sandbox/bundled_files.h"

#pragma GCC diagnostic ignored "-Woverlength-strings"
std::span<const scree::BundledFile> scree::bundledFiles() {
@arrays@
    static const BundledFile kFiles[] = {
@entries@
    };
    return kFiles;
}
]])
  set_property(SOURCE ${output} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
