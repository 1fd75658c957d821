#pragma once

#include <cstdint>
#include <string>

#include "core/action.hpp"
#include "core/content.hpp"

namespace stockade::test {

/// An action on the structure with label 0. `name` is that of the type, part, slot or zone.
inline Action named_action(const Content& content, Verb verb, const std::string& name = "",
                           const std::string& tool = "", std::int64_t amount = 0) {
    const Vocabulary& names = content.names();
    Action action{
        .verb = verb, .tool = tool.empty() ? ToolIndex::none : names.tools.find(tool).value(), .amount = amount};
    if (uses(verb, field::type)) action.type = names.types.find(name).value();
    if (uses(verb, field::part)) action.part = names.parts.find(name).value_or(PartName::unknown);
    if (uses(verb, field::slot)) action.slot = names.slots.find(name).value_or(SlotName::unknown);
    if (uses(verb, field::zone)) action.zone = names.zones.find(name).value_or(ZoneName::unknown);
    return action;
}

}  // namespace stockade::test
