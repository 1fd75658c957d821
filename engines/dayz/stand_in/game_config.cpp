#include "engines/dayz/stand_in/game_config.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "formats/config/numbers.hpp"
#include "formats/config/values.hpp"

namespace stockade::dayz {
namespace {

DamageZone zone_from(Name name, const config::Entry& owner) {
    const config::Entry& health = owner.at({"Health"});
    DamageZone zone{name, health_from(number_in(config::text_of(health, "hitpoints")))};
    const std::vector<const config::Node*> levels = health.elements("healthLevels");
    for (std::size_t at = 0; at < levels.size() && levels.size() == zone.levels.size(); ++at) {
        if (!levels[at]->children.empty())
            zone.levels[at] = static_cast<float>(number_in(levels[at]->children[0].text));
    }
    return zone;
}

std::int32_t area_in(const config::Entry& entry, std::string_view member) {
    constexpr double side_max = 1000;
    const std::vector<std::string> sides = config::texts_of(entry, member);
    const auto side = [&](std::size_t at) { return std::clamp(number_in(sides[at]), 0.0, side_max); };
    return sides.size() < 2 ? 0 : static_cast<std::int32_t>(side(0) * side(1));
}

}  // namespace

double number_in(std::string_view text) { return config::evaluate_number(text).value_or(0); }

// A float cannot hold every thousandth of a large number, so one that is as near a hundredth as it can be means that.
Health health_from(double hit_points) {
    constexpr double hit_points_max = 1e9;
    constexpr double float_precision = 2e-7;
    if (std::isnan(hit_points)) return 0;
    const double exact = std::clamp(hit_points, -hit_points_max, hit_points_max);
    const double rounded = std::round(exact * 100) / 100;
    return std::llround((std::abs(rounded - exact) <= std::abs(exact) * float_precision ? rounded : exact) * hit_point);
}

GameConfig::GameConfig(const config::Entry& root, Machine& machine)
    : root_(root), machine_(machine), slots_(root.at({"CfgSlots"}).classes()) {
    for (const config::Entry* slot : slots_) {
        const std::string name = config::text_of(*slot, "name");
        slots_by_name_.emplace(machine.string(to_lower(name)).string(), static_cast<SlotId>(slot_names_.size()));
        stack_limits_.push_back(static_cast<float>(number_in(config::text_of(*slot, "stackMax"))));
        slot_names_.push_back(machine.string(name).string());
    }
}

ConfigValue GameConfig::look_up(std::string_view path) {
    const config::Entry* owner = nullptr;
    const config::Entry* entry = &root_;
    for (std::size_t from = path.find_first_not_of(' '); from != std::string_view::npos && entry != nullptr;) {
        const std::size_t end = path.find(' ', from);
        owner = entry;
        entry = owner->find(path.substr(from, end - from));
        from = path.find_first_not_of(' ', end);
    }
    if (entry == nullptr || owner == nullptr) return {entry};
    ConfigValue value{entry, number_in(entry->text()), machine_.string(entry->text()).string()};
    if (entry->is_class()) return value;
    for (const config::Node* element : owner->elements(entry->name())) {
        value.texts.push_back(machine_.string(element->text).string());
    }
    return value;
}

const ConfigValue& GameConfig::at(Name path) {
    STOCKADE_DEBUG_ASSERT(static_cast<std::size_t>(path) < machine_.program.names.size());
    const auto index = static_cast<std::size_t>(path);
    if (index >= by_path_.size()) by_path_.resize(machine_.program.names.size() * 3 / 2);
    if (by_path_[index] != nullptr) return *by_path_[index];
    ConfigValue value = look_up(machine_.program.names[path]);
    return *(by_path_[index] = value.entry == nullptr ? &values_.front() : &values_.emplace_back(std::move(value)));
}

const std::vector<Name>& GameConfig::members_at(Name path) {
    at(path);
    ConfigValue& value = *by_path_[static_cast<std::size_t>(path)];
    if (value.entry != nullptr && !std::exchange(value.has_members, true)) {
        for (const config::Entry* member : value.entry->classes()) {
            value.members.push_back(machine_.string(member->name()).string());
        }
    }
    return value.members;
}

SlotId GameConfig::slot_named(Name name) {
    if (const auto known = slots_by_name_.find(name); known != slots_by_name_.end()) return known->second;
    const auto found = slots_by_name_.find(machine_.string(to_lower(machine_.program.names[name])).string());
    return slots_by_name_.emplace(name, found == slots_by_name_.end() ? SlotId::none : found->second).first->second;
}

const config::Entry* GameConfig::entry_of(SlotId slot) const {
    return static_cast<std::size_t>(slot) < slots_.size() ? slots_[static_cast<std::size_t>(slot)] : nullptr;
}

Name GameConfig::name_of(SlotId slot) const {
    return entry_of(slot) == nullptr ? ""_w : slot_names_[static_cast<std::size_t>(slot)];
}

std::vector<SlotId> GameConfig::slots_in(const config::Entry& owner, std::string_view member) {
    std::vector<std::string> names = config::texts_of(owner, member);
    names.push_back(config::text_of(owner, member));
    std::vector<SlotId> slots;
    for (const std::string& name : names) {
        const SlotId slot = name.empty() ? SlotId::none : slot_named(machine_.string(name).string());
        if (slot != SlotId::none) slots.push_back(slot);
    }
    return slots;
}

Name GameConfig::item_for(SlotId slot) {
    if (items_.empty()) {
        for (const config::Entry* item : root_.at({"CfgVehicles"}).classes()) {
            if (number_in(config::text_of(*item, "scope")) != 2) continue;
            for (const SlotId fit : slots_in(*item, "inventorySlot"))
                items_.emplace(fit, machine_.string(item->name()).string());
        }
    }
    return items_[slot];
}

Type* script_class_of(enforce::Program& program, const config::Entry& entry) {
    const Type* const object = program.find_type("Object");
    for (const config::Entry* at = &entry; at != nullptr && object != nullptr; at = at->parent()) {
        Type* const type = program.find_type(at->name());
        if (type != nullptr && program.complete(*type).is_a(*object)) return type;
    }
    return nullptr;
}

Animation GameConfig::animation_of(const EntityClass& type, Name animation) {
    if (const auto known = type.animations.find(animation); known != type.animations.end()) return known->second;
    const enforce::Names& names = machine_.program.names;
    const Name lower_case = machine_.string(to_lower(names[animation])).string();
    const std::string path = fmt::format("{}AnimationSources {} initPhase", names[type.path], names[animation]);
    const Animation fresh{type.animations.size(), static_cast<float>(look_up(path).number)};
    return type.animations[animation] = type.animations.try_emplace(lower_case, fresh).first->second;
}

const std::vector<Name>& GameConfig::groups_of(const EntityClass& type, SlotId slot) {
    const auto [known, is_new] = type.groups.try_emplace(slot);
    if (!is_new || type.entry == nullptr) return known->second;
    for (const config::Entry* group : type.entry->at({"GUIInventoryAttachmentsProps"}).classes()) {
        if (std::ranges::count(slots_in(*group, "attachmentSlots"), slot) > 0)
            known->second.push_back(machine_.string(group->name()).string());
    }
    return known->second;
}

const EntityClass& GameConfig::entity_class(Name type) {
    if (const auto known = classes_.find(type); known != classes_.end()) return known->second;
    const std::string_view name = machine_.program.names[type];
    EntityClass made{.name = type, .path = machine_.string("CfgVehicles - ").string(), .zones = {{}}};
    for (const std::string_view section : entity_sections) {
        const config::Entry& entry = root_.at({section, name});
        if (name.empty() || !entry.is_class() || made.script != nullptr) continue;
        made = {machine_.string(entry.name()).string(),
                machine_.string(std::string(section) + " " + std::string(entry.name()) + " ").string(),
                script_class_of(machine_.program, entry),
                slots_in(entry, "attachments"),
                slots_in(entry, "inventorySlot"),
                {zone_from(""_w, entry.at({"DamageSystem", "GlobalHealth"}))}};
        made.entry = &entry;
        made.cells = area_in(entry, "itemSize");
        made.cargo_cells = std::max(area_in(entry, "itemsCargoSize"), area_in(entry.at({"Cargo"}), "itemsCargoSize"));
        made.is_of_a_mod = entry.is_judged() || has_a_layer_by(made.script, enforce::Author::judged) ||
                           has_a_layer_by(made.script, enforce::Author::dependency);
        for (const config::Entry* zone : entry.at({"DamageSystem", "DamageZones"}).classes()) {
            made.zones.push_back(zone_from(machine_.string(zone->name()).string(), *zone));
            made.zones.back().lower_case_name = machine_.lower_case(made.zones.back().name);
        }
    }
    // Triggers have a script class and no config.
    Type* const own = machine_.program.find_type(type);
    const Type* const scripted = machine_.program.find_type("ScriptedEntity");
    if (made.script == nullptr && own != nullptr && scripted != nullptr &&
        machine_.program.complete(*own).is_a(*scripted)) {
        made.script = own;
    }
    return classes_[type] = std::move(made);
}

}  // namespace stockade::dayz
