// The two promises to users of each release: their programs keep working, and their stored data keeps opening.
#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;

/// As paths such as "/findings/id", which leave out positions in arrays.
void collect_keys(const nlohmann::json& value, const std::string& path, std::set<std::string>& keys) {
    if (!value.is_structured()) return;
    for (const auto& member : value.items()) {
        const std::string own_path = value.is_array() ? path : path + "/" + member.key();
        keys.insert(own_path);
        collect_keys(member.value(), own_path, keys);
    }
}

class Release : public testing::Test {
protected:
    explicit Release(const std::string& name) {
        copy(test::source_path("corpora/" + name), folder.path(), std::filesystem::copy_options::recursive);
        copy(test::source_path("corpora/miniature-game"), folder / "game", std::filesystem::copy_options::recursive);
    }

    test::ShellResult run(const std::string& command) const { return test::shell(command, folder.path()); }
    nlohmann::json surface() const { return nlohmann::json::parse(read_file(folder / "surface.json")); }

    /// The output of a command that must end with this status.
    std::string output_of(const std::string& command, int status) const {
        const test::ShellResult result = run(command);
        EXPECT_EQ(result.status, status) << command << '\n' << result.out << result.err;
        return result.out;
    }

    TemporaryFolder folder;
};

struct Release1 : Release {
    Release1() : Release("release-1") {}
};

struct Release2 : Release {
    Release2() : Release("release-2") {}
};

struct EachRelease : Release, testing::WithParamInterface<const char*> {
    EachRelease() : Release(GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(Pinned, EachRelease, testing::Values("release-1", "release-2"));

TEST_P(EachRelease, FlagsAreStillOffered) {
    const nlohmann::json offered = surface()["flags"];
    for (const auto& [command, flags] : offered.items()) {
        const std::string help = output_of("stockade " + command + " --help", 0);
        for (const nlohmann::json& flag : flags) {
            EXPECT_THAT(help, testing::ContainsRegex("[ ,]" + flag.get<std::string>() + "[ ,\n]")) << command;
        }
    }
}

TEST_P(EachRelease, CommandsKeepTheirExitStatusesAndJsonKeys) {
    const nlohmann::json runs = surface()["runs"];
    for (const nlohmann::json& pinned : runs) {
        const std::string command = "stockade " + pinned["command"].get<std::string>() + " --json";
        const std::string output = output_of(command, pinned["status"]);
        std::set<std::string> keys;
        if (!output.empty()) collect_keys(nlohmann::json::parse(output), "", keys);
        EXPECT_THAT(keys, IsSupersetOf(pinned["keys"].get<std::set<std::string>>())) << command;
    }
}

TEST_F(Release1, LogsAndSnapshotsOpenWhole) {
    EXPECT_THAT(output_of("stockade replay game.stlog", 0), HasSubstr("18 steps under standard, 2 refused"));
    EXPECT_THAT(output_of("stockade replay imported.stlog", 0), HasSubstr("31 steps under dayz-1.29, 0 refused"));
    EXPECT_THAT(output_of("stockade show imported.stlog", 0), HasSubstr("server.ADM:"));
    EXPECT_THAT(output_of("stockade replay mid-game.scenario", 0), HasSubstr("26 steps under standard, 10 refused"));
}

TEST_F(Release1, ChangesFilesStillTellSameFromDifferent) {
    EXPECT_THAT(output_of("stockade diff game.changes game.stlog", 0), HasSubstr("the same, over 18 steps"));
    output_of("sed 's/hit u 25/hit u 26/' game.scenario >other.scenario", 0);
    output_of("stockade diff game.changes other.scenario", 1);
}

TEST_F(Release1, BaselinesStillAccept) {
    EXPECT_THAT(output_of("stockade check mod --baseline baseline.json", 0), HasSubstr("2 accepted by the baseline"));
}

TEST_F(Release1, ShardFoldersStillMerge) {
    EXPECT_THAT(output_of("stockade merge shard-0 shard-1 --out merged", 1),
                HasSubstr("2 errors: 64 runs and 10224 actions"));
    EXPECT_THAT(output_of("stockade replay merged/cascade-complete-Palisade-railing.scenario", 1),
                HasSubstr("floating in mid-air"));
}

TEST_F(Release1, TheExampleHostCompilesUnchangedAndRuns) {
    EXPECT_THAT(output_of("stockade-release-1-host", 0), HasSubstr("players can crawl under the gate"));
}

TEST_F(Release2, LogsAndChangesFilesOpenWhole) {
    EXPECT_THAT(output_of("stockade replay game.stlog", 0), HasSubstr("hash 9d34432c02af01e8"));
    EXPECT_THAT(output_of("stockade diff game.changes game.stlog", 0), HasSubstr("the same, over 18 steps"));
    EXPECT_THAT(output_of("stockade show use.stlog", 0), HasSubstr("use c Hammer action=2"));
    for (const std::string imported : {"imported.stlog", "imported.scenario"})
        EXPECT_THAT(output_of("stockade replay " + imported, 0), HasSubstr("hash b873c196c1fc8d36"));
    output_of("stockade view imported.stlog -o page.html", 0);
    EXPECT_THAT(read_file(folder / "page.html"), HasSubstr("crash_2026-03-05_18-00-09.log"));
}

TEST_F(Release2, BaselinesStillAccept) {
    EXPECT_THAT(output_of("stockade check mod --game game --baseline scripts-baseline.json", 0),
                HasSubstr("4 accepted by the baseline"));
    output_of("stockade fuzz --engine 'python3 engine.py' --runs 16 --baseline engine-baseline.json", 0);
}

TEST_F(Release2, ShardFoldersStillMergeAndTheirFindingsReplay) {
    EXPECT_THAT(output_of("stockade merge scripts-0 scripts-1 --out scripts", 1),
                HasSubstr("16 runs and 2719 actions"));
    // Release 2 wrote the mod's whole path, which is not where it is now.
    EXPECT_THAT(output_of("stockade replay scripts/no-script-error-Coop-Coop-AfterStoreLoad.scenario --game game "
                          "--content mod",
                          1),
                HasSubstr("nobody is null"));
    EXPECT_THAT(output_of("stockade merge engine-0 engine-1 --out engine", 1), HasSubstr("16 runs and 474 actions"));
    for (const std::string kind : {"scenario", "stlog"}) {
        EXPECT_THAT(output_of("stockade replay engine/nothing-floats." + kind + " --engine 'python3 engine.py'", 1),
                    HasSubstr("nothing-floats"));
    }
}

}  // namespace
}  // namespace stockade
