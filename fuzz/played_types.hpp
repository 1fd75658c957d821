#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/content.hpp"
#include "properties/target.hpp"

namespace stockade {

/// The types that a campaign plays with.
struct PlayedTypes {
    std::vector<TypeIndex> structures;
    std::vector<TileTypeIndex> tiles;
    std::size_t own_turns = 0;  ///< for games in the target's own verbs alone

    static PlayedTypes all_of(const Content& content);
    /// Names that the content lacks are left out.
    static PlayedTypes named(const Content& content, std::span<const std::string> structures,
                             std::span<const std::string> tiles);
    /// The target must list its types. Another version's scripts may reach `more` that this one's leave alone.
    static PlayedTypes of(const Target& target, const Content& content, std::span<const std::string> more = {});

    bool empty() const { return turns() == 0; }
    /// Runs take turns: each structure type has its own, and the tiles share one.
    std::size_t turns() const { return structures.size() + own_turns + (tiles.empty() ? 0 : 1); }
};

}  // namespace stockade
