#include "fuzz/reach.hpp"

#include "base/assert.hpp"

namespace stockade {

void add_counts(Reach& total, const Reach& more) {
    if (total.empty()) {
        total = more;
        return;
    }
    STOCKADE_ASSERT(total.size() == more.size());
    for (std::size_t row = 0; row < total.size(); ++row) {
        total[row].count += more[row].count;
        // Only some jobs may have learnt that an engine lacks a verb.
        total[row].is_possible = (total[row].is_possible && more[row].is_possible) || total[row].count > 0;
    }
}

std::map<std::string, std::uint64_t> builds_by_type(const Reach& reach) {
    std::map<std::string, std::uint64_t> builds;
    for (const ReachRow& row : reach) {
        if (row.group == part_group) builds[row.name.substr(0, row.name.find('/'))] += row.count;
    }
    return builds;
}

ReachCounter::ReachCounter(const Content& content) : content_(content) {
    for (const StructureType& type : content.types()) builds_.emplace_back(type.parts.size());
}

Reach ReachCounter::rows(const Goals& goals, const CheckedGame& game) const {
    Reach rows;
    const auto add = [&](std::string_view group, std::string_view name, std::uint64_t count, bool is_possible) {
        rows.push_back({std::string(group), std::string(name), count, is_possible});
    };
    const auto is_playable = [&](Verb verb) {
        // The faults of a network are tried only once a client has connected.
        const bool lacks_clients = uses(verb, field::client) && times(Verb::connect, Outcome::skipped) > 0;
        return goals.verbs[index_of(verb)] && times(verb, Outcome::skipped) == 0 && !lacks_clients;
    };
    for (std::size_t index = 0; index < verb_count; ++index) {
        const auto verb = id_at<Verb>(index);
        const std::uint64_t accepted = times(verb, Outcome::accepted);
        add("action", name_of(verb), accepted, is_playable(verb) || (!goals.verdicts && accepted > 0));
    }
    if (goals.verdicts) {
        for (std::size_t verdict = 1; verdict < verdict_count; ++verdict)
            add(refusal_group, name_of(id_at<Verdict>(verdict)), verdicts_[verdict], (*goals.verdicts)[verdict]);
    } else {
        add(refusal_group, "tile-refused", times(Verb::tile, Outcome::refused), is_playable(Verb::tile));
        add(refusal_group, "build-refused", times(Verb::build, Outcome::refused), is_playable(Verb::build));
    }
    rows.insert(rows.end(), goals.branches.begin(), goals.branches.end());
    for (const auto& [index, buildable] : goals.buildable) {
        const StructureType& type = content_[index];
        for (const PartIndex part : type.all_parts) {
            add(part_group, type.spec->name + "/" + type.spec_of(part).name, builds_[index_of(index)][index_of(part)],
                buildable.contains(part));
        }
    }
    for (const auto& [invariant, count] : game.check_counts()) add(check_group, invariant, count, count > 0);
    return rows;
}

}  // namespace stockade
