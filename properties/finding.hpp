// Something wrong with content or with the core, in words for its author.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/input_error.hpp"

namespace stockade {

/// Most severe first.
enum class Severity : std::uint8_t { error, warning, note };

constexpr std::string_view name_of(Severity severity) {
    return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "note";
}

/// Any other name is an error.
constexpr Severity severity_named(std::string_view name) {
    return name == "note" ? Severity::note : name == "warning" ? Severity::warning : Severity::error;
}

/// One call in the stack of a script that failed.
struct StackFrame {
    std::string function;
    SourceLocation where;

    bool operator==(const StackFrame&) const = default;
};

struct Finding {
    std::string id;  ///< the invariant or the lint
    Severity severity = Severity::error;
    std::string type;  ///< of structure or tile; may be empty
    std::string part;  ///< may be empty
    SourceLocation where;
    std::string message;  ///< what players would meet; it does not repeat the type's name
    std::string fix;
    std::string scenario;               ///< text that replays it; empty for a lint
    std::vector<StackFrame> stack;      ///< of a script error, innermost first
    bool is_shortest = false;           ///< no game breaks it in fewer steps than the scenario
    std::vector<Finding> consequences;  ///< errors that go away with this one's fix
    std::string engine_output;          ///< the end of what an outside engine printed

    /// What makes two findings the same, for grouping, shrinking and baselines.
    auto identity() const { return std::tie(id, type, part); }

    bool operator==(const Finding&) const = default;
};

}  // namespace stockade
