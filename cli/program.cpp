#include "cli/program.hpp"

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <new>

#include <CLI/CLI.hpp>
#include <fmt/core.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "base/input_error.hpp"
#include "base/leftovers.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "cli/completion.hpp"

namespace stockade::cli {
namespace {

struct CommonFlags {
    bool json = false;
    bool verbose = false;
    bool quiet = false;
    std::string encoding;
};

template <class Value>
void store(const Argument& /*argument*/, const std::string& word, Value* target) {
    *target = word;
}

template <class Value>
void store(const Argument& /*argument*/, const std::string& word, std::vector<Value>* target) {
    target->emplace_back(word);
}

void store(const Argument& /*argument*/, const std::string& word, std::optional<std::string>* target) {
    *target = word;
}

// CLI11 would read -1 as a huge unsigned number, and 010 as eight.
template <class Number>
void store(const Argument& argument, const std::string& word, std::optional<Number>* target) {
    const std::optional<Number> number = parse_number<Number>(word);
    if (!number || word.starts_with('-') || !std::isfinite(*number)) {
        throw CLI::ValidationError(argument.names, fmt::format("\"{}\" is not a {}number from 0 up", word,
                                                               std::is_integral_v<Number> ? "whole " : ""));
    }
    *target = number;
}

void declare(CLI::App& app, const Argument& argument, bool* flag) {
    app.add_flag(argument.names, *flag, argument.help);
}

template <class Target>
void declare(CLI::App& app, const Argument& argument, Target* target) {
    const auto store_all = [argument, target](const CLI::results_t& words) {
        for (const std::string& word : words) store(argument, word, target);
        return true;
    };
    CLI::Option* option = app.add_option(argument.names, store_all, argument.help);
    option->type_name(argument.value_name)->required(argument.required);
    if (!argument.choices.empty()) option->check(CLI::IsMember(argument.choices));
    if constexpr (std::is_same_v<Target, std::vector<Argument::Path>> ||
                  std::is_same_v<Target, std::vector<std::string>>) {
        option->take_all();
        if (option->get_positional()) option->expected(1, -1)->allow_extra_args();
    }
}

void declare(CLI::App& app, const std::vector<Argument>& arguments) {
    for (const Argument& argument : arguments) {
        std::visit([&](auto* target) { declare(app, argument, target); }, argument.target);
    }
}

void send_diagnostics_to_standard_error() {
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>()));
    spdlog::set_pattern("%v");
}

/// Newer versions of CLI11 would wrap an example, and so break a command that is meant to be copied.
void keep_footers_as_written(auto& formatter) {
    if constexpr (requires { formatter.enable_footer_formatting(false); }) formatter.enable_footer_formatting(false);
}

ExitStatus run_guarded(Command& command, const CommonFlags& flags) {
    const PipeErrors pipe_errors;
    const TidyInterrupts tidy_interrupts;
    try {
        set_text_encoding(flags.encoding);
        const ExitStatus status = command.run(flags.json);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        if (errno == EPIPE) return ExitStatus::closed_pipe;
        spdlog::error("error: cannot write to standard output\n  fix: check that its disk is not full");
    } catch (const InputError& error) {
        spdlog::error("{}", error.what());
    } catch (const std::bad_alloc&) {
        spdlog::error("error: out of memory\n  fix: raise the memory limit, or give a smaller input");
    } catch (const std::filesystem::filesystem_error& error) {
        spdlog::error("{}", describe({{error.path1().string()},
                                      "cannot read it: " + error.code().message(),
                                      "check that you may read it and all that it holds"},
                                     "error"));
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::broken_pipe) return ExitStatus::closed_pipe;
        spdlog::error("error: {}", printable(error.what()));
    } catch (const std::exception& error) {
        spdlog::error("internal error: {}\n  fix: this is a fault in Stockade; please report it with the input",
                      printable(error.what()));
    }
    return ExitStatus::bad_input;
}

/// Names the first word that the parser could not place, and the command or option that it most resembles.
Diagnostic unknown_word(const std::string& word, const CLI::App& app, const std::string& see_help) {
    const bool is_option = word.starts_with('-');
    if (!is_option && app.get_parent() != nullptr)
        return {{}, fmt::format("\"{}\" is one word too many", word), see_help};
    std::vector<std::string> known;
    if (is_option) {
        for (const CLI::Option* option : app.get_options()) {
            for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
        }
    } else {
        for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
    }
    const std::optional<std::string> similar = closest_name(word.substr(0, word.find('=')), known);
    return {{},
            fmt::format("there is no {} \"{}\"", is_option ? "option" : "command", word),
            similar ? fmt::format("did you mean \"{}\"?", *similar) : see_help};
}

Diagnostic usage_mistake(const CLI::App& program, const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = program.get_subcommands();
    const CLI::App& app = chosen.empty() || program.remaining_size() > 0 ? program : *chosen.front();
    const std::string see_help =
        fmt::format("see `{}{} --help`", program.get_name(), &app == &program ? "" : " " + app.get_name());
    if (app.remaining_size() > 0) return unknown_word(app.remaining().front(), app, see_help);
    return {{}, error.what(), see_help};
}

}  // namespace

int run_program(const std::vector<std::unique_ptr<Command>>& commands, const std::vector<std::string>& command_line) {
    send_diagnostics_to_standard_error();
    CLI::App app("Replays and fuzzes game building systems.",
                 command_line.empty() ? "stockade" : Argument::Path(command_line.front()).filename().string());
    app.set_version_flag("--version", "stockade " STOCKADE_VERSION);
    keep_footers_as_written(*app.get_formatter());
    app.footer(
        fmt::format("`{} COMMAND --help` gives its options and an example. A LOG of - is standard input.\n"
                    "Exit status: 0 clean, 1 found something, 2 bad input or usage, 3 inconclusive.",
                    app.get_name()));
    app.require_subcommand(0, 1);
    CommonFlags flags;
    const std::vector<Argument> common = {
        {"--json", &flags.json, "", "Print the results as JSON"},
        {"--encoding", &flags.encoding, "NAME", "Of text that is not UTF-8, such as windows-1251; by default detected"},
        {"-v,--verbose", &flags.verbose, "", "Also name each file read and written, and list every note"},
        {"-q,--quiet", &flags.quiet, "", "Print only errors on standard error"}};
    std::string shell;
    declare(app, {"--completion", &shell, "SHELL", "Print a completion script", false, {"bash"}}, &shell);
    declare(app, common);

    std::vector<Syntax> syntaxes;
    for (const auto& command : commands) {
        Syntax& syntax = syntaxes.emplace_back(command->syntax());
        syntax.arguments.insert(syntax.arguments.end(), common.begin(), common.end());
        CLI::App* declared = app.add_subcommand(syntax.name, syntax.summary);
        declare(*declared->group("Commands")->footer("Example:\n  " + syntax.example), syntax.arguments);
    }

    try {
        // The parser takes the words last first, and without the program's name.
        app.parse(std::vector(command_line.rbegin(), command_line.rend() - (command_line.empty() ? 0 : 1)));
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return app.exit(error);
        spdlog::error("{}", describe(usage_mistake(app, error), "error"));
        return static_cast<int>(ExitStatus::bad_input);
    }

    if (!shell.empty()) {
        fmt::print("{}", bash_completion(syntaxes));
        return static_cast<int>(ExitStatus::clean);
    }
    spdlog::set_level(flags.quiet ? spdlog::level::err : flags.verbose ? spdlog::level::debug : spdlog::level::info);
    for (std::size_t index = 0; index < commands.size(); ++index) {
        if (!app.got_subcommand(syntaxes[index].name)) continue;
        const ExitStatus status = run_guarded(*commands[index], flags);
        // A host goes on after the command.
        set_text_encoding("");
        return static_cast<int>(status);
    }
    spdlog::error("{}", app.help());
    return static_cast<int>(ExitStatus::bad_input);
}

}  // namespace stockade::cli
