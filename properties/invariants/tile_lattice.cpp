#include "properties/invariants/tile_lattice.hpp"

#include <algorithm>
#include <bit>

namespace stockade {
namespace {

constexpr std::uint64_t lattice_bit(std::int64_t x, std::int64_t y, std::int64_t z) {
    return std::uint64_t{1} << (25 * y + 5 * z + x);
}

constexpr std::uint64_t whole_lattice =
    std::uint64_t{0b111} * (1 + (1 << 5) + (1 << 10)) * (1 + (1ULL << 25) + (1ULL << 50));

}  // namespace

TileLattice::TileLattice(const WorldSetup& setup)
    : terrain_(setup.terrain),
      terrain_top_(terrain_ && !terrain_->values.empty() ? terrain_->height_studs * 8000 / terrain_->cell_size.height
                                                         : 0) {
    for (const TileSpec& type : setup.content->spec().tiles) {
        for (std::size_t turns = 0; turns < rotation_count; ++turns) {
            figures_.push_back(figure_for(plain_tile(type, {}, id_at<Rotation>(turns))));
        }
    }
}

bool TileLattice::is_grounded(const Tile& tile) const {
    int touching = 0;
    for (const PlainPoint& offset : figure_of(tile).points_lowest_first) {
        const PlainPoint point = moved_to(tile.cell, offset);
        if (point[1] > terrain_top_) break;
        if (static_cast<double>(point[1]) <= terrain_height(terrain_.get(), point) && ++touching == 2) return true;
    }
    return false;
}

TileLattice::Figure TileLattice::figure_for(const PlainTile& tile) {
    Figure figure{{tile.points.begin(), tile.points.end()}, {tile.occupied.begin(), tile.occupied.end()}};
    std::ranges::sort(figure.points_lowest_first, {}, [](const PlainPoint& point) { return point[1]; });
    for (const auto& [x, y, z] : tile.points) figure.points |= lattice_bit(x / 10, y / 8, z / 10);
    for (const auto& [x, y, z] : tile.occupied) {
        if (x % 10 == 0) {
            figure.faces |= lattice_bit(x / 10, y / 8, z / 10);
        } else {
            figure.octants |= lattice_bit(x / 10 * 2, y / 8 * 2, z / 10 * 2);
        }
    }
    figure.by_points = neighbours_sharing(figure.points, 2);
    figure.by_faces = neighbours_sharing(figure.faces, 1);
    if (figure.faces == 0) figure.by_faces.emplace_back();  // its own cell, for the octants
    return figure;
}

std::vector<TileLattice::Neighbour> TileLattice::neighbours_sharing(std::uint64_t lattice, int count_min) {
    std::vector<Neighbour> neighbours;
    for (int cell = 0; cell < 27; ++cell) {
        const auto along = [&](int place) { return static_cast<std::int8_t>(cell / place % 3 - 1); };
        const Direction step{along(1), along(9), along(3)};
        const int shift = 2 * (25 * step.y + 5 * step.z + step.x);
        const std::uint64_t shared = (shift < 0 ? lattice << -shift : lattice >> shift) & whole_lattice;
        if (std::popcount(shared) >= count_min) neighbours.push_back({step, shared});
    }
    return neighbours;
}

}  // namespace stockade
