#include "fuzz/generators/site_moves.hpp"

#include <algorithm>

#include "core/construction/cascade.hpp"
#include "core/construction/judge.hpp"

namespace stockade {
namespace {

template <class Test>
std::vector<ToolIndex> tools_where(const WorldSetup& setup, Test fits) {
    const std::vector<ToolSpec>& all = setup.content->spec().tools;
    std::vector<ToolIndex> tools;
    for (std::size_t tool = 0; tool < all.size(); ++tool) {
        if (fits(Worker{.tool = &all[tool], .rules = setup.rules})) tools.push_back(id_at<ToolIndex>(tool));
    }
    if (tools.empty()) tools.push_back(ToolIndex::none);
    return tools;
}

/// One of the content's, which the structure may well lack, or one that no type has.
template <class Name>
Name any_name(Random& random, const NameTable<Name>& names) {
    const auto name = id_at<Name>(random.below(names.size() + 1));
    return names.contains(name) ? name : Name::unknown;
}

}  // namespace

TypeTables::TypeTables(const StructureType& type, const WorldSetup& setup)
    : destroying(tools_where(setup, [](const Worker& each) { return each.tool_offers(tool_use::destroy); })),
      repairing(tools_where(setup, [](const Worker& each) { return each.tool_offers(tool_use::repair); })) {
    const auto fitting = [&](std::uint32_t ToolSpec::* mask, std::uint32_t wanted) {
        return tools_where(setup, [&](const Worker& each) { return tool_fits(type, each, mask, wanted); });
    };
    for (const Part& part : type.parts) {
        tools.push_back(
            {fitting(&ToolSpec::builds, part.build_tools), fitting(&ToolSpec::dismantles, part.dismantle_tools)});
        zone_to_raid.push_back(part.zone.standard != ZoneIndex::none ? part.zone.standard : part.zone.dayz);
    }
    for (std::size_t slot = 0; slot < type.slots.size(); ++slot) {
        if (type.slots[slot].mountable) wire_slots.push_back(id_at<SlotIndex>(slot));
    }
}

// Choosing

/// Each is as likely as any other.
PartIndex SiteMoves::any_of(PartSet parts) {
    if (parts.empty()) return PartIndex::none;
    auto chosen = parts.begin();
    for (std::uint32_t skipped = random_.below(parts.size()); skipped > 0; --skipped) ++chosen;
    return *chosen;
}

ToolIndex SiteMoves::any_tool() {
    const std::size_t count = world_.content().spec().tools.size();
    return count == 0 ? ToolIndex::none : id_at<ToolIndex>(random_.below(count));
}

SlotIndex SiteMoves::any_slot() {
    return type_.slots.empty() ? SlotIndex::none : id_at<SlotIndex>(random_.below(type_.slots.size()));
}

PartIndex SiteMoves::first_step_towards(PartIndex goal) const {
    PartIndex part = goal;
    for (std::size_t depth = 0; depth < type_.parts.size(); ++depth) {
        const PartSet missing = type_[part].required.parts - structure_.built();
        if (missing.empty()) break;
        part = missing.first();
    }
    return part;
}

/// Picks a part and walks up to one that nothing rests on. A base takes the site with it, so it is mostly spared.
PartIndex SiteMoves::next_to_remove() {
    const PartSet built = structure_.built();
    PartIndex part = any_of(built);
    if (part == PartIndex::none || plan_.is_careless()) return part;
    for (std::size_t depth = 0; depth < type_.parts.size() && built.intersects(type_[part].dependents); ++depth) {
        part = any_of(built & type_[part].dependents);
    }
    return type_[part].is_base && !random_.one_in(3) ? PartIndex::none : part;
}

// Single actions

Action& SiteMoves::attach(SlotIndex slot, std::int64_t count) {
    Action& action = add(Verb::attach);
    action.slot = type_[slot].name;
    action.amount = count;
    action.player = plan_.any_player();
    return action;
}

void SiteMoves::damage(ZoneIndex zone, Health amount) {
    Action& action = add(Verb::damage);
    action.zone = type_[zone].name;
    action.amount = std::max<Health>(0, amount);
}

/// Leaves a zone exactly this much health, or a thousandth more or less, unless it has less already.
void SiteMoves::wear_down_to(ZoneIndex zone, Health left) {
    left += random_.between(-1, 1);
    if (left >= 0 && left < structure_.health(zone)) damage(zone, structure_.health(zone) - left);
}

void SiteMoves::maybe_begin(Action& action) {
    action.player = plan_.any_player();
    if (plan_.begun_percent == 0 || !random_.percent(plan_.begun_percent)) return;
    action.begun = true;
    const Milliseconds duration = work_time(action.verb);
    if (random_.one_in(48)) plan_.add(Verb::restart);
    if (!random_.one_in(3)) plan_.add(Verb::wait).amount = duration - (random_.one_in(8) ? 1 : 0);
}

void SiteMoves::work(Verb verb, const Part& part, ToolIndex tool) {
    const Player& first = world_.players()[PlayerIndex{}];
    if (plan_.is_careless()) tool = first.tool != ToolIndex::none && random_.one_in(2) ? first.tool : any_tool();
    if (tool == ToolIndex::none && needs_tool(verb)) return;
    Action& action = add(verb);
    action.part = part.name;
    action.tool = tool;
    maybe_begin(action);
}

void SiteMoves::supply(const Material& material, std::int64_t needed) {
    const Stack& stack = structure_.stack(material.slot);
    std::int64_t there = stack.count;
    if (stack.ruined && !random_.one_in(4)) {
        add(Verb::detach).slot = type_[material.slot].name;
        there = 0;
    }
    if (there >= needed) {
        // A stack that is left over would hide the boundary from now on.
        if (there == needed || structure_.is_locked(material.slot) || !random_.one_in(8)) return;
        add(Verb::detach).slot = type_[material.slot].name;
        there = 0;
    }
    const std::int64_t room = std::min(type_[material.slot].stack_max - there, number_max);
    const std::int64_t wanted = (needed - there) * (1 + (random_.below(8) >> 2) * 3) - (plan_.is_careless() ? 1 : 0);
    attach(material.slot, std::max<std::int64_t>(1, std::min(wanted, room)));
}

void SiteMoves::take_off_locks() {
    if (structure_.has_lock()) add(Verb::unlock).code = structure_.stack(type_.lock_slot).code;
    if (structure_.holds(type_.flag_slot)) add(Verb::detach).slot = type_[type_.flag_slot].name;
}

// Moves

void SiteMoves::build() {
    const PartIndex index = any_of(plan_.is_careless() ? type_.all_parts : type_.ready_parts(structure_.built()));
    if (index == PartIndex::none) return random_.one_in(2) ? raid() : dismantle();
    build(index);
}

void SiteMoves::build(PartIndex index) {
    const Part& part = type_[index];
    if (structure_.open && !plan_.is_careless()) add(Verb::close);
    for (const Material& material : part.materials) supply(material, std::max(1, material.quantity));
    work(Verb::build, part, random_.pick(tables_.tools[index_of(index)].building));
}

void SiteMoves::dismantle() {
    const PartIndex part = next_to_remove();
    if (part == PartIndex::none) return;
    if (!plan_.is_careless()) take_off_locks();
    work(Verb::dismantle, type_[part], random_.pick(tables_.tools[index_of(part)].dismantling));
}

void SiteMoves::destroy() {
    const PartIndex part = next_to_remove();
    if (part == PartIndex::none) return;
    const ToolIndex tool = random_.pick(tables_.destroying);
    const ZoneIndex zone = type_[part].zone[world_.rules()];
    const bool has_zone = zone != ZoneIndex::none;
    // A cycle takes a quarter, and the part goes if that leaves less than one hit point.
    if (has_zone && random_.one_in(3))
        wear_down_to(zone, type_[zone].health / 4 + random_.pick({hit_point, Health{0}}));
    for (int cycles = has_zone ? random_.pick({1, 2, 4, 4}) : 1; cycles > 0; --cycles)
        work(Verb::destroy, type_[part], tool);
}

void SiteMoves::repair() {
    const PartIndex index = any_of(structure_.built());
    if (index == PartIndex::none) return;
    const Part& part = type_[index];
    const ZoneIndex zone = part.zone[world_.rules()];
    // Refunds and repairs change at the top of each health level.
    if (zone != ZoneIndex::none && !plan_.is_careless())
        wear_down_to(zone, type_[zone].level_tops[random_.pick({0, 1, 1, 2, 2, 3, 3, 4})]);
    if (random_.one_in(4)) return work(Verb::dismantle, part, random_.pick(tables_.tools[index_of(index)].dismantling));
    for (const Material& material : part.materials) supply(material, repair_cost(material.quantity));
    work(Verb::repair, part, random_.pick(tables_.repairing));
}

void SiteMoves::raid() { raid(any_of(structure_.built())); }

void SiteMoves::raid(PartIndex part) {
    if (type_.zones.empty()) return;
    ZoneIndex zone = part == PartIndex::none ? ZoneIndex::none : tables_.zone_to_raid[index_of(part)];
    if (zone == ZoneIndex::none || plan_.is_careless()) zone = id_at<ZoneIndex>(random_.below(type_.zones.size()));
    const Health left = structure_.health(zone);
    damage(zone, random_.pick({type_[zone].health, left, left, left, left - 1, left - hit_point, left / 2, left / 4}));
}

/// Takes down a part that is in the way, or what stands on it.
void SiteMoves::make_way_for(PartIndex part) {
    const PartSet built = structure_.built();
    PartIndex rival = (type_[part].conflicted & built).first();
    if (tables_.zone_to_raid[index_of(rival)] != ZoneIndex::none && random_.one_in(2)) return raid(rival);
    for (std::size_t depth = 0; depth < type_.parts.size() && built.intersects(type_[rival].dependents); ++depth) {
        rival = (built & type_[rival].dependents).first();
    }
    work(Verb::dismantle, type_[rival], random_.pick(tables_.tools[index_of(rival)].dismantling));
}

void SiteMoves::pursue(PartIndex& goal) {
    // A goal that cannot be reached is given up in the end.
    if (!type_.all_parts.contains(goal) || random_.one_in(64)) goal = any_of(type_.all_parts - structure_.built());
    if (goal == PartIndex::none) return build();
    if (structure_.built().contains(goal)) {
        const PartSet supports = with_requirements(type_, type_[goal].required.parts) - type_.bases;
        if (supports.intersects(structure_.built()) && !random_.one_in(4)) raid(any_of(supports & structure_.built()));
        if (random_.one_in(2)) goal = PartIndex::none;
        return;
    }
    const PartIndex next = first_step_towards(goal);
    structure_.built().intersects(type_[next].conflicted) ? make_way_for(next) : build(next);
}

/// A gate has a long life to get through: it is built, swung and locked, and then what holds it up is raided.
void SiteMoves::use_gate() {
    const PartSet built = structure_.built();
    if (type_.gate != PartIndex::none && !built.contains(type_.gate) && !plan_.is_careless()) {
        const PartSet rivals = type_[type_.gate].conflicted & built;
        return rivals.empty() ? build(first_step_towards(type_.gate)) : raid(rivals.first());
    }
    const std::int32_t code = random_.between(0, 3);
    if (built.contains(type_.gate) && random_.one_in(4)) {
        raid(any_of((type_[type_.gate].required.parts & built) - type_.bases));
    } else if (structure_.has_lock() && !plan_.is_careless() && random_.one_in(2)) {
        add(Verb::unlock).code = code;
    } else if (type_.lock_slot != SlotIndex::none && random_.one_in(3)) {
        attach(type_.lock_slot, 1).code = code;
    } else {
        add(structure_.open == plan_.is_careless() ? Verb::open : Verb::close);
    }
}

void SiteMoves::use_wire() {
    if (tables_.wire_slots.empty()) return move_items();
    const SlotIndex slot = random_.pick(tables_.wire_slots);
    const ZoneIndex zone = type_[slot].wire_zone;
    if (!structure_.holds(slot)) attach(slot, 1);
    if (structure_.stack(slot).mounted == plan_.is_careless()) {
        Action& mount = add(Verb::mount);
        mount.slot = type_[slot].name;
        maybe_begin(mount);
    } else if (zone != ZoneIndex::none && random_.one_in(2)) {
        damage(zone, structure_.health(zone));
    } else {
        add(Verb::unmount).slot = type_[slot].name;
    }
}

void SiteMoves::move_items() {
    const SlotIndex slot = any_slot();
    if (slot == SlotIndex::none) return;
    if (random_.one_in(structure_.holds(slot) ? 2 : 8)) {
        add(Verb::detach).slot = type_[slot].name;
        return;
    }
    const std::int64_t room = type_[slot].stack_max - structure_.stack(slot).count;
    const auto count = random_.pick<std::int64_t>({1, 1, 2, 10, room, room + 1});
    attach(slot, std::clamp<std::int64_t>(count, 1, number_max)).ruined = random_.one_in(4);
    if (!plan_.actions.back().ruined) return;

    // Nothing else adds to a stack that is ruined.
    Action good = plan_.actions.back();
    good.ruined = false;
    good.amount = 1;
    plan_.actions.push_back(good);
}

void SiteMoves::get_in_the_way() {
    const bool clears = !structure_.obstructed().empty() && !random_.one_in(4);
    const PartIndex part = any_of(clears ? structure_.obstructed() : type_.all_parts);
    if (part == PartIndex::none) return;
    Action& action = add(clears ? Verb::clear : random_.pick({Verb::obstacle, Verb::enter}));
    action.part = type_[part].name;
    if (action.verb == Verb::enter) action.player = plan_.any_player();
}

/// Two players begin the same work.
void SiteMoves::race() {
    random_.one_in(3) ? dismantle() : build();
    if (plan_.actions.empty() || !uses(plan_.actions.back().verb, field::begun)) return;
    plan_.actions.back().begun = true;
    Action rival = plan_.actions.back();
    rival.player = id_at<PlayerIndex>((index_of(rival.player) + 1) % std::max(2U, plan_.players));
    if (random_.one_in(2)) plan_.add(Verb::wait).amount = 1;
    plan_.actions.push_back(rival);
    if (!random_.one_in(4)) plan_.add(Verb::wait).amount = work_time(rival.verb);
}

/// Takes the site away if that is quick, and now and then crashes the server while it is being deleted.
void SiteMoves::abandon() {
    if (!structure_.has_base()) {
        for (std::size_t slot = 0; slot < type_.slots.size(); ++slot) {
            if (structure_.holds(id_at<SlotIndex>(slot))) add(Verb::detach).slot = type_.slots[slot].name;
        }
        return maybe_begin(add(Verb::fold));
    }
    if (structure_.built().size() > 1) return dismantle();
    const PartIndex base = structure_.built().first();
    work(Verb::dismantle, type_[base], random_.pick(tables_.tools[index_of(base)].dismantling));
    if (random_.one_in(8)) plan_.add(random_.pick({Verb::crash, Verb::restart}));
}

void SiteMoves::try_anything() {
    const Vocabulary& names = world_.content().names();
    const auto verb = id_at<Verb>(random_.below(index_of(Verb::enter) + 1));
    const ToolIndex tool =
        uses(verb, field::tool) && (needs_tool(verb) || !random_.one_in(4)) ? any_tool() : ToolIndex::none;
    if (tool == ToolIndex::none && needs_tool(verb)) return;

    Action& action = plan_.add(
        verb, random_.one_in(16) ? id_at<Label>(random_.below(index_of(structure_.label()) + 2)) : structure_.label());
    action.tool = tool;
    const bool is_foreign = random_.one_in(8);
    if (uses(verb, field::type)) action.type = type_.index;
    if (uses(verb, field::part)) {
        action.part =
            is_foreign || type_.parts.empty() ? any_name(random_, names.parts) : random_.pick(type_.parts).name;
    }
    if (uses(verb, field::slot)) {
        action.slot =
            is_foreign || type_.slots.empty() ? any_name(random_, names.slots) : random_.pick(type_.slots).name;
    }
    if (uses(verb, field::zone)) {
        action.zone =
            is_foreign || type_.zones.empty() ? any_name(random_, names.zones) : random_.pick(type_.zones).name;
    }
    if (uses(verb, field::amount)) action.amount = random_.pick<std::int64_t>({1, 2, 1000, number_max});
    if (uses(verb, field::begun)) maybe_begin(action);
}

}  // namespace stockade
