// The commands with --engine, on the example game that has a bug and on our own core.
#include <string>

#include "testing/command_fixture.hpp"

namespace stockade::cli {
namespace {

using testing::HasSubstr;
using testing::Not;

class OnAnEngine : public test::CommandFixture {
protected:
    OnAnEngine() { copy(test::source_path("engines/adapters/python"), folder / "game"); }

    void mend() { edit("game/game.py", "self.held_by_a_neighbour()", "self.held_from_the_ground()"); }
    std::string text_of(const std::string& file) const { return read_file(folder / file); }

    const std::string engine = " --engine 'python3 -B game/adapter.py'";
    const std::string two_floors = "tile a Pillar 0 0 0\ntile b Floor 0 1 0\ntile c Floor 1 1 0\nremove a\n";
};

TEST_F(OnAnEngine, AFindingFailsUntilTheEngineIsMended) {
    const Json output = json_of("stockade fuzz --runs 40 --out found --junit junit.xml --sarif found.sarif" + engine);
    EXPECT_THAT(outline_of(output), testing::ElementsAre("error nothing-floats"));
    EXPECT_THAT(output["not_checked"], testing::Contains("clients-converge"));
    EXPECT_THAT(text_of("junit.xml"), HasSubstr("not checked"));
    EXPECT_THAT(text_of("found.sarif"), HasSubstr("could not be placed on an empty world"));
    EXPECT_EQ(json_of("stockade replay found/nothing-floats.scenario" + engine)["steps"], 4);
    EXPECT_THAT(run("stockade replay found" + engine).out, HasSubstr("0 of 2 logs passed"));
    EXPECT_EQ(run("stockade replay found --without nothing-floats" + engine).status, 0);
    EXPECT_THAT(run("stockade replay found").err, HasSubstr("it needs --engine"));
    EXPECT_EQ(run("stockade fuzz --runs 1 --seed 2 --corpus found" + engine).status, 1);
    mend();
    EXPECT_EQ(run("stockade replay found" + engine).status, 0);
}

TEST_F(OnAnEngine, JobsChangeNothingAndShardsAddUp) {
    const std::string fuzz = "stockade fuzz --runs 24" + engine;
    const Json whole = json_of(fuzz + " --jobs 1");
    const Json on_two_jobs = json_of(fuzz + " --jobs 2");
    ASSERT_FALSE(whole["findings"].empty());
    for (const char* key : {"findings", "actions", "reach", "not_checked"})
        EXPECT_EQ(on_two_jobs[key], whole[key]) << key;

    // Each shard learns from its own games, so together they play others than one campaign does.
    const Json zero = json_of(fuzz + " --shard 0/2 --jobs 2 --out zero");
    const Json one = json_of(fuzz + " --shard 1/2 --jobs 2 --out one");
    const Json merged = json_of("stockade merge zero one");
    EXPECT_EQ(merged["runs"], whole["runs"]);
    EXPECT_EQ(merged["actions"], zero["actions"].get<int>() + one["actions"].get<int>());
    ASSERT_EQ(merged["findings"].size(), whole["findings"].size());
    for (const char* key : {"id", "cause"}) EXPECT_EQ(merged["findings"][0][key], whole["findings"][0][key]);

    EXPECT_EQ(run(fuzz + " --baseline known.json --update-baseline").status, 0);
    EXPECT_THAT(run(fuzz + " --baseline known.json").out, HasSubstr("1 accepted by the baseline"));
}

TEST_F(OnAnEngine, ReplayExaminesTheMiddleOfALogAndSaysWhatItLeftOut) {
    folder.write("log.scenario", two_floors + "hit b 1\nremove b\nexpect tiles\nexpect ground Nail 0\n");
    const test::ShellResult result = run("stockade replay log.scenario" + engine);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, HasSubstr("! nothing-floats at step 4: b and c are left floating"));
    EXPECT_THAT(result.out, HasSubstr("ok: b and c went"));
    EXPECT_THAT(result.out, HasSubstr("not checked: `hit`, which cannot be played on the engine"));
    EXPECT_THAT(result.out, HasSubstr("not checked: 1 expectation, of what is not told"));
    EXPECT_EQ(run("stockade replay log.scenario --until 3" + engine).status, 0);

    folder.write("log.scenario", two_floors + "expect violation nothing-floats\n");
    EXPECT_EQ(run("stockade replay log.scenario" + engine).status, 0);
}

TEST_F(OnAnEngine, ALabelMayBeAnyWordAndBeUsedAgain) {
    folder.write("log.scenario", R"(tile "my tile" Pillar 0 0 0 rot=-270
tile "my tile" Pillar 1 0 0
expect refused name-taken
remove "my tile"
tile "my tile" Pillar 0 3 0
expect refused unsupported
tile "my tile" Pillar 1 0 0 rot=450
expect tiles "my tile"
)");
    EXPECT_EQ(run("stockade replay log.scenario --engine 'tee -a sent | python3 -B game/adapter.py'").status, 0);
    EXPECT_THAT(text_of("sent"), HasSubstr("tile mytile Pillar 0 0 0 rot=90\n"));
    EXPECT_THAT(text_of("sent"), HasSubstr("tile mytilev3 Pillar 1 0 0 rot=90\n"));
}

TEST_F(OnAnEngine, ShrinksAndShowsALog) {
    folder.write("log.scenario", "tile x Pillar 5 0 5\ntile y Floor 9 9 9\n" + two_floors + "remove x\n");
    EXPECT_EQ(json_of("stockade shrink log.scenario -o short.scenario" + engine)["steps"], 4);
    EXPECT_THAT(text_of("short.scenario"), testing::EndsWith("engine-types Pillar Floor\n" + two_floors));
    EXPECT_EQ(json_of("stockade view log.scenario -o page.html" + engine)["opening"], 6);
    EXPECT_THAT(text_of("page.html"), testing::AllOf(HasSubstr("are left floating"), HasSubstr("NothingHoldsIt")));
}

TEST_F(OnAnEngine, AFailedExpectationIsShrunkAndGoesOnFailingInTheSameWay) {
    const std::string failure = "expected the tiles [], but found [b c]";
    const std::string flags = " --without nothing-floats" + engine;
    folder.write("log.scenario", "tile x Pillar 5 0 5\nremove x\n" + two_floors + "expect tiles # none\nremove b\n");
    EXPECT_EQ(json_of("stockade shrink log.scenario -o short.scenario" + flags)["message"], failure);
    EXPECT_THAT(text_of("short.scenario"), testing::EndsWith("Floor\n" + two_floors + "expect tiles\n"));
    EXPECT_EQ(json_of("stockade replay short.scenario" + flags)["failed_expectations"][0]["message"], failure);
    EXPECT_EQ(run("stockade shrink log.scenario -o short.stlog" + flags).status, 2);
    mend();
    EXPECT_EQ(run("stockade replay short.scenario" + flags).status, 0);
}

TEST_F(OnAnEngine, SoIsOneOnTheCore) {
    folder.write("log.scenario",
                 "place f Fence\ntile a Wall 0 0 0\ntile b Floor 0 1 0\ntile c Floor 7 7 7\nexpect refused\n"
                 "wait 5\ntile d Floor 0 1 1\nexpect refused\n");
    EXPECT_EQ(json_of("stockade shrink log.scenario -o short.scenario")["steps"], 3);
    EXPECT_EQ(text_of("short.scenario"),
              "rules standard\ntile a Wall 0 0 0\ntile b Floor 0 1 0\ntile d Floor 0 1 1\nexpect refused\n");
    EXPECT_EQ(json_of("stockade replay short.scenario")["failed_expectations"][0]["message"],
              "expected the action to be refused, but found accepted");
}

TEST_F(OnAnEngine, TheCoreSpeaksTheProtocol) {
    folder.write(
        "requests",
        "hello 1\r\nreset\ntile a Wall 0 0 0 rot=0\ntile b Floor 0 5 0 rot=90\nhit a 40\nplace f Fence\n"
        "attach f Material_WoodenLogs 2\nbuild f base Shovel\nconnect 1\nlist 1\nwait 10000\nlist 1\nlist\nfly\n");
    const std::string replies = run("stockade engine < requests").out;
    EXPECT_THAT(replies, HasSubstr(" Wall Floor Ramp HalfWall\n=> ok\n=> ok\n=> no unsupported\n"));
    EXPECT_THAT(replies, testing::EndsWith("=> ok\n=> ok a f f/base\n=> ok a f f/base ground/FenceKit=1 a/health=60 "
                                           "f/Material_WoodenLogs=2\n=> skip\n"));
}

TEST_F(OnAnEngine, TheCoreAgreesWithItself) {
    const Json output = json_of("stockade fuzz --engine 'stockade engine' --lockstep --runs 5");
    EXPECT_EQ(output["findings"], Json::array());
    EXPECT_GT(output["actions"], 300);
    const test::ShellResult result = run("stockade replay --engine 'stockade engine' --lockstep " +
                                         test::source_path("corpora/scenarios/fence-gate-raid.scenario").string() +
                                         ' ' + test::source_path("corpora/scenarios/two-points.scenario").string());
    // The protocol has no sync words for the first log's `expect sync`.
    EXPECT_EQ(result.status, 3) << result.out;
    EXPECT_THAT(result.out, testing::AllOf(HasSubstr("not checked: 1 expectation"), testing::Not(HasSubstr("FAILED"))));
}

TEST_F(OnAnEngine, StructuresAreJudgedByTheUsersConfigAndShown) {
    bring("mods/palisade");
    const std::string arguments = "mod/floating-railing.scenario --engine 'stockade engine mod'";
    EXPECT_EQ(json_of("stockade replay " + arguments)["violations"][0]["invariant"], "cascade-complete");
    EXPECT_EQ(run("stockade view -o page.html " + arguments).status, 0);
    EXPECT_THAT(text_of("page.html"), testing::ContainsRegex("\"parts\":\"[su]*f"));
}

TEST_F(OnAnEngine, FlagsThatDoNotFitAreRefused) {
    for (const auto& [words, message] : std::initializer_list<std::pair<std::string, std::string>>{
             {"fuzz --lockstep", "add --engine COMMAND"},
             {"fuzz --without nothing-flaots" + engine, "did you mean \"nothing-floats\"?"},
             {"fuzz --reference" + engine, "--reference works only on the core"},
             {"fuzz --lockstep" + engine, "needs the core to know the tile type Pillar"}}) {
        const test::ShellResult result = run("stockade " + words);
        EXPECT_EQ(result.status, 2) << words;
        EXPECT_THAT(result.err, HasSubstr(message)) << words;
    }
}

TEST_F(OnAnEngine, AGamesConsoleBecomesALog) {
    folder.write("console.txt",
                 "[stockade] tile old Pillar 0 0 0 rot=0 => ok\n"
                 "12:04:30  [stockade] reset => ok  -  Server\r\n"
                 "Loaded 3 assets => fine\r\n"
                 "\x1B[32m[stockade] tile a Pillar 0 0 0 rot=0 => ok\x1B[0m\r\n"
                 "12:04:31  [stockade] tile x Floor 0 5 0 rot=-90   => no Nothing below  -  Server - Building:41\r\n"
                 "[stockade] hit a 40 => skip\n[stockade] remove x => no\n[stockade] remove spawn => ok\n"
                 "[stockade]\u00A0tile b Floor 0 1 0 rot=0 =>\u00A0ok\n[stockade] tile c Floor 1 1 0 rot=0 => ok\n"
                 "[stockade] remove a => ok\n[stockade] list => ok c b b/health=3  -  Server\n");
    const test::ShellResult result = run("stockade import console.txt -o live.scenario");
    EXPECT_EQ(result.out, "live.scenario: 6 steps and 7 expectations\n");
    EXPECT_THAT(result.err, HasSubstr("console.txt:2: warning: the world is reset here"));
    EXPECT_THAT(result.err, HasSubstr("console.txt:8: warning: the log never places spawn"));
    EXPECT_THAT(text_of("live.scenario"), HasSubstr("# log1.txt:5\nexpect refused\n"));
    EXPECT_THAT(run("stockade import console.txt").out, HasSubstr("# console.txt:5, Nothing below\nexpect refused\n"));
    EXPECT_THAT(text_of("live.scenario"), testing::EndsWith("expect accepted\nexpect tiles c b\n"));
    EXPECT_THAT(run("stockade import - --until 2 < console.txt").out, HasSubstr("tile old Pillar 0 0 0"));

    const Json replay = json_of("stockade replay live.scenario" + engine);
    EXPECT_EQ(replay["failed_expectations"], Json::array());
    EXPECT_EQ(replay["violations"][0]["invariant"], "nothing-floats");
    EXPECT_EQ(json_of("stockade shrink live.scenario -o short.scenario" + engine)["steps"], 4);

    EXPECT_EQ(run("stockade view live.scenario -o page.html").status, 0);
    EXPECT_THAT(text_of("page.html"), HasSubstr("6 steps on the log's own record, 2 refused, 0 failures"));
    EXPECT_THAT(text_of("page.html"), Not(HasSubstr("\"name\":\"x\"")));
}

TEST_F(OnAnEngine, AConsoleLogKeepsStructuresAndNamesItsMistakes) {
    folder.write("console.txt",
                 "[stockade] place f Fence => ok\n[stockade] attach f Material_WoodenLogs 2 => ok\n"
                 "[stockade] build f base Shovel => ok\n"
                 "[stockade] list => ok f/base f f/Material_WoodenLogs=2 ground/FenceKit=1\n");
    run("stockade import console.txt -o live.scenario");
    EXPECT_THAT(
        text_of("live.scenario"),
        testing::EndsWith("expect built f base\nexpect slot f Material_WoodenLogs 2\nexpect ground FenceKit 1\n"));
    EXPECT_EQ(run("stockade replay live.scenario --engine 'stockade engine'").status, 0);

    folder.write("console.txt", "\n[stockade] tile a Slab 0.5 0 0 rot=0 => ok\n");
    EXPECT_THAT(run("stockade import console.txt -o live.scenario").err, HasSubstr("console.txt:2:"));
    folder.write("console.txt", "[stockade] tile a Slab 0 0 0 rot=0 => true\n");
    EXPECT_THAT(run("stockade import console.txt -o live.scenario").err, HasSubstr("\"true\" is no reply"));
}

}  // namespace
}  // namespace stockade::cli
