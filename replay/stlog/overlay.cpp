#include "replay/stlog/overlay.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/warnings.hpp"
#include "formats/grid_content.hpp"

namespace stockade::stlog {
namespace {

/// Loading always brings the stock types along. Those that it left alone must not replace the log's.
template <class Spec>
void replace_types(std::vector<Spec>& kept, const std::vector<Spec>& loaded, const std::vector<Spec>& stock,
                   const std::vector<std::string>& patched = {}) {
    for (const Spec& type : loaded) {
        if (std::ranges::count(stock, type) > 0 && std::ranges::count(patched, type.name) == 0) continue;
        const auto old =
            std::ranges::find_if(kept, [&](const Spec& one) { return equals_ignoring_case(one.name, type.name); });
        (old == kept.end() ? kept.emplace_back() : *old) = type;
    }
}

ContentSpec merged(ContentSpec kept, const LoadedContent& loaded, const ContentPaths& paths) {
    const ContentSpec stock = load_content({.stock = paths.stock}).spec;
    replace_types(kept.structures, loaded.spec.structures, stock.structures,
                  paths.judged.empty() ? std::vector<std::string>() : loaded.judged_structures);
    replace_types(kept.tools, loaded.spec.tools, stock.tools);
    const CellSize cell_size = loaded.spec.cell_size() == CellSize{} ? kept.cell_size() : loaded.spec.cell_size();
    std::vector<TileSpec> given = loaded.spec.tiles;
    std::erase_if(given, [](const TileSpec& tile) { return tile.where.file.empty(); });
    replace_types(kept.tiles, given, {});
    for (TileSpec& tile : kept.tiles) tile.cell_size = cell_size;
    for (const std::string& slot : loaded.spec.declared_slots) {
        if (std::ranges::count(stock.declared_slots, slot) + std::ranges::count(kept.declared_slots, slot) == 0) {
            kept.declared_slots.push_back(slot);
        }
    }
    return kept;
}

}  // namespace

bool overlay(LogHeader& header, const LogOverrides& overrides) {
    WorldSetup& setup = header.setup;
    const bool has_other_rules = overrides.rules.value_or(setup.rules) != setup.rules;
    setup.rules = overrides.rules.value_or(setup.rules);
    const ContentPaths& given = overrides.content;
    if (given.judged.empty() && given.dependencies.empty() && !given.terrain_height) return has_other_rules;

    if (!given.judged.empty()) header.mods.judged = given.judged;
    if (!given.dependencies.empty()) header.mods.dependencies = given.dependencies;
    if (!given.include_roots.empty()) header.mods.include_roots = given.include_roots;
    LoadedContent loaded = load_content(overrides.content);
    log_warnings(loaded.warnings);
    setup.content = std::make_shared<const Content>(merged(setup.content->spec(), loaded, overrides.content));
    if (includes_settings(loaded.files)) setup.settings = loaded.settings;
    if (!loaded.terrain.values.empty()) setup.terrain = std::make_shared<const Heightmap>(std::move(loaded.terrain));
    if (setup.terrain) {
        setup.terrain = std::make_shared<const Heightmap>(
            fitted_terrain(*setup.terrain, setup.content->spec(), given.terrain_height));
    }
    header.files.insert(header.files.end(), loaded.files.begin(), loaded.files.end());
    return true;
}

}  // namespace stockade::stlog
