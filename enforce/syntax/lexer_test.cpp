#include "enforce/syntax/lexer.hpp"

#include <bit>
#include <string>
#include <vector>

#include <gmock/gmock.h>

namespace stockade::enforce {
namespace {

using testing::ElementsAre;

std::vector<std::string> texts_of(const std::vector<Token>& tokens, const Names& names) {
    std::vector<std::string> texts;
    for (const Token& token : tokens) {
        if (token.kind != Token::Kind::end) texts.emplace_back(names[token.name]);
    }
    return texts;
}

TEST(ScriptLexer, EveryKindOfLineEndCountsOnceAndEndsAComment) {
    for (const std::string end : {"\n", "\r\n", "\r", "\r\r\n"}) {
        Names names;
        std::string text;
        for (const char* line : {"// note", "a", "/*", "*/ b"}) text += line + end;
        const std::vector<Token> tokens = tokenise(text, names);
        ASSERT_THAT(texts_of(tokens, names), ElementsAre("a", "b"));
        EXPECT_EQ(tokens[0].line, 2);
        EXPECT_EQ(tokens[1].line, 4);
    }
}

TEST(ScriptLexer, ReadsNumbersStringsAndSigns) {
    Names names;
    const std::vector<Token> tokens = tokenise(R"(0x1F 2.5 55galDrum "a\"\n" <<= >>)", names);
    ASSERT_THAT(texts_of(tokens, names), ElementsAre("", "", "55galDrum", "a\"\n", "<<=", ">", ">"));
    EXPECT_EQ(tokens[0].bits, 31U);
    EXPECT_EQ(std::bit_cast<float>(tokens[1].bits), 2.5F);
    EXPECT_EQ(tokens[2].kind, Token::Kind::word);
}

TEST(ScriptLexer, TakesOneBranchOfEachCondition) {
    Names names;
    const Name defined = names.intern("ON");
    const Preprocessed source =
        preprocess(tokenise("#ifdef ON\na\n#ifndef ON\nb \"open\n#else\nc\n#endif\n#else\nd\n#endif\ne", names),
                   {[&](const Condition& condition) { return (condition.symbol == defined) != condition.is_negated; }});
    EXPECT_THAT(texts_of(source.tokens, names), ElementsAre("a", "c", "e"));
    EXPECT_THAT(source.flaws, testing::IsEmpty());
}

TEST(ScriptNames, AConcatenationIsTheNameOfItsText) {
    Names names;
    std::vector<Name> stages = {""_w};
    std::string text;
    for (int length = 0; length < 5000; ++length) {
        text += static_cast<char>('a' + length % 26);
        stages.push_back(names.concatenate(stages.back(), names.intern(text.substr(text.size() - 1))));
        if (length % 1000 == 500) names.concatenate(stages.back(), "+"_w);
    }
    for (std::size_t length = 0; length < stages.size(); ++length)
        ASSERT_EQ(stages[length], names.intern(text.substr(0, length)));
    EXPECT_LT(names.bytes(), 400'000U) << "a copy of each stage would take 12 MB";
}

}  // namespace
}  // namespace stockade::enforce
