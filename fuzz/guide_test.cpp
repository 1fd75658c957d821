#include "fuzz/guide.hpp"

#include <gmock/gmock.h>

#include "core/content.hpp"
#include "formats/load_content.hpp"

namespace stockade {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

Action waiting(std::int64_t time) { return {.verb = Verb::wait, .amount = time}; }
Signal branch(Hash feature, float distance) { return {feature, distance}; }
GameTrace::Step step(const Action& action, std::vector<Signal> signals = {}) {
    return {action, true, std::move(signals)};
}

class Search : public testing::Test {
protected:
    std::vector<std::vector<Action>> openings(int count = 100) {
        Random random;
        std::vector<std::vector<Action>> all;
        all.reserve(count);
        for (int tries = 0; tries < count; ++tries) all.push_back(kept.choose(random).value().steps);
        return all;
    }

    const Content content{load_content({}).spec};
    KeptGames kept{content};
};

TEST_F(Search, KeepsAGameUpToItsLastNewsAndWithoutItsRefusals) {
    EXPECT_THAT(kept.games(), IsEmpty());
    kept.learn_from({{step(waiting(1)), {waiting(2), false}, step(waiting(3), {branch(1, 0)}), step(waiting(4))}});
    EXPECT_THAT(kept.games(), ElementsAre(ElementsAre(waiting(1), waiting(3))));
}

TEST_F(Search, TheNearerGameWinsThenTheCertainAndThenTheShorter) {
    const auto after = [&](std::int64_t time, std::size_t length, Signal signal) {
        GameTrace game{{length - 1, step(waiting(0))}};
        game.steps.push_back(step(waiting(time), {signal}));
        kept.learn_from(game);
        return kept.games().at(0).back().amount;
    };
    EXPECT_EQ(after(1, 1, branch(1, 9)), 1);
    EXPECT_EQ(after(2, 2, {1, 5, Signal::little, true}), 2);
    EXPECT_EQ(after(3, 4, branch(1, 5)), 3);
    EXPECT_EQ(after(4, 4, branch(1, 5)), 3);
    EXPECT_EQ(after(5, 3, branch(1, 5)), 5);
    EXPECT_EQ(after(6, 1, branch(1, 6)), 5);
}

TEST_F(Search, GivesAStepTheOtherSideOfAComparison) {
    Signal near_miss = branch(1, 733);
    near_miss.compared = {2, 734};
    kept.learn_from({{step({.verb = Verb::unlock, .code = 2}, {near_miss})}});
    EXPECT_THAT(openings(), Contains(ElementsAre(Action{.verb = Verb::unlock, .code = 734})));
}

TEST_F(Search, RepeatsAStepThatMayBeCounted) {
    kept.learn_from({{step({.verb = Verb::restart}, {branch(1, 10)})}});
    EXPECT_THAT(openings(), Contains(testing::SizeIs(testing::Gt(10))));
}

TEST_F(Search, MovesABuildWholeToTheEdgeOfAChunk) {
    const auto tile_at = [](std::int32_t east, std::int32_t north) {
        return Action{.verb = Verb::tile, .cell = {east, 1, north}};
    };
    kept.learn_from({{step(tile_at(2, 5)), step(tile_at(3, 5), {branch(1, 0)})}});
    EXPECT_THAT(openings(2000), Contains(ElementsAre(tile_at(63, 64), tile_at(64, 64))));
}

TEST_F(Search, TriesAGameWithoutTheStepsOnOtherThings) {
    const Action first{.verb = Verb::open, .label = Label{1}};
    const Action last{.verb = Verb::close, .label = Label{1}};
    kept.learn_from({{step(first), step({.verb = Verb::open}), step(last, {branch(1, 0)})}});
    EXPECT_THAT(openings(), Contains(ElementsAre(first, last)));
}

TEST_F(Search, PlansTheSameWhateverOrderRunsEndIn) {
    const auto plans_when_told = [&](std::initializer_list<std::uint64_t> order) {
        Guide guide(KeptGames(content), 1, 1, UINT64_MAX);
        for (const std::uint64_t run : order) guide.plan_of(run);
        for (const std::uint64_t run : order)
            guide.tell(run, {{step(waiting(static_cast<std::int64_t>(run)), {branch(run, 0)})}});
        std::vector<std::vector<Action>> plans;
        for (std::uint64_t run = 4; run < 8; ++run)
            plans.push_back(guide.plan_of(run)->opening.value_or(Opening()).steps);
        return plans;
    };
    EXPECT_EQ(plans_when_told({0, 1, 2, 3}), plans_when_told({3, 1, 2, 0}));
    EXPECT_THAT(plans_when_told({0, 1, 2, 3}), Contains(ElementsAre(waiting(0))));
}

TEST_F(Search, GoesPastItsBudgetOnlyWhileNewMethodsRun) {
    const auto runs_with = [&](bool new_methods) {
        Guide guide(KeptGames(content), 1, 1, 30);
        std::uint64_t run = 0;
        for (; guide.plan_of(run); ++run)
            guide.tell(run, {{step(waiting(0), {{.feature = run + 1, .method = new_methods ? run + 1 : 0}})}});
        return run;
    };
    EXPECT_EQ(runs_with(false), 33);
    EXPECT_EQ(runs_with(true), 126);
}

}  // namespace
}  // namespace stockade
