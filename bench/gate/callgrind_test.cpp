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
