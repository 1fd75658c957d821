#include "properties/reference/plain_judge.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "core/construction/families.hpp"

namespace stockade {
namespace {

class PlainJudge {
public:
    PlainJudge(const PlainStructure& site, const PlainCircumstances& given) : site_(site), given_(given) {}

    Verdict judge(const PlainAction& action) const {
        if (site_.deleted_at || !site_.shelter.empty()) return Verdict::no_structure;
        switch (action.verb) {
            case Verb::fold: return site_.has_base() || !site_.stacks.empty() ? Verdict::not_empty : Verdict::accepted;
            case Verb::attach: return attach(site_.slot(action.name), action.amount);
            case Verb::detach: return detach(site_.slot(action.name));
            case Verb::mount: return mount(site_.slot(action.name));
            case Verb::unmount: return unmount(site_.slot(action.name));
            case Verb::build: return build(site_.part(action.name));
            case Verb::dismantle: return dismantle(site_.part(action.name));
            case Verb::destroy: return destroy(site_.part(action.name));
            case Verb::repair: return repair(site_.part(action.name));
            case Verb::damage: return damage(site_.zone(action.name));
            case Verb::open: return open();
            case Verb::close: return close();
            case Verb::unlock: return unlock(action.code);
            default: return use_box(site_.part(action.name));
        }
    }

private:
    // Slots

    Verdict attach(const SlotSpec* slot, std::int64_t count) const {
        if (slot == nullptr) return Verdict::no_slot;
        if (site_.is_locked(*slot)) return Verdict::slot_locked;
        if (!is_available(*slot)) return Verdict::slot_unavailable;
        if (is_out_of_reach(*slot)) return Verdict::too_low;
        const std::int64_t total = count_in(slot->name) + count;
        return total > (slot->stack_max > 0 ? slot->stack_max : total_max) ? Verdict::slot_full : Verdict::accepted;
    }

    Verdict detach(const SlotSpec* slot) const {
        if (slot == nullptr) return Verdict::no_slot;
        if (count_in(slot->name) == 0) return Verdict::slot_empty;
        return site_.is_locked(*slot) ? Verdict::slot_locked : Verdict::accepted;
    }

    Verdict mount(const SlotSpec* slot) const {
        if (slot == nullptr) return Verdict::no_slot;
        if (!slot->mountable) return Verdict::not_mountable;
        if (count_in(slot->name) == 0) return Verdict::slot_empty;
        if (site_.stack(slot->name)->mounted) return Verdict::already_mounted;
        return site_.stack(slot->name)->ruined ? Verdict::ruined_materials : reach_wire();
    }

    Verdict reach_wire() const {
        if (follows_scripts() && site_.open) return Verdict::gate_open;
        return follows_scripts() && is_outside() ? Verdict::wrong_side : Verdict::accepted;
    }

    bool follows_scripts() const { return site_.type->follows_scripts(given_.rules); }

    bool is_under_way() const { return follows_scripts() && given_.was_begun_earlier; }

    bool is_outside() const {
        if (follows_scripts() && site_.type->family == Family::territory_flag) return false;
        return given_.pose.side == Side::outside;
    }

    bool tool_lacks(std::uint32_t use) const { return follows_scripts() && (given_.tool->lacks & use) != 0; }

    /// As the game's script reads it from the item.
    std::int64_t quantity_in(std::string_view slot) const {
        return count_in(slot) > 0 && follows_scripts() && !site_.slot(slot)->item_has_quantity ? 0 : count_in(slot);
    }

    Verdict unmount(const SlotSpec* slot) const {
        if (slot == nullptr) return Verdict::no_slot;
        return count_in(slot->name) > 0 && site_.stack(slot->name)->mounted ? reach_wire() : Verdict::not_mounted;
    }

    std::int64_t count_in(std::string_view slot) const {
        const PlainStack* stack = site_.stack(slot);
        return stack == nullptr ? 0 : stack->count;
    }

    bool is_available(const SlotSpec& slot) const {
        if (equals_ignoring_case(slot.name, plain_lock_slot) && (site_.gate_state() != "full" || site_.open)) {
            return false;
        }
        switch (site_.type->family) {
            case Family::fence: return fence_takes(slot);
            case Family::watchtower: return watchtower_takes(slot);
            case Family::territory_flag: return flag_takes(slot);
            default: return true;
        }
    }

    bool fence_takes(const SlotSpec& slot) const {
        if (!site_.has_base() && !equals_ignoring_case(slot.item, "WoodenLog")) return false;
        return site_.gate_state() != "partial" || frame_under(slot).empty() || site_.stands(frame_under(slot));
    }

    /// The Watchtower floors whose groups list the slot.
    std::vector<int> floors_of(const SlotSpec& slot) const {
        std::vector<int> floors;
        for (const SlotGroupSpec& group : site_.type->groups) {
            if (!contains_name_in_any_case(group.slots, slot.name)) continue;
            for (const int floor : {1, 2, 3}) {
                if (to_lower(group.name).starts_with("level_" + std::to_string(floor))) floors.push_back(floor);
            }
        }
        return floors;
    }

    bool watchtower_takes(const SlotSpec& slot) const {
        return std::ranges::all_of(floors_of(slot), [&](int floor) {
            if (!equals_ignoring_case(slot.item, "WoodenLog")) {
                return site_.stands("level_" + std::to_string(floor) + "_base");
            }
            return floor == 1 || site_.stands("level_" + std::to_string(floor - 1) + "_roof");
        });
    }

    bool is_out_of_reach(const SlotSpec& slot) const {
        if (site_.type->family != Family::watchtower || given_.pose.height == right_height) return false;
        return std::ranges::any_of(floors_of(slot), [&](int floor) {
            const std::int64_t floor_millimetres = std::int64_t{watchtower_storey_height} * (floor - 1);
            return floor_millimetres - given_.pose.height > 500;
        });
    }

    bool flag_takes(const SlotSpec& slot) const {
        if (equals_ignoring_case(slot.name, plain_flag_slot)) return site_.stands("pole");
        const PartSpec* next = nullptr;
        for (const PartSpec& part : site_.type->parts) {
            if (!site_.stands(part.name) && (next == nullptr || part.id < next->id)) next = &part;
        }
        return next != nullptr &&
               any_entry(*next, [&](const MaterialSpec& entry) { return equals_ignoring_case(entry.slot, slot.name); });
    }

    // Parts

    Verdict build(const PartSpec* part) const {
        if (part == nullptr) return Verdict::no_part;
        const auto stands = [&](const std::string& name) { return site_.stands(name); };
        const auto is_short = [&](const MaterialSpec& entry) {
            return count_in(entry.slot) == 0 || quantity_in(entry.slot) < entry.quantity;
        };
        const auto is_ruined = [&](const MaterialSpec& entry) { return site_.stack(entry.slot)->ruined; };

        if (site_.open && !is_under_way()) return Verdict::gate_open;
        if (site_.stands(part->name)) return Verdict::already_built;
        if (!site_.has_all_required(*part)) return Verdict::missing_required;
        if (std::ranges::any_of(part->conflicted, stands)) return Verdict::conflict;
        if (any_entry(*part, is_short)) return Verdict::missing_materials;
        if (!tool_fits(&ToolSpec::builds, part->build_tools)) return Verdict::wrong_tool;
        if (any_entry(*part, is_ruined)) return Verdict::ruined_materials;
        if (given_.tool_is_ruined) return Verdict::ruined_tool;
        return is_blocked(*part) ? Verdict::blocked : Verdict::accepted;
    }

    Verdict dismantle(const PartSpec* part) const {
        if (count_in(plain_lock_slot) > 0 || count_in(plain_flag_slot) > 0) return Verdict::locked;
        if (part == nullptr || !site_.stands(part->name)) return Verdict::not_built;
        if (has_dependents(*part)) return Verdict::has_dependents;
        if (!tool_fits(&ToolSpec::dismantles, part->dismantle_tools)) return Verdict::wrong_tool;
        if (part->is_gate && site_.open) return Verdict::gate_open;
        if (given_.tool_is_ruined) return Verdict::ruined_tool;
        if (given_.pose.stance == Stance::prone) return Verdict::prone;
        return is_outside() && !part->is_base ? Verdict::wrong_side : Verdict::accepted;
    }

    Verdict destroy(const PartSpec* part) const {
        if (part == nullptr || !site_.stands(part->name)) return Verdict::not_built;
        if (has_dependents(*part)) return Verdict::has_dependents;
        if (tool_lacks(tool_use::destroy)) return Verdict::wrong_tool;
        const bool is_guarded = !follows_scripts() || site_.zone_of(*part, given_.rules) != nullptr;
        if (given_.settings.disable_base_damage && is_guarded) return Verdict::invulnerable;
        return given_.tool_is_ruined ? Verdict::ruined_tool : Verdict::accepted;
    }

    Verdict repair(const PartSpec* part) const {
        if (part == nullptr || (!site_.stands(part->name) && !is_under_way())) return Verdict::not_built;
        const int level = site_.level(*part, given_.rules);
        if (level == 0 || level == 4) return Verdict::undamaged;
        if (any_entry(*part,
                      [&](const MaterialSpec& entry) { return quantity_in(entry.slot) < repair_quantity(entry); })) {
            return Verdict::missing_materials;
        }
        if (tool_lacks(tool_use::repair)) return Verdict::wrong_tool;
        return given_.tool_is_ruined ? Verdict::ruined_tool : Verdict::accepted;
    }

    Verdict damage(const ZoneSpec* zone) const {
        if (zone == nullptr) return Verdict::no_zone;
        bool is_named_after_a_part = false;
        bool that_part_stands = false;
        for (const PartSpec& part : site_.type->parts) {
            if (!equals_ignoring_case(part.name, zone->name)) continue;
            is_named_after_a_part = true;
            that_part_stands = that_part_stands || site_.stands(part.name);
        }
        if (is_named_after_a_part && !that_part_stands) return Verdict::not_built;
        return given_.settings.disable_base_damage ? Verdict::invulnerable : Verdict::accepted;
    }

    template <class Predicate>
    static bool any_entry(const PartSpec& part, Predicate holds) {
        return std::ranges::any_of(part.materials, holds);
    }

    bool tool_fits(std::uint32_t ToolSpec::* mask, std::uint32_t wanted) const {
        if (site_.type->family == Family::shelter_site) return given_.tool == nullptr;
        if (given_.tool == nullptr || tool_lacks(mask == &ToolSpec::builds ? tool_use::build : tool_use::dismantle))
            return false;
        return (given_.tool->*mask & wanted) != 0;
    }

    bool has_dependents(const PartSpec& part) const {
        return std::ranges::any_of(site_.type->parts, [&](const PartSpec& other) {
            return contains_name(other.required, part.name) && site_.stands(other.name);
        });
    }

    // Collision boxes

    static bool has_box(const PartSpec& part) { return part.collision_points.size() >= 2; }

    static Verdict use_box(const PartSpec* part) {
        if (part == nullptr) return Verdict::no_part;
        return has_box(*part) ? Verdict::accepted : Verdict::no_collision_box;
    }

    /// Without a model, two boxes meet only if they name the same points.
    static bool holds_centre_of(const PartSpec& part, const PartSpec& other) {
        if (!has_box(part) || !has_box(other)) return false;
        if (part.collision_corners.size() < 2 || other.collision_corners.size() < 2) {
            return std::ranges::equal(part.collision_points, other.collision_points, equals_ignoring_case);
        }
        return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
            const std::int64_t centre =
                (std::int64_t{other.collision_corners[0][axis]} + other.collision_corners[1][axis]) / 2;
            const auto [low, high] = std::minmax(part.collision_corners[0][axis], part.collision_corners[1][axis]);
            return low <= centre && centre <= high;
        });
    }

    bool is_blocked(const PartSpec& part) const {
        const auto is_in_the_way = [&](const std::string& name) {
            return site_.part(name) != nullptr && holds_centre_of(part, *site_.part(name));
        };
        return !given_.settings.disable_collision_check && (std::ranges::any_of(site_.obstacles, is_in_the_way) ||
                                                            std::ranges::any_of(given_.entered, is_in_the_way));
    }

    // Gates

    Verdict open() const {
        if (site_.gate_state() == "none") return Verdict::no_gate;
        if (site_.open) return Verdict::gate_open;
        return count_in(plain_lock_slot) > 0 ? Verdict::locked : Verdict::accepted;
    }

    Verdict close() const {
        if (site_.gate_state() == "none") return Verdict::no_gate;
        return site_.open ? Verdict::accepted : Verdict::gate_closed;
    }

    Verdict unlock(std::int32_t code) const {
        if (count_in(plain_lock_slot) == 0) return Verdict::no_lock;
        return site_.stack(plain_lock_slot)->code == code ? Verdict::accepted : Verdict::wrong_code;
    }

    const PlainStructure& site_;
    const PlainCircumstances& given_;
};

}  // namespace

Verdict plain_judge(const PlainStructure& structure, const PlainAction& action, const PlainCircumstances& given) {
    return PlainJudge(structure, given).judge(action);
}

}  // namespace stockade
