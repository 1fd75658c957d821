#include "cli/engine_arguments.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "base/text.hpp"
#include "base/warnings.hpp"
#include "engines/process/process_engine.hpp"
#include "formats/words.hpp"

namespace stockade::cli {

void EngineArguments::declare(Syntax& syntax) {
    game_.declare(syntax);
    syntax.arguments.insert(
        syntax.arguments.end(),
        {{"--engine", &command_, "COMMAND", "Play on your own game's code, which this shell command runs"},
         {"--engine-timeout", &timeout_, "SECONDS", "How long the engine may take over one reply (default 10)"},
         {"--settle", &settle_, "MILLISECONDS", "The game time that its collapses may take (default 10000)"},
         {"--without", &without_, "NAME", "Leave out an invariant that its game breaks on purpose; repeatable"},
         {"--lockstep", &is_in_lockstep_, "", "Also require the engine to do just what the core does"}});
}

std::optional<EngineSetup> EngineArguments::start(ContentArguments& content) const {
    if (!command_) return may_have_scripts() ? std::nullopt : with_choices(nullptr);
    if (game_.is_given()) throw InputError({}, "--engine and --game each name an engine", "give one of them");
    if (command_->empty())
        throw InputError({}, "--engine names no command", "write it as --engine \"lua adapter.lua\"");
    if (timeout_ == 0.0) throw InputError({}, "--engine-timeout cannot be 0", "give the engine some time");
    EngineSetup setup = EngineProgram(*command_, timeout_ ? Seconds(*timeout_) : engine_timeout_default).setup();
    apply_choices(setup);
    content.given.engine_types = setup.types;
    return setup;
}

bool EngineArguments::may_have_scripts() const { return !command_ && game_.may_be_named(); }

std::optional<EngineSetup> EngineArguments::scripts_for(const LoadedContent& content, const ContentArguments& arguments,
                                                        LogHeader& header, bool needs_the_core) {
    if (command_) return std::nullopt;
    const std::shared_ptr<dayz::ScriptedGame> game = game_.load_for(content, arguments, header, needs_the_core);
    std::optional<EngineSetup> setup = with_choices(game.get());
    if (!setup) return setup;
    setup->types = game->types_to_play(content, header.setup);
    if (setup->types.empty()) {
        throw InputError({}, "there is no structure that the game's scripts can place",
                         "name a mod that has one, and its framework with --with");
    }
    // What does not compile cannot be played, so a campaign that is silent about it would mislead.
    const dayz::Survey survey = game->survey(header.setup);
    if (!survey.findings.empty()) {
        const Finding& first = survey.findings.front();
        log_warning({first.where, first.message, "run `check --game` to see all that would not compile"});
    }
    for (const std::string& phrase : survey.unchecked) spdlog::info("not checked: {}", printable(phrase));
    return setup;
}

std::optional<EngineSetup> EngineArguments::scripts_for(const LogHeader& header, bool needs_the_core) {
    if (command_) return std::nullopt;
    const bool suits_scripts = !needs_the_core && header.setup.rules == RuleSet::dayz_1_29 && header.snapshot.empty();
    return with_choices(game_.load(header.content_paths.value_or(ContentPaths()), suits_scripts).get());
}

std::optional<EngineSetup> EngineArguments::with_choices(dayz::ScriptedGame* game) const {
    if (game == nullptr) {
        if (!timeout_ && !settle_ && without_.empty() && !is_in_lockstep_) return std::nullopt;
        throw InputError({},
                         "--engine-timeout, --settle, --without and --lockstep are about an engine, and there is none",
                         "add --engine COMMAND or --game DIR");
    }
    if (timeout_)
        throw InputError({}, "--engine-timeout is only for --engine, since scripts are limited in steps",
                         "leave it out");
    EngineSetup setup = game->engine_setup();
    apply_choices(setup);
    return setup;
}

void EngineArguments::apply_choices(EngineSetup& setup) const {
    if (settle_ > std::uint64_t{number_max})
        throw InputError({}, fmt::format("--settle cannot be over {}", number_max), "give it in milliseconds");
    if (settle_) setup.settle = static_cast<Milliseconds>(*settle_);
    setup.invariants.set(index_of(EngineInvariant::matches_core), is_in_lockstep_);
    const std::vector<std::string> known(engine_invariant_names.begin(), engine_invariant_names.end());
    for (const std::string& name : without_) {
        const auto invariant = std::ranges::find(known, name);
        if (invariant == known.end())
            throw InputError({}, fmt::format("--without {} names no invariant of an engine", name),
                             suggestion(name, known));
        setup.invariants.reset(invariant - known.begin());
    }
}

void refuse_with_engine(const std::optional<EngineSetup>& engine, bool is_given, std::string_view flag) {
    if (engine && is_given)
        throw InputError({}, fmt::format("{} works only on the core, and not on another engine", flag), "leave it out");
}

}  // namespace stockade::cli
