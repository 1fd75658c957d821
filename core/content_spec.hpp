// Resolved content: what configs and tile tables say once macros, inheritance and patches are applied.
//
// It is plain data with names, defects included. Readers produce it, logs embed it, lints and the reference model
// read it, and Content compiles it into masks.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <boost/serialization/version.hpp>

#include "base/input_error.hpp"
#include "core/grid/cell_size.hpp"
#include "core/ids.hpp"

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

    bool operator==(const SlotSpec&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & name & item & stack_max & mountable;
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

    bool operator==(const StructureSpec&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & name & family & kit & parts & slots & groups & zones & where;
    }
};

struct ToolSpec {
    std::string name;
    std::uint32_t builds = 0;         ///< `build_action_type`
    std::uint32_t dismantles = 0;     ///< `dismantle_action_type`
    Health health = 100 * hit_point;  ///< positive

    bool operator==(const ToolSpec&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & name & builds & dismantles & health;
    }
};

struct TileSpec {
    std::string name;
    std::uint64_t occupancy = 0;                 ///< as written; bits out of range are a lint, and have no effect
    std::uint64_t connectivity = 0;              ///< likewise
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
