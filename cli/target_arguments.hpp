// The arguments that say whose code is played, as every command spells them. The target is chosen here, and nowhere
// else.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/content_arguments.hpp"
#include "cli/host.hpp"
#include "replay/log.hpp"

namespace stockade::dayz {
class ServerPool;
}

namespace stockade::cli {

/// All of its calls throw InputError.
class TargetArguments {
public:
    explicit TargetArguments(Host host = {}) : host_(std::move(host)) {}

    const Host& host() const { return host_; }

    /// Adds `--game` and `--profile`.
    void declare_game(Syntax& syntax);
    /// Adds `--adapter`.
    void declare_adapter(Syntax& syntax);
    /// Adds the options of an engine's process, without `--engine`.
    void declare_engine_options(Syntax& syntax);
    /// Adds all of those, `--engine` and the options of the checks.
    void declare(Syntax& syntax);
    /// Adds `--reference`.
    void declare_reference(Syntax& syntax, std::string help);

    /// As `--engine` does.
    void name_engine(std::string command) { command_ = std::move(command); }
    bool names_an_adapter() const { return !adapter_.empty(); }
    bool names_a_game() const { return game_folder_ || !profile_.empty(); }
    /// Says that this flag, which works only on the core, was given.
    void require_core(std::string flag) { core_only_flag_ = std::move(flag); }
    /// Starts the engine, if one is named, and adds its types to the content. Call it before loading any.
    void start(ContentArguments& content);

    /// For a command's own content. With the game's scripts, the header gets their files, and their rules unless others
    /// were asked for.
    Target for_content(const LoadedContent& content, const ContentArguments& arguments, LogHeader& header);

    /// Of the scripts that `for_content` last gave.
    dayz::ServerPool& servers() { return *game_; }

    /// Another version, at `path`, of the scripts that `for_content` last gave. On DayZ an `update` leads to it.
    Target for_update(const std::filesystem::path& path, const LoadedContent& content, const LogHeader& header);

    struct OpenedLog {
        std::unique_ptr<LogReader> reader;
        Target target;
    };
    OpenedLog open(const std::filesystem::path& log, const ContentArguments& arguments);

    /// With `--reference`, the core under the invariants that any content keeps.
    std::optional<Target> for_generated_content() const;

private:
    Target choose(const LogHeader& header, std::span<const std::string> judged_types, bool suits_the_default_game);
    std::shared_ptr<dayz::ServerPool> load_game(const std::string& folder, const ContentPaths& mods);
    void start_adapted(ContentArguments& content);
    void adapt(const ContentPaths& content);
    Target with_options(EngineSetup setup) const;
    Invariants core_invariants() const;

    Host host_;
    std::optional<std::string> game_folder_;
    std::filesystem::path profile_;
    std::filesystem::path adapter_;
    std::optional<std::string> command_;
    std::optional<double> timeout_;
    std::optional<std::string> errors_;
    std::optional<std::uint64_t> settle_;
    std::vector<std::string> without_;
    bool is_in_lockstep_ = false;
    bool with_reference_ = false;
    std::string core_only_flag_;

    std::optional<EngineSetup> engine_;
    std::filesystem::path adapted_game_;  ///< that `engine_` plays, if an adapter is named
    std::vector<std::filesystem::path> adapted_files_;
    std::shared_ptr<dayz::ServerPool> game_;  ///< kept for the next log of a suite
};

}  // namespace stockade::cli
