#include "properties/reference/plain_world.hpp"

#include <algorithm>
#include <utility>

#include "properties/reference/plain_judge.hpp"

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

PlainAction take_work(PlainPlayer& player) {
    player.work_ends_at = 0;
    return std::exchange(player.work, std::nullopt).value_or(PlainAction{});
}

}  // namespace

PlainScene after_saving(const PlainScene& scene) {
    PlainScene saved{.now = scene.now, .ground = scene.ground, .grid = scene.grid};
    for (const auto& [label, structure] : scene.structures) {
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

PlainWorld::PlainWorld(WorldSetup setup)
    : scene{.grid = PlainGrid(setup.content->spec().tiles, setup.terrain)},
      last_save(scene),
      setup_(std::move(setup)) {}

Verdict PlainWorld::apply(const PlainAction& action) {
    events.clear();
    switch (action.verb) {
        case Verb::place: return place(action);
        case Verb::stand:
        case Verb::hold:
        case Verb::cancel: return direct_player(action);
        case Verb::wait: wait(action.amount); break;
        case Verb::save: last_save = after_saving(scene); break;
        case Verb::restart: last_save = after_saving(scene); [[fallthrough]];
        case Verb::crash: load(); break;
        case Verb::tile:
            if (scene.structures.contains(action.label)) return Verdict::name_taken;
            return scene.grid.place(action.label, action.name, action.cell, action.rotation);
        case Verb::hit: return scene.grid.hit(action.label, action.amount);
        case Verb::remove: return scene.grid.remove(action.label);
        case Verb::connect:
            return clients.insert(action.client).second ? Verdict::accepted : Verdict::already_connected;
        case Verb::disconnect: return clients.erase(action.client) == 1 ? Verdict::accepted : Verdict::no_client;
        case Verb::delay:
        case Verb::drop:
        case Verb::duplicate:
        case Verb::reorder: return clients.contains(action.client) ? Verdict::accepted : Verdict::no_client;
        default: return act_on_structure(action);
    }
    return Verdict::accepted;
}

const ToolSpec* PlainWorld::tool_called(const std::string& name) const {
    const std::vector<ToolSpec>& tools = setup_.content->spec().tools;
    const auto found = std::ranges::find(tools, name, &ToolSpec::name);
    return found == tools.end() ? nullptr : &*found;
}

Verdict PlainWorld::place(const PlainAction& action) {
    if (scene.structures.contains(action.label) || scene.grid.tiles().contains(action.label))
        return Verdict::name_taken;
    scene.structures[action.label] = {
        .type = &*std::ranges::find(setup_.content->spec().structures, action.name, &StructureSpec::name),
        .kit_health = (action.health == full_health ? 100 : action.health) * hit_point};
    return Verdict::accepted;
}

Verdict PlainWorld::act_on_structure(const PlainAction& action) {
    const Verdict verdict = judge(action);
    if (verdict != Verdict::accepted) return verdict;
    if (action.begun || action.verb == Verb::enter) return direct_player(action);
    perform(action);
    return Verdict::accepted;
}

Verdict PlainWorld::judge(const PlainAction& action) {
    if (!scene.structures.contains(action.label)) return Verdict::no_structure;
    const PlainPlayer& player = players[action.player];
    PlainCircumstances given{
        .rules = setup_.rules,
        .settings = setup_.settings,
        .pose = player.pose,
        .tool = tool_called(action.tool),
        .tool_is_ruined = !action.tool.empty() && action.tool == player.tool && player.tool_health == 0};
    for (const auto& [index, other] : players) {
        if (index != action.player && other.box_label == action.label) given.entered.insert(other.box_part);
    }
    return plain_judge(scene.structures.at(action.label), action, given);
}

void PlainWorld::perform(const PlainAction& action) {
    PlainPlayer& player = players[action.player];
    if (!action.tool.empty() && action.tool == player.tool) {
        player.tool_health = std::max<Health>(0, player.tool_health - wear_from(action.verb));
    }
    plain_perform(scene.structures.at(action.label), action, {setup_.rules, scene.now, scene.ground, events});
    if (action.verb == Verb::fold) scene.structures.erase(action.label);
}

Verdict PlainWorld::direct_player(const PlainAction& action) {
    PlainPlayer& player = players[action.player];
    if (action.begun) {
        if (player.work) return Verdict::busy;
        player.work = action;
        player.work->begun = false;
        player.work_ends_at = scene.now + progress_bar_time(action.verb);
    } else if (action.verb == Verb::cancel) {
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
    const Milliseconds end = std::min(scene.now + duration, total_max);
    while (scene.now < end) {
        scene.now = end;
        for (const auto& [index, player] : players) {
            if (player.work) scene.now = std::min(scene.now, player.work_ends_at);
        }
        std::erase_if(scene.structures,
                      [&](const auto& entry) { return entry.second.deleted_at.value_or(never) <= scene.now; });
        for (auto& [index, player] : players) {
            if (!player.work || player.work_ends_at > scene.now) continue;
            const PlainAction work = take_work(player);
            const Verdict verdict = judge(work);
            if (verdict == Verdict::accepted) {
                perform(work);
            } else {
                events.push_back({.kind = EventKind::work_failed, .label = work.label, .verdict = verdict});
            }
        }
    }
}

void PlainWorld::load() {
    scene = last_save;
    for (auto& [index, player] : players) take_work(player);
    clients.clear();
}

}  // namespace stockade
