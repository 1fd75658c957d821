// What the commands write is never lost, and tells nothing of the machine that wrote it.
#include <filesystem>
#include <string>

#include "testing/flawed_game_fixture.hpp"
#include "testing/unpacked.hpp"

namespace stockade::cli {
namespace {

using testing::ElementsAre;

class NothingIsLost : public test::FlawedGameFixture {
protected:
    /// Sends the signal to an endless campaign once `file` is there, and returns its exit status.
    int stopped_by(const std::string& signal, const std::string& flaws, const std::string& file) const {
        return run(fuzz(flaws, 100'000'000) + " --jobs 1 --out found & for i in $(seq 1200); do [ -e " + file +
                   " ] && break; sleep 0.05; done; kill -" + signal + " $!; wait $!")
            .status;
    }
};

TEST_F(NothingIsLost, AFindingIsWrittenWhenItIsMet) {
    EXPECT_EQ(stopped_by("KILL", "flags-float", "found/nothing-floats-Flag.stlog"), 137);
    for (const std::string extension : {".scenario", ".stlog"}) {
        const Json replay = json_of("stockade replay found/nothing-floats-Flag" + extension + engine("flags-float"));
        EXPECT_THAT(each(replay["violations"], "cause"), ElementsAre("Flag"));
        EXPECT_GT(replay["steps"], 3);
    }
}

TEST_F(NothingIsLost, AHangUpLeavesItShrunkInPlaceOfTheFirstLog) {
    EXPECT_EQ(stopped_by("HUP", "flags-float", "found/nothing-floats-Flag.stlog"), 1);
    EXPECT_EQ(json_of("stockade replay found/nothing-floats.scenario" + engine("flags-float"))["steps"], 3);
    EXPECT_FALSE(exists(folder / "found/nothing-floats-Flag.stlog"));
}

TEST_F(NothingIsLost, AStoppedCampaignAndItsMergeAreInconclusive) {
    edit("game.py", "        tiles.clear()\n", "        tiles.clear()\n        open('begun', 'w').close()\n");
    EXPECT_EQ(stopped_by("TERM", "", "begun"), 3);
    EXPECT_THAT(each(json_of("stockade merge found")["findings"], "id"), ElementsAre("campaign-stopped"));
    EXPECT_EQ(run("stockade merge found --baseline known.json --update-baseline").status, 3);
}

TEST_F(NothingIsLost, AnOutputThatFailsDoesNotStopTheOthers) {
    create_directories(folder / "found/nothing-floats.scenario/in-the-way");
    const test::ShellResult result = run(fuzz("flags-float") + " --out found --junit /dev/full --sarif s.json --json");
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(each(parse_json(result.out, "out")["findings"], "id"), ElementsAre("nothing-floats"));
    EXPECT_THAT(each(json_in("s.json")["runs"][0]["results"], "ruleId"), ElementsAre("nothing-floats"));
    EXPECT_THAT(causes_of("stockade merge found"), ElementsAre("Flag"));
}

/// The parameter is the working folder.
class NothingLeaks : public test::FlawedGameFixture, public testing::WithParamInterface<std::string> {
protected:
    /// All that the file holds, decompressed.
    static std::string content_of(const std::filesystem::path& file) {
        if (file.extension() != ".stlog") return read_file(file);
        std::string content;
        for (const stlog::Section& section : stlog::unpack(read_file(file))) content += section.payload;
        return content;
    }
};

TEST_P(NothingLeaks, NoOutputHoldsTheHomeFolderOrTheCommand) {
    const std::filesystem::path work = folder / GetParam();
    create_directories(work);
    create_directories(folder / "Ann Smithee");
    bring("mods/palisade", "Ann Smithee/mod");
    rename(folder / "game.py", folder / "Ann Smithee/game.py");
    folder.write("commands.sh", R"(
        engine="python3 -SB '$HOME/game.py' flags-float logs-traceback --token=hunter2"
        reports() { echo --json --junit $1.xml --sarif $1.sarif --baseline $1.known --update-baseline; }
        stockade fuzz --runs 20 --engine "$engine" --out "$PWD/engine" $(reports engine) >engine.json
        stockade fuzz "$HOME/mod" --runs 200 --out "$PWD/core" $(reports core) >core.json
        stockade check "$HOME/mod" $(reports check) >check.json
        stockade replay "$PWD/engine" "$HOME/game.py" --engine "$engine" $(reports replay) >replay.json
        stockade merge "$PWD/core" --out merged $(reports merge) >merge.json
        for log in "$PWD"/engine/*.stlog; do
            stockade view "$log" --engine "$engine" -o "$log.html" --json
            stockade shrink "$log" --engine "$engine" -o "$log.short" --json
            stockade show "$log" --json
        done >engine.txt
        log="$HOME/mod/floating-railing.scenario"
        { stockade replay "$log" --record "$PWD/recorded.stlog" $(reports recorded)
          stockade view "$log" -o "$PWD/page.html" --json
          stockade show "$PWD/recorded.stlog" -o "$PWD/shown" --json
          stockade diff "$log" "$PWD/recorded.stlog" --json
          stockade diff "$log" -o "$PWD/changes" --json; } >core.txt
        stockade replay engine --engine "$engine" --json >engine-again.json
        stockade replay merged --json >core-again.json
    )");
    run("export HOME=\"$PWD/Ann Smithee\" top=\"$PWD\"; cd '" + GetParam() + "' && sh \"$top/commands.sh\"");

    std::size_t files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(work)) {
        if (!entry.is_regular_file()) continue;
        ++files;
        const std::string content = content_of(entry.path());
        for (const char* secret : {"Smithee", "hunter2"}) {
            const std::size_t at = std::min(content.find(secret), content.size());
            EXPECT_EQ(at, content.size()) << entry.path() << content.substr(at - std::min<std::size_t>(at, 90), 140);
        }
    }
    EXPECT_GT(files, 40U);
    for (const char* name : {"/engine-again.json", "/core-again.json"}) {
        const Json logs = json_in(GetParam() + name)["logs"];
        ASSERT_GE(logs.size(), 2U) << name;
        for (const Json& log : logs) EXPECT_FALSE(log.value("violations", Json::array()).empty()) << log;
    }
}

INSTANTIATE_TEST_SUITE_P(InsideAndOutside, NothingLeaks, testing::Values("Ann Smithee/work", "elsewhere"),
                         [](const auto& each) { return each.index == 0 ? "AtHome" : "Elsewhere"; });

}  // namespace
}  // namespace stockade::cli
