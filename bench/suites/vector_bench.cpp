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

#include "base/assert.hpp"
#include "bench/suites/building_site.hpp"
#include "bench/suites/grid_workload.hpp"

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
        const auto built = halves_of(structure.built());
        const auto scan = [&](std::size_t first) {
            return HWY_DYNAMIC_DISPATCH(ready_parts)(&masks[first], built[0], built[1]);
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

/// A grid from which a third of the tiles are gone, and two ways to ask whether a tile connects to another in it.
class RuinedBlock {
public:
    explicit RuinedBlock(const GridWorkload& workload) : grid_(workload.filled_grid()) {
        for (const Label label : std::span(workload.removals).first(workload.removals.size() / 3)) grid_.remove(label);
    }

    bool connects_by_scalars(const Tile& tile) {
        return std::ranges::any_of(shape_of(tile).joints, [&](const Contact& joint) {
            bool found = false;
            for_each_shared(tile, joint, [&](Connectivity points) { found = found || enough_points(points); });
            return found;
        });
    }

    bool connects_by_vectors(const Tile& tile) {
        std::size_t count = 0;
        for (const Contact& joint : shape_of(tile).joints) {
            for_each_shared(tile, joint, [&](Connectivity points) { shared_[count++] = points; });
        }
        std::fill_n(&shared_[count], 16, 0);
        return HWY_DYNAMIC_DISPATCH(any_has_two_points)(shared_.data(), count);
    }

private:
    const Shape& shape_of(const Tile& tile) const {
        return shapes_[index_of(tile.type) * rotation_count + index_of(tile.rotation)];
    }

    template <class Visit>
    void for_each_shared(const Tile& tile, const Contact& joint, Visit visit) const {
        grid_.for_each_in(tile.cell + joint.step, [&](const Tile& other) {
            if (other.label != tile.label) visit(joint.mask & shape_of(other).points);
        });
    }

    Grid grid_;
    std::vector<Shape> shapes_ = compile_shapes(builtin_tiles());
    std::array<Connectivity, 256> shared_{};
};

template <bool (RuinedBlock::*Connects)(const Tile&)>
void neighbour_test(benchmark::State& state) {
    const GridWorkload workload(state);
    RuinedBlock block(workload);
    for (const Tile& tile : workload.tiles)
        STOCKADE_ASSERT(block.connects_by_vectors(tile) == block.connects_by_scalars(tile));
    while (state.KeepRunningBatch(std::ssize(workload.removals))) {
        for (const Label label : workload.removals)
            benchmark::DoNotOptimize((block.*Connects)(workload.tiles[index_of(label)]));
    }
}

BENCHMARK(vector_parts_scan);
BENCHMARK(scalar_parts_scan);
BENCHMARK(neighbour_test<&RuinedBlock::connects_by_vectors>)
    ->Name("vector_neighbour_test")
    ->Apply(block_of_49152_tiles);
BENCHMARK(neighbour_test<&RuinedBlock::connects_by_scalars>)
    ->Name("scalar_neighbour_test")
    ->Apply(block_of_49152_tiles);

}  // namespace
}  // namespace stockade
#endif
