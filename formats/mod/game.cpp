#include "formats/mod/game.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "core/hash.hpp"
#include "formats/mod/addon_order.hpp"
#include "formats/mod/mod_files.hpp"
#include "formats/mod/pbo.hpp"
#include "formats/mod/script_folders.hpp"
#include "formats/mod/scripts.hpp"

namespace stockade::enforce {
namespace {

/// Data files count only in the folders where mods pack them, since a mod's folder may also hold Stockade's reports.
bool may_be_read_by_scripts(std::string_view key) {
    constexpr auto data_endings = std::to_array<std::string_view>({".xml", ".json", ".csv", ".txt"});
    const bool is_data = std::ranges::any_of(data_endings, [&](auto ending) { return key.ends_with(ending); });
    const auto is_under = [&](std::string_view folder) { return key.find(folder) != std::string_view::npos; };
    return key.ends_with(".layout") || (is_data && (is_under("/scripts/") || is_under("/data/")));
}

/// What the engine defines in the released game, and what a dedicated server adds.
constexpr auto engine_symbols = std::to_array<std::string_view>(
    {"STOCKADE", "RELEASE", "PLATFORM_WINDOWS", "FEATURE_CURSOR", "FEATURE_NETWORK_RECONCILIATION"});
constexpr auto server_symbols =
    std::to_array<std::string_view>({"SERVER", "SERVER_FOR_WINDOWS", "NO_GUI", "NO_GUI_INGAME"});

/// The revisions of the game's scripts in the published builds of one version. They state no version themselves.
struct VersionRevisions {
    int minor;
    int first;
    int last;
};

constexpr std::array<VersionRevisions, 4> known_versions = {
    {{26, 109'581, 111'308}, {27, 112'115, 113'113}, {28, 114'410, 119'356}, {29, 121'737, 123'548}}};

GameVersion version_of_revision(int revision) {
    GameVersion version;
    for (const VersionRevisions& each : known_versions) {
        if (revision >= each.first) version = {each.minor, revision <= each.last};
    }
    return version;
}

/// Scripts in mods with no config load in this order, so it must not be the order of the command line.
std::vector<std::filesystem::path> sorted_by_name(std::vector<std::filesystem::path> paths) {
    std::ranges::sort(paths, {}, [](const std::filesystem::path& path) { return to_lower(path.generic_string()); });
    return paths;
}

class GameLoader {
public:
    GameLoader(const GamePaths& paths, std::shared_ptr<const Game> sibling)
        : game_(std::make_shared<Game>(std::move(sibling))) {
        if (!paths.profile.empty()) game_->profile = list_profile(paths.profile);
        for (const std::filesystem::path& root : paths.include_roots) files_.add(open_folder(root));
        add_game(paths.game);
        for (const std::filesystem::path& path : sorted_by_name(paths.dependencies)) add_mod(path, Author::dependency);
        for (const std::filesystem::path& path : sorted_by_name(paths.judged)) add_mod(path, Author::judged);
    }

    std::shared_ptr<const Game> finish() {
        const std::vector<Addon> addons = merge_configs();
        LoadOrder order = order_scripts(scripts_, addons);
        STOCKADE_ASSERT(order.modules.size() == order.scripts.size());
        // A file that was left out may be the one that a path is meant for.
        if (game_->unread.empty()) game_->wrong_paths = std::move(order.wrong_paths);
        game_->never_loaded = std::move(order.never_loaded);
        game_->symbols = std::move(order.symbols);
        game_->symbols.insert(game_->symbols.end(), engine_symbols.begin(), engine_symbols.end());
        if (game_->version.minor != 0)
            game_->symbols.push_back(fmt::format("{}{}", version_symbol_start, game_->version.minor));
        for (const std::string& symbol : game_->symbols) game_->syntax.define(symbol);
        for (const std::string_view symbol : server_symbols) game_->syntax.define(symbol);
        read_scripts(order);
        for (const auto& [path, text] : game_->packed_texts) game_->fingerprint += hash_bytes(text);
        game_->entry = order.game_entry;
        game_->files.assign(files_.files_read().begin(), files_.files_read().end());
        return game_;
    }

private:
    template <class Step>
    void or_left_out(Step step) {
        try {
            step();
        } catch (const InputError& error) {
            game_->unread.push_back(error.diagnostic());
        }
    }

    void read_scripts(const LoadOrder& order) {
        const std::size_t unread_before = game_->unread.size();
        const std::map<std::string, const Script*> shared = stock_scripts_of_sibling();
        for (std::size_t at = 0; at < order.scripts.size(); ++at) {
            const GameFile& script = *order.scripts[at];
            if (const auto twin = script.is_in_a_mod() ? shared.end() : shared.find(script.file.name());
                twin != shared.end()) {
                game_->fingerprint = mix(game_->fingerprint, hash_bytes(twin->second->text));
                game_->syntax.add_again(*twin->second);
                continue;
            }
            or_left_out([&] {
                std::string text = text_of(script);
                game_->fingerprint = mix(game_->fingerprint, hash_bytes(text));
                game_->syntax.add(script.file.name(), std::move(text), script.author,
                                  script.stands_alone ? std::nullopt : std::optional(order.modules[at]));
                if (order.server_only.contains(&script)) game_->server_only.insert(&game_->syntax.scripts.back());
            });
        }
        game_->lacks_scripts |= game_->unread.size() > unread_before;
    }

    std::map<std::string, const Script*> stock_scripts_of_sibling() const {
        std::map<std::string, const Script*> scripts;
        if (game_->sibling == nullptr) return scripts;
        for (const Script& script : game_->sibling->syntax.scripts) {
            if (!script.is_in_a_mod()) scripts.emplace(script.file, &script);
        }
        return scripts;
    }

    // Only ASCII has meaning in a script, so the game's own, which are never UTF-16, are spared the decoding.
    std::string text_of(const GameFile& script) {
        std::string bytes = files_.read(script.file);
        if (!script.is_in_a_mod()) return bytes;
        // Decoding drops a byte-order mark, which the game's compiler does not.
        std::string text(bytes.starts_with(utf8_mark) ? utf8_mark : "");
        text += decode_text(std::move(bytes));
        if (!is_undecoded(text)) return text;
        throw InputError({script.file.name()}, "it is not UTF-8, and its encoding cannot be told",
                         "save it as UTF-8, or give --encoding with a name such as UTF-16LE");
    }

    // Tools that unpack scripts.pbo write its header to a text file, beside the folder or in it.
    void read_unpacked_revision(const std::filesystem::path& folder) {
        const std::unique_ptr<FileTree> tree = open_folder(folder);
        for (const char* name : {"scripts.txt", "scripts/$PBOPREFIX$.txt", "scripts/$PBOPREFIX$", "scripts/rap.txt"}) {
            const std::optional<std::string> path = tree->find(name);
            if (path && !revision_)
                revision_ = parse_number<int>(pbo_property_in(tree->read(*path, text_file_bytes_max), "version"));
        }
    }

    void settle_version(const std::filesystem::path& folder) {
        read_unpacked_revision(folder);
        if (!revision_) return;
        game_->version = version_of_revision(*revision_);
        if (game_->version.minor != 0) return;
        throw InputError({folder.string()},
                         fmt::format("this game is older than DayZ 1.{} (its scripts are revision {}), and the "
                                     "stand-in for the engine does not fit it",
                                     known_versions.front().minor, *revision_),
                         "give --game a current version of DayZ");
    }

    // A work drive holds the user's mods too, and an install folder the mods that they play with.
    void add_game(const std::filesystem::path& folder) {
        std::set<std::filesystem::path> parts;
        std::error_code error;
        for (std::filesystem::directory_iterator at(folder, error), end; at != end; at.increment(error)) {
            const std::string name = to_lower(at->path().filename().string());
            if (name == "scripts" || name == "dz" || name == "dta" || name == "addons") parts.insert(at->path());
        }
        for (const std::filesystem::path& part : parts) add_folder(part, Author::game);
        const auto is_in_world = [](const GameFile& script) { return script.key.starts_with("/scripts/4_world/"); };
        const auto is_in_dz = [](const GameFile& config) { return config.key.starts_with("/dz/"); };
        const bool has_scripts = std::ranges::any_of(scripts_, is_in_world);
        if (has_scripts && std::ranges::any_of(configs_, is_in_dz)) return settle_version(folder);
        throw InputError({folder.string()},
                         error
                             ? "cannot read the game's folder: " + error.message()
                             : fmt::format("the game's {} are not in this folder", has_scripts ? "configs" : "scripts"),
                         "give --game the folder that holds scripts/ and DZ/, or the one that DayZ is installed in");
    }

    void add_mod(const std::filesystem::path& path, Author author) {
        ++mod_;
        std::error_code reported_with_the_content;
        const std::string name = to_lower(path.filename().string());
        const std::string kind = extension_of(name);
        if (is_directory(path, reported_with_the_content)) {
            add_folder(path, author);
        } else if (kind == ".pbo") {
            add_pbo(path, author);
        } else if (kind == ".cpp" || kind == ".bin" || kind == ".c") {
            const ModFile file{&files_.add(open_folder(path.parent_path())), path.filename().string()};
            (kind == ".c" ? scripts_ : configs_).push_back({file, "/4_world/" + name, mod_, author, true});
        }
    }

    void add_folder(const std::filesystem::path& folder, Author author) {
        const FileTree& tree = files_.add(open_folder(folder));
        const std::vector<std::string> paths = tree.list();
        const std::string whole = join_path("", std::filesystem::absolute(folder).generic_string()).value_or("");
        const std::size_t first_script = scripts_.size();
        add_tree(tree, paths, file_name_of(whole), author, false);
        if (author != Author::game) {
            game_->lacks_scripts |= !tree.links_left_out().empty();
            std::ranges::move(tree.links_left_out(), std::back_inserter(game_->unread));
            apply_prefix_files(tree, paths, std::span(scripts_).subspan(first_script));
        }
        for (const std::string& path : paths) {
            if (extension_of(path) == ".pbo") add_pbo(tree.holder_of(path), author);
        }
    }

    // An outer folder comes before an inner one here, so the nearest prefix file has the last word.
    void apply_prefix_files(const FileTree& tree, std::vector<std::string> paths, std::span<GameFile> scripts) {
        std::erase_if(paths, [](const std::string& path) { return !is_prefix_file(path); });
        std::ranges::stable_sort(paths, {}, [](const std::string& path) { return folder_of(path).size(); });
        for (const std::string& path : paths) {
            const std::string folder = path.substr(0, path.size() - file_name_of(path).size());
            or_left_out(
                [&] { set_game_paths(scripts, folder, pbo_property_in(files_.read({&tree, path}), "prefix")); });
        }
    }

    static void set_game_paths(std::span<GameFile> scripts, std::string_view folder, std::string_view prefix) {
        const std::string start = join_path("", prefix).value_or("");
        for (GameFile& script : scripts) {
            if (!start.empty() && script.file.path.starts_with(folder))
                script.game_path = start + "/" + script.file.path.substr(folder.size());
        }
    }

    void add_pbo(const std::filesystem::path& file, Author author) {
        or_left_out([&] {
            Pbo pbo = open_pbo(PboSource::on_disk(file));
            const FileTree& tree = files_.add(std::move(pbo.tree));
            files_.mount(pbo.prefix, {&tree});
            const std::string prefix = join_path("", pbo.prefix).value_or("");
            if (author == Author::game && equals_ignoring_case(prefix, "scripts"))
                revision_ = parse_number<int>(pbo.version);
            const std::size_t first_script = scripts_.size();
            add_tree(tree, tree.list(), prefix, author, true);
            set_game_paths(std::span(scripts_).subspan(first_script), "", prefix);
        });
    }

    void add_tree(const FileTree& tree, const std::vector<std::string>& paths, std::string_view prefix, Author author,
                  bool is_packed) {
        for (const std::string& path : paths) {
            const std::string key = to_lower(fmt::format("/{}{}{}", prefix, prefix.empty() ? "" : "/", path));
            if (key.ends_with(".c")) {
                if (keys_.emplace(mod_, key).second) scripts_.push_back({{&tree, path}, key, mod_, author});
            } else if (may_be_read_by_scripts(key) && author != Author::game) {
                or_left_out([&] { game_->packed_texts.emplace_back(key, decode_text(files_.read({&tree, path}))); });
            } else if (is_config_in_use(tree, path, is_packed)) {
                configs_.push_back({{&tree, path}, key, mod_, author});
            }
        }
    }

    std::shared_ptr<const config::ConfigFile> config_in(const GameFile& file) {
        const auto read = [&] { return std::make_shared<const config::ConfigFile>(files_.read_config(file.file)); };
        if (file.is_in_a_mod()) return read();
        const std::string name = file.file.name();
        const bool is_shared = game_->sibling != nullptr && game_->sibling->stock_configs.contains(name);
        return game_->stock_configs[name] = is_shared ? game_->sibling->stock_configs.at(name) : read();
    }

    std::vector<Addon> read_configs() {
        std::vector<Addon> addons;
        std::set<std::string> names;
        for (const GameFile& file : configs_) {
            or_left_out([&] {
                const config::ConfigFile& config = *game_->configs.emplace_back(config_in(file));
                // An author's folder often holds the last build beside its source, and a pack its framework.
                const std::vector<const config::Node*> own = addons_in(config);
                const bool is_new = own.empty() || names.insert(to_lower(own.front()->name)).second;
                if (is_new || file.file.tree->holder_of(file.file.path).extension() != ".pbo")
                    return addons.push_back({&file, &config});
                for (GameFile& script : scripts_) script.is_duplicate |= script.file.tree == file.file.tree;
            });
        }
        std::ranges::stable_sort(addons, [](const Addon& left, const Addon& right) {
            if (left.file->author != right.file->author) return left.file->author < right.file->author;
            return left.file->is_in_a_mod() && loads_before_by_name(*left.config, *right.config);
        });
        return addons;
    }

    std::vector<Addon> merge_configs() {
        const std::vector<Addon> addons = read_configs();
        std::vector<const config::ConfigFile*> parsed(addons.size());
        std::ranges::transform(addons, parsed.begin(), &Addon::config);
        std::vector<Diagnostic> told_with_the_content;
        AddonOrder order = order_addons(parsed, told_with_the_content);
        game_->missing_addons = std::move(order.missing);
        std::vector<Addon> ordered;
        ordered.reserve(order.positions.size());
        for (const std::size_t at : order.positions) ordered.push_back(addons[at]);
        std::ranges::stable_partition(ordered, [](const Addon& addon) { return !addon.file->is_in_a_mod(); });
        for (const Addon& addon : ordered) {
            game_->config.add(*addon.config, addon.file->author == Author::judged, told_with_the_content);
        }
        game_->config.link();
        return ordered;
    }

    std::shared_ptr<Game> game_;
    ModFiles files_;
    std::optional<int> revision_;  ///< of the game's scripts
    std::size_t mod_ = 0;
    std::vector<GameFile> scripts_;
    std::vector<GameFile> configs_;
    std::set<std::pair<std::size_t, std::string>> keys_;
};

}  // namespace

const Syntax& Game::syntax_of(Build build) const {
    if (build == Build::server) return syntax;
    std::call_once(client_is_made_, [&] {
        client_ = std::make_unique<Syntax>(syntax.names);
        for (const std::string& symbol : symbols) client_->define(symbol);
        for (const Script& script : syntax.scripts) {
            if (!server_only.contains(&script)) client_->add_again(script);
        }
    });
    return *client_;
}

// A script names a file under its addon's prefix, which a source folder need not match. So the file is the one whose
// path ends in the most of the same folders.
const std::string* Game::packed_text(std::string_view written) const {
    const std::string path = '/' + script_path(written);
    std::multimap<std::ptrdiff_t, const std::string*, std::greater<>> texts;
    for (const auto& [key, text] : packed_texts) {
        const auto end_of_match = std::mismatch(path.rbegin(), path.rend(), key.rbegin(), key.rend()).first;
        if (const std::ptrdiff_t names = std::count(path.rbegin(), end_of_match, '/')) texts.emplace(names, &text);
    }
    // The game's own are under these, and a mod may have a copy of one.
    if (texts.empty() || path.starts_with("/gui/") || path.starts_with("/scripts/")) return nullptr;
    const auto [first, end] = texts.equal_range(texts.begin()->first);
    const bool is_clear =
        std::all_of(first, end, [best = first->second](const auto& each) { return *each.second == *best; });
    return is_clear ? first->second : nullptr;
}

std::shared_ptr<const Game> load_game(const GamePaths& paths, std::shared_ptr<const Game> sibling) {
    return GameLoader(paths, std::move(sibling)).finish();
}

}  // namespace stockade::enforce
