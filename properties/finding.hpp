// Something wrong with content or with the core, in words for its author.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/input_error.hpp"
#include "core/action.hpp"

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

/// Why a finding is less severe than it would be.
struct Caveat {
    enum class Kind : std::uint8_t {
        script_override,  ///< a mod's script, which was not run, may change it
        stand_in,         ///< it may come from what we put in place of the game's engine
        stock_game,       ///< the game has it without mods
    };

    Kind kind{};
    Severity severity_without{};
    std::string text;  ///< which the message has too

    bool operator==(const Caveat&) const = default;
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
    std::vector<Action> game;           ///< the scenario's actions, where they are at hand
    std::optional<Caveat> caveat;

    void add_caveat(Caveat::Kind kind, Severity at_most, const std::string& text) {
        caveat = {kind, severity, text};
        severity = std::max(severity, at_most);
        message += "; " + text;
    }
    void lift_caveat() {
        severity = caveat->severity_without;
        message.erase(std::min(message.rfind("; " + caveat->text), message.size()), caveat->text.size() + 2);
        caveat.reset();
    }
    bool has_caveat(Caveat::Kind kind) const { return caveat && caveat->kind == kind; }

    /// What makes two findings the same, for grouping, shrinking and baselines.
    auto identity() const { return std::tie(id, type, part); }

    bool operator==(const Finding&) const = default;
};

}  // namespace stockade
