#include "engines/dayz/server_pool.hpp"

#include <utility>

#include "base/assert.hpp"
#include "engines/dayz/game_needs.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {

ServerPool::ServerPool(enforce::GamePaths paths) : paths_(std::move(paths)), game_(enforce::load_game(paths_)) {}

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

std::vector<std::string> ServerPool::actions_never_allowed() {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> names;
    for (const auto& [name, was_allowed] : was_allowed_) {
        if (!was_allowed) names.push_back(name);
    }
    return names;
}

ServerPool& ServerPool::stock() {
    if (!has_mods()) return *this;
    const std::scoped_lock lock(mutex_);
    if (stock_ == nullptr) stock_ = std::make_shared<ServerPool>(enforce::GamePaths{.game = paths_.game});
    return *stock_;
}

std::shared_ptr<Server> ServerPool::borrow(const WorldSetup& world) {
    STOCKADE_ASSERT(world.content != nullptr);
    std::unique_ptr<Server> server;
    {
        const std::scoped_lock lock(mutex_);
        std::erase_if(idle_, [&](const auto& each) { return !each->can_serve(world); });
        if (!idle_.empty()) {
            server = std::move(idle_.back());
            idle_.pop_back();
        }
    }
    if (server == nullptr) server = std::make_unique<Server>(game_, world);
    server->reset();
    return {server.release(), [pool = shared_from_this()](Server* returned) {
                const std::scoped_lock lock(pool->mutex_);
                for (const auto& [action, was_allowed] : returned->own_actions())
                    pool->was_allowed_[action->name] |= was_allowed;
                pool->idle_.emplace_back(returned);
            }};
}

}  // namespace stockade::dayz
