#include "cli/completion.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace stockade::cli {
namespace {

constexpr std::string_view completion_script = R"(# Completion for stockade. `stockade --completion bash` prints it.
_stockade() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} command='' earlier options='' words=''
    for earlier in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        [[ -n $command || $earlier == -* ]] || command=$earlier
    done
    case $command in
        '') words='{commands}' options='--help --version' ;;
{options}    esac
    [[ $word == -* ]] && words=$options
    case "$command $before" in
{choices}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _stockade stockade
)";

}  // namespace

std::string bash_completion(std::span<const Syntax> commands) {
    std::vector<std::string> names;
    std::string options;
    std::string choices;
    for (const Syntax& command : commands) {
        names.push_back(command.name);
        std::string flags = "--help";
        for (const Argument& argument : command.arguments) {
            if (argument.names.starts_with('-')) flags += ',' + argument.names;
            if (argument.choices.empty()) continue;
            choices += fmt::format("        '{} {}') words='{}' ;;\n", command.name, argument.names,
                                   fmt::join(argument.choices, " "));
        }
        std::ranges::replace(flags, ',', ' ');
        options += fmt::format("        {}) options='{}' ;;\n", command.name, flags);
    }
    return fmt::format(completion_script, fmt::arg("commands", fmt::join(names, " ")), fmt::arg("options", options),
                       fmt::arg("choices", choices));
}

}  // namespace stockade::cli
