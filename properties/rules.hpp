// Every id that a finding can have. Users' baselines hold these ids, so none ever changes.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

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

struct Rule {
    enum class Kind : std::uint8_t {
        lint,       ///< found by reading content, so `check` finds it whenever it is there
        invariant,  ///< broken by play
        own,        ///< a host's invariant, or an id from a stored file that this release does not know
        outcome,    ///< about one run of a command, such as a failed expectation
        gap,        ///< something that was asked for and could not be checked, which gives exit status 3
    };

    std::string_view id;
    Kind kind{};
    Severity severity{};
    std::string_view description;
};

/// The manual's tables are tested against these.
std::span<const Rule> built_in_rules();

/// `id` is that of a built-in rule.
const Rule* rule(std::string_view id);

/// A built-in rule, or else one of the kind `own`, which lasts as long as the program. Threads may call it at once.
const Rule* intern_rule(std::string_view id);

}  // namespace stockade
