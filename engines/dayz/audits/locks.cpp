// `locks-hold`: an action does not open what its own script calls locked, both before and after. Many mods let a lock's
// owner through, so an action that asks who the player is may open it for one who has had to do with it before.
#include <set>

#include <fmt/core.h>

#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

class LocksAudit final : public Audit {
public:
    using Audit::Audit;

    void before(const PlainAction& action) override {
        shut_.clear();
        server_.world.state.has_read_an_identity = false;
        const bool may_open = action.verb == Verb::open || action.verb == Verb::use ||
                              (action.custom && !as_script_action(action.custom));
        for (const auto& [label, thing] : server_.things()) {
            if (may_open && thing.entity != nullptr && is_locked(*thing.entity) && !is_open(*thing.entity))
                shut_.push_back(label);
        }
    }

    void after(const PlainAction& action, const StepReport& report) override {
        if (report.outcome != Outcome::accepted) return;
        const bool asked_who = server_.world.state.has_read_an_identity;
        for (const Label label : shut_) {
            const auto thing = server_.things().find(label);
            if (thing == server_.things().end() || thing->second.entity == nullptr) continue;
            const bool may_be_let_in = asked_who && (has_called_ || players_.contains(action.player));
            if (!may_be_let_in && is_locked(*thing->second.entity) && is_open(*thing->second.entity))
                tell(thing->second, action);
        }
        // A step that names no player is the first one's, and a `call` may make anyone an owner.
        players_.insert(action.player);
        const std::optional<ScriptAction> script = as_script_action(action.custom);
        has_called_ = has_called_ || (script && script->verb == ScriptVerb::call && script->operands.size() > 2);
    }

private:
    Function* question(const Entity& entity, std::string_view name) {
        StandIn& world = server_.world;
        const Object* const object = world.machine.heap.find(entity.object);
        Function* const method = object == nullptr ? nullptr : world.machine.method_of(*object, world.name(name), 0);
        return method != nullptr && method->parameters.empty() ? method : nullptr;
    }

    bool says_yes(const Entity& entity, Function* method) {
        const Value answer = method == nullptr ? Value() : server_.world.machine.run(*method, entity.object, {});
        return answer.taint == Taint::none && answer.integer() != 0;
    }

    bool is_locked(const Entity& entity) { return says_yes(entity, question(entity, "IsLocked")); }

    // Every item has IsOpen, which says yes unless it has a lid.
    bool is_open(const Entity& entity) {
        Function* const of_a_gate = question(entity, "IsOpened");
        return says_yes(entity, of_a_gate != nullptr ? of_a_gate : question(entity, "IsOpen"));
    }

    void tell(const Thing& thing, const PlainAction& action) {
        const Function& method = *question(*thing.entity, "IsLocked");
        const Type* const by = action.custom ? server_.world.program.find_type(action.custom->name) : nullptr;
        const std::string verb = action.custom ? action.custom->name : fmt::format("`{}`", name_of(action.verb));
        server_.report(
            {.rule = rule("locks-hold"),
             .subject = {.kind = Subject::Kind::function, .name = server_.world.program.name_of(method), .cause = verb},
             .where = place_of(by == nullptr || by->layers.empty() ? method.origin : by->layers.back()),
             .message = fmt::format("{} opens it, although its IsLocked() says yes before and after", verb),
             .fix = "have the action's condition ask whether it is locked"},
            Taint::none, thing.type);
    }

    std::vector<Label> shut_;
    bool has_called_ = false;
    std::set<std::size_t> players_;  ///< who have done anything
};

}  // namespace

std::unique_ptr<Audit> locks_audit(Server& server) { return std::make_unique<LocksAudit>(server); }

}  // namespace stockade::dayz
