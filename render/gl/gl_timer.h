#pragma once

#include "render/gl/gl_objects.h"

namespace scree {

/// The milliseconds that GL spends on the calls that `draw` makes. It waits for them.
template <class Draw>
double glMillisecondsOf(const Draw& draw) {
    const GlQuery query(GL_TIME_ELAPSED);
    glBeginQuery(GL_TIME_ELAPSED, query);
    draw();
    glEndQuery(GL_TIME_ELAPSED);
    GLuint64 nanoseconds = 0;
    glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
    return static_cast<double>(nanoseconds) / 1e6;
}

}  // namespace scree
