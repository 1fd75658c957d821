// The prover against a search through the whole World, and on types too large for that.
#include "properties/proof/prover.hpp"

#include <algorithm>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "formats/config/writer.hpp"
#include "properties/proof/estimate.hpp"
#include "testing/harness/dice.hpp"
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
            const std::string name = std::string(found.finding.id()) + " " + found.finding.subject.name;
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

void require_agreement(const WorldSetup& setup) {
    constexpr std::size_t states_max = 600;
    const StructureType& type = setup.content->types().front();
    const std::optional<AllGames> expected = play_all_games(setup, type, states_max);
    RC_PRE(expected.has_value());
    RC_TAG(type.parts.size());
    RC_LOG() << name_of(setup.rules) << (setup.settings.disable_base_damage ? ", with no damage\n" : "\n")
             << write_config(setup.content->spec());
    const Proved proved = prove_everything(setup, type);
    RC_ASSERT(proved.games.shortest_breaks == expected->shortest_breaks);
    RC_ASSERT(proved.games.parts_built == expected->parts_built);
    RC_ASSERT(proved.doubts == std::vector<std::string>());
}

RC_GTEST_PROP(Prover, AgreesWithASearchThroughTheWholeWorld, ()) {
    Random random = any_dice();
    ContentSpec content = any_content(random);
    content.structures = {StructureSpec(random.pick(content.structures))};
    content.tiles.clear();
    if (!random.one_in(4)) entangle(random, content.structures.front());
    WorldSetup setup = header_of(content, random.pick({RuleSet::standard, RuleSet::dayz_1_29})).setup;
    setup.settings.disable_base_damage = random.one_in(16);
    require_agreement(setup);
}

/// A part whose materials are all on one slot: the quantity of each entry that uses planks up, and of one that locks.
struct PlankPart {
    std::string name;
    std::vector<std::string> required;
    std::vector<std::int32_t> used;
    std::int32_t locked = 0;
    bool has_zone = false;
};

/// The first part is the base.
WorldSetup plank_type(const std::vector<PlankPart>& parts, std::int32_t stack_max, RuleSet rules) {
    const std::string slot = "Material_WoodenPlanks";
    StructureSpec type{.name = "T", .kit = "TKit", .slots = {{slot, "WoodenPlank", stack_max}}};
    for (const PlankPart& part : parts) {
        std::vector<MaterialSpec> materials;
        if (part.locked > 0) materials.push_back({"WoodenPlank", slot, part.locked, true});
        for (const std::int32_t quantity : part.used) materials.push_back({"WoodenPlank", slot, quantity});
        type.parts.push_back({.name = part.name,
                              .main_part = "wall",
                              .id = static_cast<std::int32_t>(type.parts.size() + 1),
                              .is_base = type.parts.empty(),
                              .required = part.required,
                              .build_tools = 2,
                              .dismantle_tools = 2,
                              .materials = std::move(materials)});
        if (part.has_zone)
            type.zones.push_back({.name = part.name, .health = 100 * hit_point, .components = {part.name}});
    }
    return header_of(pack_of({type}), rules).setup;
}

RC_GTEST_PROP(Prover, AgreesWhereSeveralPartsDrawOnALockedSlot, ()) {
    Random random = any_dice();
    std::vector<PlankPart> parts;
    for (const char* name : {"base", "post", "wall"}) {
        PlankPart part{name};
        if (!parts.empty() && !random.one_in(4)) part.required = {random.pick(parts).name};
        for (std::size_t entries = random.below(3); entries > 0; --entries)
            part.used.push_back(random.pick({-1, 1, 2, 3}));
        part.locked = random.one_in(parts.empty() ? 1 : 4) ? random.pick({2, 5, 6}) : 0;
        part.has_zone = random.one_in(4);
        parts.push_back(std::move(part));
    }
    const std::int32_t stack_max = random.pick({6, 7});
    require_agreement(plank_type(parts, stack_max, random.pick({RuleSet::standard, RuleSet::dayz_1_29})));
}

// The wall gives back 3 and 4 planks. It can be built from 5, and so gives back too many if the slot holds 5 or 6.
TEST(Prover, KnowsHowFewItemsALockedSlotCanHold) {
    struct Case {
        std::string_view story;
        std::vector<PlankPart> parts;
        std::int32_t stack_max = 0;
        std::optional<int> steps;
    };
    const PlankPart wall{"wall", {"base"}, {4, 5}};
    const PlankPart base{"base", {}, {}, 20};
    const std::vector<Case> cases = {
        {"few are locked in", {{"base", {}, {}, 6}, wall}, 20, 3},
        {"one too many is locked in", {{"base", {}, {}, 7}, wall}, 7, std::nullopt},
        {"another part leaves none", {base, wall, {"post", {"base"}, {20}}}, 20, std::nullopt},
        {"another part leaves few", {base, wall, {"post", {"base"}, {15}}}, 20, 4},
        {"more are locked in, so that few are left", {base, wall, {"post", {"base"}, {20}}}, 25, 4},
        {"the wall's own first building leaves few", {{"base", {}, {}, 14}, wall}, 14, 5},
        {"a repair leaves few", {{"base", {}, {}, 22}, wall, {"post", {"base"}, {14}, 0, true}}, 22, 6},
    };
    for (const Case& each : cases) {
        const WorldSetup setup = plank_type(each.parts, each.stack_max, RuleSet::standard);
        const Proved proved = prove_everything(setup, setup.content->types().front());
        const auto found = proved.games.shortest_breaks.find("materials-conserved wall");
        EXPECT_EQ(found == proved.games.shortest_breaks.end() ? std::nullopt : std::optional(found->second), each.steps)
            << each.story;
        EXPECT_THAT(proved.doubts, testing::IsEmpty()) << each.story;
    }
}

// A flag takes planks only while the wall is its lowest unbuilt part, which needs the post that the wall conflicts
// with.
TEST(Prover, AgreesWhereASlotClosesBeforeItsPartCanBeBuilt) {
    ContentSpec content =
        plank_type({{"base"}, {"post", {"base"}}, {"wall", {"base"}, {-1, -1}}}, 20, RuleSet::standard).content->spec();
    content.structures.front().family = Family::territory_flag;
    content.structures.front().parts.back().conflicted = {"post"};
    const WorldSetup setup = header_of(content, RuleSet::standard).setup;
    const StructureType& type = setup.content->types().front();
    const AllGames expected = play_all_games(setup, type, 600).value();
    EXPECT_THAT(expected.shortest_breaks, testing::Contains(testing::Pair("materials-conserved wall", 5)));
    EXPECT_EQ(prove_everything(setup, type).games.shortest_breaks, expected.shortest_breaks);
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
