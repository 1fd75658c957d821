// What Rojo makes of a file's name.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stockade::roblox {

enum class FileKind : std::uint8_t { project, json_model, meta, script, local_script, module, model, json, text };

struct FileName {
    std::string stem;  ///< the path without the ending
    FileKind kind;
};

/// Nothing for a file that Rojo passes over, or that cannot bear on a tile.
std::optional<FileName> parse_file_name(const std::string& path);

std::string path_in(std::string_view folder, std::string_view name);

/// The patterns that `{one,other}` stands for, up to a limit.
std::vector<std::string> glob_alternatives(const std::string& pattern);

/// As in Rojo, `*` and `?` match slashes too, and `**/` may match nothing at all.
bool matches_glob(std::string_view path, std::string_view pattern);

}  // namespace stockade::roblox
