#include "formats/load_content.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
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
          engine_types_(paths.engine_types),
          terrain_height_(paths.terrain_height) {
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
        load_missions(found_xml_, content_);
        settle_tiles(content_);
        content_.terrain = fitted_terrain(std::move(content_.terrain), content_.spec, terrain_height_);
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
        const std::vector<std::filesystem::path> files = mods_.add_folder(path, is_judged);
        for (const std::filesystem::path& found : grid_paths_in(path, files)) load_file(found, is_judged, path);
        for (const std::filesystem::path& file : files) {
            if (extension_of(file.string()) == ".xml") found_xml_.push_back(file);
            if (equals_ignoring_case(file.filename().string(), "cfgGameplay.json")) load_file(file, is_judged);
        }
    }

    /// `folder` is where it was found, unless the user named it.
    void load_file(const std::filesystem::path& path, bool is_judged, const std::filesystem::path& folder = {}) {
        try {
            refuse_misdirected(path.string(), FileRole::content);
            load_by_kind(path, is_judged, folder);
        } catch (const InputError& error) {
            if (!keeps_going_) throw;
            content_.unreadable.push_back(error.diagnostic());
        }
    }

    void load_by_kind(const std::filesystem::path& path, bool is_judged, const std::filesystem::path& folder = {}) {
        content_.files.push_back(path);
        const std::string extension = extension_of(path.string());
        if (path == folder || is_grid_file(path)) {
            load_grid_path(path, folder, is_judged, content_);
        } else if (extension == ".json") {
            std::ranges::move(read_gameplay_settings(read_file(path), path.string(), content_.settings),
                              std::back_inserter(content_.warnings));
            content_.settings_file = path.string();
        } else if (extension == ".xml") {
            load_economy_file(path, content_);
        } else {
            mods_.add_file(path, is_judged);
        }
    }

    LoadedContent content_;
    ModLoader mods_;
    std::vector<std::filesystem::path> found_xml_;
    bool judges_all_;
    bool keeps_going_;
    std::vector<std::string> engine_types_;
    std::optional<std::uint64_t> terrain_height_;
};

}  // namespace

LoadedContent load_content(const ContentPaths& paths) {
    return ContentLoader(paths.is_adapted ? ContentPaths{.stock = false, .engine_types = paths.engine_types} : paths)
        .finish();
}

LoadedContent load_config_text(std::string_view text, bool stock) {
    ContentLoader loader({.stock = stock});
    loader.load_text(text);
    return loader.finish();
}

}  // namespace stockade
