#include "replay/expectation.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/assert.hpp"
#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "formats/words.hpp"

namespace stockade {
namespace {

using Mismatch = std::optional<std::string>;

Mismatch unless_equal(std::string_view subject, std::string_view expected, std::string_view found) {
    if (expected == found) return std::nullopt;
    return fmt::format("expected {} {}, but found {}", subject, expected, found);
}

std::string as_set(const std::set<std::string>& names) { return fmt::format("[{}]", fmt::join(names, " ")); }

/// A reason in a target's own words may mean any of ours.
Mismatch mismatch_of_outcome(const Expectation& expectation, const StepResult& last) {
    const bool wants_refusal = expectation.takes_any_refusal || expectation.verdict != Verdict::accepted;
    if (wants_refusal && last.outcome == Outcome::refused && (expectation.takes_any_refusal || !last.verdict))
        return std::nullopt;
    return unless_equal("the action to be",
                        expectation.takes_any_refusal ? "refused" : outcome_text(expectation.verdict),
                        outcome_text(last.outcome, last.reason()));
}

Mismatch mismatch_of_tiles(const Expectation& expectation, const StateView& state, const Labels& labels) {
    std::set<std::string> expected;
    std::set<std::string> found;
    for (const Label label : expectation.tiles) expected.insert(labels[label]);
    for (const Label label : state.labels()) {
        if (!state.structure(label)) found.insert(labels[label]);
    }
    return unless_equal("the tiles", as_set(expected), as_set(found));
}

Mismatch mismatch_of_structure(const Expectation& expectation, const PlainStructure& structure,
                               const Vocabulary& names) {
    switch (expectation.kind) {
        case Expectation::Kind::built: {
            std::set<std::string> expected;
            for (const PartName part : expectation.parts) expected.emplace(names.parts[part]);
            return unless_equal("the parts", as_set(expected), as_set(structure.built));
        }
        case Expectation::Kind::sync:
            return unless_equal("the sync words", fmt::to_string(fmt::join(expectation.sync.words, " ")),
                                fmt::to_string(fmt::join(structure.words, " ")));
        case Expectation::Kind::gate:
            return unless_equal("the gate state", name_of(expectation.gate), structure.gate_state());
        case Expectation::Kind::health: {
            const ZoneSpec* const zone = structure.zone(names.zones[expectation.zone]);
            return unless_equal(fmt::format("the health of {} to be", names.zones[expectation.zone]),
                                format_thousandths(expectation.count),
                                zone == nullptr ? "no such zone" : format_thousandths(structure.health(*zone)));
        }
        default: break;
    }
    STOCKADE_ASSERT(expectation.kind == Expectation::Kind::slot);
    const PlainStack* const stack = structure.stack(names.slots[expectation.slot]);
    return unless_equal(fmt::format("{} to hold", names.slots[expectation.slot]), std::to_string(expectation.count),
                        std::to_string(stack == nullptr ? 0 : stack->count));
}

/// Scripts keep a truth as 0 or 1, and a number as a float.
std::optional<float> as_number(std::string_view word) {
    if (equals_ignoring_case(word, "true") || equals_ignoring_case(word, "false"))
        return to_lower(word.front()) == 't' ? 1.0F : 0.0F;
    return parse_number<float>(word);
}

Judgement judge_value(const Expectation& expectation, CheckedGame& game, const Labels& labels) {
    STOCKADE_ASSERT(expectation.kind == Expectation::Kind::value);
    const std::optional<std::string> found = game.value(expectation.label, expectation.name, expectation.client);
    if (!found) return {.was_made = false};
    const std::string expected = as_word(expectation.value);
    const bool are_whole = parse_number<std::int64_t>(expected) && parse_number<std::int64_t>(*found);
    if (!are_whole && as_number(expected) && as_number(expected) == as_number(*found)) return {};
    return {unless_equal(
        fmt::format("{} of {}{} to be", expectation.name, labels[expectation.label],
                    expectation.client ? fmt::format(" on client {}", index_of(*expectation.client) + 1) : ""),
        expected, found->empty() ? "no such value" : *found)};
}

/// A function that is mended keeps its name, and seldom its lines.
Judgement judge_no_error(const Expectation& expectation, const CheckedGame& game) {
    for (const Violation& each : game.violations()) {
        const std::vector<StackFrame>& stack = each.finding.stack;
        if (!stack.empty() && stack.front().function == expectation.name) {
            return {fmt::format("expected no error in {}, but it fails at {}", expectation.name,
                                with_portable_paths(to_string(stack.front().where)))};
        }
    }
    return {};
}

}  // namespace

bool can_tell(const StateView& state, const Expectation& expectation) {
    switch (expectation.kind) {
        case Expectation::Kind::slot: return state.knows(StateView::Detail::slots);
        case Expectation::Kind::health: return state.knows(StateView::Detail::zones);
        case Expectation::Kind::ground: return state.knows(StateView::Detail::ground);
        case Expectation::Kind::sync: return state.knows(StateView::Detail::sync_words);
        default: return true;
    }
}

Judgement judge(const Expectation& expectation, CheckedGame& game, const StepResult& last, const Vocabulary& names,
                const Labels& labels) {
    STOCKADE_ASSERT(expectation.kind != Expectation::Kind::violation);
    if (expectation.kind == Expectation::Kind::no_error) return judge_no_error(expectation, game);
    if (last.outcome == Outcome::failed) return {.was_made = false};
    const StateView& state = game.state();
    switch (expectation.kind) {
        case Expectation::Kind::verdict: return {mismatch_of_outcome(expectation, last)};
        case Expectation::Kind::value: return judge_value(expectation, game, labels);
        case Expectation::Kind::tiles: return {mismatch_of_tiles(expectation, state, labels)};
        case Expectation::Kind::ground: {
            const std::string& item = expectation.name;
            if (!names.items.find(item) && !game.knows_item(item))
                return {fmt::format("expected {} on the ground, but no item has that name", item)};
            return {unless_equal(fmt::format("{} on the ground to number", item), std::to_string(expectation.count),
                                 std::to_string(state.ground()[to_lower(item)]))};
        }
        case Expectation::Kind::gone:
            if (state.listing() != nullptr ? !state.listing()->has(expectation.label)
                                           : !state.structure(expectation.label) && !state.tile(expectation.label))
                return {};
            return {fmt::format("expected {} to be gone, but it is still there", labels[expectation.label])};
        default: break;
    }
    const std::optional<PlainStructure> structure = state.structure(expectation.label);
    if (!structure) return {fmt::format("expected a structure {}, but there is none", labels[expectation.label])};
    return {mismatch_of_structure(expectation, *structure, names)};
}

}  // namespace stockade
