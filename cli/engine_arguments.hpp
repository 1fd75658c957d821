// The arguments that put another engine in the core's place, as every command spells them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "cli/content_arguments.hpp"
#include "cli/game_argument.hpp"
#include "properties/black_box/engine_setup.hpp"
#include "replay/log.hpp"

namespace stockade::cli {

class EngineArguments {
public:
    /// Adds `--game`, `--engine`, `--engine-timeout`, `--settle`, `--without` and `--lockstep`.
    void declare(Syntax& syntax);

    /// Starts the engine, if one is named, and adds its types to the content. Throws InputError.
    std::optional<EngineSetup> start(ContentArguments& content) const;
    /// The game's scripts under these mods, if a game is named and no other engine is. Throws InputError.
    std::optional<EngineSetup> scripts_for(const LoadedContent& content, const ContentArguments& arguments,
                                           LogHeader& header, bool needs_the_core);
    /// The same for a log's mods.
    std::optional<EngineSetup> scripts_for(const LogHeader& header, bool needs_the_core);
    /// Whether either could give any.
    bool may_have_scripts() const;

private:
    std::optional<EngineSetup> with_choices(dayz::ScriptedGame* game) const;
    void apply_choices(EngineSetup& setup) const;

    GameArgument game_;
    std::optional<std::string> command_;
    std::optional<double> timeout_;
    std::optional<std::uint64_t> settle_;
    std::vector<std::string> without_;
    bool is_in_lockstep_ = false;
};

/// Throws InputError if a flag that is about the core alone was given with an engine.
void refuse_with_engine(const std::optional<EngineSetup>& engine, bool is_given, std::string_view flag);

}  // namespace stockade::cli
