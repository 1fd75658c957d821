// The findings that a project has accepted, so that only new ones fail.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace stockade {

class Baseline {
public:
    /// Whether a command would have found an entry if it were still there. One file serves them all, and `fuzz` must
    /// not call a lint stale.
    using Scope = std::function<bool(const Finding& entry)>;

    Baseline() = default;
    /// Throws InputError.
    static Baseline parse(std::string bytes, const std::string& file);
    std::string text() const;

    /// Moves the report's accepted findings aside, and lists the stale entries.
    void apply(Report& report, const Scope& scope) const;
    /// Accepts the report's errors and warnings, and forgets what is stale.
    void update(const Report& report, const Scope& scope);

private:
    std::vector<Finding> entries_;  ///< each with its identity, and as its message the reason that a user gave
};

}  // namespace stockade
