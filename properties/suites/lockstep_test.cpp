#include "properties/reference/lockstep.hpp"

#include <map>
#include <tuple>

#include <gmock/gmock.h>

#include "fuzz/generators/generator.hpp"
#include "properties/checker.hpp"
#include "properties/invariants/factories.hpp"
#include "properties/reference/plain_world.hpp"
#include "testing/harness/generated_content.hpp"
#include "testing/harness/named_action.hpp"

namespace stockade::test {
namespace {

using testing::HasSubstr;

/// What the reference says when the core's Fence has been changed, and its own has not.
template <class Change>
std::string divergence_after(Change change) {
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
    checker.apply(named_action(*content, Verb::place, "Fence"));
    checker.apply(named_action(*content, Verb::attach, "Material_WoodenLogs", "", 2));
    checker.apply(named_action(*content, Verb::build, "base", "Shovel"));
    return checker.violations().empty() ? "" : checker.violations().front().finding.message;
}

TEST(Lockstep, SaysInTheRulesTermsWhereTheyDiffer) {
    EXPECT_EQ(divergence_after([](StructureSpec&) {}), "");
    EXPECT_EQ(divergence_after([](StructureSpec& fence) { fence.parts[0].build_tools = 1; }),
              "`build` is wrong-tool in the core, and accepted by the rules");
    EXPECT_EQ(divergence_after([](StructureSpec& fence) { fence.parts[0].materials[0].lockable = false; }),
              "the structure: slot Material_WoodenLogs is empty in the core, and holds 2 by the rules");
    EXPECT_THAT(divergence_after([](StructureSpec& fence) { fence.parts[0].id = 33; }),
                HasSubstr("the sync words are 0 2 0 in the core, and are 1 0 0 by the rules"));
}

TEST(Lockstep, FollowsTheCampaignsRunsOnGeneratedContentFromTheMiddleOfAGame) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const WorldSetup setup = any_header(random).setup;
        Generator generator(setup, PlayedTypes::all_of(*setup.content));
        Checker checker(setup, {matches_reference});
        const std::size_t length = std::min<std::size_t>(generator.start_run(0, seed), 400);
        for (std::size_t step = 1; step <= length; ++step) {
            checker.apply(generator.next(checker.world()));
            ASSERT_TRUE(checker.violations().empty()) << seed << ": " << checker.violations().front().finding.message;
            if (step % 64 == 0) checker.restore(checker.world().snapshot());
        }
    }
}

/// The first step at which each invariant broke on each part of each structure.
using FirstSteps = std::map<std::tuple<std::string, Label, std::string>, std::uint64_t>;

/// Three invariants by their definitions, asked of the whole structure.
void note_breaches(Label label, const PlainStructure& structure, std::uint64_t step, FirstSteps& breaches) {
    if (structure.deleted_at) return;
    const bool has_frame = structure.stands("wall_base_down") || structure.stands("wall_base_up");
    const std::set<std::string> saved = structure.parts_in_words();
    for (const PartSpec& part : structure.type->parts) {
        const auto note = [&](const char* invariant) { breaches.try_emplace({invariant, label, part.name}, step); };
        if (structure.stands(part.name) != saved.contains(part.name)) note("sync-round-trip");
        if (!structure.stands(part.name)) continue;
        if (!structure.has_all_required(part) && !(part.is_gate && has_frame)) note("cascade-complete");
        for (const std::string& other : part.conflicted) {
            if (other != part.name && structure.stands(other)) note("no-conflict");
        }
    }
}

// The checker looks only at what a step touched. Its slow twin looks at all of the reference model after every step.
TEST(Lockstep, TheCheckerBlamesTheSamePartsAtTheSameStepsAsTheDefinitionsDo) {
    std::map<std::string, int> times_broken;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Random random(seed);
        const WorldSetup setup = any_header(random).setup;
        Generator generator(setup, {.structures = {TypeIndex{0}, TypeIndex{1}}});
        Checker checker(setup, {sync_round_trip, cascade_complete, no_conflict});
        PlainWorld model(checker.world());
        FirstSteps expected;
        for (std::size_t left = generator.start_run(0, seed); left > 0; --left) {
            const Action& action = generator.next(checker.world());
            checker.apply(action);
            model.apply(action);
            for (const auto& [label, structure] : model.state().structures) {
                note_breaches(label, structure, checker.steps(), expected);
            }
        }
        checker.audit();
        FirstSteps found;
        for (const auto& [finding, step, label, others] : checker.violations()) {
            found.try_emplace({std::string(finding.id()), label.value(), finding.subject.name}, step);
            ++times_broken[std::string(finding.id())];
        }
        ASSERT_EQ(found, expected) << "seed " << seed;
    }
    EXPECT_EQ(times_broken.size(), 3U) << "the content was not defective enough to test all three";
}

}  // namespace
}  // namespace stockade::test
