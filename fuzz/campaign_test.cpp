#include "fuzz/campaign.hpp"

#include <map>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "fuzz/generators/generator.hpp"
#include "fuzz/shrinker.hpp"
#include "replay/scenario/scenario_lines.hpp"
#include "replay/scenario/scenario_writer.hpp"
#include "testing/files.hpp"
#include "testing/flat_earth.hpp"
#include "testing/game.hpp"

namespace stockade {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

CampaignResult campaign_on(std::string_view directives, const std::vector<std::string>& types,
                           const CampaignOptions& options) {
    const LogHeader header = test::log_from(directives).header;
    return run_campaign(header, core_target(), PlayedTypes::named(*header.setup.content, types, types), options);
}

CampaignResult campaign_on_defects(const CampaignOptions& options) {
    return campaign_on("content defects.cpp", {"TallWall", "LostPanel", "Hatch"}, options);
}

bool breaks(const Log& log, const Finding& finding) {
    Checker checker(log.header.setup);
    for (const Step& step : log.steps) checker.apply(step.action);
    checker.audit();
    return std::ranges::any_of(checker.violations(),
                               [&](const Violation& one) { return one.finding.identity() == finding.identity(); });
}

const ReachRow& reach_row(const CampaignResult& result, std::string_view name) {
    return *std::ranges::find(result.reach, name, &ReachRow::name);
}

TEST(Campaign, FindsEachDefectInTheFewestSteps) {
    std::vector<std::string> found;
    for (const CampaignFinding& one : campaign_on_defects({.runs = 300}).findings) {
        found.push_back(fmt::format("{} {} {} in {}", std::string(one.finding.id()), one.finding.subject.type,
                                    one.finding.subject.name, one.log.steps.size()));
        EXPECT_TRUE(breaks(test::log_from(one.finding.scenario), one.finding)) << one.finding.scenario;
    }
    EXPECT_THAT(found, ElementsAre("action-takes-effect LostPanel panel in 4", "cascade-complete TallWall trim in 7",
                                   "no-script-error Hatch hinges in 6"));
}

TEST(Campaign, ShrinksUntilNoSingleStepCanGo) {
    const CampaignResult result = campaign_on("rules standard\ncontent rules/oddities.cpp",
                                              {"Twins", "Tangled", "Costly", "LooseGate"}, {.runs = 200});
    EXPECT_GE(result.findings.size(), 6);
    for (const CampaignFinding& one : result.findings) {
        EXPECT_TRUE(breaks(one.log, one.finding));
        for (std::ptrdiff_t step = 0; step < std::ssize(one.log.steps); ++step) {
            Log shorter = one.log;
            shorter.steps.erase(shorter.steps.begin() + step);
            EXPECT_FALSE(breaks(shorter, one.finding)) << one.finding.scenario << "without step " << step + 1;
        }
    }
}

TEST(Campaign, GivesTheSameResultWhateverTheJobs) {
    const CampaignResult one = campaign_on_defects({.seed = 9, .runs = 200, .jobs = 1});
    const CampaignResult five = campaign_on_defects({.seed = 9, .runs = 200, .jobs = 5});
    const auto told = [](const CampaignResult& result) {
        std::vector<std::string> lines;
        for (const Finding& each : result.plain_findings())
            lines.push_back(fmt::format("{} {} {}", identity_text(each), each.first_run->run, each.scenario));
        return lines;
    };
    EXPECT_EQ(told(one), told(five));
    EXPECT_TRUE(one.reach == five.reach);
    EXPECT_EQ(one.actions, five.actions);
    EXPECT_NE(one.actions, campaign_on_defects({.seed = 10, .runs = 200}).actions);
}

TEST(Campaign, TellsNeverReachedFromCannotHappen) {
    const CampaignResult result = campaign_on("content rules/oddities.cpp", {"Tangled"}, {.runs = 1});
    for (const std::string_view name : {"gate-spared", "sync-word-2", "occupied", "Tangled/hen", "Tangled/orphan"}) {
        EXPECT_FALSE(reach_row(result, name).is_possible) << name;
    }
    EXPECT_TRUE(reach_row(result, "crash-during-deletion").is_missed());
}

TEST(Campaign, NeverReachesWhatItCallsImpossible) {
    for (const std::string rules : {"standard", "dayz-1.29"}) {
        const LogHeader header =
            test::log_from("rules " + rules + "\ncontent rules/oddities.cpp\ncontent defects.cpp").header;
        for (const StructureType& type : header.setup.content->types()) {
            for (const ReachRow& row : run_campaign(header, core_target({}), {{type.index}}, {.runs = 60}).reach) {
                EXPECT_TRUE(row.is_possible || row.count == 0)
                    << type.spec->name << ": " << row.name << " under " << rules;
            }
        }
    }
}

TEST(Campaign, PlaysKnownFindingsFirst) {
    const auto known = test::source_path("corpora/scenarios/cascade-one-level.scenario");
    const CampaignResult result = campaign_on("content defects.cpp", {"Fence"}, {.runs = 1, .corpus = {known}});
    ASSERT_EQ(result.findings.size(), 1);
    EXPECT_THAT(result.findings[0].finding.scenario, HasSubstr("place w TallWall"));
}

TEST(Generator, ALargeBuildHasThousandsOfTilesLongRoutesAndLoops) {
    const WorldSetup setup = test::log_from("").header.setup;
    Generator generator(setup, {.tiles = PlayedTypes::all_of(*setup.content).tiles});
    generator.allow_large_builds();
    std::size_t most_tiles = 0;
    std::size_t largest_fall = 0;
    std::uint64_t longest_search_that_saved = 0;
    bool reached_the_forest = false;
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        World world(setup);
        const Grid& grid = world.grid();
        for (std::size_t left = generator.start_run(seed, 10); left > 0; --left) {
            const std::uint64_t searched = grid.tiles_searched();
            world.apply(generator.next(world));
            most_tiles = std::max(most_tiles, grid.size());
            largest_fall = std::max(largest_fall, grid.removed().size());
            if (grid.removed().size() == 1 && !grid.uses_forest())
                longest_search_that_saved = std::max(longest_search_that_saved, grid.tiles_searched() - searched);
            reached_the_forest = reached_the_forest || grid.uses_forest();
        }
    }
    EXPECT_GT(most_tiles, 2000);
    EXPECT_GT(largest_fall, 1000);
    EXPECT_GT(longest_search_that_saved, 200);
    EXPECT_TRUE(reached_the_forest);
}

TEST(Shrinker, SettlesForAFailingLogWhenItsEffortIsSpent) {
    Log log = test::log_from("tile a Wall 0 0 0\ntile b Wall 1 0 0\n");
    log.header.setup.terrain =
        std::make_shared<const Heightmap>(Heightmap{20, 20, std::vector<std::uint16_t>(400, 0x8000)});
    const Invariants invariants = {factory_of<test::FlatEarth>("flat")};
    const Shrunk hurried =
        shrink(log, {{.rule = intern_rule("flat")}, log.steps.size()}, core_target(invariants), 0).value();
    EXPECT_TRUE(hurried.was_cut_short);
    EXPECT_EQ(hurried.finding.message, "there are hills");
    EXPECT_FALSE(
        shrink(log, {{.rule = intern_rule("flat")}, log.steps.size()}, core_target(invariants)).value().was_cut_short);
}

TEST(Generator, FinishesAWatchtowerWithValidActions) {
    const WorldSetup setup = test::log_from("").header.setup;
    Generator generator(setup, {{setup.content->names().types.find("Watchtower").value()}});
    std::size_t most_parts = 0;
    for (std::uint64_t run = 0; run < 30; ++run) {
        World world(setup);
        for (std::size_t left = generator.start_run(1, run); left > 0; --left) {
            const Action& action = generator.next(world);
            validate(action, *setup.content);
            world.apply(action);
            for (const Structure& tower : world.structures().all())
                most_parts = std::max(most_parts, tower.built().size());
        }
    }
    EXPECT_EQ(most_parts, 62 - 18) << "each of 18 half walls takes boards or metal";
}

TEST(Shrinker, RemovesDetoursAndSimplifiesArguments) {
    const Log log = test::log_from("content defects.cpp\n" + test::fence_with_gate +
                                   "place w Hatch health=3\nattach w Material_Nails 50 by=2\nbuild w base "
                                   "Hammer\nbegin build w frame Hammer by=3\nwait 9000\n"
                                   "dismantle w frame Crowbar\nattach w Material_Nails 9\nbuild w frame "
                                   "Hammer\nrestart\nbuild w hinges Hammer\nopen w\nclose w\n"
                                   "damage w frame 60\ndamage w frame 70\nopen f\n");
    const Shrunk shrunk = shrink(log,
                                 {{.rule = intern_rule("no-script-error"), .subject = Subject::part("Hatch", "hinges")},
                                  log.steps.size()},
                                 core_target())
                              .value();
    EXPECT_THAT(action_lines(scenario_text(shrunk.log)),
                ElementsAre("place w Hatch", "attach w Material_Nails 6", "build w base Hammer", "build w frame Hammer",
                            "build w hinges Hammer", "damage w frame 100"));
    EXPECT_FALSE(shrink(log, {{.rule = intern_rule("no-conflict")}, log.steps.size()}, core_target()));
}

}  // namespace
}  // namespace stockade
