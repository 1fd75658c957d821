#include "check/update/saved_bases.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/listed.hpp"
#include "core/construction/cascade.hpp"
#include "properties/proof/prover.hpp"
#include "properties/proof/supply.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {

namespace {

/// The parts that lack a requirement, a spared gate aside.
PartSet floating_among(const StructureType& type, PartSet standing) {
    PartSet floating;
    for (const PartIndex part : standing) {
        const bool is_spared = type[part].is_gate && standing.intersects(type.frames());
        if (!is_spared && !type[part].required.met_by(standing)) floating.insert(part);
    }
    return floating;
}

std::string quoted_names(const StructureType& type, PartSet parts) {
    std::vector<std::string> names = type.names_of(parts);
    for (std::string& name : names) name = '"' + name + '"';
    return names.empty() ? "nothing" : listed(names, 12);
}

class UpdateJudge {
public:
    UpdateJudge(const LogHeader& old_version, const StructureType& before, const StructureType* after)
        : header_(old_version), before_(before), after_(after), prover_(before, old_version.setup) {}

    SavedBasesVerdict judge() && {
        if (after_ == nullptr) {
            verdict_.findings.push_back(finding_on(
                before_, PartIndex::none, "the new version lacks this type, so every saved base of it vanishes",
                "keep the class, even if players can no longer get its kit"));
            attach_example({});
            return std::move(verdict_);
        }
        PartSet renumbered;
        for (const Part& part : before_.parts) {
            if (has_sync_bit(part.id) && meaning_changes(part.id)) renumbered.insert(part.index);
        }
        look_for_other_parts(renumbered);
        for (const Part& part : before_.parts) {
            if (has_sync_bit(part.id) && !renumbered.contains(part.index)) look_for_floating(part, renumbered);
        }
        return std::move(verdict_);
    }

private:
    bool meaning_changes(std::int32_t id) const {
        return !std::ranges::is_permutation(before_.names_of(before_.parts_with_id[id]),
                                            after_->names_of(after_->parts_with_id[id]));
    }

    static Finding finding_on(const StructureType& type, PartIndex part, std::string message, std::string fix) {
        return {.rule = rule("saved-bases-change"),
                .subject = Subject::part(type.spec->name, part == PartIndex::none ? "" : type.spec_of(part).name),
                .where = part == PartIndex::none ? type.spec->where : type.spec_of(part).where,
                .message = std::move(message),
                .fix = std::move(fix)};
    }

    /// Plays the way on the real core, and returns the words that a save would hold.
    SyncWords saved_by(std::span<const Action> moves) const {
        World world(header_.setup);
        for (const Action& action : proof::with_supplies(header_.setup, before_, moves)) world.apply(action);
        const Structure* base = world.structures().find(Label{});
        return base == nullptr ? SyncWords{} : base->sync;
    }

    void attach_example(std::span<const Action> moves) {
        STOCKADE_ASSERT(!verdict_.findings.empty());
        Log log{.header = header_, .steps = steps_of(proof::with_supplies(header_.setup, before_, moves))};
        log.steps.push_back({{.verb = Verb::save}});
        verdict_.findings.back().scenario = scenario_text(log);
    }

    /// A way to a save with this part in it, of which `is_harmed` is true.
    std::optional<std::vector<Action>> example_with(PartIndex part,
                                                    const std::function<bool(const SyncWords&)>& is_harmed) {
        const proof::Goal goal{.approaches = {{PartSet::of(part), 0}},
                               .is_met = [&](const proof::Position& position, std::span<const Event> /*events*/) {
                                   return position.structure.takes_actions() && is_harmed(position.structure.sync);
                               }};
        proof::SearchResult result =
            prover_.find_way(goal, proof::Order::shortest_first,
                             [&](std::span<const Action> moves) { return is_harmed(saved_by(moves)); });
        verdict_.is_decided = verdict_.is_decided && (result.way || result.is_exact);
        return std::move(result.way);
    }

    /// One finding for all the ids, since one slip such as inserting a part shifts many.
    void look_for_other_parts(PartSet renumbered) {
        std::optional<std::vector<Action>> example;
        PartIndex first = PartIndex::none;
        std::vector<std::string> changes;
        for (const PartIndex part : renumbered) {
            const std::int32_t id = before_[part].id;
            auto way = example_with(part, [id](const SyncWords& saved) { return saved.test(id); });
            if (!way) continue;
            changes.push_back(fmt::format("{} (id {}) as {}", quoted_names(before_, PartSet::of(part)), id,
                                          quoted_names(*after_, after_->parts_with_id[id])));
            if (example) continue;
            example = std::move(way);
            first = part;
        }
        if (!example) return;
        const SyncWords saved = saved_by(*example);
        verdict_.findings.push_back(finding_on(
            *after_, after_->part_called(before_.spec_of(first).name),
            fmt::format("saved bases load {}; a base of {} comes back as {}", listed(changes),
                        quoted_names(before_, before_.parts_in(saved)), quoted_names(*after_, after_->parts_in(saved))),
            "keep each part under the id that it had, and give new parts ids that no release has used"));
        attach_example(*example);
    }

    void look_for_floating(const Part& part, PartSet renumbered) {
        const PartIndex now = after_->part_called(before_.spec_of(part.index).name);
        // In a sound base, a part stands with all that it needed, unless a spared gate is among them.
        PartSet surely = with_requirements(before_, PartSet::of(part.index));
        for (const PartIndex each : surely) {
            if (before_[each].is_gate && !before_.frames().empty())
                surely = PartSet::of(part.index) | (part.is_gate ? PartSet{} : part.required.parts);
        }
        SyncWords least;
        for (const PartIndex each : surely) least.set(before_[each].id);
        // What floats only because an id changed its meaning has been reported.
        const auto load = [&](const SyncWords& saved) {
            PartSet standing = after_->parts_in(saved);
            for (const PartIndex moved : renumbered& before_.parts_in(saved))
                standing.insert(after_->part_called(before_.spec_of(moved).name));
            return standing;
        };
        const bool is_same_gate =
            part.is_gate && (*after_)[now].is_gate &&
            std::ranges::is_permutation(before_.spec_of(part.index).required, after_->spec_of(now).required);
        if (is_same_gate || (*after_)[now].required.met_by(load(least))) return;

        const auto example = example_with(part.index, [&](const SyncWords& saved) {
            return floating_among(before_, before_.parts_in(saved)).empty() &&
                   floating_among(*after_, load(saved)).contains(now);
        });
        if (!example) return;
        const PartSet standing = load(saved_by(*example));
        const PartSet lacking = (*after_)[now].required.parts - standing;
        verdict_.findings.push_back(finding_on(
            *after_, now,
            fmt::format("a saved base of {} loads with {} floating, since it now requires {}",
                        quoted_names(*after_, standing), quoted_names(*after_, PartSet::of(now)),
                        lacking.empty() ? "a part that the type lacks" : quoted_names(*after_, lacking)),
            "require only what it rested on before, or build the missing part in a script when an old base loads"));
        attach_example(*example);
    }

    const LogHeader& header_;
    const StructureType& before_;
    const StructureType* after_;
    proof::Prover prover_;
    SavedBasesVerdict verdict_;
};

}  // namespace

SavedBasesVerdict judge_saved_bases(const LogHeader& old_version, const StructureType& before,
                                    const StructureType* after) {
    return UpdateJudge(old_version, before, after).judge();
}

}  // namespace stockade
