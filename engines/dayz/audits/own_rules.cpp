// `own-rule`: any text that an entity's `StockadeCheck()` returns. A step can touch anything, so all are asked.
#include <optional>
#include <string>

#include <fmt/core.h>

#include "base/text.hpp"
#include "engines/dayz/server.hpp"

namespace stockade::dayz {
namespace {

class OwnRulesAudit final : public Audit {
public:
    using Audit::Audit;

    void after(const PlainAction& /*action*/, const StepReport& /*report*/) override {
        StandIn& world = server_.world;
        if (!name_) return;
        // A check may make entities.
        for (std::size_t at = 0, count = world.entities.size(); at < count; ++at) {
            const Entity& entity = world.entities[at];
            const bool is_in_play =
                !entity.is_pending_deletion && !entity.is_a_tool && (!entity.player_index || entity.has_joined);
            const Object* const object =
                is_in_play && entity.type->is_of_a_mod ? world.machine.heap.find(entity.object) : nullptr;
            Function* const check = object == nullptr ? nullptr : world.machine.method_of(*object, *name_, 0);
            if (check != nullptr) ask(entity, *check);
        }
    }

private:
    void ask(const Entity& entity, Function& check) {
        Machine& machine = server_.world.machine;
        const Value answer = machine.run(check, entity.object, {});
        const std::string text(machine.text(answer));
        if (text.empty()) return;
        // Its numbers are likely to differ from game to game, while its words tell one rule from another.
        std::string cause = text.substr(0, 80);
        std::erase_if(cause, [](char letter) { return !is_ascii_letter(letter) && letter != ' '; });
        const std::string function = machine.program.name_of(check);
        server_.report(
            {.rule = rule("own-rule"),
             .subject = {.kind = Subject::Kind::function, .name = function, .cause = cause},
             .where = machine.last_return.function == nullptr ? place_of(check.origin) : place_of(machine.last_return),
             .message = fmt::format("{} says: {}", function, text),
             .fix = "mend what breaks this rule of the mod's"},
            answer.taint);
    }

    const std::optional<Name> name_ = server_.world.program.names.find("StockadeCheck");
};

}  // namespace

std::unique_ptr<Audit> own_rules_audit(Server& server) { return std::make_unique<OwnRulesAudit>(server); }

}  // namespace stockade::dayz
