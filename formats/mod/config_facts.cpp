#include "formats/mod/config_facts.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "formats/config/stock.hpp"
#include "formats/config/values.hpp"
#include "formats/mod/scripts.hpp"

namespace stockade {
namespace {

using config::Entry;

bool is_stock_family(std::string_view name) {
    return std::ranges::any_of(config::family_names, [&](auto family) { return equals_ignoring_case(name, family); });
}

/// The class at the top of a lineage, if no config defines it.
std::string_view unknown_ancestor(const Entry& entry) {
    const Entry* top = &entry;
    while (top->parent() != nullptr) top = top->parent();
    return top->parent_name();
}

/// The first undefined ancestor of a class, or of any class up to two levels within it. `class X: X` extends the X that
/// the type inherits, so it does not count if `knows_parents`, that is, if all the type's ancestors are defined.
std::string_view unknown_ancestor_within(const Entry& outermost, bool knows_parents) {
    std::vector<const Entry*> level = {&outermost};
    for (int levels = 2; levels >= 0; --levels) {
        std::vector<const Entry*> below;
        for (const Entry* entry : level) {
            const std::string_view name = unknown_ancestor(*entry);
            if (!name.empty() && !(knows_parents && equals_ignoring_case(name, entry->name()))) return name;
            if (levels > 0) std::ranges::copy(entry->classes(), std::back_inserter(below));
        }
        level = std::move(below);
    }
    return {};
}

Gaps gaps_of(const config::ResolvedType& resolved, bool lacks_addons) {
    const Entry& type = *resolved.entry;
    std::string_view parent = unknown_ancestor(type);
    if (is_stock_script_class(parent) && !is_stock_family(parent)) parent = {};  // it has nothing to hand down
    const std::string_view in_parts = unknown_ancestor_within(type.at({"Construction"}), parent.empty());
    Gaps gaps{.parts = !in_parts.empty()};
    if (!parent.empty()) {
        gaps.cause = fmt::format("its parent class {} was not loaded", parent);
        gaps.slots = !type.is_whole_array("attachments");
        gaps.zones =
            !type.at({"DamageSystem"}).is_class() || !unknown_ancestor_within(type.at({"DamageSystem"}), false).empty();
    } else if (gaps.parts) {
        gaps.cause = fmt::format("the class {}, which its parts inherit from, was not loaded", in_parts);
    } else if (lacks_addons && !type.is_whole_array("attachments") && type.find("scope") == nullptr &&
               type.find("model") == nullptr) {
        const auto says_if_base = [](const Entry* part) { return part->find("is_base") != nullptr; };
        return {.cause = "it seems to patch a class of an addon that was not loaded",
                .parts = std::ranges::none_of(resolved.parts, says_if_base),
                .slots = true,
                .zones = true};
    }
    return gaps;
}

SourceLocation line_of(const Entry& owner, std::string_view key) {
    const Entry* member = owner.find(key);
    const bool is_own = member != nullptr && (owner.parent() == nullptr || owner.parent()->find(key) != member) &&
                        member->place().source->name != config::stock_file_name;
    return (is_own ? *member : owner).place().location();
}

// The built-in content leaves out the stock types' animation sources, so a class that builds on them has more than we
// see.
bool inherits_unseen_sources(const Entry& type, const Entry& sources) {
    if (!unknown_ancestor(sources).empty()) return true;
    if (!sources.is_class() && !is_stock_script_class(unknown_ancestor(type)) && !unknown_ancestor(type).empty()) {
        return true;
    }
    const Entry* oldest = &sources;
    while (oldest->parent() != nullptr) oldest = oldest->parent();
    for (const Entry* ancestor = &type; ancestor != nullptr; ancestor = ancestor->parent()) {
        if (is_stock_family(ancestor->name())) return oldest == &ancestor->at({"AnimationSources"});
    }
    return false;
}

void add_animation_sources(const Entry& type, TypeFacts& facts) {
    const Entry& sources = type.at({"AnimationSources"});
    facts.animation_sources_where = (sources.is_class() ? sources : type).place().location();
    facts.inherits_animation_sources = inherits_unseen_sources(type, sources);
    for (const Entry* source : sources.classes()) {
        const bool is_unseen = source->find("source") == nullptr && !unknown_ancestor(*source).empty();
        facts.animation_sources[to_lower(source->name())] = {
            is_unseen ? "user" : to_lower(config::text_of(*source, "source")), source->place().location()};
    }
}

}  // namespace

TypeFacts config_facts_of(const config::ResolvedType& type, bool lacks_addons) {
    STOCKADE_ASSERT(type.entry != nullptr && type.entry->is_class());
    TypeFacts facts{.founder = std::string(type.entry->name()), .gaps = gaps_of(type, lacks_addons)};
    facts.is_stock = type.entry->origin().source->name == config::stock_file_name;
    for (const Entry* ancestor = type.entry; ancestor != nullptr; ancestor = ancestor->parent()) {
        const bool is_of_a_mod = ancestor->is_judged() || ancestor->origin().source->name != config::stock_file_name;
        if (is_of_a_mod && ancestor->at({"Construction"}).is_class()) facts.founder = ancestor->name();
    }
    for (const Entry* part : type.parts) {
        facts.parts.push_back({part->origin().source->name == config::stock_file_name, line_of(*part, "id"),
                               line_of(*part, "required_parts"), line_of(*part, "conflicted_parts"),
                               line_of(*part, "collision_data")});
    }
    for (const Entry* slot : type.slots) {
        facts.stack_limits.push_back(slot == nullptr ? SourceLocation() : line_of(*slot, "stackMax"));
    }
    add_animation_sources(*type.entry, facts);
    facts.model.where = line_of(*type.entry, "model");
    return facts;
}

}  // namespace stockade
