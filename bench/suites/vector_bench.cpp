// Would vector instructions pay? The two scans that could use them, with Highway's run-time dispatch and without.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/suites/vector_bench.cpp"
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4)
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#include <array>
#include <bit>

#include <benchmark/benchmark.h>

#include "bench/suites/building_site.hpp"
#include "bench/suites/grid_workload.hpp"
#include "core/assert.hpp"

HWY_BEFORE_NAMESPACE();
namespace stockade::HWY_NAMESPACE {
namespace lanes = hwy::HWY_NAMESPACE;

/// Of 64 parts, those whose masks allow them. `masks` has four rows of 128: required and conflicted, low and high.
std::uint64_t ready_parts(const std::uint64_t* masks, std::uint64_t low, std::uint64_t high) {
    const lanes::CappedTag<std::uint64_t, 8> tag;
    const auto built_low = lanes::Set(tag, low);
    const auto built_high = lanes::Set(tag, high);
    std::uint64_t ready = 0;
    for (std::size_t part = 0; part < 64; part += lanes::Lanes(tag)) {
        const auto row = [&](std::size_t index)
                             HWY_ATTR { return lanes::LoadU(tag, masks + index * parts_max + part); };
        const auto missing = lanes::Or(lanes::AndNot(built_low, row(0)), lanes::AndNot(built_high, row(1)));
        const auto clashing = lanes::Or(lanes::And(built_low, row(2)), lanes::And(built_high, row(3)));
        std::array<std::uint8_t, 8> bits{};
        lanes::StoreMaskBits(tag, lanes::Eq(lanes::Or(missing, clashing), lanes::Zero(tag)), bits.data());
        ready |= std::uint64_t{bits[0]} << part;
    }
    return ready;
}

/// Whether any of `count` masks, which are followed by 16 zeros, has two points.
bool any_has_two_points(const std::uint32_t* shared, std::size_t count) {
    const lanes::CappedTag<std::uint32_t, 16> tag;
    auto found = lanes::Zero(tag);
    for (std::size_t first = 0; first < count; first += lanes::Lanes(tag)) {
        const auto points = lanes::LoadU(tag, shared + first);
        found = lanes::Or(found, lanes::And(points, lanes::Sub(points, lanes::Set(tag, 1))));
    }
    return !lanes::AllTrue(tag, lanes::Eq(found, lanes::Zero(tag)));
}

}  // namespace stockade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stockade {
HWY_EXPORT(ready_parts);
HWY_EXPORT(any_has_two_points);

namespace {

std::array<std::uint64_t, 2> halves_of(PartSet parts) { return std::bit_cast<std::array<std::uint64_t, 2>>(parts); }

void vector_parts_scan(benchmark::State& state) {
    const BuildingSite& site = BuildingSite::shared();
    const StructureType& type = site.world.content().types().front();
    std::array<std::uint64_t, 4 * parts_max> masks{};
    for (const Part& part : type.parts) {
        for (std::size_t half = 0; half < 2; ++half) {
            masks[half * parts_max + index_of(part.index)] = halves_of(part.required.parts)[half];
            masks[(2 + half) * parts_max + index_of(part.index)] = halves_of(part.conflicted)[half];
        }
    }

    const auto ready = [&](const Structure& structure) {
        const auto [low, high] = halves_of(structure.built());
        const auto scan = [&, low = low, high = high](std::size_t first) {
            return HWY_DYNAMIC_DISPATCH(ready_parts)(&masks[first], low, high);
        };
        return (std::bit_cast<PartSet>(std::array{scan(0), scan(64)}) & type.all_parts) - structure.built();
    };
    for (const Structure& one : site.world.structures().all())
        STOCKADE_ASSERT(ready(one) == type.ready_parts(one.built()));
    while (state.KeepRunningBatch(std::ssize(site.samples))) {
        for (const Structure& structure : site.world.structures().all()) benchmark::DoNotOptimize(ready(structure));
    }
}

void scalar_parts_scan(benchmark::State& state) {
    const BuildingSite& site = BuildingSite::shared();

    while (state.KeepRunningBatch(std::ssize(site.samples))) {
        for (const Structure& one : site.world.structures().all())
            benchmark::DoNotOptimize(one.type().ready_parts(one.built()));
    }
}

/// Whether a tile connects to another, in a grid from which a third of the tiles are gone.
template <bool WithVectors>
void neighbour_test(benchmark::State& state) {
    const GridWorkload workload(state);
    Grid grid = workload.filled_grid();
    for (std::size_t index = 0; index < workload.removals.size() / 3; ++index) grid.remove(workload.removals[index]);
    std::vector<Shape> shapes;
    for (const TileSpec& type : builtin_tiles()) {
        for (std::size_t turns = 0; turns < rotation_count; ++turns)
            shapes.push_back(compile_shape(type, id_at<Rotation>(turns)));
    }
    const auto shape_of = [&](const Tile& tile) -> const Shape& {
        return shapes[index_of(tile.type) * rotation_count + index_of(tile.rotation)];
    };

    std::array<std::uint32_t, 256> shared{};
    const auto connects = [&](const Tile& tile) {
        std::size_t count = 0;
        bool found = false;
        for (const Contact& joint : shape_of(tile).joints) {
            grid.for_each_in(tile.cell + joint.step, [&](const Tile& other) {
                const std::uint32_t points = other.label == tile.label ? 0 : joint.mask & shape_of(other).points;
                if constexpr (WithVectors) shared[count++] = points;
                if constexpr (!WithVectors) found = found || enough_points(points);
            });
            if (found) return true;
        }
        if constexpr (WithVectors) std::fill_n(&shared[count], 16, 0);
        return WithVectors && HWY_DYNAMIC_DISPATCH(any_has_two_points)(shared.data(), count);
    };
    while (state.KeepRunningBatch(std::ssize(workload.removals))) {
        for (const Label label : workload.removals) benchmark::DoNotOptimize(connects(workload.tiles[index_of(label)]));
    }
}

BENCHMARK(vector_parts_scan);
BENCHMARK(scalar_parts_scan);
BENCHMARK(neighbour_test<true>)->Name("vector_neighbour_test")->Apply(block_of_49152_tiles);
BENCHMARK(neighbour_test<false>)->Name("scalar_neighbour_test")->Apply(block_of_49152_tiles);

}  // namespace
}  // namespace stockade
#endif
