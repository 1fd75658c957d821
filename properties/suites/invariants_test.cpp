// Each invariant fires: on defective content where some content can break it, and otherwise on a world that is
// tampered with, as a faulty core would.
#include <gmock/gmock.h>

#include "properties/invariants/factories.hpp"
#include "testing/game.hpp"

namespace stockade {
namespace {

using test::fence_site;
using test::fence_with_gate;
using test::Game;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string oddities = "content rules/oddities.cpp\ncontent defects.cpp\n";

Structure& tampered(Game& game) { return const_cast<Structure&>(game.structure("f")); }

/// What one invariant says of a step that never happened.
std::vector<std::string> said_of(const InvariantFactory& invariant, const AppliedStep& step) {
    Watch watch(step.world.setup(), {invariant});
    watch.start(step.world);
    watch.check(step, 1);
    std::vector<std::string> messages;
    for (const Violation& violation : watch.violations().all()) messages.push_back(violation.finding.message);
    return messages;
}

TEST(Invariants, FireOnDefectiveContentAtTheStepThatBreaksThem) {
    struct Case {
        std::string rules;
        std::string lines;
        std::string violation;
        std::string fix;
    };
    const std::string nailed = "\nattach a Material_Nails 20\nbuild a base Hammer\nbuild a frame Hammer\n";
    const std::vector<Case> cases = {
        {"standard", "place a Numbered\nbuild a p94 Hammer\nwait 1", "sync-round-trip at 2", "an id from 1 to 93"},
        {"standard", "place a Twins\nbuild a left Hammer", "sync-round-trip at 2", "give \"right\" an id"},
        {"dayz-1.29",
         "place a TallWall" + nailed + "build a panel Hammer\nbuild a trim Hammer\ndamage a frame 100\nwait 1",
         "cascade-complete at 7", R"(list "frame" in the required_parts of "trim")"},
        {"standard", "place a Tangled\nbuild a shy Hammer\nbuild a bold Hammer", "no-conflict at 3",
         R"(add "shy" to the conflicted_parts of "bold")"},
        {"dayz-1.29", "place a Numbered\nbuild a p0 Hammer", "action-takes-effect at 2", "an id from 1 to 93"},
        {"dayz-1.29", "place a Misnamed\nbuild a Panel Hammer\ndamage a panel 100", "action-takes-effect at 3",
         "rename the part \"panel\""},
        {"standard",
         "place a Costly\nattach a Material_Nails 10\nbuild a twice Hammer\nrestart\ndismantle a twice Crowbar",
         "materials-conserved at 5", "join those on Material_Nails"},
        {"standard", "place a Costly\nattach a Material_Nails\nbuild a free Hammer\ndismantle a free Crowbar",
         "materials-conserved at 4", "a quantity of 0"},
        {"standard", "place a TwoFooted\nbuild a base Hammer\nbuild a other Hammer", "materials-conserved at 3",
         "one base part"},
        {"dayz-1.29", "place a Hatch" + nailed + "build a hinges Hammer\ndamage a frame 100", "no-script-error at 6",
         "wall_base_down"},
    };
    for (const Case& one : cases) {
        Game game("rules " + one.rules + "\n" + oddities + one.lines);
        ASSERT_THAT(game.violations(), ElementsAre(one.violation)) << one.lines;
        const Finding& finding = game.checker.violations().front().finding;
        EXPECT_THAT(finding.fix, HasSubstr(one.fix));
        EXPECT_GT(finding.where.line, 0) << one.violation;
    }
}

TEST(Invariants, ClientsConvergeFiresOnceTheNetworkIsQuiet) {
    Game game("rules standard\n" + oddities + "connect 1\nplace a Numbered\nbuild a p94 Hammer\nwait 149\n",
              {clients_converge});
    EXPECT_THAT(game.violations(), IsEmpty());
    game.play("wait 1");
    EXPECT_THAT(game.violations(), ElementsAre("clients-converge at 5"));
}

TEST(Invariants, AStructureBeingDeletedIsExempt) {
    Game game("rules dayz-1.29\n" + oddities, {cascade_complete});
    game.play(
        "place f TallWall\nattach f Material_Nails 20\nbuild f base Hammer\nbuild f frame Hammer\nbuild f panel "
        "Hammer\nbuild f trim Hammer");
    tampered(game).deleted_at = 200;
    tampered(game).set_built(PartSet::of(PartIndex{3}));
    EXPECT_THAT(game.violations(), IsEmpty());
}

TEST(Invariants, GateExceptionFiresOnAWrongCascadeAndOnAGateThatIsNotThere) {
    Game game(fence_with_gate);
    const PartIndex gate = game.structure("f").type().gate;
    const Action raid{.verb = Verb::damage};
    const std::array fell = {Event{.kind = EventKind::part_fell, .part = gate}};
    EXPECT_THAT(said_of(gate_exception, {game.world(), raid, {}, fell}),
                ElementsAre(HasSubstr("although a frame stood")));

    tampered(game).set_built(PartSet::of(gate));
    const std::array spared = {Event{.kind = EventKind::gate_spared, .part = gate}};
    EXPECT_THAT(said_of(gate_exception, {game.world(), raid, {}, spared}),
                ElementsAre(HasSubstr("although no frame stood")));

    Game gateless(fence_site, {gate_exception});
    tampered(gateless).open = true;
    EXPECT_THAT(gateless.violations(), ElementsAre("gate-exception at 5"));
}

TEST(Invariants, RefusalChangesNothingFiresOnAChangedHash) {
    const Game game(fence_site);
    const Action open{.verb = Verb::open};
    EXPECT_THAT(said_of(refusal_changes_nothing, {game.world(), open, Verdict::no_gate, {}, 1, 1}), IsEmpty());
    EXPECT_THAT(said_of(refusal_changes_nothing, {game.world(), open, Verdict::no_gate, {}, 1, 2}),
                ElementsAre(HasSubstr("no-gate")));
}

TEST(Invariants, TheLedgerAndTheSecondRunNoticeItemsFromNowhere) {
    Game game(fence_site + "wait 1\n");
    const_cast<Ground&>(game.world().ground()).add(ItemIndex{}, 1);
    game.play("wait 1\nwait 1");
    EXPECT_THAT(game.violations(), ElementsAre("materials-conserved at 8", "replay-deterministic at 7"));
}

TEST(Invariants, ReplayDeterministicNoticesAHashThatDidNotFollow) {
    Game game(fence_site, {replay_deterministic});
    tampered(game).kit_health = 1;
    game.play("wait 1");
    EXPECT_THAT(game.violations(), ElementsAre("replay-deterministic at 6"));
}

/// A user's own, which only an audit checks.
class OneOClock : public Invariant {
public:
    OneOClock() : Invariant(Triggers{}) {}
    void audit(const Interval& interval) override {
        if (interval.world.now() >= 3000) report({}, [] { return Explanation{"it is late"}; });
    }
};

TEST(Checker, BisectsAnAuditsFailureToItsStepAndReportsItOnce) {
    Game game("", {factory_of<OneOClock>("one-o-clock")});
    for (int step = 0; step < 7000; ++step) game.checker.apply({.verb = Verb::wait, .amount = 1});
    EXPECT_EQ(game.checker.violations().size(), 1) << "an audit runs at intervals, not only at the end";
    EXPECT_THAT(game.violations(), ElementsAre("one-o-clock at 3000"));
}

TEST(Checker, ReportsASaveThatDoesNotLoadAndCarriesOn) {
    Game game(fence_site, {sync_round_trip});
    tampered(game).kit_health = -1;
    game.play("restart");
    EXPECT_THAT(game.violations(), testing::Contains(testing::StartsWith("sync-round-trip")));
    EXPECT_EQ(game.play("place f Fence"), Verdict::accepted);
}

TEST(Checker, StartsFromASnapshotWithoutFalseAlarms) {
    Game game(fence_with_gate + "save\nbuild f wall_wood_up Hammer\n");
    game.checker.restore(game.world().snapshot());
    game.play(
        "dismantle f wall_wood_up Crowbar\ncrash\ndismantle f wall_gate Pliers\ndismantle f wall_base_up Crowbar");
    EXPECT_THAT(game.violations(), IsEmpty());
}

}  // namespace
}  // namespace stockade
