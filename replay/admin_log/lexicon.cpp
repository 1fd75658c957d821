#include "replay/admin_log/lexicon.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "replay/admin_log/display_names.hpp"

namespace stockade::admin_log {
namespace {

constexpr std::string_view load_the_mod = "if it is a mod's, give the mod with --content";

template <class Predicate>
PartSet parts_where(const StructureType& type, Predicate predicate) {
    PartSet parts;
    for (const Part& part : type.parts) {
        if (predicate(part)) parts.insert(part.index);
    }
    return parts;
}

bool takes_deed(const Subject& subject, Deed deed) {
    if (is_done_to_a_part(deed)) return !subject.parts.empty();
    if (is_about_a_flag(deed)) return subject.type->flag_slot != SlotIndex::none;
    return deed == Deed::folded || std::ranges::any_of(subject.type->slots, &Slot::mountable);
}

}  // namespace

bool can_do(const ToolSpec& tool, Deed deed, const Part& part) {
    if (deed == Deed::built) return (tool.builds & part.build_tools) != 0;
    return deed != Deed::dismantled || (tool.dismantles & part.dismantle_tools) != 0;
}

const Meaning* Lexicon::meaning_of(const Statement& statement) {
    key_ = {static_cast<char>(statement.deed), statement.cut_short ? 'c' : 'w'};
    for (const std::string_view name : {statement.object, statement.target, statement.tool}) (key_ += name) += '\n';
    auto found = meanings_.find(key_);
    if (found == meanings_.end()) found = meanings_.emplace(key_, interpret(statement)).first;
    return statement.deed == Deed::placed && found->second.subjects.empty() ? nullptr : &found->second;
}

Meaning Lexicon::interpret(const Statement& statement) const {
    Meaning meaning{.deed = statement.deed};
    if (statement.cut_short) return {.deed = statement.deed, .problem = "the line is cut short"};
    if (statement.deed == Deed::placed) {
        find_kit(statement, meaning);
        return meaning;
    }
    find_types(statement, meaning);
    if (is_about_a_flag(statement.deed)) meaning.flag = statement.object;
    if (is_done_to_a_part(statement.deed) && !meaning.names_part) {
        find_tool(statement.tool, meaning);
        find_parts(statement.object, meaning);
    }
    std::erase_if(meaning.subjects, [&](const Subject& subject) { return !takes_deed(subject, meaning.deed); });
    if (meaning.subjects.empty() && meaning.problem.empty()) {
        meaning.problem = fmt::format("that cannot be done to any known \"{}\"; {}", statement.target, load_the_mod);
    }
    return meaning;
}

void Lexicon::find_kit(const Statement& statement, Meaning& meaning) const {
    const DisplayName item(statement.object.empty() ? statement.target : statement.object, strings_);
    for (const StructureType& type : content_.types()) {
        if (item.is_class(type.spec->kit) || item.is_class(type.spec->name + "Kit"))
            meaning.subjects.push_back({&type});
    }
    meaning.names_type = true;
}

void Lexicon::find_types(const Statement& statement, Meaning& meaning) const {
    const DisplayName target(statement.target, strings_);
    const bool says_gate = target.is_class("Gate") || target.is_title("$STR_CfgVehicles_Construction_Part_Gate");
    const bool says_fence = target.is_class("Fence");
    // Wire lines give the class, which stays Fence.
    if ((says_gate || says_fence) && is_done_to_a_part(meaning.deed)) meaning.leaves_gate = says_gate;

    for (const StructureType& type : content_.types()) {
        const PartSet shelters = parts_where(type, [&](const Part& part) { return target.is_title(part.shelter); });
        meaning.names_part = meaning.names_part || !shelters.empty();
        if (!shelters.empty() || target.is_class(type.spec->name) ||
            ((says_gate || says_fence) && type.family == Family::fence)) {
            meaning.subjects.push_back({&type, shelters});
        }
    }
    meaning.names_type = !meaning.subjects.empty();
    if (meaning.names_type) return;
    for (const StructureType& type : content_.types()) meaning.subjects.push_back({&type});
    if (!statement.target.empty()) meaning.unknown_names.emplace_back(statement.target);
}

void Lexicon::find_tool(std::string_view name, Meaning& meaning) const {
    const DisplayName written(name, strings_);
    const std::vector<ToolSpec>& tools = content_.spec().tools;
    const auto found = std::ranges::find_if(tools, [&](const ToolSpec& tool) { return written.is_class(tool.name); });
    if (found != tools.end()) meaning.tool = id_at<ToolIndex>(found - tools.begin());
    if (found == tools.end() && !name.empty() && name != "Hands") meaning.unknown_names.emplace_back(name);
}

void Lexicon::find_parts(std::string_view name, Meaning& meaning) const {
    if (name.empty()) return find_unnamed_parts(meaning);
    const DisplayName written(name, strings_);
    for (Subject& subject : meaning.subjects) {
        const StructureType& type = *subject.type;
        subject.parts = parts_where(type, [&](const Part& part) {
            const PartSpec& spec = type.spec_of(part.index);
            return spec.name == name || (meaning.deed == Deed::dismantled && written.is_title(spec.display_name));
        });
        meaning.names_part = meaning.names_part || !subject.parts.empty();
    }
    if (meaning.names_part) return;
    if (meaning.deed == Deed::built) {
        meaning.problem = fmt::format("no known structure of that name has a part \"{}\"; {}", name, load_the_mod);
        return;
    }
    meaning.unknown_names.emplace_back(name);
    find_unnamed_parts(meaning);
}

void Lexicon::find_unnamed_parts(Meaning& meaning) const {
    for (Subject& subject : meaning.subjects) {
        const PartSet fitting = parts_where(*subject.type, [&](const Part& part) {
            if (meaning.deed == Deed::repaired) return part.zone.dayz != ZoneIndex::none;
            return meaning.tool == ToolIndex::none || can_do(content_[meaning.tool], meaning.deed, part);
        });
        subject.parts = fitting.empty() && meaning.deed != Deed::repaired ? subject.type->all_parts : fitting;
    }
}

}  // namespace stockade::admin_log
