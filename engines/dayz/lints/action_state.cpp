// The game makes one object of each action class, and every player's use of the action goes through it. What one use
// leaves in a member, the next player's condition overwrites before the first use has taken effect.
#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include <fmt/core.h>

#include "engines/dayz/lints/script_linter.hpp"

namespace stockade::dayz {
namespace {

constexpr int helper_depth_max = 8;

/// One whose parent is in an absent mod is known by the parameters of its overrides.
bool may_be_an_action(const Type* type) {
    return descends_from(type, "ActionBase") || (type != nullptr && type->is_partial);
}

bool takes_a(Program& program, const Function& function, std::string_view class_name) {
    return std::ranges::any_of(function.parameters, [&](const enforce::Parameter& each) {
        return descends_from(&program.complete(*each.type), class_name);
    });
}

bool asks_if_it_is_a_client(const ScriptLinter& linter, const CallSite& call) {
    if (call.callee == nullptr) return false;
    const std::string_view name = linter.spelled(call.callee->name);
    return name.starts_with("Is") && name.ends_with("Client");
}

/// One of the game's calls into an action, and the members that it touches, there or in the action's own helpers.
class Hook {
public:
    struct Access {
        const Function* function = nullptr;
        const Code* code = nullptr;
    };

    Hook(const ScriptLinter& linter, Function& function)
        : linter_(linter), is_the_servers_(linter.spelled(function.name).ends_with("Server")) {
        follow(function, 0);
    }

    std::map<std::uint32_t, Access> stores;  ///< by the field's index: of a value that differs from use to use
    std::map<std::uint32_t, Access> loads;   ///< of what an earlier call left there

private:
    void follow(Function& function, int depth) {
        if (depth > helper_depth_max || !function.origin.is_in_a_mod() || !followed_.insert(&function).second) return;
        const Code* const body = body_of(linter_.program, function);
        std::set<const Code*> targets;
        walk(body, [&](const Code& code) {
            for (const Code* target : targets_of(code)) targets.insert(target);
        });
        walk(body, [&](const Code& code) {
            if (code.op == Op::own_field && !targets.contains(&code) && !written_.contains(code.index) &&
                (is_the_servers_ || !may_have_left_the_server_))
                loads.try_emplace(code.index, Access{&function, &code});
            for (const Code* target : targets_of(code)) {
                written_.insert(target->index);
                if (depends_on_the_use(*target, code.op == Op::assign ? uncast(*code.operands[1]) : code))
                    stores.try_emplace(target->index, Access{&function, target});
            }
            const CallSite call = call_site_of(code);
            if (asks_if_it_is_a_client(linter_, call)) may_have_left_the_server_ = true;
            if (is_this(call.object)) follow(*call.callee, depth + 1);
        });
    }

    static std::vector<const Code*> targets_of(const Code& code) {
        std::vector<const Code*> targets;
        if (code.op == Op::assign) targets.push_back(code.operands[0]);
        const CallSite call = call_site_of(code);
        for (std::size_t at = 0; at < call.arguments.size(); ++at) {
            if (call.callee->parameters[at].is_out) targets.push_back(call.arguments[at]);
        }
        std::erase_if(targets, [](const Code* target) { return target->op != Op::own_field; });
        return targets;
    }

    /// A module or a setting that is fetched does not. A constant does if it is a flag, or one of several.
    bool depends_on_the_use(const Code& member, const Code& value) {
        if (value.op == Op::constant ||
            (value.op == Op::global && value.variable->origin.node->has(enforce::modifier::is_const))) {
            const bool is_another = !given_constants_.insert(member.index).second;
            return member.type == linter_.program.builtin.boolean || (is_another && member.type->kind != Kind::object);
        }
        return contains(&value, [](const Code& each) { return each.op == Op::local && !is_this(&each); });
    }

    const ScriptLinter& linter_;
    bool is_the_servers_;
    bool may_have_left_the_server_ = false;
    std::set<const Function*> followed_;
    std::set<std::uint32_t> written_;
    std::set<std::uint32_t> given_constants_;
};

struct HookOfAction {
    const Function* function = nullptr;
    Hook hook;
};

void lint_pair(const ScriptLinter& linter, const HookOfAction& storing, const HookOfAction& loading) {
    const Type& one = *storing.function->owner;
    const Type& other = *loading.function->owner;
    if (storing.function->slot == loading.function->slot || (!one.is_a(other) && !other.is_a(one))) return;
    for (const auto& [field, store] : storing.hook.stores) {
        const auto load = loading.hook.loads.find(field);
        if (load == loading.hook.loads.end() || !store.function->origin.is_judged()) continue;
        const Variable& member = *store.code->variable;
        linter.warn("action-keeps-state", linter.subject_of(member), *store.function, *store.code,
                    fmt::format("{} sets {} and {} reads it later, but all players share one {}, so a use can act on "
                                "what another player's left there",
                                linter.spelled(storing.function->name), linter.spelled(member.name),
                                linter.spelled(loading.function->name), one.name),
                    fmt::format("work it out again from the ActionData in {}, or keep it in an ActionData of your own",
                                linter.spelled(loading.function->name)));
    }
}

}  // namespace

void lint_action_state(const ScriptLinter& linter) {
    std::vector<HookOfAction> storing;
    std::vector<HookOfAction> loading;
    for (Function* function : linter.judged) {
        // A client has only one player, so what runs only there shares the object with nobody.
        if (!may_be_an_action(function->owner) || linter.spelled(function->name).ends_with("Client")) continue;
        if (!function->origin.node->has(enforce::modifier::is_override) &&
            overridden_by(linter.program, *function) == nullptr)
            continue;
        const bool has_begun = takes_a(linter.program, *function, "ActionData");
        if (!has_begun && !takes_a(linter.program, *function, "ActionTarget")) continue;
        const HookOfAction each{function, Hook(linter, *function)};
        if (!each.hook.stores.empty()) storing.push_back(each);
        if (has_begun && !each.hook.loads.empty()) loading.push_back(each);
    }
    for (const HookOfAction& first : storing) {
        for (const HookOfAction& later : loading) lint_pair(linter, first, later);
    }
}

}  // namespace stockade::dayz
