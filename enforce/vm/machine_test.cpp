// The machine's real limits. The language itself is tested by the scripts of corpora/enforce.
#include "enforce/vm/machine.hpp"

#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "enforce/vm/library.hpp"
#include "testing/files.hpp"

namespace stockade::enforce {
namespace {

using testing::IsEmpty;

/// Runs functions of one script on one machine, with the real limits.
class LoopingMachine : public testing::Test {
protected:
    void load(const std::string& text) {
        syntax.add("prelude.c", read_file(test::source_path("corpora/enforce/prelude.c")), Author::game);
        syntax.add("test.c", text);
        machine.emplace(program.emplace(syntax));
        bind_library(*machine);
    }

    Value run(std::int32_t argument) {
        machine->failures.clear();
        machine->taints.start_game();
        machine->reset_step_budget();
        std::vector<Value> arguments = {Value::of(argument)};
        return machine->run(*program->find_functions(nullptr, program->names.intern("Test")).front(), {}, arguments);
    }

    std::int32_t global(const std::string& name) {
        return machine->static_value(*program->find_variable(nullptr, program->names.intern(name))).integer();
    }

    Syntax syntax;
    std::optional<Program> program;
    std::optional<Machine> machine;
};

class GrowingLoop : public LoopingMachine, public testing::WithParamInterface<const char*> {};

TEST_P(GrowingLoop, IsCertainlyEndlessBeforeMemoryRunsOut) {
    load(std::string("class Egg { int a, b, c; } void Test(int i) { string s = \"a\"; array<int> a = {1};\n") +
         GetParam() + " }");
    const Machine::Image start = machine->image();
    for (int replay = 0; replay < 3; ++replay) {
        machine->restore(start);
        run(0);
        ASSERT_EQ(machine->failures.size(), 1U);
        EXPECT_EQ(machine->failures[0].cause, Failure::Cause::endless);
        EXPECT_EQ(machine->failures[0].taint, Taint::none);
        EXPECT_EQ(machine->failures[0].stack.at(0).line, 2);
    }
    EXPECT_LT(machine->heap.bytes() + program->names.bytes(), 2 * loop_bytes_max);
}

INSTANTIATE_TEST_SUITE_P(Machine, GrowingLoop,
                         testing::Values("while (true) s += \"a\";", "while (true) s += s;",
                                         "while (true) s = \"a\" + s;", "while (true) s = \"n\" + i++;",
                                         "while (i < a.Count()) a.Insert(i++);",
                                         "foreach (int each: a) a.Insert(each);", "while (true) new Egg;"));

TEST_F(LoopingMachine, ALongLoopThatEndsIsNoFailure) {
    load(R"(int Test(int n) { array<int> a = {}; string s; for (int i = 0; i < n; i++) a.Insert(i);
                              for (i = 0; i < 20000; i++) s += "a"; return a.Count() + s.Length(); })");
    EXPECT_EQ(run(1'000'000).integer(), 1'020'000);
    EXPECT_THAT(machine->failures, IsEmpty());
}

TEST_F(LoopingMachine, AnEndlessLoopIsCheapToReplayAndMayStillEnd) {
    load("int rounds; void Test(int n) { for (rounds = 0; rounds != n; rounds++) {} }");
    run(-1);
    const std::int32_t first = global("rounds");
    run(-1);
    EXPECT_EQ(machine->failures.at(0).cause, Failure::Cause::endless);
    EXPECT_LT(global("rounds"), first / 50);
    run(50'000);
    EXPECT_THAT(machine->failures, IsEmpty());
}

TEST_F(LoopingMachine, ALargeMapStaysRightThroughEveryChangeAndIsNotSearchedInOrder) {
    load(R"(int Test(int count) {
        map<int, int> squares = new map<int, int>; map<int, int> copy = new map<int, int>; int wrong;
        for (int i = 0; i < count; i++) { squares.Insert(i, i * i); copy.Insert(-i, 0); }
        squares.Remove(7);
        copy.Copy(squares);
        for (i = 0; i <= count; i++) {
            bool is_there = i != 7 && i != count;
            if (squares.Contains(i) != is_there || copy.Contains(i) != is_there || copy.Contains(-i - 1)) wrong++;
            if (is_there && copy.Get(i) != i * i) wrong++; }
        return wrong; })");
    // In order, it would take a hundred times the steps that there are.
    EXPECT_EQ(run(100'000).integer(), 0);
    EXPECT_THAT(machine->failures, IsEmpty());
}

}  // namespace
}  // namespace stockade::enforce
