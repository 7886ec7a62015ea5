#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/cli/manual.h"

namespace scree {
namespace {

std::string roff(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        escaped += letter == '-' ? "\\-" : (letter == '\\' ? "\\e" : std::string(1, letter));
    }
    return escaped;
}

std::string usageOf(const CommandHelp& command) {
    return fmt::format("\\fBscree{}{}\\fR{}{}", command.name.empty() ? "" : " ", command.name,
                       command.operand.empty() ? "" : " ", command.operand);
}

/// Lists each option once for each description that it has, with the commands that take it.
std::string optionList(const std::vector<CommandHelp>& commands) {
    std::vector<std::pair<std::string, std::vector<std::string>>> entries;
    for (const CommandHelp& command : commands) {
        for (const OptionHelp& option : command.options) {
            const std::string text =
                fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", roff(fmt::format("{}", fmt::join(option.flags, ", "))),
                            option.value, roff(option.description));
            auto entry = std::ranges::find_if(entries, [&](const auto& known) { return known.first == text; });
            entry = entry == entries.end() ? entries.insert(entry, {text, {}}) : entry;
            entry->second.push_back(command.name.empty() ? "the sandbox" : command.name);
        }
    }
    std::string list;
    for (const auto& [text, commandNames] : entries) {
        list += commandNames.size() == commands.size()
                    ? text
                    : fmt::format("{}For {}.\n", text, fmt::join(commandNames, ", "));
    }
    return list;
}

}  // namespace

std::string manPage(const std::vector<CommandHelp>& commands) {
    std::string synopsis;
    std::string descriptions;
    for (const CommandHelp& command : commands) {
        synopsis += usageOf(command) + (command.options.size() > 1 ? " [OPTIONS]\n.br\n" : "\n.br\n");
        descriptions +=
            fmt::format(".TP\n{}\n{}.\n", usageOf(command),
                        command.name.empty() ? "Open the sandbox; F1 lists its keys" : roff(command.description));
    }
    return fmt::format(R"(.TH SCREE 1 "" "Scree {}" "User Commands"
.SH NAME
scree \- a physics sandbox that lives on the GPU
.SH SYNOPSIS
{}.SH DESCRIPTION
Scree simulates rigid bodies, ropes, cloth and soft solids with CUDA, or bit for bit the same on the CPU.
SCENE is a built-in name, or a scene, snapshot, recording, model, Gmsh or VTK file.
Reports are one JSON object on the last line of standard output.
.SH COMMANDS
{}.SH OPTIONS
{}.SH EXIT STATUS
0 for success, 1 for a failure while running, and 2 for bad arguments or input.
.SH FILES
.TP
.I $XDG_CONFIG_HOME/scree/settings.json
The sandbox's settings and recent files; by default under ~/.config.
.SH SEE ALSO
The manual, in share/doc/scree under the prefix that Scree is installed in.
)",
                       SCREE_VERSION, synopsis, descriptions, optionList(commands));
}

}  // namespace scree
