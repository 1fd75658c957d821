// What a method does, as far as reading it can tell with no game at hand.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace stockade {

namespace enforce {
struct Node;
class Names;
}  // namespace enforce

/// How surely a method calls the one that it overrides. Each value promises all that the earlier ones do.
enum class SuperCall : std::uint8_t {
    nowhere,
    sometimes,     ///< on some path, or with other arguments
    always,        ///< with its own unchanged parameters, on every path that does not return false
    exactly_once,  ///< always, and no path has a second call
};

struct MethodBehaviour {
    struct Call {
        std::string method;
        std::string receiver;             ///< a variable, or a method that is called with no receiver; empty for `this`
        std::optional<std::string> text;  ///< its first argument that is a string
        std::int32_t line = 0;
    };
    struct Change {
        std::string variable;
        std::int32_t line = 0;
    };
    /// Something written to a save or read from one.
    struct Field {
        std::string name;  ///< "super" where the parent's turn comes; empty for a value that is no variable
        std::string type;  ///< only of a local variable
    };

    std::vector<Call> calls;
    std::vector<Change> changes;
    std::set<std::string> names_used;

    SuperCall calls_super = SuperCall::nowhere;
    /// Its result is super's, whatever else it does: it has a call of `super` outside any condition, on its own
    /// unchanged parameters, and returns what that gives.
    bool falls_back_on_super = false;
    /// What it may return before that: "true", "false", or "" for anything else.
    std::set<std::string> early_results;
    /// If all that it does beyond `super` is under tests of an object's class, those classes.
    std::optional<std::set<std::string>> only_for_classes;

    /// Its calls of Write and Read on its first parameter, in order; nothing if they depend on loops or conditions.
    std::optional<std::vector<Field>> fields;
};

MethodBehaviour behaviour_of(const enforce::Node& function, const enforce::Names& names);

}  // namespace stockade
