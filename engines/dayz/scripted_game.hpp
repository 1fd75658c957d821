// The game's scripts with mods over them, as an engine for campaigns, replays and checks.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/content.hpp"
#include "formats/load_content.hpp"
#include "formats/mod/game.hpp"
#include "properties/black_box/engine_setup.hpp"
#include "properties/finding.hpp"

namespace stockade::dayz {

class Server;

/// What is known of the scripts before anyone plays.
struct Survey {
    std::vector<Finding> findings;       ///< what would not compile
    std::vector<std::string> unchecked;  ///< a phrase each, with the reason
};

/// Threads may share it.
class ScriptedGame : public std::enable_shared_from_this<ScriptedGame> {
public:
    /// Throws InputError if `paths.game` holds no game. It must be owned by a shared pointer.
    explicit ScriptedGame(enforce::GamePaths paths);
    ~ScriptedGame();

    EngineSetup engine_setup();
    /// Of the judged types, and the others that judged scripts change, those that can be placed.
    std::vector<std::string> types_to_play(const LoadedContent& content, const WorldSetup& world);
    /// Compiles all of the judged scripts, and starts a server on them.
    Survey survey(const WorldSetup& world);
    /// The mods' action classes that were on offer in some game so far, and that no player was ever let to perform.
    std::vector<std::string> actions_never_played();

    const std::vector<std::filesystem::path>& files() const { return game_->files; }
    bool has_mods() const { return !paths_.judged.empty() || !paths_.dependencies.empty(); }
    /// The same game with no mods, which is loaded when it is first wanted.
    ScriptedGame& stock();

    /// A started server that has been reset. Starting one takes as long as thousands of runs, so each is used again.
    std::shared_ptr<Server> borrow_server(const WorldSetup& world);

private:
    const enforce::GamePaths paths_;
    const std::shared_ptr<const enforce::Game> game_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Server>> idle_;
    std::map<std::string, bool> was_played_;  ///< by action class
    std::shared_ptr<ScriptedGame> stock_;
};

}  // namespace stockade::dayz
