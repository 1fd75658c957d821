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

std::string_view colour_of(Outcome outcome) {
    if (outcome == Outcome::slower) return "#c62828";
    if (outcome == Outcome::faster) return "#1565c0";
    return outcome == Outcome::inconclusive ? "#b26a00" : "#555";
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

std::string svg_text(double x, double y, std::string_view text, std::string_view attributes = "") {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, xml_text(text));
}

std::string svg_line(double x1, double y1, double x2, double y2, std::string_view attributes) {
    return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' {}/>\n", x1, y1, x2, y2, attributes);
}

std::string draw_axis(const RatioAxis& axis, double threshold, double bottom) {
    std::string svg;
    for (const double position : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
        const double x = axis.x(axis.ratio_at(position));
        svg += svg_line(x, plot_top, x, bottom, position == 0 ? "stroke='#333'" : "stroke='#e4e4e4'");
        svg += svg_text(x, bottom + 16, format_change(axis.ratio_at(position)), "text-anchor='middle'");
    }
    const double limit = axis.x(1 + threshold);
    return svg + svg_line(limit, plot_top, limit, bottom, "stroke='#c62828' stroke-dasharray='4 3'") +
           svg_text(limit, plot_top - 5, "threshold", "text-anchor='middle' fill='#c62828'");
}

std::string draw_row(const BenchmarkComparison& row, const RatioAxis& axis, double y) {
    const std::string_view colour = colour_of(row.outcome);
    std::string svg = svg_text(plot_margin, y + 4, row.name);
    std::string outcome(name_of(row.outcome));
    if (row.control) {
        svg += svg_line(axis.x(row.control->low), y + 6, axis.x(row.control->high), y + 6,
                        "stroke='#aaa' stroke-width='2' stroke-linecap='round'");
    }
    if (row.ratio) {
        svg += svg_line(axis.x(row.ratio->low), y, axis.x(row.ratio->high), y,
                        fmt::format("stroke='{}' stroke-width='3'", colour));
        svg +=
            fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='4' fill='{}'/>\n", axis.x(row.ratio->estimate), y, colour);
        outcome = format_change(row.ratio->estimate) + " " + outcome;
    }
    return svg + svg_text(axis.x(axis.ratio_at(1)) + plot_margin, y + 4, outcome, fmt::format("fill='{}'", colour));
}

}  // namespace

std::string to_svg(const Comparison& comparison) {
    std::size_t letters = 0;
    for (const BenchmarkComparison& row : comparison.benchmarks)
        letters = std::max(letters, printable(row.name).size());
    const double left = 2 * plot_margin + letter_width * static_cast<double>(letters);
    const double bottom = plot_top + row_height * static_cast<double>(comparison.benchmarks.size());
    const RatioAxis axis(comparison, left);

    std::string svg = fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0:.0f}' height='{1:.0f}' viewBox='0 0 {0:.0f} {1:.0f}' "
        "font-family='monospace' font-size='12' fill='#222'>\n<rect width='100%' height='100%' fill='#fff'/>\n",
        left + plot_width + outcome_width, bottom + 52);
    svg += svg_text(plot_margin, 24, headline(comparison), "font-size='14' font-weight='bold'");
    svg += svg_text(plot_margin, 42, method(comparison));
    svg += draw_axis(axis, comparison.threshold, bottom);
    double y = plot_top + row_height / 2;
    for (const BenchmarkComparison& row : comparison.benchmarks) {
        svg += draw_row(row, axis, y);
        y += row_height;
    }
    if (std::ranges::any_of(comparison.benchmarks, [](const auto& row) { return row.control.has_value(); })) {
        svg += svg_text(plot_margin, bottom + 40, "The thin grey bars are the base against itself.", "fill='#555'");
    }
    return svg + "</svg>\n";
}

}  // namespace stockade::gate
