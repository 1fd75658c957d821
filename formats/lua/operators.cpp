#include "formats/lua/operators.hpp"

#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/lua/numerals.hpp"

namespace stockade::lua {
namespace {

constexpr std::array<std::pair<std::string_view, Binding>, 21> bindings = {{
    {"or", {1, 1}},   {"and", {2, 2}}, {"<", {3, 3}},   {">", {3, 3}},   {"<=", {3, 3}},  {">=", {3, 3}},
    {"~=", {3, 3}},   {"==", {3, 3}},  {"|", {4, 4}},   {"~", {5, 5}},   {"&", {6, 6}},   {"<<", {7, 7}},
    {">>", {7, 7}},   {"..", {9, 8}},  {"+", {10, 10}}, {"-", {10, 10}}, {"*", {11, 11}}, {"/", {11, 11}},
    {"//", {11, 11}}, {"%", {11, 11}}, {"^", {14, 13}},
}};

std::optional<double> arithmetic(std::string_view operation, double left, double right) {
    if (operation == "+") return left + right;
    if (operation == "-") return left - right;
    if (operation == "*") return left * right;
    if (operation == "/") return left / right;
    if (operation == "//") return std::floor(left / right);
    if (operation == "%") return left - std::floor(left / right) * right;
    if (operation == "^") return std::pow(left, right);
    return std::nullopt;
}

std::optional<bool> comparison(std::string_view operation, double left, double right) {
    if (operation == "<") return left < right;
    if (operation == ">") return left > right;
    if (operation == "<=") return left <= right;
    if (operation == ">=") return left >= right;
    return std::nullopt;
}

/// The integer operators of Lua 5.3.
std::optional<double> bitwise(std::string_view operation, double left, double right) {
    const auto one = exact_whole(left);
    const auto other = exact_whole(right);
    if (!one || !other) return std::nullopt;
    if (operation == "|") return static_cast<double>(*one | *other);
    if (operation == "&") return static_cast<double>(*one & *other);
    if (operation == "~") return static_cast<double>(*one ^ *other);
    if (*one < 0 || *other < 0 || *other > 63) return std::nullopt;
    if (operation == "<<") return std::ldexp(left, static_cast<int>(*other));
    if (operation == ">>") return static_cast<double>(*one >> *other);
    return std::nullopt;
}

std::optional<Value> on_numbers(std::string_view operation, double left, double right) {
    if (const auto number = arithmetic(operation, left, right)) return Value{*number};
    if (const auto flag = comparison(operation, left, right)) return Value{*flag};
    if (const auto bits = bitwise(operation, left, right)) return Value{*bits};
    return std::nullopt;
}

std::optional<Value> on_vectors(std::string_view operation, const Value& left, const Value& right) {
    const bool scales = operation == "*" || operation == "/" || operation == "//";
    const auto widened = [&](const Value& value) -> std::optional<Vector> {
        if (const double* number = value.as<double>(); number && scales) return Vector{*number, *number, *number};
        return value.as<Vector>() ? std::optional(*value.as<Vector>()) : std::nullopt;
    };
    auto one = widened(left);
    const auto other = widened(right);
    if (!one || !other || !(scales || operation == "+" || operation == "-")) return std::nullopt;
    for (std::size_t axis = 0; axis < 3; ++axis) (*one)[axis] = *arithmetic(operation, (*one)[axis], (*other)[axis]);
    return Value{*one};
}

/// Strings matter only as keys, so a long one is not worth building.
std::optional<Value> concatenation(const Value& left, const Value& right) {
    std::string text;
    for (const Value* part : {&left, &right}) {
        if (const double* number = part->as<double>()) {
            text += fmt::format("{}", *number);
        } else if (const Text* piece = part->as<Text>(); piece && text.size() + (*piece)->size() <= key_bytes_max) {
            text += **piece;
        } else {
            return std::nullopt;
        }
    }
    return text_value(std::move(text));
}

bool same_value(const Value& left, const Value& right) {
    if (left.as<Text>() && right.as<Text>()) return **left.as<Text>() == **right.as<Text>();
    return left.data == right.data;
}

}  // namespace

std::optional<Binding> binding_of(const Token& token) {
    for (const auto& [operation, binding] : bindings) {
        if (token.is(operation)) return binding;
    }
    return std::nullopt;
}

Value apply_unary(std::string_view operation, const Value& operand, Position at) {
    if (operand.as<Unknown>()) return operand;
    if (operation == "not") return {!operand.is_true()};
    if (operation == "-" && (operand.as<double>() || operand.as<Vector>()))
        return apply_binary("*", operand, {-1.0}, at);
    if (operation == "~" && operand.as<double>()) return apply_binary("~", operand, {-1.0}, at);
    return unknown(at, fmt::format("\"{}\" is applied to {}", operation, kind_of(operand)));
}

Value apply_binary(std::string_view operation, const Value& left, const Value& right, Position at) {
    if (left.as<Unknown>()) return left;
    if (operation == "or") return left.is_true() ? left : right;
    if (operation == "and") return left.is_true() ? right : left;
    if (right.as<Unknown>()) return right;
    if (operation == "==" || operation == "~=") return {same_value(left, right) == (operation == "==")};

    std::optional<Value> result;
    if (operation == "..") {
        result = concatenation(left, right);
    } else if (left.as<double>() && right.as<double>()) {
        result = on_numbers(operation, *left.as<double>(), *right.as<double>());
    } else {
        result = on_vectors(operation, left, right);
    }
    if (result) return *result;
    return unknown(at, fmt::format("\"{}\" is applied to {} and {} that it cannot combine", operation, kind_of(left),
                                   kind_of(right)));
}

Value index(const Value& container, const Value& key, Position at) {
    if (container.as<Unknown>()) return container;
    if (key.as<Unknown>()) return key;
    if (const Table* table = container.table()) {
        if (const Field* field = table->find(key)) return field->value;
        return table->is_partial() ? unknown(at, "this field is not defined in the file") : Value{};
    }
    if (container.as<Vector>() && key.as<Text>() && (*key.as<Text>())->size() == 1) {
        const std::size_t axis = std::string_view("xyz").find(to_lower((*key.as<Text>())->front()));
        if (axis != std::string_view::npos) return {(*container.as<Vector>())[axis]};
    }
    return unknown(at, fmt::format("this field is read from {}", kind_of(container)));
}

}  // namespace stockade::lua
