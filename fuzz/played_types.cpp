#include "fuzz/played_types.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace stockade {
namespace {

template <class Id>
std::vector<Id> ids_of(std::span<const std::string> names, const NameTable<Id>& table) {
    std::vector<Id> ids;
    for (const std::string& name : names) {
        if (const std::optional<Id> id = table.find(name)) ids.push_back(*id);
    }
    return ids;
}

}  // namespace

PlayedTypes PlayedTypes::all_of(const Content& content) {
    return named(content, content.names().types.all(), content.names().tile_types.all());
}

PlayedTypes PlayedTypes::of(const Target& target, const Content& content, std::span<const std::string> more) {
    STOCKADE_ASSERT(target.types.has_value());
    std::vector<std::string> types = *target.types;
    for (const std::string& type : more) {
        if (std::ranges::count(types, type) == 0) types.push_back(type);
    }
    PlayedTypes played = named(content, types, types);
    if (target.own_games && target.traits.has_own_actions) played.own_turns = target.own_games();
    return played;
}

PlayedTypes PlayedTypes::named(const Content& content, std::span<const std::string> structures,
                               std::span<const std::string> tiles) {
    return {ids_of(structures, content.names().types), ids_of(tiles, content.names().tile_types)};
}

}  // namespace stockade
