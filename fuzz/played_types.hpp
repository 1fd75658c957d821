#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/content.hpp"

namespace stockade {

/// The types that a campaign plays with.
struct PlayedTypes {
    std::vector<TypeIndex> structures;
    std::vector<TileTypeIndex> tiles;

    static PlayedTypes all_of(const Content& content);
    /// Names that the content lacks are left out.
    static PlayedTypes named(const Content& content, std::span<const std::string> structures,
                             std::span<const std::string> tiles);

    bool empty() const { return structures.empty() && tiles.empty(); }
    /// Runs take turns: each structure type has its own, and the tiles share one.
    std::size_t turns() const { return structures.size() + (tiles.empty() ? 0 : 1); }
};

}  // namespace stockade
