#include "bench/gate/report.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace stockade::gate {
namespace {

using TableRow = std::array<std::string, 7>;
enum TableColumn : std::size_t { name_column = 0, outcome_column = 6 };

TableRow table_heading() { return {"benchmark", "base", "new", "change", "interval", "A/A", "outcome"}; }

std::string format_cost(std::optional<double> cost, Measure measure) {
    if (!cost) return "";
    if (measure == Measure::instructions) return fmt::format("{:.0f}", *cost);
    constexpr std::array units = {"ns", "us", "ms", "s"};
    std::size_t unit = 0;
    for (; *cost >= 999.5 && unit + 1 < units.size(); ++unit) *cost /= 1000;
    return fmt::format("{:.{}f} {}", *cost, *cost < 9.995 ? 2 : (*cost < 99.95 ? 1 : 0), units.at(unit));
}

TableRow table_row(const BenchmarkComparison& row, Measure measure) {
    std::string change;
    if (row.base_cost && row.new_cost)
        change = format_change(row.ratio ? row.ratio->estimate : *row.new_cost / *row.base_cost);
    return {printable(row.name),
            format_cost(row.base_cost, measure),
            format_cost(row.new_cost, measure),
            change,
            row.ratio ? fmt::format("{} to {}", format_change(row.ratio->low), format_change(row.ratio->high)) : "",
            row.control ? format_change(row.control->estimate) : "",
            fmt::format("{}{}{}", name_of(row.outcome), row.reason.empty() ? "" : ": ", printable(row.reason))};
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

std::string markdown_row(const TableRow& cells) {
    std::string line = "|";
    for (const std::string& cell : cells) line += " " + escape_markdown(cell) + " |";
    return line + "\n";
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
    const std::string threshold = fmt::format("{:g}%", comparison.threshold * 100);
    const std::size_t open = comparison.count(Outcome::inconclusive);
    if (comparison.decision() == Decision::pass) return "Pass: no benchmark is slower by more than " + threshold;
    if (comparison.decision() == Decision::fail) {
        return fmt::format("Fail: {} slower by more than {}", counted(comparison.count(Outcome::slower), "benchmark"),
                           threshold);
    }
    if (open == 0) return "Inconclusive: no benchmark ran on both sides";
    return fmt::format("Inconclusive: a slowdown of {} is not ruled out in {}", threshold, counted(open, "benchmark"));
}

std::string method(const Comparison& comparison) {
    if (comparison.measure == Measure::instructions) {
        return "Instructions an iteration, counted by callgrind. An interval spans all runs.";
    }
    return fmt::format("Time an iteration. The intervals hold together with {:g}% confidence.",
                       100 * (1 - comparison_risk));
}

std::string to_text(const Comparison& comparison) {
    std::vector<TableRow> table = {table_heading()};
    for (const BenchmarkComparison& row : comparison.benchmarks) table.push_back(table_row(row, comparison.measure));
    std::array<std::size_t, std::tuple_size_v<TableRow>> widths{};
    for (std::size_t column = 0; column < widths.size(); ++column) {
        for (const TableRow& cells : table) widths.at(column) = std::max(widths.at(column), cells.at(column).size());
    }

    std::string text = fmt::format("base: {}\nnew:  {}\n{}\n\n", printable(comparison.base_name),
                                   printable(comparison.new_name), method(comparison));
    for (const TableRow& cells : table) {
        text += fmt::format("{:<{}}", cells[name_column], widths[name_column]);
        for (std::size_t column = name_column + 1; column < outcome_column; ++column) {
            text += fmt::format("  {:>{}}", cells.at(column), widths.at(column));
        }
        text += "  " + cells[outcome_column] + "\n";
    }
    text += "\n";
    for (const std::string& note : comparison.notes) text += printable(note) + "\n";
    return text + headline(comparison) + ".\n";
}

std::string to_markdown(const Comparison& comparison) {
    std::string notable;
    std::string unchanged;
    std::vector<BenchmarkComparison> rows = comparison.benchmarks;
    std::ranges::stable_sort(rows, {}, &BenchmarkComparison::outcome);
    for (const BenchmarkComparison& row : rows) {
        (row.outcome == Outcome::unchanged ? unchanged : notable) += markdown_row(table_row(row, comparison.measure));
    }

    const std::string heading = markdown_row(table_heading()) + "|---|--:|--:|--:|--:|--:|---|\n";
    std::string text = fmt::format("### {}\n\n{} against {}. {}\n\n", headline(comparison),
                                   escape_markdown(printable(comparison.new_name)),
                                   escape_markdown(printable(comparison.base_name)), method(comparison));
    for (const std::string& note : comparison.notes) text += "> " + escape_markdown(printable(note)) + "\n\n";
    if (!notable.empty()) text += heading + notable + "\n";
    if (!unchanged.empty()) {
        text += fmt::format("<details><summary>{} unchanged</summary>\n\n{}{}\n</details>\n",
                            counted(comparison.count(Outcome::unchanged), "benchmark"), heading, unchanged);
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
                              {"repetitions", row.repetitions}});
    }
    constexpr std::array decisions = {"pass", "fail", "inconclusive"};
    return {{"decision", decisions.at(static_cast<std::size_t>(comparison.decision()))},
            {"base", comparison.base_name},
            {"new", comparison.new_name},
            {"unit", comparison.measure == Measure::time ? "nanoseconds" : "instructions"},
            {"threshold", comparison.threshold},
            {"notes", comparison.notes},
            {"benchmarks", benchmarks}};
}

}  // namespace stockade::gate
