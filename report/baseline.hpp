// The findings that a project has accepted, so that only new ones fail.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace stockade {

class Baseline {
public:
    /// Whether a run would have found an entry if it were still there. One file serves all commands and campaigns of
    /// any length, and none may call stale what only another can find.
    using Scope = std::function<bool(const Finding& entry)>;

    Baseline() = default;
    /// Throws InputError.
    static Baseline parse(std::string bytes, const std::string& file);
    std::string text() const;

    /// Moves the report's accepted findings aside, adds the gaps behind the others, and lists the stale entries.
    void apply(Report& report, const Scope& scope) const;
    /// Accepts the report's errors, warnings and gaps, and forgets what is stale.
    void update(const Report& report, const Scope& scope);
    /// The entries that name no cause, and accept one of these findings that has one, and so would accept any other.
    std::vector<Finding> entries_too_wide_for(const std::vector<Finding>& findings) const;

private:
    void set_accepted_aside(Report& report) const;

    std::vector<Finding> entries_;  ///< each with its identity and first run, and as its message the user's reason
};

/// Sets `seen`, if the finding has a first run.
void add_first_run(Json& json, const Finding& finding);
std::optional<FirstRun> first_run_in(const Json& json);

}  // namespace stockade
