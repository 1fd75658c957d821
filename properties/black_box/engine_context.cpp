#include "properties/black_box/engine_context.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/assert.hpp"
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
    "test each piece against the other with one rule, whichever came first",
    "refuse a player who did not place the piece",
    "save and load all that `list` shows",
    "tell clients of every change, collapses included, and send a joining client the whole world",
    "when a part falls, go on to the parts that require it",
    "spare a gate exactly while wall_base_down or wall_base_up stands, and close and unlock one that goes",
    "refuse a part that conflicts with a standing one, and list each conflict on both parts",
    "move items without copying them, and refund at most what building took",
    "correct the engine, or give Stockade the same content and rules",
};

/// The words of `describe` that the game has not said, and that would make such a finding none.
std::vector<std::string> words_that_allow(EngineInvariant invariant, const GameDesign& design) {
    using enum EngineInvariant;
    std::vector<std::string> words;
    const auto offer = [&](const char* word, bool is_said, std::initializer_list<EngineInvariant> concerned) {
        if (!is_said && std::ranges::count(concerned, invariant) > 0) words.emplace_back(word);
    };
    offer("`never-falls` if nothing collapses", design.never_falls, {nothing_floats});
    offer("`stricter-to-place` if placing takes more support than staying", design.is_stricter_to_place,
          {nothing_floats});
    offer("`replaces` if a placement may replace what is in its place", design.replaces,
          {action_takes_effect, no_overlap, collapse_minimal, order_independent});
    offer("`settles` if a piece may be accepted and then fall, move or break", design.settles,
          {action_takes_effect, no_overlap, nothing_floats, collapse_minimal, history_independent, order_independent});
    offer("`overlaps` if pieces may share a place", design.may_overlap, {no_overlap});
    return words;
}

}  // namespace

EngineContext::EngineContext(WorldSetup world_setup, EngineSetup engine_setup)
    : world(std::move(world_setup)), setup(std::move(engine_setup)), engine(setup.make(world)) {
    const std::vector<TileSpec>& tiles = content().spec().tiles;
    if (const auto type = std::ranges::find_if(tiles, has_no_masks);
        type != tiles.end() && setup.checks(EngineInvariant::matches_core)) {
        throw InputError({}, fmt::format("--lockstep needs the core to know the tile type {}", type->name),
                         "give a tile table that defines it");
    }
}

bool EngineContext::judges(EngineInvariant invariant) {
    if (setup.checks(invariant)) ++times_judged[index_of(invariant)];
    return setup.checks(invariant);
}

void EngineContext::report(Finding finding, std::uint64_t step, std::optional<Label> label, std::vector<Label> others) {
    STOCKADE_ASSERT(finding.rule != nullptr);
    // Qualifying may play the whole game again, so it is spared where the finding can be no news.
    const auto makes_it_needless = [&](const Violation& other) {
        return other.finding.has_identity_of(finding) && other.step <= step &&
               (!other.finding.is_excused() || other.step == step);
    };
    if (std::ranges::any_of(violations, makes_it_needless)) return;
    engine->qualify(finding);
    const auto known =
        std::ranges::find_if(violations, [&](const Violation& other) { return other.finding.is_same_fault(finding); });
    if (known != violations.end() && known->step <= step) return;
    (known == violations.end() ? violations.emplace_back() : *known) =
        Violation{std::move(finding), step, label, std::move(others)};
}

void EngineContext::report(EngineInvariant invariant, std::string cause, std::uint64_t step, std::optional<Label> label,
                           std::string message, std::vector<Label> others) {
    Finding finding = finding_of(invariant, std::move(cause), std::move(message));
    const std::vector<std::string> words = words_that_allow(invariant, design());
    if (!words.empty() && setup.traits().answers_describe) {
        finding.fix = fmt::format("{}; or answer `describe` with {}; or as a last resort add --without {}",
                                  usual_fixes[index_of(invariant)], fmt::join(words, ", or "), name_of(invariant));
    }
    report(std::move(finding), step, label, std::move(others));
}

void EngineContext::prefetch(std::span<const Action> actions, bool with_state) const {
    if (Pipeline* const pipeline = engine->pipeline()) pipeline->prefetch(actions, with_state);
}

const Listing& EngineContext::listing() const {
    const Listing* const listed = engine->list({});
    STOCKADE_ASSERT(listed != nullptr);
    return *listed;
}

bool EngineContext::overlap(const Action& one, const Action& other) const {
    STOCKADE_ASSERT(one.verb == Verb::tile && other.verb == Verb::tile);
    if (one.tile_type != other.tile_type || one.degrees() != other.degrees()) return false;
    const Cell* const declared = design().size_of(content()[one.tile_type].name);
    if (declared == nullptr) return one.cell == other.cell;
    // Games turn a piece about different points, so only its height is known once it is turned.
    const Cell size = one.degrees() == 0 ? *declared : Cell{1, declared->y, 1};
    return std::ranges::all_of(
        cell_axes, [&](auto axis) { return std::abs(std::int64_t{one.cell.*axis} - other.cell.*axis) < size.*axis; });
}

std::string EngineContext::kind_of(const Action& action) const {
    const std::string verb = verb_text(action);
    return action.verb == Verb::tile ? verb + ' ' + content()[action.tile_type].name : verb;
}

std::string EngineContext::quote(const Action& action) const {
    return '`' + action_text(action, content(), *labels) + '`';
}

std::string EngineContext::quote(const Listing& listing) const { return listed(words_of(listing, *labels)); }

std::string EngineContext::quote(const ListingChange& change) const {
    if (change.empty()) return "changes nothing";
    const std::string lost = change.went.empty() ? "" : "loses " + quote(change.went);
    const std::string gained = change.came.empty() ? "" : "gains " + quote(change.came);
    return lost + (lost.empty() || gained.empty() ? "" : ", and ") + gained;
}

Finding finding_of(EngineInvariant invariant, std::string cause, std::string message) {
    const bool may_be_meant =
        invariant >= EngineInvariant::action_takes_effect && invariant <= EngineInvariant::order_independent;
    return {.rule = rule(name_of(invariant)),
            .subject = {.cause = std::move(cause)},
            .message = std::move(message),
            .fix = fmt::format(
                "{}{}", usual_fixes[index_of(invariant)],
                may_be_meant ? fmt::format("; if the game means it, add --without {}", name_of(invariant)) : "")};
}

}  // namespace stockade
