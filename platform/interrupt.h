#pragma once

namespace scree {

/// Makes the first Ctrl-C or SIGTERM a request to stop. A second ends the process as usual.
void catchInterrupts();
bool wasInterrupted();

}  // namespace scree
