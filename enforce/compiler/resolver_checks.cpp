// What the game refuses in a body whose names are all declared. These only report: the code is made all the same, so
// that play can go on past the mistake.
#include <algorithm>
#include <optional>
#include <ranges>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "enforce/compiler/conversions.hpp"
#include "enforce/compiler/declaration_checks.hpp"
#include "enforce/compiler/resolver.hpp"

namespace stockade::enforce {
namespace {

constexpr std::int32_t array_size_max = 65'535;

/// The game looks for a `return` in blocks and in the branches of an `if`, and not in a loop or a switch.
/// Recurses as deep as the tree is high, which the parser limits.
bool always_returns(const Node* statement) {
    if (statement == nullptr) return false;
    switch (statement->kind) {
        case Node::Kind::jump: return statement->name == "return"_w;
        case Node::Kind::block: return std::ranges::any_of(statement->children, always_returns);
        case Node::Kind::if_else: return std::ranges::all_of(statement->children.subspan(1), always_returns);
        default: return false;
    }
}

/// The value of a literal, or of a constant that is set from one.
std::optional<std::int32_t> known_integer(const Code& code) {
    if (code.op == Op::constant && code.constant.kind == Kind::integer) return code.constant.integer();
    if (code.variable == nullptr || !code.variable->origin.node->has(modifier::is_const)) return std::nullopt;
    const Node* const value = code.variable->origin.node->children[0];
    if (value == nullptr || value->kind != Node::Kind::integer || code.type->kind != Kind::integer) return std::nullopt;
    return static_cast<std::int32_t>(value->bits);
}

std::string how_to_convert(const Type& given, const Type& wanted) {
    if (wanted.kind == Kind::string) return given.name == "null" ? R"(write "")" : "call ToString() on it";
    if (given.kind == Kind::string && is_number(wanted)) return "call ToInt() or ToFloat() on it";
    if (given.kind == Kind::string && wanted.kind == Kind::vector) return "call ToVector() on it";
    return fmt::format("give it a value of the type {}", wanted.name);
}

bool are_kin(const Type& one, const Type& other) {
    return one.shares_declaration_with(other) || one.is_partial || other.is_partial || one.is_a(other) ||
           other.is_a(one);
}

bool descends_from_a_template(const Type* type) {
    while (type != nullptr && type->arguments.empty()) type = type->parent;
    return type != nullptr;
}

}  // namespace

void Resolver::report(std::string cause, std::string fix, Problem::Kind kind) {
    program_.report({function_.origin.script, line_, std::move(cause), std::move(fix), kind});
}

const Node* Resolver::declaration_of(const Code& place) const {
    if (place.variable != nullptr) return place.variable->origin.node;
    return place.op == Op::local && place.index < slots_.size() ? slots_[place.index] : nullptr;
}

void Resolver::check_fit(const Code& value, Type& wanted, std::string_view role, Name name) {
    if (wanted.kind == Kind::any) return;
    const auto refuse_as = [&](std::string_view given, std::string fix) {
        report(fmt::format("{} cannot be converted to {}, the type of {}{}", given, wanted.name, role, spelled(name)),
               std::move(fix));
    };
    if (value.op == Op::list) {
        Type* const element = wanted.kind == Kind::vector ? program_.builtin.real : program_.complete(wanted).element;
        if (element != nullptr && wanted.key == nullptr) {
            for (const Code* each : value.operands) check_fit(*each, *element, "an element of ", name);
        } else if (!wanted.is_partial) {
            refuse_as("a list in braces", "only an array or a vector is made from one");
        }
    } else if (value.op == Op::constant && value.sign == "this"_w) {
        report("this is used in a static method", "remove static, or pass the object as a parameter");
    } else if (gives_nothing(value)) {
        refuse_as("void", fmt::format("{} returns nothing: call it by itself", program_.name_of(*value.function)));
    } else if (const Fit fit = fit_of(program_, value, wanted); fit == Fit::none) {
        refuse_as(value.type->name, how_to_convert(*value.type, wanted));
    } else if (fit == Fit::downcast) {
        report(fmt::format("{} is not cast to its subclass {}, the type of {}{}", value.type->name, wanted.name, role,
                           spelled(name)),
               fmt::format("write {}.Cast() around it", wanted.name), Problem::Kind::only_in_diag);
    }
}

bool Resolver::gives_nothing(const Code& value) const {
    const bool is_a_call = value.op == Op::call || value.op == Op::virtual_call || value.op == Op::value_call;
    return is_a_call && value.type == program_.builtin.any;
}

Code* Resolver::condition(const Node& node) {
    Code* const test = expression(node);
    if (gives_nothing(*test)) {
        report(fmt::format("{} returns nothing, and is used as a condition", program_.name_of(*test->function)),
               "call it by itself, or make it return a bool");
    }
    return test;
}

void Resolver::check_operands(Name sign, const Code& left, const Code& right) {
    if (!takes_operands(sign, left, right)) {
        const char* fix = "convert one of the two";
        if (left.type->kind == Kind::vector && sign == "/"_w) fix = "multiply it by 1 / x";
        if (right.type->kind == Kind::string)
            fix = sign == "+"_w ? R"(start with a string, as in "" + 1)" : "use the methods of string";
        if (sign == "%"_w) fix = "call Math.ModFloat, or convert both to int";
        if (left.type->kind == Kind::object) fix = "compare an object with null";
        report(fmt::format("there is no {} for {} and {}", spelled(sign), left.type->name, right.type->name), fix);
    }
    const bool divides = sign == "/"_w || sign == "%"_w;
    if (divides && left.op == Op::constant && right.op == Op::constant && known_integer(left) &&
        known_integer(right) == 0)
        report("a constant is divided by zero, which crashes the game's compiler", "mend the divisor",
               Problem::Kind::mistake);
}

void Resolver::check_writable(const Code& target, Problem::Kind kind) {
    const Node* const declaration = declaration_of(target);
    if (declaration == nullptr || !declaration->has(modifier::is_const)) return;
    report(fmt::format("{} is const, and cannot be changed", spelled(declaration->name)),
           "remove const from its declaration, or change a copy", kind);
}

// An index into a class is a call of its `Get`, whose result is only a copy.
void Resolver::check_update(const Node& written, const Code& target, std::string_view sign) {
    if (written.kind != Node::Kind::index || target.function == nullptr) return;
    report(fmt::format("{} does not work on an element of {}", sign, target.function->owner->name),
           "write it out, as in a[i] = a[i] + 1", Problem::Kind::mistake);
}

void Resolver::check_argument(const Code& argument, const Parameter& parameter) {
    if (!parameter.is_out) return check_fit(argument, *parameter.type, "the parameter ", parameter.node->name);
    if (argument.type == program_.builtin.null) return;  // for a result that is not wanted
    check_writable(argument, Problem::Kind::mismatch);
    if (argument.op == Op::constant && argument.type->kind != Kind::object) {
        report(fmt::format("a literal is given for the out parameter {}", spelled(parameter.node->name)),
               "pass a variable");
    }
    if (fit_of(program_, *parameter.type, *argument.type) == Fit::none)
        check_fit(argument, *parameter.type, "the parameter ", parameter.node->name);
}

// A protected variable asks for kinship with the class that declares it, and a method with the class it is called on.
void Resolver::check_access(const Origin& member, const Type* declarer, const Owner& receiver) {
    const Node& node = *member.node;
    if (declarer == nullptr) {
        if (const std::optional<Module> module = member.script->module)
            program_.require_known(spelled(node.name), *module, function_.owner, *function_.origin.script, line_);
        return;
    }
    if (!node.has(modifier::is_private | modifier::is_protected)) return;
    const Type* const user = function_.owner;
    const bool is_private = node.has(modifier::is_private);
    if (user != nullptr && is_private) {
        if (user->shares_declaration_with(*declarer)) return;
        const bool is_own = receiver.value == nullptr || receiver.value->is_this();
        if (is_own && user->is_a(*declarer) && descends_from_a_template(user)) return;
    } else if (user != nullptr && are_kin(*user, node.kind == Node::Kind::function ? *receiver.type : *declarer)) {
        return;
    }
    report(fmt::format("{}.{} is {}", declarer->name, spelled(node.name), is_private ? "private" : "protected"),
           fmt::format("reach it through a public method, which a modded class {} can add", declarer->name));
}

void Resolver::check_has_object(const Origin& member, const Type& declarer) {
    if (!function_.is_static && (function_.owner->is_a(declarer) || function_.owner->is_partial)) return;
    report(fmt::format("{}.{} is not static, and is used with no object", declarer.name, spelled(member.node->name)),
           "use it on an object, or declare it static");
}

void Resolver::check_cast(const Code& value, Type& target) {
    if (target.kind != Kind::object && target.kind != Kind::any) {
        report(fmt::format("{} is no class, and has no Cast", target.name),
               fmt::format("write ({}) before the value", target.name), Problem::Kind::mistake);
    } else if (value.type->kind == Kind::object && fit_of(program_, *value.type, target) == Fit::none) {
        report(fmt::format("{} is cast to {}, and neither inherits from the other", value.type->name, target.name),
               "cast another value, or to another class");
    }
}

// A local lives to the end of its function, so two blocks cannot each have one of a name.
void Resolver::check_local(const Node& variable, const Type& type) {
    check_variable(program_, {&variable, function_.origin.script}, type);
    const Variable* outer = program_.find_variable(function_.owner, variable.name);
    if (outer == nullptr) outer = program_.find_variable(nullptr, variable.name);
    const bool is_own_or_global = outer != nullptr && (outer->owner == nullptr || outer->owner == function_.owner);
    if (is_own_or_global && outer->is_static && outer->origin.script->module <= function_.origin.script->module) {
        report(fmt::format("the variable {} has the name of a {}", spelled(variable.name),
                           outer->owner == nullptr ? "global" : "static member"),
               "rename it");
    }
    const auto earlier = std::ranges::find(locals_, variable.name, &Local::name);
    // A mod that runs declares one of its `out` parameters again.
    if (earlier == locals_.end() || earlier->declaration->has(modifier::is_out)) return;
    report(fmt::format("the variable {} is declared twice in one function", spelled(variable.name)),
           fmt::format("rename it, or use the one of line {}, which lasts to the end of the function",
                       earlier->declaration->line),
           Problem::Kind::mistake);
}

void Resolver::check_array(const Node& variable, const Code& array) {
    const auto refuse_array = [&](std::string_view cause, const char* fix) {
        report(fmt::format("the array {} {}", spelled(variable.name), cause), fix, Problem::Kind::mistake);
    };
    for (const Code* size : array.operands.subspan(1)) {
        if (size == nullptr) continue;
        const Node* const named = declaration_of(*size);
        if (size->function != nullptr || (named != nullptr && !named->has(modifier::is_const)))
            refuse_array("has a size that is no constant", "write a number or a const, or use array<>");
        const std::optional<std::int32_t> count = known_integer(*size);
        if (count && (*count < 1 || *count > array_size_max))
            refuse_array(fmt::format("has the size {}, outside 1 to {}", *count, array_size_max), "use array<>");
    }
    const Code* const values = array.operands[0];
    if (array.operands.size() != 2 || array.operands[1] == nullptr || values == nullptr || values->op != Op::list)
        return;
    const std::optional<std::int32_t> count = known_integer(*array.operands[1]);
    if (count && std::cmp_greater(values->operands.size(), *count))
        refuse_array(fmt::format("holds {}, and is given {} values", *count, values->operands.size()),
                     "make it larger");
}

void Resolver::check_index(const Code& element) {
    const Node* const array = element.op == Op::element ? declaration_of(*element.operands[0]) : nullptr;
    if (array == nullptr || array->children.size() != 2 || element.operands[1]->op != Op::constant) return;
    const Node* const size = array->children[1];
    const std::optional<std::int32_t> position = known_integer(*element.operands[1]);
    if (size == nullptr || size->kind != Node::Kind::integer || !position || std::cmp_less(*position, size->bits))
        return;
    report(
        fmt::format("the index {} is past the end of {}, which holds {}", *position, spelled(array->name), size->bits),
        "count from 0, or make the array larger");
}

void Resolver::check_returns(const Node& body) {
    if (function_.result->kind == Kind::any || body.children.empty() || always_returns(&body)) return;
    report(
        fmt::format("{} returns {}, but can end with no return", program_.name_of(function_), function_.result->name),
        "add a return as its last statement; one inside a loop or a switch does not count", Problem::Kind::mistake);
}

// An override keeps the result type of the first method of its kind, whatever narrower class it writes.
void Resolver::check_return(const Code* value) {
    const Function* first = &function_;
    while (first->overridden != nullptr && first->overridden->result->kind == Kind::object &&
           first->result->kind == Kind::object)
        first = first->overridden;
    const bool is_void = function_.result == program_.builtin.any;
    if (value == nullptr && function_.result->kind != Kind::any) {
        report(fmt::format("{} returns {}, but this return has no value", program_.name_of(function_),
                           function_.result->name),
               "give it one", Problem::Kind::mistake);
    } else if (value != nullptr && is_void && value->type->kind != Kind::any) {
        report(fmt::format("{} is void, but returns a value", program_.name_of(function_)),
               "remove the value, or declare the function's result", Problem::Kind::mistake);
    } else if (value != nullptr) {
        check_fit(*value, *first->result, "the result of ", function_.name);
    }
}

}  // namespace stockade::enforce
