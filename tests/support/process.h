#pragma once

#include <string>
#include <vector>

#include "tests/support/scratch_folder.h"

namespace scree::test {

struct Outcome {
    int status = -1;
    std::string out, err;

    /// A value of the JSON report on the last line, as JSON text.
    [[nodiscard]] std::string field(const std::string& pointer) const;
    [[nodiscard]] double number(const std::string& pointer) const { return std::stod(field(pointer)); }
};

/// A child process, killed if the test ends first.
class Process {
public:
    explicit Process(const std::vector<std::string>& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void signal(int number) const;
    [[nodiscard]] std::string outSoFar() const { return folder_.read("out"); }
    [[nodiscard]] std::string errSoFar() const { return folder_.read("err"); }
    Outcome wait();

private:
    ScratchFolder folder_;
    pid_t id_ = 0;
};

/// The command that runs the program beside the test binary, after these arguments to env(1).
std::vector<std::string> screeCommand(const std::vector<std::string>& arguments,
                                      const std::vector<std::string>& variables = {"DISPLAY="});

inline Outcome runScree(const std::vector<std::string>& arguments) {
    return Process(screeCommand(arguments)).wait();
}

}  // namespace scree::test
