#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include "fuzz/generators/generator.hpp"
#include "replay/scenario/scenario_writer.hpp"
#include "testing/game.hpp"

namespace stockade {
namespace {

TEST(GeneratedScenarios, WhatIsWrittenReadsBackAsTheSameActions) {
    Log log = test::log_from("rules dayz-1.29\ncontent defects.cpp\nset disableIsCollidingCheck 1\n");
    log.labels.bind(Label{1}, "an \"odd\" # label=");
    Generator generator(log.header.setup, PlayedTypes::all_of(*log.header.setup.content));
    std::set<Verb> verbs_met;
    for (std::uint64_t run = 0; run < 300; ++run) {
        World world(log.header.setup);
        for (std::size_t left = std::min<std::size_t>(generator.start_run(1, run), 60); left > 0; --left) {
            world.apply(log.steps.emplace_back(generator.next(world)).action);
            verbs_met.insert(log.steps.back().action.verb);
        }
    }
    EXPECT_EQ(verbs_met.size(), verb_count - 2) << "all but `use` and `do`, which the core refuses";
    const Log again = test::log_from(scenario_text(log));
    EXPECT_TRUE(again.actions() == log.actions());
    EXPECT_EQ(again.header.setup.rules, RuleSet::dayz_1_29);
    EXPECT_EQ(again.header.setup.settings, log.header.setup.settings);
}

}  // namespace
}  // namespace stockade
