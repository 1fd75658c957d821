// One config as it was written, after macros and includes but before patches and inheritance.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_error.hpp"

namespace stockade::config {

constexpr std::size_t nesting_max = 64;  ///< of classes, of arrays, of includes and of macros

/// Of one config. A node takes forty times the memory of the two bytes that can spell it.
constexpr std::size_t nodes_max = 4'000'000;

struct Source {
    std::string name;
    std::string text;
};

struct Place {
    const Source* source = nullptr;
    std::int32_t line = 0;  ///< 0 in a binarised config
    std::uint32_t offset = 0;

    SourceLocation location() const { return {source->name, line}; }
    /// With the column and the source line.
    Diagnostic diagnostic(std::string cause, std::string fix) const;
    [[noreturn]] void fail(std::string cause, std::string fix) const;
};

/// Refuses a `depth` of more than nesting_max; `what` is in the plural.
void check_nesting(std::size_t depth, std::string_view what, const Place& place);

/// Refuses a `count` of more than nodes_max.
void check_node_count(std::size_t count, const Place& place);

struct Node {
    enum class Kind : std::uint8_t {
        value,        ///< `name = text;`, or an element of an array
        array,        ///< `name[] = {children};`, or an array within one
        extension,    ///< `name[] += {children};`
        reduction,    ///< `name[] -= {children};`
        definition,   ///< `class name: text {children};`
        declaration,  ///< `class name;`
        deletion,     ///< `delete name;`
    };

    Kind kind = Kind::value;
    std::string_view name;
    std::string_view text;  ///< numbers too: the game takes a quoted number for a number
    Place place;
    std::vector<Node> children;
};

/// A mistake of syntax that leaves no doubt about what was meant.
struct Slip {
    enum class Kind : std::uint8_t { missing_semicolon, semicolon_in_list, trailing_comma, repeated_key };

    Kind kind = Kind::missing_semicolon;
    Place place;
    std::string_view key;  ///< the one that is repeated
};

/// Nodes view the text that this owns, so that reading a name or a value copies nothing.
struct ConfigFile {
    std::vector<Node> nodes;
    std::vector<Slip> slips;
    std::vector<Diagnostic> warnings;
    std::deque<Source> sources;
    std::deque<std::string> made_text;

    ConfigFile() = default;
    ConfigFile(ConfigFile&&) = default;  // NOLINT(performance-noexcept-move-constructor): a deque's move allocates
    ConfigFile& operator=(ConfigFile&&) = default;

    std::string_view keep(std::string text) { return made_text.emplace_back(std::move(text)); }
};

/// Adds a warning, unless there are so many that more would help nobody.
void warn(std::vector<Diagnostic>& warnings, const Place& place, std::string cause, std::string fix);

}  // namespace stockade::config
