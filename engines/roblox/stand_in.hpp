// The stand-in for Roblox, which is written in Lua, in runtime/. Its main.lua has the requests.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "engines/roblox/game.hpp"
#include "formats/lua/service.hpp"
#include "properties/coverage.hpp"
#include "properties/finding.hpp"
#include "properties/signal.hpp"
#include "properties/work.hpp"

namespace stockade::roblox {

struct Answer {
    std::string reply;
    std::vector<Finding> findings;
    std::vector<Signal> signals;
    Work work;
    std::vector<std::string> names;  ///< of the types or the remotes that were asked for
};

/// Marks a finding as one that may come from `guess`, and not from the game. An empty guess marks nothing.
void blame_on_stand_in(Finding& finding, const std::string& guess);

/// The stand-ins for one game, each with the scripts that it has translated. Threads may share it.
class StandIns {
public:
    explicit StandIns(Game game) : game_(std::move(game)) {}

    const Game& game() const { return game_; }

    /// A spare one, or else a new one.
    std::unique_ptr<lua::Service> borrow();
    void give_back(std::unique_ptr<lua::Service> stand_in);
    /// Throws lua::ServiceError.
    Answer ask(lua::Service& stand_in, const std::vector<std::string>& request) const;

    /// Of all that have been given back.
    Coverage coverage();

private:
    Finding script_error(const std::vector<std::string>& record) const;
    void take_record(const std::vector<std::string>& record, Answer& answer) const;
    const Game::Script& script(const std::string& number) const;

    const Game game_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<lua::Service>> spares_;
};

}  // namespace stockade::roblox
