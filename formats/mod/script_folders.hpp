// Which script files a server loads, and in what order: module by module, the game's first and then each addon's.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/input_error.hpp"
#include "enforce/syntax/syntax.hpp"
#include "formats/config/config_file.hpp"
#include "formats/mod/file_tree.hpp"

namespace stockade::enforce {

/// A file of the game or of a mod.
struct GameFile {
    ModFile file;
    std::string key;      ///< its path in lower case, from a slash and the archive's prefix or the folder's name
    std::size_t mod = 0;  ///< which of the user's paths it came from; 0 for the game
    Author author = Author::game;
    bool stands_alone = false;  ///< the user named the file, and no folder tells its module
    bool is_duplicate = false;  ///< it is in a packed copy of an addon that was also given in another form
    std::string game_path;      ///< where the game sees it; empty unless an archive or a `$PBOPREFIX$` says

    bool is_in_a_mod() const { return author != Author::game; }
};

struct Addon {
    const GameFile* file = nullptr;
    const config::ConfigFile* config = nullptr;
};

struct LoadOrder {
    /// A file that is named for several modules is compiled in each, which is how mods share their `#define`s.
    std::vector<const GameFile*> scripts;
    std::vector<Module> modules;            ///< of each script
    std::set<const GameFile*> server_only;  ///< those of a mod whose `type` is "servermod", which no client loads
    std::string game_entry = "CreateGame";  ///< the function that makes the game object
    std::vector<std::string> symbols;       ///< that `CfgMods` defines
    std::vector<Diagnostic> wrong_paths;    ///< as in `Game`
    std::vector<Diagnostic> never_loaded;   ///< as in `Game`
};

/// `addons` are in the order in which they load.
LoadOrder order_scripts(std::span<const GameFile> scripts, std::span<const Addon> addons);

}  // namespace stockade::enforce
