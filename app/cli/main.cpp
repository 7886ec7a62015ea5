#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/failure_log.h"
#include "platform/signals.h"
#include "platform/system.h"
#include "scenes/samples/catalogue.h"
#include "scree/error.h"

namespace scree {
namespace {

ExitStatus listCommand() {
    for (const CatalogueEntry& entry : catalogue()) {
        fmt::print("{:<15}{}\n", entry.name, entry.description);
    }
    return kSuccess;
}

ExitStatus dispatch(const Options& options) {
    switch (options.command) {
        case Command::Run:
            return runCommand(options);
        case Command::List:
            return listCommand();
        case Command::Info:
            return infoCommand(options);
        case Command::Bench:
            return benchCommand(options);
        case Command::Verify:
            return verifyCommand(options);
        case Command::Render:
            return renderCommand(options);
        case Command::Manual:
            fmt::print("{}", manPage(describeCommands()));
            return kSuccess;
        case Command::Completion:
            fmt::print("{}", completionScript(describeCommands(), options.shell));
            return kSuccess;
        case Command::Sandbox:
            break;
    }
    return sandboxCommand(options);
}

ExitStatus fail(ExitStatus status, const char* message) {
    printMessage(message);
    return status;
}

}  // namespace
}  // namespace scree

int main(int argc, char** argv) {
    using namespace scree;
    reserveStandardStreams();
    ignoreWriteSignals();
    try {
        const std::optional<Options> options = parseCommandLine(argc, argv);
        const ExitStatus status = options ? dispatch(*options) : kSuccess;
        const bool isWritten = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
        return isWritten ? status : fail(kFailure, "cannot write to standard output");
    } catch (const InputError& error) {
        return fail(kBadInput, error.what());
    } catch (const std::exception& error) {
        return fail(kFailure, FailureLog::describe(error));
    }
}
