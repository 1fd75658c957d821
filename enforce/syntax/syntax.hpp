// Scripts as they were written, after `#ifdef` and before any name has a meaning.
#pragma once

#include <cstdint>
#include <deque>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/input_error.hpp"
#include "enforce/syntax/names.hpp"

namespace stockade::enforce {

/// The greatest height of a tree of statements and expressions. It is low enough that a walk may recurse.
constexpr std::size_t height_max = 400;

namespace modifier {
enum : std::uint32_t {
    is_static = 1U << 0,
    is_const = 1U << 1,
    is_native = 1U << 2,
    is_override = 1U << 3,
    is_out = 1U << 4,
    is_modded = 1U << 5,
    is_destructor = 1U << 6,
    is_damaged = 1U << 7,  ///< a syntax error hid some of it
    is_forward = 1U << 8,  ///< `class Name;`
    is_handle = 1U << 9,   ///< `typedef int[] Name`
    is_ref = 1U << 10,     ///< `ref` or `autoptr`
    is_private = 1U << 11,
    is_protected = 1U << 12,
    is_sealed = 1U << 13,
    is_notnull = 1U << 14,
    is_autoptr = 1U << 15,
};
}  // namespace modifier

struct Node {
    /// Each comment lists the children. One in brackets may be null.
    enum class Kind : std::uint8_t {
        type,            ///< template arguments
        class_type,      ///< template parameters and members; `type` is the parent
        enum_type,       ///< variables; `type` is the parent
        alias,           ///< none
        type_parameter,  ///< none
        attribute,       ///< expressions
        function,        ///< [body], parameters
        variable,        ///< [value], and a [size] for each dimension

        block,          ///< statements; `name` is `{` if they are in braces
        deferred_body,  ///< none; `bits` is where it starts in the script's text. See `Program::body_of`
        if_else,        ///< condition, statement, [statement]
        loop,           ///< [start], [condition], [step], statement
        for_each,       ///< collection, statement, one or two variables
        switch_on,      ///< value, and then labels among statements
        label,          ///< [value]
        jump,           ///< [value]; `name` is `return`, `break` or `continue`
        deletion,       ///< value
        thread_call,    ///< call

        integer,
        real,
        string,
        name,
        member,      ///< owner
        index,       ///< owner, index
        call,        ///< callee, arguments
        creation,    ///< arguments
        list,        ///< elements
        conversion,  ///< value
        prefix,      ///< operand
        postfix,     ///< operand
        binary,      ///< left, right
        assignment,  ///< target, value; `name` is the operator before the `=`, if any
    };

    Kind kind = Kind::block;
    std::uint16_t height = 1;
    std::int32_t line = 0;
    Name name{};
    std::uint32_t bits = 0;  ///< of a number, or the modifiers of a declaration
    const Node* type = nullptr;
    std::span<const Node* const> children;

    bool has(std::uint32_t modifiers) const { return (bits & modifiers) != 0; }
    bool declares_type() const { return kind == Kind::class_type || kind == Kind::enum_type; }
    bool is_loop_or_switch() const { return kind == Kind::loop || kind == Kind::for_each || kind == Kind::switch_on; }
};

/// Whose a script is, which decides whether its mistakes are reported.
enum class Author : std::uint8_t { game, dependency, judged };

/// The game compiles its scripts in these turns, and none knows the classes of a later one.
enum class Module : std::uint8_t { core, game_library, game, world, mission };

/// The engine defines one symbol for its own version, such as DAYZ_1_29, and none for earlier versions.
constexpr std::string_view version_symbol_start = "DAYZ_1_";

/// A script, before it is read.
struct Source {
    std::string file;
    std::string_view text;
    Author author = Author::judged;
    std::optional<Module> module;  ///< unknown for a file that was given by itself
};

/// Only the game's own scripts have deferred bodies.
struct Script : Source {
    std::vector<const Node*> declarations;
    int newest_version_tested = 0;  ///< 29 if it has `#ifdef DAYZ_1_29`; 0 if it tests for no version
    bool has_conditions = false;    ///< it has an `#ifdef`, so other symbols would give it other declarations
    bool has_client_side = false;   ///< some of it is compiled only for a client, and is not here
    bool has_problems = false;
    std::vector<std::pair<Name, bool>> definitions;  ///< each `#define` (true) and `#undef` that counts

    bool is_in_a_mod() const { return author != Author::game; }
    bool loads_after_the_game_is_made() const { return module.value_or(Module::world) > Module::game; }
};

/// Something that the game's compiler would refuse.
struct Problem {
    enum class Kind : std::uint8_t {
        mistake,             ///< no other script could mend it
        mismatch,            ///< it goes against a declaration, which another version of the game may have otherwise
        only_logged,         ///< the game logs it as an error, and starts all the same
        only_in_diag,        ///< DayZDiag refuses it, and the released game logs a warning
        misspelt_name,       ///< a missing name that is one slip of the finger from a declared one
        missing_own_member,  ///< missing from a class that no addon loaded earlier could add to
        missing_name,        ///< an addon that was not given could declare it
        past_our_limit,      ///< the game may well accept it
        commented_out_end,   ///< an unclosed comment between declarations, which published mods have
    };

    const Script* script = nullptr;
    std::int32_t line = 0;
    std::string cause;
    std::string fix;
    Kind kind = Kind::mistake;

    bool is_about_a_missing_name() const { return kind >= Kind::misspelt_name && kind <= Kind::missing_name; }
    SourceLocation where() const { return {script->file, line}; }
};

/// One build of the scripts, in the order in which they load. Once all are added it does not change, and threads may
/// share it.
class Syntax {
public:
    Syntax() = default;
    /// Starts another build, on the names of the first, which must outlive it. It has no symbols and no scripts yet.
    explicit Syntax(const Names& of_first_build) : names(of_first_build) {}

    /// Defines a symbol for all scripts to come. A script's own `#define` lasts only to the end of its module.
    void define(std::string_view symbol) { symbols_.insert(names.intern(symbol)); }
    /// Reads a script under the symbols defined so far. Its mistakes go to `problems`.
    void add(std::string file, std::string text, Author author = Author::judged, std::optional<Module> module = {});
    /// Adds a script of the first build. Unless it has an `#ifdef` or a problem, the two share its nodes.
    void add_again(const Script& script);

    Names names;
    std::deque<Script> scripts;
    std::vector<Problem> problems;

private:
    Script& start_script(Script script);
    void parse(Script& script);
    bool is_defined(Name symbol) const;

    std::unordered_set<Name> symbols_;
    std::unordered_map<Name, bool> module_symbols_;
    std::deque<std::string> texts_;
    std::pmr::monotonic_buffer_resource nodes_;
};

}  // namespace stockade::enforce
