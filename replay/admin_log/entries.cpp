#include "replay/admin_log/entries.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "base/line_reader.hpp"
#include "formats/misdirected.hpp"

namespace stockade::admin_log {
namespace {

constexpr std::uint64_t lines_before_header_max = 100;
constexpr float shuffle_metres = 0.7F;

/// A crash leaves NULs in the file, and the next line follows them. Joining files leaves byte-order marks, and
/// pasting through a forum leaves no-break spaces.
std::string_view without_debris(std::string_view line, std::string& storage) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    constexpr std::string_view no_break_space = "\xC2\xA0";
    constexpr std::size_t none = std::string_view::npos;
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    if (line.find('\0') == none && line.find(no_break_space) == none) return line;

    const std::string_view tail = line.substr(line.rfind('\0') + 1);
    std::string_view rest = tail;
    storage = parse_header(tail) || take_time_of_day(rest) ? tail : line;
    std::erase(storage, '\0');
    for (std::size_t at = 0; (at = storage.find(no_break_space, at)) != none;)
        storage.replace(at, no_break_space.size(), " ");
    return storage;
}

std::optional<Time> first_header_in(const std::filesystem::path& file) {
    std::error_code reported_on_reading;
    if (!is_regular_file(file, reported_on_reading)) return std::nullopt;
    LineReader lines{InputFile(file), LongLines::skip};
    std::string storage;
    for (auto line = lines.next(); line && lines.line_number() <= lines_before_header_max; line = lines.next()) {
        if (const std::optional<Time> start = parse_header(without_debris(*line, storage))) return start;
    }
    return std::nullopt;
}

}  // namespace

std::vector<std::filesystem::path> in_date_order(std::span<const std::filesystem::path> files) {
    constexpr Time undated = std::numeric_limits<Time>::max();
    std::multimap<Time, std::filesystem::path> by_start;
    for (const std::filesystem::path& file : files) {
        const Time start = first_header_in(file).value_or(undated);
        if (const auto twin = by_start.find(start); twin != by_start.end() && start != undated) {
            throw InputError({file},
                             fmt::format("it starts at {}, as {} does", format_time(start), twin->second.string()),
                             "they are copies of one log: give only the longer");
        }
        by_start.emplace(start, file);
    }
    std::vector<std::filesystem::path> sorted;
    for (const auto& [start, file] : by_start) sorted.push_back(file);
    return sorted;
}

void EntryReader::read(InputFile file) {
    LineReader lines(std::move(file), LongLines::skip);
    sources_.files.push_back(lines.name());
    bool is_admin_log = false;
    std::string storage;
    while (const std::optional<std::string_view> line = lines.next()) {
        if (read_line(without_debris(*line, storage), lines.line_number())) is_admin_log = true;
    }
    sources_.lines += lines.line_number();
    if (is_admin_log) return;
    refuse_misdirected(lines.name(), FileRole::admin_log);
    throw InputError({lines.name()},
                     "this is not an admin log: no line starts with \"AdminLog started\" or \"12:34:56 | \"",
                     "give the .ADM files from the server's profile folder, unpacked; -adminlog makes it write them");
}

bool EntryReader::read_line(std::string_view text, std::uint64_t line) {
    const std::optional<Time> time_of_day = take_time_of_day(text);
    if (!time_of_day) {
        const std::optional<Time> start = parse_header(text);
        if (!start) return false;
        clock_.set(*start);
        if (!sources_.start) sources_.start = start;
        add({.origin = {.line = line}});
        return true;
    }
    clock_.advance_to(*time_of_day);
    if (!sources_.start) sources_.start = clock_.now();
    const std::optional<BuildingLine> building = parse_building_line(text);
    if (const Meaning* meaning = building ? lexicon_.meaning_of(building->statement) : nullptr) {
        add({.meaning = meaning,
             .origin = {.person = person_of(*building), .line = line},
             .position = building->position});
    }
    return true;
}

void EntryReader::add(Entry entry) {
    entry.origin.file = static_cast<std::uint32_t>(sources_.files.size() - 1);
    entry.origin.time = clock_.now();
    entry.number = ++entries_;
    if (entry.origin.person != PersonIndex::nobody) {
        Entry& previous = latest_by_person_[index_of(entry.origin.person)];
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
    if (!line.position) return PersonIndex::nobody;
    key_ = line.player_id;
    // The game writes these for a player who is just leaving.
    if (key_.empty() || key_ == "Unknown" || key_ == "ERROR") (key_ += ' ') += line.player_name;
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
