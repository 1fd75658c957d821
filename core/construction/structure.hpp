// The state of one structure, and what follows from it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/construction/structure_type.hpp"

namespace stockade {

struct Stack {
    std::int64_t count = 0;
    std::int32_t code = 0;  ///< of a combination lock
    bool ruined = false;
    bool mounted = false;

    bool empty() const { return count == 0; }
    bool operator==(const Stack&) const = default;
};

enum class GateState : std::uint8_t { none, partial, full };

constexpr std::string_view name_of(GateState gate) {
    return gate == GateState::none ? "none" : gate == GateState::partial ? "partial" : "full";
}

constexpr Health kit_health_default = 100 * hit_point;

constexpr Milliseconds gate_swing_time = 2000;
constexpr std::int64_t gate_open_degrees = 100;

/// The game's numbers for what was last done to a part.
enum class Interaction : std::uint8_t { none = 0, build = 193, dismantle = 195, destroy = 209 };
constexpr Milliseconds last_action_time = 100;

struct LastAction {
    std::int32_t part_id = 0;
    Interaction interaction = Interaction::none;
    Milliseconds clears_at = 0;

    LastAction at(Milliseconds now) const { return now < clears_at ? *this : LastAction{}; }
    bool operator==(const LastAction&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & part_id & interaction & clears_at;
    }
};

/// Parts, stacks and zones change through setters, which keep their share of the hash up to date.
class Structure {
public:
    /// Becomes an empty site, keeping its memory.
    void reset(Label label, const StructureType& type);

    Label label() const { return label_; }
    const StructureType& type() const { return *type_; }
    std::string_view type_name() const { return is_shelter() ? type()[shelter].shelter : type().spec->name; }

    PartSet built() const { return built_; }
    PartSet obstructed() const { return obstructed_; }
    const Stack& stack(SlotIndex slot) const { return element_at(stacks_, slot); }
    std::span<const Stack> stacks() const { return stacks_; }
    Health health(ZoneIndex zone) const { return type()[zone].health - element_at(damage_, zone); }
    /// What each zone has lost.
    std::span<const Health> damage() const { return damage_; }

    bool is_shelter() const { return shelter != PartIndex::none; }
    bool is_being_deleted() const { return deleted_at != never; }
    bool takes_actions() const { return !is_shelter() && !is_being_deleted(); }
    bool has_base() const { return built_.intersects(type().bases); }
    bool has_attachments() const { return filled_slots_ > 0; }
    bool holds(SlotIndex slot) const { return slot != SlotIndex::none && !stack(slot).empty(); }
    bool has_lock() const { return holds(type().lock_slot); }

    /// Whether a lock or a flag keeps players from dismantling any of it.
    bool is_claimed() const { return has_lock() || holds(type().flag_slot); }
    bool is_locked(SlotIndex slot) const {
        return built_.intersects(type()[slot].locked_by) || stack(slot).mounted ||
               (slot == type().lock_slot && has_lock());
    }

    GateState gate() const {
        if (!built_.contains(type().gate)) return GateState::none;
        return type()[type().gate].required.met_by(built_) ? GateState::full : GateState::partial;
    }

    Milliseconds swing_left(Milliseconds now) const {
        return std::clamp<Milliseconds>(swing_ends_at - now, 0, gate_swing_time);
    }
    /// In thousandths of a degree. Mounted wire's area damage turns with it.
    std::int64_t gate_angle(Milliseconds now) const;

    int level_of(const Part& part, RuleSet rules) const {
        const ZoneIndex zone = part.zone[rules];
        return zone == ZoneIndex::none ? level_pristine : type()[zone].level_at(health(zone));
    }

    void set_built(PartSet parts) {
        STOCKADE_DEBUG_ASSERT(type().all_parts.contains_all(parts));
        exchange(built_, parts, 1);
    }
    void set_obstructed(PartSet parts) { exchange(obstructed_, parts, obstacle_weight); }

    void set_stack(SlotIndex slot, const Stack& next) {
        STOCKADE_DEBUG_ASSERT(next.count > 0 || next == Stack{});
        Stack& current = element_at(stacks_, slot);
        contents_hash_ += type()[slot].key * (weight_of(next) - weight_of(current));
        filled_slots_ += (next.empty() ? 0 : 1) - (current.empty() ? 0 : 1);
        current = next;
    }

    void set_health(ZoneIndex zone, Health left) {
        STOCKADE_DEBUG_ASSERT(left >= 0 && left <= type()[zone].health);
        contents_hash_ += type()[zone].key * static_cast<Hash>(health(zone) - left);
        element_at(damage_, zone) = type()[zone].health - left;
    }

    Hash hash() const { return hash_with(contents_hash_); }
    Hash hash_from_scratch() const;

    SyncWords sync;
    bool open = false;
    PartIndex shelter = PartIndex::none;  ///< the part that finished it
    Health kit_health = 0;
    LastAction last_action;
    Milliseconds swing_ends_at = 0;
    Milliseconds deleted_at = never;

private:
    // The contents hash to the sum of key times weight, so that a change costs one multiplication.
    static constexpr Hash obstacle_weight = hash_of(1) | 1;
    static constexpr Hash weight_of(const Stack& stack) {
        const Hash marks = static_cast<Hash>(stack.code) << 2 | (stack.ruined ? 2U : 0U) | (stack.mounted ? 1U : 0U);
        return static_cast<Hash>(stack.count) + marks * (hash_of(2) | 1);
    }

    void exchange(PartSet& current, PartSet next, Hash weight) {
        for (const PartIndex part : current ^ next) {
            contents_hash_ += type()[part].key * (next.contains(part) ? weight : 0 - weight);
        }
        current = next;
    }

    Hash hash_with(Hash contents) const;

    const StructureType* type_ = nullptr;
    Label label_{};
    int filled_slots_ = 0;
    PartSet built_;
    PartSet obstructed_;
    Hash contents_hash_ = 0;
    std::vector<Stack> stacks_;
    std::vector<Health> damage_;
};

inline Hash Structure::hash_with(Hash contents) const {
    const Hash flags = index_of(label_) << 16 | index_of(last_action.interaction) << 8 | (open ? 1U : 0U);
    const Hash finished = is_shelter() ? type()[shelter].key : 0;
    // Three short chains run side by side in the processor, where one long one would not.
    const Hash parts = hash_of(Hash{sync.words[0]} << 32 | sync.words[1],
                               Hash{sync.words[2]} << 32 | static_cast<std::uint32_t>(last_action.part_id));
    const Hash times = hash_of(last_action.clears_at, swing_ends_at, deleted_at);
    return hash_of(mix(type().key + finished, kit_health) + flags, parts + contents, times);
}

}  // namespace stockade
