// Time, saves and clients.
#include "engines/dayz/server.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/assert.hpp"
#include "engines/dayz/kits.hpp"
#include "engines/dayz/script_setup.hpp"

namespace stockade::dayz {
namespace {

void apply_settings(StandIn& world, Settings settings) {
    const auto answer = [&](const char* getter, bool value) {
        if (value) world.machine.bind(getter, [](Call&) { return Value::of(true); });
    };
    answer("CfgGameplayHandler.GetDisableBaseDamage", settings.disable_base_damage);
    answer("CfgGameplayHandler.GetDisableIsCollidingCheck", settings.disable_collision_check);
}

/// Only the range that was registered fits in a packet. Which value of it the game sends for one outside is a guess.
Value as_sent(const Value& value, const SyncedVariable& variable) {
    const bool is_in_range = value.real() >= variable.least && value.real() <= variable.most;
    if (is_in_range || variable.least >= variable.most || !variable.registered_by.is_in_a_mod()) return value;
    const float bound = std::clamp(value.real(), variable.least, variable.most);
    return value.kind == Kind::real ? Value::of(bound) : Value::of(static_cast<std::int32_t>(bound));
}

Outcome accepted_if(bool is_accepted) { return is_accepted ? Outcome::accepted : Outcome::refused; }

}  // namespace

Server::Server(std::shared_ptr<const enforce::Game> game, WorldSetup setup)
    : world(std::move(game)), setup_(std::move(setup)) {
    bind_actors(world);
    apply_settings(world, setup_.settings);
    world.start([&](StandIn&) { prepare_for_actors(world, setup_.content->spec()); });
    for (const StructureSpec& type : setup_.content->spec().structures)
        set_by_kits_[&type] = fields_set_by_kit(world, type);
    start_up_failures_ = world.machine.failures;
}

bool Server::can_serve(const WorldSetup& setup) const {
    return setup.content == setup_.content && setup.settings == setup_.settings &&
           world.program.names.bytes() < enforce::all_strings_bytes_max / 2;
}

void Server::reset() {
    world.reset();
    world.machine.failures.clear();
    world.machine.taints.start_game(world.taint_at_start());
    sites_.clear();
    types_of_objects_.clear();
    current_type_ = nullptr;
    actors_.clear();
    clients_.clear();
    carried_over_.clear();
    clock_offset_ = -world.state.now;
    save_ = {};
}

Actor& Server::actor(std::size_t player) { return actors_.try_emplace(player, world).first->second; }

Outcome Server::apply(const PlainAction& action) {
    world.machine.reset_step_budget();
    try {
        const Outcome outcome = dispatch(action);
        end_frame(0);
        world.machine.taints.escape(world.machine.taints.aftermath);
        return outcome;
    } catch (const OutOfMemory&) {
        world.machine.give_up_for_memory();
        return Outcome::refused;
    }
}

Outcome Server::dispatch(const PlainAction& action) {
    switch (action.verb) {
        case Verb::place: return accepted_if(place(action));
        case Verb::stand: actor(action.player).take_pose(action.pose); break;
        case Verb::hold: actor(action.player).hold(world.name(action.tool), action.health); break;
        case Verb::cancel:
            if (!actor(action.player).is_busy()) return Outcome::refused;
            actor(action.player).end(false);
            break;
        case Verb::custom: return accepted_if(perform_named_action(action));
        case Verb::wait: wait(action.amount); break;
        case Verb::save: save(); break;
        case Verb::restart: save(); [[fallthrough]];
        case Verb::crash: load(); break;
        case Verb::connect: return accepted_if(clients_.try_emplace(action.client).second);
        case Verb::disconnect: return accepted_if(clients_.erase(action.client) > 0);
        default: {
            if (!plays(action.verb)) return Outcome::skipped;
            const auto site = sites_.find(action.label);
            return accepted_if(site != sites_.end() && act_on(site->second, action));
        }
    }
    return Outcome::accepted;
}

void Server::end_frame(std::int64_t milliseconds) {
    world.advance(milliseconds);
    std::erase_if(sites_,
                  [](const auto& site) { return site.second.entity != nullptr && site.second.entity->is_gone; });
    update_clients();
}

void Server::wait(std::int64_t milliseconds) {
    STOCKADE_ASSERT(milliseconds >= 0);
    const std::int64_t end = world.state.now + milliseconds;
    const auto end_of_work = [](const auto& each) { return each.second.is_busy() ? each.second.work_ends_at : never; };
    for (std::size_t round = 0; round < actors_.size(); ++round) {
        const auto first = std::ranges::min_element(actors_, {}, end_of_work);
        if (end_of_work(*first) > end) break;
        end_frame(end_of_work(*first) - world.state.now);
        finish(first->second);
        end_frame(0);
    }
    end_frame(end - world.state.now);
}

void Server::save() {
    Save made{.ground = ground(), .now = world.state.now + clock_offset_};
    for (const auto& [label, site] : sites_) {
        if (site.entity != nullptr && world.deletion_time(*site.entity)) continue;
        current_type_ = site.type;
        made.sites[label] = site;
        if (site.entity != nullptr) made.entities[label] = world.save(*site.entity);
    }
    save_ = std::move(made);
}

// The scripts start afresh, as they do in a new process.
void Server::load() {
    std::vector<std::tuple<std::size_t, Pose, Name, std::int32_t>> players;
    for (auto& [player, each] : actors_) {
        const Entity* const tool = each.tool(each.held_type);
        players.emplace_back(player, each.pose, each.held_type,
                             tool == nullptr ? 0 : hit_points_of(tool->health[0]).integer());
    }
    sites_.clear();
    actors_.clear();
    clients_.clear();
    world.restart();
    types_of_objects_.clear();
    carried_over_ = save_.ground;
    clock_offset_ = save_.now - world.state.now;
    for (auto [label, site] : save_.sites) {
        world.machine.reset_step_budget();
        const std::size_t failures = world.machine.failures.size();
        if (site.entity != nullptr) site.entity = world.load(save_.entities.at(label));
        if (site.entity != nullptr) types_of_objects_[site.entity->object.first] = site.type;
        if (world.machine.failures.size() > failures) current_type_ = site.type;
        if (site.entity != nullptr || !site.shelter.empty()) sites_[label] = site;
    }
    for (const auto& [player, pose, tool, tool_health] : players) {
        actor(player).take_pose(pose);
        actor(player).hold(tool, tool_health);
    }
}

void Server::copy_variables(const Entity& from, Entity& to) {
    STOCKADE_ASSERT(from.type == to.type && to.is_on_client);
    for (const SyncedVariable& variable : from.synced) {
        const Value* const value = world.synced_value(from, variable);
        Value* const copy = world.synced_value(to, variable);
        if (value != nullptr && copy != nullptr) *copy = as_sent(*value, variable);
    }
    world.send(to.object, "OnVariablesSynchronized");
}

void Server::update_client(Sites& copies) {
    STOCKADE_ASSERT(world.state.is_client);
    std::erase_if(copies, [&](const auto& copy) {
        const auto site = sites_.find(copy.first);
        const bool is_stale = site == sites_.end() || site->second.shelter != copy.second.shelter;
        if (is_stale && copy.second.entity != nullptr) world.mark_for_deletion(*copy.second.entity);
        return is_stale;
    });
    for (const auto& [label, site] : sites_) {
        const auto [copy, is_new] = copies.try_emplace(label, site);
        if (site.entity == nullptr) continue;
        if (is_new) copy->second.entity = world.spawn(site.entity->type->name);
        if (is_new || site.entity->is_dirty) copy_variables(*site.entity, *copy->second.entity);
    }
}

void Server::update_clients() {
    if (!clients_.empty()) actor(0).make_current();
    for (auto& client : clients_) world.on_client_copy([&] { update_client(client.second); });
    for (const auto& [label, site] : sites_) {
        if (site.entity != nullptr) site.entity->is_dirty = false;
    }
}

}  // namespace stockade::dayz
