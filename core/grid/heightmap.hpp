#pragma once

#include <cstdint>
#include <vector>

#include <boost/serialization/version.hpp>

#include "core/grid/cell_size.hpp"

namespace stockade {

constexpr std::int32_t heightmap_side_max = 4096;
constexpr std::int32_t heightmap_studs_default = 256;
constexpr std::int32_t heightmap_studs_max = 16'384;

/// The terrain of a grid world. With no pixels it is flat at height 0, and endless.
struct Heightmap {
    std::int32_t width = 0;  ///< pixels along x
    std::int32_t depth = 0;  ///< pixels along z
    /// Row by row, in 65,536ths of its height above its lowest level: a 16-bit pixel as it is, an 8-bit one times 256.
    std::vector<std::uint16_t> values;
    std::int32_t height_studs = heightmap_studs_default;  ///< half of it is below 0
    CellSize cell_size;                                   ///< of the content that is played on it

    bool operator==(const Heightmap&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned version) {
        archive & width & depth & values;
        if (version > 0) archive & height_studs & cell_size.width & cell_size.height;
    }
};

}  // namespace stockade

BOOST_CLASS_VERSION(stockade::Heightmap, 1)
