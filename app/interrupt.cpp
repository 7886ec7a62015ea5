#include "app/interrupt.h"

#include <atomic>
#include <csignal>

namespace scree {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

void catchInterrupts() {
    struct sigaction action {};
    action.sa_handler = [](int) { interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

bool wasInterrupted() {
    return interrupted;
}

}  // namespace scree
