#include "properties/black_box/trial.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "formats/grid_content.hpp"
#include "properties/state/action_text.hpp"

namespace stockade {
namespace {

/// By EngineInvariant.
constexpr std::array<std::string_view, engine_invariant_names.size()> usual_fixes = {
    "correct the engine or its adapter",
    "have `reset` clear all state, and seed any random numbers there",
    "finish judging an action before changing anything",
    "have the action change what it names, and nothing else",
    "refuse a place that is taken",
    "after each change, drop every tile that has no chain of support to the ground",
    "look for all of a tile's supports at the moment when it would fall",
    "when a tile goes, clear everything that it left: its space, its links and any cache",
    "save and load all that `list` shows",
    "tell clients of every change, collapses included, and send a joining client the whole world",
    "when a part falls, go on to the parts that require it",
    "spare a gate exactly while wall_base_down or wall_base_up stands, and close and unlock one that goes",
    "refuse a part that conflicts with a standing one, and list each conflict on both parts",
    "move items without copying them, and refund at most what building took",
    "correct the engine, or give Stockade the same content and rules",
};

}  // namespace

Trial::Trial(WorldSetup world_setup, EngineSetup engine_setup)
    : world(std::move(world_setup)), setup(std::move(engine_setup)), engine(setup.make(world)) {
    const std::vector<TileSpec>& tiles = content().spec().tiles;
    if (const auto type = std::ranges::find_if(tiles, has_no_masks);
        type != tiles.end() && setup.checks(EngineInvariant::matches_core)) {
        throw InputError({}, fmt::format("--lockstep needs the core to know the tile type {}", type->name),
                         "give a tile table that defines it");
    }
}

bool Trial::judges(EngineInvariant invariant) {
    if (setup.checks(invariant)) ++times_judged[index_of(invariant)];
    return setup.checks(invariant);
}

void Trial::report(Finding finding, std::uint64_t step, std::optional<Label> label) {
    const auto known = std::ranges::find_if(
        violations, [&](const Violation& other) { return other.finding.identity() == finding.identity(); });
    if (known != violations.end() && known->step <= step) return;
    engine->weigh(finding);
    finding.engine_output = engine->own_output();
    (known == violations.end() ? violations.emplace_back() : *known) = Violation{std::move(finding), step, label};
}

void Trial::report(EngineInvariant invariant, std::uint64_t step, std::optional<Label> label, std::string message) {
    report(finding_of(invariant, std::move(message)), step, label);
}

const Listing* Trial::listing(std::optional<ClientIndex> client) {
    if (const Listing* words = engine->list(client)) return words;
    const PlainState* state = engine->observe(client);
    return state == nullptr ? nullptr : &(observed_ = listing_of(*state, content()));
}

std::string Trial::quote(const Action& action) const { return '`' + action_text(action, content(), labels) + '`'; }

std::string Trial::quote(const Listing& listing) const { return listed(words_of(listing, labels)); }

std::string Trial::quote(const ListingChange& change) const {
    if (change.empty()) return "changes nothing";
    const std::string lost = change.went.empty() ? "" : "loses " + quote(change.went);
    const std::string gained = change.came.empty() ? "" : "gains " + quote(change.came);
    return lost + (lost.empty() || gained.empty() ? "" : ", and ") + gained;
}

Finding finding_of(EngineInvariant invariant, std::string message) {
    const bool may_be_meant =
        invariant >= EngineInvariant::action_takes_effect && invariant <= EngineInvariant::history_independent;
    return {.id = std::string(name_of(invariant)),
            .message = std::move(message),
            .fix = fmt::format(
                "{}{}", usual_fixes[index_of(invariant)],
                may_be_meant ? fmt::format("; if the game means it, add --without {}", name_of(invariant)) : "")};
}

std::string outcome_of(const Reply& reply) {
    if (reply.kind != Reply::Kind::refused) return reply.kind == Reply::Kind::accepted ? "accepted" : "skipped";
    return reply.reason.empty() ? "refused" : fmt::format("refused ({})", reply.reason);
}

}  // namespace stockade
