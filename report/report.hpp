// A command's findings, and the forms in which people and CI systems read them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "properties/coverage.hpp"
#include "properties/finding.hpp"

namespace stockade {

struct Report {
    std::string command;
    std::vector<Finding> findings;    ///< gaps too
    std::vector<std::string> passed;  ///< the checks that found nothing, for a CI system to count
    std::string main_input;           ///< where a finding with no place of its own is shown
    Severity fail_on = Severity::error;
    /// What `findings` reports once for several types, for each type: a baseline must list them all for `fuzz`.
    std::vector<Finding> unfolded;
    /// The invariants that the target gave nothing to judge.
    std::vector<std::string> unjudged;
    /// What was left out without having been asked for, a phrase each.
    std::vector<std::string> omissions;
    std::optional<Coverage> coverage;  ///< where a target ran the user's scripts

    // What a baseline made of them.
    std::vector<Finding> accepted;
    std::vector<Finding> stale;  ///< entries that match nothing any more; only their identity is set

    bool fails_on(const Finding& finding) const { return !finding.is_gap() && finding.severity() <= fail_on; }
    bool fails() const;
    bool has_gaps() const;

    /// Adds a finding, unless one of its identity is there.
    void add_once(Finding finding);
    /// Adds the gap behind each finding that has one.
    void add_gaps_behind_findings();
    /// Most severe first, and then by place.
    void sort();
};

enum class Notes : std::uint8_t { in_full, folded };

/// Compiler-style, each finding with its fix and its steps, and gaps left out. Folded notes take a line for each id.
std::string findings_text(const Report& report, bool in_colour, Notes notes = Notes::in_full);

/// "2 errors, 1 warning", or "no findings", with what the baseline accepted and whether that leaves it inconclusive.
std::string tally_text(const Report& report);

/// The coverage, and a line for each thing that was not checked, with what would get it checked. Folded, it has a few
/// for each id.
std::string not_checked_text(const Report& report, Notes notes = Notes::in_full);

Json to_json(const Finding& finding);
/// An object with `findings` and `not_checked`, and `accepted` and `stale` if there are any.
Json to_json(const Report& report);

std::string junit_xml(const Report& report);
Json sarif(const Report& report, std::string_view tool_version);

}  // namespace stockade
