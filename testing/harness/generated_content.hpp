#pragma once

#include <memory>
#include <utility>

#include "fuzz/generators/generated_content.hpp"
#include "replay/log.hpp"

namespace stockade::test {

/// Generated content under either rule set.
inline LogHeader any_header(Random& random) {
    const RuleSet rules = random.pick({RuleSet::standard, RuleSet::dayz_1_29});
    return {.setup = any_setup(random, rules)};
}

/// The header of a log that embeds this content.
inline LogHeader header_of(ContentSpec content, RuleSet rules = RuleSet::standard) {
    return {.setup = {std::make_shared<const Content>(std::move(content)), rules}};
}

}  // namespace stockade::test
