
#include "properties/proof/part_model.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/assert.hpp"
#include "core/construction/cascade.hpp"
#include "core/construction/judge.hpp"

namespace stockade::proof {

namespace {

/// Bare hands come first.
template <class Test>
std::optional<ToolIndex> first_tool_that(const WorldSetup& setup, Test serves) {
    if (serves(Worker{.rules = setup.rules})) return ToolIndex::none;
    const std::vector<ToolSpec>& tools = setup.content->spec().tools;
    for (std::size_t tool = 0; tool < tools.size(); ++tool) {
        if (serves(Worker{.tool = &tools[tool], .rules = setup.rules})) return id_at<ToolIndex>(tool);
    }
    return std::nullopt;
}

std::optional<ToolIndex> first_fitting_tool(const StructureType& type, const WorldSetup& setup,
                                            std::uint32_t ToolSpec::* mask, std::uint32_t wanted) {
    return first_tool_that(setup, [&](const Worker& worker) { return tool_fits(type, worker, mask, wanted); });
}

ToolIndex first_tool_for(std::uint32_t use, const WorldSetup& setup) {
    return first_tool_that(setup, [&](const Worker& worker) { return worker.tool_offers(use); })
        .value_or(ToolIndex::none);
}

}  // namespace

PartModel::PartModel(const StructureType& type, const WorldSetup& setup)
    : type_(type),
      setup_(setup),
      rows_(type.parts.size()),
      destroying_tool_(first_tool_for(tool_use::destroy, setup)),
      repairing_tool_(first_tool_for(tool_use::repair, setup)) {
    for (const Part& part : type.parts) {
        Row& row = element_at(rows_, part.index);
        if (const auto tool = first_fitting_tool(type, setup, &ToolSpec::builds, part.build_tools)) {
            row.building_tool = *tool;
            with_building_tool_.insert(part.index);
        }
        if (const auto tool = first_fitting_tool(type, setup, &ToolSpec::dismantles, part.dismantle_tools)) {
            row.dismantling_tool = *tool;
            with_dismantling_tool_.insert(part.index);
        }
        if (!is_invulnerable(type, part, rules(), setup.settings)) {
            if (destroying_tool_ != ToolIndex::none) cuttable_.insert(part.index);
            const auto is_counted = [&](const Material& material) { return type[material.slot].is_counted[rules()]; };
            if (repairing_tool_ != ToolIndex::none && part.zone[rules()] != ZoneIndex::none &&
                std::ranges::all_of(part.materials, is_counted)) {
                repairable_.insert(part.index);
            }
        }
        if (has_sync_bit(part.id)) row.twins = type.parts_with_id[part.id] - PartSet::of(part.index);
        if (!has_sync_bit(part.id) || !row.twins.empty()) changed_by_restart_.insert(part.index);
    }
    if (!setup.settings.disable_base_damage) {
        for (const Zone& zone : type.zones) raidable_ |= zone.victims[rules()];
    }
    for (const Part& part : type.parts) element_at(rows_, part.index).may_lose = requirements_at_risk(part);
    find_what_parts_rest_on();
    find_what_may_stand();
}

// A part is built on all that it requires, and none of that can be dismantled or cut down under it. That leaves
// restarts and raids. A raid on a base does not count, since the structure goes with it.
PartSet PartModel::requirements_at_risk(const Part& part) const {
    if (!twins(part.index).empty()) return part.required.parts;
    PartSet at_risk = has_sync_bit(part.id) ? part.required.parts & changed_by_restart_ : PartSet{};
    for (const PartIndex required : part.required.parts - type_.bases) {
        if (raid_may_separate(part, type_[required])) at_risk.insert(required);
    }
    return at_risk;
}

bool PartModel::raid_may_separate(const Part& part, const Part& required) const {
    STOCKADE_ASSERT(part.required.parts.contains(required.index));
    if (part.is_gate && !type_.frames().empty()) return !raidable_.empty();
    // Other standing parts can only spare the requirement, so the two are tried alone. A cascade that goes deeper
    // than one level takes the one with the other.
    const PartSet pair = PartSet::of(part.index) | PartSet::of(required.index);
    const PartSet targets = ((required.required.parts | PartSet::of(required.index)) & raidable_) - type_.bases;
    for (const PartIndex target : targets) {
        const PartSet left = left_by_raid(type_, rules(), pair | PartSet::of(target), PartSet::of(target));
        if (left.contains(part.index) && !left.contains(required.index)) return true;
    }
    return false;
}

void PartModel::find_what_parts_rest_on() {
    for (const Part& part : type_.parts) {
        element_at(rows_, part.index).rests_on = part.required.parts - may_lose(part.index);
    }
    for (const PartIndex through : type_.all_parts) {
        for (Row& row : rows_) {
            if (row.rests_on.contains(through)) row.rests_on |= element_at(rows_, through).rests_on;
        }
    }
}

PartSet PartModel::supports_of(PartSet parts) const {
    PartSet supports;
    for (const PartIndex part : parts) supports |= element_at(rows_, part).rests_on;
    return supports;
}

// Of any parts that stand together, one came last. A restart brought it, or it was built while the others stood: then
// it conflicts with none of them, and none rests on it. Taking such parts away must therefore leave nothing.
bool PartModel::may_stand_together(PartSet parts) const {
    parts |= supports_of(parts);
    if (!may_stand_.contains_all(parts)) return false;
    while (!parts.empty()) {
        const PartSet supports = supports_of(parts);
        PartSet last;
        for (const PartIndex part : parts) {
            const bool is_barred = type_[part].conflicted.intersects(parts - PartSet::of(part));
            if (!twins(part).empty() || (!supports.contains(part) && !is_barred)) last.insert(part);
        }
        if (last.empty()) return false;
        parts = parts - last;
    }
    return true;
}

bool PartModel::may_follow(PartIndex part, PartSet standing) const {
    standing |= type_[part].required.parts;
    const PartSet barring = type_[part].conflicted | PartSet::of(part);
    return !barring.intersects(standing | supports_of(standing)) && may_stand_together(standing);
}

bool PartModel::may_fill(SlotIndex slot) const {
    return type_[slot].attachable && type_[slot].required.met_by(may_stand_) &&
           (!type_[slot].needs_base || may_stand_.intersects(type_.bases)) &&
           (slot != type_.lock_slot || may_stand_.contains(type_.gate));
}

bool PartModel::build_may_be_accepted(const Part& part) const {
    const auto may_be_supplied = [&](const Material& material) { return may_supply(material); };
    return part.required.met_by(may_stand_) && std::ranges::all_of(part.materials, may_be_supplied) &&
           may_follow(part.index, {});
}

void PartModel::find_what_may_stand() {
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (const PartIndex index : with_building_tool_ - may_accept_) {
            const Part& part = type_[index];
            if (!build_may_be_accepted(part)) continue;
            has_grown = true;
            may_accept_.insert(index);
            const bool stands = part.shelter.empty() && (rules() == RuleSet::standard || has_sync_bit(part.id));
            if (stands) may_stand_ |= PartSet::of(index) | twins(index);
        }
    }
}

}  // namespace stockade::proof
