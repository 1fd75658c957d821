// Calls: which overload is meant, and how it is reached.
#include <algorithm>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "enforce/compiler/resolver.hpp"

namespace stockade::enforce {
namespace {

constexpr int mismatch_distance = 1000;
constexpr int wrong_count_distance = 1'000'000;

bool is_number(const Type& type) { return type.kind == Kind::integer || type.kind == Kind::real; }

/// How far an argument is from a parameter's type; 0 if it is just that.
int distance_between(Program& program, const Code& argument, Type& parameter) {
    Type& given = *argument.type;
    if (&given == &parameter) return 0;
    if (given.kind == Kind::any || parameter.kind == Kind::any) return mismatch_distance / 2;
    if (is_number(given) && is_number(parameter)) return given.kind == parameter.kind ? 1 : 2;
    if (given.kind == Kind::string && parameter.kind == Kind::vector) return 3;
    if (given.kind != Kind::object || parameter.kind != Kind::object) return mismatch_distance;
    if (argument.op == Op::list)
        return program.complete(parameter).container == Container::none ? mismatch_distance : 1;
    if (&given == program.builtin.null) return 1;
    if (program.complete(given).is_a(parameter)) return static_cast<int>(given.depth - parameter.depth);
    return program.complete(parameter).is_a(given) ? mismatch_distance / 2 : mismatch_distance;
}

bool takes_count(const Function& function, std::size_t count) {
    if (count > function.parameters.size()) return false;
    return count == function.parameters.size() || function.parameters[count].node->children[0] != nullptr;
}

bool is_cast(Name function, std::size_t argument_count) {
    return (function == "Cast"_w && argument_count == 1) || (function == "CastTo"_w && argument_count == 2);
}

}  // namespace

Resolver::Codes Resolver::values(std::span<const Node* const> nodes) {
    const std::int32_t line = line_;
    Codes codes;
    for (const Node* node : nodes) codes.push_back(expression(*node));
    line_ = line;
    return codes;
}

Function* Resolver::choose_overload(const std::vector<Function*>& overloads, const Codes& arguments) {
    STOCKADE_ASSERT(!overloads.empty());
    if (overloads.size() == 1) return overloads.front();
    return *std::ranges::min_element(overloads, {}, [&](const Function* function) {
        if (!takes_count(*function, arguments.size())) return std::int64_t{wrong_count_distance};
        std::int64_t distance = 0;
        for (std::size_t at = 0; at < arguments.size(); ++at) {
            distance += distance_between(program_, *arguments[at], *function->parameters[at].type);
        }
        return distance;
    });
}

/// Converts the arguments and adds the defaults. Returns whether any is written back.
bool Resolver::prepare_arguments(Function& function, Codes& arguments) {
    program_.resolve_defaults(function);
    bool writes_back = false;
    for (std::size_t at = 0; at < function.parameters.size(); ++at) {
        const Parameter& parameter = function.parameters[at];
        if (at == arguments.size()) {
            // A native can tell how many arguments of any type it was given.
            if (parameter.default_value == nullptr || parameter.type->kind == Kind::any) break;
            arguments.push_back(parameter.default_value);
        } else if (parameter.is_out && arguments[at]->is_place()) {
            writes_back = true;
        } else {
            arguments[at] = convert(arguments[at], parameter.type);
        }
    }
    return writes_back;
}

Code* Resolver::invoke(const std::vector<Function*>& overloads, const Owner& receiver, Codes arguments) {
    Function& function = *choose_overload(overloads, arguments);
    if (!takes_count(function, arguments.size())) {
        if (receiver.type != nullptr && receiver.type->is_partial) return unresolved();
        return refuse(fmt::format("{} takes {}, and is given {}", program_.name_of(function),
                                  counted(function.parameters.size(), "argument"), arguments.size()),
                      "call it as this game version declares it", Problem::Kind::missing_name);
    }
    Code code{.op = Op::call, .type = function.result, .function = &function};
    code.writes_back = prepare_arguments(function, arguments);
    Code* object = function.is_static ? nullptr : receiver.value;
    if (object != nullptr && !receiver.is_super) {
        code.op = function.owner->kind == Kind::object ? Op::virtual_call : Op::value_call;
    }
    if (object == nullptr && !function.is_static) object = self();  // Parent.Method()
    arguments.insert(arguments.begin(), object);
    return make(code, arguments);
}

// Cast and CastTo are declared once, on Class, and take their type from where they are called.
Code* Resolver::cast(Type* target, Name name, std::span<const Node* const> arguments) {
    STOCKADE_ASSERT(is_cast(name, arguments.size()));
    const Codes given = values(arguments);
    Type* const type = name == "Cast"_w ? target : given[0]->type;
    Code* const result = type->kind == Kind::object
                             ? make({.op = Op::cast, .type = &program_.complete(*type)}, {given.back()})
                             : convert(given.back(), type);
    if (name == "Cast"_w) return result;
    Code* const stored = given[0]->is_place() ? assign(given[0], result) : result;
    const Code negation{.op = Op::negation, .type = program_.builtin.boolean};
    return make(negation, {make(negation, {stored})});
}

Code* Resolver::creation(Type* type, std::span<const Node* const> arguments) {
    Codes given = values(arguments);
    if (type->kind == Kind::any) return unresolved();
    if (type->kind != Kind::object) return given.empty() ? constant({type->kind}, type) : convert(given.front(), type);
    for (const Type* at = &program_.complete(*type); at != nullptr; at = at->parent) {
        if (at->constructors.empty()) continue;
        prepare_arguments(*at->constructors.back(), given);
        break;
    }
    return make({.op = Op::creation, .type = type}, given);
}

Code* Resolver::call_member(Owner receiver, Name name, std::span<const Node* const> arguments) {
    const auto& builtin = program_.builtin;
    if (is_cast(name, arguments.size())) return cast(receiver.type, name, arguments);
    std::vector<Function*> overloads =
        program_.find_functions(receiver.type, name, receiver.is_super ? function_.layer : UINT32_MAX);
    const bool needs_object = overloads.empty() || !overloads.front()->is_static;
    if (receiver.value == nullptr && needs_object && !program_.find_functions(builtin.type_name, name).empty()) {
        receiver = {builtin.type_name, type_value(receiver.type)};
        overloads = program_.find_functions(builtin.type_name, name);
    }
    if (overloads.empty() && receiver.type->kind == Kind::integer) {
        overloads = program_.find_functions(builtin.integer, name);
    }
    if (overloads.empty() && receiver.value != nullptr && receiver.value->op == Op::vector_operation) {
        receiver = {builtin.vector, convert(receiver.value, builtin.vector)};
        overloads = program_.find_functions(builtin.vector, name);
    }
    // Whether the game finds a global function through an object is unknown, so we do.
    if (overloads.empty()) overloads = program_.find_functions(nullptr, name);
    Codes given = values(arguments);
    if (name == "ToString"_w && given.empty() && receiver.value != nullptr && !receiver.is_super &&
        (overloads.empty() || overloads.front()->is_static || overloads.front()->owner == builtin.object)) {
        return join(constant(Value::of(""_w), builtin.string), receiver.value);
    }
    if (!overloads.empty()) return invoke(overloads, receiver, std::move(given));
    if (receiver.type->is_partial || receiver.type->kind == Kind::any) return unresolved();
    return refuse_missing(fmt::format("{}{} has no method {}", receiver.is_super ? "what comes before " : "",
                                      receiver.type->name, spelled(name)),
                          name, receiver.type);
}

Code* Resolver::call_unqualified(const Node& callee, std::span<const Node* const> arguments) {
    Type* const owner = function_.owner;
    if (is_cast(callee.name, arguments.size()))
        return cast(owner != nullptr ? owner : program_.builtin.object, callee.name, arguments);

    std::vector<Function*> overloads = program_.find_functions(owner, callee.name);
    if (owner != nullptr) {
        const std::vector<Function*> globals = program_.find_functions(nullptr, callee.name);
        const auto fits = [&](const Function* function) { return takes_count(*function, arguments.size()); };
        if (std::ranges::none_of(overloads, fits)) overloads.insert(overloads.end(), globals.begin(), globals.end());
    }
    if (!overloads.empty()) return invoke(overloads, {owner, self()}, values(arguments));
    if (program_.type_parameter(callee.name, owner) != nullptr || program_.find_type(callee.name) != nullptr) {
        return creation(type_named(callee), arguments);
    }
    values(arguments);
    // The engine declares Sleep by itself. It is for threads, which are not run.
    if ((owner != nullptr && owner->is_partial) || spelled(callee.name) == "Sleep") return unresolved();
    return refuse_missing(fmt::format("the function {} is not declared", spelled(callee.name)), callee.name);
}

Code* Resolver::call(const Node& node) {
    const Node& callee = *node.children[0];
    const std::span<const Node* const> arguments = node.children.subspan(1);
    if (callee.kind == Node::Kind::type) return creation(type_named(callee), arguments);
    if (callee.kind == Node::Kind::name) return call_unqualified(callee, arguments);
    if (callee.kind != Node::Kind::member)
        return refuse("this is no function", "call one by its name", Problem::Kind::mistake);
    const Owner receiver = owner(*callee.children[0]);
    line_ = callee.line;
    return call_member(receiver, callee.name, arguments);
}

}  // namespace stockade::enforce
