#include "cli/hosted/host_invariants.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "api/public_state.hpp"
#include "api/public_values.hpp"

namespace stockade::api {
namespace {

/// Calls a host's check in the installed headers' types.
class HostCheck {
public:
    explicit HostCheck(decltype(Invariant::check) check) : check_(std::move(check)) {}

    std::vector<OwnInvariant::Breach> operator()(const ObservedStep& observed) {
        const PublicState state(observed.state, observed.content, stand_ins_);
        Step step{state};
        for (const Label label : observed.changed) step.changed.push_back(stand_in_for(label));
        if (observed.action != nullptr)
            step.action =
                public_action(*observed.action, observed.content, [&](Label label) { return stand_in_for(label); });
        if (!observed.result.is_accepted())
            step.verdict.reason = observed.result.reason().empty() ? "refused" : observed.result.reason();
        std::vector<OwnInvariant::Breach> breaches;
        for (Violation& violation : check_(step))
            breaches.push_back({stand_ins_.find(violation.label), std::move(violation.part),
                                std::move(violation.message), std::move(violation.fix)});
        return breaches;
    }

private:
    std::string stand_in_for(Label label) {
        std::string name = stand_ins_[label];
        stand_ins_.bind(label, name);
        return name;
    }

    decltype(Invariant::check) check_;
    Labels stand_ins_;
};

}  // namespace

Action public_action(const stockade::Action& action, const stockade::Content& content, const NameOfLabel& name_of) {
    const Vocabulary& names = content.names();
    const auto has = [&](std::uint32_t fields) { return uses(action.verb, fields); };
    Action result{.verb = std::string(verbs[index_of(action.verb)].name), .begun = action.begun};
    if (action.custom) {
        result.type = action.custom->name;
        for (const Operand& operand : action.custom->operands)
            result.words.push_back(operand.has_label ? name_of(operand.label) + operand.text : operand.text);
    }
    if (has(field::label)) result.label = name_of(action.label);
    if (has(field::client)) result.client = static_cast<int>(index_of(action.client)) + 1;
    result.code = action.code;
    if (has(field::type)) result.type = names.types[action.type];
    if (has(field::tile_type)) result.type = names.tile_types[action.tile_type];
    if (has(field::part)) result.part = names.parts[action.part];
    if (has(field::slot)) result.slot = names.slots[action.slot];
    if (has(field::zone)) result.zone = names.zones[action.zone];
    if (action.tool != ToolIndex::none) result.tool = names.tools[action.tool];
    if (has(field::player)) result.player = static_cast<int>(index_of(action.player)) + 1;
    result.amount = static_cast<double>(action.amount) / static_cast<double>(has(field::damage) ? hit_point : 1);
    result.x = action.cell.x;
    result.y = action.cell.y;
    result.z = action.cell.z;
    result.rotation = action.degrees();
    return result;
}

OwnInvariants own_invariants(const std::vector<Invariant>& invariants) {
    OwnInvariants all;
    for (const Invariant& each : invariants) {
        const auto refuse = [&](std::string_view cause, std::string fix) {
            throw Error(
                InputError({}, fmt::format("the invariant \"{}\" {}", each.name, cause), std::move(fix)).what());
        };
        if (each.name.empty() ||
            each.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos)
            refuse("has a malformed name", "use lower-case letters, digits and hyphens");
        if (intern_rule(each.name)->kind != Rule::Kind::own ||
            std::ranges::count(all, each.name, &OwnInvariant::name) > 0)
            refuse("has the name of another", "give it its own");
        if (!each.check) refuse("has no check", "give it a function");
        all.push_back({each.name, each.sees_refusals, [check = each.check] { return HostCheck(check); }});
    }
    return all;
}

}  // namespace stockade::api
