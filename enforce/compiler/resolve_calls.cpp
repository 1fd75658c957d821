// Calls: which overload is meant, and how it is reached.
#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "enforce/compiler/conversions.hpp"
#include "enforce/compiler/resolver.hpp"

namespace stockade::enforce {
namespace {

constexpr int mismatch_distance = 1000;
constexpr int refused_distance = 100'000;
constexpr int wrong_count_distance = 10'000'000;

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
    return count == function.parameters.size() || function.parameters[count].has_default();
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
            Type& wanted = *function->parameters[at].type;
            const bool is_refused =
                arguments[at]->op != Op::list && fit_of(program_, *arguments[at], wanted) == Fit::none;
            distance += is_refused ? refused_distance : distance_between(program_, *arguments[at], wanted);
        }
        return distance;
    });
}

bool Resolver::takes_arguments(const Function& function, std::size_t count) {
    if (takes_count(function, count)) return true;
    report(fmt::format("{} takes {}, and is given {}", program_.name_of(function),
                       counted(function.parameters.size(), "argument"), count),
           "call it as this game version declares it", Problem::Kind::missing_name);
    return false;
}

/// Converts the arguments and adds the defaults. Returns whether any is written back.
bool Resolver::prepare_arguments(Function& function, Codes& arguments) {
    program_.resolve_defaults(function);
    const std::size_t given = arguments.size();
    bool writes_back = false;
    for (std::size_t at = 0; at < function.parameters.size(); ++at) {
        const Parameter& parameter = function.parameters[at];
        if (at < given) check_argument(*arguments[at], parameter);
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
    const bool may_have_others = receiver.type != nullptr && receiver.type->is_partial;
    if (may_have_others ? !takes_count(function, arguments.size()) : !takes_arguments(function, arguments.size()))
        return unresolved();
    check_access(function.origin, function.owner, receiver);
    Code code{.op = Op::call, .type = function.result, .function = &function};
    code.writes_back = prepare_arguments(function, arguments);
    Code* object = function.is_static ? nullptr : receiver.value;
    if (object != nullptr && !receiver.is_super) {
        code.op = function.owner->kind == Kind::object ? Op::virtual_call : Op::value_call;
    }
    if (object == nullptr && !function.is_static) {  // Parent.Method()
        check_has_object(function.origin, *function.owner);
        object = self();
    }
    arguments.insert(arguments.begin(), object);
    return make(code, arguments);
}

// Cast and CastTo are declared once, on Class, and take their type from where they are called.
Code* Resolver::cast(Type* target, Name name, std::span<const Node* const> arguments) {
    STOCKADE_ASSERT(is_cast(name, arguments.size()));
    const Codes given = values(arguments);
    Type* const type = name == "Cast"_w ? target : given[0]->type;
    if (name == "Cast"_w) check_cast(*given[0], *type);
    Code* const result = type->kind == Kind::object
                             ? make({.op = Op::cast, .type = &program_.complete(*type)}, {given.back()})
                             : convert(given.back(), type);
    if (name == "Cast"_w) return result;
    Code* const stored = given[0]->is_place() ? assign(given[0], result) : result;
    const Code negation{.op = Op::negation, .type = program_.builtin.boolean};
    return make(negation, {make(negation, {stored})});
}

Code* Resolver::creation(const Node& spelled_type, std::span<const Node* const> arguments) {
    Type* const type = type_named(spelled_type);
    Codes given = values(arguments);
    if (type->kind == Kind::any) return unresolved();
    if (type->kind != Kind::object) return given.empty() ? constant({type->kind}, type) : convert(given.front(), type);
    // What the game makes of a second constructor is unknown, so it excuses any arguments.
    const bool is_certain =
        !program_.complete(*type).is_partial &&
        (type->layers.empty() || !type->functions_by_name.contains(type->layers.front().node->name));
    if (Function* const constructor = type->constructor()) {
        check_access(constructor->origin, constructor->owner, {type});
        if (is_certain) takes_arguments(*constructor, given.size());
        if (is_certain || given.empty()) prepare_arguments(*constructor, given);
    } else if (is_certain && !given.empty()) {
        report(fmt::format("{} has no constructor, and is given {}", type->name, counted(given.size(), "argument")),
               "remove the arguments, or declare a constructor that takes them", Problem::Kind::missing_name);
    }
    return make({.op = Op::creation, .index = program_.weak_arguments(spelled_type, function_.owner), .type = type},
                given);
}

// What the game makes of `array<ref Egg> eggs = new array<Egg>` is unknown, so a `ref` on either side counts.
void Resolver::declare_ownership(Code& value, const Type& type, const Node& declaration, const Type* scope) {
    if ((value.op != Op::list && value.op != Op::creation) || value.type != &type || declaration.type == nullptr)
        return;
    const ArgumentSet weak =
        type.container == Container::fixed_array ? 0 : program_.weak_arguments(*declaration.type, scope);
    value.index = value.op == Op::list ? weak : value.index & weak;
}

Code* Resolver::call_member(Owner receiver, Name name, std::span<const Node* const> arguments) {
    const auto& builtin = program_.builtin;
    if (is_cast(name, arguments.size())) return cast(receiver.type, name, arguments);
    if (spelled(name) == "StaticType" && arguments.empty()) return type_value(receiver.type);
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
    Codes given = values(arguments);
    if (name == "ToString"_w && given.empty() && receiver.value != nullptr && !receiver.is_super &&
        (overloads.empty() || overloads.front()->is_static || overloads.front()->owner == builtin.object)) {
        return join(constant(Value::of(""_w), builtin.string), receiver.value);
    }
    if (!overloads.empty()) return invoke(overloads, receiver, std::move(given));
    if (receiver.type->is_partial || receiver.type->kind == Kind::any) return unresolved();
    if (overloads = program_.find_functions(nullptr, name); !overloads.empty()) {
        report(fmt::format("{} is a global function, and no method of {}", spelled(name), receiver.type->name),
               "call it with nothing before its name", Problem::Kind::missing_name);
        return invoke(overloads, {}, std::move(given));
    }
    return refuse_missing(fmt::format("{}{} has no method {}", receiver.is_super ? "what comes before " : "",
                                      receiver.type->name, spelled(name)),
                          name, receiver.type);
}

Code* Resolver::call_unqualified(const Node& callee, std::span<const Node* const> arguments) {
    Type* const owner = function_.owner;
    if (is_cast(callee.name, arguments.size()))
        return cast(owner != nullptr ? owner : program_.builtin.object, callee.name, arguments);

    std::vector<Function*> overloads = program_.find_functions(owner, callee.name);
    const bool is_a_type = names_a_type(callee.name);
    const auto can_be_called = [&](const Function* function) {
        return takes_count(*function, arguments.size()) && (function->is_static || !function_.is_static);
    };
    // A method that cannot be called here does not hide a global function or a class.
    if (owner != nullptr && std::ranges::none_of(overloads, can_be_called)) {
        const std::vector<Function*> globals = program_.find_functions(nullptr, callee.name);
        if (!globals.empty() || is_a_type) overloads = globals;
    }
    // Of a global function that a later module declares again, this one sees the first.
    const auto is_visible = [&](const Function* each) {
        return each->owner != nullptr || each->origin.script->module <= function_.origin.script->module;
    };
    if (std::ranges::any_of(overloads, is_visible)) std::erase_if(overloads, std::not_fn(is_visible));
    if (!overloads.empty()) return invoke(overloads, {owner, self_if_any()}, values(arguments));
    if (is_a_type) return creation(callee, arguments);
    values(arguments);
    // The engine declares these two by itself. They are for threads, which are not run.
    const bool pauses = spelled(callee.name) == "Sleep" || spelled(callee.name) == "Wait";
    if (pauses || (owner != nullptr && owner->is_partial)) return unresolved();
    return refuse_missing(fmt::format("the function {} is not declared", spelled(callee.name)), callee.name);
}

Code* Resolver::call(const Node& node) {
    const Node& callee = *node.children[0];
    const std::span<const Node* const> arguments = node.children.subspan(1);
    if (callee.kind == Node::Kind::type) return creation(callee, arguments);
    if (callee.kind == Node::Kind::name) return call_unqualified(callee, arguments);
    if (callee.kind != Node::Kind::member)
        return refuse("this is no function", "call one by its name", Problem::Kind::mistake);
    const Owner receiver = owner(*callee.children[0]);
    line_ = callee.line;
    return call_member(receiver, callee.name, arguments);
}

}  // namespace stockade::enforce
