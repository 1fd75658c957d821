#include "check/lints/overrides.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace stockade::lints {

namespace {

/// A method of the game that holds a rule.
struct RuleMethod {
    std::string_view name;
    unsigned rules;
    unsigned only_for_soundness = no_rules;  ///< rules that it can break, and not mend
    std::string_view refusal = "none";       ///< the result that keeps a player from acting, if it is a question
};

constexpr auto rule_methods = std::to_array<RuleMethod>({
    {"ExceptionCheck", gate_rules, cascade_rules},
    {"DestroyConnectedParts", cascade_rules | gate_rules},
    {"GetValidDepenentPartsArray", cascade_rules | gate_rules},  // the game's spelling
    {"HasDependentPart", no_rules, cascade_rules, "true"},
    {"CanDismantlePart", no_rules, cascade_rules | tool_rules, "false"},
    {"CanDestroyPart", no_rules, cascade_rules, "false"},
    {"DestroyPartServer", cascade_rules | gate_rules | zone_rules},
    {"EEHealthLevelChanged", cascade_rules | gate_rules | zone_rules},
    {"CanBuildPart", building_rules | tool_rules, no_rules, "false"},
    {"HasRequiredPart", requirement_rules, no_rules, "false"},
    {"HasConflictPart", conflict_rules, no_rules, "true"},
    {"HasMaterials", material_rules, no_rules, "false"},
    {"HasMaterialWithQuantityAttached", material_rules, no_rules, "false"},
    {"CanReceiveAttachment", slot_rules, no_rules, "false"},
    {"TakeMaterialsServer", material_rules},
    {"ReceiveMaterialsServer", refund_rules},
    {"CanUseHandConstruction", tool_rules, no_rules, "false"},
    {"CanUseToolToBuildPart", tool_rules, no_rules, "false"},
    {"CanUseToolToDismantlePart", tool_rules, no_rules, "false"},
    {"RegisterPartForSync", sync_rules},
    {"UnregisterPartForSync", sync_rules},
    {"IsPartBuildInSyncData", sync_rules},
    {"IsCollidingEx", collision_rules},
    {"IsColliding", collision_rules},
});

/// The game's own keep the record of which parts stand. An override may add to them freely, if it always calls `super`.
constexpr auto bookkeeping_methods = std::to_array<std::string_view>(
    {"BuildPartServer", "DismantlePartServer", "OnPartBuiltServer", "OnPartDismantledServer", "OnPartDestroyedServer",
     "OnStoreSave", "OnStoreLoad", "AfterStoreLoad", "OnVariablesSynchronized"});

// Any method that calls one of these changes which parts stand, whatever it is called itself.
constexpr auto removing_calls =
    std::to_array<std::string_view>({"DestroyPartServer", "DestroyConnectedParts", "DismantlePartServer"});
constexpr auto setting_calls =
    std::to_array<std::string_view>({"BuildPartServer", "SetBuiltState", "AddToConstructedParts",
                                     "RemoveFromConstructedParts", "RegisterPartForSync", "UnregisterPartForSync"});
/// What the game calls during a raid. Only there can a script finish a cascade.
constexpr auto raid_events = std::to_array<std::string_view>(
    {"EEHitBy", "EEHealthLevelChanged", "DestroyPartServer", "DestroyConnectedParts", "OnPartDestroyedServer"});

constexpr auto rules_of_invariants = std::to_array<std::pair<std::string_view, unsigned>>({
    {"sync-round-trip", sync_rules},
    {"clients-converge", sync_rules},
    {"cascade-complete", cascade_rules},
    {"gate-exception", gate_rules},
    {"no-script-error", gate_rules},
    {"no-conflict", conflict_rules},
    {"action-takes-effect", sync_rules | zone_rules},
    {"materials-conserved", material_rules | refund_rules},
});

/// What a method changes by standing in for the game's own.
unsigned rules_replaced_by(const ScriptMethod& method, Claim claim) {
    if (claim == Claim::soundness && method.behaviour.calls_super < SuperCall::always &&
        std::ranges::count(bookkeeping_methods, method.name) > 0)
        return sync_rules | building_rules | cascade_rules;
    const auto* const rule = std::ranges::find(rule_methods, method.name, &RuleMethod::name);
    if (rule == rule_methods.end()) return no_rules;
    const MethodBehaviour& does = method.behaviour;
    if (does.falls_back_on_super && does.early_results.empty()) return no_rules;
    const bool only_refuses = method.constant == rule->refusal ||
                              (does.falls_back_on_super && does.early_results == std::set{std::string(rule->refusal)});
    // Refusing more can keep two parts apart, and cannot make a part buildable or a sound type unsound.
    if (only_refuses)
        return claim == Claim::defect ? rule->rules & (conflict_rules | collision_rules) : unsigned{no_rules};
    // An exception that spares nothing lets gates fall, and leaves nothing floating.
    if (method.name == "ExceptionCheck" && method.constant == "false") return gate_rules;
    return rule->rules | (claim == Claim::soundness ? rule->only_for_soundness : 0);
}

bool is_for_debugging(const ScriptMethod& method) { return method.name.find("Debug") != std::string::npos; }

/// Only an admin's tools call such a method, unless the mod's ordinary code leads to it.
bool is_only_for_admins(const ScriptMethod& method, std::span<const ScriptLineage* const> lineages) {
    std::vector<const ScriptMethod*> leading_to_it = {&method};
    for (std::size_t next = 0; next < leading_to_it.size(); ++next) {
        const ScriptMethod& called = *leading_to_it[next];
        if (!is_for_debugging(called)) return false;
        for (const ScriptLineage* lineage : lineages) {
            for (const ScriptClass* each : lineage->classes) {
                for (const ScriptMethod& caller : each->methods) {
                    if (caller.behaviour.names_used.contains(called.name) &&
                        std::ranges::count(leading_to_it, &caller) == 0)
                        leading_to_it.push_back(&caller);
                }
            }
        }
    }
    return true;
}

/// What a method changes by building or removing parts itself.
unsigned rules_bypassed_by(const ScriptMethod& method, const ScriptLineage& lineage, Claim claim) {
    if (claim == Claim::defect) {
        const bool is_in_raids = std::ranges::find(raid_events, method.name) != raid_events.end();
        return is_in_raids && lineage.reaches(method, removing_calls) ? cascade_rules | zone_rules : no_rules;
    }
    const std::vector<MethodBehaviour::Call>& calls = method.behaviour.calls;
    const auto hands_on = [&](const MethodBehaviour::Call& call) {
        return call.receiver == "super" && call.method == method.name;
    };
    const bool hands_on_once = method.behaviour.calls_super == SuperCall::exactly_once;
    const auto calls_one_of = [&](std::span<const std::string_view> names) {
        return std::ranges::any_of(calls, [&](const MethodBehaviour::Call& call) {
            return !(hands_on_once && hands_on(call)) && std::ranges::find(names, call.method) != names.end();
        });
    };
    return (calls_one_of(removing_calls) ? cascade_rules : no_rules) |
           (calls_one_of(setting_calls) ? building_rules | cascade_rules : no_rules);
}

bool can_reach(const ScriptMethod& method, const ScriptLineage& type, const Scripts& scripts) {
    const auto& classes = method.behaviour.only_for_classes;
    // The test may be of another object, such as the tool or the player, unless it names another structure.
    return !classes || !type.is_whole || std::ranges::any_of(*classes, [&](const std::string& name) {
        return type.descends_from(name) ||
               !scripts.lineage_of(std::array{std::string_view(name)}).descends_from("BaseBuildingBase");
    });
}

}  // namespace

unsigned rules_behind(std::string_view invariant) {
    const auto* const found =
        std::ranges::find(rules_of_invariants, invariant, &std::pair<std::string_view, unsigned>::first);
    return found == rules_of_invariants.end() ? unsigned{no_rules} : found->second;
}

std::vector<const ScriptMethod*> overrides_among(unsigned rules, Claim claim, const TypeFacts& type,
                                                 const ModFacts& mods) {
    std::vector<const ScriptMethod*> found;
    if (rules == no_rules) return found;
    const ScriptLineage construction = mods.scripts->construction();
    const std::array<const ScriptLineage*, 2> lineages = {type.scripts.type.get(), &construction};
    for (const ScriptLineage* lineage : lineages) {
        for (const ScriptClass* each : lineage->classes) {
            for (const ScriptMethod& method : each->methods) {
                // BaseBuildingBase has its own definition of each rule, which runs whatever a class above it does.
                const unsigned replaced = is_above_building(*each) ? 0 : rules_replaced_by(method, claim);
                const unsigned changed = replaced | rules_bypassed_by(method, *lineage, claim);
                if ((changed & rules) != 0 && !is_only_for_admins(method, lineages) &&
                    can_reach(method, *type.scripts.type, *mods.scripts))
                    found.push_back(&method);
            }
        }
    }
    return found;
}

std::string override_among(unsigned rules, Claim claim, const TypeFacts& type, const ModFacts& mods) {
    const std::vector<const ScriptMethod*> found = overrides_among(rules, claim, type, mods);
    return found.empty()
               ? ""
               : fmt::format("the override of {} at {}", found.front()->name, to_string(found.front()->where));
}

void downgrade_if_overridden(Finding& finding, unsigned rules, const TypeFacts& type, const ModFacts& mods) {
    const std::string found = override_among(rules, Claim::defect, type, mods);
    if (!found.empty())
        finding.qualifiers.push_back({Qualifier::Kind::script_override, found + " may change this", Severity::warning});
}

bool downgrade_break_if_overridden(Finding& finding, const StructureSpec& spec, const TypeFacts& type,
                                   const ModFacts& mods) {
    const auto has_part = [&](std::string_view name, bool must_be_a_gate) {
        return std::ranges::any_of(
            spec.parts, [&](const PartSpec& part) { return part.name == name && (part.is_gate || !must_be_a_gate); });
    };
    // The gate exception has a hand in a floating part only if that is a gate that a frame can spare.
    const bool can_be_spared =
        has_part(finding.subject.name, true) && (has_part("wall_base_down", false) || has_part("wall_base_up", false));
    const unsigned rules =
        rules_behind(finding.id()) | (finding.id() == "cascade-complete" && can_be_spared ? gate_rules : no_rules);
    if (overrides_among(rules, Claim::defect, type, mods).empty()) return false;
    downgrade_if_overridden(finding, rules, type, mods);
    // The method with the null pointer in it no longer runs at all.
    if (finding.id() == "no-script-error" && !mods.scripts->construction().runs_stock("ExceptionCheck"))
        finding.qualifiers.back().at_most = Severity::note;
    return true;
}

}  // namespace stockade::lints
