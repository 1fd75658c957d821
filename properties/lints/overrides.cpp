#include "properties/lints/overrides.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "formats/mod/scripts.hpp"

namespace stockade::lints {
namespace {

struct NamedRules {
    std::string_view name;
    unsigned rules;
};

constexpr auto overridable_methods = std::to_array<NamedRules>({
    {"ExceptionCheck", cascade_rules},
    {"DestroyConnectedParts", cascade_rules},
    {"GetValidDepenentPartsArray", cascade_rules},  // the game's spelling
    {"HasDependentPart", cascade_rules},
    {"DestroyPartServer", cascade_rules | zone_rules},
    {"EEHealthLevelChanged", cascade_rules | zone_rules},
    {"CanBuildPart", requirement_rules | conflict_rules | material_rules | tool_rules},
    {"HasRequiredPart", requirement_rules},
    {"HasConflictPart", conflict_rules},
    {"HasMaterials", material_rules},
    {"HasMaterialWithQuantityAttached", material_rules},
    {"TakeMaterialsServer", material_rules},
    {"ReceiveMaterialsServer", material_rules},
    {"CanUseHandConstruction", tool_rules},
    {"CanUseToolToBuildPart", tool_rules},
    {"CanUseToolToDismantlePart", tool_rules},
    {"RegisterPartForSync", sync_rules},
    {"UnregisterPartForSync", sync_rules},
    {"IsPartBuildInSyncData", sync_rules},
    {"IsCollidingEx", collision_rules},
    {"IsColliding", collision_rules},
});

constexpr auto rules_of_invariants = std::to_array<NamedRules>({
    {"sync-round-trip", sync_rules},
    {"clients-converge", sync_rules},
    {"cascade-complete", cascade_rules},
    {"gate-exception", cascade_rules},
    {"no-script-error", cascade_rules},
    {"no-conflict", conflict_rules},
    {"action-takes-effect", sync_rules | zone_rules},
    {"materials-conserved", material_rules},
});

}  // namespace

unsigned rules_behind(std::string_view invariant) {
    const auto* const found = std::ranges::find(rules_of_invariants, invariant, &NamedRules::name);
    return found == rules_of_invariants.end() ? unsigned{no_rules} : found->rules;
}

std::string override_among(unsigned rules, const TypeFacts& type, const ModFacts& mods) {
    // Half of the rules live in the class Construction, which every type shares.
    const ScriptLineage shared = mods.scripts->lineage_of(std::array{std::string_view("Construction")});
    for (const NamedRules& method : overridable_methods) {
        if ((method.rules & rules) == 0) continue;
        const ScriptMethod* found = type.scripts.type->find(method.name);
        if (found == nullptr) found = shared.find(method.name);
        if (found == nullptr || (method.name == "CanUseHandConstruction" && found->constant == "false")) continue;
        return fmt::format("the override of {} at {}", method.name, to_string(found->where));
    }
    return {};
}

void heed_overrides(Finding& finding, unsigned rules, const TypeFacts& type, const ModFacts& mods) {
    const std::string found = override_among(rules, type, mods);
    if (found.empty()) return;
    finding.severity = std::max(finding.severity, Severity::warning);
    finding.message += fmt::format("; {} may change this", found);
}

}  // namespace stockade::lints
