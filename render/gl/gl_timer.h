#pragma once

#include <glad/gl.h>

#include "scree/statistics.h"

namespace scree {

/// The milliseconds from the first of the calls that `draw` makes until GL has finished the last. It uses the host's
/// clock, since the timer queries of software renderers are not reliable.
template <class Draw>
double glMillisecondsOf(const Draw& draw) {
    glFinish();
    const double begun = nowMilliseconds();
    draw();
    glFinish();
    return nowMilliseconds() - begun;
}

}  // namespace scree
