// When code is made: one body as it is first needed, all of an author's, and what runs as the scripts load.
#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "enforce/compiler/conversions.hpp"
#include "enforce/compiler/declaration_checks.hpp"
#include "enforce/compiler/program.hpp"
#include "enforce/compiler/resolver.hpp"
#include "enforce/syntax/parser.hpp"

namespace stockade::enforce {

// Each program parses for itself, into its own names and storage, so that the syntax stays unchanged and unlocked.
const Node* Program::body_of(const Origin& function) {
    STOCKADE_ASSERT(function.node->kind == Node::Kind::function);
    const Node* const body = function.node->children[0];
    if (body == nullptr || body->kind != Node::Kind::deferred_body) return body;
    const auto [known, is_new] = parsed_bodies_.try_emplace(body);
    if (is_new) {
        const std::vector<Token> tokens = tokenise_body(function.script->text, body->bits, body->line, names);
        Parser parser(tokens, names, code_storage, *function.script);
        known->second = parser.body();
        for (const Problem& problem : parser.problems()) report(problem);
    }
    return known->second;
}

void Program::compile(Function& function) {
    if (function.body != nullptr) return;
    resolve_defaults(function);
    Resolver(*this, function).resolve_body();
    STOCKADE_ASSERT(function.body != nullptr && function.frame_size > function.parameters.size());
    if (function.origin.is_judged()) add_probes(function, function.body, probes.size());
}

// The parser bounds the depth.
void Program::add_probes(const Function& function, Code* code, std::size_t first) {
    if (code == nullptr || code->probe != 0) return;
    const auto is_one_of = [](auto wanted, auto... all) { return ((wanted == all) || ...); };
    const bool compares = is_one_of(code->op, Op::integer_operation, Op::real_operation) && is_ordering(code->sign);
    if (code == function.body || compares ||
        is_one_of(code->op, Op::if_else, Op::label, Op::logical_and, Op::logical_or, Op::equal)) {
        code->probe = static_cast<std::uint32_t>(probes.size());
        probes.emplace_back(&function, static_cast<std::uint32_t>(probes.size() - first));
    }
    // A loop's own test goes both ways whenever it runs.
    for (Code* each : code->operands.subspan(code->op == Op::loop ? 1 : 0)) {
        // A default argument is shared by all the calls of its function.
        if (code->function == nullptr ||
            std::ranges::count(code->function->parameters, each, &Parameter::default_value) == 0)
            add_probes(function, each, first);
    }
}

void Program::resolve_defaults(Function& function) {
    if (std::exchange(function.has_defaults, true) || nesting_ >= ancestors_max) return;
    // A default may call a function that has defaults, and so on. Each such step takes much more stack than a parent.
    constexpr std::size_t nesting_of_defaults = ancestors_max / 4;
    nesting_ += nesting_of_defaults;
    Resolver(*this, function).resolve_defaults();
    nesting_ -= nesting_of_defaults;
}

// The lists grow as templates are instantiated, so they are walked by position, until none has more.
void Program::compile_all(Author author) {
    STOCKADE_ASSERT(nesting_ == 0);
    const auto is_theirs = [&](const Origin& origin) { return origin.script->author == author; };
    for (std::size_t type = 0, variable = 0, function = 0;
         type < types.size() || variable < statics.size() || function < functions.size();) {
        for (; type < types.size(); ++type) {
            if (!types[type].is_template && std::ranges::any_of(types[type].layers, is_theirs)) complete(types[type]);
        }
        for (; variable < statics.size(); ++variable) initialiser_of(*statics[variable]);
        for (; function < functions.size(); ++function) {
            if (is_theirs(functions[function].origin)) compile(functions[function]);
        }
    }
    check_declarations(*this, author);
}

std::vector<Function*> Program::load_time_code() {
    std::vector<Function*> code;
    const auto add_static_of = [&](Type* owner, const Node& node) {
        if (node.kind != Node::Kind::variable || node.children[0] == nullptr || node.has(modifier::is_const)) return;
        if (owner != nullptr && !node.has(modifier::is_static)) return;
        Variable* const variable = find_variable(owner, node.name);
        if (variable != nullptr && variable->is_static) code.push_back(&initialiser_of(*variable));
    };
    for_each_declaration(syntax_, [&](const Origin& origin) {
        const Node& node = *origin.node;
        add_static_of(nullptr, node);
        Type* const type = node.kind == Node::Kind::class_type ? find_type(node.name) : nullptr;
        if (type != nullptr && type->is_template) return;
        // The game's own attributes are for its editor.
        const auto add_attribute = [&](const Node& attribute) {
            if (attribute.kind != Node::Kind::attribute || !origin.is_in_a_mod()) return;
            code.push_back(&add_function({.role = Function::Role::attribute,
                                          .is_static = true,
                                          .owner = type,
                                          .result = builtin.any,
                                          .origin = {&attribute, origin.script}}));
        };
        add_attribute(node);
        if (type == nullptr) return;
        for (const Node* member : node.children) {
            add_static_of(type, *member);
            add_attribute(*member);
        }
    });
    return code;
}

}  // namespace stockade::enforce
