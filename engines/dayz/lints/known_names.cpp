#include "engines/dayz/lints/known_names.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "engines/dayz/stand_in/game_config.hpp"

namespace stockade::dayz {
namespace {

constexpr auto other_object_sections = std::to_array<std::string_view>({"CfgAmmo", "CfgNonAIVehicles"});

/// One of the game's addons from each of its folders that define classes. A copy of the game may leave any out.
constexpr auto addons_with_classes = std::to_array<std::string_view>(
    {"DZ_Animals", "DZ_Characters", "DZ_Characters_Zombies", "DZ_Gear_Camping", "DZ_Gear_Consumables", "DZ_Gear_Food",
     "DZ_Gear_Tools", "DZ_Structures", "DZ_Vehicles_Wheeled", "DZ_Weapons_Firearms", "DZ_Weapons_Melee"});
constexpr std::string_view addon_with_sound_sets = "DZ_Sounds_Effects";

bool has_unknown_ancestor(const config::Entry& entry) {
    const config::Entry* root = &entry;
    while (root->parent() != nullptr) root = root->parent();
    return !root->parent_name().empty();
}

void add_classes_in(NameList& list, const config::Entry& owner) {
    for (const config::Entry* each : owner.classes()) list.add(each->name(), each->is_judged());
}

void add_members_of_entity(NameList& list, NameKind kind, const config::Entry& entity) {
    list.is_open = list.is_open || has_unknown_ancestor(entity);
    const bool is_a_zone = kind == NameKind::damage_zone;
    const config::Entry& owner =
        is_a_zone ? entity.at({"DamageSystem", "DamageZones"}) : entity.at({"AnimationSources"});
    list.is_open = list.is_open || has_unknown_ancestor(owner);
    add_classes_in(list, owner);
    if (is_a_zone) list.add("GlobalHealth", false);
}

// Where a mod's config and its script agree on a slot that neither defines, some other addon is meant to.
void add_slots(NameList& list, const config::Entry& root) {
    for (const config::Entry* slot : root.at({"CfgSlots"}).classes()) {
        if (const config::Entry* const name = slot->find("name")) list.add(name->text(), slot->is_judged());
    }
    for (const config::Entry* entity : root.at({"CfgVehicles"}).own_members()) {
        if (!entity->is_judged()) continue;
        for (const config::Node* slot : entity->elements("attachments")) list.add(slot->text, false);
    }
}

}  // namespace

void NameList::add(std::string_view name, bool is_judged) {
    if (!names.insert(name).second) return;
    all.emplace_back(name);
    if (is_judged) judged.emplace_back(name);
}

const NameList& KnownNames::of(NameKind kind, Type* object) {
    const bool is_an_objects = belongs_to_an_object(kind);
    const auto [known, is_new] = lists_.try_emplace({kind, is_an_objects ? object : nullptr});
    NameList& list = known->second;
    if (!is_new) return list;
    list.is_open = is_an_objects && (object == nullptr || program_.complete(*object).is_partial);
    if (list.is_open) return list;
    const config::Entry& root = game_.config.root();
    switch (kind) {
        case NameKind::entity_class: add_entity_classes(list); break;
        case NameKind::slot: add_slots(list, root); break;
        case NameKind::sound_set:
            add_classes_in(list, root.at({"CfgSoundSets"}));
            list.lacks_stock_names = !has_addon(addon_with_sound_sets);
            break;
        case NameKind::animation:
        case NameKind::damage_zone: add_members_of_entities(list, kind, *object); break;
        case NameKind::method: add_methods(list, *object); break;
    }
    return list;
}

void KnownNames::add_entity_classes(NameList& list) {
    for (const std::string_view section : entity_sections) add_classes_in(list, game_.config.root().at({section}));
    for (const std::string_view section : other_object_sections)
        add_classes_in(list, game_.config.root().at({section}));
    list.lacks_stock_names =
        !std::ranges::all_of(addons_with_classes, [&](std::string_view addon) { return has_addon(addon); });
}

const std::vector<KnownNames::Entity>& KnownNames::entities() {
    if (!entities_.empty()) return entities_;
    for (const std::string_view section : entity_sections) {
        for (const config::Entry* entity : game_.config.root().at({section}).classes())
            entities_.push_back({entity, script_class_of(program_, *entity)});
    }
    return entities_;
}

bool KnownNames::is_run_by_some_type(const Function& method) {
    const bool is_a_getter = method.result->kind == Kind::string;
    return std::ranges::any_of(entities(), [&](const Entity& each) {
        if (each.script == nullptr || !each.script->is_a(*method.owner)) return false;
        const config::Entry* const scope = each.config->find("scope");
        if (scope != nullptr && scope->text() == "0") return false;
        return !is_a_getter || std::ranges::count(program_.find_functions(each.script, method.name), &method) > 0;
    });
}

void KnownNames::add_members_of_entities(NameList& list, NameKind kind, const Type& object) {
    bool has_any = false;
    for (const auto& [entity, script] : entities()) {
        if (script == nullptr || !script->is_a(object)) continue;
        has_any = true;
        add_members_of_entity(list, kind, *entity);
    }
    // A class that no config uses is a base for other people's types.
    list.is_open = list.is_open || !has_any;
    const bool is_a_mods = is_declared_by_a_mod(object);
    // Published mods drive some animations that only their model names, and models are not read here.
    list.may_be_in_a_model = kind == NameKind::animation && is_a_mods && list.judged.empty();
    list.lacks_stock_names = !is_a_mods && of(NameKind::entity_class, nullptr).lacks_stock_names;
}

void KnownNames::add_methods(NameList& list, const Type& object) {
    list.is_open = object.name == "Class" || object.name == "Managed";
    // The other build may have the method, and the caller may test at run time which one it is in.
    for (const Type* type = &object; type != nullptr; type = type->parent) {
        for (const enforce::Origin& layer : type->layers)
            list.is_open = list.is_open || (layer.is_in_a_mod() && layer.script->has_conditions);
    }
    // Completing a type may add others, so they are walked by position.
    for (std::size_t at = 0; at < program_.types.size() && !list.is_open; ++at) {
        const Type& type = program_.complete(program_.types[at]);
        if (!type.is_a(object) && !object.is_a(type)) continue;
        for (const Function* method : type.functions)
            list.add(program_.names[method->name], method->origin.is_judged());
    }
}

bool KnownNames::has_addon(std::string_view name) const {
    return game_.config.root().at({"CfgPatches"}).find(name) != nullptr;
}

bool KnownNames::has_requirements(std::vector<const config::Entry*> addons) const {
    const config::Entry& patches = game_.config.root().at({"CfgPatches"});
    std::set<const config::Entry*> seen(addons.begin(), addons.end());
    while (!addons.empty()) {
        const config::Entry& addon = *addons.back();
        addons.pop_back();
        for (const config::Node* name : addon.elements("requiredAddons")) {
            const auto is_it = [&](const std::string& each) { return equals_ignoring_case(each, name->text); };
            if (std::ranges::any_of(game_.missing_addons, is_it)) return false;
            const config::Entry* const required = patches.find(name->text);
            if (required != nullptr && seen.insert(required).second) addons.push_back(required);
        }
    }
    return true;
}

// A script's addon is that of the nearest config above it.
bool KnownNames::has_addons_of(const enforce::Script& script) {
    if (!game_.unread.empty()) return false;
    if (game_.missing_addons.empty()) return true;
    const auto [known, is_new] = has_addons_.try_emplace(&script);
    if (!is_new) return known->second;
    std::vector<const config::Entry*> nearest;
    std::size_t longest = 0;
    for (const config::Entry* addon : game_.config.root().at({"CfgPatches"}).classes()) {
        const std::string_view file = addon->place().source->name;
        const std::string_view folder = file.substr(0, file.size() - file_name_of(file).size());
        if (!addon->is_judged() || folder.size() < longest || !script.file.starts_with(folder)) continue;
        if (folder.size() > longest) nearest.clear();
        longest = folder.size();
        nearest.push_back(addon);
    }
    known->second = !nearest.empty() && has_requirements(nearest);
    return known->second;
}

bool KnownNames::is_spelled_by_the_game(std::string_view name) const {
    const std::string quoted = '"' + std::string(name) + '"';
    const auto spells_it = [&](std::string_view text) { return text.find(quoted) != std::string_view::npos; };
    return std::ranges::any_of(game_.syntax.scripts, [&](const enforce::Script& script) {
        return !script.is_in_a_mod() && spells_it(script.text);
    });
}

bool KnownNames::is_name_of_the_mod(std::string_view word) const {
    const auto has_word = [&](std::string_view name) {
        return to_lower(name).find(to_lower(word)) != std::string::npos;
    };
    return std::ranges::none_of(game_.missing_addons, has_word) &&
           std::ranges::any_of(game_.config.root().at({"CfgPatches"}).classes(), [&](const config::Entry* addon) {
               return addon->is_judged() && has_word(addon->name());
           });
}

}  // namespace stockade::dayz
