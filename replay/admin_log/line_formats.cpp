#include "replay/admin_log/line_formats.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/assert.hpp"
#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "core/ids.hpp"

namespace stockade::admin_log {
namespace {

using Field = LinePattern::Field;

constexpr auto field_names =
    std::to_array<std::string_view>({"player", "id", "structure", "part", "tool", "deed", "east", "north", "height",
                                     "*", "year", "month", "day", "hour", "minute", "second"});
constexpr std::pair<std::string_view, Deed> deed_words[] = {
    {"placed", Deed::placed},         {"deployed", Deed::placed},     {"built", Deed::built},
    {"dismantled", Deed::dismantled}, {"destroyed", Deed::destroyed}, {"repaired", Deed::repaired},
    {"folded", Deed::folded},         {"cut", Deed::cut_lock}};

// Together these bound the search for a match.
constexpr std::size_t pattern_pieces_max = 40;
constexpr std::size_t matched_bytes_max = 1024;

std::optional<Deed> deed_called(std::string_view word) {
    for (const auto& [name, deed] : deed_words) {
        if (equals_ignoring_case(word, name)) return deed;
    }
    return std::nullopt;
}

bool fits_field(Field field, std::string_view text) {
    switch (field) {
        case Field::east:
        case Field::north:
        case Field::height: return parse_number<float>(text).has_value();
        case Field::deed: return deed_called(text).has_value();
        case Field::id: return !text.empty() && text.find(' ') == std::string_view::npos;
        case Field::player: return is_plausible_name(text);
        default:
            return field < Field::year || (!text.empty() && text.size() <= 4 && std::ranges::all_of(text, is_digit));
    }
}

/// Each field takes all that it can, so a name that imitates the rest of a line cannot pass for another player's.
class PatternSearch {
public:
    PatternSearch(std::span<const LinePattern::Piece> pieces, std::string_view text)
        : pieces_(pieces), text_(text), was_tried_(pieces.size() * (text.size() + 1)) {}

    /// It recurses once for each piece, and tries each piece once at each place.
    bool matches_from(std::size_t piece, std::size_t start) {
        STOCKADE_DEBUG_ASSERT(piece <= pieces_.size() && start <= text_.size());
        if (piece == pieces_.size()) return start == text_.size();
        const std::size_t attempt = piece * (text_.size() + 1) + start;
        if (was_tried_[attempt]) return false;
        was_tried_[attempt] = true;

        const auto& [field, literal] = pieces_[piece];
        if (field == Field::literal)
            return text_.substr(start).starts_with(literal) && matches_from(piece + 1, start + literal.size());
        for (std::size_t length = text_.size() - start + 1; length-- > 0;) {
            const std::string_view rest = text_.substr(start + length);
            const bool may_end = piece + 1 == pieces_.size() ? rest.empty() : rest.starts_with(pieces_[piece + 1].text);
            const std::string_view value = text_.substr(start, length);
            if (!may_end || !fits_field(field, value) || !matches_from(piece + 1, start + length)) continue;
            values_[index_of(field)] = value;
            return true;
        }
        return false;
    }

    std::string_view operator[](Field field) const { return values_[index_of(field)]; }

private:
    std::span<const LinePattern::Piece> pieces_;
    std::string_view text_;
    std::vector<bool> was_tried_;
    std::array<std::string_view, field_names.size()> values_;
};

std::optional<Time> date_in(const PatternSearch& found) {
    const std::string date = fmt::format("{}{}-{}-{}", found[Field::year].size() == 2 ? "20" : "", found[Field::year],
                                         found[Field::month], found[Field::day_of_month]);
    std::string_view rest = date;
    return take_date(rest);
}

std::optional<Time> time_of_day_in(const PatternSearch& found) {
    const std::string clock =
        fmt::format("{}:{}:{:0>2}", found[Field::hours], found[Field::minutes], found[Field::seconds]);
    std::string_view rest = clock;
    return take_clock(rest);
}

std::optional<PatternMatch> first_match(std::span<const LinePattern> patterns, std::string_view text,
                                        std::size_t first_format, bool is_a_whole_line = false) {
    for (std::size_t index = 0; index < patterns.size(); ++index) {
        std::optional<PatternMatch> found =
            patterns[index].tells_the_time() == is_a_whole_line ? patterns[index].match(text) : std::nullopt;
        if (found && found->line) found->line->format = static_cast<std::uint32_t>(first_format + index);
        if (found) return found;
    }
    return std::nullopt;
}

constexpr std::array<std::string_view, 4> known_patterns = {
    // BaseBuildingPlus. It writes a dismantling twice, the second time after the game's prefix.
    "[BBP] '{player}' ({id}) {deed} {structure} using {tool} LOCATION:<{east}, {height}, {north}>",
    "Player \"{*}>)[BBP] '{player}' ({id}) {deed} {structure} using {tool} LOCATION{*}<{east}, {height}, {north}>",
    // A server mod that writes these in place of the game's lines.
    "{player} [steam64: {id};{*}] <{east}, {north}, {height}> {deed} {structure} ({tool})",
    "{player} [steam64: {id};{*}] <{east}, {north}, {height}> {deed} {structure}",
};
constexpr std::size_t first_known_format = games_format + 1;
constexpr std::size_t first_given_format = first_known_format + known_patterns.size();

}  // namespace

LinePattern::LinePattern(std::string_view text, const SourceLocation& where) {
    while (!text.empty() && pieces_.size() <= pattern_pieces_max) {
        const std::size_t opening = std::min(text.find('{'), text.size());
        if (opening > 0) pieces_.push_back({.text = std::string(text.substr(0, opening))});
        if (opening == text.size()) break;
        const std::size_t closing = text.find('}', opening);
        if (closing == std::string_view::npos)
            throw InputError(where, "a { has no }", "close it; {*} matches a brace that is in the line itself");
        add_field(text.substr(opening + 1, closing - opening - 1), where);
        text.remove_prefix(closing + 1);
    }
    if (pieces_.size() > pattern_pieces_max)
        throw InputError(where, "the pattern has too many fields", "let one {*} stand for all that is not needed");
    if (has(Field::hours) != has(Field::minutes) || has(Field::day_of_month) != has(Field::month) ||
        has(Field::day_of_month) != has(Field::year))
        throw InputError(where, "a time needs {hour} and {minute}, and a date {year}, {month} and {day}",
                         "add what is missing");
    if (has(Field::day_of_month) && !has(Field::player)) return;
    if (!has(Field::player) || (!has(Field::structure) && deed_ != Deed::cut_lock) ||
        has(Field::deed) == deed_.has_value()) {
        throw InputError(where, "a pattern needs {player}, {structure} and one deed",
                         "copy a line from the log, and put fields in place of what varies, as in: "
                         "{player} ({id}) {built:put up} {structure} at <{east}, {height}, {north}>");
    }
    if (has(Field::east) != has(Field::north))
        throw InputError(where, "a position needs both {east} and {north}", "add the other, or write {*} for both");
}

void LinePattern::add_field(std::string_view name, const SourceLocation& where) {
    if (const std::size_t colon = name.find(':'); colon != std::string_view::npos) {
        const bool is_second = deed_.has_value();
        deed_ = deed_called(name.substr(0, colon));
        if (is_second || !deed_) {
            throw InputError(
                where, fmt::format("{{{}}} is {}", name, is_second ? "a second deed" : "no deed"),
                "give one of placed, built, dismantled, destroyed, repaired, folded and cut, with the log's "
                "own words, as in {built:put up}");
        }
        pieces_.push_back({.text = std::string(name.substr(colon + 1))});
        return;
    }
    const auto* const known = std::ranges::find(field_names, to_lower(name));
    if (known == field_names.end()) {
        throw InputError(where, fmt::format("there is no field {{{}}}", name),
                         fmt::format("the fields are {{{}}}", fmt::join(field_names, "}, {")));
    }
    const auto field = id_at<Field>(known - field_names.begin());
    if (field != Field::any && has(field))
        throw InputError(where, fmt::format("{{{}}} is there twice", name), "write {*} for one of them");
    if (!pieces_.empty() && pieces_.back().field != Field::literal) {
        throw InputError(where, fmt::format("nothing shows where {{{}}} starts", name),
                         "keep the text that the line has between the two fields");
    }
    pieces_.push_back({field});
}

bool LinePattern::has(Field field) const { return std::ranges::count(pieces_, field, &Piece::field) > 0; }

std::optional<PatternMatch> LinePattern::match(std::string_view text) const {
    text = trim_spaces(text);
    const auto is_in_text = [&](const Piece& piece) { return text.find(piece.text) != std::string_view::npos; };
    if (text.size() > matched_bytes_max || !std::ranges::all_of(pieces_, is_in_text)) return std::nullopt;
    PatternSearch found(pieces_, text);
    if (!found.matches_from(0, 0)) return std::nullopt;

    PatternMatch match;
    if (has(Field::day_of_month)) match.date = date_in(found);
    if (has(Field::hours)) match.time_of_day = time_of_day_in(found);
    if (has(Field::day_of_month) != match.date.has_value() || has(Field::hours) != match.time_of_day.has_value())
        return std::nullopt;
    if (!has(Field::player)) return match;

    const Deed deed = deed_ ? *deed_ : *deed_called(found[Field::deed]);
    BuildingLine line{.statement = {deed, found[Field::part], found[Field::structure], found[Field::tool]},
                      .player_name = found[Field::player],
                      .player_id = found[Field::id]};
    if (has(Field::east)) {
        const auto number = [&](Field field) { return parse_number<float>(found[field]); };
        line.locate(*number(Field::east), *number(Field::north), number(Field::height));
    }
    match.line = line;
    return match;
}

void LineFormats::read(InputFile file) {
    LineReader lines(std::move(file));
    const std::size_t before = given_.size();
    while (const std::optional<std::string_view> line = lines.next()) {
        std::string storage;
        std::string_view text = without_debris(*line, storage);
        text = trim_spaces(text.substr(std::min(text.find_first_not_of(" \t"), text.size())));
        // A line that was copied from the log still has its time.
        take_time_of_day(text);
        if (!text.empty() && !text.starts_with('#')) given_.emplace_back(text, lines.where());
    }
    if (given_.size() == before)
        throw InputError({lines.name()}, "it holds no pattern", "write one on each line; # starts a comment");
}

std::optional<BuildingLine> LineFormats::match_given(std::string_view text) const {
    if (given_.empty() || is_chat(text)) return std::nullopt;
    return first_match(given_, text, first_given_format).value_or(PatternMatch()).line;
}

std::optional<PatternMatch> LineFormats::match_own(std::string_view line) const {
    return first_match(given_, line, first_given_format, true);
}

bool LineFormats::is_given(std::uint32_t format) { return format >= first_given_format; }

std::optional<BuildingLine> LineFormats::match_known(std::string_view text) {
    static const std::vector<LinePattern> patterns = [] {
        std::vector<LinePattern> compiled;
        compiled.reserve(known_patterns.size());
        for (const std::string_view pattern : known_patterns) compiled.emplace_back(pattern, SourceLocation{});
        return compiled;
    }();
    return first_match(patterns, text, first_known_format).value_or(PatternMatch()).line;
}

}  // namespace stockade::admin_log
