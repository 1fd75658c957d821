
#include "properties/proof/supply.hpp"

#include <algorithm>
#include <optional>
#include <set>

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

struct Errand {
    std::size_t before = 0;  ///< a position in the game
    Action action;
};

/// What must be attached or detached for this step to be accepted. `last_chance` is the latest step before which each
/// slot took items, and 0 for never.
std::optional<Errand> errand_for(const Action& action, std::size_t step, const Structure& structure,
                                 std::span<const std::size_t> last_chance) {
    const StructureType& type = structure.type();
    for (std::size_t slot = 0; slot < type.slots.size() && action.verb == Verb::fold; ++slot) {
        if (judge_detach(structure, id_at<SlotIndex>(slot)) != Verdict::accepted) continue;
        return Errand{step, {.verb = Verb::detach, .slot = type.slots[slot].name}};
    }
    if (!uses_materials(action.verb)) return std::nullopt;
    for (const Material& material : type[type.part_named[action.part]].materials) {
        const std::int64_t lacking = needed_for(action.verb, material) - structure.stack(material.slot).count;
        if (lacking <= 0 || element_at(last_chance, material.slot) == 0) continue;
        return Errand{element_at(last_chance, material.slot),
                      {.verb = Verb::attach, .slot = type[material.slot].name, .amount = lacking}};
    }
    return std::nullopt;
}

/// Plays the game up to its first lack. Nothing if it has none, or if a step is refused for some other reason.
std::optional<Errand> first_errand(World& world, const StructureType& type, std::span<const Action> game) {
    world.reset();
    world.apply(game.front());
    std::vector<std::size_t> last_chance(type.slots.size());
    for (std::size_t step = 1; step < game.size(); ++step) {
        const Structure* structure = world.structures().find(Label{});
        if (structure == nullptr) break;
        for (std::size_t slot = 0; slot < type.slots.size(); ++slot) {
            if (takes_items(*structure, id_at<SlotIndex>(slot))) last_chance[slot] = step;
        }
        if (std::optional<Errand> errand = errand_for(game[step], step, *structure, last_chance)) return errand;
        if (world.apply(game[step]) != Verdict::accepted) break;
    }
    return std::nullopt;
}

}  // namespace

std::size_t account_of(const Part& part, ItemIndex item) {
    return std::ranges::find(part.materials, item, &Material::item) - part.materials.begin();
}

std::vector<std::int64_t> take_least(const StructureType& type, const Part& part, Verb work, Stock& stock) {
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
    std::size_t errands_left = type.slots.size();
    for (const Action& move : moves) {
        if (uses_materials(move.verb)) errands_left += type[type.part_named[move.part]].materials.size();
    }
    World world(setup);
    for (; errands_left > 0; --errands_left) {
        const std::optional<Errand> errand = first_errand(world, type, game);
        if (!errand) break;
        game.insert(game.begin() + static_cast<std::ptrdiff_t>(errand->before), errand->action);
    }
    return game;
}

}  // namespace stockade::proof
