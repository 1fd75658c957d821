#include "properties/reference/plain_effects.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace stockade {
namespace {

constexpr int build_action_id = 193;
constexpr int dismantle_action_id = 195;
constexpr int destroy_action_id = 209;

class PlainEffects {
public:
    PlainEffects(PlainStructure& site, const PlainAction& action, const PlainSurroundings& around)
        : site_(site), action_(action), around_(around) {}

    void perform() {
        const std::string& name = action_.name;
        switch (action_.verb) {
            case Verb::fold: yield_kit(""); break;
            case Verb::attach: attach(*site_.slot(name)); break;
            case Verb::detach: drop(name); break;
            case Verb::build: build(*site_.part(name)); break;
            case Verb::dismantle: dismantle(*site_.part(name)); break;
            case Verb::destroy: destroy_cycle(*site_.part(name)); break;
            case Verb::repair: repair(*site_.part(name)); break;
            case Verb::damage: raid(*site_.zone(name)); break;
            case Verb::open: swing(true); break;
            case Verb::close: swing(false); break;
            case Verb::unlock: drop(plain_lock_slot); break;
            case Verb::mount: mount(*site_.slot(name)); break;
            case Verb::unmount: site_.stacks[site_.slot(name)->name].mounted = false; break;
            case Verb::obstacle: site_.obstacles.insert(name); break;
            default: site_.obstacles.erase(name); break;
        }
    }

private:
    bool is_dayz() const { return around_.rules == RuleSet::dayz_1_29; }

    void tell(EventKind kind, const std::string& part, const std::string& item = "", std::int64_t amount = 0) {
        around_.events.push_back({kind, action_.label, part, to_lower(item), amount});
    }

    // Items

    void put_on_ground(const std::string& item, std::int64_t count) {
        std::int64_t& lying = around_.ground[to_lower(item)];
        lying = std::min(lying + count, total_max);
    }

    void yield_kit(const std::string& part) {
        put_on_ground(site_.type->kit, 1);
        tell(EventKind::kit_dropped, part, site_.type->kit, site_.kit_health);
    }

    void attach(const SlotSpec& slot) {
        const ZoneSpec* zone = site_.zone(slot.name);
        if (is_dayz() && slot.is_hybrid && zone != nullptr && site_.stack(slot.name) == nullptr &&
            !around_.settings.disable_base_damage) {
            const Health of_item = slot.item_health == 0 ? zone->health : std::min(slot.item_health, zone->health);
            set_health(*zone, action_.ruined ? 0 : of_item);
        }
        PlainStack& stack = site_.stacks[slot.name];
        stack.count += action_.amount;
        stack.ruined = stack.ruined || action_.ruined;
        if (equals_ignoring_case(slot.name, plain_lock_slot)) stack.code = action_.code;
        tell(EventKind::attached, "", slot.item, action_.amount);
    }

    /// Takes as many as there are, up to `wanted`.
    std::int64_t take(std::string_view slot_name, std::int64_t wanted, EventKind fate, const std::string& part) {
        if (site_.stack(slot_name) == nullptr || wanted == 0) return 0;
        const SlotSpec& slot = *site_.slot(slot_name);
        const std::int64_t taken = std::min(wanted, site_.stacks[slot.name].count);
        site_.stacks[slot.name].count -= taken;
        if (site_.stacks[slot.name].count == 0) site_.stacks.erase(slot.name);
        tell(fate, part, slot.item, taken);
        return taken;
    }

    void drop(std::string_view slot) {
        const std::int64_t count = take(slot, total_max, EventKind::dropped, "");
        if (count > 0) put_on_ground(site_.slot(slot)->item, count);
    }

    void drop_everything() {
        for (const SlotSpec& slot : site_.type->slots) drop(slot.name);
    }

    void use_up(const MaterialSpec& entry, std::int64_t quantity, EventKind fate, const PartSpec& part) {
        if (!entry.lockable) take(entry.slot, entry.quantity < 0 ? total_max : quantity, fate, part.name);
    }

    // Health

    void set_health(const ZoneSpec& zone, Health health) {
        site_.damaged[zone.name] = health;
        if (health == zone.health) site_.damaged.erase(zone.name);
        if (health > 0 || site_.stack(zone.name) == nullptr) return;
        PlainStack& wire = site_.stacks[site_.slot(zone.name)->name];
        wire.ruined = wire.ruined || wire.mounted;
        wire.mounted = false;
    }

    void mount(const SlotSpec& slot) {
        site_.stacks[slot.name].mounted = true;
        if (const ZoneSpec* zone = site_.zone(slot.name)) set_health(*zone, zone->health);
    }

    void swing(bool open) {
        const Milliseconds still_to_go = std::max<Milliseconds>(0, site_.swing_ends_at - around_.now);
        site_.swing_ends_at = around_.now + 2000 - still_to_go;
        site_.open = open;
    }

    void repair(const PartSpec& part) {
        for (const MaterialSpec& entry : part.materials) {
            use_up(entry, repair_quantity(entry), EventKind::repaired_in, part);
        }
        const ZoneSpec& zone = *site_.zone_of(part, around_.rules);
        const Health top_of_next_level = zone.health * zone.levels[site_.level(part, around_.rules) - 1] / 1000;
        set_health(zone, std::max(site_.health(zone), top_of_next_level));
    }

    void destroy_cycle(const PartSpec& part) {
        const ZoneSpec* zone = site_.zone_of(part, around_.rules);
        if (zone != nullptr) set_health(*zone, std::max<Health>(0, site_.health(*zone) - zone->health / 4));
        if (zone == nullptr || site_.health(*zone) < hit_point) destroy(part, EventKind::part_destroyed);
    }

    void raid(const ZoneSpec& zone) {
        if (site_.health(zone) == 0) return;
        set_health(zone, std::max<Health>(0, site_.health(zone) - action_.amount));
        if (site_.health(zone) > 0) return;
        std::set<std::string> destroyed;
        for (const PartSpec& part : site_.type->parts) {
            const bool is_its_part =
                is_dayz() ? part.name == to_lower(zone.name) : equals_ignoring_case(part.name, zone.name);
            if (!is_its_part || !site_.stands(part.name)) continue;
            destroy(part, EventKind::part_destroyed);
            destroyed.insert(part.name);
        }
        cascade(destroyed);
    }

    // Parts

    void set_standing(const PartSpec& part, bool stands, int action_id) {
        site_.built.erase(part.name);
        if (stands) site_.built.insert(part.name);
        site_.set_sync_bit(part.id, stands);
        site_.last_action = {part.id, action_id, around_.now + 100};
    }

    void build(const PartSpec& part) {
        for (const MaterialSpec& entry : part.materials) use_up(entry, entry.quantity, EventKind::built_in, part);
        if (site_.type->family == Family::shelter_site && contains_name({"leather", "fabric", "stick"}, part.name)) {
            drop_everything();
            site_ = {.type = site_.type, .shelter = part.name};
            return tell(EventKind::sheltered, part.name);
        }
        if (const ZoneSpec* zone = site_.zone_of(part, around_.rules)) set_health(*zone, zone->health);
        if (part.is_base) yield_kit(part.name);
        const bool stands = !is_dayz() || (part.id >= 1 && part.id <= 93);
        set_standing(part, stands, build_action_id);
        if (stands) tell(EventKind::part_built, part.name);
    }

    void dismantle(const PartSpec& part) {
        const int level = site_.level(part, around_.rules);
        for (const MaterialSpec& entry : part.materials) {
            if (entry.lockable) continue;
            const std::int64_t quantity = entry.quantity;
            const std::int64_t share = is_dayz() && level == 3 ? (quantity - 1) / 5 : quantity * (4 - level) / 5;
            put_on_ground(entry.item, std::max<std::int64_t>(1, share));
            tell(EventKind::refunded, part.name, entry.item, std::max<std::int64_t>(1, share));
        }
        remove(part, dismantle_action_id, EventKind::part_dismantled);
    }

    void destroy(const PartSpec& part, EventKind how) {
        for (const MaterialSpec& entry : part.materials) {
            if (entry.lockable) take(entry.slot, total_max, EventKind::lost, part.name);
        }
        if (const ZoneSpec* zone = site_.zone_of(part, around_.rules)) set_health(*zone, 0);
        if (site_.type->family == Family::fence && contains_name({"wall_base_down", "wall_base_up"}, part.name)) {
            for (const SlotSpec& slot : site_.type->slots) {
                if (frame_under(slot) == part.name) drop(slot.name);
            }
            drop(plain_lock_slot);
        }
        remove(part, destroy_action_id, how);
        // The scripts see to a fallen gate last, so one that is also the base may have lost its lock by then.
        if (&part == site_.gate() && how == EventKind::part_fell) release_gate();
    }

    void release_gate() {
        if (site_.open) swing(false);
        drop(plain_lock_slot);
    }

    void remove(const PartSpec& part, int action_id, EventKind how) {
        set_standing(part, false, action_id);
        tell(how, part.name);
        const bool follows_scripts = site_.type->follows_scripts(around_.rules);
        if (&part == site_.gate() && !follows_scripts) release_gate();
        for (const SlotGroupSpec& group : site_.type->groups) {
            if (part.platform_support.empty()) break;
            if (to_lower(group.name).find(part.platform_support) == std::string::npos) continue;
            for (const std::string& slot : group.slots) drop(slot);
        }
        if (!part.is_base) return;
        if (follows_scripts && !part.platform_support.empty()) {
            for (const MaterialSpec& entry : part.materials) {
                if (entry.lockable && how == EventKind::part_dismantled) drop(entry.slot);
            }
            for (const SlotSpec& slot : site_.type->slots) take(slot.name, total_max, EventKind::lost, part.name);
        }
        drop_everything();
        site_.deleted_at = around_.now + 200;
    }

    // The cascade

    bool is_spared(const PartSpec& part) {
        if (!part.is_gate) return false;
        const bool reads_null = site_.part("wall_base_down") == nullptr ||
                                (!site_.stands("wall_base_down") && site_.part("wall_base_up") == nullptr);
        if (is_dayz() && reads_null) {
            tell(EventKind::script_failed, part.name);
            return false;
        }
        return site_.stands("wall_base_down") || site_.stands("wall_base_up");
    }

    /// Level by level, and each level in config order.
    void cascade(std::set<std::string> fallen) {
        std::set<std::string> spared;
        for (std::set<std::string> earlier; earlier != fallen;) {
            earlier = fallen;
            spared.clear();
            const auto fell_earlier = [&](const std::string& name) { return earlier.contains(name); };
            for (const PartSpec& part : site_.type->parts) {
                if (!site_.stands(part.name) || std::ranges::none_of(part.required, fell_earlier)) continue;
                if (is_spared(part)) {
                    spared.insert(part.name);
                } else {
                    destroy(part, EventKind::part_fell);
                    fallen.insert(part.name);
                }
            }
            if (is_dayz()) break;
        }
        for (const std::string& gate : spared) tell(EventKind::gate_spared, gate);
    }

    PlainStructure& site_;
    const PlainAction& action_;
    const PlainSurroundings& around_;
};

}  // namespace

void plain_perform(PlainStructure& structure, const PlainAction& action, const PlainSurroundings& around) {
    PlainEffects(structure, action, around).perform();
}

}  // namespace stockade
