// The lines that server mods write in shapes of their own, each described by a pattern:
//
//     [BBP] '{player}' ({id}) {deed} {structure} using {tool} LOCATION:<{east}, {height}, {north}>
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/input_error.hpp"
#include "replay/admin_log/line.hpp"

namespace stockade::admin_log {

struct PatternMatch {
    std::optional<BuildingLine> line;  ///< none for a line that only gives the date
    std::optional<Time> date;          ///< its midnight
    std::optional<Time> time_of_day;
};

class LinePattern {
public:
    enum class Field : std::uint8_t {
        player,
        id,
        structure,
        part,
        tool,
        deed,
        east,
        north,
        height,
        any,
        year,
        month,
        day_of_month,
        hours,
        minutes,
        seconds,
        literal
    };

    struct Piece {
        Field field = Field::literal;
        std::string text;  ///< of a literal
    };

    /// Throws InputError, which names `where`.
    LinePattern(std::string_view text, const SourceLocation& where);

    /// One that tells the time itself is for whole lines of a mod's own log file.
    bool tells_the_time() const { return has(Field::hours) || has(Field::day_of_month); }
    /// `text` is what follows a line's time in an admin log, or else a whole line.
    std::optional<PatternMatch> match(std::string_view text) const;

private:
    void add_field(std::string_view name, const SourceLocation& where);
    bool has(Field field) const;

    std::vector<Piece> pieces_;
    std::optional<Deed> deed_;  ///< unless a `{deed}` gives it
};

class LineFormats {
public:
    /// Adds a file of patterns, one on each line. Throws InputError.
    void read(InputFile file);

    /// Tries the patterns that were read, which come before the game's own shapes.
    std::optional<BuildingLine> match_given(std::string_view text) const;
    bool has_own_logs() const { return std::ranges::any_of(given_, &LinePattern::tells_the_time); }
    /// Tries those that tell the time themselves.
    std::optional<PatternMatch> match_own(std::string_view line) const;
    /// Tries the patterns of the mods that we know.
    static std::optional<BuildingLine> match_known(std::string_view text);
    /// Whether a line's format is that of a pattern that was read.
    static bool is_given(std::uint32_t format);

private:
    std::vector<LinePattern> given_;
};

}  // namespace stockade::admin_log
