#include "cli/program.hpp"

#include <charconv>
#include <cmath>
#include <cstdio>
#include <new>

#include <CLI/CLI.hpp>
#include <fmt/core.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "core/input_error.hpp"
#include "core/text.hpp"

namespace stockade::cli {
namespace {

struct CommonFlags {
    bool json = false;
    bool verbose = false;
    bool quiet = false;
};

template <class Value>
void store(const Argument& /*argument*/, const std::string& word, Value* target) {
    *target = word;
}

template <class Value>
void store(const Argument& /*argument*/, const std::string& word, std::vector<Value>* target) {
    target->emplace_back(word);
}

// CLI11 would read -1 as a huge unsigned number, and 010 as eight.
template <class Number>
void store(const Argument& argument, const std::string& word, std::optional<Number>* target) {
    Number number{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size() || word.starts_with('-') || !std::isfinite(number)) {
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
    if constexpr (std::is_same_v<Target, std::vector<std::string>> ||
                  std::is_same_v<Target, std::vector<Argument::Path>>) {
        option->take_all();
        if (option->get_positional()) option->expected(1, -1)->allow_extra_args();
    }
}

void declare(CLI::App& app, const Syntax& syntax, CommonFlags& flags) {
    CLI::App& command = *app.add_subcommand(syntax.name, syntax.summary);
    command.footer("Example:\n  " + syntax.example);
    for (const Argument& argument : syntax.arguments) {
        std::visit([&](auto* target) { declare(command, argument, target); }, argument.target);
    }
    command.add_flag("--json", flags.json, "Print the results as JSON");
    command.add_flag("-v,--verbose", flags.verbose, "Say more on standard error");
    command.add_flag("-q,--quiet", flags.quiet, "Print only errors on standard error");
}

void send_diagnostics_to_standard_error() {
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>()));
    spdlog::set_pattern("%v");
}

ExitStatus run_guarded(Command& command, bool json) {
    try {
        const ExitStatus status = command.run(json);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        spdlog::error("error: cannot write to standard output\n  fix: check that its disk is not full");
    } catch (const InputError& error) {
        spdlog::error("{}", error.what());
    } catch (const std::bad_alloc&) {
        spdlog::error("error: out of memory\n  fix: raise the memory limit, or give a smaller input");
    } catch (const std::system_error& error) {
        spdlog::error("error: {}", printable(error.what()));
    } catch (const std::exception& error) {
        spdlog::error("internal error: {}\n  fix: this is a fault in Stockade; please report it with the input",
                      printable(error.what()));
    }
    return ExitStatus::bad_input;
}

}  // namespace

int run_program(const std::vector<std::unique_ptr<Command>>& commands, int argc, const char* const* argv) {
    send_diagnostics_to_standard_error();
    CLI::App app("Replays and fuzzes game building systems.", "stockade");
    app.set_version_flag("--version", "stockade " STOCKADE_VERSION);
    app.footer("Exit status: 0 clean, 1 found something, 2 bad input or usage, 3 inconclusive.");
    app.require_subcommand(0, 1);
    CommonFlags flags;
    for (const auto& command : commands) declare(app, command->syntax(), flags);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return app.exit(error);
        const auto chosen = app.get_subcommands();
        spdlog::error("error: {}\n  fix: see `stockade {}--help`", printable(error.what()),
                      chosen.empty() ? "" : chosen.front()->get_name() + " ");
        return static_cast<int>(ExitStatus::bad_input);
    }

    spdlog::set_level(flags.quiet ? spdlog::level::err : flags.verbose ? spdlog::level::debug : spdlog::level::info);
    for (const auto& command : commands) {
        if (app.got_subcommand(command->syntax().name)) return static_cast<int>(run_guarded(*command, flags.json));
    }
    spdlog::error("{}", app.help());
    return static_cast<int>(ExitStatus::bad_input);
}

}  // namespace stockade::cli
