// Lua's operators. Where Lua would raise an error, the result is Unknown and says why.
#pragma once

#include <optional>
#include <string_view>

#include "formats/lua/value.hpp"

namespace stockade::lua {

/// How tightly a binary operator holds each of its operands.
struct Binding {
    int left;
    int right;
};
constexpr int unary_binding = 12;

std::optional<Binding> binding_of(const Token& token);

Value apply_unary(std::string_view operation, const Value& operand, Position at);
Value apply_binary(std::string_view operation, const Value& left, const Value& right, Position at);

/// `container[key]`.
Value index(const Value& container, const Value& key, Position at);

}  // namespace stockade::lua
