#include "replay/outside/listed_expectation.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "properties/black_box/site_checks.hpp"

namespace stockade {
namespace {

bool is_a_reason_of_the_core(std::string_view reason) {
    for (std::size_t verdict = 1; verdict < verdict_count; ++verdict) {
        if (name_of(id_at<Verdict>(verdict)) == reason) return true;
    }
    return false;
}

/// A reason in an engine's own words may mean any of ours.
std::optional<std::string> shortfall_of_reply(const Expectation& expectation, const Reply& reply) {
    const bool wants_refusal = expectation.takes_any_refusal || expectation.verdict != Verdict::accepted;
    if (wants_refusal && reply.kind == Reply::Kind::refused &&
        (expectation.takes_any_refusal || !is_a_reason_of_the_core(reply.reason))) {
        return std::nullopt;
    }
    return unless_equal("the action to be", expectation.takes_any_refusal ? "refused" : outcome_of(expectation.verdict),
                        outcome_of(reply));
}

std::optional<std::string> shortfall_of_listed_tiles(const Expectation& expectation, const Playthrough& game,
                                                     const Trial& trial) {
    std::vector<std::string> expected;
    std::vector<std::string> found;
    expected.reserve(expectation.tiles.size());
    for (const Label label : expectation.tiles) expected.push_back(trial.labels[label]);
    for (const Label label : game.listing().things) {
        if (structure_type_of(label, game, trial.content()) == nullptr) found.push_back(trial.labels[label]);
    }
    return unless_equal("the tiles", as_set(expected), as_set(found));
}

/// Only a zone that has lost health is listed.
std::string listed_health(const Expectation& expectation, const PlainStructure& site, const Playthrough& game,
                          const Vocabulary& names) {
    const ZoneSpec* zone = site.zone(names.zones[expectation.zone]);
    if (zone == nullptr) return "no such zone";
    for (const ListedValue& listed : game.listing().values) {
        if (listed.label == expectation.label && equals_ignoring_case(listed.key, zone->name + ".health"))
            return listed.value;
    }
    return format_thousandths(zone->health);
}

std::optional<std::string> shortfall_of_site(const Expectation& expectation, const Playthrough& game,
                                             const Trial& trial) {
    const Vocabulary& names = trial.content().names();
    const PlainStructure site = listed_site(expectation.label, game, trial.content());
    if (site.type == nullptr || !game.listing().has(expectation.label))
        return fmt::format("expected a structure {}, but there is none", trial.labels[expectation.label]);
    if (expectation.kind == Expectation::Kind::gate)
        return unless_equal("the gate state", std::string(name_of(expectation.gate)), std::string(site.gate_state()));
    if (expectation.kind == Expectation::Kind::health) {
        return unless_equal(fmt::format("the health of {} to be", names.zones[expectation.zone]),
                            format_thousandths(expectation.count), listed_health(expectation, site, game, names));
    }
    if (expectation.kind == Expectation::Kind::slot) {
        const std::string_view slot = names.slots[expectation.slot];
        return unless_equal(fmt::format("{} to hold", slot), std::to_string(expectation.count),
                            std::to_string(game.listing().number(expectation.label, slot).value_or(0)));
    }
    std::vector<std::string> expected;
    expected.reserve(expectation.parts.size());
    for (const PartName part : expectation.parts) expected.emplace_back(names.parts[part]);
    return unless_equal("the parts", as_set(expected), as_set({site.built.begin(), site.built.end()}));
}

}  // namespace

bool can_be_listed(const Expectation& expectation, std::span<const PlayedStep> steps) {
    const bool is_of_a_slot = expectation.kind == Expectation::Kind::slot;
    const bool is_of_a_zone = expectation.kind == Expectation::Kind::health;
    if (!is_of_a_slot && !is_of_a_zone && expectation.kind != Expectation::Kind::ground)
        return expectation.kind != Expectation::Kind::sync;
    return std::ranges::any_of(steps, [&](const PlayedStep& step) {
        return std::ranges::any_of(step.change.came.values, [&](const ListedValue& value) {
            if (is_of_a_zone) return value.key.ends_with(".health");
            return is_of_a_slot ? value.label.has_value() : value.key.starts_with(ground_prefix);
        });
    });
}

std::optional<std::string> shortfall(const Expectation& expectation, const Playthrough& game, const Trial& trial) {
    switch (expectation.kind) {
        case Expectation::Kind::verdict: return shortfall_of_reply(expectation, game.steps().back().reply);
        case Expectation::Kind::tiles: return shortfall_of_listed_tiles(expectation, game, trial);
        case Expectation::Kind::gone:
            if (!game.listing().has(expectation.label)) return std::nullopt;
            return fmt::format("expected {} to be gone, but it is still there", trial.labels[expectation.label]);
        case Expectation::Kind::ground: {
            const std::string_view item = trial.content().names().items[expectation.item];
            const auto count = game.listing().number({}, fmt::format("{}{}", ground_prefix, item));
            return unless_equal(fmt::format("{} on the ground to number", item), std::to_string(expectation.count),
                                std::to_string(count.value_or(0)));
        }
        case Expectation::Kind::sync:
        case Expectation::Kind::violation: return std::nullopt;
        default: return shortfall_of_site(expectation, game, trial);
    }
}

}  // namespace stockade
