#include "bench/gate/report.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/portable_path.hpp"
#include "base/text.hpp"

namespace stockade::gate {
namespace {

using TableRow = std::array<std::string, 7>;
enum TableColumn : std::size_t { name_column = 0, outcome_column = 6 };

TableRow table_heading() { return {"benchmark", "base", "new", "change", "interval", "A/A", "outcome"}; }

std::string format_cost(std::optional<double> cost, Unit unit) {
    if (!cost) return "";
    if (unit == Unit::instructions || (unit == Unit::count && *cost == std::round(*cost)))
        return fmt::format("{:.0f}", *cost);
    constexpr std::array times = {" ns", " us", " ms", " s"};
    std::size_t scale = 0;
    for (; unit == Unit::nanoseconds && *cost >= 999.5 && scale + 1 < times.size(); ++scale) *cost /= 1000;
    const char* const suffix = unit == Unit::nanoseconds ? times.at(scale) : (unit == Unit::factor ? "x" : "");
    return fmt::format("{:.{}f}{}", *cost, *cost < 9.995 ? 2 : (*cost < 99.95 ? 1 : 0), suffix);
}

std::string outcome_text(const BenchmarkComparison& row, double usual_threshold) {
    std::string text(name_of(row.outcome));
    if (!row.reason.empty()) text += ": " + printable(row.reason);
    if (row.threshold != usual_threshold) text += fmt::format(" (threshold {:g}%)", row.threshold * 100);
    return row.is_advisory ? text + " (decides nothing)" : text;
}

TableRow table_row(const BenchmarkComparison& row, const Comparison& comparison) {
    std::string change;
    if (row.base_cost > 0.0 && row.new_cost)
        change = format_change(row.ratio ? row.ratio->estimate : *row.new_cost / *row.base_cost);
    return {printable(row.name),
            format_cost(row.base_cost, row.unit),
            format_cost(row.new_cost, row.unit),
            change,
            row.ratio ? fmt::format("{} to {}", format_change(row.ratio->low), format_change(row.ratio->high)) : "",
            row.control ? format_change(row.control->estimate) : "",
            outcome_text(row, comparison.threshold)};
}

/// Exact counts have no interval and no control.
std::vector<std::size_t> figure_columns(const Comparison& comparison) {
    if (comparison.measure == Measure::work) return {1, 2, 3};
    return {1, 2, 3, 4, 5};
}

std::string rise_text(const Rise& rise, Unit unit) {
    std::string place = rise.in_new.file.empty() ? "" : ", " + with_portable_paths(rise.in_new.file);
    if (!place.empty() && rise.in_new.line > 0) place += fmt::format(":{}", rise.in_new.line);
    return printable(fmt::format("+{} in {}{}", format_cost(rise.amount(), unit), rise.function, place));
}

Json rise_to_json(const Rise& rise) {
    Json json = {{"function", rise.function}, {"base", rise.base_cost}, {"new", rise.in_new.cost}};
    if (!rise.in_new.file.empty()) json["file"] = with_portable_paths(rise.in_new.file);
    if (rise.in_new.line > 0) json["line"] = rise.in_new.line;
    return json;
}

/// Entities and not backslashes: they also stop a name from becoming a link or a mention.
std::string escape_markdown(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        const bool special = std::string_view(R"(\`*_[]<>|&~#@$!)").find(letter) != std::string_view::npos;
        escaped += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
    }
    return escaped;
}

std::string markdown_row(const TableRow& cells, const Comparison& comparison, const std::string& more = "") {
    std::string line = "| " + escape_markdown(cells[name_column]) + " |";
    for (const std::size_t column : figure_columns(comparison)) line += " " + escape_markdown(cells.at(column)) + " |";
    return fmt::format("{} {}{} |\n", line, escape_markdown(cells[outcome_column]), more);
}

Json interval_to_json(const std::optional<Interval>& interval) {
    if (!interval) return {};
    return {{"estimate", interval->estimate}, {"low", interval->low}, {"high", interval->high}};
}

Json cost_to_json(std::optional<double> cost) { return cost ? Json(*cost) : Json(); }

}  // namespace

std::string format_change(double ratio) {
    if (ratio >= 1000) return "over 1000x";
    // Adding zero turns the -0 of a tiny speed-up into 0.
    return fmt::format("{:+.1f}%", std::round((ratio - 1) * 1000) / 10 + 0.0);
}

std::string headline(const Comparison& comparison) {
    const bool has_one_threshold = std::ranges::all_of(
        comparison.benchmarks, [&](const BenchmarkComparison& row) { return row.threshold == comparison.threshold; });
    const std::string threshold =
        has_one_threshold ? fmt::format("{:g}%", comparison.threshold * 100) : "its threshold";
    const std::size_t open = comparison.count(RowOutcome::inconclusive);
    if (comparison.decision() == Decision::pass) return "Pass: no benchmark is slower by more than " + threshold;
    if (comparison.decision() == Decision::fail) {
        return fmt::format("Fail: {} slower by more than {}",
                           counted(comparison.count(RowOutcome::slower), "benchmark"), threshold);
    }
    if (open == 0) return "Inconclusive: no benchmark ran on both sides";
    return fmt::format("Inconclusive: a slowdown of {} is not ruled out in {}", threshold, counted(open, "benchmark"));
}

std::string method(const Comparison& comparison) {
    if (comparison.measure == Measure::instructions) {
        return "Instructions an iteration, counted by callgrind. An interval spans all runs.";
    }
    if (comparison.measure == Measure::work)
        return "The scripts' work for one action, or in one second. The count is exact.";
    return fmt::format("Time {}. The intervals hold together with {:g}% confidence.",
                       comparison.measure == Measure::requests ? "a request" : "an iteration",
                       100 * (1 - comparison_risk));
}

std::string to_text(const Comparison& comparison) {
    std::vector<TableRow> table = {table_heading()};
    for (const BenchmarkComparison& row : comparison.benchmarks) table.push_back(table_row(row, comparison));
    std::array<std::size_t, std::tuple_size_v<TableRow>> widths{};
    for (std::size_t column = 0; column < widths.size(); ++column) {
        for (const TableRow& cells : table) widths.at(column) = std::max(widths.at(column), cells.at(column).size());
    }

    std::string text = fmt::format("base: {}\nnew:  {}\n{}\n\n", printable(comparison.base_name),
                                   printable(comparison.new_name), method(comparison));
    for (std::size_t at = 0; at < table.size(); ++at) {
        const TableRow& cells = table[at];
        text += fmt::format("{:<{}}", cells[name_column], widths[name_column]);
        for (const std::size_t column : figure_columns(comparison))
            text += fmt::format("  {:>{}}", cells.at(column), widths.at(column));
        text += "  " + cells[outcome_column] + "\n";
        if (at == 0) continue;
        const BenchmarkComparison& row = comparison.benchmarks[at - 1];
        for (const Rise& rise : row.where) text += "    " + rise_text(rise, row.unit) + "\n";
    }
    text += "\n";
    for (const std::string& note : comparison.notes) text += printable(note) + "\n";
    return text + headline(comparison) + ".\n";
}

std::string to_markdown(const Comparison& comparison) {
    std::string notable;
    std::string unchanged;
    std::deque<BenchmarkComparison> rows = comparison.benchmarks;
    std::ranges::stable_sort(rows, {}, &BenchmarkComparison::outcome);
    for (const BenchmarkComparison& row : rows) {
        std::string where;
        for (const Rise& rise : row.where) where += "<br>" + escape_markdown(rise_text(rise, row.unit));
        (row.outcome == RowOutcome::unchanged ? unchanged : notable) +=
            markdown_row(table_row(row, comparison), comparison, where);
    }

    std::string heading = markdown_row(table_heading(), comparison) + "|---|";
    for (std::size_t count = figure_columns(comparison).size(); count > 0; --count) heading += "--:|";
    heading += "---|\n";
    std::string text = fmt::format("### {}\n\n{} against {}. {}\n\n", headline(comparison),
                                   escape_markdown(printable(comparison.new_name)),
                                   escape_markdown(printable(comparison.base_name)), method(comparison));
    for (const std::string& note : comparison.notes) text += "> " + escape_markdown(printable(note)) + "\n\n";
    if (!notable.empty()) text += heading + notable + "\n";
    if (!unchanged.empty()) {
        text += fmt::format("<details><summary>{} unchanged</summary>\n\n{}{}\n</details>\n",
                            counted(std::ranges::count(unchanged, '\n'), "benchmark"), heading, unchanged);
    }
    return text;
}

Json to_json(const Comparison& comparison) {
    Json benchmarks = Json::array();
    for (const BenchmarkComparison& row : comparison.benchmarks) {
        benchmarks.push_back({{"name", row.name},
                              {"outcome", name_of(row.outcome)},
                              {"reason", row.reason},
                              {"base", cost_to_json(row.base_cost)},
                              {"new", cost_to_json(row.new_cost)},
                              {"ratio", interval_to_json(row.ratio)},
                              {"control", interval_to_json(row.control)},
                              {"repetitions", row.repetitions},
                              {"unit", name_of(row.unit)},
                              {"threshold", row.threshold},
                              {"decides", !row.is_advisory}});
        for (const Rise& rise : row.where) benchmarks.back()["where"].push_back(rise_to_json(rise));
    }
    constexpr std::array decisions = {"pass", "fail", "inconclusive"};
    constexpr std::array units = {"nanoseconds", "instructions", "operations", "nanoseconds"};
    Json json = {{"decision", decisions.at(static_cast<std::size_t>(comparison.decision()))},
                 {"base", comparison.base_name},
                 {"new", comparison.new_name},
                 {"unit", units.at(static_cast<std::size_t>(comparison.measure))},
                 {"threshold", comparison.threshold},
                 {"notes", comparison.notes},
                 {"benchmarks", benchmarks}};
    if (comparison.games)
        json["games"] = {{"compared", comparison.games->compared}, {"left_out", comparison.games->left_out}};
    return json;
}

}  // namespace stockade::gate
