#pragma once

#include <string_view>

#include "render/gl/gl_objects.h"

namespace scree {

/// The text of a file in shaders/, embedded at build time.
std::string_view shaderSource(std::string_view name);

/// Links two files of shaders/, each with common.glsl before it. An empty `fragment` writes depth only. A `library` is
/// a further file that goes before both.
GlProgram makeProgram(std::string_view vertex, std::string_view fragment, std::string_view defines = {},
                      std::string_view library = {});
/// The same, but the vertex shader is the one that gets the lighting.
GlProgram makeVertexLitProgram(std::string_view vertex, std::string_view fragment, std::string_view defines);
/// The same for a compute shader.
GlProgram makeComputeProgram(std::string_view name, std::string_view defines, std::string_view library);

}  // namespace scree
