// From the paths that a user names to resolved content.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/content_spec.hpp"
#include "core/grid/heightmap.hpp"
#include "core/rules.hpp"
#include "formats/mod/mod_facts.hpp"
#include "formats/mod/stringtable.hpp"
#include "formats/roblox/kit_facts.hpp"

namespace stockade {

/// Files or folders: configs, tile tables, a heightmap, a `cfgGameplay.json`, a `types.xml`, a mission. Each list is
/// loaded in order.
struct ContentPaths {
    std::vector<std::filesystem::path> judged;
    std::vector<std::filesystem::path> dependencies;   ///< loaded first, and not judged
    bool stock = true;                                 ///< the built-in content comes before both
    std::vector<std::filesystem::path> include_roots;  ///< more folders that `#include` may read from
    bool keep_going = false;                ///< a file that cannot be read is listed in `unreadable`, and left out
    std::vector<std::string> engine_types;  ///< an outside engine's; each that no file defines becomes a tile type
    std::optional<std::uint64_t> terrain_height;  ///< of a heightmap, in studs
    bool is_adapted = false;  ///< `judged` is a game that an adapter plays, and all of the content is `engine_types`
};

struct LoadedContent {
    ContentSpec spec;
    Settings settings;
    std::string settings_file;  ///< empty if none was given
    Heightmap terrain;
    std::string terrain_file;
    Stringtable strings;
    ModFacts mods;
    std::vector<Kit> kits;
    std::vector<std::string> unread_in_kits;  ///< phrases for a summary

    /// What commands work on: the types that the judged paths define or patch; with no such paths, all of them.
    std::vector<std::string> judged_structures;
    std::vector<std::string> judged_tiles;

    /// `dayz-1.29` once a user's DayZ config is loaded.
    RuleSet default_rules = RuleSet::standard;

    std::vector<Diagnostic> warnings;          ///< slips that were read past
    std::vector<Diagnostic> notes;             ///< on forms whose reading by the game is unconfirmed
    std::vector<Diagnostic> unreadable;        ///< only with `keep_going`
    std::vector<std::filesystem::path> files;  ///< all that was read, so that no output overwrites one
};

/// Throws InputError.
LoadedContent load_content(const ContentPaths& paths);

/// Loads the text of one judged config, which messages call `config.cpp`. It cannot `#include`.
LoadedContent load_config_text(std::string_view text, bool stock = true);

}  // namespace stockade
