#include "cli/engine_arguments.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "engines/process/process_engine.hpp"
#include "formats/words.hpp"

namespace stockade::cli {

void EngineArguments::declare(Syntax& syntax) {
    syntax.arguments.insert(
        syntax.arguments.end(),
        {{"--engine", &command_, "COMMAND", "Play on your own game's code, which this shell command runs"},
         {"--engine-timeout", &timeout_, "SECONDS", "How long the engine may take over one reply (default 10)"},
         {"--settle", &settle_, "MILLISECONDS", "The game time that its collapses may take (default 10000)"},
         {"--without", &without_, "NAME", "Leave out an invariant that its game breaks on purpose; repeatable"},
         {"--lockstep", &is_in_lockstep_, "", "Also require the engine to do just what the core does"}});
}

std::optional<EngineSetup> EngineArguments::start(ContentArguments& content) const {
    if (!command_) {
        if (!timeout_ && !settle_ && without_.empty() && !is_in_lockstep_) return std::nullopt;
        throw InputError({},
                         "--engine-timeout, --settle, --without and --lockstep are about an engine, and there is none",
                         "add --engine COMMAND");
    }
    if (command_->empty())
        throw InputError({}, "--engine names no command", "write it as --engine \"lua adapter.lua\"");
    if (timeout_ == 0.0) throw InputError({}, "--engine-timeout cannot be 0", "give the engine some time");
    EngineSetup setup = EngineProgram(*command_, timeout_ ? Seconds(*timeout_) : engine_timeout_default).setup();
    apply_choices(setup);
    content.given.engine_types = setup.types;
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
