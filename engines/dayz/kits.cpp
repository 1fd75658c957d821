#include "engines/dayz/kits.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "engines/dayz/actor.hpp"

namespace stockade::dayz {
namespace {

bool has_placing_by_a_mod(StandIn& world, Name kit) {
    Type* const script = world.config.entity_class(kit).script;
    return script != nullptr &&
           std::ranges::any_of(world.program.find_functions(script, world.name("OnPlacementComplete")),
                               [](const Function* each) { return each->origin.is_in_a_mod(); });
}

std::vector<std::size_t> fields_that_differ(Machine& machine, const Entity& one, const Entity& other) {
    STOCKADE_ASSERT(one.type == other.type);
    const std::span<const Value> ours = machine.heap.objects()[one.object.first].fields;
    const std::span<const Value> theirs = machine.heap.objects()[other.object.first].fields;
    std::vector<std::size_t> fields;
    for (std::size_t at = 0; at < ours.size(); ++at) {
        const bool is_alike = ours[at].kind == Kind::object ? machine.is_true(ours[at]) == machine.is_true(theirs[at])
                                                            : machine.are_equal(ours[at], theirs[at]);
        if (!is_alike) fields.push_back(at);
    }
    return fields;
}

std::vector<std::size_t> try_placing(StandIn& world, Name kit, Name site) {
    Actor(world).make_current();
    const Entity* const bare = world.spawn(site);
    if (bare == nullptr) return {};
    world.send(world.spawn(kit)->object, "OnPlacementComplete", {world.state.player});
    const auto placed = std::ranges::find_if(
        world.entities, [&](const Entity& each) { return each.type == bare->type && &each != bare; });
    return placed == world.entities.end() ? std::vector<std::size_t>()
                                          : fields_that_differ(world.machine, *bare, *placed);
}

}  // namespace

std::vector<std::size_t> fields_set_by_kit(StandIn& world, const StructureSpec& type) {
    std::vector<std::size_t> fields;
    if (!has_placing_by_a_mod(world, world.name(type.kit))) return fields;
    world.reset();
    world.machine.reset_step_budget();
    try {
        world.run_isolated("the placing of a kit, for which the stand-in has no hologram",
                           [&] { fields = try_placing(world, world.name(type.kit), world.name(type.name)); });
    } catch (const OutOfMemory&) {
        world.machine.give_up_for_memory();
    }
    world.reset();
    return fields;
}

}  // namespace stockade::dayz
