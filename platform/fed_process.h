#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace scree {

/// Another program, whose standard input this one writes. No shell is involved, and Ctrl-C does not reach it.
class FedProcess {
public:
    /// The first word is looked for on the PATH. Throws std::system_error if no channel to it can be made.
    explicit FedProcess(std::vector<std::string> words);
    FedProcess(const FedProcess&) = delete;
    FedProcess& operator=(const FedProcess&) = delete;
    ~FedProcess() { finish(); }

    /// False if the program was not found, and after `finish`.
    [[nodiscard]] bool isStarted() const { return process_ != 0; }
    /// False if it has stopped reading.
    [[nodiscard]] bool feed(std::span<const std::byte> bytes) const;
    /// Ends its input and waits for it. True if it succeeded.
    bool finish();

private:
    int process_ = 0;
    int input_ = -1;
};

}  // namespace scree
