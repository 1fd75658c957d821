// What a scenario's `expect` cannot see. The rules themselves are tested in corpora/scenarios/rules.
#include "core/world.hpp"

#include <gmock/gmock.h>

#include "core/archive.hpp"
#include "core/presentation.hpp"
#include "testing/game.hpp"

namespace stockade {
namespace {

using test::fence_site;
using test::fence_with_gate;
using test::Game;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;

std::vector<std::string> cues_after(Game& game, std::string_view lines) {
    game.play(lines);
    std::vector<std::string> cues;
    for (const Cue& cue : cues_of(game.world())) {
        cues.push_back(std::string(name_of(cue.kind)) + (cue.subject.empty() ? "" : " ") + std::string(cue.subject));
    }
    return cues;
}

std::ptrdiff_t count_after(Game& game, std::string_view lines, EventKind kind) {
    game.play(lines);
    return std::ranges::count(game.world().events(), kind, &Event::kind);
}

const Channel& channel_of(const Game& game, std::string_view name) {
    return *game.world().network()[ClientIndex{}].channels().find(game.label(name));
}

TEST(World, RemembersTheLastActionFor100Milliseconds) {
    Game game(fence_site + "build f wall_base_down Hammer\n");
    const auto last = [&] {
        const LastAction action = game.structure("f").last_action.at(game.world().now());
        return std::pair(action.part_id, static_cast<int>(action.interaction));
    };
    game.play("wait 99");
    EXPECT_EQ(last(), std::pair(6, 193));
    game.play("wait 1");
    EXPECT_EQ(last(), std::pair(0, 0));
    game.play("dismantle f wall_base_down Crowbar");
    EXPECT_EQ(last(), std::pair(6, 195));
    game.play("build f wall_base_up Hammer\ndamage f Wall_Base_Up 12000");
    EXPECT_EQ(last(), std::pair(9, 209));
    game.play("restart");
    EXPECT_EQ(last(), std::pair(0, 0));
}

TEST(World, SwingsAGate100DegreesInTwoSeconds) {
    Game game(fence_with_gate + "open f\nwait 500\n");
    const auto angle = [&] { return game.structure("f").gate_angle(game.world().now()); };
    EXPECT_EQ(angle(), 25'000);
    game.play("wait 5000");
    EXPECT_EQ(angle(), 100'000);
    game.play("close f\nwait 1000\nopen f\nwait 500");
    EXPECT_EQ(angle(), 75'000);
}

TEST(World, WearsAHeldToolAndTimesEachKindOfWork) {
    Game game(fence_site + "hold Hatchet\n");
    const auto cost_of = [&](const std::string& work) {
        const Health before = game.world().players()[PlayerIndex{}].tool_health;
        EXPECT_EQ(game.play("begin " + work), Verdict::accepted) << work;
        const Milliseconds time = game.world().players()[PlayerIndex{}].work_ends_at - game.world().now();
        game.play("wait 15000");
        return std::pair((before - game.world().players()[PlayerIndex{}].tool_health) / hit_point, time);
    };
    using Cost = std::pair<Health, Milliseconds>;
    EXPECT_EQ(cost_of("build f wall_base_down Hatchet"), Cost(4, 7500));
    EXPECT_EQ(cost_of("destroy f wall_base_down Hatchet"), Cost(25, 15000));
    game.play("damage f Wall_Base_Down 1000");
    EXPECT_EQ(cost_of("repair f wall_base_down Hatchet"), Cost(3, 3000));
    EXPECT_EQ(cost_of("dismantle f wall_base_down Hatchet"), Cost(8, 15000));
    game.play("attach f Wall_Barbedwire_1");
    EXPECT_EQ(cost_of("mount f Wall_Barbedwire_1"), Cost(0, 5000));
}

TEST(World, GivesAKitBackAtTheHealthItHad) {
    Game game("place f Fence health=37\nattach f Material_WoodenLogs 2\nrestart\nbuild f base Shovel\n");
    EXPECT_EQ(game.world().events().back().kind, EventKind::kit_dropped);
    EXPECT_EQ(game.world().events().back().health, 37 * hit_point);
    EXPECT_EQ(game.world().events().back().count, 1);
}

TEST(World, ReportsAZoneOnlyWhenItsHealthChanges) {
    Game game(fence_site + "build f wall_base_down Hammer\n");
    EXPECT_EQ(count_after(game, "damage f Wall_Base_Down 0", EventKind::zone_changed), 0);
    EXPECT_EQ(count_after(game, "damage f Wall_Base_Down 1", EventKind::zone_changed), 1);
}

TEST(World, ACopyPlaysOnAlikeWhateverItHeldBefore) {
    Game game(fence_with_gate);
    World copy = game.world();
    copy.apply({.verb = Verb::place, .label = Label{7}});
    copy.apply({.verb = Verb::open, .label = game.label("f")});
    copy = game.world();
    copy.apply({.verb = Verb::open, .label = game.label("f")});
    game.play("open f");
    EXPECT_EQ(copy.hash(), game.world().hash());
    EXPECT_FALSE(copy.is_taken(Label{7}));
}

TEST(World, KeepsNothingOfCancelledWork) {
    Game game(fence_site + "begin build f wall_base_down Hammer\ncancel\n");
    EXPECT_EQ(game.world().players()[PlayerIndex{}], Player{});
}

TEST(World, ListsWhatAPlayerCanBuildNow) {
    Game game(fence_site + "build f wall_base_down Hammer\n");
    const auto variants = [&](std::string_view main_part, std::string_view tool) {
        const ToolIndex index = game.world().content().names().tools.find(tool).value();
        return game.structure("f").type().names_of(game.world().buildable({}, game.label("f"), main_part, index));
    };
    EXPECT_THAT(variants("WALL", "Hammer"), ElementsAre("wall_wood_down", "wall_base_up", "wall_platform"));
    EXPECT_THAT(variants("wall", "Shovel"), IsEmpty());
    EXPECT_THAT(variants("roof", "Hammer"), IsEmpty());
    game.play("enter f wall_platform by=2");
    EXPECT_THAT(variants("wall", "Hammer"), ElementsAre("wall_wood_down", "wall_base_up"));
}

TEST(Presentation, FollowsAFenceFromKitToRuin) {
    Game game("");
    EXPECT_THAT(cues_after(game, "place f Fence"), IsSupersetOf({"outline-shown Deployed", "part-hidden base"}));
    EXPECT_THAT(cues_after(game, "attach f Material_WoodenLogs 2\nbuild f base Shovel"),
                ElementsAre("animation dig", "part-shown base", "collision-added base", "outline-hidden Deployed",
                            "navmesh-updated", "sound log"));
    EXPECT_THAT(cues_after(game, "build f base Shovel"), IsEmpty());
    game.play("attach f Material_Nails 99\nattach f Material_WoodenPlanks 20\nattach f Material_MetalWire");
    EXPECT_THAT(cues_after(game, "build f wall_base_down Hammer"), IsSupersetOf({"animation assemble", "sound wood"}));
    EXPECT_THAT(cues_after(game, "build f wall_base_up Hammer\nbuild f wall_gate Pliers"),
                IsSupersetOf({"animation interact", "sound wire"}));
    EXPECT_THAT(cues_after(game, "attach f Wall_Barbedwire_1\nmount f Wall_Barbedwire_1"),
                Contains("area-damage-started Wall_Barbedwire_1"));
    EXPECT_THAT(cues_after(game, "open f"), ElementsAre("gate-opening"));
    EXPECT_THAT(cues_after(game, "restart"), IsSupersetOf({"part-shown wall_gate", "part-hidden wall_wood_up",
                                                           "area-damage-started Wall_Barbedwire_1"}));
    EXPECT_THAT(cues_after(game, "damage f Wall_Base_Down 12000"),
                IsSupersetOf({"part-hidden wall_base_down", "collision-removed wall_base_down",
                              "area-damage-ended Wall_Barbedwire_1"}));
    EXPECT_THAT(cues_after(game, "destroy f wall_gate SledgeHammer"), ElementsAre("animation mine"));
}

TEST(Presentation, ShowsAFloorOnlyWhileTheRoofBelowStands) {
    Game game("");
    EXPECT_THAT(cues_after(game, "place t Watchtower"), IsSupersetOf({"floor-hidden level_2", "floor-hidden level_3"}));
    game.play(
        "attach t Material_L1_WoodenLogs 4\nbuild t level_1_base Shovel\nattach t Material_L1_Nails 20\nattach t "
        "Material_L1_WoodenPlanks 10");
    EXPECT_THAT(cues_after(game, "build t level_1_roof Hammer"), Contains("floor-shown level_2"));
    EXPECT_THAT(cues_after(game, "dismantle t level_1_roof Crowbar"), Contains("floor-hidden level_2"));
}

TEST(Presentation, ShowsAPartOnAFreshSiteWithoutBuildingIt) {
    Game game("content rules/oddities.cpp\n");
    EXPECT_THAT(cues_after(game, "place s Graded"), Contains("part-shown slab"));
    EXPECT_TRUE(game.structure("s").built().empty());
}

TEST(Presentation, SetsUpEachStructureUnderItsOwnLabelAfterARestart) {
    const Game game("place a Fence\nplace b Fence\nrestart\n");
    EXPECT_EQ(cues_of(game.world()).front().label, game.label("a"));
    EXPECT_EQ(cues_of(game.world()).back().label, game.label("b"));
}

TEST(Replication, SaysOnceThatAClientHasSettled) {
    Game game(fence_site + "connect 1\n");
    EXPECT_EQ(count_after(game, "wait 149", EventKind::client_settled), 0);
    EXPECT_EQ(count_after(game, "wait 1", EventKind::client_settled), 1);
    EXPECT_EQ(count_after(game, "wait 1", EventKind::client_settled), 0);
}

TEST(Replication, RebuildsAClientsParts100MillisecondsAfterTheWordsArrive) {
    Game game(fence_site + "connect 1\nwait 49\n");
    EXPECT_EQ(channel_of(game, "f").received.sequence, 0);
    game.play("wait 1");
    EXPECT_EQ(channel_of(game, "f").received.replica.sync, game.structure("f").sync);
    EXPECT_EQ(channel_of(game, "f").received.replica.last_interaction, Interaction::build);
    game.play("wait 99");
    EXPECT_EQ(channel_of(game, "f").rebuilt_from, SyncWords{});
    game.play("wait 1");
    EXPECT_EQ(channel_of(game, "f").rebuilt_from, game.structure("f").sync);
}

TEST(Replication, ResendsUntilAcknowledged) {
    Game game(fence_site + "connect 1\ndrop 1\nwait 250\ndrop 1\nwait 299\n");
    EXPECT_EQ(channel_of(game, "f").received.sequence, 0);
    game.play("wait 1\ndrop 1\nwait 199");
    EXPECT_EQ(channel_of(game, "f").received.sequence, 1);
    EXPECT_FALSE(game.world().network()[ClientIndex{}].is_quiet());
    game.play("wait 101");
    EXPECT_TRUE(game.world().network()[ClientIndex{}].is_quiet());
}

TEST(Replication, NeverSendsALocksCode) {
    const auto packets_with = [](const std::string& code) {
        const Game game(fence_with_gate + "attach f Att_CombinationLock code=" + code + "\nconnect 1\n");
        return to_bytes(game.world().network().snapshot());
    };
    EXPECT_EQ(packets_with("123"), packets_with("456"));
}

TEST(Snapshot, KeepsWhatASaveLoses) {
    Game game(fence_with_gate +
              "save\nconnect 2\nobstacle f wall_platform\nhold Hammer health=9 by=3\n"
              "begin build f wall_wood_up Hammer by=3\nopen f\ndelay 2 70\n");
    World restored(game.world().setup());
    restored.restore(game.world().snapshot());
    EXPECT_EQ(restored.snapshot(), game.world().snapshot());
    World original = game.world();
    for (const Action& action : {Action{.verb = Verb::wait, .amount = 60}, Action{.verb = Verb::wait, .amount = 9000},
                                 Action{.verb = Verb::crash}}) {
        original.apply(action);
        restored.apply(action);
        EXPECT_EQ(restored.hash(), original.hash());
    }
}

TEST(Snapshot, OfOtherContentIsRefusedAndLeavesTheWorldEmpty) {
    World world = Game(fence_site).world();
    EXPECT_THROW(world.restore(Game("content defects.cpp\n").world().snapshot()), Malformed);
    EXPECT_EQ(world.hash(), World(world.setup()).hash());
}

TEST(World, HashesAlikeWhateverOtherContentIsLoaded) {
    EXPECT_EQ(Game(fence_with_gate).world().hash(), Game("content defects.cpp\n" + fence_with_gate).world().hash());
}

}  // namespace
}  // namespace stockade
