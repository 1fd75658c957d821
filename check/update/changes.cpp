#include "check/update/changes.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/listed.hpp"
#include "base/text.hpp"
#include "core/construction/sync_words.hpp"
#include "formats/config/resolve.hpp"

namespace stockade {

namespace {

/// Each aspect of something by name, in words that are equal when the rules cannot tell two apart.
using Aspects = std::map<std::string, std::string>;

std::string in_any_order(std::vector<std::string> words) {
    std::ranges::sort(words);
    return words.empty() ? "none" : listed(words, words.size());
}

Aspects aspects_of(const PartSpec& part) {
    std::vector<std::string> materials;
    materials.reserve(part.materials.size());
    for (const MaterialSpec& each : part.materials) {
        materials.push_back(
            fmt::format("{} {} in {}{}", each.quantity, each.item, each.slot, each.lockable ? " (locked in)" : ""));
    }
    return {{"id", std::to_string(part.id)},
            {"is_base", part.is_base ? "1" : "0"},
            {"is_gate", part.is_gate ? "1" : "0"},
            {"required_parts", in_any_order(part.required)},
            {"conflicted_parts", in_any_order(part.conflicted)},
            {"materials", in_any_order(materials)},
            {"build_action_type", std::to_string(part.build_tools)},
            {"dismantle_action_type", std::to_string(part.dismantle_tools)}};
}

Aspects aspects_of(const StructureSpec& type) {
    Aspects aspects = {{"family", std::string(config::family_names.at(index_of(type.family)))}, {"kit", type.kit}};
    for (const ZoneSpec& zone : type.zones)
        aspects["zone " + to_lower(zone.name)] = format_thousandths(zone.health) + " hit points";
    for (const SlotSpec& slot : type.slots) {
        aspects["slot " + to_lower(slot.name)] =
            slot.stack_max > 0 ? fmt::format("for up to {}", slot.stack_max) : "with no limit";
    }
    return aspects;
}

Aspects aspects_of(const std::vector<ToolSpec>& tools) {
    Aspects aspects;
    for (const ToolSpec& tool : tools) {
        aspects["tool " + tool.name] = fmt::format("for building {} and dismantling {}", tool.builds, tool.dismantles);
    }
    return aspects;
}

void add_differences(std::vector<ContentChange>& changes, const std::string& type, const std::string& part,
                     Aspects before, Aspects after) {
    for (const auto& [what, value] : after) before.try_emplace(what);
    for (const auto& [what, value] : before) {
        if (value != after[what]) changes.push_back({type, part, what, value, after[what]});
    }
}

const PartSpec* part_of(const StructureSpec& type, const std::string& name) {
    const auto found = std::ranges::find(type.parts, name, &PartSpec::name);
    return found == type.parts.end() ? nullptr : &*found;
}

}  // namespace

std::vector<ContentChange> changes_between(const StructureSpec* before, const StructureSpec* after) {
    STOCKADE_ASSERT(before != nullptr || after != nullptr);
    const auto size_of = [](const StructureSpec* type) {
        return type == nullptr ? "" : "of " + counted(type->parts.size(), "part");
    };
    if (before == nullptr || after == nullptr) {
        return {{(before == nullptr ? after : before)->name, "", "type", size_of(before), size_of(after)}};
    }
    std::vector<ContentChange> changes;
    for (const PartSpec& part : before->parts) {
        if (const PartSpec* now = part_of(*after, part.name)) {
            add_differences(changes, after->name, part.name, aspects_of(part), aspects_of(*now));
        } else {
            changes.push_back({after->name, part.name, "part", fmt::format("with id {}", part.id), ""});
        }
    }
    for (const PartSpec& part : after->parts) {
        if (part_of(*before, part.name) != nullptr) continue;
        const bool is_free = has_sync_bit(part.id) && std::ranges::count(before->parts, part.id, &PartSpec::id) == 0 &&
                             std::ranges::count(after->parts, part.id, &PartSpec::id) == 1;
        changes.push_back({after->name, part.name, "part", "", fmt::format("with id {}", part.id),
                           is_free ? "that id was free, so adding it is safe" : ""});
    }
    add_differences(changes, after->name, "", aspects_of(*before), aspects_of(*after));
    return changes;
}

std::vector<ContentChange> changes_between(const std::vector<ToolSpec>& before, const std::vector<ToolSpec>& after) {
    std::vector<ContentChange> changes;
    add_differences(changes, "", "", aspects_of(before), aspects_of(after));
    return changes;
}

std::string to_text(const ContentChange& change) {
    const std::string subject = change.type + (change.part.empty() ? "" : "/" + change.part);
    const std::string what = change.before.empty() ? fmt::format("added the {} {}", change.what, change.after)
                             : change.after.empty()
                                 ? fmt::format("removed the {} {}", change.what, change.before)
                                 : fmt::format("{} was {}, and is now {}", change.what, change.before, change.after);
    return printable(subject + (subject.empty() ? "" : ": ") + what +
                     (change.remark.empty() ? "" : "; " + change.remark));
}

}  // namespace stockade
