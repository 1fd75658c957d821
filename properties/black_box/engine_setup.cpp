#include "properties/black_box/engine_setup.hpp"

#include <fmt/core.h>

#include "base/assert.hpp"

namespace stockade {

void EngineSetup::leave_out(std::span<const std::string> names) {
    std::vector<std::string> known(engine_invariant_names.begin(), engine_invariant_names.end());
    for (const OwnInvariant& each : own) known.push_back(each.name);
    for (const std::string& name : names) {
        const auto index = static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
        if (index == known.size())
            throw InputError({}, fmt::format("--without {} names no invariant of an engine", name),
                             suggestion(name, known));
        if (index < invariants.size()) invariants.reset(index);
        std::erase_if(own, [&](const OwnInvariant& each) { return each.name == name; });
    }
}

EngineSetup described_setup(decltype(EngineSetup::make) make, Target target, std::string_view description) {
    STOCKADE_ASSERT(target.types.has_value());
    target.traits.answers_describe = true;
    const GameDesign& design = target.traits.design = read_design(description, *target.types);
    if (!description.empty()) target.facts.emplace_back("description", description);
    std::bitset invariants = EngineSetup().invariants;
    invariants.set(index_of(EngineInvariant::nothing_floats), !design.never_falls);
    invariants.set(index_of(EngineInvariant::no_overlap), !design.may_overlap);
    invariants.set(index_of(EngineInvariant::order_independent));
    invariants.set(index_of(EngineInvariant::owner_only), design.has_owners);
    return {std::move(make), std::move(target), invariants};
}

}  // namespace stockade
