// An object lives while a local or a `ref` holds it. One that goes from `new` into a member without `ref`, or into a
// container whose elements have none, is freed at once, and the member reads as null.
#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "engines/dayz/lints/script_linter.hpp"
#include "engines/dayz/lints/weak_holders.hpp"

namespace stockade::dayz {
namespace {

/// How far an object is followed through calls and copies. Past that, we take it that something keeps it.
constexpr int keeper_depth_max = 8;
constexpr int factory_depth_max = 2;

/// A value on its way into a variable, or into a container.
struct Store {
    const Code* holder = nullptr;
    const Code* value = nullptr;
    bool is_element = false;
};

std::optional<Store> store_in(const Code& code, const Program& program) {
    if (code.op == Op::assign) {
        const Code* const place = code.operands[0];
        return Store{place->op == Op::element ? place->operands[0] : place, &uncast(*code.operands[1])};
    }
    const CallSite call = call_site_of(code);
    if (!call.stores_an_element(program)) return std::nullopt;
    const bool has_key_first = call.object->type->key != nullptr || call.callee->name == "Set"_w;
    return Store{call.object, &uncast(*(has_key_first ? call.arguments.back() : call.arguments.front())), true};
}

bool is_in_a_loop(const Code& inner, const Function& function) {
    return contains(function.body, [&](const Code& code) {
        return (code.op == Op::loop || code.op == Op::for_each) &&
               contains(&code, [&](const Code& each) { return &each == &inner; });
    });
}

class MissingRefs {
public:
    explicit MissingRefs(const ScriptLinter& linter) : linter_(linter), program_(linter.program), weak_(linter.game) {}

    void lint(Function& function) {
        walk(function.body, [&](const Code& code) {
            const std::optional<Store> store = store_in(code, program_);
            if (!store) return;
            lint_store(function, code, *store);
            if (store->is_element && store->holder->variable != nullptr && store->value->op == Op::creation)
                lint_record(function, *store->value);
        });
    }

private:
    void lint_store(Function& function, const Code& at, const Store& store) {
        if (store.value->type->kind != Kind::object || !is_weak(store, function)) return;
        const Type* const made = unowned_class_of(*store.value, function, 0);
        if (made == nullptr) return;
        if (store.value->op == Op::local) {
            // A local object outlives a local container, unless the next round of a loop replaces it.
            if (store.holder->op == Op::local && !is_in_a_loop(at, function)) return;
            if (is_returned(*store.value, function)) return;
        }
        if (store.is_element || !may_keep(function, *store.holder, 0)) report(function, at, store, *made);
    }

    /// `m_Cups.Insert(new Cup(egg))`, where the constructor puts its parameter in a weak member. An object that goes in
    /// no list is let be, since many are of use for only as long as their arguments last.
    void lint_record(Function& function, const Code& at) {
        const CallSite call = call_site_of(at);
        if (call.callee == nullptr || !call.callee->origin.is_in_a_mod()) return;
        for (std::size_t position = 0; position < call.arguments.size(); ++position) {
            const Type* const made = unowned_class_of(uncast(*call.arguments[position]), function, 0);
            if (made == nullptr) continue;
            const std::size_t slot = slot_of_parameter(position);
            walk(body_of(program_, *call.callee), [&](const Code& code) {
                const std::optional<Store> store = store_in(code, program_);
                if (!store || !is_local(*store->value, slot) || store->holder->variable == nullptr) return;
                if (!may_keep_slot(*call.callee, slot, 0) && !may_keep(*call.callee, *store->holder, 0))
                    report(function, at, *store, *made);
            });
        }
    }

    bool is_weak(const Store& store, const Function& function) const {
        if (store.is_element) return weak_.has_weak_elements(*store.holder, function);
        return store.holder->variable != nullptr && program_.is_declared_weak(*store.holder->variable);
    }

    static bool is_returned(const Code& local, const Function& function) {
        return contains(function.body, [&](const Code& code) {
            return code.op == Op::return_from && code.operands[0] != nullptr &&
                   is_local(uncast(*code.operands[0]), local.index);
        });
    }

    /// The class of `value`, if it can only be an object that was just made and that nothing else owns.
    const Type* unowned_class_of(const Code& value, Function& function, int depth) {
        if (value.type->kind != Kind::object) return nullptr;
        if (value.op == Op::creation) return has_an_owner_from_birth(*value.type) ? nullptr : value.type;
        if (depth > factory_depth_max) return nullptr;
        if (value.op == Op::local) {
            if (value.index < slot_of_parameter(function.parameters.size())) return nullptr;
            const Type* const made = unowned_class_of_all(function, depth, [&](const Code& code) {
                return code.op == Op::assign && is_local(*code.operands[0], value.index) ? code.operands[1] : nullptr;
            });
            return made == nullptr || may_keep(function, value, 0) ? nullptr : made;
        }
        Function* const factory = call_site_of(value).callee;
        if (factory == nullptr) return nullptr;
        return unowned_class_of_all(
            *factory, depth, [](const Code& code) { return code.op == Op::return_from ? code.operands[0] : nullptr; });
    }

    /// As `unowned_class_of`, for all the values that `pick` finds in a function, apart from nulls.
    template <class Pick>
    const Type* unowned_class_of_all(Function& function, int depth, const Pick& pick) {
        const Type* made = nullptr;
        const bool has_others = contains(body_of(program_, function), [&](const Code& code) {
            const Code* const value = pick(code);
            if (value == nullptr || uncast(*value).op == Op::constant) return false;
            made = unowned_class_of(uncast(*value), function, depth + 1);
            return made == nullptr;
        });
        return has_others ? nullptr : made;
    }

    /// The engine owns entities and widgets, and a constructor may hand `this` to an owner.
    bool has_an_owner_from_birth(const Type& made) {
        if (made.is_partial || descends_from(&made, "Object") || descends_from(&made, "Widget")) return true;
        for (const Type* type = &made; type != nullptr; type = type->parent) {
            for (Function* constructor : type->constructors) {
                if (may_keep_slot(*constructor, 0, 0)) return true;
            }
        }
        return false;
    }

    bool may_keep_slot(Function& function, std::size_t slot, int depth) {
        // Of the natives, only a queue of calls holds on to its arguments.
        if (function.is_native) return slot > 0 && descends_from(function.owner, "ScriptCallQueue");
        if (depth > keeper_depth_max) return true;
        const auto [known, is_new] = keepers_.try_emplace({&function, slot}, false);
        if (is_new)
            known->second = may_keep(function, {.op = Op::local, .index = static_cast<std::uint32_t>(slot)}, depth);
        return known->second;
    }

    /// Whether `function` may give what `variable` holds to something that owns it.
    bool may_keep(Function& function, const Code& variable, int depth) {
        const auto is_it = [&](const Code* code) {
            return code != nullptr && is_same_variable(variable, uncast(*code));
        };
        return contains(body_of(program_, function), [&](const Code& code) {
            if (const std::optional<Store> store = store_in(code, program_)) {
                if (!is_it(store->value)) return false;
                const bool is_a_copy = !store->is_element && store->holder->op == Op::local &&
                                       store->holder->index >= slot_of_parameter(function.parameters.size());
                return is_a_copy ? may_keep_slot(function, store->holder->index, depth + 1)
                                 : !is_weak(*store, function);
            }
            if (code.op == Op::list) return std::ranges::any_of(code.operands, is_it);
            const CallSite call = call_site_of(code);
            for (std::size_t at = 0; at < call.arguments.size(); ++at) {
                if (is_it(call.arguments[at]) && may_keep_slot(*call.callee, slot_of_parameter(at), depth + 1))
                    return true;
            }
            return is_it(call.object) && may_keep_slot(*call.callee, 0, depth + 1);
        });
    }

    void report(const Function& function, const Code& at, const Store& store, const Type& made) const {
        const Variable* const member = store.holder->variable;
        const std::string_view name = linter_.spelled(member != nullptr ? member->name : store.holder->sign);
        linter_.warn("missing-ref",
                     member != nullptr ? linter_.subject_of(*member) : linter_.subject_of(function, name), function, at,
                     fmt::format("a new {} goes into {}, {} no ref, and nothing else owns it, so it is freed and "
                                 "reads as null",
                                 made.name, name, store.is_element ? "whose elements have" : "which has"),
                     store.is_element ? fmt::format("write ref {} between the < and > of {}, where it is declared and "
                                                    "where it is made",
                                                    store.holder->type->element->name, name)
                                      : fmt::format("write ref before the declaration of {}", name));
    }

    const ScriptLinter& linter_;
    Program& program_;
    const WeakHolders weak_;
    std::map<std::pair<const Function*, std::size_t>, bool> keepers_;
};

}  // namespace

void lint_missing_refs(const ScriptLinter& linter) {
    MissingRefs lint(linter);
    for (Function* function : linter.judged) lint.lint(*function);
}

}  // namespace stockade::dayz
