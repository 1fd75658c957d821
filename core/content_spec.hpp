// Resolved content: what configs and tile tables say once macros, inheritance and patches are applied.
//
// It is plain data with names, defects included. Readers produce it, logs embed it, lints and the reference model
// read it, and Content compiles it into masks.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <boost/serialization/version.hpp>

#include "base/input_error.hpp"
#include "core/grid/cell_size.hpp"
#include "core/ids.hpp"
#include "core/rules.hpp"

namespace stockade {

constexpr std::size_t parts_max = 128;

/// One entry of a part's `Materials`.
struct MaterialSpec {
    std::string item;  ///< the entry's `type`
    std::string slot;
    std::int32_t quantity = 0;
    bool lockable = false;
    SourceLocation where;

    bool operator==(const MaterialSpec&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & item & slot & quantity & lockable & where;
    }
};

/// A memory point of a model, in millimetres.
using ModelPoint = std::array<std::int32_t, 3>;

struct PartSpec {
    std::string name;
    std::string main_part;
    std::string display_name;  ///< as written, often a `$STR_` key
    std::int32_t id = 0;
    bool is_base = false;
    bool is_gate = false;
    bool show_on_init = false;
    std::vector<std::string> required;
    std::vector<std::string> conflicted;
    std::uint32_t build_tools = 0;      ///< `build_action_type`
    std::uint32_t dismantle_tools = 0;  ///< `dismantle_action_type`
    std::int32_t material_type = 0;
    std::vector<MaterialSpec> materials;
    std::vector<std::string> collision_points;  ///< `collision_data`; a box needs two
    std::vector<ModelPoint> collision_corners;  ///< where those two points are; empty without a model
    std::string platform_support;
    SourceLocation where;

    bool operator==(const PartSpec&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & name & main_part & display_name & id & is_base & is_gate & show_on_init & required & conflicted;
        archive & build_tools & dismantle_tools & material_type & materials;
        archive & collision_points & collision_corners & platform_support & where;
    }
};

/// One entry of a type's `attachments[]`.
struct SlotSpec {
    std::string name;
    std::string item;  ///< that of the type's first material that names the slot, else the stock item, else `name`
    std::int32_t stack_max = 0;  ///< no limit unless positive
    bool mountable = false;
    bool is_hybrid = false;         ///< `hybridAttachments[]` names it
    bool item_has_quantity = true;  ///< false for one that comes whole, such as a rope
    Health item_health = 0;         ///< 0 if it is unknown

    bool operator==(const SlotSpec&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned version) {
        archive & name & item & stack_max & mountable;
        if (version >= 1) archive & is_hybrid & item_has_quantity & item_health;
    }
};

/// One class of `GUIInventoryAttachmentsProps`.
struct SlotGroupSpec {
    std::string name;
    std::vector<std::string> slots;

    bool operator==(const SlotGroupSpec&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & name & slots;
    }
};

/// The top of each health level from pristine to ruined, in thousandths of the hit points, from 0 to 1000.
using HealthLevels = std::array<std::int32_t, 5>;
constexpr HealthLevels default_health_levels = {1000, 700, 500, 300, 0};

/// A damage zone. One with no positive hit points is left out.
struct ZoneSpec {
    std::string name;
    Health health = 0;  ///< at most number_max hit points
    std::vector<std::string> components;
    HealthLevels levels = default_health_levels;
    SourceLocation where;

    bool operator==(const ZoneSpec&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & name & health & components & levels & where;
    }
};

enum class Family : std::uint8_t { plain, fence, watchtower, shelter_site, territory_flag };

/// Parts, slots and zones are in config order. No two slots or zones share a name in any letter case, and no two
/// parts share an exact name.
struct StructureSpec {
    std::string name;
    Family family = Family::plain;
    std::string kit;
    std::vector<PartSpec> parts;
    std::vector<SlotSpec> slots;
    std::vector<SlotGroupSpec> groups;
    std::vector<ZoneSpec> zones;
    SourceLocation where;
    /// Of the rules for which it was resolved. An old log lacks what later rules ask, so it is played by its own.
    std::uint32_t revision = rules_revision;

    /// Whether the rules that were learnt by running the game's scripts apply.
    bool follows_scripts(RuleSet rules) const { return rules == RuleSet::dayz_1_29 && revision >= 2; }

    bool operator==(const StructureSpec&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned version) {
        archive & name & family & kit & parts & slots & groups & zones & where;
        if (version >= 1) archive & revision;
        if (version == 0) revision = 1;
    }
};

/// What a tool's script can offer to whoever holds it, as bits.
namespace tool_use {
enum : std::uint32_t { build = 1U << 0, dismantle = 1U << 1, destroy = 1U << 2, repair = 1U << 3 };
constexpr std::array<std::string_view, 4> names = {"build", "dismantle", "destroy", "repair"};
}  // namespace tool_use

struct ToolSpec {
    std::string name;
    std::uint32_t builds = 0;         ///< `build_action_type`
    std::uint32_t dismantles = 0;     ///< `dismantle_action_type`
    Health health = 100 * hit_point;  ///< positive
    std::uint32_t lacks = 0;          ///< the uses that its script is known not to offer

    bool offers(std::uint32_t use, RuleSet rules) const { return rules == RuleSet::standard || (lacks & use) == 0; }

    bool operator==(const ToolSpec&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned version) {
        archive & name & builds & dismantles & health;
        if (version >= 1) archive & lacks;
    }
};

struct TileSpec {
    std::string name;
    std::uint64_t occupancy = 0;                 ///< as written; bits out of range are a lint, and have no effect
    std::uint64_t connectivity = 0;              ///< as written, like `occupancy`
    std::array<std::int32_t, 3> asset_offset{};  ///< from the cell's centre, in thousandths of a stud
    std::int32_t starting_rotation = 0;          ///< of the asset, in degrees
    Health health = 100 * hit_point;             ///< positive
    SourceLocation where;
    CellSize cell_size;  ///< the same for every type of one content

    bool operator==(const TileSpec&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned version) {
        archive & name & occupancy & connectivity & asset_offset & starting_rotation & health & where;
        if (version > 0) archive & cell_size.width & cell_size.height;
    }
};

struct ContentSpec {
    std::vector<StructureSpec> structures;
    std::vector<ToolSpec> tools;
    std::vector<TileSpec> tiles;
    std::vector<std::string> declared_slots;  ///< every slot of `CfgSlots`, whether or not a type has it

    CellSize cell_size() const { return tiles.empty() ? CellSize{} : tiles.front().cell_size; }

    bool operator==(const ContentSpec&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & structures & tools & tiles & declared_slots;
    }
};

}  // namespace stockade

BOOST_CLASS_VERSION(stockade::TileSpec, 1)
BOOST_CLASS_VERSION(stockade::SlotSpec, 1)
BOOST_CLASS_VERSION(stockade::StructureSpec, 1)
BOOST_CLASS_VERSION(stockade::ToolSpec, 1)
