#include "properties/black_box/state_signals.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade {
namespace {

/// A type with more has several like floors, and would take all the effort.
constexpr std::size_t few_parts_max = 24;

bool is_for_materials(const StructureSpec& type, const std::string& slot) {
    return std::ranges::any_of(type.parts, [&](const PartSpec& part) {
        return std::ranges::any_of(part.materials,
                                   [&](const MaterialSpec& each) { return equals_ignoring_case(each.slot, slot); });
    });
}

/// Sizes count by their number of bits.
void add_signals_of_tiles(const Playthrough& game, std::int64_t ground, std::vector<Signal>& signals) {
    const auto& [action, reply, change] = game.steps().back();
    const auto add = [&](std::string_view what, std::size_t size) {
        signals.push_back(
            {.feature = hash_of(hash_bytes(what), action.verb, std::bit_width(size)), .worth = Signal::some});
    };
    if (!change.went.things.empty()) add("fell", change.went.things.size());
    if (action.verb != Verb::tile || reply.outcome != Outcome::accepted) return;
    add("standing", game.listed().things.size());
    add(game.tile_type_of(action.label), static_cast<std::size_t>(std::abs(action.cell.y - ground)));
    add("refilled", std::ranges::count_if(game.steps(), [&](const PlayedStep& each) {
            return each.is_accepted() && is_same_tile(each.action, game.steps().back().action);
        }));
}

}  // namespace

void add_signals_of_last_step(const Playthrough& game, const GameDesign& design, std::vector<Signal>& signals) {
    STOCKADE_ASSERT(!game.steps().empty());
    const auto& [action, reply, change] = game.steps().back();
    const auto type_of = [&](Label label) {
        const StructureSpec* const type = game.type_of(label);
        return hash_bytes(type != nullptr ? type->name : game.tile_type_of(label));
    };
    const auto add = [&](Signal::Worth worth, auto... parts) {
        signals.push_back({.feature = hash_of(parts...), .worth = worth});
    };

    // Numbers in a reason are labels, places or amounts, of which there is no end.
    std::string reason = reply.reason;
    std::erase_if(reason, is_digit);
    if (reply.outcome == Outcome::accepted || action.custom) {
        add(Signal::little, action.verb, action.custom ? hash_bytes(action.custom->name) : 0, reply.outcome,
            hash_bytes(reason), uses(action.verb, field::label) ? type_of(action.label) : 0);
    }
    for (const ListedPart& part : change.came.parts) {
        const StructureSpec* const type = game.type_of(part.label);
        add(type != nullptr && type->parts.size() <= few_parts_max ? Signal::much : Signal::little, type_of(part.label),
            hash_bytes(part.name));
    }
    for (const ListedValue& value : change.came.values) {
        if (!value.label || value.field == ListedValue::Field::zone_health) continue;
        const StructureSpec* const type = game.type_of(*value.label);
        const bool is_common =
            type != nullptr && (type->parts.size() > few_parts_max || is_for_materials(*type, value.name));
        add(is_common ? Signal::little : Signal::much, type_of(*value.label), value.field, hash_bytes(value.name));
    }
    if (!game.tile_type_of(action.label).empty() || action.verb == Verb::wait)
        add_signals_of_tiles(game, design.ground().value_or(0), signals);
}

}  // namespace stockade
