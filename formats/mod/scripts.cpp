#include "formats/mod/scripts.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>
#include <utility>

#include "formats/config/class_tree.hpp"

namespace stockade {
namespace {

struct StockScriptClass {
    std::string_view name;
    std::string_view parent;
};

constexpr std::array<StockScriptClass, 16> stock_script_classes = {{
    {"ItemBase", ""},
    {"Inventory_Base", "ItemBase"},
    {"Container_Base", "ItemBase"},
    {"House", ""},
    {"HouseNoDestruct", "House"},
    {"Construction", ""},
    {"BaseBuildingBase", "ItemBase"},
    {"Fence", "BaseBuildingBase"},
    {"Watchtower", "BaseBuildingBase"},
    {"ShelterSite", "BaseBuildingBase"},
    {"TerritoryFlag", "BaseBuildingBase"},
    {"KitBase", "ItemBase"},
    {"FenceKit", "KitBase"},
    {"WatchtowerKit", "KitBase"},
    {"ShelterKit", "KitBase"},
    {"TerritoryFlagKit", "KitBase"},
}};

const StockScriptClass* stock_script_class(std::string_view name) {
    const auto* const found = std::ranges::find_if(
        stock_script_classes, [&](const StockScriptClass& each) { return equals_ignoring_case(each.name, name); });
    return found == stock_script_classes.end() ? nullptr : found;
}

}  // namespace

bool is_stock_script_class(std::string_view name) { return stock_script_class(name) != nullptr; }

bool ScriptLineage::descends_from(std::string_view name) const {
    return std::ranges::any_of(names, [&](const std::string& each) { return equals_ignoring_case(each, name); });
}

const ScriptMethod* ScriptLineage::find(std::string_view method) const {
    for (const ScriptClass* each : classes) {
        if (const ScriptMethod* const found = each->find(method)) return found;
    }
    return nullptr;
}

bool is_above_building(const ScriptClass& each) {
    return equals_ignoring_case(each.name, "ItemBase") || equals_ignoring_case(each.name, "Inventory_Base");
}

bool ScriptLineage::runs_stock(std::string_view method) const {
    return std::ranges::all_of(classes, [&](const ScriptClass* each) {
        const ScriptMethod* const found = each->find(method);
        return found == nullptr || found->behaviour.calls_super != SuperCall::nowhere || is_above_building(*each);
    });
}

bool ScriptLineage::reaches(const ScriptMethod& from, std::span<const std::string_view> methods) const {
    std::set<const ScriptMethod*> seen = {&from};
    for (std::vector<const ScriptMethod*> waiting = {&from}; !waiting.empty();) {
        const ScriptMethod& caller = *waiting.back();
        waiting.pop_back();
        for (const MethodBehaviour::Call& call : caller.behaviour.calls) {
            if (call.receiver == "super" && call.method == caller.name) continue;
            if (std::ranges::find(methods, call.method) != methods.end()) return true;
        }
        // By name and not by call, since a method that is handed to a timer is called too.
        for (const std::string& name : caller.behaviour.names_used) {
            const ScriptMethod* callee = name == caller.name ? nullptr : find(name);
            if (callee != nullptr && seen.insert(callee).second) waiting.push_back(callee);
        }
    }
    return false;
}

void Scripts::add(std::vector<ScriptClass> classes) {
    for (ScriptClass& each : classes) {
        const ScriptClass& kept = classes_.emplace_back(std::move(each));
        by_name_[kept.name].push_back(&kept);
    }
}

const ScriptClass* Scripts::definition_of(std::string_view name) const {
    const auto named = by_name_.find(name);
    if (named == by_name_.end()) return nullptr;
    const auto found = std::ranges::find(named->second, false, &ScriptClass::is_modded);
    return found == named->second.end() ? nullptr : *found;
}

ScriptLineage Scripts::lineage_of(std::span<const std::string_view> config_lineage) const {
    const auto first = std::ranges::find_if(
        config_lineage, [&](std::string_view name) { return by_name_.contains(name) || is_stock_script_class(name); });
    ScriptLineage lineage;
    config::NameSet seen;
    for (std::string_view name = first == config_lineage.end() ? "" : *first;
         !name.empty() && seen.insert(name).second && seen.size() <= config::ancestors_max;) {
        lineage.names.emplace_back(name);
        const ScriptClass* definition = definition_of(name);
        if (const auto named = by_name_.find(name); named != by_name_.end()) {
            for (const ScriptClass* each : std::views::reverse(named->second)) {
                if (each->is_modded) lineage.classes.push_back(each);
            }
        }
        const StockScriptClass* stock = stock_script_class(name);
        lineage.is_whole = stock != nullptr;
        if (stock != nullptr || definition == nullptr) {
            name = stock == nullptr ? "" : stock->parent;
            continue;
        }
        lineage.is_own = true;
        lineage.classes.push_back(definition);
        name = definition->parent;
    }
    return lineage;
}

}  // namespace stockade
