// The kept games of a guided search, as a corpus folder holds them from one campaign to the next. A file has the lines
// of a scenario for each game, and a blank line between games.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "replay/log.hpp"

namespace stockade {

/// Of the `.kept` files in these folders. A line that today's content cannot play is left out.
std::vector<std::vector<Action>> read_kept_games(std::span<const std::filesystem::path> folders,
                                                 const LogHeader& header);

void write_kept_games(const std::filesystem::path& file, std::span<const std::vector<Action>> games,
                      const LogHeader& header);

}  // namespace stockade
