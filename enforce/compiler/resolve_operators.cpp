// Operators, assignment and the conversions between types.
#include <algorithm>
#include <string_view>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "enforce/compiler/conversions.hpp"
#include "enforce/compiler/resolver.hpp"

namespace stockade::enforce {
namespace {

bool is_arithmetic(Name sign) { return sign >= "+"_w && sign <= "/"_w; }

bool spells_a_vector(std::string_view text) {
    return text.find_first_not_of("0123456789.-+e ") == std::string_view::npos &&
           text.find_first_of("0123456789") != std::string_view::npos && std::ranges::count(text, ' ') >= 2;
}

/// `a * b` on two vectors, or that times a number. Recurses as deep as the tree is high, which the parser limits.
bool may_be_a_cross_product(const Code& code) {
    if (code.sign != "*"_w) return false;
    return code.op == Op::vector_operation ||
           (code.op == Op::real_operation && may_be_a_cross_product(*code.operands[0]));
}

bool is_arithmetic_on_numbers(const Code& code) {
    return (code.op == Op::integer_operation || code.op == Op::real_operation) && is_arithmetic(code.sign);
}

bool divides_integers(const Code& code) {
    if (!is_arithmetic_on_numbers(code)) return false;
    return (code.op == Op::integer_operation && code.sign == "/"_w) || divides_integers(*code.operands[0]) ||
           divides_integers(*code.operands[1]);
}

/// `container[position]`, which is a call of its `Get`.
bool is_indexing(const Code& code) {
    return code.function != nullptr && code.function->name == "Get"_w && code.operands.size() == 2 &&
           code.operands[0] != nullptr;
}

}  // namespace

Code* Resolver::expression(const Node& node) {
    const auto& builtin = program_.builtin;
    const std::span<const Node* const> parts = node.children;
    line_ = node.line;
    switch (node.kind) {
        case Node::Kind::integer: return constant({Kind::integer, {}, node.bits}, builtin.integer);
        case Node::Kind::real: return constant({Kind::real, {}, node.bits}, builtin.real);
        case Node::Kind::string: return constant(Value::of(node.name), builtin.string);
        case Node::Kind::type: return type_value(type_named(node));
        case Node::Kind::name: return name(node);
        case Node::Kind::member: return member(node);
        case Node::Kind::call: return call(node);
        case Node::Kind::creation: return creation(*node.type, parts);
        case Node::Kind::list: return list(node);
        case Node::Kind::assignment: return assignment(node);
        case Node::Kind::prefix:
        case Node::Kind::postfix: return unary(node);
        case Node::Kind::conversion: return conversion(node);
        default: return operation(node);
    }
}

// The game has no type called double, but takes a conversion to it.
Code* Resolver::conversion(const Node& node) {
    const Node& value = *node.children[0];
    Type* const type = node.type->name == "double"_w ? program_.builtin.real : type_named(*node.type);
    if (value.kind == Node::Kind::list) return convert(list(value), type);
    if (type->kind == Kind::object) return cast(type, "Cast"_w, node.children);
    return make({.op = Op::conversion, .type = type}, {expression(value)});
}

Code* Resolver::operation(const Node& node) {
    STOCKADE_ASSERT(node.kind == Node::Kind::index || node.kind == Node::Kind::binary);
    Codes sides = values(node.children);
    if (node.kind == Node::Kind::index) {
        Code* const element = index(sides[0], sides[1]);
        if (&node != unread_element_) check_index(*element);
        return element;
    }
    // A literal such as "0 1 0" is a vector, wherever that makes sense.
    const bool meets_a_vector = node.name == "*"_w || sides[1]->type->kind == Kind::vector;
    if (meets_a_vector && node.children[0]->kind == Node::Kind::string &&
        spells_a_vector(spelled(node.children[0]->name)))
        sides[0] = convert(sides[0], program_.builtin.vector);
    settle_operands(node.name, sides);
    return binary(node.name, sides[0], sides[1]);
}

// A product of two vectors that is added to a vector is their cross product.
void Resolver::settle_operands(Name sign, Codes& sides) {
    const auto is_a_vector = [](const Code* side) { return side->type->kind == Kind::vector; };
    if ((sign == "+"_w || sign == "-"_w) && std::ranges::any_of(sides, is_a_vector)) {
        for (Code*& side : sides) {
            if (may_be_a_cross_product(*side)) side = convert(side, program_.builtin.vector);
        }
    }
    check_operands(sign, *sides[0], *sides[1]);
}

// Until it meets its target, a list is taken for an array of what its first element is.
Code* Resolver::list(const Node& node) {
    const Codes elements = values(node.children);
    Type* const element = elements.empty() ? program_.builtin.unknown : elements.front()->type;
    Type* const generic = program_.find_type("array"_w);
    Type* const type = generic == nullptr ? nullptr : program_.instance_of(*generic, {element});
    return make({.op = Op::list, .type = type != nullptr ? type : program_.fixed_array_of(element)}, elements);
}

Code* Resolver::convert(Code* value, Type* target) {
    if (value->op == Op::list && (target->kind == Kind::vector || program_.complete(*target).element != nullptr)) {
        Type* const element = target->kind == Kind::vector ? program_.builtin.real : target->element;
        Codes elements;
        for (Code* each : value->operands) elements.push_back(convert(each, element));
        return make({.op = Op::list, .type = target}, elements);
    }
    // Arithmetic is done in the type that is wanted of it, so `float share = 1 / 2` keeps its fraction.
    if (target->kind == Kind::real && divides_integers(*value)) {
        return make({.op = Op::real_operation, .line = value->line, .sign = value->sign, .type = target},
                    {convert(value->operands[0], target), convert(value->operands[1], target)});
    }
    const Kind from = value->type->kind;
    if (from == target->kind || target->kind == Kind::any) return value;
    // Two vectors multiply to their dot product, or to their cross product where a vector is wanted.
    if (target->kind == Kind::vector && may_be_a_cross_product(*value)) {
        Code* const left = value->op == Op::real_operation ? convert(value->operands[0], target) : value->operands[0];
        return make({.op = Op::vector_operation, .sign = value->sign, .type = target}, {left, value->operands[1]});
    }
    if (value->op == Op::constant && from == Kind::integer && target->kind == Kind::real) {
        return constant(Value::of(value->constant.real()), target);
    }
    return make({.op = Op::conversion, .type = target}, {value});
}

Code* Resolver::index(Code* owner, Code* position) {
    Type& type = program_.complete(*owner->type);
    if (type.kind == Kind::vector) return make({.op = Op::component, .type = program_.builtin.real}, {owner, position});
    if (type.container == Container::fixed_array) {
        return make({.op = Op::element, .type = type.element}, {owner, position});
    }
    const std::vector<Function*> getters = program_.find_functions(&type, "Get"_w);
    if (!getters.empty()) return invoke(getters, {&type, owner}, {position});
    // Some natives return an array under the type of its element.
    return unresolved();
}

Code* Resolver::assign(Code* target, Code* value) {
    if (target->is_place()) {
        value = convert(value, target->type);
        if (const Variable* const variable = target->variable)
            declare_ownership(*value, *variable->type, *variable->origin.node, variable->owner);
        return make({.op = Op::assign, .type = target->type}, {target, value});
    }
    if (target->op == Op::component) {
        return make({.op = Op::assign_component, .type = target->type},
                    {target->operands[0], target->operands[1], convert(value, target->type)});
    }
    if (is_indexing(*target)) {
        Code* const container = target->operands[0];
        const std::vector<Function*> setters = program_.find_functions(container->type, "Set"_w);
        if (!setters.empty()) return invoke(setters, {container->type, container}, {target->operands[1], value});
    }
    return make({.op = Op::post_update, .type = value->type}, {value, target});
}

Code* Resolver::spill_to_local(Code* value, Codes& effects) {
    Code* const local = add_local(nullptr, value->type);
    local->function = value->function;  // for the message if it is null
    effects.push_back(make({.op = Op::assign, .type = value->type}, {local, value}));
    return local;
}

Code* Resolver::hoist_side_effects(Code* target, Codes& effects) {
    if (!target->is_place() && target->op != Op::component && !is_indexing(*target))
        return spill_to_local(target, effects);
    Codes operands;
    for (Code* each : target->operands) {
        if (each->op == Op::constant) {
            operands.push_back(each);
        } else {
            operands.push_back(each->is_place() ? hoist_side_effects(each, effects) : spill_to_local(each, effects));
        }
    }
    return make(*target, operands);
}

// The target is both read and written, but what it calls or changes on the way, as in `counts[Next()]++`, runs once.
Code* Resolver::update(Code* target, Name sign, Code* amount, bool gives_old_value) {
    if (!has_frame_) return unresolved();
    Codes steps;
    target = hoist_side_effects(target, steps);
    Code* const change = assign(target, binary(sign, target, amount));
    steps.push_back(gives_old_value ? make({.op = Op::post_update, .type = target->type}, {target, change}) : change);
    return steps.size() == 1 ? steps.front() : make({.op = Op::sequence, .type = steps.back()->type}, steps);
}

Code* Resolver::assignment(const Node& node) {
    if (node.children[1]->kind == Node::Kind::list) unread_element_ = node.children[0];
    Codes sides = values(node.children);
    // `corners[3] = {a, b, c}` repeats the declaration, and fills the whole array.
    const bool takes_a_list =
        sides[0]->type->kind == Kind::vector || program_.complete(*sides[0]->type).element != nullptr;
    if (sides[0]->op == Op::element && sides[1]->op == Op::list && !takes_a_list)
        return assign(sides[0]->operands[0], sides[1]);
    check_writable(*sides[0], Problem::Kind::mismatch);
    const Node* const named = node.children[0];
    if (node.name == ""_w) {
        // Storing through an index calls `Set`, which checks its own argument.
        if (named->kind != Node::Kind::index) check_fit(*sides[1], *sides[0]->type, "", named->name);
        if (sides[0]->op == Op::element || sides[0]->op == Op::component)
            check_fit(*sides[1], *sides[0]->type, "an element of ", named->children[0]->name);
        return assign(sides[0], sides[1]);
    }
    // A string takes a number after `+`, but not after `+=`.
    if (node.name == "+"_w && sides[0]->type->kind == Kind::string && is_number(*sides[1]->type))
        check_fit(*sides[1], *sides[0]->type, "", named->name);
    check_update(*named, *sides[0], fmt::format("{}=", spelled(node.name)));
    settle_operands(node.name, sides);
    return update(sides[0], node.name, sides[1], false);
}

Code* Resolver::unary(const Node& node) {
    Code* const operand = node.name == "!"_w ? condition(*node.children[0]) : expression(*node.children[0]);
    const auto number = [&](std::int32_t value) { return constant(Value::of(value), program_.builtin.integer); };
    switch (node.name) {
        case "!"_w: return make({.op = Op::negation, .type = program_.builtin.boolean}, {operand});
        case "+"_w: return operand;
        case "~"_w: return binary("^"_w, operand, number(-1));
        case "-"_w: return binary("*"_w, operand, number(-1));
        default: break;
    }
    check_writable(*operand, Problem::Kind::only_logged);
    check_update(*node.children[0], *operand, spelled(node.name));
    return update(operand, node.name == "++"_w ? "+"_w : "-"_w, number(1), node.kind == Node::Kind::postfix);
}

Code* Resolver::join(Code* left, Code* right) {
    return make({.op = Op::join, .type = program_.builtin.string}, {left, right});
}

Code* Resolver::binary(Name sign, Code* left, Code* right) {
    const auto& builtin = program_.builtin;
    const auto either_is = [&](Kind kind) { return left->type->kind == kind || right->type->kind == kind; };
    const auto operation = [&](Op op, Type* result) {
        return make({.op = op, .sign = sign, .type = is_ordering(sign) ? builtin.boolean : result}, {left, right});
    };
    if (sign == "&&"_w) return operation(Op::logical_and, builtin.boolean);
    if (sign == "||"_w) return operation(Op::logical_or, builtin.boolean);
    if (sign == "+"_w && left->type->kind != Kind::vector && either_is(Kind::string)) return join(left, right);
    if (either_is(Kind::vector)) {
        if (left->type->kind == Kind::string) left = convert(left, builtin.vector);
        if (right->type->kind == Kind::string || right->op == Op::list) right = convert(right, builtin.vector);
    }
    if (sign == "=="_w) return operation(Op::equal, builtin.boolean);
    if (sign == "!="_w) return make({.op = Op::negation, .type = builtin.boolean}, {binary("=="_w, left, right)});
    if (either_is(Kind::vector)) {
        const bool is_dot_product = sign == "*"_w && left->type->kind == right->type->kind;
        return operation(Op::vector_operation, is_dot_product ? builtin.real : builtin.vector);
    }
    if (either_is(Kind::string)) return operation(Op::string_comparison, builtin.unknown);
    if (either_is(Kind::real) && (is_arithmetic(sign) || is_ordering(sign))) {
        return operation(Op::real_operation, builtin.real);
    }
    return operation(Op::integer_operation, either_is(Kind::any) ? builtin.unknown : builtin.integer);
}

}  // namespace stockade::enforce
