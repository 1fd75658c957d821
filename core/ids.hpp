// The small numbers that stand for names, and the units of the simulation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "base/assert.hpp"

namespace stockade {

/// What an action calls a structure or a tile. The writer of the action chooses it, and may reuse it once it is free.
enum class Label : std::uint32_t {};
/// Labels index arrays, so they are bounded; 16 million things may stand at once.
constexpr std::uint32_t label_limit = 1U << 24;

// Positions in the tables of one Content.
enum class TypeIndex : std::uint16_t {};
enum class TileTypeIndex : std::uint16_t {};
enum class ItemIndex : std::uint16_t {};
enum class ToolIndex : std::uint16_t { none = 0xFFFF };

// Names that mean something to any structure type that has them. An action carries these, because only the world
// knows which type stands under its label. `unknown` is a name that no type has.
enum class PartName : std::uint16_t { unknown = 0xFFFF };
enum class SlotName : std::uint16_t { unknown = 0xFFFF };
enum class ZoneName : std::uint16_t { unknown = 0xFFFF };

// Users count players and clients from 1.
enum class PlayerIndex : std::uint8_t {};
enum class ClientIndex : std::uint8_t {};
constexpr std::size_t player_limit = 64;
constexpr std::size_t client_limit = 64;

// Positions within one structure type.
enum class PartIndex : std::uint8_t { none = 0xFF };  // config order, not the sync id
enum class SlotIndex : std::uint16_t { none = 0xFFFF };
enum class ZoneIndex : std::uint16_t { none = 0xFFFF };

template <class Id>
    requires std::is_enum_v<Id>
constexpr std::size_t index_of(Id id) {
    return static_cast<std::size_t>(id);
}

template <class Id>
    requires std::is_enum_v<Id>
constexpr Id id_at(std::size_t index) {
    return static_cast<Id>(index);
}

/// The element that an id stands for, which must be there.
template <class Elements, class Id>
constexpr auto& element_at(Elements& elements, Id id) {
    STOCKADE_DEBUG_ASSERT(index_of(id) < elements.size());
    return elements[index_of(id)];
}

/// Thousandths of a hit point.
using Health = std::int64_t;
constexpr Health hit_point = 1000;

using Milliseconds = std::int64_t;
constexpr Milliseconds never = 0x7FFF'FFFF'FFFF'FFFF;

/// The largest number that an action or a config may give, before it is scaled to thousandths.
constexpr std::int64_t number_max = 0x7FFF'FFFF;
/// Counts and the clock stop here, so that no sum of two overflows.
constexpr std::int64_t total_max = std::int64_t{1} << 60;

struct Cell {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t z = 0;

    bool operator==(const Cell&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & x & y & z;
    }
};

/// Quarter turns about the vertical; one maps (x, z) to (z, -x).
enum class Rotation : std::uint8_t { by_0, by_90, by_180, by_270 };
constexpr std::size_t rotation_count = 4;
constexpr std::int32_t degrees_of(Rotation rotation) { return 90 * static_cast<std::int32_t>(rotation); }

}  // namespace stockade
