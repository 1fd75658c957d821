// The state that a mod's script adds to a structure: whether clients get it, and whether a restart keeps it.
#include <algorithm>
#include <array>

#include "base/listed.hpp"
#include "check/lints/type_linter.hpp"
#include "formats/mod/scripts.hpp"

namespace stockade::lints {

namespace {

constexpr Lint sync_not_member{.id = "sync-not-member", .names_a_variable = true};
constexpr Lint sync_not_sent{.id = "sync-not-sent", .names_a_variable = true};
constexpr Lint save_load_mismatch{"save-load-mismatch"};

/// Members of the game's own classes that scripts register.
constexpr auto stock_synced_members = std::to_array<std::string_view>({"m_GateState",
                                                                       "m_HasBase",
                                                                       "m_InteractedPartId",
                                                                       "m_IsBeingPlaced",
                                                                       "m_IsDeploySound",
                                                                       "m_IsHologram",
                                                                       "m_IsOpened",
                                                                       "m_IsPlaceSound",
                                                                       "m_IsSoundSynchRemote",
                                                                       "m_IsTakeable",
                                                                       "m_PerformedActionId",
                                                                       "m_RefresherActive",
                                                                       "m_RefresherViable",
                                                                       "m_SoundSyncPlay",
                                                                       "m_SoundSyncSlotID",
                                                                       "m_SoundSyncStop",
                                                                       "m_SyncParts01",
                                                                       "m_SyncParts02",
                                                                       "m_SyncParts03",
                                                                       "m_VarLiquidType",
                                                                       "m_VarQuantity",
                                                                       "m_VarTemperature",
                                                                       "m_VarWet"});
constexpr auto sending_calls =
    std::to_array<std::string_view>({"SetSynchDirty", "SynchronizeBaseState", "Synchronize", "SoundSynchRemote"});
/// The game sends a structure after these anyway, or runs them on a client.
constexpr auto methods_that_need_not_send = std::to_array<std::string_view>(
    {"OnStoreLoad", "AfterStoreLoad", "EEInit", "EEOnAfterLoad", "OnVariablesSynchronized", "OnPartBuiltServer",
     "OnPartDismantledServer", "OnPartDestroyedServer"});

template <class Predicate>
bool any_method(const ScriptLineage& lineage, Predicate holds) {
    return std::ranges::any_of(lineage.classes,
                               [&](const ScriptClass* each) { return std::ranges::any_of(each->methods, holds); });
}

/// Empty if none of the mod's classes declares it.
std::string type_of_member(const ScriptLineage& lineage, const std::string& name) {
    for (const ScriptClass* each : lineage.classes) {
        if (const auto found = each->members.find(name); found != each->members.end()) return found->second;
    }
    return {};
}

void lint_unsent_change(const TypeLinter& linter, const ScriptClass& owner, const std::string& variable) {
    const ScriptLineage& lineage = *linter.facts.scripts.type;
    const auto sends = [&](const ScriptMethod& method) {
        return method.name == owner.name || std::ranges::count(methods_that_need_not_send, method.name) > 0 ||
               lineage.reaches(method, sending_calls);
    };
    for (const ScriptMethod& method : owner.methods) {
        const auto change = std::ranges::find(method.behaviour.changes, variable, &MethodBehaviour::Change::variable);
        const auto sends_for_it = [&](const ScriptMethod& caller) {
            return caller.behaviour.names_used.contains(method.name) && sends(caller);
        };
        if (change == method.behaviour.changes.end() || sends(method) || any_method(lineage, sends_for_it)) continue;
        return linter.report(sync_not_sent, {variable,
                                             {method.where.file, change->line},
                                             fmt::format("{} changes the synced {} with no SetSynchDirty, so clients "
                                                         "learn of it only when something else is sent",
                                                         method.name, variable),
                                             fmt::format("in {} of class {}, call SetSynchDirty(); after the change",
                                                         method.name, owner.name)});
    }
}

void lint_synced(const TypeLinter& linter, const ScriptClass& owner, const SourceLocation& where,
                 const std::string& registered) {
    const ScriptLineage& lineage = *linter.facts.scripts.type;
    const std::string variable = registered.substr(0, registered.find_first_of(".["));
    if (!type_of_member(lineage, variable).empty()) return lint_unsent_change(linter, owner, variable);
    // A name that the script uses compiles, so it is a member of one of the game's classes.
    const auto uses_it = [&](const ScriptMethod& method) { return method.behaviour.names_used.contains(variable); };
    if (!lineage.is_whole || std::ranges::count(stock_synced_members, variable) > 0 || any_method(lineage, uses_it))
        return;
    linter.report(
        sync_not_member,
        {.part = variable,
         .where = where,
         .message = fmt::format(
             R"("{}" is registered for syncing, but is no member of the class, so clients never get it)", registered),
         .fix = fmt::format("in class {}, declare {}, or correct the name", owner.name, variable),
         .addon_could_mend = true});
}

using Fields = std::vector<MethodBehaviour::Field>;

std::string fields_text(const Fields& fields) {
    std::vector<std::string> names;
    for (const MethodBehaviour::Field& field : fields) {
        if (field.name != "super") names.push_back(field.name.empty() ? "a value" : field.name);
    }
    return names.empty() ? "nothing" : listed(names, 12);
}

/// Loading into a local of another name is usual, so names count only where both methods have them.
bool are_out_of_step(const Fields& saved, const Fields& loaded, const ScriptLineage& lineage) {
    const auto type_of = [&](const MethodBehaviour::Field& field) {
        const std::string type = field.type.empty() ? type_of_member(lineage, field.name) : field.type;
        return type == "bool"                                                             ? "int"
               : type == "int" || type == "float" || type == "string" || type == "vector" ? type
                                                                                          : "";
    };
    return !std::ranges::equal(
        saved, loaded, [&](const MethodBehaviour::Field& written, const MethodBehaviour::Field& read) {
            const bool is_moved = !read.name.empty() && written.name != read.name &&
                                  std::ranges::count(saved, read.name, &MethodBehaviour::Field::name) > 0;
            const bool types_differ =
                !type_of(written).empty() && !type_of(read).empty() && type_of(written) != type_of(read);
            return !is_moved && !types_differ;
        });
}

std::string mismatch_text(const Fields& saved, const Fields& loaded) {
    constexpr auto name = &MethodBehaviour::Field::name;
    if (std::ranges::equal(saved, loaded, {}, name, name)) {
        return fmt::format(
            "OnStoreLoad reads {} with other types than OnStoreSave writes, so a restart loses those values",
            fields_text(saved));
    }
    if (fields_text(saved) == fields_text(loaded))
        return "OnStoreSave and OnStoreLoad do not call super at the same point, so a restart reads the wrong values";
    return fmt::format("OnStoreSave writes {}, but OnStoreLoad reads {}, so a restart loses or mixes up those values",
                       fields_text(saved), fields_text(loaded));
}

/// The methods of this name in the layers of a class that lack the other one of the pair.
std::vector<const ScriptMethod*> unpaired(const ScriptLineage& lineage, std::string_view type, std::string_view name,
                                          std::string_view other) {
    std::vector<const ScriptMethod*> found;
    for (const ScriptClass* layer : lineage.classes) {
        const ScriptMethod* method = layer->find(name);
        if (method != nullptr && layer->name == type && layer->find(other) == nullptr) found.push_back(method);
    }
    return found;
}

void lint_persistence(const TypeLinter& linter, const ScriptClass& owner) {
    const ScriptLineage& lineage = *linter.facts.scripts.type;
    const ScriptMethod* save = owner.find("OnStoreSave");
    const ScriptMethod* load = owner.find("OnStoreLoad");
    // One pair may be split between a class and a `modded` layer of it. It is judged with the layer that loads.
    const auto saves = unpaired(lineage, owner.name, "OnStoreSave", "OnStoreLoad");
    const auto loads = unpaired(lineage, owner.name, "OnStoreLoad", "OnStoreSave");
    if (saves.size() == 1 && loads.size() == 1) {
        if (save == saves.front()) return;
        if (load == loads.front()) save = saves.front();
    }
    const ScriptMethod* blamed = load == nullptr ? save : load;
    if (blamed == nullptr) return;
    const auto fields_of = [](const ScriptMethod* method) {
        return method == nullptr ? std::optional(Fields{{"super"}}) : method->behaviour.fields;
    };
    const std::optional<Fields> saved = fields_of(save);
    const std::optional<Fields> loaded = fields_of(load);
    if (!saved || !loaded || !are_out_of_step(*saved, *loaded, lineage)) return;
    linter.report(
        save_load_mismatch,
        {"", blamed->where, mismatch_text(*saved, *loaded),
         fmt::format("in class {}, have OnStoreLoad read what OnStoreSave writes, in the same order", owner.name)});
}

}  // namespace

void lint_script_state(const TypeLinter& linter) {
    for (const ScriptClass* owner : linter.facts.scripts.type->classes) {
        if (!owner->is_judged || is_above_building(*owner)) continue;
        lint_persistence(linter, *owner);
        for (const ScriptMethod& method : owner->methods) {
            for (const MethodBehaviour::Call& call : method.behaviour.calls) {
                if (!call.method.starts_with("RegisterNetSyncVariable") || !call.receiver.empty() || !call.text)
                    continue;
                lint_synced(linter, *owner, {method.where.file, call.line}, *call.text);
            }
        }
    }
}

}  // namespace stockade::lints
