#include "replay/admin_log/lexicon.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "replay/admin_log/display_names.hpp"

namespace stockade::admin_log {
namespace {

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
    if (deed == Deed::cut_lock) return subject.type->gate != PartIndex::none;
    return deed == Deed::folded || std::ranges::any_of(subject.type->slots, &Slot::mountable);
}

/// Those whose names we know in English and Russian.
bool is_stock(const StructureType& type) {
    const std::string& name = type.spec->name;
    return name == "Fence" || name == "Watchtower" || name == "TerritoryFlag" || name == "ShelterSite";
}

bool has_any_of(std::string_view name, std::initializer_list<std::string_view> stems) {
    const std::string lower = to_lower(name);
    return std::ranges::any_of(stems, [&](std::string_view stem) { return lower.find(stem) != std::string::npos; });
}

bool ends_in_kit(std::string_view name) { return to_lower(name).ends_with("kit"); }

Meaning meaning_without_config(const Statement& statement) {
    Meaning meaning{.deed = statement.deed, .written_tool = std::string(statement.tool)};
    meaning.as_written = {.structure = std::string(statement.target)};
    if (is_done_to_a_part(statement.deed)) meaning.as_written->part = statement.object;
    if (is_about_a_flag(statement.deed)) meaning.flag = statement.object;
    return meaning;
}

}  // namespace

std::string_view WrittenNames::type() const {
    std::string_view name = structure;
    if (const std::size_t tier_end = name.find("] "); name.starts_with('[') && tier_end != std::string_view::npos)
        name.remove_prefix(tier_end + 2);
    if (ends_in_kit(name)) name.remove_suffix(3);
    return trim_spaces(name);
}

bool can_do(const ToolSpec& tool, Deed deed, const Part& part) {
    if (deed == Deed::built) return (tool.builds & part.build_tools) != 0;
    return deed != Deed::dismantled || (tool.dismantles & part.dismantle_tools) != 0;
}

const Meaning* Lexicon::meaning_of(const Statement& statement) {
    key_ = {static_cast<char>(statement.deed), statement.cut_short ? 'c' : 'w'};
    for (const std::string_view name : {statement.object, statement.target, statement.tool}) (key_ += name) += '\n';
    if (const auto found = by_statement_.find(key_); found != by_statement_.end()) return found->second;

    std::optional<Meaning> interpreted = interpret(statement);
    const Meaning* meaning = interpreted ? &meanings_.emplace_back(std::move(*interpreted)) : nullptr;
    if (meaning != nullptr) learn_from(statement, *meaning);
    return by_statement_[key_] = meaning;
}

void Lexicon::learn_from(const Statement& statement, const Meaning& meaning) {
    if (statement.deed != Deed::built || statement.object.empty() || statement.target.empty() || !meaning.names_part)
        return;
    const DisplayName target(statement.target, strings_);
    const bool is_new = meaning.names_type ? (target.is_class("Fence") || target.is_class("Watchtower")) &&
                                                 !std::exchange(knows_the_language_, true)
                                           : names_with_known_parts_.emplace(statement.target).second;
    if (is_new) by_statement_.clear();
}

std::optional<Meaning> Lexicon::interpret(const Statement& statement) const {
    if (statement.cut_short) return Meaning{.deed = statement.deed, .problem = "the line is cut short"};
    if (statement.deed == Deed::placed) return interpret_placing(statement);
    if (statement.deed == Deed::packed) return interpret_packing(statement);

    Meaning meaning{.deed = statement.deed};
    find_types(statement, meaning);
    if (is_about_a_flag(statement.deed)) meaning.flag = statement.object;
    if (statement.deed == Deed::cut_lock) meaning.written_tool = statement.tool;
    if (is_done_to_a_part(statement.deed) && !meaning.names_part) {
        find_tool(statement.tool, meaning);
        find_parts(statement.object, meaning);
    }
    std::erase_if(meaning.subjects, [&](const Subject& subject) { return !takes_deed(subject, meaning.deed); });

    // A line that shows no sign of being about a known structure must not be blamed on the nearest fence.
    const bool is_games_lock = statement.deed == Deed::cut_lock && statement.target.empty();
    if (!meaning.names_type && !meaning.names_part && !is_games_lock &&
        !names_with_known_parts_.contains(statement.target)) {
        Meaning told = meaning_without_config(statement);
        // A site can be folded before any line has built on it.
        if (statement.deed == Deed::folded) told.subjects = std::move(meaning.subjects);
        return told;
    }
    if (meaning.subjects.empty() && meaning.problem.empty()) {
        meaning.problem = "that cannot be done to any known";
        meaning.problem_name = statement.target;
    }
    return meaning;
}

std::optional<Meaning> Lexicon::interpret_placing(const Statement& statement) const {
    const std::string_view name = statement.object.empty() ? statement.target : statement.object;
    const DisplayName item(name, strings_);
    Meaning meaning{.deed = Deed::placed, .names_type = true};
    for (const StructureType& type : content_.types()) {
        if (item.is_class(type.spec->kit) || item.is_class(type.spec->name + "Kit"))
            meaning.subjects.push_back({&type});
    }
    if (!meaning.subjects.empty()) return meaning;
    if (ends_in_kit(name) || ends_in_kit(statement.target)) return meaning_without_config(statement);
    return std::nullopt;
}

/// The game writes the same line for a tent, with nothing but the name to tell them apart.
std::optional<Meaning> Lexicon::interpret_packing(const Statement& statement) const {
    Meaning meaning{.deed = Deed::packed, .names_type = true};
    // The Russian stems lack their first letters, which may be capitals.
    if (!has_any_of(statement.target, {"shelter", "крыти"})) {
        if (knows_the_language_ || has_any_of(statement.target, {"tent", "алатк"})) return std::nullopt;
        meaning.problem = "something was packed, and its name does not show whether it was a shelter or a tent";
        return meaning;
    }
    for (const StructureType& type : content_.types()) {
        if (type.family == Family::shelter_site) meaning.subjects.push_back({&type});
    }
    return meaning.subjects.empty() ? meaning_without_config(statement) : meaning;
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
    const bool is_no_stock_name = knows_the_language_ && !statement.target.empty();
    for (const StructureType& type : content_.types()) {
        if (!is_no_stock_name || !is_stock(type)) meaning.subjects.push_back({&type});
    }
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
            // The game gives a part's title only on dismantling, but a mod's format may always.
            const bool may_be_title = meaning.deed == Deed::dismantled || name.find(' ') != std::string_view::npos;
            return spec.name == name || (may_be_title && written.is_title(spec.display_name));
        });
        meaning.names_part = meaning.names_part || !subject.parts.empty();
    }
    if (meaning.names_part) return;
    if (meaning.deed == Deed::built) {
        meaning.problem = "no known structure of that name has a part";
        meaning.problem_name = name;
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
