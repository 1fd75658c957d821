// `clients-converge`, for registered variables: each is within its range when it is sent, and is sent once it has
// changed. Whoever acts has a client, so this needs none to be connected. Scripts signal an event by setting a variable
// and having a timer clear it unsent, so what a timer changes is let be.
#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

/// A mod may send its changes from a timer.
constexpr Milliseconds time_to_send = 10'000;

class VariablesAudit final : public Audit {
public:
    using Audit::Audit;

    void before(const PlainAction& action) override {
        if (loads(action.verb)) changed_by_timers_.clear();
        if (action.verb == Verb::wait) before_the_wait_ = unsent();
    }

    void after(const PlainAction& action, const StepReport& /*report*/) override {
        for_each_variable([&](const Thing& thing, Entity& /*entity*/, const SyncedVariable& variable) {
            if (variable.sent.kind == Kind::any || variable.is_in_range(variable.sent) ||
                !variable.registered_by.function->origin.is_judged())
                return;
            tell(variable, thing.type, variable.sent,
                 fmt::format("is {}, and clients can be sent only {} to {}", text_of(variable.sent), variable.least,
                             variable.most),
                 "register it with a range that holds every value, or with none");
        });
        if (action.verb != Verb::wait) return;
        for (const Unsent& each : unsent()) {
            if (!is_among(before_the_wait_, each) && !is_among(changed_by_timers_, each))
                changed_by_timers_.push_back(each);
            if (action.amount < time_to_send || is_among(changed_by_timers_, each) || has_a_call_to_come(*each.entity))
                continue;
            tell(each.variable, each.type, each.value,
                 fmt::format("is {}, and clients still have {}", text_of(each.value), text_of(each.variable.sent)),
                 "call SetSynchDirty after each change");
        }
    }

private:
    struct Unsent {
        const StructureSpec* type = nullptr;
        Entity* entity = nullptr;
        SyncedVariable variable;
        Value value;
    };

    template <class Visit>
    void for_each_variable(Visit visit) {
        for (const auto& [label, thing] : server_.things()) {
            if (thing.entity == nullptr) continue;
            const auto visit_all_of = [&, &owner = thing](Entity* entity) {
                if (!entity->type->is_of_a_mod && !server_.world.is_a(entity->object, "BaseBuildingBase")) return;
                for (const SyncedVariable& variable : entity->synced) visit(owner, *entity, variable);
            };
            visit_all_of(thing.entity);
            std::ranges::for_each(thing.entity->attachments, visit_all_of);
        }
    }

    std::vector<Unsent> unsent() {
        std::vector<Unsent> all;
        for_each_variable([&](const Thing& thing, Entity& entity, const SyncedVariable& variable) {
            const Value* const value = server_.world.synced_value(entity, variable);
            if (value != nullptr && variable.sent.kind != Kind::any &&
                !server_.world.machine.are_equal(*value, variable.sent))
                all.push_back({thing.type, &entity, variable, *value});
        });
        return all;
    }

    bool is_among(const std::vector<Unsent>& all, const Unsent& one) {
        return std::ranges::any_of(all, [&](const Unsent& each) {
            return each.entity == one.entity && each.variable.path == one.variable.path &&
                   server_.world.machine.are_equal(each.value, one.value);
        });
    }

    bool has_a_call_to_come(const Entity& entity) const {
        StandIn& world = server_.world;
        const auto is_its_call = [&](const PendingCall& call) { return call.callable.second == entity.object.first; };
        const auto is_its_timer = [&](const Value& timer) {
            return world.get_field(timer, "m_target").first == entity.object.first;
        };
        return std::ranges::any_of(world.state.calls, is_its_call) ||
               std::ranges::any_of(world.running_timers(), is_its_timer);
    }

    std::string text_of(const Value& value) {
        return std::string(server_.world.program.names[server_.world.machine.to_text(value)]);
    }

    void tell(const SyncedVariable& variable, const StructureSpec* type, const Value& value, const std::string& what,
              const char* fix) {
        const Function& registrar = *variable.registered_by.function;
        const std::string name = fmt::format("{}.{}", registrar.owner == nullptr ? "" : registrar.owner->name,
                                             server_.world.program.names[variable.path]);
        server_.report({.rule = rule("clients-converge"),
                        .subject = {.kind = Subject::Kind::variable, .name = name},
                        .where = place_of(variable.registered_by),
                        .message = fmt::format("{} {}", name, what),
                        .fix = fix},
                       value.taint, type);
    }

    std::vector<Unsent> before_the_wait_;
    std::vector<Unsent> changed_by_timers_;
};

}  // namespace

std::unique_ptr<Audit> variables_audit(Server& server) { return std::make_unique<VariablesAudit>(server); }

}  // namespace stockade::dayz
