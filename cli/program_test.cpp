#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "testing/files.hpp"

namespace stockade::cli {
namespace {

using testing::HasSubstr;
using testing::Not;

class Program : public testing::Test {
protected:
    Program() { std::filesystem::create_directory_symlink(test::source_path("corpora"), folder / "corpora"); }

    test::ShellResult run(const std::string& command) const { return test::shell(command, folder.path()); }

    TemporaryFolder folder;
};

TEST_F(Program, GivesItsVersionAndListsItsCommandsInOrder) {
    EXPECT_THAT(run("stockade --version").out, testing::MatchesRegex("stockade [0-9]+\\.[0-9]+\\.[0-9]+\n"));
    EXPECT_EQ(run("stockade --help | awk '/^  [a-z]/ { printf \"%s \", $1 }'").out,
              "check catalog replay show shrink diff import reproduce view fuzz merge engine perf ");
    EXPECT_EQ(run("stockade").status, 2);
}

TEST_F(Program, HasAnExampleInTheHelpOfEachCommand) {
    for (const auto& command : all_commands()) {
        const std::string name = command->syntax().name;
        const test::ShellResult help = run("stockade " + name + " --help");
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.out, HasSubstr("Example:\n  stockade " + name + " "));
    }
}

TEST_F(Program, SuggestsWhatWasMisspelt) {
    for (const auto& [words, message] : std::initializer_list<std::pair<std::string, std::string>>{
             {"chekc MyMod", "there is no command \"chekc\"\n  fix: did you mean \"check\"?"},
             {"Replay", "did you mean \"replay\"?"},
             {"xyzzy", "see `stockade --help`"},
             {"fuzz --sead 3", "there is no option \"--sead\"\n  fix: did you mean \"--seed\"?"},
             {"view a --oot=b", "did you mean \"--out\"?"},
             {"show a b", "\"b\" is one word too many"},
             {"show", "LOG is required\n  fix: see `stockade show --help`"},
             {"--completion csh", "bash"}}) {
        const test::ShellResult result = run("stockade " + words);
        EXPECT_EQ(result.status, 2) << words;
        EXPECT_THAT(result.err, HasSubstr(message)) << words;
    }
}

TEST_F(Program, NamesTheCommandThatAFileIsFor) {
    folder.write("MyMod.zip", std::string("PK\3\4\0", 5));
    for (const auto& [words, advice] : std::initializer_list<std::pair<std::string, std::string>>{
             {"replay corpora/admin-logs/vanished-gate.ADM", "`stockade import "},
             {"view corpora/admin-logs/vanished-gate.ADM -o page.html", "`stockade import "},
             {"check corpora/admin-logs/vanished-gate.ADM", "`stockade import "},
             {"check corpora/golden/dayz.stlog", "give it to `replay`"},
             {"fuzz corpora/scenarios/two-points.scenario", "give it to `replay`"},
             {"import corpora/golden/dayz.stlog -o out.stlog", "give it to `replay`"},
             {"replay corpora/mods/palisade/config.cpp", "give it to `check`"},
             {"check MyMod.zip", "unpack it"},
             {"replay MyMod.zip", "unpack it"}}) {
        const test::ShellResult result = run("stockade " + words);
        EXPECT_EQ(result.status, 2) << words;
        EXPECT_THAT(result.err, HasSubstr(advice)) << words;
    }
    EXPECT_EQ(
        run("cp corpora/golden/dayz.stlog log.bin && echo save >steps.lua && stockade replay log.bin steps.lua").status,
        0)
        << "a log is told by its bytes";
}

TEST_F(Program, CompletesCommandsOptionsAndChoices) {
    folder.write("complete",
                 "source <(stockade --completion bash)\n"
                 "COMP_WORDS=(stockade \"$@\") COMP_CWORD=$#\n"
                 "_stockade\n"
                 "echo -n \"${COMPREPLY[*]}\"\n");
    for (const auto& [typed, offered] :
         std::initializer_list<std::pair<std::string, std::string>>{{"sh", "show shrink"},
                                                                    {"--ver", "--version"},
                                                                    {"fuzz --s", "--seed --shard --settle --sarif"},
                                                                    {"-q view --v", "--verbose"},
                                                                    {"check MyMod --rules ''", "standard dayz-1.29"},
                                                                    {"replay corp", ""}}) {
        const test::ShellResult result = run("bash complete " + typed);
        EXPECT_EQ(result.out + result.err, offered) << typed;
    }
}

TEST_F(Program, SaysMoreOrLessWithTheSameResults) {
    const std::string show = " show corpora/scenarios/two-points.scenario -o shown";
    const test::ShellResult usual = run("stockade" + show);
    EXPECT_THAT(usual.err, testing::AllOf(HasSubstr("wrote"), Not(HasSubstr("reading"))));
    const test::ShellResult quiet = run("stockade -q" + show);
    EXPECT_EQ(quiet.err, "");
    EXPECT_EQ(quiet.out, usual.out);
    const test::ShellResult verbose = run("stockade" + show + " -v");
    EXPECT_THAT(verbose.err, HasSubstr("reading corpora/scenarios/two-points.scenario"));
    EXPECT_EQ(verbose.out, usual.out);
    EXPECT_THAT(run("stockade show -q absent").err, HasSubstr("cannot read it"));
}

TEST_F(Program, ColoursOnlyATerminalAndHeedsNoColor) {
    const std::string check = "stockade fuzz corpora/mods/palisade --runs 200";
    const std::string on_terminal = " TERM=xterm script -qc '" + check + " -q' /dev/null";
    EXPECT_THAT(run("NO_COLOR=" + on_terminal).out, HasSubstr("\x1B["));
    EXPECT_THAT(run("NO_COLOR=1" + on_terminal).out, testing::AllOf(HasSubstr("error"), Not(HasSubstr("\x1B"))));
    EXPECT_THAT(run(check).out, Not(HasSubstr("\x1B")));
}

TEST_F(Program, ReadsEveryLogFromStandardInput) {
    const std::string scenario = "corpora/scenarios/cascade-one-level.scenario";
    ASSERT_EQ(run("cp corpora/scenarios/defects.cpp . && stockade replay " + scenario + " --record log.stlog").status,
              0);
    for (const std::string& log : {scenario, std::string("log.stlog")}) {
        for (const std::string command : {"replay LOG", "show LOG -o shown", "shrink LOG -o short.scenario",
                                          "view LOG -o page.html", "diff LOG log.stlog", "diff LOG --rules standard"}) {
            const auto on = [&](const std::string& word) {
                return "stockade " + std::string(command).replace(command.find("LOG"), 3, word);
            };
            const test::ShellResult piped = run("cat " + log + " | " + on("-"));
            const test::ShellResult named = run(on(log));
            EXPECT_LT(piped.status, 2) << command << ": " << piped.err;
            EXPECT_EQ(piped.status, named.status) << command;
            EXPECT_EQ(std::ranges::count(piped.out, '\n'), std::ranges::count(named.out, '\n')) << command;
        }
    }
}

TEST_F(Program, DoesNotPassAnEmptyLog) {
    const test::ShellResult result = run("false | stockade replay -");
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("standard input: error: it is empty"));
}

TEST_F(Program, AsksForAnEncodingThatCannotBeToldAndTakesIt) {
    folder.write("wide.scenario", std::string("s\0a\0v\0e\0", 8));
    EXPECT_THAT(run("stockade replay wide.scenario").err, HasSubstr("give --encoding"));
    EXPECT_EQ(run("stockade replay wide.scenario --encoding utf-16le").status, 0);
    folder.write("short.scenario", "place \xDF Fence\n");
    EXPECT_THAT(run("stockade replay - --json --encoding windows-1251 <short.scenario").out, HasSubstr("\"Я\""));
    EXPECT_EQ(run("stockade replay short.scenario --encoding klingon").status, 2);
}

TEST_F(Program, RefusesJsonPastItsLimits) {
    const auto with_members = [&](int count) {
        std::string text = R"({"version": 1, "accepted": [])";
        for (int member = 2; member < count; ++member) text += ", \"" + std::to_string(member) + "\": 0";
        folder.write("baseline.json", text + "}");
        return run("stockade replay corpora/scenarios/two-points.scenario --baseline baseline.json");
    };
    EXPECT_EQ(with_members(4096).status, 0);
    EXPECT_THAT(with_members(4097).err, HasSubstr("more members in one object than the limit of 4096"));
}

TEST_F(Program, EndsQuietlyOnAClosedPipeAndLeavesNoDraft) {
    ASSERT_EQ(run("yes 'wait 1' | head -20000 >long.scenario; mkdir out; echo old >out/log.stlog").status, 0);
    for (const std::string command :
         {"replay long.scenario --record out/log.stlog", "show long.scenario", "view long.scenario -o /dev/stdout"}) {
        EXPECT_EQ(run("{ stockade " + command + "; echo $? >&2; } | head -c1").err, "141\n") << command;
    }
    EXPECT_EQ(run("ls -A out; cat out/*").out, "log.stlog\nold\n");
    EXPECT_THAT(run("stockade catalog >/dev/full").err, HasSubstr("error:"));
}

TEST_F(Program, KeepsWhatARedirectedOutputAlreadyHolds) {
    const std::string replay = "stockade replay corpora/scenarios/two-points.scenario --brief --junit ";
    for (const std::string& command : {"echo earlier >all; " + replay + "/dev/stdout >>all; cat all",
                                       "{ echo earlier; " + replay + "/dev/stdout; } >all; cat all",
                                       "echo earlier >all; " + replay + "/dev/fd/3 3>>all >>all; cat all"}) {
        EXPECT_THAT(run(command).out, testing::AllOf(testing::StartsWith("earlier\n"), HasSubstr("passed: 12 steps"),
                                                     HasSubstr("</testsuites>")))
            << command;
    }
}

}  // namespace
}  // namespace stockade::cli
