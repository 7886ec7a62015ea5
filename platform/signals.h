#pragma once

namespace scree {

/// Turns a closed pipe and a limit on file size into failed writes. By default they kill the process.
void ignoreWriteSignals();

/// Turns Ctrl-C, SIGTERM, SIGHUP and a limit on CPU time into a request to stop. Only a second Ctrl-C at the keyboard
/// ends the process at once, since programs such as timeout(1) send their signal twice.
void catchInterrupts();
bool wasInterrupted();

}  // namespace scree
