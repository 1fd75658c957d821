#include "engines/dayz/stand_in/game_names.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace stockade::dayz {
namespace {

Type* complete_type(enforce::Program& program, std::string_view name) {
    Type* const type = program.find_type(name);
    return type == nullptr ? nullptr : &program.complete(*type);
}

/// A mod may add an overload, which the game's own code never calls.
bool overrides_one_of_the_games(const Function& method) {
    for (const Type* type = method.owner; type != nullptr; type = type->parent) {
        const auto is_its_origin = [&](const Function* each) {
            return each->name == method.name && each->slot == method.slot && !each->origin.is_in_a_mod();
        };
        if (std::ranges::any_of(type->functions, is_its_origin)) return true;
    }
    return false;
}

Function* game_method(enforce::Program& program, Type& owner, const GameNameEntry& entry) {
    for (Function* each : program.find_functions(&owner, program.names.intern(entry.name))) {
        const bool is_the_overload =
            entry.first_parameter.empty() ||
            (!each->parameters.empty() && each->parameters[0].type->name == entry.first_parameter);
        if (is_the_overload && overrides_one_of_the_games(*each)) return each;
    }
    return nullptr;
}

}  // namespace

GameNames::GameNames(enforce::Program& program) {
    for (const std::string_view text : game_classes) {
        const GameNameEntry entry(text);
        classes_.push_back(complete_type(program, entry.name));
        if (classes_.back() == nullptr) note_missing("class", entry);
    }
    for (const std::string_view text : game_members) {
        const GameNameEntry entry(text);
        members_.push_back(program.names.intern(entry.name));
        Type* const owner = complete_type(program, entry.owner);
        enforce::Variable* const variable = owner == nullptr ? nullptr : program.find_variable(owner, members_.back());
        statics_.push_back(variable != nullptr && variable->is_static ? variable : nullptr);
        if (owner != nullptr && variable == nullptr) note_missing("member", entry);
    }
    for (const std::string_view text : game_methods) {
        const GameNameEntry entry(text);
        Type* const owner = complete_type(program, entry.owner);
        methods_.push_back(owner == nullptr ? nullptr : game_method(program, *owner, entry));
        if (owner != nullptr && methods_.back() == nullptr) note_missing("method", entry);
    }
}

void GameNames::note_missing(std::string_view what, const GameNameEntry& entry) {
    if (missing_.empty() && !entry.is_optional)
        missing_ = fmt::format("the script {} {}, in scripts/", what, entry.qualified);
}

// Items, buildings and players each declare some methods for themselves, with no common ancestor that has them.
Function* GameNames::method_of(const Object& object, GameMethod name, Machine& machine) const {
    const Function* const declared = methods_[name.index];
    if (declared == nullptr) return nullptr;
    Function* const found = declared->slot < object.methods.size() ? object.methods[declared->slot] : nullptr;
    if (found != nullptr && found->name == declared->name) return found;
    return machine.method_of(object, declared->name, declared->parameters.size());
}

}  // namespace stockade::dayz
