// An update tried on the game's scripts: games are played under the old version, saved, and loaded under the new.
#pragma once

#include <cstdint>
#include <filesystem>

#include "check/update/update.hpp"
#include "properties/target.hpp"

namespace stockade {

struct ScriptVersions {
    Target before;
    Target after;                ///< whose servers are those that an `update` to `path` leads to
    std::filesystem::path path;  ///< of the new version
};

/// Adds what goes wrong only with the update, and takes out the gaps that play settles. Returns how many games it
/// played. The header is the old version's.
std::uint64_t play_update(UpdateCheck& check, const LogHeader& header, const ScriptVersions& scripts);

}  // namespace stockade
