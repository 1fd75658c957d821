#include "properties/reference/facts.hpp"

#include <array>
#include <string_view>

#include <fmt/core.h>

#include "base/text.hpp"

namespace stockade {
namespace {

constexpr std::size_t contrasts_max = 3;

std::string_view fate_in_words(EventKind kind) {
    switch (kind) {
        case EventKind::sheltered: return "made a shelter";
        case EventKind::part_built: return "built";
        case EventKind::part_dismantled: return "dismantled";
        case EventKind::part_destroyed: return "destroyed";
        case EventKind::part_fell: return "fell";
        case EventKind::gate_spared: return "spared";
        case EventKind::script_failed: return "a script error";
        case EventKind::attached: return "attached";
        case EventKind::built_in: return "built in";
        case EventKind::repaired_in: return "used in a repair";
        case EventKind::lost: return "lost";
        case EventKind::refunded: return "refunded";
        default: return "dropped";
    }
}

}  // namespace

Facts facts_of(const PlainStructure& structure) {
    if (structure.type == nullptr) return {};
    const auto& [part_id, action_id, clears_at] = structure.last_action;
    Facts facts = {
        {"its type", structure.type->name},
        {"the sync state", fmt::format("{} {} {}", structure.words[0], structure.words[1], structure.words[2])},
        {"the gate",
         fmt::format("{}, at rest from {} ms", structure.open ? "open" : "closed", structure.swing_ends_at)},
        {"the kit's health", format_thousandths(structure.kit_health)},
        {"the last action", fmt::format("{} on id {} until {} ms", action_id, part_id, clears_at)},
    };
    if (!structure.shelter.empty()) facts["the shelter"] = structure.shelter;
    if (structure.deleted_at) facts["its deletion"] = fmt::format("due at {} ms", *structure.deleted_at);
    for (const std::string& part : structure.built) facts["part " + part] = "standing";
    for (const std::string& part : structure.obstacles) facts["the obstacle at " + part] = "there";
    for (const auto& [zone, health] : structure.damaged)
        facts["the damage to " + zone] = format_thousandths(health) + " left";
    for (const auto& [slot, stack] : structure.stacks) {
        facts["slot " + slot] =
            fmt::format("{}{}{}{}", stack.count, stack.ruined ? " ruined" : "", stack.mounted ? " mounted" : "",
                        stack.code != 0 ? fmt::format(" with code {}", stack.code) : "");
    }
    return facts;
}

Facts facts_of(const PlainGround& ground) {
    Facts facts;
    for (const auto& [item, count] : ground) facts[item + " on the ground"] = std::to_string(count);
    return facts;
}

Facts facts_of(const PlainPlayer& player) {
    constexpr std::array stances = {"erect", "crouched", "prone"};
    Facts facts = {
        {"a player's pose", fmt::format("{} {} at height {}", stances.at(index_of(player.pose.stance)),
                                        player.pose.side == Side::inside ? "inside" : "outside", player.pose.height)}};
    if (!player.tool.empty()) facts["a player's tool"] = player.tool + " at " + format_thousandths(player.tool_health);
    if (!player.box_part.empty())
        facts["the box that a player is in"] = player.box_part + " of label " + player.box_label;
    if (player.work) {
        facts["a player's begun action"] =
            fmt::format("{} {} {} on label {} until {} ms", name_of(player.work->verb), player.work->name,
                        player.work->tool, player.work->label, player.work_ends_at);
    }
    return facts;
}

Facts facts_of(const std::vector<PlainEvent>& events) {
    Facts facts;
    for (const PlainEvent& event : events) {
        const bool is_work = event.kind == EventKind::work_failed;
        const std::string subject = is_work ? "a begun action" : event.item.empty() ? event.part : event.item;
        std::string& said = facts["the report on " + subject];
        if (!said.empty()) said += " and ";
        if (!event.item.empty()) said += std::to_string(event.amount) + " ";
        said += is_work ? name_of(event.verdict) : fate_in_words(event.kind);
        if (!event.item.empty() && !event.part.empty()) said += " for " + event.part;
    }
    return facts;
}

Facts facts_of_tile(const std::string& type, Cell cell, Rotation rotation, Health health) {
    return {{fmt::format("the {} at {} {} {} rot={}", type, cell.x, cell.y, cell.z, degrees_of(rotation)),
             "standing with health " + format_thousandths(health)}};
}

std::string contrast(const Facts& core, const Facts& reference) {
    const auto said = [](const Facts& facts, const std::string& subject) {
        return facts.contains(subject) ? facts.at(subject) : "absent";
    };
    Facts subjects = core;
    subjects.insert(reference.begin(), reference.end());

    std::string text;
    std::size_t count = 0;
    for (const auto& [subject, any] : subjects) {
        if (said(core, subject) == said(reference, subject) || ++count > contrasts_max) continue;
        text += fmt::format("{}{} is {} in the core, and {} by the rules", text.empty() ? "" : "; ", subject,
                            said(core, subject), said(reference, subject));
    }
    return count > contrasts_max ? fmt::format("{}; and {} more", text, count - contrasts_max) : text;
}

}  // namespace stockade
