#include "render/gl/allocation.h"

#include <fmt/format.h>

#include "scree/error.h"

namespace scree {
namespace {

[[noreturn]] void refuseAllocation(std::string_view what, std::size_t bytes, std::string_view reason) {
    throw OutOfMemory(
        fmt::format("OpenGL cannot allocate {:.1f} MB for {}: {}", static_cast<double>(bytes) / 1e6, what, reason));
}

}  // namespace

void allocateChecked(std::string_view what, std::size_t bytes, const std::function<void()>& allocate) {
    // Errors that earlier calls left must not be blamed on this one. GL may hold one of each of its few kinds.
    constexpr int kErrorKinds = 8;
    for (int i = 0; i < kErrorKinds && glGetError() != GL_NO_ERROR; ++i) {
    }
    allocate();
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        refuseAllocation(what, bytes,
                         error == GL_OUT_OF_MEMORY ? "there is not enough memory" : "it is beyond the driver's limits");
    }
}

void allocateBuffer(GLuint buffer, std::string_view what, std::size_t bytes, const void* data, GLenum usage) {
    allocateChecked(what, bytes, [&] { glNamedBufferData(buffer, static_cast<GLsizeiptr>(bytes), data, usage); });
}

void allocateShaderBuffer(GLuint buffer, std::string_view what, std::size_t bytes, const void* data, GLenum usage) {
    GLint64 limit = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &limit);
    if (bytes > static_cast<std::size_t>(limit)) {
        refuseAllocation(what, bytes,
                         fmt::format("a shader can read at most {:.1f} MB", static_cast<double>(limit) / 1e6));
    }
    allocateBuffer(buffer, what, bytes, data, usage);
}

}  // namespace scree
