#include "properties/state/plain_structure.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace stockade {
namespace {

template <class Spec, class Predicate>
const Spec* first_spec(const std::vector<Spec>& specs, Predicate matches) {
    const auto found = std::ranges::find_if(specs, matches);
    return found == specs.end() ? nullptr : &*found;
}

}  // namespace

bool contains_name(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

bool contains_name_in_any_case(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::any_of(names, [&](const std::string& each) { return equals_ignoring_case(each, name); });
}

std::int64_t repair_quantity(const MaterialSpec& entry) {
    return std::max<std::int64_t>(1, std::int64_t{entry.quantity} * 15 / 100);
}

std::string frame_under(const SlotSpec& slot) {
    if (contains_name_in_any_case({"Wall_Barbedwire_1"}, slot.name)) return "wall_base_down";
    if (contains_name_in_any_case({"Wall_Barbedwire_2", "Wall_Camonet"}, slot.name)) return "wall_base_up";
    return "";
}

const PartSpec* PlainStructure::part(std::string_view name) const {
    return first_spec(type->parts, [&](const PartSpec& each) { return each.name == name; });
}

const SlotSpec* PlainStructure::slot(std::string_view name) const {
    return first_spec(type->slots, [&](const SlotSpec& each) { return equals_ignoring_case(each.name, name); });
}

const ZoneSpec* PlainStructure::zone(std::string_view name) const {
    return first_spec(type->zones, [&](const ZoneSpec& each) { return equals_ignoring_case(each.name, name); });
}

const PlainStack* PlainStructure::stack(std::string_view slot_name) const {
    for (const auto& [name, held] : stacks) {
        if (equals_ignoring_case(name, slot_name)) return &held;
    }
    return nullptr;
}

bool PlainStructure::has_all_required(const PartSpec& dependent) const {
    return std::ranges::all_of(dependent.required, [&](const std::string& name) { return stands(name); });
}

bool PlainStructure::has_base() const {
    return std::ranges::any_of(type->parts, [&](const PartSpec& each) { return each.is_base && stands(each.name); });
}

bool PlainStructure::is_locked(const SlotSpec& candidate) const {
    const PlainStack* held = stack(candidate.name);
    if (held != nullptr && (held->mounted || equals_ignoring_case(candidate.name, plain_lock_slot))) return true;
    for (const PartSpec& each : type->parts) {
        for (const MaterialSpec& entry : each.materials) {
            if (entry.lockable && equals_ignoring_case(entry.slot, candidate.name) && stands(each.name)) return true;
        }
    }
    return false;
}

const PartSpec* PlainStructure::gate() const {
    return first_spec(type->parts, [](const PartSpec& each) { return each.is_gate; });
}

std::string_view PlainStructure::gate_state() const {
    if (gate() == nullptr || !stands(gate()->name)) return "none";
    return has_all_required(*gate()) ? "full" : "partial";
}

const ZoneSpec* PlainStructure::zone_of(const PartSpec& owner, RuleSet rules) const {
    if (rules == RuleSet::standard) return zone(owner.name);
    return first_spec(type->zones, [&](const ZoneSpec& each) {
        return std::ranges::any_of(each.components,
                                   [&](const std::string& name) { return to_lower(name) == owner.name; });
    });
}

Health PlainStructure::health(const ZoneSpec& of) const {
    return damaged.contains(of.name) ? damaged.at(of.name) : of.health;
}

int PlainStructure::level(const PartSpec& of, RuleSet rules) const {
    const ZoneSpec* own = zone_of(of, rules);
    if (own == nullptr) return 0;
    for (int candidate = 0; candidate < 4; ++candidate) {
        if (health(*own) * 1000 > own->health * own->levels[candidate + 1]) return candidate;
    }
    return 4;
}

void PlainStructure::set_sync_bit(std::int32_t id, bool value) {
    const auto write = [&](std::uint32_t& word, int bit) { word = value ? word | 1U << bit : word & ~(1U << bit); };
    if (id >= 1 && id <= 31) write(words[0], id - 1);
    if (id >= 32 && id <= 62) write(words[1], id - 32);
    if (id >= 63 && id <= 93) write(words[2], id - 63);
}

std::set<std::string> PlainStructure::parts_in_words() const {
    std::set<std::string> parts;
    for (const PartSpec& each : type->parts) {
        PlainStructure without{.words = words};
        without.set_sync_bit(each.id, false);
        if (without.words != words) parts.insert(each.name);
    }
    return parts;
}

}  // namespace stockade
