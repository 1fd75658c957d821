#include <array>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/json.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

using testing::HasSubstr;
using testing::Not;

class ImportProgram : public testing::Test {
protected:
    ImportProgram() { folder.write("gate.ADM", example); }

    test::ShellResult run(const std::string& command) { return test::shell(command, folder.path()); }
    Json json_from(const std::string& command) { return parse_json(run(command + " --json").out, "output"); }

    const std::string example = read_file(test::source_path("corpora/admin-logs/vanished-gate.ADM"));
    test::TemporaryFolder folder;
};

TEST_F(ImportProgram, AnswersTheAdminAndWritesALogThatReplaysAlike) {
    const test::ShellResult result = run("stockade import gate.ADM -o gate.scenario");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out,
                HasSubstr("2024-03-06 09:31:55  fence1: Builder built wall_gate again with no dismantling"));
    EXPECT_THAT(result.out, HasSubstr("fence2: Visitor dismantled wall_wood_down, and never built there (line 18)"));

    for (const std::string out : {"gate.scenario", "gate.stlog"}) {
        const Json imported = json_from("stockade import - < gate.ADM -o " + out);
        const Json replayed = json_from("stockade replay " + out);
        for (const char* key : {"steps", "hash", "refused", "violations", "structures"}) {
            EXPECT_FALSE(imported[key].is_null());
            EXPECT_EQ(imported[key], replayed[key]) << key;
        }
        EXPECT_EQ(imported["lines"]["total"], Json(20));
        EXPECT_EQ(imported["lines"]["building"], Json(14));
    }
}

TEST_F(ImportProgram, JoinsFilesInDateOrder) {
    const std::size_t restart = example.rfind("AdminLog");
    folder.write("a.ADM", example.substr(restart));
    folder.write("b.ADM", example.substr(0, restart));
    folder.write("quiet.ADM", "AdminLog started on 2024-03-01 at 10:00:00\n");
    const Json joined = json_from("stockade import a.ADM quiet.ADM b.ADM -o out.scenario");
    EXPECT_EQ(joined["hash"], json_from("stockade import gate.ADM -o out.scenario")["hash"]);
    EXPECT_EQ(joined["notices"].at(0)["file"], Json("a.ADM"));
}

TEST_F(ImportProgram, TakesTheAdminLogsOfAProfileFolder) {
    const std::size_t restart = example.rfind("AdminLog");
    folder.write("profile/today.ADM", example.substr(restart));
    folder.write("profile/old/yesterday.adm", example.substr(0, restart));
    folder.write("profile/server.RPT", "not read");
    EXPECT_EQ(json_from("stockade import profile -o out.stlog")["hash"],
              json_from("stockade import gate.ADM -o out.stlog")["hash"]);
    EXPECT_EQ(run("stockade import profile -o profile/today.ADM").status, 2);
    EXPECT_THAT(run("mkdir empty && stockade import empty -o out.stlog").err, HasSubstr("holds no .ADM file"));
}

TEST_F(ImportProgram, ShrinkCutsALogDownToOneStructure) {
    const std::string line =
        "10:00:00 | Player \"Visitor\" (id=v pos=<1, 2, 3>)Dismantled Base from Fence with Shovel\n";
    folder.write("gate.ADM", example + line);
    const Json whole = json_from("stockade import gate.ADM -o all.stlog");
    EXPECT_EQ(json_from("stockade shrink all.stlog --structure fence2 -o one.scenario")["steps"], Json(13));
    EXPECT_EQ(json_from("stockade replay one.scenario")["structures"],
              Json::object({{"fence2", whole["structures"]["fence2"]}}));
    EXPECT_THAT(read_file(folder / "one.scenario"),
                testing::AllOf(HasSubstr("log1.ADM:18"), HasSubstr("restart"), Not(HasSubstr("wait"))));
    EXPECT_THAT(run("stockade shrink all.stlog --structure fense2 -o one.scenario").err, HasSubstr("did you mean"));
}

TEST_F(ImportProgram, AnonymisesEveryOutput) {
    const std::string command = "stockade import gate.ADM --anonymise --player builder -o out.scenario";
    const std::string all = run(fmt::format("{0} && {0} --json && cat out.scenario", command)).out;
    EXPECT_THAT(all, HasSubstr("Player1 built wall_gate"));
    for (const char* secret : {"Builder", "Partner", "bbbbbbbb", "gate.ADM"}) EXPECT_THAT(all, Not(HasSubstr(secret)));
}

/// All that can be read from the logs that an import writes, and from their page.
std::string written_by_import(const std::filesystem::path& folder, const std::string& arguments) {
    const test::ShellResult result = test::shell(
        fmt::format("(stockade import {0} -o o.scenario && stockade import {0} -o o.stlog && stockade view o.stlog -o "
                    "o.html) >/dev/null && stockade show o.stlog && cat o.scenario o.html",
                    arguments),
        folder);
    EXPECT_EQ(result.status, 0) << result.err;
    return result.out;
}

TEST_F(ImportProgram, WritesNothingPrivateUnlessAskedAndNeverACodeOrAHomeFolder) {
    std::filesystem::create_directories(folder / "jsmith");
    copy(test::source_path("corpora/admin-logs/private"), folder / "jsmith");
    const std::vector<std::string> names = {"Zebedee", "annannann", "70000000000000003", "4100.4", "9199.2"};
    const std::vector<std::string> secrets = {"Quentin", "7656119", "4711", "9876", "jsmith", "entered code"};

    for (const std::string flags : {"", " --anonymise", " --keep-names"}) {
        const std::string written = written_by_import(folder.path(), "jsmith" + flags);
        const auto holds = [&](const std::string& text) { return written.find(text) != std::string::npos; };
        for (const std::string& secret : secrets) EXPECT_FALSE(holds(secret)) << secret << flags;
        for (const std::string& name : names) EXPECT_EQ(holds(name), flags == " --keep-names") << name << flags;
        EXPECT_EQ(holds("Player1, at 0 0") && holds("Player1, at 900 0"), flags != " --keep-names") << flags;
        EXPECT_FALSE(holds("Player2") || (flags != " --keep-names" && holds("zebedee"))) << flags;
        EXPECT_TRUE(holds("fence.c:31") && holds("Fence.TryCode")) << flags;
    }
    const std::string printed =
        run("stockade import jsmith --anonymise; stockade import jsmith --anonymise --json").out;
    for (const auto& hidden : {names, secrets}) {
        for (const std::string& text : hidden) EXPECT_THAT(printed, Not(HasSubstr(text)));
    }
    EXPECT_THAT(run("stockade import jsmith -o o.stlog").out,
                HasSubstr("Player1 is Zebedee  id=annannann=\n  Player1 is Zebedee  id=70000000000000003\n"));
}

TEST_F(ImportProgram, TellsOfASavedStructureThatFailedToLoadHoweverItIsNarrowed) {
    for (const std::string narrowing : {"", " --near 4100,9200", " --player Ann"}) {
        const std::string logs = test::source_path("corpora/admin-logs/corrupt-save").string();
        const Json errors = json_from("stockade import '" + logs + "' -o o.stlog" + narrowing)["script_errors"];
        ASSERT_EQ(errors.size(), 1U) << narrowing;
        EXPECT_EQ(errors[0]["failed_to_load"], Json("Fence"));
        EXPECT_EQ(errors[0]["time"], Json("2026-04-02 14:00:21"));
    }
}

TEST_F(ImportProgram, AGuessedCodePageIsNamedAndANamedOneIsRight) {
    const std::array<std::string, 3> cases[] = {{"Jos\xE9", "windows-1252", "José"},
                                                {"\xCB\xB8\xF5\xE0", "windows-1251", "Лёха"},
                                                {"\xC2\xC0\xD1\xDF", "windows-1251", "ВАСЯ"},
                                                {"\xD5\xC5\xCE\xB0", "gbk", "张伟"},
                                                {"\xBF\xEF\xC5\xB8\xB8\xAE", "windows-949", "울타리"}};
    const auto log_of = [](const std::string& name) {
        return "AdminLog started on 2026-03-05 at 18:00:07\n18:02:11 | Player \"" + name +
               "\" (id=a= pos=<1, 2, 3>) placed Fence Kit<FenceKit>\n";
    };
    for (const auto& [bytes, encoding, name] : cases) {
        folder.write("a.ADM", log_of(bytes));
        EXPECT_THAT(run("stockade import a.ADM").err, testing::MatchesRegex("a.ADM[:0-9]* warning: .*--encoding.*"));
        const test::ShellResult named = run("stockade import a.ADM --json --encoding " + encoding);
        EXPECT_EQ(named.err, "");
        EXPECT_EQ(parse_json(named.out, "output")["histories"][0]["lines"][0]["player"], Json(name));
    }
    folder.write("a.ADM", log_of("Иван") + log_of("\xCF\xB8\xF2\xF0"));
    EXPECT_THAT(run("stockade import a.ADM").err, HasSubstr("--encoding"));

    folder.write("a.ADM", read_file(test::source_path("corpora/admin-logs/korean-code-page.ADM")));
    EXPECT_EQ(json_from("stockade import a.ADM")["histories"][0]["lines"][0]["player"], Json("울타리를짓는사람"));
}

TEST_F(ImportProgram, AGlobAfterTheOutputOptionReplacesNoLog) {
    folder.write("later.ADM", example);
    EXPECT_EQ(run("stockade import -o *.ADM").status, 2);
    EXPECT_EQ(run("stockade import later.ADM -o a.stlog && stockade view a.stlog -o gate.ADM").status, 2);
    EXPECT_EQ(read_file(folder / "gate.ADM"), example);
}

TEST_F(ImportProgram, NoLineOfAnyCommandIsAWorkflowCommand) {
    folder.write("mod/config.cpp", "class A {\n::error::from the mod\n};\n");
    folder.write("::error::t.luau",
                 R"(return { ["::error::a tile"] = { OCCUPANCY = 0x20, CONNECTIVITY = 0xFF8000 } })");
    folder.write("::error::a.ADM", "10:00:00 | Player \"::error::\" (id=a pos=<1, 2, 3>) placed Fence Kit\n");
    for (const std::string command :
         {"check mod", "catalog ::error::t.luau", "check ::error::t.luau", "fuzz ::error::t.luau --runs 1",
          "import ::error::a.ADM -o ::error::a.stlog", "replay ::error::a.stlog ::error::a.stlog", "show ::error::x",
          "diff ::error::a.stlog ::error::a.stlog", "diff ::error::a.stlog -o ::error::a.changes",
          "view ::error::a.stlog -o ::error::a.html"}) {
        const test::ShellResult result = run("stockade -v " + command);
        EXPECT_THAT(result.out + result.err, HasSubstr(":error::")) << command;
        EXPECT_THAT("\n" + result.out + "\n" + result.err, Not(testing::ContainsRegex("\n[ \t]*::"))) << command;
    }
}

TEST_F(ImportProgram, RefusesBadInputAndWritesNothing) {
    folder.write("server.RPT", "== DayZ\n12:00:00.123 SCRIPT: ready\n");
    folder.write("quiet.ADM", example.substr(0, example.find("18:02:11")));
    folder.write("empty.ADM", "");
    const std::pair<std::string, std::string> cases[] = {
        {"server.RPT", "server.RPT: error: this is not an admin log"},
        {"quiet.ADM", "adminLogPlacement = 1; and adminLogBuildActions = 1;"},
        {"empty.ADM", "the server wrote nothing to the admin log"},
        {"gate.ADM --patterns server.RPT", "server.RPT:1: error: a pattern needs"},
        {"absent.ADM", "absent.ADM: error"},
        {"gate.ADM --player Nobody", "matches none of 14"},
        {"gate.ADM --near 4100", "not a place"},
        {"gate.ADM --keep-names --anonymise", "give one of them"},
        {"gate.ADM --radius 5", "--radius needs a place"},
        {"gate.ADM --from 05/03/2024", "not a time"},
    };
    for (const auto& [arguments, message] : cases) {
        const test::ShellResult result = run("stockade import -o out.scenario " + arguments);
        EXPECT_EQ(result.status, 2) << arguments;
        EXPECT_THAT(result.err, HasSubstr(message));
        EXPECT_FALSE(exists(folder / "out.scenario"));
    }
    EXPECT_EQ(run("stockade import gate.ADM -o ./gate.ADM").status, 2);
    EXPECT_EQ(run("stockade import - -o gate.ADM < gate.ADM").status, 2);
    EXPECT_EQ(read_file(folder / "gate.ADM"), example);
}

TEST_F(ImportProgram, ReadsAModsOwnLogByItsOwnClockAndAmongTheAdminLogsLines) {
    folder.write("logs/gate.ADM", example);
    folder.write("logs/Locks/raids.log",
                 "== 5.3.24 ==\n[23h58] Mallory (7) sawed Vault\n[00h04] Trent (8) sawed Vault\n");
    folder.write("raids.patterns",
                 "== {day}.{month}.{year} ==\n[{hour}h{minute}] {player} ({id}) {destroyed:sawed} {structure}\n");
    for (const std::string given : {"logs", "logs/Locks/raids.log"}) {
        const test::ShellResult result = run("stockade import --patterns raids.patterns " + given);
        EXPECT_EQ(result.status, 0) << result.err;
        EXPECT_THAT(result.out, HasSubstr("2024-03-05 23:58:00  Mallory"));
        EXPECT_THAT(result.out, HasSubstr("2024-03-06 00:04:00  Trent"));
    }
}

TEST_F(ImportProgram, NeedsNoOutputAndGivesTheIdForABan) {
    const test::ShellResult result = run("stockade import gate.ADM && ls");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, HasSubstr("and never built there (line 18)  id=vvvvvvvv3=\n"));
    EXPECT_THAT(result.out, testing::ContainsRegex("hash [0-9a-f]+\ngate.ADM\n$"));
}

TEST_F(ImportProgram, OneBadFileNeverStopsTheOthers) {
    folder.write("profile/good.ADM", example);
    folder.write("profile/copy.ADM", example.substr(0, example.size() / 2));
    folder.write("profile/empty.ADM", "");
    folder.write("profile/packed.ADM", "PK\x03\x04 and so on");
    std::filesystem::create_symlink("nowhere", folder / "profile/lost.ADM");
    std::filesystem::create_symlink("nowhere", folder / "profile/lost.RPT");

    const test::ShellResult result = run("stockade import profile --json");
    ASSERT_EQ(result.status, 0) << result.err;
    const Json json = parse_json(result.out, "output");
    EXPECT_EQ(json["lines"]["applied"], json_from("stockade import gate.ADM")["lines"]["applied"]);
    EXPECT_EQ(json["passed_over"].dump(), R"(["profile/empty.ADM","profile/lost.ADM","profile/packed.ADM"])");
    for (const char* file : {"copy.ADM", "packed.ADM", "lost.ADM", "lost.RPT"})
        EXPECT_THAT(result.err, HasSubstr(fmt::format("{}: warning", file)));
}

TEST_F(ImportProgram, NoDirectionOverrideReachesAnOutput) {
    const std::string right_to_left = std::string("\xE2\x80") + "\xAE";
    folder.write("a.ADM", "10:00:00 | Player \"A" + right_to_left + "\" (id=a pos=<1, 2, 3>) placed Fence Kit\n");
    const test::ShellResult result =
        run("stockade import a.ADM --keep-names -o a.scenario && "
            "stockade import a.ADM --keep-names -o a.stlog --json && "
            "stockade view a.stlog -o a.html && stockade show a.stlog && cat a.scenario a.html");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, HasSubstr(R"(A\xe2\x80\xae placed the kit)"));
    EXPECT_THAT(result.out, HasSubstr(R"("player": "A\u202e")"));
    EXPECT_EQ(result.out.find(right_to_left), std::string::npos);
}

TEST(ImportedCorpus, EachLogIsToldRightly) {
    struct Case {
        std::string arguments;
        std::vector<std::string> said;
        std::vector<std::string> unsaid;
    };
    const Case cases[] = {
        {"profile-folder", {"5 applied, 0 ambiguous, 0 unexplained", "passed over"}, {"warning"}},
        {"mod-lines.ADM", {"2 applied", "Ann dismantled [T1] Small Wall with Hatchet", "id=70000000000000001"}},
        {"rewritten-lines.ADM", {"3 applied", "Bob dismantled Wall Base with Hatchet", "10:01:00: base."}, {"Worth"}},
        {"lock-cut.ADM", {"Bob cut the lock", "11:30:00: base, wall_base_down, wall_base_up, wall_gate."}, {"destroy"}},
        {"shelter-packed.ADM", {"Bob packed it (line 7)", "Gone since 2026-03-01 12:00:00."}},
        {"no-position.ADM", {"6 building lines of 7: 6 applied", "1 structure"}},
        {"ruin-rebuild.ADM", {"2 applied", "built rubble_rubble2 with Shovel"}, {"--content"}},
        {"placement-on.ADM", {"adminLogBuildActions"}, {"adminLogPlacement"}},
        {"my-server",
         {"1 unexplained", "looks like building (my-server/DayZServer_x64.ADM:8)",
          "(my-server/crash_2026-03-05_18-00-09.log:5)\n      at GateAlarm/scripts/4_World/fence.c:31\n"
          "  2026-03-05 18:09:31  Ann built wall_gate",
          "1 script error in building code"},
         {"2580", "4711", "Honk", "Metal Door"}},
        {"my-server --patterns raids.patterns", {"0 unexplained", "Eve struck to destroy Metal Door"}, {"2580"}},
        {"my-server --player Bob", {"0 script errors"}, {"NotifyOwner"}},
        {"my-server --near 4100,9200", {"NotifyOwner"}},
        {"my-server --anonymise", {"at fence.c:31"}, {"Eve", "Ann", "id=", "GateAlarm", "my-server", "x64"}},
    };
    for (const auto& [arguments, said, unsaid] : cases) {
        const test::ShellResult result =
            test::shell("stockade import " + arguments, test::source_path("corpora/admin-logs"));
        SCOPED_TRACE(arguments);
        for (const std::string& text : said) EXPECT_THAT(result.out + result.err, HasSubstr(text));
        for (const std::string& text : unsaid) EXPECT_THAT(result.out + result.err, Not(HasSubstr(text)));
    }
}

}  // namespace
}  // namespace stockade
