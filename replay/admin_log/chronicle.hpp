// What an import found: each structure's history, and what an admin should look at.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "replay/admin_log/reenactor.hpp"
#include "replay/admin_log/script_errors.hpp"
#include "replay/admin_log/wording.hpp"

namespace stockade::admin_log {

// What is kept for the report, so that memory follows the number of structures and not the length of the log. Counts
// and the written log are always whole.
constexpr std::size_t history_lines_max = 500;
constexpr std::size_t first_lines_kept = 50;  // who built a structure matters as much as what last happened to it
constexpr std::size_t remarks_max = 1000;
constexpr std::size_t unknown_names_max = 20;

// A script fails as an action starts or ends, or in a call that it put off. Only the end is logged.
constexpr Time seconds_from_error_to_line_max = 15;
constexpr Time seconds_from_line_to_error_max = 2;

constexpr bool is_same_moment(Time error, Time line) {
    return line - error <= seconds_from_error_to_line_max && error - line <= seconds_from_line_to_error_max;
}

/// What became of a line in the written log.
struct Outcome {
    Verdict verdict = Verdict::accepted;
    const Structure* structure = nullptr;  ///< afterwards, if it is in the world
    std::uint64_t step = 0;                ///< the line's own
    std::uint64_t raid_step = 0;           ///< the last of the raid that it shows
};

/// One line of a history.
struct HistoryLine {
    const Meaning* meaning = nullptr;
    Origin origin;
    PartSet added;
    PartSet removed;
    PartIndex part = PartIndex::none;
    std::vector<Alternative> alternatives;
    std::uint64_t echo_line = 0;
    std::uint64_t step = 0;
    std::uint64_t raid_step = 0;
    std::optional<Time> raided_after;
};

struct History {
    SiteIndex site = SiteIndex::none;
    const StructureType* type = nullptr;  ///< null if no config describes it
    std::string_view written_type;        ///< what its first line calls it, if it has no type
    std::optional<Point> centre;
    bool was_placed = false;  ///< by a line; otherwise it is taken to predate the log
    bool is_in_log = false;   ///< false while it has only lines that are outside the rules
    bool has_guessed_parts = false;
    std::vector<HistoryLine> lines;  ///< the first, and the latest
    std::uint64_t lines_left_out = 0;
    std::set<PersonIndex> known_people;  ///< who may have built here, or was pointed out for not having
    bool has_games_lines = false;
    bool has_mods_lines = false;
    PartSet standing;
    bool is_gone = false;
    std::vector<std::size_t> incidents;

    /// "fence7"
    std::string name(const Redactor& redactor) const;
    /// Empty if it has no config, and the log gives no name or that is hidden.
    std::string type_name(const Redactor& redactor) const;
    /// When a line last showed that one of these parts stood.
    std::optional<Time> last_confirmed(PartSet parts) const;
};

/// A script error in building code, and the lines of that moment.
struct Incident {
    struct Line {
        SiteIndex site;
        const HistoryLine* history_line;
    };

    const ScriptError* error = nullptr;
    std::uint64_t step = 0;           ///< 0 if it has no time
    std::vector<Line> beside;         ///< the first of each structure
    std::uint64_t later_repeats = 0;  ///< of one that stands for all with its stack
};

enum class Concern : std::uint8_t { built_again, vanished, stranger, wrong_tool, too_fast, unexplained };
constexpr std::array<std::string_view, 6> concern_names = {"built-again", "vanished", "stranger",
                                                           "wrong-tool",  "too-fast", "unexplained"};

struct Remark {
    Concern concern{};
    Origin origin;
    SiteIndex site = SiteIndex::none;
    std::string text;                        ///< in our own words and the content's
    std::optional<std::string> quoted_name;  ///< from the line; `text` leads up to it
    std::uint64_t step = 0;
};

struct Remarks {
    std::vector<Remark> first;
    std::uint64_t count = 0;
};

struct Chronicle {
    void record(const Match& match, const Outcome& outcome, const Content& content);
    /// After the last line: puts each incident into the histories of what was worked on at that moment.
    void place_incidents();

    /// When the raid that a line shows can have come at the earliest.
    std::optional<Time> raided_after(const Match& match) const;
    std::uint64_t building_lines() const { return applied + ambiguous + unexplained.count; }
    std::uint64_t predating_structures() const;

    std::map<SiteIndex, History> histories;
    std::set<PersonIndex> people;  ///< of the recorded lines
    std::uint64_t applied = 0;
    std::uint64_t without_config = 0;  ///< of those applied
    std::uint64_t ambiguous = 0;
    std::uint64_t unknown_shapes = 0;  ///< of those unexplained
    Remarks unexplained;
    Remarks notices;
    std::uint64_t raids = 0;
    std::array<std::uint64_t, inference_names.size()> inferred_actions{};
    std::set<std::string> unknown_names;
    const ScriptErrors* script_errors = nullptr;
    std::vector<Incident> incidents;  ///< in order of time
    /// The first with each stack, which stands beside the structures of them all.
    std::vector<Incident> distinct_incidents() const;
};

}  // namespace stockade::admin_log
