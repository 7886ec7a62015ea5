#include "render/gl/program.h"

#include <fmt/format.h>

#include <array>

#include "scree/error.h"

namespace scree {
namespace {

using Log = std::array<char, 4096>;

void attach(GLuint program, GLenum stage, std::string_view name, std::string_view defines, std::string_view library,
            bool isLit = false) {
    std::string text = fmt::format("#version 450 core\n{}\n{}", defines, shaderSource("common.glsl"));
    if (isLit) {
        for (const char* part : {"colour.glsl", "sky.glsl", "shadows.glsl", "lighting.glsl"}) {
            text += shaderSource(part);
        }
    }
    text += fmt::format("{}\n#line 1\n{}", shaderSource(library), shaderSource(name));
    const char* source = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    Log log{};
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == 0) {
        throw Error(fmt::format("the GL driver refused {}: {}", name, log.data()));
    }
}

void link(GLuint program, std::string_view name) {
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        Log log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        throw Error(fmt::format("the GL driver could not link {}: {}", name, log.data()));
    }
}

}  // namespace

GlProgram makeProgram(std::string_view vertex, std::string_view fragment, std::string_view defines,
                      std::string_view library) {
    GlProgram program;
    attach(program, GL_VERTEX_SHADER, vertex, defines, library);
    if (!fragment.empty()) {
        attach(program, GL_FRAGMENT_SHADER, fragment, defines, library, true);
    }
    link(program, fmt::format("{} with {}", vertex, fragment));
    return program;
}

GlProgram makeVertexLitProgram(std::string_view vertex, std::string_view fragment, std::string_view defines) {
    GlProgram program;
    attach(program, GL_VERTEX_SHADER, vertex, fmt::format("{}\n#define PER_VERTEX", defines), {}, true);
    attach(program, GL_FRAGMENT_SHADER, fragment, defines, {});
    link(program, fmt::format("{} with {}", vertex, fragment));
    return program;
}

GlProgram makeComputeProgram(std::string_view name, std::string_view defines, std::string_view library) {
    GlProgram program;
    attach(program, GL_COMPUTE_SHADER, name, defines, library);
    link(program, name);
    return program;
}

}  // namespace scree
