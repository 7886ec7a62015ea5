#include "tests/support/process.h"

#include <fcntl.h>
#include <rapidjson/pointer.h>
#include <rapidjson/writer.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "tests/support/eventually.h"

namespace scree::test {

std::string Outcome::field(const std::string& pointer) const {
    const std::string lastLine = out.substr(out.rfind('\n', out.size() - 2) + 1);
    rapidjson::Document report;
    report.Parse<rapidjson::kParseFullPrecisionFlag | rapidjson::kParseValidateEncodingFlag>(lastLine.c_str());
    const rapidjson::Value* value = rapidjson::Pointer(("/" + pointer).c_str()).Get(report);
    if (value == nullptr) {
        throw std::runtime_error("the report has no " + pointer + ": " + out + err);
    }
    rapidjson::StringBuffer text;
    rapidjson::Writer writer(text);
    value->Accept(writer);
    return text.GetString();
}

Process::Process(const std::vector<std::string>& command) {
    std::vector<std::string> words = command;
    std::vector<char*> argv(words.size() + 1);
    std::transform(words.begin(), words.end(), argv.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, folder_.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, folder_.write("err", "").c_str(), O_WRONLY, 0);
    const int error = posix_spawnp(&id_, argv[0], &files, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        throw std::runtime_error("cannot start " + command[0]);
    }
}

Process::~Process() {
    if (id_ != 0) {
        signal(SIGTERM);
        if (!eventually([&] { return waitpid(id_, nullptr, WNOHANG) != 0; })) {
            signal(SIGKILL);
        }
    }
}

void Process::signal(int number) const {
    kill(id_, number);
}

Outcome Process::wait() {
    int status = 0;
    if (!eventually([&] { return waitpid(id_, &status, WNOHANG) != 0; })) {
        return {-1, outSoFar(), errSoFar() + "\n(it did not end)"};
    }
    id_ = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, outSoFar(), errSoFar()};
}

std::vector<std::string> screeCommand(const std::vector<std::string>& arguments,
                                      const std::vector<std::string>& variables) {
    std::vector<std::string> command{"env", "-u", "WAYLAND_DISPLAY"};
    command.insert(command.end(), variables.begin(), variables.end());
    command.push_back(std::filesystem::canonical("/proc/self/exe").replace_filename("scree"));
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

}  // namespace scree::test
