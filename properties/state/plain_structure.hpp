// One structure by names, sharing none of the masks or tables of core/construction.
// Every question is answered by looking the names up in the config again.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/content_spec.hpp"
#include "core/rules.hpp"

namespace stockade {

constexpr std::string_view plain_lock_slot = "Att_CombinationLock";
constexpr std::string_view plain_flag_slot = "Material_FPole_Flag";

struct PlainStack {
    std::int64_t count = 0;
    std::int32_t code = 0;
    bool ruined = false;
    bool mounted = false;

    bool operator==(const PlainStack&) const = default;
};

struct PlainLastAction {
    std::int32_t part_id = 0;
    int action_id = 0;
    Milliseconds clears_at = 0;

    bool operator==(const PlainLastAction&) const = default;
};

/// Names are spelt as the type defines them.
struct PlainStructure {
    const StructureSpec* type = nullptr;
    std::set<std::string> built;
    std::array<std::uint32_t, 3> words{};
    std::map<std::string, PlainStack> stacks;  ///< those that are not empty
    std::map<std::string, Health> damaged;     ///< the health of each zone that has lost some
    std::set<std::string> obstacles;           ///< the parts in whose collision box one stands
    bool open = false;
    Milliseconds swing_ends_at = 0;
    std::string shelter;  ///< the part that finished it
    Health kit_health = 0;
    PlainLastAction last_action;
    std::optional<Milliseconds> deleted_at;

    bool operator==(const PlainStructure&) const = default;

    // What the type has of this name, or null. Only a part's letter case matters.
    const PartSpec* part(std::string_view name) const;
    const SlotSpec* slot(std::string_view name) const;
    const ZoneSpec* zone(std::string_view name) const;
    const PlainStack* stack(std::string_view slot_name) const;

    bool stands(const std::string& part_name) const { return built.contains(part_name); }
    bool has_all_required(const PartSpec& dependent) const;
    bool has_base() const;
    /// Whether one of the Fence's two frames stands, which spares a gate.
    bool has_standing_frame() const { return stands("wall_base_down") || stands("wall_base_up"); }
    bool floats(const PartSpec& of) const {
        return stands(of.name) && !has_all_required(of) && !(of.is_gate && has_standing_frame());
    }
    /// Whether the gate is open or locked although its part does not stand.
    bool has_orphaned_gate() const {
        return gate() != nullptr && !stands(gate()->name) && (open || stack(plain_lock_slot) != nullptr);
    }
    bool is_locked(const SlotSpec& candidate) const;

    const PartSpec* gate() const;
    std::string_view gate_state() const;

    const ZoneSpec* zone_of(const PartSpec& owner, RuleSet rules) const;
    Health health(const ZoneSpec& of) const;
    int level(const PartSpec& of, RuleSet rules) const;

    void set_sync_bit(std::int32_t id, bool value);
    /// What a client or a restart makes of the words.
    std::set<std::string> parts_in_words() const;
};

bool contains_name(const std::vector<std::string>& names, std::string_view name);
bool contains_name_in_any_case(const std::vector<std::string>& names, std::string_view name);

/// What one repair needs of an entry.
std::int64_t repair_quantity(const MaterialSpec& entry);
/// The frame that a slot of a Fence hangs on; empty if there is none.
std::string frame_under(const SlotSpec& slot);

}  // namespace stockade
