#include "properties/black_box/state_signals.hpp"

#include <string>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade {

void add_signals_of_last_step(const Playthrough& game, std::vector<Signal>& signals) {
    STOCKADE_ASSERT(!game.steps().empty());
    const auto& [action, reply, change] = game.steps().back();
    const auto type_of = [&](Label label) {
        const StructureSpec* const type = game.type_of(label);
        return hash_bytes(type != nullptr ? type->name : game.tile_type_of(label));
    };
    const auto add = [&](auto... parts) { signals.push_back({.feature = hash_of(parts...)}); };

    // Numbers in a reason are labels, places or amounts, of which there is no end.
    std::string reason = reply.reason;
    std::erase_if(reason, is_digit);
    if (reply.outcome == Outcome::accepted || action.custom) {
        add(action.verb, action.custom ? hash_bytes(action.custom->name) : 0, reply.outcome, hash_bytes(reason),
            uses(action.verb, field::label) ? type_of(action.label) : 0);
    }
    for (const ListedPart& part : change.came.parts)
        signals.push_back({Signal::Kind::part, hash_of(type_of(part.label), hash_bytes(part.name))});
    for (const ListedValue& value : change.came.values) {
        if (value.label && value.field != ListedValue::Field::zone_health)
            add(type_of(*value.label), value.field, hash_bytes(value.name));
    }
}

}  // namespace stockade
