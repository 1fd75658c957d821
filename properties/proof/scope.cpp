
#include "properties/proof/scope.hpp"

#include <algorithm>
#include <set>

#include "properties/proof/supply.hpp"

namespace stockade::proof {

namespace {

class ScopeFinder {
public:
    ScopeFinder(const PartModel& model, const Goal& goal) : model_(model), type_(model.type()), goal_(goal) {
        if (goal.audited_part != PartIndex::none) counted_ = slots_that_may_overcharge(type_, type_[goal.audited_part]);
        for (const SlotIndex slot : counted_)
            drawing_ |= type_[slot].used_by & (model.may_accept() | model.may_stand());

        const auto is_a_material = [&](SlotIndex slot) {
            return slot != SlotIndex::none && !type_[slot].used_by.empty();
        };
        // Cutting a part down differs from dismantling it in its price, and in not being barred by a lock or a flag.
        const bool may_be_claimed = goal.uses_gate || is_a_material(type_.lock_slot) || is_a_material(type_.flag_slot);
        worth_cutting_ = may_be_claimed ? type_.all_parts : type_.all_parts - model.with_dismantling_tool();
        worth_cutting_.insert(goal.audited_part);
        // Some zones can be damaged in no other way.
        worth_cutting_ |= worth_repairing();
        worth_cutting_ = worth_cutting_ & model.cuttable();
    }

    void fill(Scope& scope) {
        scope.parts = parts_ = parts_that_matter();
        scope.counted_slots = counted_;
        // Cutting down one part of a zone makes the others quicker to cut down.
        for (const PartIndex part : worth_cutting_& parts_) cut_ |= PartSet::of(part) | users_of(zone_of(part));
        cut_ = cut_ & parts_;

        add_part_moves(scope.moves);
        for (std::size_t zone = 0; zone < type_.zones.size() && can_damage(); ++zone) {
            add_zone(id_at<ZoneIndex>(zone), scope);
        }
        for (std::size_t slot = 0; slot < type_.slots.size(); ++slot) add_slot(id_at<SlotIndex>(slot), scope);
        if (goal_.uses_gate) scope.moves.push_back({.verb = Verb::open});
        if (goal_.counts_kits) scope.moves.push_back({.verb = Verb::fold});
        if (parts_.intersects(model_.changed_by_restart())) scope.moves.push_back({.verb = Verb::restart});
    }

private:
    bool can_damage() const { return !model_.setup().settings.disable_base_damage; }
    ZoneIndex zone_of(PartIndex part) const { return type_[part].zone[model_.rules()]; }
    /// A repair changes nothing that a goal asks about, except that it uses up materials.
    PartSet worth_repairing() const { return drawing_ & model_.repairable(); }

    /// The parts that building restores the zone of, and that removing empties it.
    PartSet users_of(ZoneIndex zone) const {
        PartSet users;
        if (zone == ZoneIndex::none) return users;
        for (const PartIndex part : type_.all_parts) users.insert(zone_of(part) == zone ? part : PartIndex::none);
        return users;
    }

    PartSet parts_around(ZoneIndex zone) const {
        return zone == ZoneIndex::none ? PartSet{} : users_of(zone) | type_[zone].namesakes;
    }

    /// The parts whose standing can make a slot available.
    PartSet parts_opening(SlotIndex index) const {
        const Slot& slot = type_[index];
        if (type_.family == Family::territory_flag) return type_.all_parts;
        return slot.required.parts | slot.required_with_partial_gate.parts |
               (slot.needs_base ? type_.bases : PartSet{}) |
               PartSet::of(index == type_.lock_slot ? type_.gate : PartIndex::none);
    }

    /// The parts that can help to build, keep or remove this one.
    PartSet helpers_of(const Part& part) const {
        PartSet helpers = part.required.parts | model_.twins(part.index) | parts_around(part.zone.standard);
        if (part.is_gate) helpers |= type_.frames();
        if (worth_cutting_.contains(part.index)) helpers |= parts_around(zone_of(part.index));
        for (const Material& material : part.materials) helpers |= parts_opening(material.slot);
        if (goal_.uses_gate && type_.lock_slot != SlotIndex::none) helpers |= parts_opening(type_.lock_slot);
        return helpers;
    }

    PartSet parts_that_matter() const {
        PartSet fresh = goal_.involved | drawing_;
        for (const Approach& approach : goal_.approaches) fresh |= approach.standing;
        PartSet parts;
        while (!fresh.empty()) {
            parts |= fresh;
            PartSet helpers;
            for (const PartIndex part : fresh) helpers |= helpers_of(type_[part]);
            fresh = (helpers & (model_.may_accept() | model_.may_stand())) - parts;
        }
        return parts;
    }

    void add_part_moves(std::vector<Action>& moves) const {
        for (const PartIndex part : parts_& model_.may_accept()) {
            moves.push_back({.verb = Verb::build, .part = type_[part].name, .tool = model_.building_tool(part)});
        }
        for (const PartIndex part : parts_& model_.with_dismantling_tool()) {
            moves.push_back({.verb = Verb::dismantle, .part = type_[part].name, .tool = model_.dismantling_tool(part)});
        }
        for (const PartIndex part : cut_) {
            moves.push_back({.verb = Verb::destroy, .part = type_[part].name, .tool = model_.destroying_tool()});
        }
        for (const PartIndex part : worth_repairing()) {
            moves.push_back({.verb = Verb::repair, .part = type_[part].name, .tool = model_.repairing_tool()});
        }
    }

    /// Each leaves a zone, whether it is new or fully repaired, in want of as many repairs as it can take.
    static void add_wounds(const Zone& zone, std::vector<Action>& moves) {
        const Health least_left = zone.level_tops[level_ruined] + 1;
        for (const Health health : std::set{zone.health, zone.level_tops[level_pristine]}) {
            if (health > least_left)
                moves.push_back({.verb = Verb::damage, .zone = zone.name, .amount = health - least_left});
        }
    }

    void add_zone(ZoneIndex index, Scope& scope) const {
        const Zone& zone = type_[index];
        const PartSet victims = zone.victims[model_.rules()] & parts_;
        if (victims.empty() && cut_.empty() && index != goal_.raided_zone && goal_.audited_part == PartIndex::none)
            return;
        const PartSet users = users_of(index) & parts_;
        const PartSet cut = users & cut_;
        const bool is_repaired = users.intersects(worth_repairing());
        if (is_repaired) add_wounds(zone, scope.moves);
        if (!victims.empty() || !cut.empty() || is_repaired || index == goal_.raided_zone) {
            scope.moves.push_back({.verb = Verb::damage, .zone = zone.name, .amount = zone.health});
        } else if (!users.contains(goal_.audited_part)) {
            return;
        }
        // A zone that is one part's alone is whole while that stands, and a raid on it does what cutting would.
        const bool is_one_parts_own = victims.size() == 1 && victims == users && !is_repaired;
        if (!is_one_parts_own || victims.intersects(model_.changed_by_restart()))
            scope.remembered_zones.push_back(index);
        if (!is_one_parts_own && !cut.empty() && !victims.empty()) {
            scope.moves.push_back({.verb = Verb::damage, .zone = zone.name, .amount = zone.health - 1});
        }
    }

    void add_slot(SlotIndex index, Scope& scope) const {
        const Slot& slot = type_[index];
        const bool is_lock = index == type_.lock_slot;
        if (!slot.attachable || !(slot.used_by.intersects(parts_) || (is_lock && goal_.uses_gate))) return;
        if (!is_lock && index != type_.flag_slot) {
            if (std::ranges::count(counted_, index) > 0)
                scope.moves.push_back({.verb = Verb::detach, .slot = slot.name});
            return scope.stocked_slots.push_back(index);
        }

        // A lock or a flag claims the structure, so bringing one is a choice.
        std::set<std::int64_t> counts = {1};
        for (const PartIndex user : slot.used_by& parts_) {
            for (const Material& material : type_[user].materials) {
                if (material.slot == index) counts.insert(std::max(1, material.quantity));
            }
        }
        for (const std::int64_t count : counts) {
            scope.moves.push_back({.verb = Verb::attach, .slot = slot.name, .amount = count});
        }
        scope.moves.push_back(is_lock ? Action{.verb = Verb::unlock} : Action{.verb = Verb::detach, .slot = slot.name});
    }

    const PartModel& model_;
    const StructureType& type_;
    const Goal& goal_;
    std::vector<SlotIndex> counted_;
    PartSet drawing_;  ///< the parts that use a counted slot
    PartSet worth_cutting_;
    PartSet parts_;
    PartSet cut_;
};

}  // namespace

Scope::Scope(const PartModel& model, const Goal& goal) { ScopeFinder(model, goal).fill(*this); }

}  // namespace stockade::proof
