#include "bench/gate/selection.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/input_error.hpp"

namespace stockade::gate {

Selection::Pattern::Pattern(std::string its_text) : text(std::move(its_text)) {
    try {
        regex_.assign(text.substr(text.starts_with('-') ? 1 : 0));
    } catch (const std::regex_error&) {
        throw InputError({}, fmt::format("\"{}\" is not a regular expression", text), "write one such as '^replay/'");
    }
}

Selection::Selection(Comparison& comparison, const GateOptions& options)
    : comparison_(comparison),
      filter_(options.filter.value_or("")),
      flaky_(options.flaky.begin(), options.flaky.end()) {
    for (const auto& [pattern, threshold] : options.own_thresholds) thresholds_.emplace_back(pattern, threshold);
}

BenchmarkComparison Selection::row_for(const std::string& name, Unit unit) const {
    BenchmarkComparison row{name, unit, comparison_.threshold};
    for (const auto& [pattern, threshold] : thresholds_) {
        if (pattern.matches(name)) row.threshold = threshold;
    }
    row.is_advisory = std::ranges::any_of(flaky_, [&](const Pattern& pattern) { return pattern.matches(name); });
    return row;
}

std::vector<BenchmarkComparison*> Selection::add_rows(std::span<const std::string> base_names,
                                                      std::span<const std::string> new_names, Unit unit) const {
    const std::set<std::string> in_base(base_names.begin(), base_names.end());
    const std::set<std::string> in_new(new_names.begin(), new_names.end());
    std::set<std::string> listed;
    std::vector<BenchmarkComparison*> common;
    for (const auto side : {base_names, new_names}) {
        for (const std::string& name : side) {
            if (!selects(name) || !listed.insert(name).second) continue;
            BenchmarkComparison& row = add(row_for(name, unit));
            if (in_base.contains(name) && in_new.contains(name)) {
                common.push_back(&row);
            } else {
                row.outcome = in_new.contains(name) ? RowOutcome::added : RowOutcome::removed;
            }
        }
    }
    if (!listed.empty()) return common;

    const std::string sides = fmt::format("neither {} nor {}", comparison_.base_name, comparison_.new_name);
    if (in_base.empty() && in_new.empty())
        throw InputError({}, sides + " has any benchmark", "give two Google Benchmark programs, or their JSON");
    throw InputError({}, fmt::format("{} has a benchmark that matches \"{}\"", sides, filter_.text),
                     fmt::format("choose some with --filter; one is named \"{}\"",
                                 in_base.empty() ? new_names.front() : base_names.front()));
}

}  // namespace stockade::gate
