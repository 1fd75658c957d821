#include "formats/load_content.hpp"

#include <algorithm>
#include <utility>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "core/grid/builtin_tiles.hpp"
#include "formats/gameplay_settings.hpp"
#include "formats/grid_content.hpp"
#include "formats/misdirected.hpp"
#include "formats/mod/economy_types.hpp"
#include "formats/mod/mod_loader.hpp"

namespace stockade {
namespace {

class ContentLoader {
public:
    explicit ContentLoader(const ContentPaths& paths)
        : mods_(paths, content_),
          judges_all_(paths.judged.empty()),
          keeps_going_(paths.keep_going),
          engine_types_(paths.engine_types) {
        if (paths.stock) content_.spec.tiles = builtin_tiles();
        for (const auto& path : paths.dependencies) load(path, false);
        for (const auto& path : paths.judged) load(path, true);
    }

    void load_text(std::string_view text) {
        judges_all_ = false;
        mods_.add_text({"config.cpp", std::string(text)}, true);
    }

    LoadedContent finish() {
        mods_.finish(judges_all_);
        // Terrain can be judged only by building on it.
        if (judges_all_ || (content_.judged_tiles.empty() && !content_.terrain_file.empty())) {
            for (const TileSpec& tile : content_.spec.tiles) content_.judged_tiles.push_back(tile.name);
        }
        for (const std::string& name : engine_types_) add_engine_type(name, content_);
        return std::move(content_);
    }

private:
    void load(const std::filesystem::path& path, bool is_judged) {
        std::error_code reported_on_reading;
        if (!is_directory(path, reported_on_reading)) return load_file(path, is_judged);
        for (const std::filesystem::path& file : mods_.add_folder(path, is_judged)) {
            const std::string name = to_lower(file.filename().string());
            if (name.ends_with("types.xml") && name != "cfgspawnabletypes.xml") load_found_economy_types(file);
            if (name == "cfggameplay.json" || is_tile_table_file(file)) {
                load_file(file, is_judged);
            }
        }
    }

    /// Mods ship samples to paste from, so one that the user did not name must not fail the run.
    void load_found_economy_types(const std::filesystem::path& file) {
        try {
            load_by_kind(file, false);
        } catch (const InputError& error) {
            content_.notes.push_back(error.diagnostic());
        }
    }

    void load_file(const std::filesystem::path& path, bool is_judged) {
        try {
            refuse_misdirected(path.string(), FileRole::content);
            load_by_kind(path, is_judged);
        } catch (const InputError& error) {
            if (!keeps_going_) throw;
            content_.unreadable.push_back(error.diagnostic());
        }
    }

    void load_by_kind(const std::filesystem::path& path, bool is_judged) {
        content_.files.push_back(path);
        const std::string extension = extension_of(path.string());
        if (extension == ".json") {
            read_gameplay_settings(read_file(path), path.string(), content_.settings);
            content_.settings_file = path.string();
        } else if (extension == ".xml") {
            read_economy_types(decode_text(read_file(path), path.string()), path.string(), content_.mods.economy);
        } else if (is_grid_file(path)) {
            load_grid_file(path, is_judged, content_);
        } else {
            mods_.add_file(path, is_judged);
        }
    }

    LoadedContent content_;
    ModLoader mods_;
    bool judges_all_;
    bool keeps_going_;
    std::vector<std::string> engine_types_;
};

}  // namespace

LoadedContent load_content(const ContentPaths& paths) { return ContentLoader(paths).finish(); }

LoadedContent load_config_text(std::string_view text, bool stock) {
    ContentLoader loader({.stock = stock});
    loader.load_text(text);
    return loader.finish();
}

}  // namespace stockade
