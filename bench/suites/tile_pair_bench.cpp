// Turning a tile, and testing it against another.
#include <random>
#include <vector>

#include <benchmark/benchmark.h>

#include "core/grid/builtin_tiles.hpp"
#include "core/grid/shape.hpp"

namespace stockade {
namespace {

/// A tile at the origin, and another in a cell where it could matter to it.
struct TilePair {
    std::size_t type = 0;
    Rotation rotation{};
    Contact contact;
    Occupancy other_occupancy = 0;
    Connectivity other_points = 0;
};

struct TilePairs {
    explicit TilePairs(std::vector<Contact> Shape::* contacts) {
        std::mt19937 random(1);
        while (masks.size() < count) {
            const std::size_t one = random() % shapes.size();
            const std::size_t other = random() % shapes.size();
            const Contact contact = (shapes[one].*contacts)[random() % (shapes[one].*contacts).size()];
            masks.push_back({one / rotation_count, id_at<Rotation>(one % rotation_count), contact,
                             shapes[other].occupancy, shapes[other].points});
        }
    }

    static constexpr std::size_t count = 4096;  // too many for a branch predictor to learn

    std::vector<Shape> shapes = compile_shapes(builtin_tiles());
    std::vector<TilePair> masks;
};

template <class Measure>
void for_each_pair(benchmark::State& state, std::vector<Contact> Shape::* contacts, Measure measure) {
    const TilePairs pairs(contacts);
    while (state.KeepRunningBatch(TilePairs::count)) {
        for (std::size_t i = 0; i < TilePairs::count; ++i) benchmark::DoNotOptimize(measure(pairs, i));
    }
}

/// Each rotation is compiled with the content, so turning is a look-up.
void tile_rotation(benchmark::State& state) {
    for_each_pair(state, &Shape::joints, [](const TilePairs& pairs, std::size_t i) {
        return pairs.shapes[pairs.masks[i].type * rotation_count + index_of(pairs.masks[i].rotation)].points;
    });
}

void tile_overlap(benchmark::State& state) {
    for_each_pair(state, &Shape::claims, [](const TilePairs& pairs, std::size_t i) {
        return (pairs.masks[i].contact.mask & pairs.masks[i].other_occupancy) != 0;
    });
}

void tile_two_points(benchmark::State& state) {
    for_each_pair(state, &Shape::joints, [](const TilePairs& pairs, std::size_t i) {
        return enough_points(pairs.masks[i].contact.mask & pairs.masks[i].other_points);
    });
}

BENCHMARK(tile_rotation);
BENCHMARK(tile_overlap);
BENCHMARK(tile_two_points);

}  // namespace
}  // namespace stockade
