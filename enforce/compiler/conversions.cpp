#include "enforce/compiler/conversions.hpp"

#include <algorithm>

namespace stockade::enforce {
namespace {

bool is_an_int(const Type& type) { return type.kind == Kind::integer && type.name != "bool"; }

/// Whether they are instances of one template. `array` alone leaves its element open, and so fits any array.
bool are_like_instances(Program& program, const Type& given, const Type& wanted) {
    if (given.arguments.empty() || !given.shares_declaration_with(wanted)) return false;
    return std::ranges::equal(given.arguments, wanted.arguments, [&](const Type* one, const Type* other) {
        return is_same_type(one, other) || one == program.builtin.unknown || other == program.builtin.unknown ||
               (one->kind == other->kind && one->kind != Kind::object);
    });
}

bool descends_from(Program& program, const Type& given, const Type& wanted) {
    for (const Type* at = &given; at != nullptr; at = at->parent) {
        if (at == &wanted || are_like_instances(program, *at, wanted)) return true;
    }
    return false;
}

Fit fit_of_classes(Program& program, Type& given, Type& wanted) {
    if (&given == program.builtin.null || &wanted == program.builtin.object) return Fit::fits;
    if (program.complete(given).is_partial || program.complete(wanted).is_partial) return Fit::fits;
    // The engine counts references to most classes, and so takes them for Managed, whatever parent they name.
    if (descends_from(program, given, wanted) || wanted.name == "Managed") return Fit::fits;
    return given.name == "Managed" || descends_from(program, wanted, given) ? Fit::downcast : Fit::none;
}

bool is_loose(const Type& type) { return type.kind == Kind::any || type.kind == Kind::function || type.is_handle; }

// Shipped scripts pass a vector for an array of them, and any array for one of `void`.
bool mixes_array_and_value(const Type& array, const Type& other) {
    const bool is_plain = is_number(other) || other.kind == Kind::string;
    return array.container == Container::fixed_array && array.element->kind != Kind::any && is_plain;
}

bool computes(Name sign) { return sign >= "+"_w && sign <= "%"_w; }

bool takes_number_and(Name sign, const Code& number, const Type& other, bool is_number_first) {
    switch (other.kind) {
        case Kind::string: return sign == "+"_w && !is_number_first;
        case Kind::vector: return sign == "*"_w;
        case Kind::object: return !computes(sign) && number.op != Op::constant;
        default: return true;
    }
}

}  // namespace

bool is_same_type(const Type* one, const Type* other) { return one == other || (is_an_int(*one) && is_an_int(*other)); }

bool has_same_parameters(const Function& one, const Function& other) {
    return std::ranges::equal(one.parameters, other.parameters, is_same_type, &Parameter::type, &Parameter::type);
}

Fit fit_of(Program& program, Type& given, Type& wanted) {
    if (&given == &wanted || is_loose(given) || is_loose(wanted)) return Fit::fits;
    const auto fits_if = [](bool condition) { return condition ? Fit::fits : Fit::none; };
    const bool is_a_truth =
        &wanted == program.builtin.boolean && (given.kind == Kind::object || given.kind == Kind::type);
    if (is_a_truth) return Fit::fits;
    if (given.container == Container::fixed_array || wanted.container == Container::fixed_array)
        return fits_if(!mixes_array_and_value(given, wanted) && !mixes_array_and_value(wanted, given));
    switch (wanted.kind) {
        case Kind::integer:
        case Kind::real: return fits_if(is_number(given));
        case Kind::string: return fits_if(given.kind == Kind::string);
        case Kind::vector:  // the game's own scripts store a computed float in one
            return fits_if(given.kind == Kind::vector || given.kind == Kind::string || given.kind == Kind::real);
        case Kind::type: return fits_if(given.kind == Kind::type);
        default: break;
    }
    if (given.kind == Kind::object) return fit_of_classes(program, given, wanted);
    return fits_if(given.kind == Kind::type && &wanted == program.builtin.object);
}

Fit fit_of(Program& program, const Code& value, Type& wanted) {
    const bool is_constant =
        value.op == Op::constant || (value.op == Op::global && value.variable->origin.node->has(modifier::is_const));
    // Only the compiler reads a string as a vector, and so only a constant one.
    if (wanted.kind == Kind::vector && value.type->kind == (is_constant ? Kind::real : Kind::string)) return Fit::none;
    return fit_of(program, *value.type, wanted);
}

bool takes_operands(Name sign, const Code& left, const Code& right) {
    const Type& first = *left.type;
    const Type& second = *right.type;
    if (sign == "&&"_w || sign == "||"_w || is_loose(first) || is_loose(second)) return true;
    if (sign == "%"_w && (first.kind == Kind::real || second.kind == Kind::real)) return false;
    if (is_number(first)) return takes_number_and(sign, left, second, true);
    if (is_number(second)) return takes_number_and(sign, right, first, false);
    return first.kind != Kind::string || second.kind != Kind::string || sign == "+"_w || !computes(sign);
}

}  // namespace stockade::enforce
