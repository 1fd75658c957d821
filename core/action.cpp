#include "core/action.hpp"

#include <algorithm>
#include <string>

#include "core/content.hpp"

namespace stockade {
namespace {

template <class Name>
bool is_known_or_unknown(Name name, const NameTable<Name>& table) {
    return table.contains(name) || name == Name::unknown;
}

bool names_are_valid(const Action& action, const Vocabulary& names) {
    const Verb verb = action.verb;
    return (!uses(verb, field::type) || names.types.contains(action.type)) &&
           (!uses(verb, field::tile_type) || names.tile_types.contains(action.tile_type)) &&
           (!uses(verb, field::part) || is_known_or_unknown(action.part, names.parts)) &&
           (!uses(verb, field::slot) || is_known_or_unknown(action.slot, names.slots)) &&
           (!uses(verb, field::zone) || is_known_or_unknown(action.zone, names.zones)) &&
           (action.tool == ToolIndex::none ? !needs_tool(verb) : names.tools.contains(action.tool));
}

bool numbers_are_valid(const Action& action) {
    const std::int64_t amount_min = uses(action.verb, field::count) ? 1 : 0;
    const std::int64_t amount_max = uses(action.verb, field::damage) ? number_max * hit_point : number_max;
    return action.amount >= amount_min && action.amount <= amount_max && index_of(action.label) < label_limit &&
           index_of(action.player) < player_limit && index_of(action.client) < client_limit && action.code >= 0 &&
           action.health >= full_health && action.packet >= 0 && action.packet < number_max &&
           action.pose.height >= right_height && action.pose.stance <= Stance::prone &&
           action.pose.side <= Side::outside && action.rotation <= Rotation::by_270 && action.skew < 90;
}

bool is_valid(const CustomVerb& verb) {
    const auto is_sound = [](const Operand& operand) {
        return operand.has_label ? index_of(operand.label) < label_limit : !operand.text.empty();
    };
    return !verb.name.empty() && verb.operands.size() <= operands_max && std::ranges::all_of(verb.operands, is_sound);
}

template <class Name>
Name same_name(Name name, const NameTable<Name>& from, const NameTable<Name>& to) {
    return from.contains(name) ? to.find(from[name]).value_or(Name::unknown) : Name::unknown;
}

template <class Id>
Id same_thing(Id id, const NameTable<Id>& from, const NameTable<Id>& to) {
    if (const std::optional<Id> found = to.find(from[id])) return *found;
    throw InputError({}, "the content has no " + std::string(to.kind()) + " \"" + std::string(from[id]) + "\"",
                     "add the content that defines it");
}

}  // namespace

const char* flaw_of(const Action& action, const Content& content) {
    if (index_of(action.verb) >= verb_count) return "an action has an unknown verb";
    if (action.begun && !uses(action.verb, field::begun)) return "an action that takes no time is begun";
    if (action.verb == Verb::custom && !(action.custom && is_valid(*action.custom))) return "a `do` is malformed";
    if (!names_are_valid(action, content.names())) return "an action names something that the content lacks";
    return numbers_are_valid(action) ? nullptr : "an action has a number out of range";
}

void validate(const Action& action, const Content& content) {
    if (const char* flaw = flaw_of(action, content)) throw_malformed(flaw);
}

Action translate(Action action, const Content& from, const Content& to) {
    const Vocabulary& old_names = from.names();
    const Vocabulary& new_names = to.names();
    if (uses(action.verb, field::part)) action.part = same_name(action.part, old_names.parts, new_names.parts);
    if (uses(action.verb, field::slot)) action.slot = same_name(action.slot, old_names.slots, new_names.slots);
    if (uses(action.verb, field::zone)) action.zone = same_name(action.zone, old_names.zones, new_names.zones);
    if (uses(action.verb, field::type)) action.type = same_thing(action.type, old_names.types, new_names.types);
    if (uses(action.verb, field::tile_type)) {
        action.tile_type = same_thing(action.tile_type, old_names.tile_types, new_names.tile_types);
    }
    if (action.tool != ToolIndex::none) action.tool = same_thing(action.tool, old_names.tools, new_names.tools);
    return action;
}

}  // namespace stockade
