#pragma once

// GL reports a failed allocation only through glGetError, and leaves an object with no storage. Every allocation whose
// size comes from the scene or the window goes through here, and throws OutOfMemory with that size instead.

#include <glad/gl.h>

#include <cstddef>
#include <functional>
#include <string_view>

namespace scree {

/// Runs the GL calls that allocate `bytes` for `what`, and checks them.
void allocateChecked(std::string_view what, std::size_t bytes, const std::function<void()>& allocate);

/// Gives a buffer new storage. `data` may be null.
void allocateBuffer(GLuint buffer, std::string_view what, std::size_t bytes, const void* data, GLenum usage);

/// The same for a buffer that a shader reads as a storage block, which has a limit of its own.
void allocateShaderBuffer(GLuint buffer, std::string_view what, std::size_t bytes, const void* data, GLenum usage);

}  // namespace scree
