#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "check/lints/type_linter.hpp"
#include "formats/mod/scripts.hpp"

namespace stockade::lints {

namespace {

constexpr Lint no_tool{"no-tool", tool_rules};
constexpr Lint odd_tool{"odd-tool", tool_rules};

// The bits of an action type that the stock tools give a meaning.
constexpr std::uint32_t carpentry_mask = 2;
constexpr std::uint32_t digging_mask = 4;

Remedy setting_mask(PartIndex part, bool of_building, std::uint32_t mask, std::string text) {
    return {std::move(text), [=](StructureSpec& spec) {
                PartSpec& edited = element_at(spec.parts, part);
                (of_building ? edited.build_tools : edited.dismantle_tools) = mask;
            }};
}

void lint_missing_tool(TypeLinter& linter, PartIndex index) {
    const proof::PartModel& model = linter.prover.model();
    const PartSpec& part = linter.spec_of(index);
    const bool can_build = model.with_building_tool().contains(index);
    // A mask of 0 is how authors say that a part is there for good.
    if (can_build && (part.dismantle_tools == 0 || model.with_dismantling_tool().contains(index))) return;
    const std::string_view verb = can_build ? "dismantle" : "build";
    linter.report(
        no_tool, {.part = part.name,
                  .where = part.where,
                  .message = fmt::format("no tool fits {0}_action_type = {1} of {2}, so players cannot {0} it{3}", verb,
                                         can_build ? part.dismantle_tools : part.build_tools, linter.quoted(index),
                                         can_build ? "" : linter.explain_never_built(PartSet::of(index))),
                  .addon_could_mend = can_build || part.build_tools != 0,
                  .remedies = {setting_mask(
                      index, !can_build, carpentry_mask,
                      fmt::format("give a tool that mask, or write {}_action_type = {}; which fits a Hatchet", verb,
                                  carpentry_mask))}});
}

std::set<std::string> items_of(const PartSpec& part) {
    std::set<std::string> items;
    for (const MaterialSpec& material : part.materials) items.insert(to_lower(material.item));
    return items;
}

/// Twins are made of the same items, and are of one type or of one name. Bases are dug in, so they are left out.
void lint_odd_tool(const TypeLinter& linter, PartIndex index) {
    const PartSpec& part = linter.spec_of(index);
    if (part.build_tools != digging_mask || part.is_base || part.materials.empty() || linter.facts_of(index).is_stock)
        return;
    std::vector<std::pair<const StructureSpec*, const PartSpec*>> unlike;
    std::size_t alike = 0;
    for (const StructureSpec& type : linter.content.spec.structures) {
        for (const PartSpec& twin : type.parts) {
            if (twin.is_base || (&type != &linter.type && twin.name != part.name) || items_of(twin) != items_of(part))
                continue;
            if (twin.build_tools == digging_mask && twin.where != part.where) ++alike;
            if ((twin.build_tools & carpentry_mask) != 0) unlike.emplace_back(&type, &twin);
        }
    }
    if (unlike.size() <= alike) return;
    const auto [type, twin] = unlike.front();
    linter.report(
        odd_tool,
        {.part = part.name,
         .where = part.where,
         .message = fmt::format(
             R"({} is built only with digging tools such as a Shovel, while "{}" of {}, made of the same items, takes a Hammer)",
             linter.quoted(index), twin->name, type->name),
         .remedies = {
             setting_mask(index, true, twin->build_tools,
                          fmt::format("unless you mean that, write build_action_type = {};", twin->build_tools))}});
}

bool may_be_built_by_hand(const TypeLinter& linter) {
    constexpr std::string_view name = "CanUseHandConstruction";
    const ScriptMethod* last = linter.facts.scripts.type->find(name);
    const auto allowing = overrides_among(tool_rules, Claim::defect, linter.facts, linter.content.mods);
    return last != nullptr && last->constant != "false" && std::ranges::count(allowing, name, &ScriptMethod::name) > 0;
}

}  // namespace

void lint_tools(TypeLinter& linter) {
    if (may_be_built_by_hand(linter)) {
        // Players build these, though the core cannot.
        linter.explain_never_built(linter.compiled.all_parts - linter.prover.model().with_building_tool());
        return;
    }
    for (const PartIndex part : linter.compiled.all_parts) {
        lint_missing_tool(linter, part);
        lint_odd_tool(linter, part);
    }
}

}  // namespace stockade::lints
