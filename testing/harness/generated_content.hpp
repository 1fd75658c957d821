#pragma once

#include <cstdint>

#include "fuzz/random.hpp"
#include "replay/log.hpp"

namespace stockade::test {

/// Types of every family with random part graphs, ids about the edges of the sync words, and tiles with random
/// masks. Much of it is defective on purpose. It is what a config can say, though no writer or reader has touched it.
ContentSpec any_content(Random& random);

/// The same under either rule set, with any settings, and now and then on rough terrain.
LogHeader any_header(Random& random);

/// The header of a log that embeds this content.
LogHeader header_of(ContentSpec content, RuleSet rules = RuleSet::standard);

}  // namespace stockade::test
