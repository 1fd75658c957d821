// Something wrong with content or with a game's code, in words for its author.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/input_error.hpp"
#include "core/action.hpp"
#include "properties/rules.hpp"

namespace stockade {

struct StructureSpec;

/// What a finding is about.
struct Subject {
    enum class Kind : std::uint8_t {
        whole,     ///< the type itself, or with no type the world
        part,      ///< of a structure or of an asset
        function,  ///< of a script, as Class.Method
        file,
        variable,
        symptom,  ///< no thing is at fault, so the name says what went wrong
    };

    std::string type;  ///< of structure or tile; may be empty
    Kind kind = Kind::whole;
    std::string name;   ///< which JSON calls `part`
    std::string cause;  ///< tells apart an engine's findings that agree in all else

    static Subject part(std::string type, std::string name) {
        const Kind kind = name.empty() ? Kind::whole : Kind::part;
        return {std::move(type), kind, std::move(name)};
    }
    static Subject file(std::string path) { return {{}, Kind::file, std::move(path)}; }
    static Subject symptom(std::string name) { return {{}, Kind::symptom, std::move(name)}; }
};

/// What was learnt about a finding after it was made.
struct Qualifier {
    /// Campaign folders store these numbers: add at the end.
    enum class Kind : std::uint8_t {
        remark,
        aside,            ///< a remark in brackets
        script_override,  ///< a mod's script, which was not run, may change it
        absent_addon,     ///< a required addon, which was not given, may change it
        stand_in,         ///< it may come from what we put in place of the game's engine
        stock_game,       ///< the same steps show it without mods
        unrelated_stock,  ///< they do, and no mod touches the type
        flaky,            ///< it did not happen again
    };

    Kind kind = Kind::remark;
    std::string text;  ///< a clause to follow the message; may be empty
    Severity at_most = Severity::error;
    std::optional<std::string> fix;  ///< takes the place of the finding's own
};

/// A fix that is an edit to a type, so that it can be tried before it is printed.
struct Remedy {
    std::string text;
    std::function<void(StructureSpec&)> apply;
};

/// The likeliest comes first.
using Remedies = std::vector<Remedy>;

/// One call in the stack of a script that failed.
struct StackFrame {
    std::string function;
    SourceLocation where;
};

/// What must be given to replay a log. Binary logs store these numbers: add at the end.
enum class Needs : std::uint8_t { nothing, game, engine, adapter };
/// Each is also the flag that gives it.
constexpr std::array<std::string_view, 4> needs_names = {"nothing", "game", "engine", "adapter"};

/// The first generated run in which a campaign met a finding. Only a campaign that plays this run again can tell that
/// the finding is gone.
struct FirstRun {
    Needs target = Needs::nothing;
    std::uint64_t seed = 0;
    std::uint64_t run = 0;
};

/// Its message is written once. What is learnt later becomes a qualifier, from which severity and wording follow.
struct Finding {
    /// The rule, the type, the subject's name and the cause. Baselines and reports know a finding by these.
    using Identity = std::tuple<std::string, std::string, std::string, std::string>;

    const Rule* rule = nullptr;
    Subject subject;
    SourceLocation where;
    std::string message;  ///< what players would meet; it does not repeat the type's name
    std::string fix;
    std::vector<Qualifier> qualifiers;
    Remedies remedies;
    std::vector<StackFrame> stack;                            ///< of a script error, innermost first
    std::vector<std::pair<std::string, std::string>> locals;  ///< of its innermost call: each name, and its value
    std::string engine_output;                                ///< the end of what an outside engine printed
    std::string scenario;                                     ///< text that replays it; empty for a lint
    std::vector<Action> actions;                              ///< of the scenario, where they are at hand
    bool is_shortest = false;                                 ///< no game breaks it in fewer steps than the scenario
    std::optional<FirstRun> first_run;
    std::vector<Finding> consequences;  ///< errors that go away with this one's fix

    std::string_view id() const { return rule->id; }
    bool is_gap() const { return rule->kind == Rule::Kind::gap; }
    Severity severity() const;
    /// The message with its qualifiers.
    std::string text() const;
    /// The fix, as the qualifiers leave it.
    const std::string& advice() const;

    /// Null if it has no qualifier of that kind.
    const Qualifier* qualifier(Qualifier::Kind kind) const;
    void remove_qualifiers(Qualifier::Kind kind);
    /// Whether the fault may be the stand-in's, or is the stock game's, and so fails no run.
    bool is_excused() const;

    Identity identity() const { return {std::string(id()), subject.type, subject.name, subject.cause}; }
    bool has_identity_of(const Finding& other) const;
    /// As `has_identity_of`, and neither or both are excused, so that an excused one never stands for a real one.
    bool is_same_fault(const Finding& other) const {
        return has_identity_of(other) && is_excused() == other.is_excused();
    }
};

/// `a = 1, b = "x"`; empty if it has no locals.
std::string locals_text(const Finding& finding);

/// "cascade-complete MyWall panel", which leaves out the cause.
std::string title_of(const Finding& finding);
/// The title, and the cause in brackets.
std::string identity_text(const Finding& finding);

/// A finding that gives exit status 3. `what` completes "not checked: ", and `remedy` would get it checked.
Finding gap(std::string_view id, Subject subject, std::string what, std::string remedy, SourceLocation where = {});

/// The gap behind an error that is less severe only because something is not known; none for any other finding.
std::optional<Finding> gap_behind(const Finding& finding);
/// The gap behind a finding that has one, and else the finding itself.
inline Finding gap_if_unjudged(const Finding& finding) { return gap_behind(finding).value_or(finding); }

}  // namespace stockade
