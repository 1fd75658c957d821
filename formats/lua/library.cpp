#include "formats/lua/library.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include <fmt/core.h>

#include "formats/lua/numerals.hpp"

namespace stockade::lua {
namespace {

using Numbers = std::span<const double>;

Value bad_arguments(const Call& call, std::string_view wanted) {
    const auto first_unknown =
        std::ranges::find_if(call.arguments, [](const Value& each) { return each.as<Unknown>() != nullptr; });
    if (first_unknown != call.arguments.end()) return *first_unknown;
    return unknown(call.at, fmt::format("this function needs {}", wanted));
}

/// A builtin of at least `Least` numbers.
template <std::size_t Least, auto Compute>
Value of_numbers(const Call& call) {
    std::vector<double> numbers;
    for (const Value& argument : call.arguments) {
        if (!argument.as<double>())
            return bad_arguments(call, fmt::format("numbers, and is given {}", kind_of(argument)));
        numbers.push_back(*argument.as<double>());
    }
    if (numbers.size() < Least) return bad_arguments(call, fmt::format("at least {} numbers", Least));
    return {Compute(Numbers(numbers))};
}

std::uint32_t low_32_bits(double number) {
    return static_cast<std::uint32_t>(exact_whole(std::trunc(number)).value_or(0));
}

template <class Combine, std::uint32_t Start>
double fold_bits(Numbers numbers) {
    std::uint32_t bits = Start;
    for (const double number : numbers) bits = Combine{}(bits, low_32_bits(number));
    return bits;
}

double shifted_left(double number, double count) {
    if (!(std::abs(count) < 32)) return 0;
    const auto places = static_cast<int>(count);
    return places >= 0 ? low_32_bits(number) << places : low_32_bits(number) >> -places;
}

double rotated_left(double number, double count) {
    const double places = low_32_bits(count) % 32;
    return shifted_left(number, places) + shifted_left(number, places - 32);
}

/// The field that starts at `numbers[at]`, and is as wide as the next number, or one bit.
std::uint32_t field_mask(Numbers numbers, std::size_t at) {
    const double width = numbers.size() > at + 1 ? numbers[at + 1] : 1;
    return low_32_bits(shifted_left(shifted_left(0xFFFF'FFFF, width - 32), numbers[at]));
}

double bits_not(Numbers numbers) { return ~low_32_bits(numbers[0]); }
double bits_left(Numbers numbers) { return shifted_left(numbers[0], numbers[1]); }
double bits_right(Numbers numbers) { return shifted_left(numbers[0], -numbers[1]); }
double bits_rotate_left(Numbers numbers) { return rotated_left(numbers[0], numbers[1]); }
double bits_rotate_right(Numbers numbers) { return rotated_left(numbers[0], -numbers[1]); }
double bits_extract(Numbers numbers) {
    return shifted_left(low_32_bits(numbers[0]) & field_mask(numbers, 1), -numbers[1]);
}
double bits_replace(Numbers numbers) {
    const std::uint32_t mask = field_mask(numbers, 2);
    return (low_32_bits(numbers[0]) & ~mask) | (low_32_bits(shifted_left(numbers[1], numbers[2])) & mask);
}

double math_floor(Numbers numbers) { return std::floor(numbers[0]); }
double math_ceil(Numbers numbers) { return std::ceil(numbers[0]); }
double math_round(Numbers numbers) { return std::round(numbers[0]); }
double math_abs(Numbers numbers) { return std::abs(numbers[0]); }
double math_sqrt(Numbers numbers) { return std::sqrt(numbers[0]); }
double math_pow(Numbers numbers) { return std::pow(numbers[0], numbers[1]); }
double math_min(Numbers numbers) { return std::ranges::min(numbers); }
double math_max(Numbers numbers) { return std::ranges::max(numbers); }
double math_deg(Numbers numbers) { return numbers[0] * 180 / std::numbers::pi; }

Vector new_vector(Numbers numbers) {
    Vector vector{};
    std::copy_n(numbers.begin(), std::min(numbers.size(), vector.size()), vector.begin());
    return vector;
}

Value to_number(const Call& call) {
    const std::span<const Value> given = call.arguments;
    if (given.size() == 1 && given[0].as<double>()) return given[0];
    const Text* text = given.empty() ? nullptr : given[0].as<Text>();
    std::optional<double> number;
    if (text && (*text)->size() <= key_bytes_max) {
        const double* base = given.size() > 1 ? given[1].as<double>() : nullptr;
        if (given.size() == 1) number = numeral(**text);
        if (base && *base >= 2 && *base <= 36) number = whole_numeral(**text, static_cast<int>(*base));
    }
    return number ? Value{*number} : bad_arguments(call, "a string of digits, and perhaps their base");
}

Table* table_argument(const Call& call, std::size_t position) {
    return position < call.arguments.size() ? call.arguments[position].table() : nullptr;
}

Value first_argument(const Call& call) { return call.arguments.empty() ? Value{} : call.arguments[0]; }

Value clone_table(const Call& call) {
    const Table* original = table_argument(call, 0);
    if (!original) return bad_arguments(call, "a table");
    Table& copy = call.heap.new_table(call.at);
    for (const Field& field : original->fields()) call.heap.set(copy, field);
    copy.set_metatable(original->metatable());
    return {&copy};
}

Value set_metatable(const Call& call) {
    if (!table_argument(call, 0) || !table_argument(call, 1)) return bad_arguments(call, "two tables");
    table_argument(call, 0)->set_metatable(table_argument(call, 1));
    return call.arguments[0];
}

Value require_module(const Call& call) {
    return unknown(call.at, "it comes from require, and other modules are never loaded");
}

Value do_nothing(const Call& /*call*/) { return {}; }

std::vector<std::pair<std::string_view, Value>> library_values() {
    return {
        {"Vector3.new", {of_numbers<0, new_vector>}},
        {"Vector3.one", {Vector{1, 1, 1}}},
        {"Vector3.xAxis", {Vector{1, 0, 0}}},
        {"Vector3.yAxis", {Vector{0, 1, 0}}},
        {"Vector3.zAxis", {Vector{0, 0, 1}}},
        {"Vector3.zero", {Vector{}}},
        {"assert", {first_argument}},
        {"bit32.band", {of_numbers<0, fold_bits<std::bit_and<>, 0xFFFF'FFFF>>}},
        {"bit32.bnot", {of_numbers<1, bits_not>}},
        {"bit32.bor", {of_numbers<0, fold_bits<std::bit_or<>, 0>>}},
        {"bit32.bxor", {of_numbers<0, fold_bits<std::bit_xor<>, 0>>}},
        {"bit32.extract", {of_numbers<2, bits_extract>}},
        {"bit32.lrotate", {of_numbers<2, bits_rotate_left>}},
        {"bit32.lshift", {of_numbers<2, bits_left>}},
        {"bit32.replace", {of_numbers<3, bits_replace>}},
        {"bit32.rrotate", {of_numbers<2, bits_rotate_right>}},
        {"bit32.rshift", {of_numbers<2, bits_right>}},
        {"math.abs", {of_numbers<1, math_abs>}},
        {"math.ceil", {of_numbers<1, math_ceil>}},
        {"math.deg", {of_numbers<1, math_deg>}},
        {"math.floor", {of_numbers<1, math_floor>}},
        {"math.max", {of_numbers<1, math_max>}},
        {"math.min", {of_numbers<1, math_min>}},
        {"math.pi", {std::numbers::pi}},
        {"math.pow", {of_numbers<2, math_pow>}},
        {"math.round", {of_numbers<1, math_round>}},
        {"math.sqrt", {of_numbers<1, math_sqrt>}},
        {"print", {do_nothing}},
        {"require", {require_module}},
        {"setmetatable", {set_metatable}},
        {"table.clone", {clone_table}},
        {"table.freeze", {first_argument}},
        {"tonumber", {to_number}},
        {"vector.create", {of_numbers<0, new_vector>}},
        {"vector.zero", {Vector{}}},
        {"warn", {do_nothing}},
    };
}

}  // namespace

Table& make_library(Heap& heap) {
    Table& globals = heap.new_table({});
    for (auto [name, value] : library_values()) {
        Table* holder = &globals;
        if (const std::size_t dot = name.find('.'); dot != std::string_view::npos) {
            const std::string library(name.substr(0, dot));
            if (!globals.find(library)) heap.set(globals, {text_value(library), {&heap.new_table({})}});
            holder = globals.find(library)->value.table();
            name.remove_prefix(dot + 1);
        }
        heap.set(*holder, {text_value(std::string(name)), value});
        holder->mark_partial();
    }
    return globals;
}

}  // namespace stockade::lua
