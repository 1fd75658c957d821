#include "bench/gate/callgrind.hpp"

#include <gtest/gtest.h>

#include "testing/files.hpp"

namespace stockade::gate {
namespace {

std::string dump_before(const std::string& function, int instructions) {
    return "desc: Trigger: --dump-before=benchmark::State::" + function + "()\ntotals: " + std::to_string(instructions);
}

TEST(Callgrind, OnlyTheFirstRunCountsWithAllOfItsStretches) {
    test::TemporaryFolder folder;
    folder.write("77", "\ntotals: 5");
    folder.write("77.1", dump_before("PauseTiming", 100));
    folder.write("77.2", dump_before("FinishKeepRunning", 20));
    folder.write("77.10", dump_before("FinishKeepRunning", 9000));
    const CountedRun run = first_run_in(folder.path());
    EXPECT_EQ(run.instructions, 120);
    EXPECT_EQ(run.stretches, 2U);
    EXPECT_EQ(run.timers, 1U);
}

TEST(Callgrind, AFunctionCostsWhatItDoesItselfWithWhatIsInlined) {
    test::TemporaryFolder folder;
    folder.write("77.1",
                 "fl=walls.cpp\nfn=Place(int)\n7 10\n9 30\nfi=/usr/include/vector\n500 "
                 "45\nfe=walls.cpp\ncfn=Fall()\ncalls=2 20\n9 800\n"
                 "fn=Fall()\n21 300\nfn=Fall()'2\n21 500\nfl=???\nfn=malloc\n0 5\n" +
                     dump_before("FinishKeepRunning", 890));
    const std::vector<Rise> rises = rises_between({{"Fall()", {790}}}, first_run_in(folder.path()).hotspots);
    ASSERT_EQ(rises.size(), 3U);
    EXPECT_EQ(std::tuple(rises[0].function, rises[0].amount(), rises[0].in_new.file, rises[0].in_new.line),
              std::tuple("Place(int)", 85.0, "walls.cpp", 9));
    EXPECT_EQ(std::pair(rises[1].function, rises[1].amount()), std::pair(std::string("Fall()"), 10.0));
    EXPECT_EQ(rises[2].in_new.file, "");
}

TEST(Callgrind, EachThreadHasAFirstRun) {
    test::TemporaryFolder folder;
    folder.write("77-01", "\ntotals: 5");
    folder.write("77.1-02", dump_before("FinishKeepRunning", 100));
    folder.write("77.2-02", dump_before("FinishKeepRunning", 9000));
    folder.write("77.3-01", dump_before("FinishKeepRunning", 101));
    const CountedRun run = first_run_in(folder.path());
    EXPECT_EQ(run.instructions, 201);
    EXPECT_EQ(run.timers, 2U);
}

}  // namespace
}  // namespace stockade::gate
