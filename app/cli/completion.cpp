#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/cli/manual.h"
#include "scenes/samples/catalogue.h"

namespace scree {
namespace {

bool takesFile(const OptionHelp& option) {
    return option.value.starts_with("F.");
}

/// The words of "a|b", with spaces between. Empty if it is no choice.
std::string choicesIn(std::string value) {
    if (value.find('|') == std::string::npos || value.starts_with("F.")) {
        return {};
    }
    std::ranges::replace(value, '|', ' ');
    return value;
}

bool takesScene(const CommandHelp& command) {
    return command.operand.find("SCENE") != std::string::npos;
}

std::string commandNames(const std::vector<CommandHelp>& commands, const char* gap) {
    std::vector<std::string> names;
    for (const CommandHelp& command : std::span(commands).subspan(1)) {
        names.push_back(command.name);
    }
    return fmt::format("{}", fmt::join(names, gap));
}

/// The completions of a positional argument, apart from file names.
std::string operandsOf(const CommandHelp& command, const std::vector<CommandHelp>& commands) {
    std::string words = command.name.empty() ? commandNames(commands, " ") : choicesIn(command.operand);
    for (const CatalogueEntry& scene : catalogue()) {
        words += takesScene(command) ? fmt::format(" {}", scene.name) : "";
    }
    return words;
}

/// A shell `case`, valid in both bash and zsh. From `command`, `current` and `previous` it sets `choices`, and `files`
/// if file names are completions too.
std::string caseStatement(const std::vector<CommandHelp>& commands) {
    std::string text = "  case $command:$previous in\n";
    for (const CommandHelp& command : commands) {
        std::string flags;
        for (const OptionHelp& option : command.options) {
            flags += fmt::format(" {}", fmt::join(option.flags, " "));
            if (!option.value.empty()) {
                text += fmt::format("    {}:{}) {} ;;\n", command.name, option.flags.front(),
                                    takesFile(option) ? "files=yes" : "choices='" + choicesIn(option.value) + "'");
            }
        }
        text +=
            fmt::format("    {}:*)\n      if [[ $current == -* ]]; then choices='{}'; else choices='{}'{}; fi ;;\n",
                        command.name, flags, operandsOf(command, commands), takesScene(command) ? " files=yes" : "");
    }
    return text + "  esac\n";
}

std::string bashScript(const std::vector<CommandHelp>& commands) {
    return fmt::format(R"sh(_scree() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} command='' choices='' files='' word
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case $word in {}) command=${{command:-$word}} ;; esac
  done
{}  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current"; [[ -z $files ]] || compgen -f -- "$current")
}}
complete -o filenames -F _scree scree
)sh",
                       commandNames(commands, "|"), caseStatement(commands));
}

std::string zshScript(const std::vector<CommandHelp>& commands) {
    return fmt::format(R"sh(#compdef scree
  local current=$words[CURRENT] previous=$words[CURRENT-1] command='' choices='' files='' word
  for word in $words[2,CURRENT-1]; do
    case $word in {}) command=${{command:-$word}} ;; esac
  done
{}  compadd -- ${{=choices}}
  [[ -z $files ]] || _files
)sh",
                       commandNames(commands, "|"), caseStatement(commands));
}

std::string fishQuoted(std::string_view text) {
    std::string quoted = "'";
    for (const char letter : text) {
        quoted += letter == '\'' || letter == '\\' ? std::string{'\\', letter} : std::string(1, letter);
    }
    return quoted + "'";
}

std::string fishScript(const std::vector<CommandHelp>& commands) {
    std::string text;
    for (const CommandHelp& command : commands) {
        const std::string when =
            fmt::format("complete -c scree -n '{}__fish_seen_subcommand_from {}'", command.name.empty() ? "not " : "",
                        command.name.empty() ? commandNames(commands, " ") : command.name);
        text += fmt::format("{}{} -a '{}'\n", when, takesScene(command) ? "" : " -f", operandsOf(command, commands));
        for (const OptionHelp& option : command.options) {
            const std::string value = takesFile(option) ? " -r" : " -x -a '" + choicesIn(option.value) + "'";
            for (const std::string& flag : option.flags) {
                text += fmt::format("{} -l {}{} -d {}\n", when, flag.substr(2), option.value.empty() ? "" : value,
                                    fishQuoted(option.description));
            }
        }
    }
    return text;
}

}  // namespace

std::string completionScript(const std::vector<CommandHelp>& commands, Shell shell) {
    if (shell == Shell::Fish) {
        return fishScript(commands);
    }
    return shell == Shell::Bash ? bashScript(commands) : zshScript(commands);
}

}  // namespace scree
