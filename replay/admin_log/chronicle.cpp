#include "replay/admin_log/chronicle.hpp"

#include <algorithm>
#include <ranges>
#include <span>

#include <fmt/format.h>

#include "base/assert.hpp"

namespace stockade::admin_log {
namespace {

template <class... Arguments>
void remark(Remarks& remarks, Concern concern, const Match& match, fmt::format_string<Arguments...> text,
            Arguments&&... arguments) {
    if (++remarks.count > remarks_max) return;
    remarks.first.push_back(
        {concern, match.entry.origin, match.reading.site, fmt::format(text, std::forward<Arguments>(arguments)...)});
}

std::string why_unexplained(const Match& match, Verdict refusal) {
    if (!match.entry.meaning->problem.empty()) return match.entry.meaning->problem;
    if (match.reading.site == SiteIndex::none) return "no structure can be in a state that allows it";
    if (match.reading.is_repeat) return "the same was done moments before, so the server must have refused it";
    return fmt::format("the rules refuse it, or a step on the way to it: {}", name_of(refusal));
}

void notice_losses(Remarks& notices, const Match& match, const History& history, std::optional<Time> raided_after) {
    const Reading& reading = match.reading;
    if (reading.removed.empty() || history.has_guessed_parts) return;
    const bool is_rebuilt = match.entry.meaning->deed == Deed::built && reading.removed.contains(reading.part);
    const std::string since = raided_after ? " since " + format_time(*raided_after) : "";
    if (is_rebuilt) {
        remark(notices, Concern::built_again, match, "built {} again with no dismantling: probably raided{}",
               list_of(PartSet::of(reading.part), *reading.type), since);
    } else {
        remark(notices, Concern::vanished, match,
               "could do this only without {}, which nobody dismantled: probably raided{}",
               list_of(reading.removed, *reading.type), since);
    }
}

/// An attempt that the server refused counts, and so does a line that may have been about this structure.
void note_builder(std::map<SiteIndex, History>& histories, const Match& match) {
    const Deed deed = match.entry.meaning->deed;
    if (deed != Deed::placed && deed != Deed::built) return;
    const auto add_to = [&](SiteIndex site) {
        if (const auto found = histories.find(site); found != histories.end())
            found->second.known_people.insert(match.entry.origin.person);
    };
    add_to(match.reading.site);
    for (const Alternative& alternative : match.found_alternatives()) add_to(alternative.site);
}

void notice_stranger(Remarks& notices, const Match& match, History& history) {
    const Deed deed = match.entry.meaning->deed;
    if (deed != Deed::dismantled && deed != Deed::destroyed && deed != Deed::cut_lock) return;
    if (!history.known_people.insert(match.entry.origin.person).second) return;
    // Mods and the game give one player different ids, so in a mix of their lines nobody is known to be a stranger.
    if (history.has_games_lines && history.has_mods_lines) return;

    const std::string part =
        match.entry.meaning->names_part ? list_of(PartSet::of(match.reading.part), *history.type) : "a part";
    const std::string did = deed == Deed::cut_lock     ? "set about cutting the lock"
                            : deed == Deed::dismantled ? "dismantled " + part
                                                       : "set about destroying " + part;
    const auto is_elsewhere = [&](const Alternative& alternative) { return alternative.site != match.reading.site; };
    const bool may_be_elsewhere = std::ranges::any_of(match.found_alternatives(), is_elsewhere);
    remark(notices, Concern::stranger, match, "{}, and never built there{}{}", did,
           history.was_placed ? "" : " since the log began",
           may_be_elsewhere ? "; but the line is ambiguous, and may be about a neighbour" : "");
}

void notice_cheats(Remarks& notices, const Match& match, const Content& content) {
    const Entry& entry = match.entry;
    const Meaning& meaning = *entry.meaning;
    const StructureType& type = *match.reading.type;
    // A mod that words the line may also have changed the tools and the times.
    if (entry.format != games_format) return;
    if (meaning.tool != ToolIndex::none && !can_do(content[meaning.tool], meaning.deed, type[match.reading.part])) {
        remark(notices, Concern::wrong_tool, match,
               "used {} to {} {}, which it cannot do; the replay uses a tool that can", content[meaning.tool].name,
               meaning.deed == Deed::built ? "build" : "dismantle", type.spec_of(match.reading.part).name);
    }
    if (entry.since_previous >= 0 && entry.since_previous < seconds_for(meaning.deed)) {
        remark(notices, Concern::too_fast, match, "finished this {} s after the action before; it takes at least {} s",
               entry.since_previous, seconds_for(meaning.deed));
    }
}

void add_line(History& history, const Match& match, const Outcome& outcome, std::optional<Time> raided_after) {
    STOCKADE_DEBUG_ASSERT(history.lines.size() <= history_lines_max);
    if (history.lines.size() == history_lines_max) {
        // Many at a time, so that a long history is not moved for every line.
        const auto first = history.lines.begin() + first_lines_kept;
        history.lines.erase(first, first + history_lines_max / 2);
        history.lines_left_out += history_lines_max / 2;
    }
    const Reading& reading = match.reading;
    history.lines.push_back({match.entry.meaning,
                             match.entry.origin,
                             reading.added,
                             reading.removed,
                             reading.part,
                             {match.found_alternatives().begin(), match.found_alternatives().end()},
                             match.entry.echo_line,
                             outcome.step,
                             outcome.raid_step,
                             raided_after});
    const Meaning& meaning = *match.entry.meaning;
    if (reading.part != PartIndex::none && !meaning.names_part && meaning.deed != Deed::repaired) {
        history.has_guessed_parts = true;
    }
}

void update_state(History& history, const Match& match, const Structure* structure) {
    const Meaning& meaning = *match.entry.meaning;
    const StructureType* type = match.reading.type;
    if (history.site == SiteIndex::none) {
        STOCKADE_ASSERT(type != nullptr || meaning.as_written);
        history.site = match.reading.site;
        history.type = type;
        if (type == nullptr) history.written_type = meaning.as_written->type();
        history.was_placed = meaning.deed == Deed::placed;
    }
    history.centre = match.centre;
    (match.entry.format == games_format ? history.has_games_lines : history.has_mods_lines) = true;
    history.is_in_log = history.is_in_log || (type != nullptr && !is_outside_the_rules(meaning.deed));
    history.standing = structure != nullptr ? structure->built() : match.standing;
    history.is_gone = (history.is_in_log && structure == nullptr) || meaning.deed == Deed::packed;
}

/// The parts that a line shows to stand after it.
PartSet parts_confirmed_by(const HistoryLine& line, const StructureType& type) {
    const Meaning& meaning = *line.meaning;
    PartSet parts = line.added;
    if (meaning.deed == Deed::cut_lock || meaning.leaves_gate.value_or(false)) parts.insert(type.gate);
    if (line.part == PartIndex::none || !meaning.names_part) return parts;
    return meaning.deed == Deed::built ? parts | PartSet::of(line.part) | type[line.part].required.parts : parts;
}

}  // namespace

std::string History::name(const Redactor& redactor) const {
    return type != nullptr ? name_of(site, *type) : name_of(site, redactor.quote(written_type));
}

std::string History::type_name(const Redactor& redactor) const {
    return type != nullptr ? type->spec->name : std::string(redactor.quote(written_type));
}

std::optional<Time> History::last_confirmed(PartSet parts) const {
    for (const HistoryLine& line : std::views::reverse(lines)) {
        if (parts_confirmed_by(line, *type).intersects(parts)) return line.origin.time;
    }
    return std::nullopt;
}

std::optional<Time> Chronicle::raided_after(const Match& match) const {
    if (match.reading.removed.empty()) return std::nullopt;
    const auto history = histories.find(match.reading.site);
    return history == histories.end() ? std::nullopt : history->second.last_confirmed(match.reading.removed);
}

void Chronicle::record(const Match& match, const Outcome& outcome, const Content& content) {
    STOCKADE_ASSERT(match.entry.meaning != nullptr);
    const Meaning& meaning = *match.entry.meaning;
    const Reading& reading = match.reading;
    History* history = reading.site == SiteIndex::none ? nullptr : &histories[reading.site];
    if (history != nullptr) update_state(*history, match, outcome.structure);
    if (match.entry.origin.person != PersonIndex::nobody) people.insert(match.entry.origin.person);
    note_builder(histories, match);
    if (history == nullptr || reading.is_repeat || outcome.verdict != Verdict::accepted) {
        if (meaning.is_unknown_shape) ++unknown_shapes;
        remark(unexplained, Concern::unexplained, match, "{}", why_unexplained(match, outcome.verdict));
        if (unexplained.count <= remarks_max) unexplained.first.back().quoted_name = meaning.problem_name;
        if (match.entry.echo_line == 0) return;
        Match echo = match;
        echo.entry.origin.line = match.entry.echo_line;
        return remark(unexplained, Concern::unexplained, echo, "it repeats line {}", match.entry.origin.line);
    }
    const std::uint64_t lines = match.entry.echo_line == 0 ? 1 : 2;
    (match.alternative_count > 0 ? ambiguous : applied) += lines;
    if (!reading.removed.empty()) ++raids;
    for (const std::string& name : meaning.unknown_names) {
        if (unknown_names.size() < unknown_names_max) unknown_names.insert(name);
    }

    const std::optional<Time> earliest_raid = raided_after(match);
    if (reading.type == nullptr) {
        // Which of its neighbours a line is about is not known, so nobody is pointed out.
        without_config += lines;
    } else {
        const std::size_t notices_before = notices.first.size();
        notice_losses(notices, match, *history, earliest_raid);
        notice_stranger(notices, match, *history);
        notice_cheats(notices, match, content);
        for (Remark& notice : std::span(notices.first).subspan(notices_before)) notice.step = outcome.step;
    }
    add_line(*history, match, outcome, earliest_raid);
}

void Chronicle::place_incidents() {
    const auto time_of = [](const Incident& incident) { return incident.error->time_or_last(); };
    STOCKADE_DEBUG_ASSERT(std::ranges::is_sorted(incidents, {}, time_of));
    for (auto& [site, history] : histories) {
        for (const HistoryLine& line : history.lines) {
            const Time time = line.origin.time;
            auto incident = std::ranges::lower_bound(incidents, time - seconds_from_error_to_line_max, {}, time_of);
            for (; incident != incidents.end() && time_of(*incident) <= time + seconds_from_line_to_error_max;
                 ++incident) {
                // Loading is the server's own doing, and no player's.
                if (incident->error->is_failed_load) continue;
                if (!incident->beside.empty() && incident->beside.back().site == site) continue;
                incident->beside.push_back({site, &line});
                history.incidents.push_back(incident - incidents.begin());
            }
        }
        std::ranges::sort(history.incidents);
    }
    for (Incident& incident : incidents)
        std::ranges::sort(incident.beside, {}, [](const Incident::Line& line) { return line.history_line->step; });
}

std::vector<Incident> Chronicle::distinct_incidents() const {
    std::vector<Incident> distinct;
    std::map<std::vector<std::string>, std::size_t> positions;
    for (const Incident& incident : incidents) {
        // Each failed load is of another structure.
        const auto [position, is_new] = positions.try_emplace(incident.error->stack, distinct.size());
        if (is_new || incident.error->is_failed_load) {
            distinct.push_back(incident);
            continue;
        }
        Incident& first = distinct[position->second];
        first.later_repeats += 1 + incident.error->repeats;
        for (const Incident::Line& line : incident.beside) {
            if (std::ranges::count(first.beside, line.site, &Incident::Line::site) == 0) first.beside.push_back(line);
        }
    }
    return distinct;
}

std::uint64_t Chronicle::predating_structures() const { return inferred_actions[index_of(Inference::structure)]; }

}  // namespace stockade::admin_log
