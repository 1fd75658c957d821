// The game's own files with mods over them, as a server loads them: one merged config, and the scripts in order.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "enforce/syntax/syntax.hpp"
#include "formats/config/class_tree.hpp"
#include "formats/mod/profile.hpp"

namespace stockade::enforce {

struct GamePaths {
    std::filesystem::path game;  ///< unpacked, with `scripts/` and `DZ/`, or an install folder with its PBOs
    std::vector<std::filesystem::path> dependencies;
    std::vector<std::filesystem::path> judged;
    std::vector<std::filesystem::path> include_roots;
    std::filesystem::path profile;  ///< a server's profile folder; may be empty

    bool operator==(const GamePaths&) const = default;
};

struct GameVersion {
    int minor = 0;          ///< the 29 of 1.29; 0 if the game's files do not tell
    bool is_exact = false;  ///< otherwise the game may be newer than that
};

/// A dedicated server and a player's game compile the same files under different symbols.
enum class Build : std::uint8_t { server, client };

/// It does not change once loaded, so threads may share it.
struct Game {
    /// It shares the game's own configs and scripts with `of_the_same_game`, unless that is null.
    explicit Game(std::shared_ptr<const Game> of_the_same_game = nullptr)
        : sibling(std::move(of_the_same_game)), syntax(sibling ? Syntax(sibling->syntax.names) : Syntax()) {}

    const std::shared_ptr<const Game> sibling;
    Syntax syntax;  ///< the server's build
    /// The client's build is made when it is first asked for.
    const Syntax& syntax_of(Build build) const;
    /// The one of `packed_texts` that a script means by this path. Null if there is none, or two.
    const std::string* packed_text(std::string_view written) const;

    std::vector<std::string> symbols;     ///< of both builds: the game's version, and those of `CfgMods`
    std::set<const Script*> server_only;  ///< the scripts of `syntax` that no client loads
    std::string entry = "CreateGame";     ///< the function that makes the game object
    std::vector<std::shared_ptr<const config::ConfigFile>> configs;
    std::map<std::string, std::shared_ptr<const config::ConfigFile>> stock_configs;  ///< those of the game, by path
    config::ClassTree config;                                                        ///< which views them
    std::vector<std::string> missing_addons;                                         ///< that the mods require
    std::vector<Diagnostic> unread;                                                  ///< each file that was left out
    std::vector<Diagnostic> wrong_paths;   ///< each `files[]` of a judged mod that misses the scripts it is meant for
    std::vector<Diagnostic> never_loaded;  ///< judged scripts that no `files[]` names, and named ones that are absent
    bool lacks_scripts = false;            ///< some of `unread` are, or may hold, scripts of a mod
    GameVersion version;
    Profile profile;
    /// The text of each layout and data file of a mod, by its path in lower case.
    std::vector<std::pair<std::string, std::string>> packed_texts;
    std::vector<std::filesystem::path> files;
    std::uint64_t fingerprint = 0;  ///< of the text of every script, in order

private:
    mutable std::once_flag client_is_made_;
    mutable std::unique_ptr<Syntax> client_;
};

/// Throws InputError if `paths.game` holds no game, or one that is too old. `sibling` is the same game with other mods.
std::shared_ptr<const Game> load_game(const GamePaths& paths, std::shared_ptr<const Game> sibling = nullptr);

}  // namespace stockade::enforce
