// The results do not say whether a counter is for one iteration, a total over all of them, or a rate. So each is read
// in all three ways, and only the ways in which it is steadiest from one repetition to the next are believed.
#include "bench/gate/counters.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <ranges>
#include <span>

#include <fmt/core.h>

#include "base/assert.hpp"

namespace stockade::gate {
namespace {

using Reading = double (*)(const CounterSample&);

constexpr std::array<Reading, 3> readings = {[](const CounterSample& each) { return each.value; },
                                             [](const CounterSample& each) { return each.value / each.iterations; },
                                             [](const CounterSample& each) { return each.value * each.time; }};

struct Range {
    Range(std::span<const CounterSample> samples, Reading reading) {
        STOCKADE_ASSERT(!samples.empty());
        for (const CounterSample& each : samples) {
            least = std::min(least, reading(each));
            most = std::max(most, reading(each));
        }
    }

    double spread() const { return most == 0 ? 0 : (most - least) / most; }

    double least = std::numeric_limits<double>::infinity();
    double most = 0;
};

/// The costs that differ least, if every believable reading has changed in one direction by more than `threshold`.
std::optional<std::pair<double, double>> change_between(std::span<const CounterSample> base,
                                                        std::span<const CounterSample> candidate, double threshold) {
    constexpr double rounding = 1e-6;
    const auto spread = [&](Reading each) {
        return std::max(Range(base, each).spread(), Range(candidate, each).spread());
    };
    const double steadiest = std::ranges::min(readings | std::views::transform(spread));
    bool has_risen = true;
    bool has_fallen = true;
    std::optional<std::pair<double, double>> shown;
    for (const Reading reading : readings) {
        if (spread(reading) > steadiest + rounding) continue;
        const Range before(base, reading);
        const Range after(candidate, reading);
        has_risen = has_risen && after.least > before.most * (1 + threshold);
        has_fallen = has_fallen && after.most * (1 + threshold) < before.least;
        if (!shown) shown = has_risen ? std::pair(before.most, after.least) : std::pair(before.least, after.most);
    }
    return has_risen || has_fallen ? shown : std::nullopt;
}

}  // namespace

void append_to(Counters& counters, const Counters& more) {
    for (const auto& [name, samples] : more)
        counters[name].insert(counters[name].end(), samples.begin(), samples.end());
}

void compare_counters(const Selection& selection, const std::string& benchmark, const Counters& base,
                      const Counters& candidate) {
    for (const auto& [counter, before] : base) {
        const auto after = candidate.find(counter);
        if (after == candidate.end()) continue;
        BenchmarkComparison row = selection.row_for(fmt::format("{}: {}", benchmark, counter), Unit::count);
        const auto change = change_between(before, after->second, row.threshold);
        if (!change) continue;
        row.repetitions = std::min(before.size(), after->second.size());
        row.conclude_exactly(change->first, change->second);
        selection.add(std::move(row));
    }
}

}  // namespace stockade::gate
