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
                testing::AllOf(HasSubstr("gate.ADM:18"), HasSubstr("restart"), Not(HasSubstr("wait"))));
    EXPECT_THAT(run("stockade shrink all.stlog --structure fense2 -o one.scenario").err, HasSubstr("did you mean"));
}

TEST_F(ImportProgram, AnonymisesEveryOutput) {
    const std::string command = "stockade import gate.ADM --anonymise --player builder -o out.scenario";
    const std::string all = run(fmt::format("{0} && {0} --json && cat out.scenario", command)).out;
    EXPECT_THAT(all, HasSubstr("Player1 built wall_gate"));
    for (const char* secret : {"Builder", "Partner", "bbbbbbbb", "gate.ADM"}) EXPECT_THAT(all, Not(HasSubstr(secret)));
}

TEST_F(ImportProgram, RefusesBadInputAndWritesNothing) {
    folder.write("server.RPT", "== DayZ\n12:00:00.123 SCRIPT: ready\n");
    folder.write("quiet.ADM", example.substr(0, example.find("18:02:11")));
    const std::pair<std::string, std::string> cases[] = {
        {"server.RPT", "server.RPT: error: this is not an admin log"},
        {"quiet.ADM", "adminLogPlacement = 1; and adminLogBuildActions = 1;"},
        {"gate.ADM quiet.ADM", "copies of one log"},
        {"absent.ADM", "absent.ADM: error"},
        {"gate.ADM --player Nobody", "matches none of 14"},
        {"gate.ADM --near 4100", "not a place"},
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
    EXPECT_EQ(read_file(folder / "gate.ADM"), example);
}

}  // namespace
}  // namespace stockade
