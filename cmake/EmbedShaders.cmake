# Writes a source file that defines scree::shaderSource over the files in a folder. Editing one configures again.
function(scree_embed_shaders folder output)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(cases "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    string(APPEND cases "    if (name == \"${name}\") return R\"glsl(${text})glsl\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "render/gl/program.h"

std::string_view scree::shaderSource(std::string_view name) {
@cases@    return {};
}
]])
  set_property(SOURCE ${output} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
