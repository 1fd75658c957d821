#include <algorithm>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "check/lints/type_linter.hpp"
#include "formats/config/stock.hpp"
#include "formats/mod/scripts.hpp"

namespace stockade::lints {
namespace {

constexpr Lint no_kit{"no-kit"};
constexpr Lint no_facing_override{"no-facing-override"};
constexpr Lint script_part_name{"script-part-name"};
constexpr Lint overrides_rules{"overrides-rules"};
constexpr Lint no_kit_base{"no-kit-base"};

void lint_named_kit(const TypeLinter& linter, const ScriptMethod& method) {
    const ScriptFacts& scripts = linter.facts.scripts;
    const std::string& kit = linter.type.kit;
    if (!method.constant) return;  // it is worked out at run time
    if (!scripts.kit_exists) {
        linter.report(
            no_kit,
            {.where = method.where,
             .message = fmt::format(
                 R"(its kit "{}" is no class of CfgVehicles, so building the base or folding the site gives no kit back)",
                 *method.constant),
             .fix = "return the name of the kit's class, or add that class",
             .addon_could_mend = !method.constant->empty()});
    } else if (scripts.kit && scripts.kit->is_whole && !scripts.kit->descends_from("KitBase") &&
               scripts.kit->find("OnPlacementComplete") == nullptr && scripts.kit->find("SetActions") == nullptr) {
        linter.report(no_kit_base, {"", method.where,
                                    fmt::format("its kit {} does not extend KitBase and has no script for placing it, "
                                                "so players cannot make a site of it",
                                                kit),
                                    fmt::format("unless other code places it, write class {} extends KitBase", kit)});
    }
}

/// A class may serve several types, and it is enough that one of them has the part.
bool is_a_part_of_some_user(const std::string& name, const ScriptClass* user_of, const LoadedContent& content) {
    return std::ranges::any_of(content.mods.types, [&](const TypeFacts& facts) {
        return std::ranges::count(facts.scripts.type->classes, user_of) > 0 &&
               (facts.gaps.parts ||
                std::ranges::count(content.spec.structures[facts.index].parts, name, &PartSpec::name) > 0);
    });
}

bool takes_a_part_name(const MethodBehaviour::Call& call) {
    const bool is_own_construction = call.receiver == "GetConstruction" || call.receiver == "m_Construction";
    return is_own_construction && call.text &&
           (call.method.ends_with("Part") || call.method.ends_with("PartServer") || call.method == "IsPartConstructed");
}

/// One finding covers a method, since one that was copied from another type has every name wrong.
void lint_part_names_in(const TypeLinter& linter, const ScriptClass& owner, const ScriptMethod& method) {
    const MethodBehaviour::Call* first = nullptr;
    std::vector<std::string> unknown;
    for (const MethodBehaviour::Call& call : method.behaviour.calls) {
        if (!takes_a_part_name(call) || is_a_part_of_some_user(*call.text, &owner, linter.content)) continue;
        if (first == nullptr) first = &call;
        if (std::ranges::count(unknown, *call.text) == 0) unknown.push_back(*call.text);
    }
    if (first == nullptr) return;
    const std::vector<std::string> parts = linter.compiled.names_of(linter.compiled.all_parts);
    const std::optional<std::string> near = unknown.size() == 1 ? closest_name(unknown.front(), parts) : std::nullopt;
    linter.report(script_part_name,
                  {.part = unknown.front(),
                   .where = {method.where.file, first->line},
                   .message = fmt::format(
                       "{} passes {} to {}, but the type has no such part, so the call never does what it is for",
                       method.name, quoted_list(unknown), first->method),
                   .fix = near ? fmt::format(R"(in class {}, write "{}" if you meant that)", owner.name, *near)
                               : fmt::format("in class {}, choose among {}", owner.name, quoted_list(parts)),
                   .addon_could_mend = true});
}

void lint_part_names(const TypeLinter& linter) {
    for (const ScriptClass* owner : linter.facts.scripts.type->classes) {
        // A change to the game's own class serves other mods' types too.
        if (!owner->is_judged || is_stock_script_class(owner->name)) continue;
        for (const ScriptMethod& method : owner->methods) lint_part_names_in(linter, *owner, method);
    }
}

/// For a mod that changes a stock type with scripts alone.
void note_overrides(const TypeLinter& linter) {
    const auto overrides = overrides_among(all_rules, Claim::soundness, linter.facts, linter.content.mods);
    if (overrides.empty()) return;
    std::vector<std::string> names(overrides.size());
    std::ranges::transform(overrides, names.begin(), &ScriptMethod::name);
    linter.report(overrides_rules,
                  {"", overrides.front()->where,
                   fmt::format("the mod overrides the building rules in {}, which the core does not follow",
                               listed(names, names.size())),
                   "nothing needs mending; the proofs that rest on those rules stay open"});
}

}  // namespace

void lint_scripts(const TypeLinter& linter) {
    lint_part_names(linter);
    if (linter.type.where.file == config::stock_file_name) note_overrides(linter);
    const ScriptFacts& scripts = linter.facts.scripts;
    if (!scripts.are_at_hand) return;
    const bool is_plain = linter.type.family == Family::plain;  // the stock families have both methods
    if (const ScriptMethod* names_kit = scripts.type->find("GetConstructionKitType")) {
        lint_named_kit(linter, *names_kit);
    } else if (is_plain) {
        linter.report(no_kit,
                      {"", linter.type.where,
                       "its scripts never override GetConstructionKitType, so building the base or folding "
                       "the site gives no kit back",
                       fmt::format(R"(in {}, write override string GetConstructionKitType() {{ return "{}"; }})",
                                   linter.script_class(), linter.type.kit)});
    }
    const bool is_all_base = std::ranges::all_of(linter.type.parts, &PartSpec::is_base);
    if (is_plain && !is_all_base && scripts.type->find("IsFacingCamera") == nullptr) {
        linter.report(
            no_facing_override,
            {"", linter.type.where, "its scripts never override IsFacingCamera, so players can dismantle only its base",
             fmt::format("in {}, override bool IsFacingCamera(string selection), and return false from the "
                         "side that may dismantle",
                         linter.script_class())});
    }
}

}  // namespace stockade::lints
