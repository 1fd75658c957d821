// Between text and numbers, vectors and tokens.
#include <algorithm>
#include <charconv>
#include <string>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "enforce/syntax/lexer.hpp"
#include "enforce/vm/library.hpp"
#include "enforce/vm/library/strings.hpp"

namespace stockade::enforce {
namespace {

/// The numbers are those that ParseStringEx gives.
enum class TokenKind : std::uint8_t { none, sign, quoted, word, number };

struct ParsedToken {
    TokenKind kind = TokenKind::none;
    std::string_view text;
};

ParsedToken take_token(std::string_view& rest) {
    rest.remove_prefix(std::min(rest.find_first_not_of(blank_bytes), rest.size()));
    if (rest.empty()) return {};
    const auto take = [&](TokenKind kind, auto belongs) {
        const std::string_view text(rest.begin(), std::find_if_not(rest.begin() + 1, rest.end(), belongs));
        rest.remove_prefix(text.size());
        return ParsedToken{kind, text};
    };
    const auto is_of_a_word = [](char byte) { return is_word_letter(byte) || (byte & 0x80) != 0; };
    if (is_digit(rest[0]) || (rest[0] == '-' && rest.size() > 1 && is_digit(rest[1])))
        return take(TokenKind::number, [&](char byte) { return is_of_a_word(byte) || byte == '.'; });
    if (is_of_a_word(rest[0])) return take(TokenKind::word, is_of_a_word);
    if (rest[0] != '"') return take(TokenKind::sign, [](char) { return false; });
    const std::string_view quoted = take(TokenKind::quoted, [](char byte) { return byte != '"'; }).text.substr(1);
    rest.remove_prefix(rest.empty() ? 0 : 1);
    return {TokenKind::quoted, quoted};
}

/// Moves the first token of `input` to `token`.
Value parse_one_token(Machine& machine, Value& input, Value& token) {
    std::string_view rest = machine.text(input);
    const ParsedToken parsed = take_token(rest);
    input = machine.string(rest);
    token = machine.string(parsed.text);
    return Value::of(static_cast<std::int32_t>(parsed.kind));
}

Value parse_all_tokens(Machine& machine, std::string_view rest, std::span<Value> tokens) {
    machine.charge_for_scan(rest.size());
    std::size_t count = 0;
    for (; count < tokens.size(); ++count) {
        const ParsedToken parsed = take_token(rest);
        if (parsed.kind == TokenKind::none) break;
        tokens[count] = machine.string(parsed.text);
    }
    return count_value(count);
}

/// The number that the text starts with, or 0.
template <class Number>
Number leading_number(std::string_view text) {
    text = without_blanks(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number{};
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

Value from_hexadecimal(Call& call) {
    std::string_view text = without_blanks(own_text(call));
    if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
    std::uint32_t bits = 0;
    std::from_chars(text.data(), text.data() + text.size(), bits, 16);
    return Value::of(static_cast<std::int32_t>(bits));
}

Value set_from_text(Call& call) {
    Value& variable = call.passed(0);
    switch (variable.kind) {
        case Kind::integer:
            variable = Value::of(call.text(1) == "true" ? 1 : leading_number<std::int32_t>(call.text(1)));
            break;
        case Kind::real: variable = Value::of(leading_number<float>(call.text(1))); break;
        case Kind::string:
        case Kind::vector: variable = call.machine.convert(call[1], variable.kind); break;
        default: return Value::of(false);
    }
    return Value::of(true);
}

// How the game words a variable's type and name is not documented.
Value describe_variable(Call& call) {
    const Name text = call.machine.to_text(call[0]);
    if (call[1].integer() != 0 || call[2].integer() != 0) return call.machine.guess(call.function);
    if (call[0].kind != Kind::string || call[3].integer() == 0) return Value::of(text);
    return call.machine.string(fmt::format("'{}'", call.machine.program.names[text]));
}

void bind_to_text(Machine& machine) {
    bind_pure(machine, "string.ToString", describe_variable);
    for (const std::string owner : {"int", "float", "typename", "Class"})
        bind_pure(machine, owner + ".ToString",
                  [](Call& call) { return Value::of(call.machine.to_text(call.self())); });
    bind_pure(machine, "vector.ToString", [](Call& call) {
        const bool is_plain = call[0].kind == Kind::integer && call[0].integer() == 0;
        if (!is_plain) return Value::of(call.machine.to_text(call.self()));
        return call.machine.string(fmt::format("{:g}", fmt::join(call.self().vector(), " ")));
    });
    bind_pure(machine, "int.ToHex",
              [](Call& call) { return call.machine.string(fmt::format("0x{:X}", call.self().first)); });
    bind_pure(machine, "int.AsciiToString",
              [](Call& call) { return call.machine.string(std::string(1, static_cast<char>(call.self().first))); });
}

}  // namespace

void bind_conversions(Machine& machine) {
    bind_to_text(machine);
    bind_pure(machine, "string.ToInt",
              [](Call& call) { return Value::of(leading_number<std::int32_t>(own_text(call))); });
    bind_pure(machine, "string.ToFloat", [](Call& call) { return Value::of(leading_number<float>(own_text(call))); });
    bind_pure(machine, "string.HexToInt", from_hexadecimal);
    bind_pure(machine, "string.ToVector", [](Call& call) { return call.machine.convert(call.self(), Kind::vector); });
    bind_pure(machine, "string.ToAscii",
              [](Call& call) { return Value::of(own_text(call).empty() ? 0 : own_text(call)[0] & 0xFF); });
    bind_pure(machine, "EnScript.SetVar", set_from_text);
    bind_mutator(machine, "string.ParseStringEx",
                 [](Call& call) { return parse_one_token(call.machine, call.self(), call.passed(0)); });
    bind_pure(machine, "ParseStringEx",
              [](Call& call) { return parse_one_token(call.machine, call[0], call.passed(1)); });
    bind_pure(machine, "string.ParseString",
              [](Call& call) { return parse_all_tokens(call.machine, own_text(call), items_of(call, 0)); });
    bind_pure(machine, "ParseString",
              [](Call& call) { return parse_all_tokens(call.machine, call.text(0), items_of(call, 1)); });
}

}  // namespace stockade::enforce
