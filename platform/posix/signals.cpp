#include "platform/signals.h"

#include <atomic>
#include <csignal>

namespace scree {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<bool> interruptedAtKeyboard = false;

void requestStop(int number, siginfo_t* origin, void* /*context*/) {
    interrupted = true;
    if (number == SIGINT && origin->si_code == SI_KERNEL && interruptedAtKeyboard.exchange(true)) {
        static_cast<void>(std::signal(SIGINT, SIG_DFL));
        static_cast<void>(std::raise(SIGINT));
    }
}

}  // namespace

void ignoreWriteSignals() {
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

void catchInterrupts() {
    struct sigaction action {};
    action.sa_sigaction = requestStop;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    for (const int number : {SIGINT, SIGTERM, SIGXCPU}) {
        sigaction(number, &action, nullptr);
    }
    // Under nohup(1) the run is meant to outlive its terminal.
    if (struct sigaction hangUp{}; sigaction(SIGHUP, nullptr, &hangUp) == 0 && hangUp.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &action, nullptr);
    }
}

bool wasInterrupted() {
    return interrupted;
}

}  // namespace scree
