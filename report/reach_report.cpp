#include "report/reach_report.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/listed.hpp"
#include "base/text.hpp"

namespace stockade {

std::string reach_table(const Reach& reach) {
    const bool is_of_an_engine = std::ranges::count(reach, check_group, &ReachRow::group) > 0;
    const char* impossible = is_of_an_engine ? "  cannot happen in this game" : "  cannot happen with this content";
    std::string text;
    for (const ReachRow& row : reach) {
        if (row.group == part_group && row.count > 0) continue;
        const char* remark = row.count > 0              ? ""
                             : row.is_possible          ? "  never reached"
                             : row.group == check_group ? "  not checked"
                                                        : impossible;
        text += fmt::format("{:<8} {:<28} {:>12}{}\n", printable(row.group), printable(row.name), row.count, remark);
    }
    return text;
}

std::string reach_summary(const Reach& reach) {
    std::vector<std::string> missed;
    for (const ReachRow& row : reach) {
        if (row.is_missed()) missed.push_back(row.name);
    }
    const auto reached = static_cast<std::size_t>(
        std::ranges::count_if(reach, [](const ReachRow& row) { return row.count > 0 && row.group != check_group; }));
    return fmt::format("reached {} of {} possible actions, refusals, branches and parts{}\n", reached,
                       reached + missed.size(), missed.empty() ? "" : "; never " + printable(listed(missed)));
}

std::vector<std::string> invariants_not_checked(const Reach& reach) {
    std::vector<std::string> names;
    for (const ReachRow& row : reach) {
        if (row.group == check_group && row.count == 0) names.push_back(row.name);
    }
    return names;
}

std::vector<Finding> reach_misses(const Reach& reach) {
    std::vector<Finding> misses;
    for (const ReachRow& row : reach) {
        if (!row.is_missed()) continue;
        misses.push_back({.rule = rule("never-reached"),
                          .subject = Subject::symptom(row.name),
                          .message = fmt::format("the campaign never reached the {} {}, so it has not tested it",
                                                 row.group, row.name),
                          .fix = "run it for longer, or accept this in the baseline"});
    }
    return misses;
}

Json to_json(const Reach& reach) {
    Json rows = Json::array();
    for (const ReachRow& row : reach) {
        rows.push_back({{"group", row.group}, {"name", row.name}, {"count", row.count}, {"possible", row.is_possible}});
    }
    return rows;
}

}  // namespace stockade
