// Games that are hard for collapse. Tiles are shot out of a large structure and put back, and nothing ever falls.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <string_view>
#include <vector>

#include "base/assert.hpp"
#include "core/grid/builtin_tiles.hpp"
#include "core/grid/grid.hpp"

namespace stockade {

class Siege {
public:
    /// A game has about `size` tiles, and `size` removals.
    using Maker = Siege (*)(std::int32_t size);

    /// Its two piers go by turns.
    static Siege bridge(std::int32_t size) {
        Siege siege;
        const Label near = siege.add_wall({0, 0, 0});
        for (std::int32_t x = 0; x < size; ++x) siege.add_floor({x, 1, 0});
        const std::array piers = {near, siege.add_wall({size - 1, 0, 0})};
        for (std::int32_t turn = 0; turn < size; ++turn) siege.replace(piers[turn % 2]);
        return siege;
    }

    /// A solid block, 16 cells high, whose two legs go by turns.
    static Siege legs(std::int32_t size) {
        Siege siege;
        const Label near = siege.add_wall({0, 0, 0});
        const auto side = static_cast<std::int32_t>(std::lround(std::sqrt(size / 48.0)));
        for (std::int32_t i = 0; i < side * side * 16; ++i) {
            const Cell cell{i % side, 1 + i / (side * side), i / side % side};
            siege.add_floor(cell);
            siege.add_wall(cell);
            siege.add_wall(cell, Rotation::by_90);
        }
        const std::array legs = {near, siege.add_wall({side - 1, 0, side - 1})};
        for (std::int32_t turn = 0; turn < size; ++turn) siege.replace(legs[turn % 2]);
        return siege;
    }

    /// A ring on one pier, cut on either side of it by turns.
    static Siege ring(std::int32_t size) {
        Siege siege = ring_on_a_pier(size / 4);
        const std::array cuts = {Label{4}, id_at<Label>(siege.tiles.size() - 3)};
        for (std::int32_t turn = 0; turn < size; ++turn) siege.replace(cuts[turn % 2]);
        return siege;
    }

    static Siege random_ring(std::int32_t size) {
        Siege siege = ring_on_a_pier(size / 4);
        std::mt19937 random(1);
        for (std::int32_t turn = 0; turn < size; ++turn)
            siege.replace(id_at<Label>(2 + random() % (siege.tiles.size() - 2)));
        return siege;
    }

    /// A ring with a wall along it, cut through at random. Nearly all of its spare connections are of no use.
    static Siege walled_ring(std::int32_t size) {
        const std::int32_t side = size / 8;
        Siege siege = ring_on_a_pier(side);
        for (std::int32_t x = 0; x <= side; ++x) siege.add_wall({x, 1, 0});
        for (std::int32_t x = 0; x <= side; ++x) siege.add_wall({x, 1, side});
        for (std::int32_t z = 1; z < side; ++z) siege.add_wall({0, 1, z}, Rotation::by_90);
        for (std::int32_t z = 1; z < side; ++z) siege.add_wall({side, 1, z}, Rotation::by_90);
        std::mt19937 random(1);
        for (std::int32_t turn = 0; turn < size / 2; ++turn) {
            const std::size_t x = 2 + random() % (side - 3);
            const bool is_far = random() % 2 == 0;
            const auto floor = id_at<Label>(1 + (is_far ? 3 * std::size_t(side) - x : x));
            const auto wall = id_at<Label>(1 + 4 * std::size_t(side) + (is_far ? side + 1 : 0) + x);
            siege.moves.insert(siege.moves.end(), {floor, wall, floor, wall});
        }
        return siege;
    }

    /// 64 rings, each on a pier of its own, cut at random. Each is so small that a plain search of it is quick.
    static Siege rings(std::int32_t size) {
        constexpr std::int32_t count = 64;
        const std::int32_t side = std::max(size / count / 8, 2);
        Siege siege;
        for (std::int32_t ring = 0; ring < count; ++ring) siege.add_ring({0, 0, ring * (side + 2)}, side);
        const std::size_t each = siege.tiles.size() / count;
        std::mt19937 random(1);
        for (std::int32_t turn = 0; turn < size; ++turn) {
            const std::size_t first = random() % count * each;
            siege.replace(id_at<Label>(first + 2 + random() % (each - 2)));
        }
        return siege;
    }

    /// Two rails on one pier, with a rung at each end of every bay of 500 tiles, cut at random.
    static Siege ladder(std::int32_t size) {
        constexpr std::int32_t bay = 248;
        const std::int32_t length = std::max(size / 500, 1) * bay;
        Siege siege;
        siege.add_wall({0, 0, 0});
        for (std::int32_t x = 0; x <= length; ++x) {
            for (std::int32_t z = 0; z <= 3; z += x % bay == 0 ? 1 : 3) siege.add_floor({x, 1, z});
        }
        std::mt19937 random(1);
        for (std::int32_t turn = 0; turn < size; ++turn)
            siege.replace(id_at<Label>(2 + random() % (siege.tiles.size() - 2)));
        return siege;
    }

    /// A deck two tiles wide gets local repairs, after each of its piers was replaced once.
    static Siege worn(std::int32_t size) {
        Siege siege;
        const Label near = siege.add_wall({0, 0, 0});
        for (std::int32_t i = 0; i < size / 2 * 2; ++i) siege.add_floor({i / 2, 1, i % 2});
        const Label far = siege.add_wall({size / 2 - 1, 0, 0});
        siege.replace(near);
        siege.replace(far);
        std::mt19937 random(1);
        for (std::int32_t turn = 2; turn < size; ++turn)
            siege.replace(id_at<Label>(3 + 2 * (random() % (size / 2 - 2))));
        return siege;
    }

    Grid built() const {
        Grid grid(builtin_tiles(), nullptr);
        for (const Tile& tile : tiles) play(grid, tile.label);
        return grid;
    }

    /// Removes the tile if it stands, and places it if not.
    void play(Grid& grid, Label label) const {
        const Tile& tile = tiles[index_of(label)];
        const Verdict verdict =
            grid.contains(label) ? grid.remove(label) : grid.place(label, tile.type, tile.cell, tile.rotation);
        STOCKADE_ASSERT(verdict == Verdict::accepted && grid.removed().size() <= 1);
    }

    std::size_t removals() const { return moves.size() / 2; }

    std::vector<Tile> tiles;   ///< in order of placement, labelled from 0
    std::vector<Label> moves;  ///< to `play`, once all are built

private:
    static Siege ring_on_a_pier(std::int32_t side) {
        Siege siege;
        siege.add_ring({0, 0, 0}, side);
        return siege;
    }

    void add_ring(Cell pier, std::int32_t side) {
        add_wall(pier);
        Cell cell = pier + Direction{0, 1, 0};
        for (const Direction along : {Direction{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}) {
            for (std::int32_t step = 0; step < side; ++step, cell = cell + along) add_floor(cell);
        }
    }

    Label add(TileTypeIndex type, Cell cell, Rotation rotation) {
        return tiles.emplace_back(Tile{id_at<Label>(tiles.size()), type, cell, rotation}).label;
    }
    Label add_wall(Cell cell, Rotation rotation = {}) { return add(TileTypeIndex{0}, cell, rotation); }
    Label add_floor(Cell cell) { return add(TileTypeIndex{1}, cell, {}); }
    void replace(Label label) { moves.insert(moves.end(), {label, label}); }
};

struct NamedSiege {
    std::string_view name;
    Siege::Maker make;
};

constexpr std::array<NamedSiege, 8> all_sieges = {{{"bridge", Siege::bridge},
                                                   {"legs", Siege::legs},
                                                   {"ring", Siege::ring},
                                                   {"worn", Siege::worn},
                                                   {"random_ring", Siege::random_ring},
                                                   {"walled_ring", Siege::walled_ring},
                                                   {"rings", Siege::rings},
                                                   {"ladder", Siege::ladder}}};

}  // namespace stockade
