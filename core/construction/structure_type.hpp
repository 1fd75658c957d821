// A structure type, compiled: every question that the rules ask of the config is answered here once, as a mask or
// an index, so that no action looks at a name.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "core/construction/part_set.hpp"
#include "core/construction/sync_words.hpp"
#include "core/content_spec.hpp"
#include "core/names.hpp"
#include "core/rules.hpp"

namespace stockade {

struct Material {
    SlotIndex slot{};
    ItemIndex item{};  ///< what a refund gives
    std::int32_t quantity = 0;
    bool lockable = false;
};

struct Part {
    PartIndex index{};
    PartName name{};
    Hash key = 0;
    std::int32_t id = 0;
    bool is_base = false;
    bool is_gate = false;
    bool has_collision_box = false;
    std::uint32_t build_tools = 0;
    std::uint32_t dismantle_tools = 0;
    ByRules<ZoneIndex> zone{ZoneIndex::none, ZoneIndex::none};
    Requirement required;
    PartSet conflicted;
    PartSet dependents;  ///< the parts that require this one
    PartSet encloses;    ///< the parts whose collision box has its centre in this one's
    std::vector<Material> materials;
    std::vector<SlotIndex> supported_slots;  ///< they drop when it is removed
    std::vector<SlotIndex> framed_slots;     ///< they drop when it is destroyed
    std::string_view shelter;                ///< what building it turns the site into, if anything
};

struct Slot {
    SlotName name{};
    ItemIndex item{};
    Hash key = 0;
    std::int64_t stack_max = total_max;
    bool attachable = false;  ///< false for a slot that only a material names: it stays empty
    bool mountable = false;
    bool needs_base = false;
    ByRules<bool> is_counted{true, true};  ///< false if its item has no quantity, so that a stack of it counts as 0
    std::int32_t floor_height = 0;         ///< in millimetres
    ZoneIndex wire_zone = ZoneIndex::none;
    ZoneIndex hybrid_zone = ZoneIndex::none;  ///< under `dayz-1.29`, it takes the health of what is attached
    Health hybrid_health = 0;
    PartSet used_by;
    PartSet locked_by;
    Requirement required;
    Requirement required_with_partial_gate;
};

constexpr int level_pristine = 0;
constexpr int level_badly_damaged = 3;
constexpr int level_ruined = 4;

struct Zone {
    ZoneName name{};
    Hash key = 0;
    Health health = 0;
    std::array<Health, 5> level_tops{};
    PartSet namesakes;         ///< the parts of its name, in any case
    ByRules<PartSet> victims;  ///< the parts that its ruin destroys
    SlotIndex wire = SlotIndex::none;

    int level_at(Health left) const {
        int level = level_pristine;
        while (level < level_ruined && left <= level_tops[level + 1]) ++level;
        return level;
    }
};

struct StructureType {
    /// Keeps a pointer to `source`, and adds its names to `vocabulary`.
    StructureType(const StructureSpec& source, Vocabulary& vocabulary);

    const Part& operator[](PartIndex part) const { return element_at(parts, part); }
    const Slot& operator[](SlotIndex slot) const { return element_at(slots, slot); }
    const Zone& operator[](ZoneIndex zone) const { return element_at(zones, zone); }
    const PartSpec& spec_of(PartIndex part) const { return element_at(spec->parts, part); }

    /// The part of exactly this name, or `PartIndex::none`.
    PartIndex part_called(std::string_view name) const;

    /// In config order.
    std::vector<std::string> names_of(PartSet some) const;
    /// The parts that hold a gate up.
    PartSet frames() const { return PartSet::of(lower_frame) | PartSet::of(upper_frame); }

    /// The unbuilt parts that have all that they require, and nothing that they conflict with.
    PartSet ready_parts(PartSet built) const {
        PartSet hindered;
        for (std::size_t group = 0; group < hindered_by.size(); ++group)
            hindered |= hindered_by[group][built.group_of_four(group)];
        return all_parts - hindered;
    }

    /// The parts of the main part of this name, in any case.
    PartSet parts_under(std::string_view main_part) const;

    /// The parts that a client or a restart shows for these words.
    PartSet parts_in(const SyncWords& sync) const;

    const StructureSpec* spec;
    TypeIndex index;
    Hash key;
    Family family;
    ItemIndex kit;

    std::vector<Part> parts;
    std::vector<Slot> slots;  ///< those of `attachments[]` in order, then those that only materials name
    std::vector<Zone> zones;
    NameMap<PartName, PartIndex> part_named;
    NameMap<SlotName, SlotIndex> slot_named;
    NameMap<ZoneName, ZoneIndex> zone_named;

    PartSet all_parts;
    PartSet bases;
    std::vector<PartIndex> parts_by_id;
    /// For each group of four parts and each way that those can stand, the parts that this keeps from being built.
    /// A lookup for each group beats a scan of all parts' masks, even with vector instructions.
    std::vector<std::array<PartSet, 16>> hindered_by;
    std::array<PartSet, sync_id_max + 1> parts_with_id{};
    std::vector<std::pair<std::string_view, PartSet>> main_parts;
    PartIndex gate = PartIndex::none;
    PartIndex lower_frame = PartIndex::none;
    PartIndex upper_frame = PartIndex::none;
    SlotIndex lock_slot = SlotIndex::none;
    SlotIndex flag_slot = SlotIndex::none;
};

}  // namespace stockade
