// The core's actions, events and state, with names in place of the content's numbers.
#pragma once

#include <span>
#include <vector>

#include "core/world.hpp"
#include "properties/state/plain_action.hpp"
#include "properties/state/plain_state.hpp"

namespace stockade {

PlainAction in_names(const Action& action, const Content& content);
/// Only those of the kinds that a PlainEvent tells.
std::vector<PlainEvent> in_names(std::span<const Event> events, const Content& content);

PlainStructure in_names(const Structure& structure);
PlainTile in_names(const Tile& tile, const Content& content);
PlainGround in_names(const Ground& ground, const Content& content);
PlainPlayer in_names(const Player& player, const Content& content);
PlainState in_names(const World& world);
/// The state without its structures and tiles. Its cost does not grow with their number.
PlainState unlabelled_state(const World& world);

/// The type's name, or that of the shelter which the site has become.
std::string_view type_name(const PlainStructure& structure, const Content& content);

/// The content's first spelling of a name that it knows in any letter case.
template <class Id>
std::string first_spelling(const NameTable<Id>& table, const std::string& name) {
    const std::optional<Id> id = table.find(name);
    return id ? std::string(table[*id]) : name;
}

}  // namespace stockade
