#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/xml.hpp"
#include "bench/gate/report.hpp"

namespace stockade::gate {
namespace {

// In pixels.
constexpr double plot_margin = 16;
constexpr double plot_top = 68;
constexpr double plot_width = 440;
constexpr double row_height = 24;
constexpr double letter_width = 7.3;  // of 12-pixel monospace
constexpr double outcome_width = 190;

std::string_view colour_of(RowOutcome outcome) {
    if (outcome == RowOutcome::slower) return "#c62828";
    if (outcome == RowOutcome::faster) return "#1565c0";
    return outcome == RowOutcome::inconclusive ? "#b26a00" : "#555";
}

/// A logarithmic axis with no change in its middle, so that twice and half as fast lie equally far out.
class RatioAxis {
public:
    RatioAxis(const Comparison& comparison, double left) : left_(left), reach_(2 * std::log1p(comparison.threshold)) {
        constexpr double reach_min = 0.01;
        reach_ = std::max(reach_, reach_min);
        for (const BenchmarkComparison& row : comparison.benchmarks) {
            if (!row.ratio) continue;
            // One wild interval runs off the edge, and does not squeeze the others into a dot.
            const double centre = std::abs(std::log(row.ratio->estimate));
            const double margin = std::min(std::log(row.ratio->high / row.ratio->estimate), 0.5);
            reach_ = std::max(reach_, 1.05 * (centre + margin));
        }
    }

    double x(double ratio) const {
        return left_ + plot_width * (std::clamp(std::log(ratio) / reach_, -1.0, 1.0) + 1) / 2;
    }
    /// The ratio at -1 (the left edge) to 1 (the right).
    double ratio_at(double position) const { return std::exp(position * reach_); }

private:
    double left_;
    double reach_;
};

std::string pixels(double value) { return fmt::format("{:.1f}", value); }

void draw_text(pugi::xml_node svg, double x, double y, std::string_view text, XmlAttributes style = {}) {
    add_attributes(add_element(svg, "text", {{"x", pixels(x)}, {"y", pixels(y)}}, text), style);
}

void draw_line(pugi::xml_node svg, double x1, double y1, double x2, double y2, XmlAttributes style) {
    add_attributes(add_element(svg, "path", {{"d", fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", x1, y1, x2, y2)}}),
                   style);
}

void draw_axis(pugi::xml_node svg, const RatioAxis& axis, double threshold, double bottom) {
    for (const double position : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
        const double x = axis.x(axis.ratio_at(position));
        draw_line(svg, x, plot_top, x, bottom, {{"stroke", position == 0 ? "#333" : "#e4e4e4"}});
        draw_text(svg, x, bottom + 16, format_change(axis.ratio_at(position)), {{"text-anchor", "middle"}});
    }
    const double limit = axis.x(1 + threshold);
    draw_line(svg, limit, plot_top, limit, bottom, {{"stroke", "#c62828"}, {"stroke-dasharray", "4 3"}});
    draw_text(svg, limit, plot_top - 5, "threshold", {{"text-anchor", "middle"}, {"fill", "#c62828"}});
}

void draw_row(pugi::xml_node svg, const BenchmarkComparison& row, const RatioAxis& axis, double y) {
    const std::string_view colour = colour_of(row.outcome);
    draw_text(svg, plot_margin, y + 4, row.name);
    std::string outcome(name_of(row.outcome));
    if (row.control) {
        draw_line(svg, axis.x(row.control->low), y + 6, axis.x(row.control->high), y + 6,
                  {{"stroke", "#aaa"}, {"stroke-width", "2"}, {"stroke-linecap", "round"}});
    }
    if (row.ratio) {
        draw_line(svg, axis.x(row.ratio->low), y, axis.x(row.ratio->high), y,
                  {{"stroke", colour}, {"stroke-width", "3"}});
        add_element(svg, "circle",
                    {{"cx", pixels(axis.x(row.ratio->estimate))}, {"cy", pixels(y)}, {"r", "4"}, {"fill", colour}});
        outcome = format_change(row.ratio->estimate) + " " + outcome;
    }
    draw_text(svg, axis.x(axis.ratio_at(1)) + plot_margin, y + 4, outcome, {{"fill", colour}});
}

}  // namespace

std::string to_svg(const Comparison& comparison) {
    std::size_t letters = 0;
    for (const BenchmarkComparison& row : comparison.benchmarks)
        letters = std::max(letters, printable(row.name).size());
    const double left = 2 * plot_margin + letter_width * static_cast<double>(letters);
    const double bottom = plot_top + row_height * static_cast<double>(comparison.benchmarks.size());
    const RatioAxis axis(comparison, left);

    const std::string width = fmt::format("{:.0f}", left + plot_width + outcome_width);
    const std::string height = fmt::format("{:.0f}", bottom + 52);
    pugi::xml_document document;
    const pugi::xml_node svg =
        add_element(document, "svg", {{"xmlns", "http://www.w3.org/2000/svg"}, {"width", width}, {"height", height}});
    add_attributes(svg, {{"viewBox", fmt::format("0 0 {} {}", width, height)},
                         {"font-family", "monospace"},
                         {"font-size", "12"},
                         {"fill", "#222"}});
    add_element(svg, "rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "#fff"}});
    draw_text(svg, plot_margin, 24, headline(comparison), {{"font-size", "14"}, {"font-weight", "bold"}});
    draw_text(svg, plot_margin, 42, method(comparison));
    draw_axis(svg, axis, comparison.threshold, bottom);
    double y = plot_top + row_height / 2;
    for (const BenchmarkComparison& row : comparison.benchmarks) {
        draw_row(svg, row, axis, y);
        y += row_height;
    }
    if (std::ranges::any_of(comparison.benchmarks, [](const auto& row) { return row.control.has_value(); })) {
        draw_text(svg, plot_margin, bottom + 40, "The thin grey bars are the base against itself.", {{"fill", "#555"}});
    }
    return xml_text(document);
}

}  // namespace stockade::gate
