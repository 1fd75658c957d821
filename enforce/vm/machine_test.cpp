// The language, its failures and its limits, on the miniature game's declarations.
#include "enforce/vm/machine.hpp"

#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/files.hpp"
#include "enforce/vm/library.hpp"
#include "testing/files.hpp"

namespace stockade::enforce {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Outcome {
    std::string result;
    std::vector<std::string> failures;  ///< "line: message", and then what taints it
};

/// Runs `body` as a function that returns a string. The declarations start on line 2.
Outcome outcome_text(const std::string& body, const std::string& declarations = "") {
    Syntax syntax;
    syntax.add("language.c", read_file(test::source_path("corpora/miniature-game/scripts/1_Core/language.c")),
               Author::game);
    syntax.add("test.c", "string Test() { " + body + " }\n" + declarations);
    Program program(syntax);
    Machine machine(program);
    machine.step_limit = 100'000;
    machine.reset_step_budget();
    bind_library(machine);
    const Value result = machine.run(*program.find_functions(nullptr, program.names.intern("Test")).front(), {}, {});

    Outcome outcome{std::string(machine.text(result))};
    for (const Problem& problem : program.problems()) ADD_FAILURE() << problem.cause << " in " << body;
    for (const Failure& failure : machine.failures) {
        std::string text =
            fmt::format("{}: {}", failure.stack.empty() ? 0 : failure.stack.front().line, failure.message);
        if (failure.taint != Taint::none) text += ", doubting " + machine.taints.reason(failure.taint);
        if (failure.first_guessed_branch != Taint::none)
            text += ", forking on " + machine.taints.reason(failure.first_guessed_branch);
        outcome.failures.push_back(text);
    }
    return outcome;
}

TEST(Machine, GivesTheResultsThatShippedCodeReliesOn) {
    struct Case {
        std::string result;
        std::string body;
        std::string declarations;
    };
    const std::vector<Case> cases = {
        {"3", "for (int i = 0; i < 3; i++) {} return i.ToString();"},
        {"2 -2147483648", R"(int cut = 2.9; int wrapped = 2147483647 + 1; return "" + cut + " " + wrapped;)"},
        {"1 5 2", R"(int a[2]; int i; a[i++]++; a[i++] += 5; return "" + a[0] + " " + a[1] + " " + i;)"},
        {"3 2", R"(array<int> a = {0, 0}; int i; a[i++] += 1; a[i++] += 3; return "" + a[1] + " " + i;)"},
        {"1 1", R"(Hen hen = new Hen; hen.Call().eggs++; return "" + hen.eggs + " " + hen.calls;)",
         "class Hen { int eggs; int calls; Hen Call() { calls++; return this; } }"},
        {"2", R"(bool more[3] = {true, true, false}; int i; while (more[i]) i++; return "" + i;)"},
        {"1", R"(if (true) { int eggs = 5; } eggs++; return "" + Count();)", "int eggs; int Count() { return eggs; }"},
        {"0", R"(int zero; return "" + 7 / zero;)"},
        {"32", R"(vector a = "1 2 3"; vector b = {4, 5, 6}; float dot = a * b; return "" + dot;)"},
        {"0 3.5 4", R"(vector v = "0 3.5 4"; return v.ToString(false);)"},
        {"1", R"(vector v = "0 3 4"; v.Normalize(); return "" + v.Length();)"},
        {"hen house", R"(string s = "HEN COOP"; s.ToLower(); s.Replace("coop", "house"); return s;)"},
        {"yes", R"(string s; if (s.IsBlank() && !s && "x") return "yes"; return "no";)"},
        {"a1 b2 ", R"(map<string, int> m = new map<string, int>; m["a"] = 1; m["b"] = 2; string s;
                      foreach (string k, int v: m) s += k + v + " "; return s;)"},
        {"2 10", R"(array<int> a = {10, 9, 2}; a.Sort(); a.Remove(1); return "" + a[0] + " " + a[1];)"},
        {"fine", R"(int sockets[4]; sockets[4]; return "fine";)"},
        {"bc",
         R"(string s; switch (2) { case 1: s += "a"; case 2: s += "b"; case 3: s += "c"; break; default: s += "d"; } return s;)"},
        {"7", R"(int n; Fill(n); return "" + n;)", "void Fill(out int n, int with = 7) { n = with; }"},
        {"int string", R"(return Kind(1) + " " + Kind("1");)",
         R"(string Kind(int n) { return "int"; } string Kind(string s) { return "string"; })"},
        {"AB", "A made = new B; return made.log;",
         R"(class A { string log; void A() { log += "A"; } } class B: A { void B() { log += "B"; } })"},
        {"child mod game", "Wall wall = new Gate; return wall.Say();",
         R"(class Wall { string Say() { return "game"; } }
            class Gate: Wall { string Say() { return "child " + super.Say(); } }
            modded class Wall { override string Say() { return "mod " + super.Say(); } })"},
        {"0 1", R"(A a = new B; C c; return "" + Class.CastTo(c, a) + " " + (B.Cast(a) != null);)",
         "class A {} class B: A {} class C: A {}"},
        {"gone", R"(A a = new A; A other = a; delete a; if (other) return "here"; return "gone";)", "class A {}"},
        {"B", R"(string name = "B"; return name.ToType().Spawn().ClassName();)", "class B {}"},
        {"5", R"(Box<int> box = new Box<int>; box.held = 5.5; return "" + box.held;)",
         "class Box<Class T> { T held; }"},
        {"6", R"(return "" + Bird.duck;)", "enum Bird { hen = 5, duck }"},
        {"1", R"(Tally t = new Tally; ScriptInvoker bell = new ScriptInvoker; bell.Insert(t.Add); bell.Invoke(1, 2);
                 bell.Remove(t.Add); bell.Invoke(1); return "" + t.sum;)",
         "class Tally { int sum; void Add(int n) { sum += n; } }"},
    };
    for (const Case& each : cases) {
        const Outcome outcome = outcome_text(each.body, each.declarations);
        EXPECT_EQ(outcome.result, each.result) << each.body;
        EXPECT_THAT(outcome.failures, IsEmpty()) << each.body;
    }
}

TEST(Machine, AFailureEndsOnlyItsOwnFunction) {
    const Outcome outcome =
        outcome_text(R"(Lay(null); return "went on";)", "class Hen { int eggs; }\nvoid Lay(Hen hen) { hen.eggs++; }");
    EXPECT_EQ(outcome.result, "went on");
    EXPECT_THAT(outcome.failures, ElementsAre("3: hen is null when its eggs is used"));
}

TEST(Machine, AnIndexMustBeInRange) {
    EXPECT_THAT(outcome_text(R"(array<int> a = {1}; return "" + a[1];)").failures,
                ElementsAre(HasSubstr("index 1 is out of range")));
    EXPECT_THAT(outcome_text(R"(int a[2]; a[-1] = 0; return "";)").failures,
                ElementsAre(HasSubstr("index -1 is out of range")));
}

TEST(Machine, WhatANativeThatWeLackGaveIsInDoubt) {
    const std::string natives = "class Crow { void Caw() {} } proto native Crow Nearest(); proto native bool IsDark();";
    EXPECT_THAT(outcome_text(R"(Crow kept = Nearest(); kept.Caw(); return "";)", natives).failures,
                ElementsAre(HasSubstr("doubting the native Nearest")));
    EXPECT_THAT(outcome_text(R"(Crow crow; if (Nearest()) crow = new Crow; crow.Caw(); return "";)", natives).failures,
                ElementsAre(HasSubstr("doubting the native Nearest")));
    EXPECT_THAT(outcome_text(R"(Crow crow; if (IsDark()) crow = new Crow; crow.Caw(); return "";)", natives).failures,
                ElementsAre(HasSubstr("forking on the native IsDark")));
    EXPECT_THAT(outcome_text(R"(Crow unused = Nearest(); Crow crow; crow.Caw(); return "";)", natives).failures,
                ElementsAre("1: crow is null when its Caw is called"));
}

TEST(Machine, StopsAtItsLimits) {
    EXPECT_THAT(outcome_text(R"(while (true) {} return "";)").failures, ElementsAre(HasSubstr("still running after")));
    EXPECT_THAT(outcome_text("return Test();").failures, ElementsAre(HasSubstr("nested without end")));
    EXPECT_THAT(
        outcome_text(R"(ScriptInvoker bell = new ScriptInvoker; bell.Insert(bell.Invoke); bell.Invoke(); return "";)")
            .failures,
        ElementsAre(HasSubstr("nested without end")));
    EXPECT_THAT(outcome_text(R"(int many[2000000000]; return "";)").failures,
                ElementsAre(HasSubstr("doubting our limit on memory")));
}

/// Runs functions of one script on one machine, with the real limits.
class LoopingMachine : public testing::Test {
protected:
    void load(const std::string& text) {
        syntax.add("language.c", read_file(test::source_path("corpora/miniature-game/scripts/1_Core/language.c")),
                   Author::game);
        syntax.add("test.c", text);
        machine.emplace(program.emplace(syntax));
        bind_library(*machine);
    }

    Value run(std::int32_t argument) {
        machine->failures.clear();
        machine->control_taint = Taint::none;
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

}  // namespace
}  // namespace stockade::enforce
