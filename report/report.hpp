// A command's findings, and the forms in which people and CI systems read them.
#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "properties/finding.hpp"

namespace stockade {

struct Report {
    std::string command;
    std::vector<Finding> findings;
    std::vector<std::string> passed;  ///< the checks that found nothing, for a CI system to count
    std::string shortfall;            ///< why the run is inconclusive, if it is
    std::string main_input;           ///< where a finding with no place of its own is shown
    Severity fail_on = Severity::error;

    /// What `findings` reports once for several types, for each type: a baseline must list them all for `fuzz`.
    std::vector<Finding> unfolded;
    /// The checks that an outside engine gave nothing to judge.
    std::vector<std::string> not_checked;

    // What a baseline made of them.
    std::vector<Finding> accepted;
    std::vector<Finding> stale;  ///< entries that match nothing any more; only their identity is set

    bool fails_on(const Finding& finding) const { return finding.severity <= fail_on; }
    bool fails() const;
    /// Most severe first, and then by place.
    void sort();
};

/// "cascade-complete MyWall panel".
std::string identity_text(const Finding& finding);

enum class Notes : std::uint8_t { in_full, folded };

/// Compiler-style, each finding with its fix and its steps. Safe to print. Folded notes take a line for each id.
std::string findings_text(const Report& report, bool in_colour, Notes notes = Notes::in_full);
/// "2 errors, 1 warning", or "no findings", with what the baseline accepted.
std::string tally_text(const Report& report);

Json to_json(const Finding& finding);
/// An object with `findings`, and `accepted` and `stale` if there are any.
Json to_json(const Report& report);

std::string junit_xml(const Report& report);
Json sarif(const Report& report, std::string_view tool_version);

}  // namespace stockade
