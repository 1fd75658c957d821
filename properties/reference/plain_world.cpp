#include "properties/reference/plain_world.hpp"

#include <algorithm>
#include <utility>

#include "properties/reference/plain_effects.hpp"
#include "properties/reference/plain_grid.hpp"
#include "properties/reference/plain_judge.hpp"
#include "properties/state/in_names.hpp"

namespace stockade {
namespace {

Milliseconds progress_bar_time(Verb verb) {
    if (verb == Verb::build) return 7500;
    if (verb == Verb::dismantle || verb == Verb::destroy) return 15000;
    return verb == Verb::repair ? 3000 : 5000;
}

Health wear_from(Verb verb) {
    if (verb == Verb::build) return 4 * hit_point;
    if (verb == Verb::dismantle) return 8 * hit_point;
    return verb == Verb::repair ? 3 * hit_point : 25 * hit_point;
}

Action take_work(PlainPlayer& player) {
    player.work_ends_at = 0;
    return std::exchange(player.work, std::nullopt).value_or(Action{});
}

/// What a save holds of a state.
PlainState after_saving(const PlainState& state) {
    PlainState saved{.now = state.now, .tiles = state.tiles, .ground = state.ground};
    for (const auto& [label, structure] : state.structures) {
        if (structure.deleted_at) continue;
        saved.structures[label] = {.type = structure.type,
                                   .built = structure.parts_in_words(),
                                   .words = structure.words,
                                   .stacks = structure.stacks,
                                   .damaged = structure.damaged,
                                   .open = structure.open,
                                   .shelter = structure.shelter,
                                   .kit_health = structure.kit_health};
    }
    return saved;
}

PlainState with_points(PlainState state, const Content& content) {
    for (auto& [label, tile] : state.tiles) {
        const Health health = tile.health;
        tile = plain_tile(content[content.names().tile_types.find(tile.type).value()], tile.cell, tile.rotation);
        tile.health = health;
    }
    return state;
}

}  // namespace

PlainWorld::PlainWorld(const World& start)
    : setup_(start.setup()), state_(with_points(in_names(start), start.content())) {
    if (start.last_save().empty()) return;
    World crashed = start;
    crashed.apply({.verb = Verb::crash});
    last_save_ = with_points(in_names(crashed), start.content());
}

PlainWorld::Result PlainWorld::apply(const Action& action) {
    const Verdict verdict = dispatch(in_names(action, *setup_.content), action);
    return {verdict, std::exchange(events_, {})};
}

Verdict PlainWorld::dispatch(const PlainAction& action, const Action& in_numbers) {
    PlainGrid grid(state_.tiles, setup_.content->spec().tiles, setup_.terrain.get());
    switch (action.verb) {
        case Verb::place: return place(action);
        case Verb::stand:
        case Verb::hold:
        case Verb::cancel: return direct_player(action);
        case Verb::wait: wait(action.amount); break;
        case Verb::save: last_save_ = after_saving(state_); break;
        case Verb::restart: last_save_ = after_saving(state_); [[fallthrough]];
        case Verb::crash: load(); break;
        case Verb::tile:
            if (state_.structures.contains(action.label)) return Verdict::name_taken;
            return grid.place(action.label, action.name, action.cell, action.rotation);
        case Verb::hit: return grid.hit(action.label, action.amount);
        case Verb::remove: return grid.remove(action.label);
        case Verb::connect:
            return state_.clients.insert(action.client).second ? Verdict::accepted : Verdict::already_connected;
        case Verb::disconnect: return state_.clients.erase(action.client) == 1 ? Verdict::accepted : Verdict::no_client;
        case Verb::delay:
        case Verb::drop:
        case Verb::duplicate:
        case Verb::reorder: return state_.clients.contains(action.client) ? Verdict::accepted : Verdict::no_client;
        case Verb::use:
        case Verb::custom: return Verdict::needs_scripts;
        default: return act_on_structure(action, in_numbers);
    }
    return Verdict::accepted;
}

const ToolSpec* PlainWorld::tool_called(const std::string& name) const {
    const std::vector<ToolSpec>& tools = setup_.content->spec().tools;
    const auto found = std::ranges::find(tools, name, &ToolSpec::name);
    return found == tools.end() ? nullptr : &*found;
}

Verdict PlainWorld::place(const PlainAction& action) {
    if (state_.structures.contains(action.label) || state_.tiles.contains(action.label)) return Verdict::name_taken;
    state_.structures[action.label] = {
        .type = &*std::ranges::find(setup_.content->spec().structures, action.name, &StructureSpec::name),
        .kit_health = (action.health == full_health ? 100 : action.health) * hit_point};
    return Verdict::accepted;
}

Verdict PlainWorld::act_on_structure(const PlainAction& action, const Action& in_numbers) {
    const Verdict verdict = judge(action, false);
    if (verdict != Verdict::accepted) return verdict;
    if (action.begun) return begin(in_numbers);
    if (action.verb == Verb::enter) return direct_player(action);
    perform(action);
    return Verdict::accepted;
}

Verdict PlainWorld::judge(const PlainAction& action, bool was_begun_earlier) {
    if (!state_.structures.contains(action.label)) return Verdict::no_structure;
    const PlainPlayer& player = state_.players[action.player];
    PlainCircumstances given{
        .rules = setup_.rules,
        .settings = setup_.settings,
        .pose = player.pose,
        .tool = tool_called(action.tool),
        .tool_is_ruined = !action.tool.empty() && action.tool == player.tool && player.tool_health == 0,
        .was_begun_earlier = was_begun_earlier};
    for (const auto& [index, other] : state_.players) {
        if (index != action.player && !other.box_part.empty() && other.box_label == action.label)
            given.entered.insert(other.box_part);
    }
    return plain_judge(state_.structures.at(action.label), action, given);
}

void PlainWorld::perform(const PlainAction& action) {
    PlainPlayer& player = state_.players[action.player];
    if (!action.tool.empty() && action.tool == player.tool) {
        player.tool_health = std::max<Health>(0, player.tool_health - wear_from(action.verb));
    }
    plain_perform(state_.structures.at(action.label), action,
                  {setup_.rules, setup_.settings, state_.now, state_.ground, events_});
    if (action.verb == Verb::fold) state_.structures.erase(action.label);
}

Verdict PlainWorld::begin(const Action& work) {
    PlainPlayer& player = state_.players[index_of(work.player)];
    if (player.work) return Verdict::busy;
    player.work = work;
    player.work->begun = false;
    player.work_ends_at = state_.now + progress_bar_time(work.verb);
    return Verdict::accepted;
}

Verdict PlainWorld::direct_player(const PlainAction& action) {
    PlainPlayer& player = state_.players[action.player];
    if (action.verb == Verb::cancel) {
        if (!player.work) return Verdict::not_begun;
        take_work(player);
    } else if (action.verb == Verb::hold) {
        player.tool = action.tool;
        player.tool_health = tool_called(action.tool)->health;
        if (action.health != full_health) player.tool_health = std::min(player.tool_health, action.health * hit_point);
    } else {
        if (action.verb == Verb::stand) player.pose = action.pose;
        player.box_label = action.label;
        player.box_part = action.name;
    }
    return Verdict::accepted;
}

void PlainWorld::wait(Milliseconds duration) {
    const Milliseconds end = std::min(state_.now + duration, total_max);
    while (state_.now < end) {
        state_.now = end;
        for (const auto& [index, player] : state_.players) {
            if (player.work) state_.now = std::min(state_.now, player.work_ends_at);
        }
        std::erase_if(state_.structures,
                      [&](const auto& entry) { return entry.second.deleted_at.value_or(never) <= state_.now; });
        for (auto& [index, player] : state_.players) {
            if (!player.work || player.work_ends_at > state_.now) continue;
            const PlainAction work = in_names(take_work(player), *setup_.content);
            const Verdict verdict = judge(work, true);
            if (verdict == Verdict::accepted) {
                perform(work);
            } else {
                events_.push_back({.kind = EventKind::work_failed, .label = work.label, .verdict = verdict});
            }
        }
    }
}

void PlainWorld::load() {
    auto players = std::move(state_.players);
    for (auto& [index, player] : players) take_work(player);
    state_ = last_save_;
    state_.players = std::move(players);
    state_.clients.clear();
}

}  // namespace stockade
