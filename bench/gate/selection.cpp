#include "bench/gate/selection.hpp"

#include <regex>
#include <set>

#include <fmt/core.h>

#include "base/input_error.hpp"

namespace stockade::gate {
namespace {

class NameFilter {
public:
    explicit NameFilter(const std::string& filter) : inverted_(filter.starts_with('-')) {
        try {
            pattern_.assign(filter.substr(inverted_ ? 1 : 0));
        } catch (const std::regex_error&) {
            throw InputError({}, fmt::format("the filter \"{}\" is not a regular expression", filter),
                             "write one such as '^replay/'");
        }
    }

    bool selects(const std::string& name) const { return std::regex_search(name, pattern_) != inverted_; }

private:
    bool inverted_;
    std::regex pattern_;
};

}  // namespace

std::vector<BenchmarkComparison*> select_benchmarks(Comparison& comparison, std::span<const std::string> base_names,
                                                    std::span<const std::string> new_names, const std::string& filter) {
    const NameFilter names(filter);
    const std::set<std::string> in_base(base_names.begin(), base_names.end());
    const std::set<std::string> in_new(new_names.begin(), new_names.end());
    std::set<std::string> listed;
    for (const auto side : {base_names, new_names}) {
        for (const std::string& name : side) {
            if (names.selects(name) && listed.insert(name).second) comparison.benchmarks.push_back({.name = name});
        }
    }
    if (listed.empty()) {
        const std::string sides = fmt::format("neither {} nor {}", comparison.base_name, comparison.new_name);
        if (in_base.empty() && in_new.empty()) {
            throw InputError({}, sides + " has any benchmark", "give two Google Benchmark programs, or their JSON");
        }
        throw InputError({}, fmt::format("{} has a benchmark that matches \"{}\"", sides, filter),
                         fmt::format("choose some with --filter; one is named \"{}\"",
                                     in_base.empty() ? new_names.front() : base_names.front()));
    }

    std::vector<BenchmarkComparison*> common;
    for (BenchmarkComparison& row : comparison.benchmarks) {
        if (!in_base.contains(row.name)) {
            row.outcome = Outcome::added;
        } else if (!in_new.contains(row.name)) {
            row.outcome = Outcome::removed;
        } else {
            common.push_back(&row);
        }
    }
    return common;
}

}  // namespace stockade::gate
