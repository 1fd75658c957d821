#include "enforce/syntax/outline.hpp"

#include <algorithm>
#include <map>
#include <memory_resource>
#include <utility>

#include "enforce/syntax/parser.hpp"

namespace stockade {
namespace {

std::optional<std::string> constant_returned_by(const enforce::Node& function, const enforce::Names& names) {
    using namespace enforce;
    const Node* const body = function.children[0];
    if (body == nullptr || body->children.size() != 1) return std::nullopt;
    const Node& statement = *body->children[0];
    const Node* const value = statement.kind == Node::Kind::jump ? statement.children[0] : nullptr;
    if (value == nullptr) return std::nullopt;
    const bool is_truth = value->kind == Node::Kind::name && (value->name == "true"_w || value->name == "false"_w);
    if (value->kind != Node::Kind::string && !is_truth) return std::nullopt;
    return std::string(names[value->name]);
}

void add_methods(const enforce::Node& declaration, const enforce::Names& names, const std::string& file,
                 ScriptClass& outline) {
    const auto known = static_cast<std::ptrdiff_t>(outline.methods.size());
    for (const enforce::Node* member : declaration.children) {
        if (member->kind == enforce::Node::Kind::variable && member->type != nullptr) {
            outline.members.emplace(names[member->name], names[member->type->name]);
        }
        if (member->kind != enforce::Node::Kind::function) continue;
        if (member->children[0] == nullptr && !member->has(enforce::modifier::is_damaged)) continue;
        ScriptMethod method{
            std::string(names[member->name]), constant_returned_by(*member, names), {file, member->line}};
        const auto last = outline.methods.begin() + known;
        const auto twin = std::find_if(outline.methods.begin(), last, [&](const ScriptMethod& each) {
            return each.name == method.name && each.where.line == method.where.line;
        });
        if (twin == last) {
            method.behaviour = behaviour_of(*member, names);
            outline.methods.push_back(std::move(method));
        } else if (twin->constant != method.constant) {
            twin->constant.reset();
        }
    }
    std::ranges::stable_sort(outline.methods, {}, [](const ScriptMethod& method) { return method.where.line; });
}

}  // namespace

const ScriptMethod* ScriptClass::find(std::string_view method) const {
    const auto found = std::ranges::find(methods, method, &ScriptMethod::name);
    return found == methods.end() ? nullptr : &*found;
}

std::vector<ScriptClass> outline_script(std::string_view text, const std::string& file) {
    using enforce::Node;
    enforce::Names names;
    std::pmr::monotonic_buffer_resource nodes;
    const std::vector<enforce::Token> tokens = enforce::tokenise(text, names);
    std::map<std::pair<std::int32_t, enforce::Name>, ScriptClass> by_place;
    for (const bool prefers_else : {false, true}) {
        const enforce::Preprocessed taken = enforce::preprocess(
            tokens, {[&](const enforce::Condition& condition) { return !prefers_else || !condition.has_else; }});
        const enforce::Script script;
        for (const Node* node : enforce::Parser(taken.tokens, names, nodes, script).declarations()) {
            if (node->kind != Node::Kind::class_type && node->kind != Node::Kind::alias) continue;
            if (node->has(enforce::modifier::is_forward)) continue;
            ScriptClass& outline = by_place[{node->line, node->name}];
            outline.name = names[node->name];
            outline.parent = node->type == nullptr ? "" : names[node->type->name];
            outline.is_modded = node->has(enforce::modifier::is_modded);
            add_methods(*node, names, file, outline);
        }
    }
    std::vector<ScriptClass> classes;
    classes.reserve(by_place.size());
    for (auto& [place, outline] : by_place) classes.push_back(std::move(outline));
    return classes;
}

}  // namespace stockade
