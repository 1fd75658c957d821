// The merged config as scripts ask for it: by paths, each of which is looked up once.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/ids.hpp"
#include "engines/dayz/script_queries.hpp"
#include "formats/config/class_tree.hpp"

namespace stockade::dayz {

/// The classes of the config whose members are entities.
inline constexpr auto entity_sections = std::to_array<std::string_view>({"CfgVehicles", "CfgWeapons", "CfgMagazines"});

/// What scripts know a class of CfgSlots by.
enum class SlotId : std::int32_t { none = -1, hands = -2, cargo = -3 };

struct ConfigValue {
    const config::Entry* entry = nullptr;  ///< null if there is none
    double number = 0;
    Name text{};
    std::vector<Name> texts;  ///< of an array
    std::vector<Name> members;
    bool has_members = false;  ///< `members` has been filled in
};

struct DamageZone {
    Name name{};
    Health health = 0;
    std::array<float, 5> levels = {1, 0.7F, 0.5F, 0.3F, 0};  ///< the top of each, from pristine to ruined
    Name lower_case_name{};
};

struct Animation {
    std::size_t index = 0;  ///< among those of its type that scripts have named
    float first_phase = 0;
};

/// What all the entities of one type share.
struct EntityClass {
    Name name{};
    Name path{};             ///< with a blank at its end
    Type* script = nullptr;  ///< null if scripts cannot make one
    std::vector<SlotId> slots;
    std::vector<SlotId> fits;
    std::vector<DamageZone> zones;  ///< the first, with no name, is the whole
    const config::Entry* entry = nullptr;
    std::int32_t cells = 0;        ///< that it takes up in a cargo
    std::int32_t cargo_cells = 0;  ///< of its own cargo
    bool is_of_a_mod = false;      ///< a judged config has it, or any mod's script has a part in its class
    mutable std::unordered_map<Name, Animation> animations;
    mutable std::unordered_map<SlotId, std::vector<Name>> groups;

    bool goes_into(SlotId slot) const { return std::ranges::count(fits, slot) > 0; }
};

class GameConfig {
public:
    GameConfig(const config::Entry& root, Machine& machine);

    const ConfigValue& at(Name path);
    const std::vector<Name>& members_at(Name path);
    const EntityClass& entity_class(Name type);
    Animation animation_of(const EntityClass& type, Name animation);

    /// The categories of the inventory screen that show the slot.
    const std::vector<Name>& groups_of(const EntityClass& type, SlotId slot);

    SlotId slot_named(Name name);
    Name name_of(SlotId slot) const;
    float stack_max_of(SlotId slot) const {
        return entry_of(slot) == nullptr ? 0 : stack_limits_[static_cast<std::size_t>(slot)];
    }
    /// Null for an id that is no slot's.
    const config::Entry* entry_of(SlotId slot) const;
    /// The first class that players can have and that fits the slot; the empty name if there is none.
    Name item_for(SlotId slot);

private:
    ConfigValue look_up(std::string_view path);
    std::vector<SlotId> slots_in(const config::Entry& owner, std::string_view member);

    const config::Entry& root_;
    Machine& machine_;
    std::vector<const config::Entry*> slots_;
    std::vector<Name> slot_names_;
    std::vector<float> stack_limits_;
    std::unordered_map<Name, SlotId> slots_by_name_;
    std::unordered_map<SlotId, Name> items_;
    std::deque<ConfigValue> values_ = {ConfigValue()};
    std::vector<ConfigValue*> by_path_;
    std::unordered_map<Name, EntityClass> classes_;
};

/// A config class runs the script class of its own name, or else that of its nearest ancestor that has one.
Type* script_class_of(enforce::Program& program, const config::Entry& entry);

/// Health is kept exactly, as the core keeps it, so that no finding turns on how a float rounds.
Health health_from(double hit_points);
inline Value hit_points_of(Health health) {
    return Value::of(static_cast<float>(static_cast<double>(health) / hit_point));
}

/// 0 for what is no number, as in the game.
double number_in(std::string_view text);

}  // namespace stockade::dayz
