#include "enforce/compiler/program.hpp"

#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace stockade::enforce {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// What would not compile, as "line: cause".
std::vector<std::string> problems_of(const std::string& text, const std::vector<std::string>& symbols = {}) {
    Syntax syntax;
    for (const std::string& symbol : symbols) syntax.define(symbol);
    syntax.add("mod.c", text);
    Program program(syntax);
    program.compile_all(Author::judged);
    std::vector<std::string> problems;
    for (const Problem& each : program.problems()) problems.push_back(fmt::format("{}: {}", each.line, each.cause));
    return problems;
}

TEST(EnforceProgram, TakesTheLanguageAsShippedCodeWritesIt) {
    for (const char* text : {
             "int Last() { for (int i = 0; i < 3; i++) {} return i; }",
             "void Lines() {\n int a = 1\n a++\n }",
             "void Loop() { for (int i; i < 2;;) i++; if (i) }",
             "class Pair<Class A, Class B> {} Pair<string, int>> counts;",
             "class Mark {} [Mark()]; class Marked {}",
             "typedef int[] Grip; class Hand { Grip held; }",
             "class Box<Class T> { int Size(T held) { return held.Size(); } }",
             "void Watch() { while (true) Sleep(500); }",
             "typedef int Octet; class Octet: Unsigned { int Low() { return value & 15; } } class Unsigned: int {}",
             "class vector { float Size() {} } float Area(vector a, vector b) { return (a * b).Size(); }",
             "class A { A item; void Use(bool c) { if (c) { string item; } item.Use(c); } }",
             "void Fill() { const int COUNT = 3; static const int LAST = COUNT - 1; static int table[LAST]; }",
             "void Scale() { const float R = -1.5; const float D = R * 2; static float kept = D; }",
             "class A { A item; void Use() { switch (1) { case 1: int item; } item.Use(); } }",
             "class A { A item; void Use(string all[]) { foreach (string item: all) {} item.Use(all); } }",
             "class B { static A a; } class A: B { A Me() { { const int a = 1; } static A k = a.Me(); return k; } }",
             "bool Flip(int x) { return (bool)!x; }",
             "class 55galDrum {} 55galDrum drum;",
             "class A {} void Pick(typename kind) { switch (kind) { case A: break; default: return; } }",
         }) {
        EXPECT_THAT(problems_of(text), IsEmpty()) << text;
    }
}

TEST(EnforceProgram, NamesWhatIsNotDeclaredAtItsLine) {
    EXPECT_THAT(
        problems_of("class Shed {\n void Open() {\n  latch = 1;\n  Shut();\n  this.Lock();\n  Door door;\n }\n}"),
        ElementsAre("3: latch is not declared", "4: the function Shut is not declared", "5: Shed has no method Lock",
                    "6: the type Door is not declared"));
}

TEST(EnforceProgram, NoMistakeHidesInAStaticOrBehindAStrayDirective) {
    EXPECT_THAT(problems_of("void Last() { static int z = lost; }"), ElementsAre("1: lost is not declared"));
    EXPECT_THAT(problems_of("#else\nint a = lost;"), ElementsAre("2: lost is not declared"));
    EXPECT_THAT(problems_of("int a = m_SlotTypeID;"), ElementsAre("1: m_SlotTypeID is not declared"));
}

TEST(EnforceProgram, AnOverrideMustMatchSomething) {
    const std::string parent = "class Wall { void Hit(int force) {} }\n";
    EXPECT_THAT(problems_of(parent + "modded class Wall { override void Hit(int force) { super.Hit(force); } }"),
                IsEmpty());
    EXPECT_THAT(problems_of(parent + "class Gate: Wall { override void Hit() {} }"),
                ElementsAre(HasSubstr("2: Gate.Hit is marked override, but what it inherits of that name takes")));
    EXPECT_THAT(problems_of(parent + "class Gate: Wall { override void Swing() {} }"),
                ElementsAre(HasSubstr("nothing that it inherits has that name")));
}

TEST(EnforceProgram, ATemplatesBodyIsJudgedForEachUse) {
    EXPECT_THAT(problems_of("class Box<Class T> { int Size(T held) { return held.Size(); } }\n"
                            "class Egg {} Box<Egg> carton;"),
                ElementsAre("1: Egg has no method Size"));
}

TEST(EnforceProgram, OneMistakeIsReportedOnce) {
    EXPECT_THAT(problems_of("class Coop: Missing { override void Open() { Inherited(); count++; } }"),
                ElementsAre("1: the type Missing is not declared"));
    EXPECT_THAT(problems_of("void Broken() { int = ; }\nvoid Caller() { Broken(); }"), testing::SizeIs(1));
}

TEST(EnforceProgram, OnlyTheBranchThatIsTakenCounts) {
    const std::string text = "#ifdef HENS\nint a = hens;\n#else\nint a = ducks;\n#endif";
    EXPECT_THAT(problems_of(text, {"HENS"}), ElementsAre("2: hens is not declared"));
    EXPECT_THAT(problems_of(text), ElementsAre("4: ducks is not declared"));
}

/// Each node's kind, line and name, depth first.
std::string text_of_tree(const Node* node, const Names& names) {
    if (node == nullptr) return "-";
    std::string text = fmt::format("({} {} {} {}", static_cast<int>(node->kind), node->line, names[node->name],
                                   text_of_tree(node->type, names));
    for (const Node* child : node->children) text += text_of_tree(child, names);
    return text + ")";
}

TEST(EnforceProgram, ADeferredBodyParsesAsItWouldHaveAtOnce) {
    const std::vector<std::pair<std::string, bool>> cases = {
        {"\nvoid F(int a = (1))\n{\n// }\n/* }\n*/ G(\"}\\\"#\");\nif (a) { b = 2; }\n}", true},
        {"class array<Class T> {} array<int> F() { return {1, 2}; }", true},
        {"void F() {\n#ifdef A\nif (a) {\n#else\nif (b > G()) {\n#endif\nswitch (c) { case 1: break; } } }", false},
        {"void F()\r{\ra = 1;\r}", false},
    };
    for (const auto& [function, is_deferred] : cases) {
        Syntax syntax;
        for (const Author author : {Author::game, Author::judged}) syntax.add("f.c", function + "\nint after;", author);
        Program program(syntax);
        const auto read = [&](const Script& script) {
            const Node* const body = program.body_of({script.declarations.rbegin()[1], &script});
            return text_of_tree(body, program.names) + text_of_tree(script.declarations.back(), program.names);
        };
        EXPECT_EQ(syntax.scripts[0].declarations.rbegin()[1]->children[0]->kind == Node::Kind::deferred_body,
                  is_deferred)
            << function;
        EXPECT_EQ(read(syntax.scripts[0]), read(syntax.scripts[1])) << function;
        EXPECT_THAT(program.problems(), IsEmpty()) << function;
    }
}

TEST(EnforceProgram, AMistakeInADeferredBodyIsFoundWhenItIsCompiled) {
    Syntax syntax;
    syntax.add("game.c", "void Bad()\n{\nint = ;\n}", Author::game);
    Program program(syntax);
    EXPECT_THAT(program.problems(), IsEmpty());
    program.compile_all(Author::game);
    ASSERT_EQ(program.problems().size(), 1U);
    EXPECT_EQ(program.problems()[0].line, 3);
    EXPECT_EQ(program.functions.front().body->op, Op::unresolved);
}

TEST(EnforceProgram, EndlessDefinitionsAreRefused) {
    EXPECT_THAT(problems_of("class A: B {} class B: A {}"), ElementsAre(HasSubstr("inherits from itself")));
    EXPECT_THAT(problems_of("int a = " + std::string(5000, '(') + "1;"), ElementsAre(HasSubstr("nested more than")));
    EXPECT_THAT(problems_of("class Nest<Class T> { Nest<Nest<T>> inner; } Nest<int> nest;"),
                ElementsAre(HasSubstr("makes templates without end")));
}

TEST(EnforceProgram, TellsASlipFromANameThatAnAddonCouldDeclare) {
    using enum Problem::Kind;
    const std::vector<std::pair<std::string, Problem::Kind>> cases = {
        {"wall.SetHeightt();", misspelt_name},  {"wall.SetHeigt();", misspelt_name},
        {"wall.SetHieght();", misspelt_name},   {"wall.Setheight();", misspelt_name},
        {"wall.SetHeigjt();", misspelt_name},   {"Palisadde other;", misspelt_name},
        {"mesage = 1;", misspelt_name},         {"wall.GetHeight();", missing_name},
        {"wall.SetHeight2();", missing_name},   {"wall.SetHeights();", missing_name},
        {"wall.CF_SetHeight();", missing_name}, {"Message();", missing_name},
        {"GetRPCManager();", missing_name},     {"own.Anything();", missing_own_member},
        {"heir.Anything();", missing_name},     {"optional.Anything();", missing_name},
    };
    for (const auto& [statement, kind] : cases) {
        Syntax syntax;
        syntax.add("game.c", "class Palisade { void SetHeight() {} }", Author::game);
        syntax.add("optional.c", "class Optional {\n#ifdef ADDON\nvoid Anything() {}\n#endif\n}");
        syntax.add("mod.c",
                   "class Own {} class Heir: Palisade {}\n"
                   "void Use(Palisade wall, Own own, Heir heir, Optional optional, int message) { " +
                       statement + " }");
        Program program(syntax);
        program.compile_all(Author::judged);
        ASSERT_EQ(program.problems().size(), 1U) << statement;
        EXPECT_EQ(program.problems()[0].kind, kind) << statement;
    }
}

}  // namespace
}  // namespace stockade::enforce
