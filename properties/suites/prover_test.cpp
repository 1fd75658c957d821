// The prover against a search through the whole World, and on types too large for that.
#include "properties/proof/prover.hpp"

#include <algorithm>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "formats/config/writer.hpp"
#include "properties/proof/estimate.hpp"
#include "testing/harness/exhaustive_search.hpp"
#include "testing/harness/generated_content.hpp"
#include "testing/layered_types.hpp"

namespace stockade::test {
namespace {

struct Proved {
    AllGames games;
    std::vector<std::string> doubts;
};

Proved prove_everything(const WorldSetup& setup, const StructureType& type, proof::EffortLimits limits = {}) {
    proof::Prover prover(type, setup, limits);
    Checker checker(setup);
    Proved proved;
    for (const proof::ProvableInvariant& invariant : proof::provable_invariants) {
        const proof::Decision decision = prover.decide(invariant, checker);
        if (!decision.undecided.empty()) proved.doubts.emplace_back(invariant.name);
        for (const proof::Break& found : decision.breaks) {
            const std::string name = found.finding.id + " " + found.finding.part;
            proved.games.shortest_breaks[name] =
                static_cast<int>(std::ranges::count_if(found.game, proof::is_a_step, &Action::verb));
            if (!found.finding.is_shortest) proved.doubts.push_back("the length of " + name);
        }
    }
    for (const std::string& part : type.names_of(prover.buildable().surely)) proved.games.parts_built.insert(part);
    if (!prover.buildable().undecided.empty()) proved.doubts.emplace_back("what can be built");
    return proved;
}

/// Generated content is rich in odd slots and zones. This makes it rich in odd graphs, ids and tools too.
void entangle(Random& random, StructureSpec& type) {
    const bool mends_ids = random.one_in(2);
    const bool drops_materials = random.one_in(2);
    const std::uint32_t conflict_percent = random.pick({0U, 20U, 50U});
    for (std::size_t position = 0; position < type.parts.size(); ++position) {
        PartSpec& part = type.parts[position];
        if (mends_ids || position == 0) part.id = static_cast<std::int32_t>(position + 1);
        if (random.one_in(10)) part.id = random.pick(type.parts).id;
        if (drops_materials) part.materials.clear();
        if (random.percent(conflict_percent)) {
            PartSpec& rival = type.parts[random.below(type.parts.size())];
            part.conflicted.push_back(rival.name);
            if (random.one_in(2)) rival.conflicted.push_back(part.name);
        }
        if (position > 1 && random.one_in(2)) part.required.push_back(type.parts[position - 1].name);
        if (random.one_in(4)) part.dismantle_tools = 0;
    }
}

RC_GTEST_PROP(Prover, AgreesWithASearchThroughTheWholeWorld, ()) {
    constexpr std::size_t states_max = 600;
    Random random(*rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
    ContentSpec content = any_content(random);
    content.structures = {StructureSpec(random.pick(content.structures))};
    content.tiles.clear();
    if (!random.one_in(4)) entangle(random, content.structures.front());
    WorldSetup setup = header_of(content, random.pick({RuleSet::standard, RuleSet::dayz_1_29})).setup;
    setup.settings.disable_base_damage = random.one_in(16);
    const StructureType& type = setup.content->types().front();

    const std::optional<AllGames> expected = play_all_games(setup, type, states_max);
    RC_PRE(expected.has_value());
    RC_TAG(type.parts.size());
    RC_LOG() << name_of(setup.rules) << (setup.settings.disable_base_damage ? ", with no damage\n" : "\n")
             << write_config(content);
    const Proved proved = prove_everything(setup, type);
    RC_ASSERT(proved.games.shortest_breaks == expected->shortest_breaks);
    RC_ASSERT(proved.games.parts_built == expected->parts_built);
    RC_ASSERT(proved.doubts == std::vector<std::string>());
}

TEST(Prover, DecidesLargeTypesWithAndWithoutAForgottenRequirement) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random(seed);
        StructureSpec spec = layered_type(random, "T", std::array{20, 40, 60, 93}[seed % 4]);
        const auto prove = [&](RuleSet rules) {
            const WorldSetup setup = header_of(pack_of({spec}), rules).setup;
            const Proved proved = prove_everything(setup, setup.content->types().front());
            EXPECT_THAT(proved.doubts, testing::IsEmpty()) << seed;
            EXPECT_EQ(proved.games.parts_built.size(), spec.parts.size()) << seed;
            return proved.games.shortest_breaks;
        };
        EXPECT_THAT(prove(RuleSet::dayz_1_29), testing::IsEmpty()) << seed;

        const PartSpec& part = forget_a_requirement(random, spec);
        // All that it lists, the forgotten wall, the part itself and the raid.
        const int steps = static_cast<int>(part.required.size()) + 3;
        EXPECT_THAT(prove(RuleSet::dayz_1_29),
                    testing::ElementsAre(testing::Pair("cascade-complete " + part.name, steps)))
            << seed;
        EXPECT_THAT(prove(RuleSet::standard), testing::IsEmpty()) << seed;
    }
}

TEST(Prover, ClaimsNothingOnceItsEffortIsSpent) {
    Random random(1);
    StructureSpec spec = layered_type(random, "T", 40);
    forget_a_requirement(random, spec);
    const WorldSetup setup = header_of(pack_of({spec}), RuleSet::dayz_1_29).setup;
    const Proved proved = prove_everything(setup, setup.content->types().front(), {2, 0, 2});
    EXPECT_THAT(proved.games.shortest_breaks, testing::IsEmpty());
    EXPECT_THAT(proved.doubts, testing::ElementsAre("cascade-complete", "what can be built"));
}

}  // namespace
}  // namespace stockade::test
