#include <gmock/gmock.h>

#include "base/text_encoding.hpp"
#include "formats/config/binarised.hpp"
#include "formats/config/class_tree.hpp"
#include "formats/config/numbers.hpp"
#include "formats/config/parser.hpp"
#include "formats/config/slips.hpp"
#include "testing/files.hpp"
#include "testing/mod_builders.hpp"

namespace stockade::config {
namespace {

using ::testing::HasSubstr;

/// The value or the array `v` of the class `A`, and then every warning.
std::string value_in(const ConfigFile& file) {
    ClassTree tree;
    std::vector<Diagnostic> warnings;
    tree.add(file, true, warnings);
    const Entry& owner = tree.link().at({"A"});
    std::string text = owner.find("v") == nullptr ? "(none)" : std::string(owner.find("v")->text());
    for (const Node* element : owner.elements("v")) text += "[" + std::string(element->text) + "]";
    for (const Slip& slip : tree.slips()) text += " ! " + cause_of(slip);
    for (const Diagnostic& warning : warnings) text += " ! " + warning.cause;
    return text;
}

std::string value_in(const std::string& bytes) { return value_in(parse_config({"config.cpp", decode_text(bytes)})); }

std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int done = 0; done < count; ++done) all += text;
    return all;
}

struct ConfigCase {
    std::string text;
    std::string expected;
};

TEST(Config, ReadsEveryFormThatModsUse) {
    const std::vector<ConfigCase> cases = {
        {"class B; class A: B { v = 1; };", "1"},
        {"class B { v = 1; }; class B; class A: B {};", "1"},
        {"class A { v = 0.0099999998; };", "0.0099999998"},
        {"class A { v = -1e-006; };", "-1e-006"},
        {R"(class A { v = "7"; };)", "7"},
        {R"(class A { v = ""; };)", ""},
        {R"(class A { v = "say ""hi"" // here"; };)", R"(say "hi" // here)"},
        {R"(class A { v = "one" \n "two"; };)", "one\ntwo"},
        {R"(class A { v = \dz\my wall.p3d; };)", R"(\dz\my wall.p3d)"},
        {"CLASS a { V = 1; };", "1"},
        {"class 1st { v = 1; }; class A: 1st {};", "1"},
        {"class A { /* v = 1; */ v = 2; // v = 3;\r\n};", "2"},
        {"enum { x, y = 5, z }; class A { v = z; };", "6"},
        {"class A { v[] = {a, \"b\", 3}; };", "[a][b][3]"},

        {"class A { v = 1; }; class A { w = 2; };", "1"},
        {"class A { v = 1; }; class A { v = 2; };", "2"},
        {"class B { v = 1; }; class A: B {}; class A: A {};", "1"},
        {"class A { v[] = {a}; }; class A { v[] += {b}; };", "[a][b]"},
        {"class B { v[] = {a}; }; class A: B { v[] += {b}; };", "[a][b]"},
        {"class B { v[] = {a}; }; class A: B { v[] = {b}; };", "[b]"},
        {"class A { v = 1; }; delete A;", "(none)"},

        {"#define N 4\nclass A { v = N; };", "4"},
        {"#define N 4\n#undef N\nclass A { v = N; };", "N"},
        {"#define N 4\nclass A { v = \"N\"; };", "N"},
        {"#define N N\nclass A { v = N; };", "N"},
        {"#define KEY(A1, B1) A1 = \\\r\n #B1;\nclass A { KEY(v, two words) };", "two words"},
        {"#define JOIN(X, Y) X##_##Y\nclass A { v = JOIN(a, b); };", "a_b"},
        {"#define ON\nclass A {\n#ifdef ON\nv = 1;\n#else\nv = 2;\n#endif\n};", "1"},
        {"class A {\n#ifdef ON\n#ifndef X\nv = 1;\n#endif\n#else\nv = 2;\n#endif\n};", "2"},
        {"#define N 2\nclass A {\n#if N > 2\nv = 1;\n#elif defined(N)\nv = 2;\n#endif\n};", "2"},

        {"class B {} class A { v = 1; };", "1 ! a ; is missing after this"},
        {"class A { v = 1\n w = 2; };", "1 ! a ; is missing after this"},
        {"class A { v[] = {a,}; };", "[a] ! a comma follows the last value of a list"},
        {"class A { v[] = {a; b}; };", "[a][b] ! a ; stands inside a list"},
        {"class A { v = 1; v = 2; };", "2 ! v is defined twice in one class; the last counts"},
    };
    for (const auto& [text, expected] : cases) EXPECT_EQ(value_in(text), expected) << text;
}

TEST(Config, ReadsEveryEncoding) {
    EXPECT_EQ(value_in("\xEF\xBB\xBF"
                       "class A { v = \"Стена\"; };"),
              "Стена");
    EXPECT_EQ(value_in("class A { v = \"\xD1\xF2\xE5\xED\xE0\"; };"), "Стена");
    EXPECT_EQ(value_in("class A { v = \"T\xFCr\"; };"), "Tür");
    std::string wide = "\xFF\xFE";
    for (const char letter : std::string("class A {\r\n v = 1; };")) wide += {letter, '\0'};
    EXPECT_EQ(value_in(wide), "1");
}

TEST(Config, WorksOutNumbers) {
    EXPECT_EQ(evaluate_number("0x1F"), 31);
    EXPECT_EQ(evaluate_number("1.5e+003"), 1500);
    EXPECT_EQ(evaluate_number("(2 + 3) * -2 - 1"), -11);
    EXPECT_EQ(evaluate_number("TRUE"), 1);
    for (const char* text : {"", "1 2", "nan", "inf", "1/0", "1,5", "(1"}) EXPECT_FALSE(evaluate_number(text)) << text;
}

TEST(Config, AnErrorShowsThePlaceTheLineAndTheWayOut) {
    for (const std::string line_end : {"\n", "\r\n", "\r"}) {
        EXPECT_EQ(test::error_of([&] { value_in("class A {" + line_end + "  v = {1};" + line_end + "};"); }),
                  "config.cpp:2:7: error: a list needs [] after its name\n    v = {1};\n        ^\n  fix: write v[] = "
                  "{...};");
    }
}

TEST(Config, RefusesMistakesAndKeepsItsLimits) {
    std::string doubling = "#define M0 x\n";
    for (int level = 1; level <= 40; ++level) {
        const std::string below = " M" + std::to_string(level - 1);
        doubling += "#define M" + std::to_string(level) + repeated(below, 2) + "\n";
    }
    const std::vector<ConfigCase> cases = {
        {"\nclass A { v = 1;", "2:1: error: class A is never closed"},
        {"class A {}; };", "1:13: error: this } closes nothing"},
        {"class A { v = \"open; };", "1:15: error: this string is not closed"},
        {"/* open", "1:1: error: this comment is never closed"},
        {"class A { v 1; };", "1:13: error: expected = after 'v'"},
        {"class A { v[] = {\"a\" \"b\"}; };", "1:22: error: expected , or }"},
        {"#ifdef X\n", "1:2: error: this condition is never ended"},
        {"#endif\n", "#endif has no #if before it"},
        {"#defne X\n", "#defne is not a directive"},
        {"#define F(X) X\nF(1, 2)", "2:1: error: the macro F takes 1 argument, not 2"},
        {"class A: B {}; class B: A {};", "inheritance runs in a cycle"},
        {repeated("class A {", 64) + repeated("};", 64), "(no error)"},
        {repeated("class A {", 65) + repeated("};", 65), "classes are nested deeper than the limit of 64"},
        {"v[] = " + repeated("{", 100'000), "arrays are nested deeper than the limit of 64"},
        {doubling + "v = M40;", "macro expansion passes the limit of 256 MiB"},
    };
    for (const ConfigCase& each : cases) {
        EXPECT_THAT(test::error_of([&] { value_in(each.text); }), HasSubstr(each.expected));
    }
}

TEST(Config, ReadsTheBinarisedFormAndRefusesEveryTruncation) {
    const std::string bytes = test::make_config_bin(
        "class X; delete Y; class B { v[] = {a, -2, 0.5, {1}}; }; class A: B { v[] += {z}; w = 1; };");
    EXPECT_EQ(value_in(read_binarised({"config.bin", bytes})), "[a][-2][0.5][][z]");
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_THAT(test::error_of([&] { read_binarised({"config.bin", bytes.substr(0, size)}); }),
                    HasSubstr("config.bin: error: this binarised config is damaged"));
    }
    EXPECT_THAT(test::error_of([&] { read_binarised({"config.bin", bytes.substr(0, 17) + "\xFF\xFF\xFF\x7F"}); }),
                HasSubstr("more classes and values than the limit of 4000000"));
}

}  // namespace
}  // namespace stockade::config
