// The tables of docs/developing/performance.md.
#include <set>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "base/platform.hpp"
#include "bench/suites/measurements.hpp"
#include "bench/suites/ratios.hpp"
#include "testing/siege.hpp"

namespace stockade {
namespace {

enum class Sense : std::uint8_t { faster, as_long };

/// The baseline is what a competent engineer would write, or a limit. The reference model is neither.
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
    std::vector<Ratio> ratios = {
        {"A checked action, against a bare one", "campaign_actions_checked", "campaign_actions_bare", Sense::as_long,
         3},
        {"The same with generating it: the default campaign", "campaign", "campaign_actions_bare", Sense::as_long},
        {"A line to a trivial outside engine, against `cat`", "engine_campaign", "engine_lines_through_cat",
         Sense::as_long, 2},
        {"A checked action in process, against through a pipe", "towers_in_process", "towers_through_a_pipe",
         Sense::faster, 10},
        {"An action of a Roblox campaign, against its scripts alone", "roblox_campaign", "roblox_scripts_alone",
         Sense::as_long, 3},
        {"Hashing a structure, against from scratch", "structure_hash", "structure_hash_from_scratch"},
        {"Saving, against `binary_oarchive`", "save_write", "save_write_boost"},
        {"Loading, against `binary_iarchive`", "save_read", "save_read_boost"},
        {"Removing among 49,152 tiles, against a fair search", block("grid_remove", 32),
         block("grid_remove_by_fair_search", 32), Sense::faster, 1},
        {"Removing from a thin tower, against a fair search", block("grid_remove", 4, 256),
         block("grid_remove_by_fair_search", 4, 256), Sense::faster, 1},
        {"Placing among 1,000,000 tiles, against 100,000", block("grid_place", 145), block("grid_place", 46),
         Sense::as_long, 3},
        {"Removing among 1,000,000 tiles, against 100,000", block("grid_remove", 145), block("grid_remove", 46),
         Sense::as_long, 3},
        {"A checked action among 1,000,000 tiles, against 100,000", block("grid_replay_checked", 145),
         block("grid_replay_checked", 46), Sense::as_long},
        {"A host's placement among 49,152 tiles, against the core's", block("place_as_host", 32),
         block("place_in_core", 32), Sense::as_long, 2},
        {"A host's placement among 1,000,000 tiles, against the core's", block("place_as_host", 145),
         block("place_in_core", 145), Sense::as_long, 2},
        {"Recording, against applying and hashing", "replay/stlog/record/1", "replay/stlog/apply_and_hash/1",
         Sense::as_long, 2},
        {"Verified replay, against applying and hashing", "replay/stlog/verify/1", "replay/stlog/apply_and_hash/1",
         Sense::as_long, 2},
        {"A replayed action in 10× the log", "long/stlog/verify/10", "replay/stlog/verify/1", Sense::as_long},
        {"A 250 kB config, against nlohmann-json", "config_parse/kB:250", "config_parse_as_json/kB:250", Sense::faster,
         1},
        {"A config 10× that size", "config_parse/kB:2500", "config_parse/kB:250", Sense::as_long},
        {"`check` of 60 types of 40 parts, against `catalog`", "run_on_pack/check", "run_on_pack/catalog",
         Sense::as_long, 25},
    };
    if (environment_variable("STOCKADE_GAME") == nullptr) return ratios;
    ratios.push_back({"An action on the game's scripts, against the core", "scripts_fence_campaign",
                      "scripts_fence_campaign_on_the_core", Sense::as_long, 130});
    ratios.push_back(
        {"Loading the game's scripts, against `cat`", "scripts_load", "scripts_read_by_cat", Sense::as_long, 50});
    return ratios;
}

struct Figure {
    std::string_view title;
    std::string benchmark;
};

std::vector<Figure> all_figures() {
    return {
        {"Campaign: an action, with the reference model", "campaign_with_reference"},
        {"Campaign: an action on 2 jobs, by the clock", "campaign_on_two_jobs"},
        {"Bitmasks: a sync bit set and cleared", "sync_set"},
        {"Bitmasks: a sync bit tested", "sync_test"},
        {"Bitmasks: sync words packed", "sync_pack"},
        {"Bitmasks: sync words unpacked", "sync_unpack"},
        {"Bitmasks: judging a build", "build_verdict"},
        {"Bitmasks: the buildable set of 93 parts", "buildable_set"},
        {"Bitmasks: a cascade", "cascade"},
        {"Bitmasks: a tile turned", "tile_rotation"},
        {"Bitmasks: tile overlap", "tile_overlap"},
        {"Bitmasks: the two-point test", "tile_two_points"},
        {"Importing 125 MB, with 1 building line in 1,000", "import_admin_log/building_one_in:1000"},
        {"Importing 125 MB, with 1 in 100", "import_admin_log/building_one_in:100"},
        {"Importing 125 MB, with 1 in 10", "import_admin_log/building_one_in:10"},
    };
}

/// The benchmarks behind one row of worst cases.
struct SiegeRow {
    explicit SiegeRow(std::string_view its_name) : title(fmt::format("Siege: {}", its_name)), name(its_name) {}

    std::string at(std::string_view way, int tiles) const { return fmt::format("{}/{}/tiles:{}", way, name, tiles); }

    std::string title;
    std::string_view name;
    std::string small = at("siege", 10'000);
    std::string large = at("siege", 100'000);
    std::string search = at("siege_by_fair_search", 100'000);
    std::string small_checked = at("siege_checked", 10'000);
    std::string large_checked = at("siege_checked", 100'000);
};

std::string three_figures(double value) { return fmt::format("{:.{}f}", value, value < 10 ? 2 : value < 100 ? 1 : 0); }

std::string duration_text(double seconds) {
    if (seconds < 1e-6) return three_figures(seconds * 1e9) + " ns";
    return seconds < 1e-3 ? three_figures(seconds * 1e6) + " µs" : three_figures(seconds * 1e3) + " ms";
}

std::string row_text(const Ratio& row, Measurements& measured) {
    const double ours = measured.seconds(row.ours);
    const double baseline = measured.seconds(row.baseline);
    if (ours == 0 || baseline == 0) return fmt::format("| {} | did not run |", row.title);
    const bool is_speed = row.sense == Sense::faster;
    const double ratio = is_speed ? baseline / ours : ours / baseline;
    const bool is_met = is_speed ? ratio >= row.target : ratio <= row.target;
    const std::string target =
        row.target == 0 ? "" : fmt::format("{} {}×{}", is_speed ? "≥" : "≤", row.target, is_met ? "" : ", **missed**");
    return fmt::format("| {} | {} | {} | {}× as {} | {} |", row.title, duration_text(ours), duration_text(baseline),
                       three_figures(ratio), is_speed ? "fast" : "long", target);
}

std::string row_text(const Figure& row, Measurements& measured) {
    const double seconds = measured.seconds(row.benchmark);
    return fmt::format("| {} | {} |", row.title, seconds == 0 ? "did not run" : duration_text(seconds));
}

std::string row_text(const SiegeRow& row, Measurements& measured) {
    const auto growth = [&](const std::string& small, const std::string& large) {
        constexpr double growth_max = 3;
        const double ratio = measured.seconds(large) / measured.seconds(small);
        return fmt::format("{}×{}", three_figures(ratio), ratio <= growth_max ? "" : ", **missed**");
    };
    return fmt::format(
        "| {} | {} | {} | {} | {} | {} | {} | {:.0f} |", row.title, duration_text(measured.seconds(row.large)),
        growth(row.small, row.large), growth(row.small_checked, row.large_checked),
        duration_text(measured.seconds(row.search)), duration_text(measured.counter(row.large, "worst_seconds")),
        duration_text(measured.counter(row.search, "worst_seconds")), measured.counter(row.large, "bytes_per_tile"));
}

template <class Row>
std::vector<Row> rows_that_mention(std::string_view text, std::vector<Row> rows) {
    std::erase_if(rows, [&](const Row& row) { return row.title.find(text) == std::string::npos; });
    return rows;
}

template <class Row>
void print_table(std::string_view heading, const std::vector<Row>& rows, Measurements& measured) {
    if (rows.empty()) return;
    fmt::print("{}\n", heading);
    for (const Row& row : rows) fmt::print("{}\n", row_text(row, measured));
    fmt::print("\n");
}

}  // namespace

bool print_ratios(const std::string& wanted) {
    std::vector<SiegeRow> sieges;
    sieges.reserve(all_sieges.size());
    for (const NamedSiege& siege : all_sieges) sieges.emplace_back(siege.name);
    sieges = rows_that_mention(wanted, sieges);
    const std::vector<Ratio> ratios = rows_that_mention(wanted, all_ratios());
    const std::vector<Figure> figures = rows_that_mention(wanted, all_figures());

    std::set<std::string> names;
    for (const Ratio& row : ratios) names.insert({row.ours, row.baseline});
    for (const Figure& row : figures) names.insert(row.benchmark);
    for (const SiegeRow& row : sieges)
        names.insert({row.small, row.large, row.search, row.small_checked, row.large_checked});
    Measurements measured(names);

    print_table("| What | Time | Baseline | Ratio | Target |\n|---|--:|--:|--:|---|", ratios, measured);
    print_table("| What | Time |\n|---|--:|", figures, measured);
    print_table(
        "| Game | Mean | Growth | Growth, checked | Fair search | Worst | Fair search's worst | Bytes a tile |\n"
        "|---|--:|--:|--:|--:|--:|--:|--:|",
        sieges, measured);
    return !names.empty() && measured.all_ran();
}

}  // namespace stockade
