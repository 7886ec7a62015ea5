#pragma once

// The man page and the shells' completions, generated from the parser's options so that they stay current.

#include <string>
#include <vector>

namespace scree {

struct OptionHelp {
    std::vector<std::string> flags;
    std::string value;  ///< Empty for a switch; "a|b" for a choice; "F.ext" for a file.
    std::string description;
};

struct CommandHelp {
    std::string name;     ///< Empty for the sandbox, which comes first.
    std::string operand;  ///< Such as "[SCENE]".
    std::string description;
    std::vector<OptionHelp> options;
};

enum class Shell { Bash, Zsh, Fish };

std::vector<CommandHelp> describeCommands();
std::string manPage(const std::vector<CommandHelp>& commands);
std::string completionScript(const std::vector<CommandHelp>& commands, Shell shell);

}  // namespace scree
