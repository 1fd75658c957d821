#pragma once

#include <cstdint>

namespace stockade {

constexpr std::int32_t cell_side_studs_max = 2048;

/// In thousandths of a stud. A cell is as deep as it is wide, so that a tile can turn in it.
struct CellSize {
    std::int32_t width = 20'000;
    std::int32_t height = 16'000;

    constexpr bool is_in_range() const {
        const auto fits = [](std::int32_t side) { return side >= 10 && side <= cell_side_studs_max * 1000; };
        return fits(width) && fits(height);
    }

    bool operator==(const CellSize&) const = default;
};

}  // namespace stockade
