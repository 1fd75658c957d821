#pragma once

#include <cstdint>
#include <vector>

namespace stockade {

constexpr std::int32_t heightmap_side_max = 4096;

/// The terrain of a grid world. With no pixels it is flat at height 0, and endless.
struct Heightmap {
    std::int32_t width = 0;  ///< pixels along x
    std::int32_t depth = 0;  ///< pixels along z
    /// Row by row, in 256ths of a stud above -128: a 16-bit pixel as it is, an 8-bit one times 256.
    std::vector<std::uint16_t> values;

    bool operator==(const Heightmap&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & width & depth & values;
    }
};

}  // namespace stockade
