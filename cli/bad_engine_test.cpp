// An engine that misbehaves gives a finding or a clear error, and leaves no process behind.
#include <string>

#include "testing/command_fixture.hpp"

namespace stockade::cli {
namespace {

using testing::HasSubstr;

class BadEngine : public test::CommandFixture {
protected:
    /// An engine of one type, with an empty world, that runs this shell code when it is sent a tile.
    void write_engine(const std::string& on_a_tile, const std::string& on_list = "echo '=> ok'") {
        folder.write("engine.sh", R"(
while read -r verb rest; do
    case $verb in
        hello) echo '=> ok Slab' ;;
        reset) echo '=> ok' ;;
        list) )" + on_list + R"( ;;
        tile) )" + on_a_tile + R"( ;;
        *) echo '=> skip' ;;
    esac
done
)");
    }

    Json only_finding(const std::string& flags = "") const {
        const Json output = json_of("stockade fuzz --engine 'sh engine.sh' --jobs 1 --runs 2 " + flags);
        EXPECT_EQ(output["findings"].size(), 1U) << output;
        return output["findings"].empty() ? Json::object() : output["findings"][0];
    }

    /// Shell code for a grandchild that ignores polite signals, and holds a lock for as long as it lives.
    static constexpr const char* lingerer =
        "(trap '' TERM HUP INT; flock -s lock sh -c 'touch started; exec sleep 300') >/dev/null 2>&1 & "
        "until [ -e started ]; do sleep 0.05; done; ";
    bool has_left_no_process() const { return run("test -e started && flock -w 60 lock true").status == 0; }
};

TEST_F(BadEngine, ThatExitsIsAFindingWithItsLastWords) {
    write_engine(std::string(lingerer) + "echo on output; echo 'out of \033[31mcheese' >&2; exit 3");
    const Json finding = only_finding();
    EXPECT_EQ(finding["id"], "no-engine-failure");
    EXPECT_THAT(finding.value("message", ""), HasSubstr("exited with status 3 before it answered `tile a Slab 0 "));
    EXPECT_THAT(finding.value("engine_output", ""), testing::AllOf(HasSubstr("on output"), HasSubstr("cheese")));
    EXPECT_TRUE(has_left_no_process());
    EXPECT_THAT(run("stockade fuzz --engine 'sh engine.sh' --runs 1").out, HasSubstr("| out of \\x1b[31mcheese"));
}

TEST_F(BadEngine, ThatDiesWhileItsChildHoldsItsOutputIsNoHang) {
    write_engine("sleep 300 & exit 4");
    EXPECT_THAT(only_finding("--engine-timeout 200").value("message", ""), HasSubstr("exited with status 4"));
}

TEST_F(BadEngine, ThatHangsEndsTheCampaignAndIsShrunk) {
    write_engine(std::string(lingerer) + "echo thinking; sleep 300");
    const Json output = json_of("stockade fuzz --engine 'sh engine.sh' --jobs 1 --runs 1000 --engine-timeout 2");
    EXPECT_EQ(output["runs"], 1);
    EXPECT_EQ(output["interrupted"], true);
    const Json finding = finding_in(output, "no-engine-failure");
    EXPECT_THAT(finding.value("message", ""), HasSubstr("within 2 s"));
    EXPECT_EQ(finding["engine_output"], "thinking\n");
    EXPECT_TRUE(has_left_no_process());
}

TEST_F(BadEngine, ThatFloodsIsCutOffAndLittleIsKept) {
    folder.write("one.scenario", "tile a Slab 0 0 0\n");
    for (const auto& [flood, message] : std::initializer_list<std::pair<std::string, std::string>>{
             {"yes chatter", "did not answer"},
             {"yes chatter >&2", "did not answer"},
             {"cat /dev/zero", "did not answer"},
             {"printf '=> ok '; cat /dev/zero", "is over 4 MiB long"}}) {
        write_engine(flood);
        const std::string timeout = message == "did not answer" ? "1" : "100";
        const Json violation = json_of("stockade replay one.scenario --engine 'sh engine.sh' --engine-timeout " +
                                       timeout)["violations"][0];
        EXPECT_THAT(violation.value("message", ""), HasSubstr(message)) << flood;
        EXPECT_LE(violation.value("engine_output", "").size(), 2048U) << flood;
    }
}

TEST_F(BadEngine, ThatIgnoresItsInputBlocksNoWrite) {
    // Far more than a pipe holds is sent ahead.
    std::string tiles;
    for (int tile = 0; tile < 1000; ++tile)
        tiles += "tile " + std::string(200, 'a') + std::to_string(tile) + " Slab 0 0 0\n";
    folder.write("long.scenario", tiles);
    write_engine("echo '=> no'; read -r rest; echo '=> ok'; sleep 300");
    const Json output = json_of("stockade replay long.scenario --engine 'sh engine.sh' --engine-timeout 2");
    EXPECT_EQ(output["violations"][0]["step"], 2);
    EXPECT_THAT(output["violations"][0].value("message", ""), HasSubstr("did not answer"));
}

TEST_F(BadEngine, ThatAnswersNonsenseOrAnErrorIsQuoted) {
    write_engine("echo '=> perhaps'");
    EXPECT_THAT(only_finding().value("message", ""), HasSubstr("with `=> perhaps`"));
    write_engine("echo '=> error the index is stale'");
    EXPECT_THAT(only_finding().value("message", ""), HasSubstr("with an error: the index is stale"));
    write_engine("echo '=> no'; extra=nobody", "echo \"=> ok $extra\"");
    EXPECT_THAT(only_finding().value("message", ""), HasSubstr("\"nobody\", which is no label"));
    write_engine("printf '=> no\\n=> ok\\n=> ok\\n'");
    EXPECT_EQ(only_finding()["id"], "no-engine-failure");
}

TEST_F(BadEngine, ThatCannotStartOrNeverSaysHelloIsBadInput) {
    for (const auto& [command, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {"no-such-program", "exited with status 127 before it answered `hello 1`; it printed: "},
             {"echo no licence >&2", "it printed: no licence"},
             {"cat", "did not answer `hello 1` within 1 s; it printed: hello 1"},
             {"echo '=> skip'; cat", "answers `hello 1` with `=> skip`"},
             {"echo '=> ok'; cat", "name the types to play"},
             {"", "names no command"}}) {
        const std::string timeout = command == "cat" ? "1" : "100";
        const test::ShellResult result =
            run("stockade fuzz --engine-timeout " + timeout + " --engine \"" + command + '"');
        EXPECT_EQ(result.status, 2) << command;
        EXPECT_THAT(result.err, HasSubstr(cause)) << command;
    }
}

TEST_F(BadEngine, ThatTestsNothingDoesNotPass) {
    write_engine("echo '=> skip'");
    test::ShellResult result = run("stockade fuzz --engine 'sh engine.sh' --runs 2");
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("skips `tile`"));
    folder.write("one.scenario", "tile a Slab 0 0 0\n");
    EXPECT_EQ(run("stockade replay one.scenario --engine 'sh engine.sh'").status, 2);

    // With a byte order mark, Windows line ends and chatter, none of which is a fault.
    write_engine(R"(printf 'thinking => hard\r\n\357\273\277=> no Never\r\n')");
    result = run("stockade fuzz --engine 'sh engine.sh' --runs 2");
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.out, HasSubstr("[nothing-built]"));
}

TEST_F(BadEngine, ThatDoesNotRepeatItselfGivesThatOneFinding) {
    write_engine("count=$((count + 1)); echo \"=> no after $count\"");
    EXPECT_EQ(only_finding()["id"], "replay-deterministic");
}

TEST_F(BadEngine, EndsWithStockadeEvenIfThatIsKilled) {
    write_engine(std::string(lingerer) + "sleep 300");
    run("stockade fuzz --engine 'sh engine.sh' --jobs 1 --engine-timeout 200 & "
        "until [ -e started ]; do sleep 0.05; done; kill -KILL $!");
    EXPECT_TRUE(has_left_no_process());
}

}  // namespace
}  // namespace stockade::cli
