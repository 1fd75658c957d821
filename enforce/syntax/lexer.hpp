// Script text to tokens, and the choice between the branches of `#ifdef`.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "enforce/syntax/names.hpp"

namespace stockade::enforce {

constexpr bool is_word_letter(char letter) { return is_ascii_letter(letter) || is_digit(letter) || letter == '_'; }

/// What the game's lexer refuses. We read past each one, and take the text as it was meant.
enum class Flaw : std::uint8_t {
    // These three swallow the text after them, and are tested as a range.
    unclosed_string,
    unclosed_comment,
    unclosed_condition,

    byte_order_mark,
    not_ascii,
    single_quotes,
    leading_dot,
    trailing_dot,
    float_suffix,
    capital_exponent,
    unknown_directive,
    missing_symbol,
    compound_condition,
    define_with_value,
};

struct Token {
    enum class Kind : std::uint8_t { end, word, sign, string, integer, real, directive, flaw, deferred_body };

    Kind kind = Kind::end;
    bool touches_digit = false;  ///< of a sign: a digit follows it with no space between
    std::int32_t line = 0;
    Name name{};  ///< the text; of a string, without quotes and escapes; of a directive, its keyword
    /// A number's value, the Name after a directive, a Flaw, or where a deferred body starts in the text.
    std::uint32_t bits = 0;

    bool is(Name word) const { return name == word && (kind == Kind::word || kind == Kind::sign); }
    bool is_identifier() const {
        return kind == Kind::word && (name < "class"_w || name > "super"_w || name == "default"_w);
    }
    Flaw flaw() const { return static_cast<Flaw>(bits); }
};

/// Most of the game's functions never run, so their bodies may be left as text: one token stands for each. A body
/// that has a directive is never deferred, since only the scripts before it can tell which branch counts.
enum class Bodies : bool { tokenised, deferred };

/// A line ends with LF, CR LF or CR.
std::vector<Token> tokenise(std::string_view text, Names& names, Bodies bodies = Bodies::tokenised);
/// The tokens of a body that was deferred at `offset` of `text`, and then an end token.
std::vector<Token> tokenise_body(std::string_view text, std::size_t offset, std::int32_t line, Names& names);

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
    std::vector<Token> tokens;  ///< of the branches that are taken, with no directives, and then an end token
    std::vector<Token> flaws;   ///< those in the same branches, in order
};

Preprocessed preprocess(std::span<const Token> tokens, const Directives& directives);

}  // namespace stockade::enforce
