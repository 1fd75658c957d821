// Content and terrain made at random, for the paths of the core that the stock content never takes.
#pragma once

#include "properties/invariant.hpp"
#include "properties/random.hpp"

namespace stockade {

/// Types of every family with random part graphs, ids about the edges of the sync words, and tiles with random
/// masks. Much of it is defective on purpose. It is what a config can say, though no writer or reader has touched it.
ContentSpec any_content(Random& random);

/// Generated content with any settings, and often on rough terrain.
WorldSetup any_setup(Random& random, RuleSet rules);

/// Those among `invariants` that not even defective content can break.
Invariants that_hold_for_any_content(Invariants invariants);

}  // namespace stockade
