// The game's scripts with mods over them, as an engine for campaigns, replays and checks.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/content.hpp"
#include "formats/mod/game.hpp"
#include "properties/black_box/engine_setup.hpp"
#include "properties/finding.hpp"

namespace stockade::dayz {

class Server;

/// False for what the stand-in lacks: collision boxes, tiles and the faults of a network.
constexpr bool plays(Verb verb) {
    return !acts_on_tile(verb) && !(verb >= Verb::obstacle && verb <= Verb::enter) &&
           !(verb >= Verb::delay && verb <= Verb::reorder);
}

/// Threads may share it.
class ScriptedGame : public std::enable_shared_from_this<ScriptedGame> {
public:
    /// Throws InputError if `paths.game` holds no game. It must be owned by a shared pointer.
    explicit ScriptedGame(enforce::GamePaths paths);
    ~ScriptedGame();

    /// Compiles all of the judged scripts, and starts a server on them. It plays those of `judged_types`, and of the
    /// others that judged scripts change, that can be placed.
    EngineSetup engine_setup(const WorldSetup& world, std::span<const std::string> judged_types);

    /// Whether a judged script has a modded class of that name.
    bool changes_class(std::string_view name) const { return modded_classes_.contains(name); }
    const std::vector<std::filesystem::path>& files() const { return game_->files; }
    const enforce::GamePaths& paths() const { return paths_; }
    bool has_mods() const { return !paths_.judged.empty() || !paths_.dependencies.empty(); }
    /// The same game with no mods, which is loaded when it is first wanted.
    ScriptedGame& stock();

    /// A started server that has been reset. Starting one takes as long as thousands of runs, so each is used again.
    std::shared_ptr<Server> borrow_server(const WorldSetup& world);

private:
    std::vector<std::string> omissions();

    const enforce::GamePaths paths_;
    const std::shared_ptr<const enforce::Game> game_;
    const std::set<std::string_view> modded_classes_;
    std::optional<std::vector<Finding>> compile_findings_;  ///< made once for all the logs of a suite
    std::mutex mutex_;
    std::vector<std::unique_ptr<Server>> idle_;
    std::map<std::string, bool> was_played_;  ///< by action class
    std::shared_ptr<ScriptedGame> stock_;
};

}  // namespace stockade::dayz
