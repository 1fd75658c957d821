// The walks here recurse no deeper than `height_max`, which the parser keeps every tree within.
#include "enforce/syntax/behaviour.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "base/assert.hpp"
#include "enforce/syntax/syntax.hpp"

namespace stockade {

namespace {

class BehaviourReader {
public:
    BehaviourReader(const enforce::Node& function, const enforce::Names& names) : function_(function), names_(names) {}

    MethodBehaviour read() && {
        const Node* body = function_.children[0];
        if (body == nullptr) return std::move(result_);
        each_node(*body, [&](const Node& node) { record_uses(node); });
        result_.calls_super = super_call_in(*body);
        result_.only_for_classes.emplace();
        for (const Node* statement : body->children) read_statement(*statement);
        // A method that never returns to the game's own has replaced it for every class.
        if (!result_.falls_back_on_super) result_.only_for_classes.reset();
        result_.fields.emplace();
        read_fields(*body, false);
        return std::move(result_);
    }

private:
    using Node = enforce::Node;
    using Kind = Node::Kind;

    /// What holds on all the paths that lead to one point of the method.
    struct Paths {
        bool exist = true;
        bool have_forwarded = false;  ///< each has called `super` on the method's own parameters
        int super_calls_max = 0;

        Paths merged_with(const Paths& other) const {
            if (!exist || !other.exist) return exist ? *this : other;
            return {true, have_forwarded && other.have_forwarded, std::max(super_calls_max, other.super_calls_max)};
        }
    };

    std::string_view name_of(const Node& node) const { return names_[node.name]; }
    bool is(const Node* node, Kind kind, std::string_view name) const {
        return node != nullptr && node->kind == kind && name_of(*node) == name;
    }
    std::span<const Node* const> parameters() const { return function_.children.subspan(1); }

    static void each_node(const Node& node, const std::function<void(const Node&)>& visit) {
        visit(node);
        for (const Node* child : node.children) {
            if (child != nullptr) each_node(*child, visit);
        }
    }

    /// The variable in `x` or `this.x`; empty for anything else.
    std::string variable_in(const Node& node) const {
        const bool is_own =
            node.kind == Kind::name || (node.kind == Kind::member && is(node.children[0], Kind::name, "this"));
        return is_own ? std::string(name_of(node)) : "";
    }

    std::string receiver_of(const Node& callee) const {
        if (callee.kind != Kind::member || is(callee.children[0], Kind::name, "this")) return "";
        const Node& owner = *callee.children[0];
        const std::string name = variable_in(owner.kind == Kind::call ? *owner.children[0] : owner);
        return name.empty() ? "?" : name;
    }

    bool is_super_call(const Node* node) const {
        return node != nullptr && node->kind == Kind::call && is(node->children[0], Kind::member, name_of(function_)) &&
               receiver_of(*node->children[0]) == "super";
    }

    /// The class that `X.Cast(o)`, `X.CastTo(x, o)`, `o.IsInherited(X)` or a variable of one of those tests for.
    std::string class_tested_by(const Node& test) const {
        if (test.kind == Kind::name) return casts_.contains(name_of(test)) ? local_types_.at(name_of(test)) : "";
        if (is(&test, Kind::binary, "&&")) {
            const std::string left = class_tested_by(*test.children[0]);
            return left.empty() ? class_tested_by(*test.children[1]) : left;
        }
        if (test.kind != Kind::call || test.children.size() < 2) return "";
        const std::string_view method = name_of(*test.children[0]);
        const Node& argument = *test.children[1];
        if (method == "Cast") return receiver_of(*test.children[0]);
        if (method == "CastTo" && local_types_.contains(name_of(argument))) return local_types_.at(name_of(argument));
        const bool names_a_class = argument.kind == Kind::name || argument.kind == Kind::string;
        return (method == "IsInherited" || method == "IsKindOf") && names_a_class ? std::string(name_of(argument)) : "";
    }

    void record_uses(const Node& node) {
        if (node.kind == Kind::name || node.kind == Kind::member) result_.names_used.emplace(name_of(node));
        if (node.kind == Kind::variable && node.type != nullptr) {
            local_types_[name_of(node)] = name_of(*node.type);
            const Node* value = node.children[0];
            if (value != nullptr && value->kind == Kind::call && name_of(*value->children[0]) == "Cast")
                casts_.insert(name_of(node));
        }
        const bool is_a_step = (node.kind == Kind::prefix || node.kind == Kind::postfix) &&
                               (name_of(node) == "++" || name_of(node) == "--");
        if (node.kind == Kind::assignment || is_a_step)
            result_.changes.push_back({variable_in(*node.children[0]), node.line});
        if (node.kind != Kind::call) return;
        const auto text = std::ranges::find(node.children, Kind::string, &Node::kind);
        result_.calls.push_back(
            {std::string(name_of(*node.children[0])), receiver_of(*node.children[0]),
             text == node.children.end() ? std::nullopt : std::optional<std::string>(name_of(**text)), node.line});
    }

    bool forwards_all_to_super(const Node* node) const { return is_super_call(node) && forwards(*node, parameters()); }

    bool forwards(const Node& call, std::span<const Node* const> given) const {
        return std::ranges::equal(call.children.subspan(1), given, [&](const Node* argument, const Node* parameter) {
            return is(argument, Kind::name, name_of(*parameter)) &&
                   std::ranges::count(result_.changes, name_of(*parameter), &MethodBehaviour::Change::variable) == 0;
        });
    }

    SuperCall super_call_in(const Node& body) {
        const Paths at_end = follow(&body, {});
        const Paths all = at_end.merged_with(returned_);
        STOCKADE_ASSERT(all.exist);
        if (super_calls_seen_ == 0) return SuperCall::nowhere;
        if (!all.have_forwarded) return SuperCall::sometimes;
        return all.super_calls_max == 1 ? SuperCall::exactly_once : SuperCall::always;
    }

    /// The paths that come out of `node`. Those that return inside it go to `returned_`.
    Paths follow(const Node* node, Paths paths) {
        if (node == nullptr) return paths;
        if (node->is_loop_or_switch()) return follow_repeated(*node, paths);
        if (node->kind == Kind::if_else || is(node, Kind::binary, "&&") || is(node, Kind::binary, "||")) {
            const Paths tested = follow(node->children[0], paths);
            const Paths taken = follow(node->children[1], tested);
            return taken.merged_with(node->kind == Kind::if_else ? follow(node->children[2], tested) : tested);
        }
        for (const Node* child : node->children) paths = follow(child, paths);
        if (is_super_call(node)) {
            ++super_calls_seen_;
            ++paths.super_calls_max;
            // Mods often leave out the last argument, which has a default.
            const std::size_t given = std::min(parameters().size(), node->children.size() - 1);
            paths.have_forwarded = paths.have_forwarded || forwards(*node, parameters().first(given));
        } else if (is(node, Kind::jump, "return")) {
            paths.have_forwarded = paths.have_forwarded || is(node->children[0], Kind::name, "false");
            returned_ = returned_.merged_with(paths);
            paths.exist = false;
        }
        return paths;
    }

    /// Each part of a loop or a switch may run any number of times, and so counts as both none and two.
    Paths follow_repeated(const Node& node, Paths paths) {
        const int calls_before = super_calls_seen_;
        for (const Node* child : node.children) follow(child, paths);
        if (super_calls_seen_ > calls_before) paths.super_calls_max += 2;
        return paths;
    }

    /// `super.F(…);`, `return super.F(…);`, or `return super.F(…) && more;`, which can only refuse more.
    bool read_fallback(const Node& statement) {
        const bool returns = is(&statement, Kind::jump, "return");
        const Node* value = returns ? statement.children[0] : &statement;
        const bool returns_a_value = function_.type != nullptr && name_of(*function_.type) != "void";
        if (returns_a_value && !returns) return false;
        if (is(value, Kind::binary, "&&") &&
            std::ranges::any_of(value->children, [&](const Node* side) { return is_super_call(side); })) {
            result_.early_results.emplace("false");
            result_.only_for_classes.reset();
            value = is_super_call(value->children[0]) ? value->children[0] : value->children[1];
        }
        return forwards_all_to_super(value);
    }

    void read_statement(const Node& statement) {
        if (!result_.falls_back_on_super && read_fallback(statement)) {
            result_.falls_back_on_super = true;
            return;
        }
        each_node(statement, [&](const Node& node) {
            if (result_.falls_back_on_super || !is(&node, Kind::jump, "return")) return;
            const Node* value = node.children[0];
            const bool is_truth = is(value, Kind::name, "true") || is(value, Kind::name, "false");
            if (!forwards_all_to_super(value)) result_.early_results.emplace(is_truth ? name_of(*value) : "");
        });

        const bool only_declares =
            statement.kind == Kind::variable ||
            (statement.kind == Kind::block &&
             std::ranges::all_of(statement.children, [](const Node* each) { return each->kind == Kind::variable; }));
        if (only_declares || !result_.only_for_classes) return;
        const bool is_guarded = statement.kind == Kind::if_else && statement.children[2] == nullptr;
        const std::string tested = is_guarded ? class_tested_by(*statement.children[0]) : "";
        tested.empty() ? result_.only_for_classes.reset() : void(result_.only_for_classes->insert(tested));
    }

    void read_fields(const Node& node, bool is_conditional) {
        if (!result_.fields || parameters().empty()) return;
        const std::string_view stream = name_of(*parameters().front());
        const bool is_field =
            node.kind == Kind::call && node.children.size() == 2 && receiver_of(*node.children[0]) == stream;
        if (is_field || is_super_call(&node)) {
            if (is_conditional) return result_.fields.reset();
            const std::string name = is_field ? variable_in(*node.children[1]) : "super";
            return result_.fields->push_back({name, local_types_.contains(name) ? local_types_.at(name) : ""});
        }
        // The stream is handed to other code, or a test on the save's version may skip what follows.
        const bool asks_for_version = parameters().size() > 1 && is(&node, Kind::name, name_of(*parameters()[1]));
        if (is(&node, Kind::name, stream) || asks_for_version) return result_.fields.reset();

        for (std::size_t index = 0; index < node.children.size(); ++index) {
            const bool is_a_branch = node.is_loop_or_switch() || (node.kind == Kind::if_else && index > 0);
            if (node.children[index] != nullptr) read_fields(*node.children[index], is_conditional || is_a_branch);
        }
    }

    const Node& function_;
    const enforce::Names& names_;
    std::map<std::string_view, std::string> local_types_;
    std::set<std::string_view> casts_;
    Paths returned_{.exist = false};
    int super_calls_seen_ = 0;
    MethodBehaviour result_;
};

}  // namespace

MethodBehaviour behaviour_of(const enforce::Node& function, const enforce::Names& names) {
    STOCKADE_ASSERT(function.kind == enforce::Node::Kind::function);
    return BehaviourReader(function, names).read();
}

}  // namespace stockade
