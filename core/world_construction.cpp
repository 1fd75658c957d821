// Actions on structures: from an action's names to the judge that decides it and the worksite that carries it out.
#include <algorithm>

#include "core/construction/worksite.hpp"
#include "core/world.hpp"

namespace stockade {

Verdict World::place(const Action& action) {
    if (is_taken(action.label)) return Verdict::name_taken;
    Structure& site = structures_.insert(action.label, content()[action.type]);
    site.kit_health = action.health == full_health ? kit_health_default : action.health * hit_point;
    structures_.rehash(site);
    journal_.push_back({.kind = EventKind::placed, .label = action.label, .type = action.type});
    network_.broadcast(action.label, replica_of(site, now_), now_);
    return Verdict::accepted;
}

void World::erase(const Structure& structure) {
    const Label label = structure.label();
    journal_.push_back({.kind = EventKind::gone, .label = label, .type = structure.type().index});
    structures_.erase(label);
    network_.broadcast(label, {}, now_);
}

// Judging

Worker World::worker(PlayerIndex index, ToolIndex tool) const {
    const Player& player = players_[index];
    if (tool == ToolIndex::none) return {.pose = player.pose, .rules = rules()};
    return {player.pose, &content()[tool], player.tool == tool && player.tool_health == 0, rules()};
}

PartSet World::occupied_boxes(const Structure& structure, PlayerIndex builder) const {
    if (setup_.settings.disable_collision_check) return {};
    PartSet occupied = structure.obstructed();
    for (const Player& player : players_.known()) {
        if (player.box_part == PartName::unknown || player.box_label != structure.label()) continue;
        if (&player != &players_[builder]) occupied.insert(structure.type().part_named[player.box_part]);
    }
    return occupied;
}

Verdict World::judge_on_part(const Structure& structure, const Action& action, Moment moment) const {
    const PartIndex index = structure.type().part_named[action.part];
    if (index == PartIndex::none) {
        if (action.verb == Verb::dismantle && structure.is_claimed()) return Verdict::locked;
        const bool needs_it_standing = uses(action.verb, field::tool) && action.verb != Verb::build;
        return needs_it_standing ? Verdict::not_built : Verdict::no_part;
    }
    const Part& part = structure.type()[index];
    Worker player = worker(action.player, action.tool);
    player.is_finishing = moment == Moment::finish;
    switch (action.verb) {
        case Verb::build: return judge_build(structure, part, player, occupied_boxes(structure, action.player));
        case Verb::dismantle: return judge_dismantle(structure, part, player);
        case Verb::destroy: return judge_destroy(structure, part, player, setup_.settings);
        case Verb::repair: return judge_repair(structure, part, player);
        default: return part.has_collision_box ? Verdict::accepted : Verdict::no_collision_box;
    }
}

Verdict World::judge_on_slot(const Structure& structure, const Action& action) const {
    const SlotIndex slot = structure.type().slot_named[action.slot];
    if (slot == SlotIndex::none || !structure.type()[slot].attachable) return Verdict::no_slot;
    switch (action.verb) {
        case Verb::attach: return judge_attach(structure, slot, action.amount, players_[action.player].pose);
        case Verb::detach: return judge_detach(structure, slot);
        case Verb::mount: return judge_mount(structure, slot, worker(action.player, ToolIndex::none));
        default: return judge_unmount(structure, slot, worker(action.player, ToolIndex::none));
    }
}

Verdict World::judge_on(const Structure& structure, const Action& action, Moment moment) const {
    if (!structure.takes_actions()) return Verdict::no_structure;
    if (uses(action.verb, field::part)) return judge_on_part(structure, action, moment);
    if (uses(action.verb, field::slot)) return judge_on_slot(structure, action);
    switch (action.verb) {
        case Verb::fold: return judge_fold(structure);
        case Verb::open: return judge_open(structure);
        case Verb::close: return judge_close(structure);
        case Verb::unlock: return judge_unlock(structure, action.code);
        default: break;
    }
    const ZoneIndex zone = structure.type().zone_named[action.zone];
    return zone == ZoneIndex::none ? Verdict::no_zone
                                   : judge_damage(structure, structure.type()[zone], setup_.settings);
}

Verdict World::judge(const Action& action) const {
    STOCKADE_DEBUG_ASSERT(acts_on_structure(action.verb));
    const Structure* structure = structures_.find(action.label);
    const Verdict verdict = structure == nullptr ? Verdict::no_structure : judge_on(*structure, action, Moment::start);
    return verdict == Verdict::accepted && action.begun && players_[action.player].is_busy() ? Verdict::busy : verdict;
}

PartSet World::buildable(PlayerIndex player, Label label, std::string_view main_part, ToolIndex tool) const {
    const Structure* structure = structures_.find(label);
    if (structure == nullptr || !structure->takes_actions()) return {};
    return buildable_among(structure->type().parts_under(main_part), *structure, worker(player, tool),
                           occupied_boxes(*structure, player));
}

// Acting

Verdict World::act_on_structure(const Action& action) {
    const Verdict verdict = judge(action);
    if (verdict != Verdict::accepted) return verdict;
    if (action.begun || action.verb == Verb::enter) {
        direct_player(action);
    } else {
        perform(*structures_.find(action.label), action);
    }
    return verdict;
}

void World::finish_work(const Action& work) {
    Structure* structure = structures_.find(work.label);
    const Verdict verdict = structure == nullptr ? Verdict::no_structure : judge_on(*structure, work, Moment::finish);
    if (verdict == Verdict::accepted) return perform(*structure, work);
    report_work(EventKind::work_failed, structure, work);
    journal_.back().verdict = verdict;
}

void World::report_work(EventKind kind, const Structure* structure, const Action& work) {
    Event& event = journal_.emplace_back();
    event.kind = kind;
    event.label = work.label;
    event.tool = work.tool;
    event.player = work.player;
    event.verb = work.verb;
    if (structure == nullptr) return;
    event.type = structure->type().index;
    if (uses(work.verb, field::part)) event.part = structure->type().part_named[work.part];
    if (uses(work.verb, field::slot)) event.slot = structure->type().slot_named[work.slot];
}

void World::wear_tool(const Action& work) {
    if (work.tool == ToolIndex::none || players_[work.player].tool != work.tool) return;
    Player player = players_[work.player];
    player.tool_health = std::max<Health>(0, player.tool_health - tool_wear(work.verb));
    players_.set(work.player, player);
}

void World::perform(Structure& structure, const Action& action) {
    if (uses(action.verb, field::begun)) {
        report_work(EventKind::worked, &structure, action);
        wear_tool(action);
    }
    const StructureType& type = structure.type();
    const auto part = [&]() -> const Part& { return type[type.part_named[action.part]]; };
    const auto slot = [&] { return type.slot_named[action.slot]; };

    Worksite site(structure, rules(), now_, ground_, journal_);
    switch (action.verb) {
        case Verb::fold: site.fold(); return erase(structure);
        case Verb::attach: {
            const bool passes_health = !structure.holds(slot()) && !setup_.settings.disable_base_damage;
            site.attach(slot(), {action.amount, action.code, action.ruined});
            if (passes_health) site.pass_health_to_zone(slot());
            break;
        }
        case Verb::detach: site.drop(slot()); break;
        case Verb::build: site.build(part()); break;
        case Verb::dismantle: site.dismantle(part()); break;
        case Verb::destroy: site.destroy_cycle(part()); break;
        case Verb::repair: site.repair(part()); break;
        case Verb::damage: site.raid(type.zone_named[action.zone], action.amount); break;
        case Verb::open: site.swing_gate(true); break;
        case Verb::close: site.swing_gate(false); break;
        case Verb::unlock: site.drop(type.lock_slot); break;
        case Verb::mount: site.mount(slot()); break;
        case Verb::unmount: site.unmount(slot()); break;
        case Verb::obstacle: structure.set_obstructed(structure.obstructed() | PartSet::of(part().index)); break;
        default: structure.set_obstructed(structure.obstructed() - PartSet::of(part().index)); break;
    }
    structures_.rehash(structure);
    if (structure.is_being_deleted()) condemned_.push_back(structure.label());
    if (site.dirty() && !network_.connected().empty()) {
        network_.broadcast(structure.label(), replica_of(structure, now_), now_);
    }
}

}  // namespace stockade
