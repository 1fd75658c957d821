#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "enforce/syntax/syntax.hpp"

namespace stockade::enforce {
namespace {

/// With brackets around each operation.
std::string shape_of(const Node& node, const Names& names) {
    std::string name(names[node.name]);
    if (node.kind == Node::Kind::prefix) return "(" + name + shape_of(*node.children[0], names) + ")";
    if (node.kind != Node::Kind::binary) return name;
    return "(" + shape_of(*node.children[0], names) + name + shape_of(*node.children[1], names) + ")";
}

TEST(ScriptParser, GroupsOperatorsByPrecedence) {
    const auto shape = [](const std::string& value) {
        Syntax syntax;
        syntax.add("mod.c", "int x = " + value + ";");
        return shape_of(*syntax.scripts[0].declarations.at(0)->children[0], syntax.names);
    };
    EXPECT_EQ(shape("a + b * c - d"), "((a+(b*c))-d)");
    EXPECT_EQ(shape("a || !b && c == d"), "(a||((!b)&&(c==d)))");
    EXPECT_EQ(shape("a >> b & c"), "((a>>b)&c)");
}

TEST(ScriptParser, WhatIsLeftOpenIsOneMistakeAtItsLine) {
    const std::vector<std::pair<std::string, std::int32_t>> cases = {
        {"class A {\nint a;\n/* to do\nint b;\n}", 3},
        {"void F() {\n/* to do\n}", 2},
        {"class A {\nvoid F() { string s = \"abc; }\n}", 2},
        {"\nstring s = \"abc", 2},
        {"\n#ifdef OFF\nclass A {}", 2},
        {"\n#ifndef OFF\nclass A {}", 2},
        {"\n#ifdef OFF\n#else\nclass A {}", 2},
        {"#ifdef OFF\n/* note\n#endif", 1},
        {"class A {\noverride void EEIn", 2},
        {"class A {\nvoid F() {}", 2},
        {"class A {\nvoid F() {", 2},
        {"class A {\nvoid F(int", 2},
        {"\nclass A extends B", 2},
        {"\nvoid F()", 2},
        {"enum A {\nb,", 2},
    };
    for (const auto& [text, line] : cases) {
        Syntax syntax;
        syntax.add("mod.c", text);
        ASSERT_EQ(syntax.problems.size(), 1U) << text;
        EXPECT_EQ(syntax.problems[0].line, line) << text;
        EXPECT_EQ(syntax.problems[0].kind, Problem::Kind::mistake) << text;
    }
}

TEST(ScriptParser, AnUnclosedCommentBetweenDeclarationsIsNoMistake) {
    Syntax syntax;
    syntax.add("mod.c", "class A {}/*\nclass B {}");
    EXPECT_EQ(syntax.scripts[0].declarations.size(), 1U);
    EXPECT_EQ(syntax.problems.at(0).kind, Problem::Kind::commented_out_end);
}

TEST(ScriptParser, AMistakeHidesOnlyItsOwnDeclaration) {
    Syntax syntax;
    syntax.add("mod.c", "void Bad() { int = ; }\nvoid Good() {}");
    ASSERT_EQ(syntax.scripts[0].declarations.size(), 2U);
    EXPECT_TRUE(syntax.scripts[0].declarations[0]->has(modifier::is_damaged));
    EXPECT_FALSE(syntax.scripts[0].declarations[1]->has(modifier::is_damaged));
}

}  // namespace
}  // namespace stockade::enforce
