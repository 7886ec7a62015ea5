#pragma once

#include <glm/vec2.hpp>

namespace scree {

/// An OpenGL 4.5 context through EGL, which needs no display. Its default framebuffer has this size.
class HeadlessContext {
public:
    /// Takes a GPU if there is one. Throws Error, with the cause, if no device offers such a context.
    explicit HeadlessContext(glm::ivec2 size);
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    void* display_ = nullptr;
};

}  // namespace scree
