// Names that are declared twice, classes that may not be extended, and variables that may not be.
#include "enforce/compiler/declaration_checks.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "base/paths.hpp"
#include "enforce/compiler/conversions.hpp"

namespace stockade::enforce {
namespace {

class DeclarationChecker {
public:
    DeclarationChecker(Program& program, Author author) : program_(program), author_(author) {}

    void run() {
        for_each_declaration(program_.syntax(), [&](const Origin& origin) { check_top_level(origin); });
        std::unordered_map<Name, std::vector<const Function*>> globals;
        // A check may name a new type, which adds to these lists and so moves their iterators.
        const std::size_t type_count = program_.types.size();
        const std::size_t function_count = program_.functions.size();
        for (std::size_t at = 0; at < type_count; ++at) check_class(program_.types[at]);
        for (std::size_t at = 0; at < function_count; ++at) {
            const Function& function = program_.functions[at];
            if (function.role != Function::Role::ordinary) continue;
            if (function.owner == nullptr) check_unique(function, globals[function.name]);
            if (is_theirs(function.origin)) check_signature(program_, function);
        }
    }

private:
    bool is_theirs(const Origin& origin) const { return origin.script->author == author_; }
    std::string_view name_of(const Origin& origin) const { return program_.names[origin.node->name]; }

    void refuse(const Origin& origin, std::string cause, std::string fix,
                Problem::Kind kind = Problem::Kind::mismatch) {
        if (is_theirs(origin))
            program_.report({origin.script, origin.node->line, std::move(cause), std::move(fix), kind});
    }

    // Published copies of the game keep some files that have moved, so two of its files may well overlap.
    void refuse_twice(const Origin& again, const Origin& first, std::string_view what, std::string_view fix,
                      Problem::Kind kind = Problem::Kind::mismatch) {
        if (!again.is_in_a_mod() && again.script != first.script) return;
        refuse(again, fmt::format("the {} {} is declared twice", what, name_of(again)),
               fmt::format("{}; the first is at {}:{}", fix, file_name_of(first.script->file), first.node->line), kind);
    }

    void check_top_level(const Origin& origin) {
        const Node& node = *origin.node;
        if (node.kind == Node::Kind::variable) {
            const auto [first, is_new] = first_variables_.emplace(node.name, origin);
            if (!is_new) refuse_twice(origin, first->second, "global", "rename or remove one");
            if (is_theirs(origin)) check_variable(program_, origin, *program_.find_variable(nullptr, node.name)->type);
        }
        if (!node.declares_type() || node.has(modifier::is_modded | modifier::is_forward)) return;
        const auto [first, is_new] = first_types_.emplace(node.name, origin);
        if (!is_new) {
            refuse_twice(origin, first->second, node.kind == Node::Kind::enum_type ? "enum" : "class",
                         "write modded before it to change the first, or else rename it");
        }
    }

    void check_class(const Type& type) {
        if (!type.is_complete || type.is_template) return;
        if (std::ranges::none_of(type.layers, [&](const Origin& layer) { return is_theirs(layer); })) return;
        check_parent(type);
        for (std::size_t layer = 0; layer < type.layers.size(); ++layer) {
            if (layer > 0) check_modded(type.layers[layer], type.layers.front());
            if (is_theirs(type.layers[layer])) check_variables(type, layer);
        }
        // Two methods of a template may meet in one instance.
        if (!type.arguments.empty()) return;
        std::unordered_map<Name, std::vector<const Function*>> methods;
        for (const Function* each : type.constructors) check_unique(*each, methods[each->name]);
        for (const Function* each : type.functions) check_unique(*each, methods[each->name]);
    }

    void check_parent(const Type& type) {
        if (type.parent == nullptr || type.parent->layers.empty()) return;
        const Node& parent = *type.parent->layers.front().node;
        if (parent.has(modifier::is_sealed)) {
            refuse(type.layers.front(),
                   fmt::format("{} inherits from {}, which is sealed", type.name, type.parent->name),
                   "keep one in a member instead");
        }
        if (parent.kind == Node::Kind::enum_type && type.layers.front().node->kind == Node::Kind::class_type) {
            refuse(type.layers.front(),
                   fmt::format("the class {} inherits from the enum {}", type.name, type.parent->name),
                   "declare it as an enum");
        }
    }

    void check_modded(const Origin& layer, const Origin& original) {
        if (original.node->has(modifier::is_sealed))
            refuse(layer, fmt::format("{} is sealed, and cannot be modded", name_of(layer)),
                   "mod the classes that use it");
        const std::optional<Module> own = original.script->module;
        if (!own || !layer.script->module || *layer.script->module <= *own) return;
        refuse(layer,
               fmt::format("{} is modded in {}, but only its own module {} can mod it", name_of(layer),
                           name_of_module(*layer.script->module), name_of_module(*own)),
               fmt::format("move this modded class to {}", name_of_module(*own)));
    }

    // A modded class may declare a variable again, to give it another value. A subclass or an enum may not.
    void check_variables(const Type& type, std::size_t layer) {
        const auto [declaration, script] = type.layers[layer];
        std::unordered_map<Name, Origin> own;
        for (const Node* member : declaration->children) {
            if (member->kind != Node::Kind::variable) continue;
            const Origin origin{member, script};
            const auto [first, is_new] = own.emplace(member->name, origin);
            if (!is_new) refuse_twice(origin, first->second, "member", "rename or remove one");
            if (member->type == nullptr) {
                check_enumerator(origin, type);
                continue;
            }
            check_variable(program_, origin, *type.variables_by_name.at(member->name)->type);
            const Variable* const inherited =
                type.parent == nullptr ? nullptr : program_.find_variable(type.parent, member->name);
            if (inherited == nullptr) continue;
            refuse(origin,
                   fmt::format("{} declares {}, which it already inherits from {}", type.name, name_of(origin),
                               inherited->owner->name),
                   "remove it and use the inherited one, or rename it");
        }
    }

    void check_enumerator(const Origin& constant, const Type& type) {
        const Node* const value = constant.node->children[0];
        if (value == nullptr || value->kind != Node::Kind::name || !type.variables_by_name.contains(value->name))
            return;
        refuse(constant,
               fmt::format("{} takes its value from {}, a constant of the same enum", name_of(constant),
                           program_.names[value->name]),
               "write the number", Problem::Kind::mistake);
    }

    /// Adds `function` to the `earlier` ones of its name and scope.
    void check_unique(const Function& function, std::vector<const Function*>& earlier) {
        const auto twin = std::ranges::find_if(earlier, [&](const Function* each) {
            return each->layer == function.layer && has_same_parameters(*each, function);
        });
        if (twin == earlier.end()) return earlier.push_back(&function);
        const Origin& first = (*twin)->origin;
        refuse_twice(function.origin, first, function.owner == nullptr ? "function" : "method",
                     "remove one, or give it other parameter types",
                     first.script->module == function.origin.script->module ? Problem::Kind::mismatch
                                                                            : Problem::Kind::only_in_diag);
    }

    Program& program_;
    Author author_;
    std::unordered_map<Name, Origin> first_types_;
    std::unordered_map<Name, Origin> first_variables_;
};

}  // namespace

void check_declarations(Program& program, Author author) { DeclarationChecker(program, author).run(); }

void check_variable_name(Program& program, const Origin& variable) {
    const auto [node, script] = variable;
    const Type* const type = program.find_type(node->name);
    if (type == nullptr || type->layers.empty() || type->layers.front().node->has(modifier::is_forward)) return;
    if (script->module && type->module > *script->module) return;
    program.report({script, node->line, fmt::format("{} is already the name of a type", program.names[node->name]),
                    "give the variable another name", Problem::Kind::mismatch});
}

void check_variable(Program& program, const Origin& variable, const Type& type) {
    const Node& node = *variable.node;
    const auto refuse = [&](std::string_view cause, const char* fix) {
        program.report({variable.script, node.line, fmt::format("{} {}", program.names[node.name], cause), fix});
    };
    check_variable_name(program, variable);
    if (node.has(modifier::is_private) && node.has(modifier::is_protected))
        refuse("is both private and protected", "keep one of the two");
    if (node.has(modifier::is_out | modifier::is_notnull))
        refuse("is marked out, inout or notnull, but is no parameter", "remove the word");
    // A template's parameter may stand for a class in another instance, so the written name decides.
    const bool is_plain = type.kind != Kind::object && type.kind != Kind::any;
    if (node.has(modifier::is_ref) && is_plain && program.find_type(node.type->name) != nullptr)
        refuse(fmt::format("is marked ref or autoptr, but {} is no class", type.name), "remove the word");
}

}  // namespace stockade::enforce
