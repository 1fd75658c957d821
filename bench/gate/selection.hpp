// Which rows are compared, and how strictly.
#pragma once

#include <regex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bench/gate/options.hpp"

namespace stockade::gate {

class Selection {
public:
    /// Throws InputError if a pattern is no regular expression.
    Selection(Comparison& comparison, const GateOptions& options);

    bool selects(const std::string& name) const { return filter_.matches(name); }
    /// With the threshold that the options give to its name.
    BenchmarkComparison row_for(const std::string& name, Unit unit) const;
    BenchmarkComparison& add(BenchmarkComparison row) const {
        return comparison_.benchmarks.emplace_back(std::move(row));
    }
    /// Adds a row for each name that is selected, the base's first, and marks those that only one side has. Returns the
    /// rows that are left to compare. Selecting nothing is an InputError.
    std::vector<BenchmarkComparison*> add_rows(std::span<const std::string> base_names,
                                               std::span<const std::string> new_names, Unit unit) const;

private:
    class Pattern {
    public:
        explicit Pattern(std::string its_text);
        bool matches(const std::string& name) const { return std::regex_search(name, regex_) != text.starts_with('-'); }

        std::string text;

    private:
        std::regex regex_;
    };

    Comparison& comparison_;
    Pattern filter_;
    std::vector<std::pair<Pattern, double>> thresholds_;
    std::vector<Pattern> flaky_;
};

}  // namespace stockade::gate
