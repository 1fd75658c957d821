#include <set>
#include <sstream>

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

/// Repetitions spread evenly over `time` ± `noise`.
std::string timed_rows(std::string_view name, double time, double noise = 0.01, int count = 10,
                       const char* unit = "ns") {
    std::string rows;
    for (int row = 0; row < count; ++row) {
        rows += fmt::format(R"({{"name": "{}", "real_time": 1, "cpu_time": {}, "time_unit": "{}"}},)", name,
                            time * (1 + noise * (2.0 * row + 1 - count) / count), unit);
    }
    return rows;
}

/// Three like repetitions of `a`, with `more` members.
std::string clocked_rows(double clock, double cpu, std::string_view more = "") {
    const std::string row = fmt::format(R"({{"name": "a", "real_time": {}, "cpu_time": {}{}}},)", clock, cpu, more);
    return row + row + row;
}

std::string aggregate_rows(double mean, double deviation) {
    constexpr std::string_view row =
        R"({{"name": "a_{0}", "run_name": "a", "aggregate_name": "{0}", "repetitions": 10, "cpu_time": {1}}},)";
    return fmt::format(row, "mean", mean) + fmt::format(row, "stddev", deviation) + fmt::format(row, "cv", "NaN");
}

std::string results_file(std::string rows, std::string_view context = R"("host_name": "one", "num_cpus": 4)") {
    if (!rows.empty()) rows.pop_back();
    return fmt::format(R"({{"context": {{{}}}, "benchmarks": [{}]}})", context, rows);
}

class Perf : public testing::Test {
protected:
    void write_program(const std::string& name, std::string_view text) {
        std::filesystem::permissions(folder.write(name, text), std::filesystem::perms::owner_all);
    }

    test::ShellResult compare(std::string_view base, std::string_view candidate, const std::string& options = "") {
        write_program("base", base);
        write_program("new", candidate);
        return test::shell("stockade perf base new " + options, folder.path());
    }

    test::TemporaryFolder folder;
};

TEST_F(Perf, JudgesFiles) {
    struct Case {
        std::string base;
        std::string candidate;
        int status;
        std::string says;
    };
    const std::string steady = timed_rows("a", 100);
    const std::string broken = R"({"name": "b", "error_occurred": true, "error_message": "no NaN here"},)";
    const std::vector<Case> cases = {
        {steady, steady, 0, "Pass: no benchmark is slower by more than 5%"},
        {steady, timed_rows("a", 103), 0, "+3.0%"},
        {steady, timed_rows("a", 110), 1, "Fail: 1 benchmark slower"},
        {steady, timed_rows("a", 50), 0, "faster"},
        {steady, timed_rows("a", 110, 0.5), 3, "too noisy"},
        {steady, timed_rows("a", 200, 0.01, 2), 3, "only 2 repetitions"},
        {steady, timed_rows("a", 0.11, 0.01, 10, "us"), 1, "+10.0%"},
        {timed_rows("a/real_time", 100), timed_rows("a/real_time", 200), 0, "+0.0%"},
        {steady + aggregate_rows(1, 0), steady + aggregate_rows(999, 0), 0, "+0.0%"},
        {aggregate_rows(100, 1), aggregate_rows(110, 1), 1, "only aggregate rows"},
        {aggregate_rows(100, 30), aggregate_rows(110, 30), 3, "too noisy"},
        {steady, steady + R"({"name": "b_BigO", "run_name": "b", "aggregate_name": "BigO"},)", 0, "Pass"},
        {steady, steady + timed_rows("b", 1), 0, "added"},
        {steady + timed_rows("b", 1), steady, 0, "removed"},
        {steady, timed_rows("b", 1), 3, "no benchmark ran on both sides"},
        {steady + timed_rows("b", 1), steady + broken, 3, "errored in the new version: failed: no NaN here"},
        {steady + broken, steady + broken, 0, "errored: in both"},
        {steady + timed_rows("b", 1), timed_rows("a", 110) + broken, 1, "Fail"},
        {steady, clocked_rows(0, 0), 3, "no measurable time"},
        {clocked_rows(1000, 20), clocked_rows(3000, 20), 3, "3.00 times as long by the clock"},
        {clocked_rows(1000, 20), clocked_rows(1200, 10), 3, "1.20 times as long by the clock"},
        {clocked_rows(1000, 20), clocked_rows(1020, 20), 0, "unchanged"},
        {clocked_rows(1000, 20), clocked_rows(3000, 60), 1, "+200.0%"},
        {clocked_rows(1000, 0), clocked_rows(3000, 0), 1, "+200.0%"},
        {clocked_rows(1000, 20), clocked_rows(1000, 0), 0, "+0.0%"},
    };
    for (const Case& example : cases) {
        const auto result = compare(results_file(example.base), results_file(example.candidate));
        EXPECT_EQ(result.status, example.status) << result.out << result.err;
        EXPECT_THAT(result.out, HasSubstr(example.says));
    }
    EXPECT_EQ(compare(results_file(steady), results_file(timed_rows("a", 110)), "--threshold 15").status, 0);
}

TEST_F(Perf, NoCounterSpoilsAResult) {
    const std::string plain = results_file(clocked_rows(100, 100));
    for (const char* value : {"NaN", "-NaN", "nan", "-nan(ind)", "Infinity", "-Infinity", "inf", "-inf", "5"}) {
        const std::string counters = fmt::format(R"(, "a\"inf": {0}, "cpu_time": {0}, "name": {0})", value);
        const auto result = compare(plain, results_file(clocked_rows(100, 100, counters)));
        EXPECT_EQ(result.status, 0) << value << result.err;
        EXPECT_THAT(result.out, HasSubstr("+0.0%"));
    }
}

TEST_F(Perf, ACounterThatRisesFailsHoweverItIsKept) {
    const auto status = [&](std::string_view before, std::string_view after, double new_time = 100) {
        return compare(results_file(clocked_rows(100, 100, before)),
                       results_file(clocked_rows(new_time, new_time, after)))
            .status;
    };
    EXPECT_EQ(status(R"(, "allocs": 1)", R"(, "allocs": 900)"), 1);
    EXPECT_THAT(test::shell("stockade perf base new", folder.path()).out, HasSubstr("a: allocs"));
    EXPECT_EQ(status(R"(, "allocs": 0)", R"(, "allocs": 1)"), 1);
    EXPECT_EQ(status(R"(, "allocs": 900)", R"(, "allocs": 1)"), 0);
    EXPECT_EQ(status(R"(, "iterations": 10, "total": 10)", R"(, "iterations": 20, "total": 20)"), 0);
    EXPECT_EQ(status(R"(, "rate": 10)", R"(, "rate": 20)", 50), 0);
}

TEST_F(Perf, SomeRowsMayHaveTheirOwnThresholdOrDecideNothing) {
    const std::string base = results_file(timed_rows("a", 100) + timed_rows("b", 100));
    const std::string candidate = results_file(timed_rows("a", 110) + timed_rows("b", 100));
    EXPECT_EQ(compare(base, candidate, "--threshold a=20").status, 0);
    EXPECT_EQ(compare(base, candidate, "--threshold b=20").status, 1);
    EXPECT_EQ(compare(base, candidate, "--threshold a=1 --threshold 20").status, 1);
    EXPECT_EQ(compare(base, candidate, "--threshold a=much").status, 2);
    const auto flaky = compare(base, candidate, "--flaky a");
    EXPECT_EQ(flaky.status, 0);
    EXPECT_THAT(flaky.out, HasSubstr("slower (decides nothing)"));
}

TEST_F(Perf, ReadsAWindowsPathWithNoEscapes) {
    const std::string results = results_file(timed_rows("a", 100), R"("executable": "D:\ci\users\new\\walls.exe")");
    EXPECT_EQ(compare(results, results).status, 0);
}

TEST_F(Perf, PoolsTheRunsOfAFileOrAFolder) {
    const std::string run = results_file(timed_rows("a", 100, 0.01, 2)) + "\r\n";
    folder.write("file", run + run);
    for (const char* name : {"runs/1.json", "runs/later/2.JSON", "runs/3.json", "runs/notes.txt"})
        folder.write(name, run);
    folder.write("runs/summary.json", results_file(aggregate_rows(100, 1)));
    const auto repetitions = [&](const std::string& sides) {
        const auto result = test::shell("stockade perf --json " + sides, folder.path());
        EXPECT_EQ(result.status, 0) << result.out << result.err;
        return parse_json(result.out, "output")["benchmarks"].at(0)["repetitions"];
    };
    EXPECT_EQ(repetitions("file runs"), 4);
    EXPECT_EQ(repetitions("runs runs"), 16);

    EXPECT_THAT(compare(run, run + run + "{,}").err, HasSubstr("new:3"));
    EXPECT_THAT(compare(run + run, run + results_file(timed_rows("a", 100), R"("num_cpus": 8)")).out,
                HasSubstr("different hardware"));
    folder.write("empty/notes.txt", "");
    EXPECT_THAT(test::shell("stockade perf file empty", folder.path()).err, HasSubstr("no .json file"));
}

TEST_F(Perf, MoreBenchmarksWidenEachInterval) {
    std::string others;
    for (int other = 0; other < 50; ++other) others += timed_rows(fmt::format("other{}", other), 1);
    const std::string base = results_file(timed_rows("a", 100, 0.07) + others);
    const std::string candidate = results_file(timed_rows("a", 108, 0.07) + others);
    EXPECT_EQ(compare(base, candidate).status, 3);
    EXPECT_EQ(compare(base, candidate, "--filter=-other").status, 1);
}

TEST_F(Perf, NamesDifferentMachines) {
    const std::string base = results_file(timed_rows("a", 100));
    const auto twin = compare(base, results_file(timed_rows("a", 120), R"("host_name": "two", "num_cpus": 4)"));
    EXPECT_EQ(twin.status, 1);
    EXPECT_THAT(twin.out, HasSubstr("different machines: \"one\""));
    const auto other = compare(base, results_file(timed_rows("a", 120), R"("host_name": "two", "num_cpus": 8)"));
    EXPECT_EQ(other.status, 3);
    EXPECT_THAT(other.out, HasSubstr("different hardware"));
}

TEST_F(Perf, WritesEveryReportWithNamesAsText) {
    const std::string name = R"(<b>|&\u001b)";
    const auto result = compare(results_file(timed_rows(name, 100)), results_file(timed_rows(name, 125)),
                                "--json --markdown report.md --svg plot.svg");
    const Json report = parse_json(result.out, "output");
    EXPECT_EQ(report["decision"], "fail");
    EXPECT_NEAR(report["benchmarks"].at(0)["ratio"]["estimate"].get<double>(), 1.25, 1e-9);
    EXPECT_THAT(read_file(folder / "report.md"),
                HasSubstr("| &#60;b&#62;&#124;&#38;&#92;x1b | 100 ns | 125 ns | +25.0% |"));
    EXPECT_THAT(read_file(folder / "plot.svg"),
                AllOf(HasSubstr(R"(>&lt;b&gt;|&amp;\x1b<)"), HasSubstr("+25.0% slower")));
}

/// A benchmark program with the benchmarks `a(1)` and `b`, which notes each run in the file `runs`.
std::string scripted_program(std::string_view nanoseconds, std::string_view before_b = ":") {
    return fmt::format(R"sh(#!/bin/sh
case $1 in
    *list_tests*) printf 'a(1)\nb\n'; exit ;;
    *'=^a\(1\)$') name='a(1)'; basename "$0" >>runs ;;
    *) name=b; {} ;;
esac
echo '{{"benchmarks": [{{"name": "'$name'", "cpu_time": '{}'}}]}}' >"${{5#*=}}"
)sh",
                       before_b, nanoseconds);
}

TEST_F(Perf, RunsProgramsInterleavedInRandomOrderWithAControl) {
    EXPECT_EQ(compare(scripted_program("100"), scripted_program("110"), "--filter a").status, 1);
    std::istringstream runs(read_file(folder / "runs"));
    std::set<std::string> orders;
    int rounds = 0;
    for (std::string first, second, third; runs >> first >> second >> third; ++rounds) {
        orders.insert(fmt::format("{} {} {}", first, second, third));
    }
    EXPECT_EQ(rounds, 20);
    EXPECT_THAT(orders, testing::IsSubsetOf({"new base base", "base new base", "base base new"}));
    EXPECT_GT(orders.size(), 1);
}

TEST_F(Perf, CountsShortIterationsOnlyIfTheyComeInALongBatch) {
    // It leaves the one dump that callgrind would, of $COUNT instructions.
    write_program("bin/valgrind", R"sh(#!/bin/sh
while [ "${1#--}" != "$1" ]; do
    case $1 in --callgrind-out-file=*) printf '\ntotals: %s\n' "$COUNT" >"${1#*=}.1" ;; esac
    shift
done
exec "$@"
)sh");
    const std::string program = scripted_program(R"(1', "iterations": '100)");
    write_program("base", program);
    write_program("new", program);

    for (const auto& [count, status] : {std::pair{19'999, 3}, {20'000, 0}}) {
        const auto result = test::shell(
            fmt::format("COUNT={} PATH=$PWD/bin:$PATH stockade perf base new --instructions", count), folder.path());
        EXPECT_EQ(result.status, status) << result.out << result.err;
        EXPECT_THAT(result.out, HasSubstr(" 200 "));
    }
}

TEST_F(Perf, AProgramThatOnlyWaitsLongerDoesNotPass) {
    const auto status = [&](const std::string& cpu) {
        const std::string times = cpu + R"(', "real_time": ')";
        return compare(scripted_program(times + "100"), scripted_program(times + "300"), "--repetitions 3").status;
    };
    EXPECT_EQ(status("20"), 3);
    EXPECT_EQ(status("0"), 1);
}

TEST_F(Perf, HandsLogsToBothPrograms) {
    folder.write("mine.scenario", "wait 1\n");
    const std::string program = scripted_program("100", "echo \"$6\" >>logs");
    EXPECT_EQ(compare(program, program, "--repetitions 3 --filter b --log mine.scenario").status, 0);
    EXPECT_EQ(test::shell("uniq -c logs", folder.path()).out, "      9 mine.scenario\n");
    EXPECT_THAT(compare(program, program, "--log absent.stlog").err, HasSubstr("absent.stlog: error"));
}

TEST_F(Perf, ACrashSpoilsOnlyItsBenchmark) {
    const auto result =
        compare(scripted_program("100"), scripted_program("100", "echo sorry >&2; exit 7"), "--repetitions 3");
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.out, AllOf(HasSubstr("unchanged"), HasSubstr("exited with status 7 (sorry)")));
}

TEST_F(Perf, RefusesBadInput) {
    const std::string good = results_file(timed_rows("a", 100));
    const std::string program = scripted_program("100");
    const std::vector<std::array<std::string, 4>> cases = {
        {good, "", "", "new: error: this is neither"},
        {good, "{}", "", "no \"benchmarks\" list"},
        {good, good.substr(0, 90), "", "new:1"},
        {good, results_file(timed_rows("a", 1, 0, 3, "weeks")), "", "time unit \"weeks\""},
        {good, results_file(timed_rows("a", -1)), "", "no valid \"cpu_time\""},
        {good, program, "", "the other side is not"},
        {good, good, "--instructions", "run programs"},
        {good, good, "--filter '('", "not a regular expression"},
        {good, good, "--filter z", "one is named \"a\""},
        {good, good, "--svg base", "base"},
        {program, program, "--repetitions 0", "give 1 or more"},
        {program, "#!/bin/sh\nexit 4", "", "exited with status 4"},
        {program, "#!/bin/sh\necho b", "", "wrote no results"},
    };
    for (const auto& [base, candidate, options, says] : cases) {
        const auto result = compare(base, candidate, options);
        EXPECT_EQ(result.status, 2) << says;
        EXPECT_THAT(result.err, AllOf(HasSubstr(says), Not(HasSubstr("internal"))));
    }
}

}  // namespace
}  // namespace stockade
