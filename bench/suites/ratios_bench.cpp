#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "bench/suites/ratios.hpp"

namespace stockade {
namespace {

enum class Sense : std::uint8_t { faster, as_long };

struct Ratio {
    std::string_view title;
    std::string ours;
    std::string baseline;
    Sense sense = Sense::faster;
    double target = 0;  ///< at least so many times faster, or at most so many times as long; 0 for none
};

std::vector<Ratio> all_ratios() {
    const auto block = [](std::string_view name, int side, int height = 16) {
        return fmt::format("{}/side:{}/height:{}", name, side, height);
    };
    const auto beside_plain = [](std::string_view title, const std::string& name) {
        return Ratio{title, name, name + "_plain"};
    };
    const auto import_at = [](std::string_view title, int one_in) {
        return Ratio{title, fmt::format("import_admin_log/building_one_in:{}", one_in),
                     fmt::format("import_admin_log_grep/building_one_in:{}", one_in), Sense::as_long, 5};
    };
    return {
        {"Campaign on 2 jobs, against 1", "campaign/jobs:2", "campaign/jobs:1", Sense::faster, 1.8},
        beside_plain("Sync bit set and cleared, against a set of ids", "sync_set"),
        beside_plain("Sync bit tested, against a set of names", "sync_test"),
        beside_plain("Sync words packed, against the plain model", "sync_pack"),
        beside_plain("Sync words unpacked, against the plain model", "sync_unpack"),
        beside_plain("Judging a build, against the plain model", "build_verdict"),
        beside_plain("Buildable set of 93 parts, against the plain model", "buildable_set"),
        beside_plain("Cascade, against the plain model", "cascade"),
        {"Hashing a structure, against from scratch", "structure_hash", "structure_hash_from_scratch"},
        {"Saving, against `binary_oarchive`", "save_write", "save_write_boost"},
        {"Loading, against `binary_iarchive`", "save_read", "save_read_boost"},
        beside_plain("Tile rotation, against point by point", "tile_rotation"),
        beside_plain("Tile overlap, against point by point", "tile_overlap"),
        beside_plain("Two-point test, against point by point", "tile_two_points"),
        {"Placing among 1,200 tiles, against the plain grid", block("grid_place", 5), block("grid_place_plain", 5)},
        {"Removing among 49,152 tiles, against a search from each neighbour", block("grid_remove", 32),
         block("grid_remove_by_neighbour_search", 32), Sense::faster, 100},
        {"Removing among 49,152 tiles, against Boost.Graph from scratch", block("grid_remove", 32),
         block("grid_remove_by_recomputation", 32)},
        {"Removing from a thin tower, against a search from each neighbour", block("grid_remove", 4, 256),
         block("grid_remove_by_neighbour_search", 4, 256)},
        {"Placing among 1,000,000 tiles, against 100,000", block("grid_place", 145), block("grid_place", 46),
         Sense::as_long, 3},
        {"Removing among 1,000,000 tiles, against 100,000", block("grid_remove", 145), block("grid_remove", 46),
         Sense::as_long, 3},
        {"A checked action among 1,000,000 tiles, against 100,000", block("grid_replay_checked", 145),
         block("grid_replay_checked", 46), Sense::as_long},
        {"Recording, against applying and hashing", "replay/stlog/record/1", "replay/stlog/apply_and_hash/1",
         Sense::as_long, 2},
        {"Verified replay, against applying and hashing", "replay/stlog/verify/1", "replay/stlog/apply_and_hash/1",
         Sense::as_long, 2},
        {"A replayed action in 10× the log", "long/stlog/verify/10", "replay/stlog/verify/1", Sense::as_long},
        {"A 250 kB config, against nlohmann-json", "config_parse/kB:250", "config_parse_as_json/kB:250", Sense::faster,
         1},
        {"A config 10× that size", "config_parse/kB:2500", "config_parse/kB:250", Sense::as_long},
        import_at("Importing, against `grep -c`: 1 building line in 1,000", 1000),
        import_at("Importing, against `grep -c`: 1 in 100", 100),
        import_at("Importing, against `grep -c`: 1 in 10", 10),
    };
}

/// Collects seconds by the clock: for an item where a benchmark counts those, and otherwise for an iteration.
class TimeCollector : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration || run.real_accumulated_time <= 0) continue;
            const auto items = run.counters.find("items_per_second");
            const std::string& arguments = run.run_name.args;
            times_[run.run_name.function_name + (arguments.empty() ? "" : "/") + arguments].push_back(
                items != run.counters.end() ? 1 / items->second.value
                                            : run.real_accumulated_time / static_cast<double>(run.iterations));
        }
    }

    /// 0 if it did not run.
    double median(const std::string& name) {
        std::vector<double>& times = times_[name];
        std::ranges::sort(times);
        return times.empty() ? 0 : times[times.size() / 2];
    }

private:
    std::map<std::string, std::vector<double>> times_;
};

std::string three_figures(double value) { return fmt::format("{:.{}f}", value, value < 10 ? 2 : value < 100 ? 1 : 0); }

std::string duration_text(double seconds) {
    if (seconds < 1e-6) return three_figures(seconds * 1e9) + " ns";
    return seconds < 1e-3 ? three_figures(seconds * 1e6) + " µs" : three_figures(seconds * 1e3) + " ms";
}

std::string row_text(const Ratio& row, double ours, double baseline) {
    const bool is_speed = row.sense == Sense::faster;
    const double ratio = is_speed ? baseline / ours : ours / baseline;
    const bool is_met = is_speed ? ratio >= row.target : ratio <= row.target;
    const std::string target =
        row.target == 0 ? "" : fmt::format("{} {}×{}", is_speed ? "≥" : "≤", row.target, is_met ? "" : ", **missed**");
    return fmt::format("| {} | {} | {} | {}× as {} | {} |", row.title, duration_text(ours), duration_text(baseline),
                       three_figures(ratio), is_speed ? "fast" : "long", target);
}

}  // namespace

bool print_ratios(const std::string& wanted) {
    std::vector<Ratio> rows = all_ratios();
    std::erase_if(rows, [&](const Ratio& row) { return row.title.find(wanted) == std::string_view::npos; });
    std::set<std::string> names;
    for (const Ratio& row : rows) names.insert({row.ours, row.baseline});
    TimeCollector times;
    benchmark::RunSpecifiedBenchmarks(&times, fmt::format("^({})(/real_time|/manual_time)?$", fmt::join(names, "|")));

    bool all_ran = !rows.empty();
    fmt::print("| What | Time | Baseline | Ratio | Target |\n|---|--:|--:|--:|---|\n");
    for (const Ratio& row : rows) {
        const double ours = times.median(row.ours);
        const double baseline = times.median(row.baseline);
        all_ran = all_ran && ours > 0 && baseline > 0;
        fmt::print("{}\n", ours > 0 && baseline > 0 ? row_text(row, ours, baseline)
                                                    : fmt::format("| {} | did not run |", row.title));
    }
    return all_ran;
}

}  // namespace stockade
