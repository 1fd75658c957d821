// The game with its mods, loaded once, and the servers that have been started on it.
#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/content.hpp"
#include "engines/dayz/compile_report.hpp"
#include "formats/mod/game.hpp"
#include "properties/coverage.hpp"

namespace stockade::dayz {

class Server;
struct Repertoire;

/// Threads may share it. It must be owned by a shared pointer.
class ServerPool : public std::enable_shared_from_this<ServerPool> {
public:
    /// Throws InputError if `paths.game` holds no game.
    explicit ServerPool(enforce::GamePaths paths, std::shared_ptr<const enforce::Game> sibling = nullptr);
    ~ServerPool();

    const enforce::Game& game() const { return *game_; }
    const enforce::GamePaths& paths() const { return paths_; }
    bool has_mods() const { return !paths_.judged.empty() || !paths_.dependencies.empty(); }
    /// The pool of this game with no mods, which is loaded when it is first wanted.
    ServerPool& stock();
    /// Throws InputError if the game's folder lacks something that play needs.
    void require_whole_game(const ContentSpec& content);
    /// Made once for all the logs of a suite.
    const CompileReport& compile_report();

    /// A started server that has been reset. Starting one takes as long as thousands of runs, so each is used again.
    std::shared_ptr<Server> borrow(const WorldSetup& world);
    /// Surveyed when it is first wanted.
    const Repertoire& repertoire(const WorldSetup& world);
    /// Has games play mostly with the items, actions and recipes that are of these script classes. No game may be under
    /// way.
    void favour(const WorldSetup& world, std::span<const std::string> classes);
    /// The pool of this game with another version of the judged mods. Throws InputError if there is none at `path`.
    ServerPool& updated(const std::filesystem::path& path);
    /// Of all servers so far. No other thread may be playing on one.
    Coverage coverage();

private:
    const enforce::GamePaths paths_;
    const std::shared_ptr<const enforce::Game> game_;
    std::atomic<bool> is_whole_ = false;
    std::mutex mutex_;
    std::optional<CompileReport> compile_report_;
    std::vector<std::unique_ptr<Server>> idle_;
    std::set<const Server*> living_;  ///< idle or borrowed
    Coverage of_retired_;
    std::optional<Coverage> all_code_;
    std::once_flag is_surveyed_;
    std::unique_ptr<Repertoire> repertoire_;
    std::map<std::filesystem::path, std::shared_ptr<ServerPool>> updates_;
    std::shared_ptr<ServerPool> stock_;
};

}  // namespace stockade::dayz
