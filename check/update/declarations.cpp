#include "check/update/declarations.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <memory_resource>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "enforce/syntax/parser.hpp"

namespace stockade {
namespace {

using enforce::Node;

/// A script is parsed once for each symbol that it tests.
constexpr std::size_t tested_symbols_max = 64;

using MemberKey = std::pair<std::string, std::string>;  ///< the class, and the member
using Forms = std::map<MemberKey, std::string>;

class DeclarationReader {
public:
    DeclarationReader(const ScriptText& script, Declarations& table)
        : script_(script), table_(table), tokens_(enforce::tokenise(script.text, names_)) {}

    void read() {
        std::set<std::string> symbols;
        for (const enforce::Token& token : tokens_) {
            if (token.kind != enforce::Token::Kind::directive) continue;
            const std::string_view keyword = names_[token.name];
            if (keyword == "ifdef" || keyword == "ifndef") symbols.emplace(names_[enforce::Name{token.bits}]);
        }
        if (symbols.size() > tested_symbols_max) return table_.unparsed.push_back(&script_);

        const Forms plain = forms_where([](std::string_view /*symbol*/) { return false; });
        for (const auto& [key, form] : plain) member(key).form += form;
        std::set<MemberKey> conditional;
        for (const std::string& symbol : symbols) {
            const Forms forms = forms_where([&](std::string_view tested) { return tested == symbol; });
            for (const MemberKey& key : differences(plain, forms)) {
                member(key).form += fmt::format("#ifdef {} {}", symbol, forms.contains(key) ? forms.at(key) : "");
                conditional.insert(key);
            }
        }
        // What stands under two conditions at once shows only when both hold.
        if (symbols.size() > 1) add_nested(plain, conditional);
        if (has_failed_) table_.unparsed.push_back(&script_);
    }

private:
    void add_nested(const Forms& plain, const std::set<MemberKey>& conditional) {
        const Forms forms = forms_where([](std::string_view /*symbol*/) { return true; });
        for (const MemberKey& key : differences(plain, forms)) {
            const std::string form = forms.contains(key) ? forms.at(key) : "";
            if (!conditional.contains(key) || member(key).form.find(form) == std::string::npos)
                member(key).form += "#ifdef all " + form;
        }
    }

    static std::set<MemberKey> differences(const Forms& left, const Forms& right) {
        std::vector<std::pair<MemberKey, std::string>> unshared;
        std::ranges::set_symmetric_difference(left, right, std::back_inserter(unshared));
        std::set<MemberKey> keys;
        for (const auto& [key, form] : unshared) keys.insert(key);
        return keys;
    }

    Declaration& member(const MemberKey& key) { return table_.classes[key.first].members[key.second]; }
    std::string name_of(const Node& node) const { return std::string(names_[node.name]); }

    Forms forms_where(const std::function<bool(std::string_view symbol)>& is_defined) {
        const auto takes_first_branch = [&](const enforce::Condition& condition) {
            return is_defined(names_[condition.symbol]) != condition.is_negated;
        };
        const std::vector<enforce::Token> taken = enforce::preprocess(tokens_, {takes_first_branch}).tokens;
        const enforce::Script script;
        enforce::Parser parser(taken, names_, nodes_, script);
        const std::vector<const Node*> declarations = parser.declarations();
        has_failed_ = has_failed_ || parser.has_failed();
        Forms forms;
        for (const Node* node : declarations) {
            if (node->kind == Node::Kind::class_type || node->kind == Node::Kind::alias) {
                add_class(*node, forms);
            } else {
                add_member("", *node, forms);
            }
        }
        return forms;
    }

    void add_class(const Node& node, Forms& forms) {
        if (node.has(enforce::modifier::is_forward)) return;
        DeclaredClass& declared = table_.classes[name_of(node)];
        declared.where = {script_.file, node.line};
        // The game ignores what a modded class says that it extends.
        if (!node.has(enforce::modifier::is_modded)) {
            declared.is_defined = true;
            declared.parent = node.type == nullptr ? "" : name_of(*node.type);
        }
        if (node.kind == Node::Kind::alias) add_member("", node, forms);
        for (const Node* child : node.children) {
            const bool is_new = !declared.members.contains(name_of(*child));
            add_member(name_of(node), *child, forms);
            const bool is_shared = child->has(enforce::modifier::is_static | enforce::modifier::is_const);
            if (is_new && child->kind == Node::Kind::variable && !is_shared)
                declared.variables.push_back(name_of(*child));
        }
    }

    void add_member(const std::string& owner, const Node& node, Forms& forms) {
        if (node.kind == Node::Kind::attribute) return;
        const MemberKey key(owner, name_of(node));
        Declaration& declaration = member(key);
        declaration.where = {script_.file, node.line};
        spell(&node, forms[key], declaration);
        // An enum's values can be used without its name.
        if (node.kind != Node::Kind::enum_type) return;
        for (const Node* value : node.children) member({owner, name_of(*value)}).names_used.insert(key.second);
    }

    /// Recurses as deep as the tree is high, which the parser limits.
    void spell(const Node* node, std::string& form, Declaration& declaration) const {
        // Braces round one statement are layout.
        while (node != nullptr && node->kind == Node::Kind::block && node->children.size() == 1)
            node = node->children[0];
        if (node == nullptr) return form.push_back('-');
        STOCKADE_ASSERT(node->height <= enforce::height_max);
        const bool is_number = node->kind == Node::Kind::integer || node->kind == Node::Kind::real;
        const std::string name = is_number ? std::to_string(node->bits) : name_of(*node);
        form += fmt::format("({} {}:{}", static_cast<int>(node->kind), name.size(), name);
        if (!is_number && node->kind != Node::Kind::string) declaration.names_used.insert(name);
        const bool declares =
            node->kind == Node::Kind::variable || node->kind == Node::Kind::function || node->kind == Node::Kind::alias;
        if (declares) add_type_names(node->type, declaration.types[name]);
        if (node->kind == Node::Kind::call && is_stream_method(name_of(*node->children.front()))) {
            for (const Node* argument : node->children.subspan(1)) add_streamed(argument, declaration.names_streamed);
        }
        spell(node->type, form, declaration);
        for (const Node* child : node->children) spell(child, form, declaration);
        form += ')';
    }

    static bool is_stream_method(std::string_view name) { return name == "Write" || name == "Read"; }

    void add_type_names(const Node* type, std::set<std::string>& names) const {
        if (type == nullptr) return;
        names.insert(name_of(*type));
        for (const Node* argument : type->children) add_type_names(argument, names);
    }

    /// Of `a.b` the stream takes `b`, and of `a[i]` and `a.Get(i)` what `a` holds.
    void add_streamed(const Node* value, std::set<std::string>& names) const {
        if (value == nullptr) return;
        names.insert(name_of(*value));
        add_type_names(value->type, names);
        if (value->kind == Node::Kind::member && name_of(*value) != "Get") return;
        for (const Node* child : value->children) add_streamed(child, names);
    }

    const ScriptText& script_;
    Declarations& table_;
    enforce::Names names_;
    std::pmr::monotonic_buffer_resource nodes_;
    bool has_failed_ = false;
    std::vector<enforce::Token> tokens_;
};

}  // namespace

Declarations declarations_in(std::span<const ScriptText> scripts) {
    Declarations table;
    for (const ScriptText& script : scripts) DeclarationReader(script, table).read();
    return table;
}

}  // namespace stockade
