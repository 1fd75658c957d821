// Tile tables, Roblox projects and heightmaps, from the files that a user names to their part of a LoadedContent.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/load_content.hpp"

namespace stockade {

/// Whether the file's name says that it is a Lua module, a place, a model, a Rojo project or an image.
bool is_grid_file(const std::filesystem::path& file);

/// What to load for the grid from a folder that holds `files`: its Rojo project; or the folder itself, if it holds the
/// building kit; or its tile tables; or its places. An image there is never terrain: most are textures.
std::vector<std::filesystem::path> grid_paths_in(const std::filesystem::path& folder,
                                                 std::span<const std::filesystem::path> files);

/// A tile type replaces an earlier one of its name, and a heightmap the terrain. `folder` is where `grid_paths_in`
/// found it, or empty if the user named it. Throws InputError.
void load_grid_path(const std::filesystem::path& path, const std::filesystem::path& folder, bool is_judged,
                    LoadedContent& content);

/// Throws InputError past the limit on types.
void add_tile_type(TileSpec type, bool is_judged, LoadedContent& content);

/// Once all is loaded: turns each type as its asset says, and gives all types one cell size.
void settle_tiles(LoadedContent& content);

/// The terrain with the content's cell size, and with `height_studs` if that is given. Throws InputError.
Heightmap fitted_terrain(Heightmap terrain, const ContentSpec& content, std::optional<std::uint64_t> height_studs);

/// The one tile type that an outside engine may name without content, beside the built-in ones. It shares exactly two
/// points with a Wall or a Floor, which no built-in pair does, and so tests the very edge of the two-point rule.
constexpr std::string_view half_wall_name = "HalfWall";

/// Makes sure that the content has a type of this name: if it has none, a tile with no masks. Throws InputError.
void add_engine_type(const std::string& name, LoadedContent& content);

/// Whether `add_engine_type` made it.
bool is_an_engines_own(const TileSpec& type);
/// Whether only the engine knows its rules.
bool has_no_masks(const TileSpec& type);

}  // namespace stockade
