// The facts of the core's world: those of its state, and what only the core knows, such as packets in flight.
#pragma once

#include "core/world.hpp"
#include "properties/state/facts.hpp"

namespace stockade {

/// All but the last save, which shows once it is loaded.
Facts facts_of(const World& world, const Labels& labels);
/// Adds those of what stands under one label.
void add_facts_of(Label label, const World& world, const Labels& labels, Facts& facts);
/// Adds those that belong to no label.
void add_common_facts(const World& world, const Labels& labels, Facts& facts);

/// How the last action took parts and things away, such as "fell".
Facts removals_of(const World& world, const Labels& labels);

}  // namespace stockade
