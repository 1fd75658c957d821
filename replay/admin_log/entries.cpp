#include "replay/admin_log/entries.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "replay/admin_log/look_alikes.hpp"

namespace stockade::admin_log {
namespace {

constexpr float shuffle_metres = 0.7F;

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
    constexpr int code_digits_min = 3;
    const auto has_code = [](std::string_view name) {
        return !std::ranges::search_n(name, code_digits_min, true, {}, is_digit).empty();
    };
    return !has_code(statement.object) && !has_code(statement.target) && !has_code(statement.tool);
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
            for (const std::uint64_t early : std::exchange(early_look_alikes, {})) add_look_alike(early);
        } else if (kind == FileKind::admin_log) {
            // A mod's message may run over several lines.
            if (looks_like_building(text)) add_look_alike(line_);
        } else if (!is_banner(text)) {
            kind = FileKind::other;
            if (looks_like_building(text)) early_look_alikes.push_back(line_);
        }
    }
    pass_on_held();
    sources_.lines += lines.line_number();
    return kind;
}

bool EntryReader::read_dated_line(std::string_view text) {
    const std::optional<Time> time_of_day = take_time_of_day(text);
    if (!time_of_day) {
        const std::optional<Time> start = parse_header(text);
        if (!start) return false;
        clock_.set(*start);
        if (!sources_.start) sources_.start = start;
        add({.origin = {.line = line_}});
        return true;
    }
    clock_.advance_to(*time_of_day);
    if (!sources_.start) sources_.start = clock_.now();

    std::optional<BuildingLine> line = formats_.match_given(text);
    if (!line) line = parse_building_line(text);
    if (!line && !looks_like_building(text)) return true;
    if (!line) line = LineFormats::match_known(text);
    line ? add_building_line(*line) : add_look_alike(line_);
    return true;
}

void EntryReader::add_look_alike(std::uint64_t line) { add({.meaning = &unknown_shape(), .origin = {.line = line}}); }

void EntryReader::add_building_line(const BuildingLine& line) {
    (line.statement.deed == Deed::placed ? sources_.logs_placing : sources_.logs_building) = true;
    const Meaning* meaning = lexicon_.meaning_of(line.statement);
    if (meaning == nullptr) return;
    if (meaning->as_written && !is_safe_to_copy(line)) return add_look_alike(line_);

    const PersonIndex person = person_of(line);
    // A shelter's line that has no player has no position either, and is matched by its time.
    if (!line.position && person != PersonIndex::nobody && !meaning->subjects.empty()) meaning = &unplaceable();
    add({.meaning = meaning,
         .origin = {.person = person, .line = line_},
         .position = line.position,
         .has_height = line.has_height,
         .format = line.format});
}

/// Holds each entry back until the next, which may tell of the same action in another format.
void EntryReader::add(Entry entry) {
    entry.origin.file = static_cast<std::uint32_t>(sources_.files.size() - 1);
    entry.origin.time = clock_.now();
    if (held_ && held_->echo_line == 0 && is_echo(*held_, entry)) {
        if (entry.format == games_format) std::swap(*held_, entry);
        held_->echo_line = entry.origin.line;
        return;
    }
    pass_on_held();
    held_ = entry;
}

bool EntryReader::is_echo(const Entry& first, const Entry& second) const {
    const auto [one, other] = std::pair(first.origin.person, second.origin.person);
    // Mods mostly give the Steam id where the game gives its own, so only the name is the same.
    return first.format != second.format && one != PersonIndex::nobody && other != PersonIndex::nobody &&
           sources_[one].name() == sources_[other].name() && first.meaning->deed == second.meaning->deed &&
           std::abs(second.origin.time - first.origin.time) <= 1 &&
           (!first.position || !second.position || is_within(reach, *first.position, *second.position));
}

void EntryReader::pass_on_held() {
    if (!held_) return;
    Entry entry = *std::exchange(held_, std::nullopt);
    entry.number = ++entries_;
    if (entry.origin.person != PersonIndex::nobody && entry.position) {
        Entry& previous = latest_by_person_[index_of(entry.origin.person)];
        if (!entry.has_height && previous.position) entry.position->height = previous.position->height;
        if (previous.meaning != nullptr) {
            entry.previous_number = previous.number;
            entry.since_previous = entry.origin.time - previous.origin.time;
            entry.stood_still = is_within(shuffle_metres, *entry.position, *previous.position);
        }
        previous = entry;
    }
    receiver_(entry);
}

PersonIndex EntryReader::person_of(const BuildingLine& line) {
    if (line.player_name.empty() && line.player_id.empty() && !line.position) return PersonIndex::nobody;
    key_ = line.player_id;
    if (!is_real_id(key_)) (key_ += ' ') += line.player_name;
    const auto [found, is_new] = people_by_id_.try_emplace(key_, id_at<PersonIndex>(sources_.people.size()));
    if (is_new) {
        sources_.people.push_back({.id = std::string(line.player_id)});
        latest_by_person_.emplace_back();
    }
    if (Person& person = sources_.people[index_of(found->second)]; person.name() != line.player_name) {
        std::erase(person.names, line.player_name);
        person.names.emplace_back(line.player_name);
    }
    return found->second;
}

}  // namespace stockade::admin_log
