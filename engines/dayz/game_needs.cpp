#include "engines/dayz/game_needs.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "formats/config/resolve.hpp"

namespace stockade::dayz {
namespace {

std::string missing_script_class(StandIn& world) {
    if (!world.game_names.missing().empty()) return world.game_names.missing();
    if (world.program.find_type("Mission") != nullptr && world.program.find_type("MissionServer") == nullptr)
        return "the script class MissionServer, in scripts/5_Mission/";
    for (const enforce::Script& script : world.game->syntax.scripts) {
        if (script.is_in_a_mod()) continue;
        for (const enforce::Node* node : script.declarations) {
            if (node->kind == enforce::Node::Kind::class_type && node->type != nullptr &&
                world.program.find_type(node->type->name) == nullptr) {
                return fmt::format("the script class {}, which {} needs", world.program.names[node->type->name],
                                   script.file);
            }
        }
    }
    return "";
}

/// Compiling all of the game would double the time of a short command, so only the classes that play uses are.
std::string undeclared_name(enforce::Program& program, const std::vector<Type*>& used) {
    for (const Type* type : used) {
        for (; type != nullptr; type = type->parent) {
            for (Function* each : type->functions) program.compile(*each);
        }
    }
    const auto is_missing = [](const enforce::Problem& problem) {
        return !problem.script->is_in_a_mod() && problem.is_about_a_missing_name();
    };
    const auto found = std::ranges::find_if(program.problems(), is_missing);
    if (found == program.problems().end()) return "";
    return fmt::format("some of its scripts: at {}, {}", to_string(found->where()), found->cause);
}

}  // namespace

std::string what_the_game_lacks(StandIn& world, const ContentSpec& content) {
    if (std::string missing = missing_script_class(world); !missing.empty()) return missing;
    if (world.config.entry_of(SlotId{0}) == nullptr) return "CfgSlots, which is in scripts/config.cpp";

    const auto script_of = [&](const std::string& name) { return world.config.entity_class(world.name(name)).script; };
    for (const char* name : {"SurvivorBase", "Inventory_Base"}) {
        if (script_of(name) == nullptr) return fmt::format("the config of {}, in DZ/", name);
    }
    std::vector<std::string> items;
    items.reserve(content.tools.size());
    for (const ToolSpec& tool : content.tools) items.push_back(tool.name);
    if (std::ranges::none_of(items, script_of)) return "the config of every tool, in DZ/";
    for (const StructureSpec& type : content.structures) {
        if (std::ranges::count(config::family_names, type.name) == 0 || !script_of(type.name)) continue;
        if (script_of(type.name)->name != type.name) return fmt::format("the script class {}, in scripts/", type.name);
        items.push_back(type.kit);
        for (const SlotSpec& slot : type.slots) items.push_back(slot.item);
    }
    items.insert(items.end(), config::family_names.begin(), config::family_names.end());

    // Versions differ in their items, so one is missed only if the game's own scripts have a class for it.
    std::vector<Type*> used = {world.game_names["Construction"]};
    for (const std::string& name : items) {
        const Type* const declared = world.program.find_type(name);
        if (script_of(name) == nullptr && declared != nullptr && !declared->layers.empty() &&
            !declared->layers.front().is_in_a_mod()) {
            return fmt::format("the config of {}, in DZ/", name);
        }
        used.push_back(script_of(name));
    }
    return undeclared_name(world.program, used);
}

}  // namespace stockade::dayz
