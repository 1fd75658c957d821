// Script text to tokens, and the choice between the branches of `#ifdef`.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "enforce/syntax/names.hpp"

namespace stockade::enforce {

struct Token {
    enum class Kind : std::uint8_t { end, word, sign, string, integer, real, directive, unclosed };

    Kind kind = Kind::end;
    std::int32_t line = 0;
    Name name{};             ///< the text; of a string, without quotes and escapes; of a directive, its keyword
    std::uint32_t bits = 0;  ///< of a number; of a directive, the Name that follows it

    bool is(Name word) const { return name == word && (kind == Kind::word || kind == Kind::sign); }
};

/// A line ends with LF, CR LF or CR. A string that reaches the end of its line, or a comment that reaches the end of
/// the file, gives an `unclosed` token, whose name is the text that would have closed it.
std::vector<Token> tokenise(std::string_view text, Names& names);

struct Condition {
    Name symbol{};
    bool is_negated = false;
    bool has_else = false;
};

struct Directives {
    std::function<bool(const Condition&)> takes_first_branch;
    std::function<void(Name symbol, bool is_defined)> define;  ///< may be empty
};

struct Preprocessed {
    std::vector<Token> tokens;    ///< of the branches that are taken, with no directives, and then an end token
    std::vector<Token> unclosed;  ///< the strings and comments in those branches, and each condition with no `#endif`
};

Preprocessed preprocess(std::span<const Token> tokens, const Directives& directives);

}  // namespace stockade::enforce
