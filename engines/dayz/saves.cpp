// Saving the world, and starting the scripts afresh on it, as a new process does.
#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {

// The game's own loose items are only counted, since nothing could tell that they were not saved.
bool Server::outlasts_a_restart(Entity& entity) {
    STOCKADE_ASSERT(entity.parent == nullptr);
    if (entity.is_pending_deletion || entity.is_a_tool || entity.player_index || world.deletion_time(entity))
        return false;
    const auto is_inside = [&](const auto& each) {
        return each.second.entity != nullptr && &each.second.entity->root() == &entity;
    };
    return (entity.type->is_of_a_mod && world.is_a(entity.object, "ItemBase") && !is_oversized(entity)) ||
           std::ranges::any_of(things_, is_inside);
}

void Server::save() {
    current_type_ = nullptr;
    Save made{.ground = ground(true),
              .now = world.state.now + clock_offset_,
              .persistent_ids = world.state.persistent_ids,
              .places_taken = places_taken_};
    for (const auto& [label, thing] : things_)
        made.things[label] = {thing, thing.entity == nullptr ? 0 : thing.entity->persistent_id};
    std::vector<Entity*> roots;
    for (Entity& each : world.entities_of_the_game()) {
        if (each.parent == nullptr && outlasts_a_restart(each)) roots.push_back(&each);
    }
    for (Entity* each : roots) {
        world.machine.reset_step_budget();
        made.entities.push_back(world.save(*each));
    }
    for (auto& [index, each] : actors_) {
        each.put_tool_away();
        made.players[index] = world.save(each.player());
    }
    save_ = std::move(made);
}

void Server::load() {
    std::vector<std::tuple<std::size_t, Pose, Name, std::int32_t>> players;
    for (auto& [player, each] : actors_) {
        const Entity* const tool = each.tool(each.held_type);
        players.emplace_back(player, each.pose, each.held_type,
                             tool == nullptr ? 0 : hit_points_of(tool->health[0]).integer());
    }
    collect_failures(world);
    things_.clear();
    actors_.clear();
    connections_.clear();
    world.restart();
    types_of_objects_.clear();
    carried_over_ = save_.ground;
    clock_offset_ = save_.now - world.state.now;
    places_taken_ = save_.places_taken;
    world.state.persistent_ids = std::max(world.state.persistent_ids, save_.persistent_ids);

    for (const SavedEntity& saved : save_.entities) {
        world.machine.reset_step_budget();
        current_type_ = nullptr;
        for (const auto& [label, kept] : save_.things) {
            if (kept.persistent_id == saved.persistent_id) current_type_ = kept.thing.type;
        }
        const Entity* const entity = world.load(saved);
        if (entity != nullptr && current_type_ != nullptr) types_of_objects_[entity->object.first] = current_type_;
        collect_failures(world);
    }
    current_type_ = nullptr;
    for (const auto& [index, saved] : save_.players) world.load_into(world.player(index), saved);
    for (const auto& [label, kept] : save_.things) {
        auto loaded = world.entities_of_the_game();
        const auto found = std::ranges::find(loaded, kept.persistent_id, &Entity::persistent_id);
        if (found != loaded.end() || !kept.thing.shelter.empty())
            things_[label] = {found != loaded.end() ? &*found : nullptr, kept.thing.type, kept.thing.shelter};
    }
    for (const auto& [player, pose, tool, tool_health] : players) {
        actor(player).pose = pose;
        actor(player).hold(tool, tool_health);
    }
}

void Server::take_over(Server& old) {
    STOCKADE_ASSERT(things_.empty() && actors_.empty());
    PlainState before;
    old.observe(before);
    old.apply({.verb = Verb::save});
    faults = std::move(old.faults);
    world.machine.taints.flipped = old.world.machine.taints.flipped;
    world.machine.marks_coverage = old.world.machine.marks_coverage;
    if (const std::string reason = old.guess(false); !reason.empty())
        world.machine.taints.escape(world.machine.taints.guess(reason));

    const Transfer carry(old.world, world);
    save_ = old.save_;
    for (SavedEntity& each : save_.entities) each = carry(each);
    for (auto& [index, each] : save_.players) each = carry(each);
    for (const auto& [path, file] : old.world.state.files)
        world.state.files[carry(path)] = {file.text, carry(file.taint), carry(file.values), file.is_deleted};
    apply({.verb = Verb::crash});

    PlainState after;
    observe(after);
    for (const auto& [label, site] : before.structures) {
        const auto loaded = after.structures.find(label);
        if (site.deleted_at || (loaded != after.structures.end() && loaded->second.built == site.built)) continue;
        report({.rule = rule("sync-round-trip"),
                .subject = Subject::symptom("update"),
                .where = site.type->where,
                .message = loaded == after.structures.end() ? "it is gone after the update"
                                                            : "other parts stand after the update than before",
                .fix = "keep each class's name and each part's id, and keep reading what the old version saved"},
               Taint::none, site.type);
        faults.back().may_be_the_games = false;
    }
}

}  // namespace stockade::dayz
