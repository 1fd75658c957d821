// Truth, equality, text and conversions.
#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "enforce/vm/machine.hpp"

namespace stockade::enforce {
namespace {

constexpr std::size_t long_string_bytes = std::size_t{1} << 20;

Vector vector_in(std::string_view text) {
    Vector vector{};
    for (float& component : vector) {
        text.remove_prefix(std::min(text.find_first_not_of(" ,\t"), text.size()));
        text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), component).ptr - text.data());
    }
    return vector;
}

}  // namespace

// Very long strings cost far more, so that a loop that doubles one runs out of steps before it runs out of memory.
void Machine::charge_for_string(std::size_t length) {
    charge_overhead(length > long_string_bytes ? length : length / items_per_step);
    if (length > string_bytes_max || program.names.bytes() > all_strings_bytes_max) throw OutOfMemory();
}

Value Machine::string(std::string_view text) {
    charge_for_string(text.size());
    return Value::of(program.names.intern(text));
}

// Scripts build the same config paths over and over, a word at a time.
Name Machine::join(Name left, Name right) {
    if (right == ""_w) return left;
    if (left == ""_w) return right;
    charge_for_string(program.names[left].size() + program.names[right].size());
    const std::uint32_t hash =
        static_cast<std::uint32_t>(left) * 0x9E37'79B1U + static_cast<std::uint32_t>(right) * 0x85EB'CA6BU;
    Joined& known = joined_[(hash >> 16) & (joined_.size() - 1)];
    if (known.left != left || known.right != right) {
        known = {left, right, program.names.concatenate(left, right)};
    }
    return known.result;
}

Name Machine::lower_case(Name text) {
    if (const auto known = lowered_.find(text); known != lowered_.end()) return known->second;
    const Name lowered = string(to_lower(program.names[text])).string();
    return lowered_[text] = lowered;
}

Name Machine::to_text(const Value& value) {
    switch (value.kind) {
        case Kind::string: return value.string();
        case Kind::integer: return string(fmt::format_int(value.integer()).c_str()).string();
        case Kind::real: return string(fmt::format("{:g}", value.real())).string();
        case Kind::vector: return string(fmt::format("<{:f}>", fmt::join(value.vector(), ", "))).string();
        case Kind::type: return type_in(value) == nullptr ? ""_w : string(type_in(value)->name).string();
        case Kind::object: break;
        default: return ""_w;
    }
    const Object* const object = heap.find(value);
    return object == nullptr ? "NULL"_w : string(fmt::format("{}<{:x}>", object->type->name, value.first)).string();
}

Value Machine::convert(Value value, Kind kind) {
    if (value.kind == kind || kind == Kind::any) return value;
    Value result{kind};
    if (kind == Kind::integer) result = is_number(value.kind) ? Value::of(value.integer()) : Value::of(is_true(value));
    if (kind == Kind::real && is_number(value.kind)) result = Value::of(value.real());
    if (kind == Kind::string && value.kind != Kind::object) result = Value::of(to_text(value));
    if (kind == Kind::vector && value.kind == Kind::string) result = Value::of(vector_in(text(value)));
    return taints.mark(result, value.taint);
}

bool Machine::is_true(const Value& value) {
    switch (value.kind) {
        case Kind::object: return heap.find(value) != nullptr;
        case Kind::real: return value.real() != 0;
        case Kind::vector: return value.vector() != Vector{};
        default: return value.first != 0;
    }
}

bool Machine::are_equal(const Value& left, const Value& right) {
    if (left.kind == Kind::object && right.kind == Kind::object) return heap.find(left) == heap.find(right);
    if (left.kind == Kind::object || right.kind == Kind::object) return !is_true(left) && !is_true(right);
    if (left.kind == Kind::real || right.kind == Kind::real) return left.real() == right.real();
    if (left.kind == Kind::vector) return left.vector() == right.vector();
    return left.first == right.first && left.second == right.second;
}

Type* Machine::type_in(const Value& value) {
    STOCKADE_DEBUG_ASSERT(value.kind != Kind::type || value.first < program.types.size());
    return value.kind == Kind::type && value.first != 0 ? &program.complete(program.types[value.first]) : nullptr;
}

}  // namespace stockade::enforce
