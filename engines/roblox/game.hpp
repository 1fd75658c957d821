// A Rojo project or a place, and its adapter, as the stand-in is given them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stockade::roblox {

struct Game {
    struct Script {
        std::string file;  ///< for one inside a place, with its instance's path
        std::string name;
        bool is_the_games_own = true;  ///< and neither a package's nor the adapter
        std::string text;
    };

    /// None for a package's script, and for the adapter.
    std::optional<std::string_view> own_source(const std::string& file) const;

    std::vector<Script> scripts;  ///< the stand-in numbers them from 1
    std::string chunk;            ///< Lua that returns the stand-in's module `host`
    std::vector<std::filesystem::path> files;
    bool has_server_scripts = false;
    bool has_a_tile_table = false;
};

/// The project file or the place that a path stands for; none if it is no Roblox game. A folder stands for its project,
/// or else for its only place.
std::optional<std::filesystem::path> game_file_at(const std::filesystem::path& path);

/// `adapter` may be empty. Throws InputError.
Game read_game(const std::filesystem::path& path, const std::filesystem::path& adapter);

}  // namespace stockade::roblox
