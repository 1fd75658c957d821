#include "properties/reference/lockstep.hpp"

#include <gmock/gmock.h>

#include "fuzz/generator.hpp"
#include "properties/checker.hpp"
#include "testing/harness/generated_content.hpp"
#include "testing/harness/plain_checker.hpp"
#include "testing/harness/plain_generator.hpp"

namespace stockade::test {
namespace {

using testing::HasSubstr;

/// What the reference says when the core's Fence has been changed, and its own has not.
template <class Change>
std::string parting_after(Change change, const std::vector<PlainAction>& actions) {
    const LoadedContent stock = load_content({});
    ContentSpec changed = stock.spec;
    change(*std::ranges::find(changed.structures, "Fence", &StructureSpec::name));

    // Compiling copies each number, so putting the config back afterwards leaves the core with the wrong one.
    const auto content = std::make_shared<Content>(changed);
    auto& spec = const_cast<ContentSpec&>(content->spec());
    for (std::size_t type = 0; type < spec.structures.size(); ++type) {
        std::ranges::copy(stock.spec.structures[type].parts, spec.structures[type].parts.begin());
    }
    Checker checker({content}, {matches_reference});
    for (const PlainAction& action : actions) checker.apply(in_numbers(action, *content));
    return checker.violations().empty() ? "" : checker.violations().front().finding.message;
}

TEST(Lockstep, SaysInTheRulesTermsWhereTheyPart) {
    const std::vector<PlainAction> base = {{Verb::place, "0", "Fence"},
                                           {Verb::attach, "0", "Material_WoodenLogs", "", 2},
                                           {Verb::build, "0", "base", "Shovel"}};
    EXPECT_EQ(parting_after([](StructureSpec&) {}, base), "");
    EXPECT_EQ(parting_after([](StructureSpec& fence) { fence.parts[0].build_tools = 1; }, base),
              "`build` is wrong-tool in the core, and accepted by the rules");
    EXPECT_EQ(parting_after([](StructureSpec& fence) { fence.parts[0].materials[0].lockable = false; }, base),
              "slot Material_WoodenLogs is absent in the core, and 2 by the rules");
    EXPECT_THAT(parting_after([](StructureSpec& fence) { fence.parts[0].id = 33; }, base),
                HasSubstr("the sync state is 0 2 0 in the core, and 1 0 0 by the rules"));
}

TEST(Lockstep, FollowsTheCampaignsRunsOnGeneratedContentFromTheMiddleOfAGame) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const WorldSetup setup = any_header(random).setup;
        Generator generator(setup, Subjects::all_of(*setup.content));
        Checker checker(setup, {matches_reference});
        const std::size_t length = std::min<std::size_t>(generator.start_run(0, seed), 400);
        for (std::size_t step = 1; step <= length; ++step) {
            checker.apply(generator.next(checker.world()));
            ASSERT_TRUE(checker.violations().empty()) << seed << ": " << checker.violations().front().finding.message;
            if (step % 64 == 0) checker.restore(checker.world().snapshot());
        }
    }
}

// Otherwise the benchmark's plain side could be quick by checking nothing.
TEST(PlainChecker, FindsWhatTheCheckerFindsInDefectiveContent) {
    std::set<std::string> found;
    std::set<std::string> found_plainly;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Random random(seed);
        const WorldSetup setup = any_header(random).setup;
        const PlainHabits habits(*setup.content, {.structures = {TypeIndex{}}}, random);
        Checker checker(setup);
        PlainChecker plain(setup);
        for (int moves = 0; moves < 60; ++moves) {
            for (const PlainAction& action : plain_move(plain.world(), habits, random)) {
                plain.apply(action);
                checker.apply(in_numbers(action, *setup.content));
            }
        }
        plain.audit();
        for (const Violation& violation : checker.violations()) found.insert(violation.finding.id);
        found_plainly.insert(plain.broken().begin(), plain.broken().end());
    }
    found.erase("clients-converge");
    EXPECT_EQ(found_plainly, found);
    EXPECT_GE(found.size(), 6U);
}

}  // namespace
}  // namespace stockade::test
