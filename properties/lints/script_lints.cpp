#include <algorithm>

#include <fmt/core.h>

#include "formats/mod/scripts.hpp"
#include "properties/lints/subject.hpp"

namespace stockade::lints {
namespace {

constexpr Lint no_kit{"no-kit", Severity::warning};
constexpr Lint no_facing_override{"no-facing-override", Severity::warning};
constexpr Lint no_kit_base{"no-kit-base", Severity::note};

void lint_named_kit(const Subject& subject, const ScriptMethod& method) {
    const ScriptFacts& scripts = subject.facts.scripts;
    const std::string& kit = subject.type.kit;
    if (!method.constant) return;  // it is worked out at run time
    if (!scripts.kit_exists) {
        subject.report(
            no_kit,
            {.where = method.where,
             .message = fmt::format(
                 R"(its kit "{}" is no class of CfgVehicles, so building the base or folding the site gives no kit back)",
                 *method.constant),
             .fix = "return the name of the kit's class, or add that class",
             .addon_could_mend = !method.constant->empty()});
    } else if (scripts.kit && scripts.kit->is_whole && !scripts.kit->descends_from("KitBase")) {
        subject.report(
            no_kit_base,
            {"", method.where,
             fmt::format("its kit {} does not extend KitBase, so players can place it only if your scripts see to that",
                         kit),
             fmt::format("unless they do, write class {} extends KitBase", kit)});
    }
}

}  // namespace

void lint_scripts(const Subject& subject) {
    const ScriptFacts& scripts = subject.facts.scripts;
    if (!scripts.are_at_hand) return;
    const bool is_plain = subject.type.family == Family::plain;  // the stock families have both methods
    if (const ScriptMethod* names_kit = scripts.type->find("GetConstructionKitType")) {
        lint_named_kit(subject, *names_kit);
    } else if (is_plain) {
        subject.report(no_kit,
                       {"", subject.type.where,
                        "its scripts never override GetConstructionKitType, so building the base or folding "
                        "the site gives no kit back",
                        R"(in its script class, write override string GetConstructionKitType() { return "MyKit"; })"});
    }
    const bool is_all_base = std::ranges::all_of(subject.type.parts, &PartSpec::is_base);
    if (is_plain && !is_all_base && scripts.type->find("IsFacingCamera") == nullptr) {
        subject.report(
            no_facing_override,
            {"", subject.type.where,
             "its scripts never override IsFacingCamera, so players can dismantle only its base",
             "in its script class, override bool IsFacingCamera(string selection), and return false from the "
             "side that may dismantle"});
    }
}

}  // namespace stockade::lints
