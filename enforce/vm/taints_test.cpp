// The promise of taints.hpp, over generated programs. Each runs once with Sky's natives unbound, and then with them
// bound to arbitrary answers.
#include "enforce/vm/taints.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <random>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "base/files.hpp"
#include "enforce/vm/library.hpp"
#include "testing/files.hpp"

namespace stockade::enforce {
namespace {

// In a form, #N stands for a number, #T for a truth, #C for a cloud, #S for statements and #L for a loop's statements.
// No form can fail. The first few of each list hold no other form.
constexpr std::size_t plain_forms = 7;
constexpr auto number_forms = std::to_array<std::string_view>({
    // clang-format off
    "a", "b", "m_Count", "s_Count", "1", "2", "m_Pile.Count()",
    "Sky.Players()", "#N + #N", "#C.drops", "row[(#N) & 1]", "m_Pile[(#N) & 1]", "m_Pile.Find(#N)", "m_Book.Get(#N)",
    "way[(#N) & 1] * 1", "word.Length()", "Twice(#N)", "#C.Weight()", "m_Book.Count()", "Pick(#T)",
    // clang-format on
});
constexpr auto truth_forms = std::to_array<std::string_view>({
    // clang-format off
    "a == 0", "b < 1", "m_Count > 0", "here == m_Low", "Sky.IsA()", "Sky.IsB()", "Sky.Players() < 2",
    "#N == #N", "(#T) && (#T)", "(#T) || (#T)", "!(#T)", "(#T) == (#T)", "m_Book.Contains(#N)", "Sky.Nearest()",
    "Storm.Cast(#C)", "Bump()", "word == Sky.Name()",
    // clang-format on
});
constexpr auto cloud_forms = std::to_array<std::string_view>({
    // clang-format off
    "here", "here", "m_Low", "m_High", "m_Any", "pair[0]", "pair[1]",
    "pair[(#N) & 1]", "Low()",
    // clang-format on
});
constexpr auto statement_forms = std::to_array<std::string_view>({
    // clang-format off
    "a++;", "b = 2;", "m_Count++;", "s_Count++;", "word += \"x\";", "here = m_High;", "Sky.Measure(b);",
    "a = #N;", "b = #N;", "m_Count = #N;", "s_Count = #N;", "#C.drops = #N;", "here = #C;", "m_Any = #C;",
    "pair[(#N) & 1] = #C;", "row[(#N) & 1] = #N;", "m_Pile[(#N) & 1] = #N;", "m_Pile.Insert(#N);", "m_Pile.Sort();",
    "m_Book.Set(#N, #N);", "m_Book.Remove(#N);", "m_Book.Find(#N, a);", "way = {#N, 0, 0};", "way[(#N) & 1] = #N;",
    "word.Replace(\"x\", \"yy\");", "#C.Drift();", "Fill(a, #N);", "here = new Storm;", "Witness(#N);", "Witness(#N);",
    "if (#T) { #S }", "if (#T) { #S }", "if (#T) { #S }", "if (#T) { #S } else { #S }", "if (#T) return;",
    "switch (#N) { case 0: #S break; case 1: #S default: #S }", "for (int i@ = 0; i@ < 2; i@++) { #L }",
    "for (int j@ = 0; j@ < ((#N) & 3) && j@ < 3; j@++) { #L }", "foreach (Cloud c@: Sky.Near()) { here = c@; #L }",
    "foreach (int n@: row) { b += n@; #L }", "foreach (int k@, int v@: m_Book) a += v@;",
    // clang-format on
});
constexpr auto loop_forms =
    std::to_array<std::string_view>({"#S", "#S if (#T) break;\n#S", "#S if (#T) continue;\n#S"});

constexpr std::string_view locals_of_each_method =
    R"(int a; int b; int row[2]; vector way; string word; Cloud here = m_Low;
    Cloud pair[2] = {m_Low, m_High};
)";
constexpr std::string_view witnesses = R"(Witness(a);
    Witness(b);
    Witness(row[0] + 10 * row[1]);
    Witness(way[0] + 10 * way[1]);
    Witness(word.Length());
    Witness(here.drops);
)";
constexpr std::string_view frame_of_program = R"(
proto void Witness(int number);
modded class Cloud { int Weight() { return drops; } }
class Storm: Cloud { override void Drift() { drops++; } override int Weight() { return 5; } }
class Weather {
    static int s_Count;
    int m_Count;
    ref Cloud m_Low = new Cloud;
    ref Cloud m_High = new Storm;
    ref Cloud m_Any = m_Low;
    ref array<int> m_Pile = {1, 0};
    ref map<int, int> m_Book = new map<int, int>;
    Cloud Low() { return m_Low; }
    int Twice(int n) { return 2 * n; }
    int Pick(bool is_first) { if (is_first) return 1; return 2; }
    bool Bump() { m_Count++; return true; }
    void Fill(out int n, int with) { if (with > 0) n = with; }
    void First() { #< #S #S #> }
    void Second() { #< #S #S #> }
    void Last() { #<
        Witness(m_Count);
        Witness(s_Count);
        Witness(m_Low.drops);
        Witness(m_Any.Weight());
        Witness(m_Pile.Count() + 10 * m_Pile[0]);
        Witness(m_Book.Count());
        Cloud nobody;
        #S
        if (#T) nobody.Drift();
    }
}
void main() { Weather weather = new Weather; weather.First(); weather.Second(); weather.Last(); })";

/// Each choice picks a form. Once they run out, the first form is taken, so that shrinking the list shrinks the text.
class ProgramWriter {
public:
    explicit ProgramWriter(std::span<const std::uint8_t> choices) : choices_(choices) {}

    std::string expand(std::string_view form, int depth = 0) {
        const std::string suffix = std::to_string(++forms_);
        std::string text;
        for (std::size_t at = 0; at < form.size(); ++at) {
            if (form[at] == '#') {
                text += part(form[++at], depth + 1);
            } else {
                text += form[at] == '@' ? suffix : std::string(1, form[at]);
            }
        }
        return text;
    }

private:
    std::string part(char sign, int depth) {
        switch (sign) {
            case 'N': return one_of(number_forms, depth);
            case 'T': return one_of(truth_forms, depth);
            case 'C': return one_of(cloud_forms, depth);
            case 'L': return one_of(loop_forms, depth);
            case '<': return std::string(locals_of_each_method);
            case '>': return std::string(witnesses);
            default: break;
        }
        const std::string first = one_of(statement_forms, depth);
        return first + "\n" + one_of(statement_forms, depth) + "\n";
    }

    std::string one_of(std::span<const std::string_view> forms, int depth) {
        const std::size_t choice = used_ < choices_.size() ? choices_[used_++] : 0;
        return expand(forms[choice % std::min(forms.size(), depth > 3 ? plain_forms : forms.size())], depth);
    }

    std::span<const std::uint8_t> choices_;
    std::size_t used_ = 0;
    int forms_ = 0;
};

using Sighting = std::pair<std::int32_t, std::int32_t>;  ///< a line, and the number that `Witness` got there

struct GeneratedRun {
    std::vector<Sighting> sightings;  ///< those with no taint, and with no truth open
    std::vector<Failure> failures;
    Truths open_truths;
};

GeneratedRun run_generated(const Syntax& syntax, const std::function<void(Machine&)>& prepare) {
    Program program(syntax);
    Machine machine(program);
    GeneratedRun run;
    bind_library(machine);
    bind_pure(machine, "Witness", [&](Call& call) {
        const std::int32_t number = call[0].integer();
        if (machine.taints.of_path() == Taint::none && machine.taints.open_truths().empty())
            run.sightings.emplace_back(machine.stack().front().line, number);
        return Value();
    });
    prepare(machine);
    machine.run(*program.find_functions(nullptr, program.names.intern("main")).front(), {}, {});
    run.failures = machine.failures;
    run.open_truths = machine.taints.open_truths();
    return run;
}

/// Each call gets a new answer, except that the truths keep theirs if `are_truths_steady`.
GeneratedRun run_with_answers(const Syntax& syntax, std::uint32_t seed, bool are_truths_steady) {
    std::minstd_rand random(seed);
    const auto below = [&](std::uint32_t limit) { return static_cast<std::int32_t>(random() / 256 % limit); };
    return run_generated(syntax, [&](Machine& machine) {
        const auto cloud = [&] {
            return machine.create(*machine.program.find_type(below(2) == 0 ? "Cloud" : "Storm"));
        };
        for (const char* name : {"Sky.IsA", "Sky.IsB"}) {
            machine.bind(name,
                         [&, steady = below(2)](Call&) { return Value::of(are_truths_steady ? steady : below(2)); });
        }
        machine.bind("Sky.Players", [&](Call&) { return Value::of(below(4)); });
        machine.bind("Sky.Measure", [&](Call& call) { return call[0] = Value::of(below(4)); });
        machine.bind("Sky.Name", [&](Call&) { return machine.string(below(2) == 0 ? "" : "x"); });
        machine.bind("Sky.Nearest", [&, cloud](Call&) { return below(2) == 0 ? Value::of(Handle::null) : cloud(); });
        machine.bind("Sky.Near", [&, cloud](Call& call) {
            Object& found = machine.allocate(*call.function.result);
            for (std::int32_t left = below(3); left > 0; --left) machine.heap.append(found, cloud());
            return machine.value_of(found);
        });
    });
}

bool has_in_order(const std::vector<Sighting>& all, const std::vector<Sighting>& wanted) {
    auto next = all.begin();
    return std::ranges::all_of(wanted, [&](const Sighting& each) {
        next = std::find(next, all.end(), each);
        if (next == all.end()) return false;
        ++next;
        return true;
    });
}

/// Whether the one failure that a program can have is certain, once its open truths are settled.
bool fails_for_certain(const Syntax& syntax, const GeneratedRun& run) {
    if (run.failures.empty() || run.failures.front().taint != Taint::none) return false;
    return !deciding_truth(run.open_truths, [&](const Truths& flipped) {
        const GeneratedRun other = run_generated(syntax, [&](Machine& machine) { machine.taints.flipped = flipped; });
        const bool fails = !other.failures.empty() && other.failures.front().taint == Taint::none;
        return fails ? std::optional(other.open_truths) : std::nullopt;
    });
}

TEST(Taints, WhatHasNoTaintIsTheSameUnderAnyAnswers) {
    const std::string prelude = read_file(test::source_path("corpora/enforce/prelude.c"));
    EXPECT_TRUE(rc::check([&] {
        const auto any_choice = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint8_t>());
        const auto choices = *rc::gen::scale(2.0, rc::gen::container<std::vector<std::uint8_t>>(any_choice));
        const std::string text = ProgramWriter(choices).expand(frame_of_program);
        RC_LOG() << text;
        Syntax syntax;
        syntax.add("prelude.c", prelude, Author::game);
        syntax.add("generated.c", text);

        const GeneratedRun guessed = run_generated(syntax, [](Machine&) {});
        for (const Failure& failure : guessed.failures) RC_ASSERT(failure.message.starts_with("nobody is null"));
        const bool is_certain = fails_for_certain(syntax, guessed);
        RC_TAG(is_certain ? "a certain failure" : "no certain failure");
        for (std::uint32_t seed = 1; seed <= 4; ++seed) {
            const GeneratedRun real = run_with_answers(syntax, seed * 7919, is_certain && !guessed.open_truths.empty());
            RC_ASSERT(has_in_order(real.sightings, guessed.sightings));
            RC_ASSERT(!is_certain || !real.failures.empty());
        }
    }));
}

TEST(Taints, SettlingTriesEveryChoiceOfAnswersAndThoseThatItOpens) {
    std::vector<Truths> tried;
    const auto play = [&](const Truths& flipped) {
        tried.push_back(flipped);
        return std::optional(flipped.contains("a") ? Truths{"a", "b"} : Truths{"a"});
    };
    EXPECT_EQ(deciding_truth({"a"}, play), std::nullopt);
    EXPECT_EQ(tried, (std::vector<Truths>{{"a"}, {"b"}, {"a", "b"}}));
    EXPECT_EQ(deciding_truth({"a", "b", "c", "d", "e"}, play), std::nullopt);
    EXPECT_NE(deciding_truth({"a", "b", "c", "d", "e", "f"}, play), std::nullopt) << "too many to try";
}

}  // namespace
}  // namespace stockade::enforce
