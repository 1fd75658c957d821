#include "engines/dayz/server_pool.hpp"

#include <utility>

#include "base/assert.hpp"
#include "engines/dayz/game_needs.hpp"
#include "engines/dayz/repertoire.hpp"
#include "engines/dayz/script_coverage.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {

ServerPool::ServerPool(enforce::GamePaths paths, std::shared_ptr<const enforce::Game> sibling)
    : paths_(std::move(paths)), game_(enforce::load_game(paths_, std::move(sibling))) {}

ServerPool::~ServerPool() = default;

void ServerPool::require_whole_game(const ContentSpec& content) {
    if (is_whole_) return;
    StandIn world(game_);
    if (const std::string missing = what_the_game_lacks(world, content); !missing.empty()) {
        if (!has_mods()) {
            throw InputError({paths_.game.string()}, "this game lacks " + missing,
                             "give --game a whole copy of scripts/ and DZ/, or the folder that DayZ is installed in");
        }
        // A mod can break the game's scripts too, so the game without mods has the last word.
        stock().require_whole_game(content);
    }
    is_whole_ = true;
}

const CompileReport& ServerPool::compile_report() {
    const std::scoped_lock lock(mutex_);
    if (!compile_report_) compile_report_ = compile_report_of(*game_);
    return *compile_report_;
}

const Repertoire& ServerPool::repertoire(const WorldSetup& world) {
    std::call_once(is_surveyed_,
                   [&] { repertoire_ = std::make_unique<Repertoire>(survey(*borrow(world), world.content->spec())); });
    return *repertoire_;
}

void ServerPool::favour(const WorldSetup& world, std::span<const std::string> classes) {
    repertoire(world);
    repertoire_->favoured = subjects_of(*repertoire_, borrow(world)->world, classes);
}

ServerPool& ServerPool::updated(const std::filesystem::path& path) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<ServerPool>& pool = updates_[path];
    if (pool != nullptr) return *pool;
    if (std::error_code counts_as_absent; !exists(path, counts_as_absent))
        throw InputError({path.string()}, "`update` names a mod that is not there",
                         "write the way to it from the scenario's folder");
    enforce::GamePaths other = paths_;
    other.judged = {path};
    pool = std::make_shared<ServerPool>(std::move(other), game_);
    return *pool;
}

Coverage ServerPool::coverage() {
    const std::scoped_lock lock(mutex_);
    if (!all_code_) all_code_ = code_of(*game_);
    Coverage run = of_retired_;
    for (const Server* server : living_) server->add_coverage(run);
    return marked_as_run(*all_code_, run);
}

ServerPool& ServerPool::stock() {
    if (!has_mods()) return *this;
    const std::scoped_lock lock(mutex_);
    if (stock_ == nullptr) stock_ = std::make_shared<ServerPool>(enforce::GamePaths{.game = paths_.game}, game_);
    return *stock_;
}

std::shared_ptr<Server> ServerPool::borrow(const WorldSetup& world) {
    STOCKADE_ASSERT(world.content != nullptr);
    std::unique_ptr<Server> server;
    {
        const std::scoped_lock lock(mutex_);
        std::erase_if(idle_, [&](const auto& each) {
            if (each->can_serve(world)) return false;
            each->add_coverage(of_retired_);
            return living_.erase(each.get()) > 0;
        });
        if (!idle_.empty()) {
            server = std::move(idle_.back());
            idle_.pop_back();
        }
    }
    if (server == nullptr) {
        server = std::make_unique<Server>(game_, world);
        const std::scoped_lock lock(mutex_);
        living_.insert(server.get());
    }
    server->reset();
    return {server.release(), [pool = shared_from_this()](Server* returned) {
                const std::scoped_lock lock(pool->mutex_);
                pool->idle_.emplace_back(returned);
            }};
}

}  // namespace stockade::dayz
