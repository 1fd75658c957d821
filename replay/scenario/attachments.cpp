#include "replay/scenario/attachments.hpp"

#include <utility>

#include <fmt/core.h>

#include "formats/config/writer.hpp"
#include "formats/grid_content.hpp"
#include "formats/heightmap_image.hpp"
#include "formats/lua/tile_table.hpp"
#include "replay/stlog/snapshot_file.hpp"

namespace stockade {

Attachments::Attachments(LogHeader header, std::filesystem::path folder)
    : header_(std::move(header)), folder_(std::move(folder)) {
    // A config that we wrote would leave the mod's scripts behind.
    if (!header_.content_paths && header_.needs == Needs::game && !header_.mods.judged.empty())
        header_.content_paths = header_.mods;
    if (!header_.content_paths && header_.needs == Needs::adapter) {
        header_.content_paths = {.judged = header_.mods.judged};
        for (const TileSpec& type : header_.setup.content->spec().tiles)
            header_.content_paths->engine_types.push_back(type.name);
    }
    if (!header_.content_paths) add_content();
    if (const auto& terrain = header_.setup.terrain;
        terrain && !terrain->values.empty() && header_.terrain_file.empty()) {
        header_.terrain_file = add("terrain", "png", write_heightmap_png(*terrain)).path;
    }
    if (!header_.snapshot.empty() && header_.snapshot_file.empty()) {
        header_.snapshot_file = add("start", "snapshot", stlog::snapshot_file_of(header_.snapshot)).path;
    }
}

void Attachments::add_content() {
    ContentPaths& paths = header_.content_paths.emplace();
    ContentSpec content = header_.setup.content->spec();
    for (const TileSpec& type : content.tiles) {
        if (is_an_engines_own(type)) paths.engine_types.push_back(type.name);
    }
    std::erase_if(content.tiles, is_an_engines_own);
    content = without_locations(std::move(content));
    if (content == without_locations(load_content({}).spec)) return;

    paths.stock = false;
    ContentSpec read_back;
    if (content != ContentSpec{.tiles = content.tiles}) {
        const File& config = add("config", "cpp", write_config(content));
        read_back = load_config_text(config.bytes, false).spec;
    }
    if (!content.tiles.empty()) {
        const File& table = add("tiles", "lua", write_tile_table(content.tiles));
        read_back.tiles = read_tile_table(table.bytes, table.path.string()).tiles;
    }
    if (without_locations(std::move(read_back)) != content) {
        throw InputError({header_.name()},
                         "its content cannot be written as a config and a tile table that mean the same",
                         "keep it as a binary log, under a name that ends in .stlog");
    }
    paths.judged = this->paths();
}

const Attachments::File& Attachments::add(std::string_view stem, std::string_view extension, std::string bytes) {
    std::filesystem::path path = folder_ / fmt::format("{}-{:016x}.{}", stem, hash_bytes(bytes), extension);
    return files_.emplace_back(File{std::move(path), std::move(bytes)});
}

std::vector<std::filesystem::path> Attachments::paths() const {
    std::vector<std::filesystem::path> paths;
    paths.reserve(files_.size());
    for (const File& file : files_) paths.push_back(file.path);
    return paths;
}

void Attachments::write() const {
    for (const auto& [path, bytes] : files_) {
        std::error_code counts_as_absent;
        if (file_size(path, counts_as_absent) == bytes.size() && read_file(path, bytes.size()) == bytes) continue;
        refuse_overwriting(path, header_.files);
        write_file(path, bytes);
    }
}

}  // namespace stockade
