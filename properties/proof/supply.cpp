
#include "properties/proof/supply.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "base/assert.hpp"
#include "core/world.hpp"

namespace stockade::proof {

namespace {

bool uses_materials(Verb verb) { return verb == Verb::build || verb == Verb::repair; }

std::int64_t quantity_for(Verb work, const Material& material) {
    return work == Verb::repair ? repair_cost(material.quantity) : material.quantity;
}

std::int64_t needed_for(Verb work, const Material& material) {
    return std::max<std::int64_t>(1, quantity_for(work, material));
}

struct Delivery {
    std::size_t before = 0;  ///< a position in the game
    Action action;
};

/// What must be attached or detached for this step to be accepted. `last_open_step` is the latest step before which
/// each slot took items, and 0 for never.
std::optional<Delivery> delivery_for(const Action& action, std::size_t step, const Structure& structure,
                                     std::span<const std::size_t> last_open_step) {
    const StructureType& type = structure.type();
    for (std::size_t slot = 0; slot < type.slots.size() && action.verb == Verb::fold; ++slot) {
        if (judge_detach(structure, id_at<SlotIndex>(slot)) != Verdict::accepted) continue;
        return Delivery{step, {.verb = Verb::detach, .slot = type.slots[slot].name}};
    }
    if (!uses_materials(action.verb)) return std::nullopt;
    for (const Material& material : type[type.part_named[action.part]].materials) {
        const std::int64_t lacking = needed_for(action.verb, material) - structure.stack(material.slot).count;
        if (lacking <= 0 || element_at(last_open_step, material.slot) == 0) continue;
        return Delivery{element_at(last_open_step, material.slot),
                        {.verb = Verb::attach, .slot = type[material.slot].name, .amount = lacking}};
    }
    return std::nullopt;
}

/// Plays the game up to the first step that lacks materials. Nothing if none does, or if a step is refused for some
/// other reason.
std::optional<Delivery> first_delivery(World& world, const StructureType& type, std::span<const Action> game) {
    STOCKADE_ASSERT(!game.empty() && game.front().verb == Verb::place);
    world.reset();
    world.apply(game.front());
    std::vector<std::size_t> last_open_step(type.slots.size());
    for (std::size_t step = 1; step < game.size(); ++step) {
        const Structure* structure = world.structures().find(Label{});
        if (structure == nullptr) break;
        for (std::size_t slot = 0; slot < type.slots.size(); ++slot) {
            if (takes_items(*structure, id_at<SlotIndex>(slot))) last_open_step[slot] = step;
        }
        if (std::optional<Delivery> delivery = delivery_for(game[step], step, *structure, last_open_step))
            return delivery;
        if (world.apply(game[step]) != Verdict::accepted) break;
    }
    return std::nullopt;
}

}  // namespace

std::size_t account_of(const Part& part, ItemIndex item) {
    return std::ranges::find(part.materials, item, &Material::item) - part.materials.begin();
}

std::vector<std::int64_t> take_least(const StructureType& type, const Part& part, Verb work, Stock& stock) {
    STOCKADE_ASSERT(uses_materials(work));
    for (const Material& material : part.materials) {
        stock[material.slot] = std::max(stock[material.slot], needed_for(work, material));
    }
    std::vector<std::int64_t> taken(part.materials.size());
    for (const Material& material : part.materials) {
        if (material.lockable) continue;
        std::int64_t& left = stock[material.slot];
        const std::int64_t count = material.quantity < 0 ? left : std::min(left, quantity_for(work, material));
        left -= count;
        // What is taken is the slot's item, which need not be the one that the entry names and refunds.
        const std::size_t account = account_of(part, type[material.slot].item);
        if (account < taken.size()) taken[account] += count;
    }
    return taken;
}

std::vector<std::int64_t> least_taken(const StructureType& type, const Part& part) {
    Stock stock;
    return take_least(type, part, Verb::build, stock);
}

std::vector<SlotIndex> slots_that_may_overcharge(const StructureType& type, const Part& part) {
    std::set<SlotIndex> drawn_on;
    std::set<SlotIndex> slots;
    for (const Material& material : part.materials) {
        if (material.lockable || type[material.slot].locked_by.empty()) continue;
        if (!drawn_on.insert(material.slot).second || material.quantity < 0) slots.insert(material.slot);
    }
    return {slots.begin(), slots.end()};
}

std::vector<Action> with_supplies(const WorldSetup& setup, const StructureType& type, std::span<const Action> moves) {
    std::vector<Action> game = {{.verb = Verb::place, .type = type.index}};
    game.insert(game.end(), moves.begin(), moves.end());
    std::size_t deliveries_left = type.slots.size();
    for (const Action& move : moves) {
        if (uses_materials(move.verb)) deliveries_left += type[type.part_named[move.part]].materials.size();
    }
    World world(setup);
    for (; deliveries_left > 0; --deliveries_left) {
        const std::optional<Delivery> delivery = first_delivery(world, type, game);
        if (!delivery) break;
        STOCKADE_ASSERT(delivery->before > 0 && delivery->before < game.size());
        game.insert(game.begin() + static_cast<std::ptrdiff_t>(delivery->before), delivery->action);
    }
    return game;
}

}  // namespace stockade::proof
