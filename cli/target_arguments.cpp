#include "cli/target_arguments.hpp"

#include <algorithm>
#include <regex>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/platform.hpp"
#include "engines/dayz/script_setup.hpp"
#include "engines/process/process_engine.hpp"
#include "engines/roblox/adapted_engine.hpp"
#include "formats/words.hpp"
#include "fuzz/generators/generated_content.hpp"
#include "properties/reference/lockstep.hpp"

namespace stockade::cli {
namespace {

std::string default_game_folder() {
    const char* const folder = environment_variable("STOCKADE_GAME");
    return folder == nullptr ? "" : folder;
}

std::shared_ptr<const std::regex> error_pattern(const std::string& text) {
    try {
        return std::make_shared<const std::regex>(text.empty() ? "$^." : text);
    } catch (const std::regex_error& error) {
        throw InputError({}, fmt::format("--engine-errors {} is no regular expression: {}", text, error.what()),
                         "write it as JavaScript would, as in --engine-errors \"^(ERROR|FATAL):\"");
    }
}

/// STOCKADE_GAME never takes a check away. So it does not apply to a log that the core recorded with no mod's scripts,
/// whose hashes only the core can verify, nor to one that asks for what only the core can do or tell.
bool suits_scripts(LogReader& log) {
    const LogHeader& header = log.header();
    if (header.needs != Needs::nothing) return header.needs == Needs::game;
    const bool has_mods = !header.mods.judged.empty() || !header.mods.dependencies.empty();
    if (header.setup.rules != RuleSet::dayz_1_29 || !header.snapshot.empty() || (!log.has_expectations() && !has_mods))
        return false;
    Step step;
    Expectation expectation;
    for (LogReader::Entry entry{}; (entry = log.next(step, expectation)) != LogReader::Entry::end;) {
        const bool is_lost = entry == LogReader::Entry::step ? !dayz::plays(step.action.verb)
                                                             : !has_mods && expectation.verdict != Verdict::accepted;
        if (is_lost) return false;
    }
    return true;
}

}  // namespace

void TargetArguments::declare_game(Syntax& syntax) {
    syntax.arguments.push_back(
        {"--game", &game_folder_, "DIR",
         "Run the scripts of the DayZ in this folder, with the mods' over them (default $STOCKADE_GAME)"});
    syntax.arguments.push_back(
        {"--profile", &profile_, "DIR", "A server's profile folder, from which scripts read their settings"});
}

void TargetArguments::declare_adapter(Syntax& syntax) {
    syntax.arguments.push_back(
        {"--adapter", &adapter_, "FILE", "Run a Roblox game's server scripts, and build as this Luau module says"});
}

void TargetArguments::declare_engine_options(Syntax& syntax) {
    syntax.arguments.insert(
        syntax.arguments.end(),
        {{"--engine-timeout", &timeout_, "SECONDS", "How long the engine may take over one reply (default 10)"},
         {"--engine-errors", &errors_, "REGEX",
          "Matches a line with which the engine logs an error (default: Godot's, Unity's and Python's)"},
         {"--settle", &settle_, "MILLISECONDS", "The game time that its collapses may take (default 10000)"}});
}

void TargetArguments::declare(Syntax& syntax) {
    declare_game(syntax);
    declare_adapter(syntax);
    syntax.arguments.push_back(
        {"--engine", &command_, "COMMAND", "Play on your own game's code, which this shell command runs"});
    declare_engine_options(syntax);
    syntax.arguments.insert(
        syntax.arguments.end(),
        {{"--without", &without_, "NAME", "Leave out an invariant that its game breaks on purpose; repeatable"},
         {"--lockstep", &is_in_lockstep_, "", "Also require the engine to do just what the core does"}});
}

void TargetArguments::declare_reference(Syntax& syntax, std::string help) {
    syntax.arguments.push_back({"--reference", &with_reference_, "", std::move(help)});
}

void TargetArguments::start_adapted(ContentArguments& content) {
    if (command_ || game_folder_ || timeout_ || errors_ || !core_only_flag_.empty())
        throw InputError({}, "--adapter goes with no flag for another engine, or for the core", "give one of them");
    content.given.is_adapted = true;
    // Otherwise a log names the game.
    if (content.given.judged.empty()) return;
    adapt(content.given);
    content.given.engine_types = *engine_->target.types;
}

void TargetArguments::start(ContentArguments& content) {
    if (with_reference_) require_core("--reference");
    if (!adapter_.empty()) return start_adapted(content);
    if (!core_only_flag_.empty() && (command_ || game_folder_)) {
        throw InputError({},
                         fmt::format("{} works only on the core, and not with {}", core_only_flag_,
                                     command_ ? "--engine" : "--game"),
                         "leave it out");
    }
    if (!profile_.empty() && !game_folder_ && default_game_folder().empty())
        throw InputError({}, "--profile is for a game's scripts, and none are run", "add --game DIR");
    if (game_folder_ == "")
        throw InputError({}, "--game names no folder", "give it the folder that holds scripts/ and DZ/");
    const bool plays_the_hosts_game = host_.game && !command_ && !game_folder_;
    if (plays_the_hosts_game && !core_only_flag_.empty()) {
        throw InputError({}, core_only_flag_ + " works only on the core, and this program plays a game of its own",
                         "leave it out, or use `stockade`");
    }
    if (!command_ && !plays_the_hosts_game && (timeout_ || errors_))
        throw InputError({}, "--engine-timeout and --engine-errors are only for --engine",
                         "add --engine COMMAND, or leave them out");
    if (!command_ && !plays_the_hosts_game) return;
    if (game_folder_) throw InputError({}, "--engine and --game each name an engine", "give one of them");
    if (command_ == "") throw InputError({}, "--engine names no command", "write it as --engine \"lua adapter.lua\"");
    if (timeout_ == 0.0) throw InputError({}, "--engine-timeout cannot be 0", "give the engine some time");
    EngineCommand command{.text = command_.value_or(""),
                          .errors = error_pattern(errors_.value_or(std::string(engine_errors_default)))};
    if (timeout_) command.timeout = Seconds(*timeout_);
    engine_ = plays_the_hosts_game ? host_.game(std::move(command)) : process_setup(std::move(command));
    content.given.engine_types = *engine_->target.types;
}

Target TargetArguments::for_content(const LoadedContent& content, const ContentArguments& arguments,
                                    LogHeader& header) {
    const bool is_dayz =
        content.mods.config_count > 0 || content.mods.script_count > 0 || !content.judged_structures.empty();
    // A campaign on scripts would leave the user's own tiles out.
    const bool has_own_tiles = !arguments.given.judged.empty() && !content.judged_tiles.empty();
    Target target =
        choose(header, content.judged_structures, is_dayz && !has_own_tiles && arguments.rules() != RuleSet::standard);
    header.files.insert(header.files.end(), adapted_files_.begin(), adapted_files_.end());
    if (target.traits.needs != Needs::game) return target;
    header.setup.rules = arguments.rules().value_or(RuleSet::dayz_1_29);
    header.files.insert(header.files.end(), game_->game().files.begin(), game_->game().files.end());
    return target;
}

Target TargetArguments::for_update(const std::filesystem::path& path, const LoadedContent& content,
                                   const LogHeader& header) {
    if (!adapter_.empty()) {
        adapt({.judged = {path}});
        return with_options(*engine_);
    }
    STOCKADE_ASSERT(game_ != nullptr);
    return with_options(
        dayz::script_setup(game_->updated(path).shared_from_this(), header.setup, content.judged_structures));
}

TargetArguments::OpenedLog TargetArguments::open(const std::filesystem::path& log, const ContentArguments& arguments) {
    const LogOverrides overrides{arguments.paths(), arguments.rules()};
    const bool may_use_the_default =
        !engine_ && adapter_.empty() && !game_folder_ && core_only_flag_.empty() && !default_game_folder().empty();
    // Choosing then takes a look at the whole log, and a pipe can be read only once.
    const bool is_held = may_use_the_default && !is_regular_file(log) && (log == "-" || is_fifo(log));
    const std::string bytes = is_held ? read_file(log) : "";
    const auto open_it = [&] {
        if (bytes.empty()) return open_log(log, overrides);
        const std::string name = log == "-" ? "standard input" : log.string();
        return open_log(InputFile(name, bytes), overrides);
    };
    const bool suits = may_use_the_default && suits_scripts(*open_it());
    std::unique_ptr<LogReader> reader = open_it();
    Target target = choose(reader->header(), {}, suits);
    return {std::move(reader), std::move(target)};
}

Target TargetArguments::choose(const LogHeader& header, std::span<const std::string> judged_types,
                               bool suits_the_default_game) {
    if (!adapter_.empty()) adapt(header.mods);
    if (engine_) return with_options(*engine_);
    const std::string folder =
        game_folder_.value_or(suits_the_default_game && core_only_flag_.empty() ? default_game_folder() : "");
    if (!folder.empty())
        return with_options(dayz::script_setup(load_game(folder, header.mods), header.setup, judged_types));
    if (settle_ || !without_.empty() || is_in_lockstep_) {
        throw InputError({}, "--settle, --without and --lockstep are about an engine, and there is none",
                         "add --engine COMMAND or --game DIR");
    }
    return core_target(core_invariants());
}

std::shared_ptr<dayz::ServerPool> TargetArguments::load_game(const std::string& folder, const ContentPaths& mods) {
    for (const auto& [paths, flag] : {std::pair(&mods.judged, "--content"), std::pair(&mods.dependencies, "--with")}) {
        for (const std::filesystem::path& mod : *paths) {
            if (std::error_code counts_as_absent; !exists(mod, counts_as_absent))
                throw InputError({mod.string()}, "the log needs the scripts of this mod, which is not there",
                                 fmt::format("say where it is now, with {} PATH", flag));
        }
    }
    const enforce::GamePaths paths{folder, mods.dependencies, mods.judged, mods.include_roots, profile_};
    if (game_ == nullptr || game_->paths() != paths) game_ = std::make_shared<dayz::ServerPool>(paths);
    return game_;
}

void TargetArguments::adapt(const ContentPaths& content) {
    if (content.judged.empty())
        throw InputError({}, "--adapter needs a game to play",
                         "name its Rojo project or its place, as in `fuzz MyGame`, or with --content");
    if (engine_ && adapted_game_ == content.judged.back()) return;
    adapted_game_ = content.judged.back();
    const auto stand_ins = std::make_shared<roblox::StandIns>(roblox::read_game(adapted_game_, adapter_));
    adapted_files_ = stand_ins->game().files;
    engine_ = roblox::adapted_setup(stand_ins);
}

Target TargetArguments::with_options(EngineSetup setup) const {
    if (settle_ > std::uint64_t{number_max})
        throw InputError({}, fmt::format("--settle cannot be over {}", number_max), "give it in milliseconds");
    if (settle_) setup.target.traits.settle = static_cast<Milliseconds>(*settle_);
    setup.invariants.set(index_of(EngineInvariant::matches_core), is_in_lockstep_);
    // The core refuses a mod's own actions, so lockstep goes without.
    if (is_in_lockstep_) setup.target.traits.has_own_actions = false;
    setup.own = host_.invariants;
    setup.leave_out(without_);
    return black_box_target(std::move(setup));
}

Invariants TargetArguments::core_invariants() const {
    Invariants invariants = with_own(standard_invariants(), host_.invariants);
    return with_reference_ ? with_reference(std::move(invariants)) : invariants;
}

std::optional<Target> TargetArguments::for_generated_content() const {
    return with_reference_ ? std::optional(core_target(that_hold_for_any_content(core_invariants()))) : std::nullopt;
}

}  // namespace stockade::cli
