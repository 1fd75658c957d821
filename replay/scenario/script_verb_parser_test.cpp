#include <array>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "properties/state/script_verbs.hpp"
#include "replay/log.hpp"
#include "replay/scenario/scenario_writer.hpp"
#include "testing/files.hpp"
#include "testing/game.hpp"

namespace stockade {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;

TEST(ScriptVerbs, GoThroughABinaryLogAndBack) {
    const std::string steps = R"(place f Fence
spawn k BoothKit
spawn n Nail 30
deploy k b by=2
take n
take b/Padlock by=3
put n b by=2
attach b Padlock item=BrassLock
attach f Material_Nails 5 item=Nail by=2
damage b all 2.5
damage f Body 10 ammo=MeleeAxe by=2
do ActionWave
do ActionPick b/Padlock Lockpick by=2
do CraftKit n k
call b Open
call b SetName n "two words" "" -4 client=2
)";
    test::TemporaryFolder folder;
    const Log log = read_all(*open_log(folder.write("a.scenario", steps)));
    write_log(log, folder / "a.stlog");
    const Log binary = read_all(*open_log(folder / "a.stlog"));
    EXPECT_EQ(binary.actions(), log.actions());
    EXPECT_THAT(scenario_text(binary), EndsWith(steps));
}

TEST(ScriptVerbs, AQuotedArgumentStaysTextWhereALabelIsSpeltTheSame) {
    const Log log = test::log_from("spawn n Nail\ncall n SetName n \"n\"\n");
    const ScriptAction call = as_script_action(log.steps.at(1).action.custom).value();
    EXPECT_TRUE(call.operands.at(2).has_label);
    EXPECT_FALSE(call.operands.at(3).has_label);
    EXPECT_EQ(test::log_from(scenario_text(log)).actions(), log.actions());
}

TEST(ScriptVerbs, AnUpdateNamesTheSameModFromWhereverItsScenarioIsWritten) {
    test::TemporaryFolder folder;
    folder.write("far/away/keep", "");
    const Log log = read_all(*open_log(folder.write("a.scenario", "update next\n")));
    for (const char* name : {"far/away/b.scenario", "far/away/b.stlog"}) {
        write_log(log, folder / name);
        const ScriptAction update =
            as_script_action(read_all(*open_log(folder / name)).steps.at(0).action.custom).value();
        EXPECT_EQ(weakly_canonical(std::filesystem::path(update.operands.at(0).text)),
                  weakly_canonical(folder / "next"))
            << name;
    }
}

TEST(ScriptVerbs, AMistakeNamesItsCauseAndTheWayOut) {
    const std::vector<std::array<std::string, 3>> cases = {
        {"spawn n", "is missing", "spawn LABEL CLASS [COUNT]"},
        {"spawn n Nail 0", "not a whole number from 1", "[COUNT]"},
        {"spawn n Nail by=2", "\"by=2\"", "spawn LABEL CLASS"},
        {"spwan n Nail", "there is no action", "did you mean \"spawn\""},
        {"deploy k b", "names the label \"k\"", "`spawn`"},
        {"deploy f", "is missing", "deploy KIT LABEL"},
        {"take f by=65", "from 1 to 64", "by=PLAYER"},
        {"put f", "is missing", "put LABEL CONTAINER"},
        {"attach f Padlock 1 2 item=Lock", "\"2\" does not belong here", "item=CLASS"},
        {"damage f all much", "not a number", "digits"},
        {"call f", "is missing", "call LABEL METHOD"},
        {"call f Open client=0", "not a whole number from 1", "client=N"},
        {"update", "is missing", "update PATH"},
    };
    for (const auto& [line, cause, fix] : cases) {
        const std::string scenario = "place f Fence\n" + line;
        EXPECT_THAT(test::error_of([&] { test::log_from(scenario); }),
                    AllOf(HasSubstr("test.scenario:2"), HasSubstr(cause), HasSubstr(fix)));
    }
}

}  // namespace
}  // namespace stockade
