// Types by name: classes with their `modded` layers, aliases and templates.
#include "enforce/compiler/program.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade::enforce {
namespace {

Container container_named(Name name) {
    if (name == "array"_w) return Container::array;
    if (name == "set"_w) return Container::set;
    return name == "map"_w ? Container::map : Container::none;
}

std::size_t parameter_count_of(const Type& generic) {
    STOCKADE_ASSERT(!generic.layers.empty());
    return std::ranges::count(generic.layers.front().node->children, Node::Kind::type_parameter, &Node::kind);
}

}  // namespace

std::string_view name_of_module(Module module) {
    constexpr auto names = std::to_array<std::string_view>({"1_Core", "2_GameLib", "3_Game", "4_World", "5_Mission"});
    return names[static_cast<std::size_t>(module)];
}

Program::Program(const Syntax& syntax) : names(syntax.names), syntax_(syntax), problems_(syntax.problems) {
    const auto named = [&](Name name, Kind kind) {
        return types_by_name_[name] = &add_type(std::string(names[name]), kind);
    };
    builtin.unknown = &add_type("", Kind::any);
    builtin.unknown->is_partial = true;
    builtin.null = &add_type("null", Kind::object);
    builtin.any = types_by_name_["auto"_w] = named("void"_w, Kind::any);
    builtin.integer = named("int"_w, Kind::integer);
    builtin.boolean = named("bool"_w, Kind::integer);
    builtin.real = named("float"_w, Kind::real);
    builtin.string = named("string"_w, Kind::string);
    builtin.vector = named("vector"_w, Kind::vector);
    builtin.type_name = named("typename"_w, Kind::type);
    builtin.function = named("func"_w, Kind::function);
    builtin.object = named("Class"_w, Kind::object);
    globals_.is_complete = true;

    for_each_declaration(syntax, [&](const Origin& origin) {
        if (origin.node->kind == Node::Kind::alias) aliases_.emplace(origin.node->name, origin);
    });
    for_each_declaration(syntax, [&](const Origin& origin) {
        if (origin.node->declares_type() && !origin.node->has(modifier::is_modded)) declare_type(origin);
    });
    for_each_declaration(syntax, [&](const Origin& origin) {
        if (origin.node->declares_type() && origin.node->has(modifier::is_modded)) declare_modded(origin);
    });
    for_each_declaration(syntax, [&](const Origin& origin) { declare_global(origin); });
}

Type& Program::add_type(std::string name, Kind kind) {
    return types.emplace_back(Type{std::move(name), kind, static_cast<std::uint32_t>(types.size())});
}

// A class may add methods to a string or a number, by inheriting from it or by sharing its name with an alias of it.
// The aliases are followed by name, since the classes on the way may not be declared yet.
Kind Program::kind_of(const Node& declaration) const {
    if (declaration.kind == Node::Kind::enum_type) return Kind::integer;
    const Node* named = aliases_.contains(declaration.name) ? &declaration : declaration.type;
    for (std::size_t steps = 0; named != nullptr && steps < ancestors_max; ++steps) {
        const auto alias = aliases_.find(named->name);
        if (alias == aliases_.end()) break;
        named = alias->second.node->has(modifier::is_handle) ? nullptr : alias->second.node->type;
    }
    const auto found = named == nullptr ? types_by_name_.end() : types_by_name_.find(named->name);
    return found == types_by_name_.end() || found->second == nullptr ? Kind::object : found->second->kind;
}

void Program::declare_type(const Origin& origin) {
    STOCKADE_ASSERT(origin.node->declares_type() && !origin.node->has(modifier::is_modded));
    const Node& node = *origin.node;
    Type*& type = types_by_name_[node.name];
    if (type == nullptr) {
        type = &add_type(std::string(names[node.name]), kind_of(node));
        type->module = origin.script->module.value_or(Module::core);
        const auto alias = aliases_.find(node.name);
        type->is_handle = alias != aliases_.end() && alias->second.node->has(modifier::is_handle);
    }
    // Published copies of the game keep some files that have moved. Of the game's two, the longer is the newer.
    if (!type->layers.empty()) {
        const bool is_shorter = node.children.size() < type->layers.front().node->children.size();
        if (node.has(modifier::is_forward) || (!origin.is_in_a_mod() && is_shorter)) return;
    }
    type->layers = {origin};
    type->is_template = parameter_count_of(*type) > 0;
    type->container = container_named(node.name);
}

void Program::declare_modded(const Origin& origin) {
    const Node& node = *origin.node;
    Type*& type = types_by_name_[node.name];
    if (type == nullptr) {
        type = &add_type(std::string(names[node.name]), Kind::object);
        type->is_partial = !aliases_.contains(node.name);
    }
    if (type->is_partial) {
        report_missing({origin.script, node.line, fmt::format("there is no class {} to be modded", type->name),
                        "check its spelling, or put it inside #ifdef for the mod that has it"},
                       {node.name});
    }
    require_known(type->name, type->module, nullptr, *origin.script, node.line);
    type->layers.push_back(origin);
}

void Program::require_known(std::string_view name, Module module, const Type* scope, const Script& script,
                            std::int32_t line) {
    // A template is compiled where it is used, which may be in a later module.
    if (scope != nullptr && !scope->arguments.empty()) return;
    if (!script.module || module <= *script.module) return;
    const std::string_view later = name_of_module(module);
    report({&script, line,
            fmt::format("{} is declared in {}, which is compiled after this script's {}", name, later,
                        name_of_module(*script.module)),
            fmt::format("move this code to {}", later), Problem::Kind::missing_name});
}

Type* Program::find_type(Name name) {
    const auto found = types_by_name_.find(name);
    if (found != types_by_name_.end()) return found->second;
    Type* const aliased = resolve_alias(name);
    if (aliased != nullptr) types_by_name_[name] = aliased;
    return aliased;
}

Type* Program::find_type(std::string_view name) {
    const std::optional<Name> known = names.find(name);
    return known ? find_type(*known) : nullptr;
}

Type* Program::resolve_alias(Name name) {
    const auto found = aliases_.find(name);
    if (found == aliases_.end()) return nullptr;
    const auto [node, script] = found->second;
    if (!node->has(modifier::is_handle)) return resolve_type(*node->type, nullptr, *script);
    Type& handle = add_type(std::string(names[name]), Kind::object);
    handle.is_handle = true;
    return &handle;
}

Type* Program::type_parameter(Name name, const Type* scope) const {
    if (scope == nullptr || scope->layers.empty()) return nullptr;
    for (std::size_t at = 0; at < scope->arguments.size(); ++at) {
        if (scope->layers.front().node->children[at]->name == name) return scope->arguments[at];
    }
    return nullptr;
}

Type* Program::resolve_type(const Node& node, const Type* scope, const Script& script) {
    if (Type* const parameter = type_parameter(node.name, scope)) return parameter;
    const auto refuse = [&](std::string_view cause, std::string fix) {
        report({&script, node.line, fmt::format("the type {} {}", names[node.name], cause), std::move(fix)});
        return builtin.unknown;
    };
    if (nesting_ >= ancestors_max) return refuse("is defined by itself, or too deeply", "break the chain");
    ++nesting_;
    Type* const type = find_type(node.name);
    std::vector<Type*> arguments;
    for (const Node* argument : node.children) arguments.push_back(resolve_type(*argument, scope, script));
    --nesting_;

    if (type == nullptr) {
        report_missing({&script, node.line, fmt::format("the type {} is not declared", names[node.name])}, {node.name});
        return builtin.unknown;
    }
    require_known(type->name, type->module, scope, script, node.line);
    if (!type->is_template) return type;
    if (arguments.empty() && scope != nullptr && scope->shares_declaration_with(*type)) return &types[scope->id];
    // The game drops any types too many.
    if (!arguments.empty() && arguments.size() < parameter_count_of(*type)) {
        return refuse(
            fmt::format("takes {}, and is given {}", counted(parameter_count_of(*type), "type"), arguments.size()),
            "give it one type for each of its parameters");
    }
    // `array` alone serves as a type's name, and leaves what it holds open.
    arguments.resize(parameter_count_of(*type), builtin.unknown);
    Type* const instance = instance_of(*type, arguments);
    return instance != nullptr ? instance : refuse("makes templates without end", "stop it from nesting itself");
}

Type* Program::type_of_variable(const Node& variable, const Type* scope, const Script& script) {
    STOCKADE_DEBUG_ASSERT(variable.kind == Node::Kind::variable && variable.type != nullptr);
    Type* type = resolve_type(*variable.type, scope, script);
    for (std::size_t dimension = 1; dimension < variable.children.size(); ++dimension) type = fixed_array_of(type);
    return type;
}

Type* Program::instance_of(Type& generic, const std::vector<Type*>& arguments) {
    if (!generic.is_template || arguments.size() != parameter_count_of(generic)) return nullptr;
    std::vector<std::uint32_t> key = {generic.id};
    for (const Type* argument : arguments) key.push_back(argument->id);
    if (const auto found = instances_.find(key); found != instances_.end()) return found->second;

    std::string name = generic.name;
    for (std::size_t at = 0; at < arguments.size(); ++at) name += (at == 0 ? "<" : ",") + arguments[at]->name;
    if (instances_.size() >= template_instances_max || name.size() > type_name_bytes_max) return nullptr;
    Type& instance = add_type(name + ">", Kind::object);
    instance.layers = generic.layers;
    instance.arguments = arguments;
    instance.container = generic.container;
    return instances_[key] = &instance;
}

Type* Program::fixed_array_of(Type* element) {
    Type*& type = instances_[{0, element->id}];
    if (type != nullptr) return type;
    type = &add_type(element->name + "[]", Kind::object);
    type->container = Container::fixed_array;
    type->element = element;
    type->is_complete = true;
    return type;
}

void Program::report(Problem problem) {
    STOCKADE_ASSERT(problem.script != nullptr && !problem.cause.empty());
    if (reported_.emplace(problem.script, problem.line, problem.cause).second) problems_.push_back(std::move(problem));
}

std::string Program::name_of(const Function& function) const {
    const std::string name = function.role == Function::Role::ordinary || function.variable != nullptr
                                 ? std::string(names[function.name])
                                 : "(initialiser)";
    return function.owner == nullptr ? name : function.owner->name + "." + name;
}

}  // namespace stockade::enforce
