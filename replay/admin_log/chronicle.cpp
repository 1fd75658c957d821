#include "replay/admin_log/chronicle.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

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

void notice_losses(Remarks& notices, const Match& match, const History& history) {
    const Reading& reading = match.reading;
    if (reading.removed.empty() || history.has_guessed_parts) return;
    const bool is_rebuilt = match.entry.meaning->deed == Deed::built && reading.removed.contains(reading.part);
    const std::string since = history.lines.empty() ? "" : " since " + format_time(history.lines.back().origin.time);
    if (is_rebuilt) {
        remark(notices, Concern::built_again, match, "built {} again with no dismantling: probably raided{}",
               list_of(PartSet::of(reading.part), *reading.type), since);
    } else {
        remark(notices, Concern::vanished, match,
               "could do this only without {}, which nobody dismantled: probably raided{}",
               list_of(reading.removed, *reading.type), since);
    }
}

void notice_stranger(Remarks& notices, const Match& match, History& history) {
    const Deed deed = match.entry.meaning->deed;
    const bool builds = deed == Deed::placed || deed == Deed::built;
    if (!builds && deed != Deed::dismantled && deed != Deed::destroyed) return;
    if (std::ranges::find(history.familiar, match.entry.origin.person) != history.familiar.end()) return;
    history.familiar.push_back(match.entry.origin.person);
    if (builds) return;
    remark(notices, Concern::stranger, match, "{} {}, and never built there{}",
           deed == Deed::dismantled ? "dismantled" : "set about destroying",
           list_of(PartSet::of(match.reading.part), *history.type), history.was_placed ? "" : " since the log began");
}

void notice_cheats(Remarks& notices, const Match& match, const Content& content) {
    const Entry& entry = match.entry;
    const Meaning& meaning = *entry.meaning;
    const StructureType& type = *match.reading.type;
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

void add_line(History& history, const Match& match) {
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
                             {match.rivals.begin(), match.rivals.begin() + match.rival_count}});
    const Meaning& meaning = *match.entry.meaning;
    if (reading.part != PartIndex::none && !meaning.names_part && meaning.deed != Deed::repaired) {
        history.has_guessed_parts = true;
    }
}

}  // namespace

void Chronicle::record(const Match& match, Verdict refusal, const Structure* structure, const Content& content) {
    const Meaning& meaning = *match.entry.meaning;
    const Reading& reading = match.reading;
    History* history = reading.site == SiteIndex::none ? nullptr : &histories[reading.site];
    if (history != nullptr) {
        if (history->type == nullptr) history->was_placed = meaning.deed == Deed::placed;
        history->type = reading.type;
        history->centre = match.centre;
        history->is_in_log = history->is_in_log || !is_about_a_flag(meaning.deed);
        history->standing = structure != nullptr ? structure->built() : match.standing;
        history->is_gone = history->is_in_log && structure == nullptr;
    }
    if (history == nullptr || reading.is_repeat || refusal != Verdict::accepted) {
        return remark(unexplained, Concern::unexplained, match, "{}", why_unexplained(match, refusal));
    }
    ++(match.rival_count > 0 ? ambiguous : applied);
    if (!reading.removed.empty()) ++raids;
    for (const std::string& name : meaning.unknown_names) {
        if (unknown_names.size() < unknown_names_max) unknown_names.insert(name);
    }
    notice_losses(notices, match, *history);
    notice_stranger(notices, match, *history);
    notice_cheats(notices, match, content);
    add_line(*history, match);
}

std::uint64_t Chronicle::predating_structures() const { return inferred_actions[index_of(Inference::structure)]; }

std::string name_of(SiteIndex site, const StructureType& type) {
    const std::string name = to_lower(type.spec->name);
    const bool ends_in_digit = !name.empty() && is_digit(name.back());
    return fmt::format("{}{}{}", name, ends_in_digit ? "_" : "", index_of(site) + 1);
}

std::string name_of(const Rival& rival, const Content& content) {
    const StructureType& type = content[rival.type];
    std::string name = rival.site == SiteIndex::none ? "another " + type.spec->name : name_of(rival.site, type);
    return rival.part == PartIndex::none ? name : fmt::format("{} of {}", type.spec_of(rival.part).name, name);
}

std::string list_of(PartSet parts, const StructureType& type) {
    return fmt::format("{}", fmt::join(type.names_of(parts), ", "));
}

}  // namespace stockade::admin_log
