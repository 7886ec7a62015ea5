#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace scree {

/// Another program, whose standard input this one writes. No shell is involved, and Ctrl-C does not reach it.
class ChildProcess {
public:
    /// The first word is looked for on the PATH. Throws std::system_error if no channel to it can be made.
    explicit ChildProcess(std::vector<std::string> words);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess() { wait(); }

    /// False if the program was not found, and after `wait`.
    [[nodiscard]] bool isRunning() const { return process_ != 0; }
    /// False if it has stopped reading.
    [[nodiscard]] bool write(std::span<const std::byte> bytes);
    /// Closes its input and waits for it to end. True if it succeeded.
    bool wait();
    /// The start of what it has printed, to standard output and standard error together.
    [[nodiscard]] const std::string& output() const { return output_; }

private:
    void readOutput();

    int process_ = 0;
    int inputSocket_ = -1, outputPipe_ = -1;
    std::string output_;
};

}  // namespace scree
