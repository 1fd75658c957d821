#include "replay/admin_log/entries.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <utility>

#include "base/assert.hpp"
#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "replay/admin_log/look_alikes.hpp"

namespace stockade::admin_log {
namespace {

// A player who has moved less than this is taken to have stood still.
constexpr float standing_still_metres = 0.7F;

const Meaning& unknown_shape() {
    static const Meaning meaning{.problem = "a line of unknown shape looks like building", .is_unknown_shape = true};
    return meaning;
}

const Meaning& unplaceable() {
    static const Meaning meaning{.problem = "the line gives no position"};
    return meaning;
}

/// The rows of stars that open a log, and that close it around "EOF".
bool is_banner(std::string_view line) { return line.find_first_not_of("*EOF \t") == std::string_view::npos; }

/// The names of a structure with no config are copied into the report. A mod's line that only starts as a known one
/// does may go on to give a door code. An admin's own pattern is trusted.
bool is_safe_to_copy(const BuildingLine& line) {
    if (LineFormats::is_given(line.format)) return true;
    const Statement& statement = line.statement;
    if (is_done_to_a_part(statement.deed) && statement.tool.empty() && statement.object.empty()) return false;
    return std::ranges::none_of(std::array{statement.object, statement.target, statement.tool}, may_hold_door_code);
}

}  // namespace

FileKind EntryReader::read(InputFile file) {
    LineReader lines(std::move(file), LongLines::skip);
    sources_.files.push_back(lines.name());
    FileKind kind = FileKind::empty;
    std::string storage;
    // An excerpt may start in the middle of a line, but only a dated line shows that the file is an admin log at all.
    std::vector<std::uint64_t> early_look_alikes;
    while (const std::optional<std::string_view> line = lines.next()) {
        const std::string_view text = without_debris(*line, storage);
        line_ = lines.line_number();
        if (read_dated_line(text)) {
            kind = FileKind::admin_log;
            for (const std::uint64_t early : std::exchange(early_look_alikes, {})) add_look_alike(origin_of(early));
        } else if (kind == FileKind::admin_log) {
            // A mod's message may run over several lines.
            if (looks_like_building(text)) add_look_alike(origin_of(line_));
        } else if (!is_banner(text)) {
            kind = FileKind::other;
            if (looks_like_building(text)) early_look_alikes.push_back(line_);
        }
    }
    flush_held();
    sources_.lines += lines.line_number();
    return kind;
}

bool EntryReader::read_dated_line(std::string_view text) {
    const std::optional<Time> time_of_day = take_time_of_day(text);
    if (!time_of_day) {
        const std::optional<Time> start = parse_header(text);
        if (!start) return false;
        add_own_lines(*start);
        clock_.set(*start);
        if (!sources_.start) sources_.start = start;
        add({.origin = origin_of(line_)});
        return true;
    }
    clock_.advance_to(*time_of_day);
    add_own_lines(clock_.now());
    if (!sources_.start) sources_.start = clock_.now();

    std::optional<BuildingLine> line = formats_.match_given(text);
    if (!line) line = parse_building_line(text);
    if (!line && !looks_like_building(text)) return true;
    if (!line) line = LineFormats::match_known(text);
    line ? add_building_line(*line, origin_of(line_)) : add_look_alike(origin_of(line_));
    return true;
}

bool EntryReader::read_own_log(InputFile file, Time start) {
    LineReader lines(std::move(file), LongLines::skip);
    const auto index = static_cast<std::uint32_t>(sources_.files.size());
    Clock clock;
    clock.set(start);
    bool has_matched = false;
    std::string storage;
    while (const std::optional<std::string_view> line = lines.next()) {
        const std::string_view text = without_debris(*line, storage);
        const std::optional<PatternMatch> found = formats_.match_own(text);
        if (!found) continue;
        has_matched = true;
        if (found->date) clock.set(*found->date);
        if (found->time_of_day) clock.advance_to(*found->time_of_day);
        if (found->line)
            own_lines_.emplace(
                clock.now(), std::pair(Origin{.file = index, .line = lines.line_number(), .time = clock.now()}, text));
    }
    if (!has_matched) return false;
    sources_.files.push_back(lines.name());
    sources_.lines += lines.line_number();
    return true;
}

void EntryReader::add_own_lines(Time until) {
    while (!own_lines_.empty() && own_lines_.begin()->first <= until) {
        const auto taken = own_lines_.extract(own_lines_.begin());
        const auto& [origin, text] = taken.mapped();
        if (!sources_.start) sources_.start = origin.time;
        add_building_line(formats_.match_own(text).value().line.value(), origin);
    }
}

void EntryReader::finish() {
    add_own_lines(std::numeric_limits<Time>::max());
    flush_held();
}

void EntryReader::add_look_alike(const Origin& origin) { add({.meaning = &unknown_shape(), .origin = origin}); }

void EntryReader::add_building_line(const BuildingLine& line, Origin origin) {
    (line.statement.deed == Deed::placed ? sources_.logs_placing : sources_.logs_building) = true;
    const Meaning* meaning = lexicon_.meaning_of(line.statement);
    if (meaning == nullptr) return;
    if (meaning->as_written && !is_safe_to_copy(line)) return add_look_alike(origin);

    sources_.people.identify(line, origin);
    // A shelter's line that has no player has no position either, and is matched by its time.
    if (!line.position && origin.person != PersonIndex::nobody && !meaning->subjects.empty()) meaning = &unplaceable();
    add({.meaning = meaning,
         .origin = origin,
         .position = line.position,
         .has_height = line.has_height,
         .format = line.format});
}

/// Holds each entry back until the next, which may tell of the same action in another format.
void EntryReader::add(Entry entry) {
    if (held_ && held_->echo_line == 0 && is_echo(*held_, entry)) {
        sources_.people.link(held_->origin.person, entry.origin.person);
        if (entry.format == games_format) std::swap(*held_, entry);
        held_->echo_line = entry.origin.line;
        return;
    }
    flush_held();
    held_ = entry;
}

bool EntryReader::is_echo(const Entry& first, const Entry& second) const {
    const auto [one, other] = std::pair(first.origin.person, second.origin.person);
    // Mods mostly give the Steam id where the game gives its own, so only the name is the same.
    return first.format != second.format && one != PersonIndex::nobody && other != PersonIndex::nobody &&
           sources_.people.name_on(first.origin) == sources_.people.name_on(second.origin) &&
           first.meaning->deed == second.meaning->deed && std::abs(second.origin.time - first.origin.time) <= 1 &&
           (!first.position || !second.position || is_within(reach, *first.position, *second.position));
}

void EntryReader::flush_held() {
    if (!held_) return;
    Entry entry = *std::exchange(held_, std::nullopt);
    entry.number = ++entries_;
    if (entry.origin.person != PersonIndex::nobody && entry.position) {
        const std::size_t person = index_of(entry.origin.person);
        if (person >= latest_by_person_.size()) latest_by_person_.resize(person + 1);
        Entry& previous = latest_by_person_[person];
        if (!entry.has_height && previous.position) entry.position->height = previous.position->height;
        if (previous.meaning != nullptr) {
            entry.previous_number = previous.number;
            entry.since_previous = entry.origin.time - previous.origin.time;
            entry.stood_still = is_within(standing_still_metres, *entry.position, *previous.position);
        }
        previous = entry;
    }
    receiver_(entry);
}

Origin EntryReader::origin_of(std::uint64_t line) const {
    STOCKADE_DEBUG_ASSERT(!sources_.files.empty());
    return {.file = static_cast<std::uint32_t>(sources_.files.size() - 1), .line = line, .time = clock_.now()};
}

}  // namespace stockade::admin_log
