#include "check/lints/lints.hpp"

#include <algorithm>
#include <utility>

#include "check/lints/grid_lints.hpp"
#include "check/lints/kit_lints.hpp"
#include "check/lints/type_linter.hpp"
#include "formats/config/name_map.hpp"

namespace stockade {

std::vector<Finding> lint_content(const LoadedContent& content, const WorldSetup& setup) {
    std::vector<Finding> findings;
    for (const TypeFacts& facts : content.mods.types) {
        lints::TypeLinter linter(content, setup, facts, findings);
        lint_ids(linter);
        lint_server_setup(linter);
        if (facts.gaps.parts) continue;
        lint_requirements(linter);
        lint_materials(linter);
        lint_conflicts(linter);
        lint_tools(linter);
        lint_never_built(linter);
        lint_zones(linter);
        lint_scripts(linter);
        lint_script_state(linter);
        lint_model(linter);
    }
    const auto add = [&](const std::vector<Finding>& more) {
        findings.insert(findings.end(), more.begin(), more.end());
    };
    // A game that is built on the kit has none of our built-in types.
    std::vector<TileSpec> partners = content.spec.tiles;
    if (!content.kits.empty()) std::erase_if(partners, [](const TileSpec& tile) { return tile.where.file.empty(); });
    const config::NameSet tiles(content.judged_tiles.begin(), content.judged_tiles.end());
    for (const TileSpec& tile : content.spec.tiles) {
        if (!tiles.contains(tile.name)) continue;
        add(lint_tile(tile));
        add(lint_connections(tile, partners));
    }
    for (const Kit& kit : content.kits) {
        if (kit.is_judged) add(lint_kit(kit, content.spec.tiles));
    }
    add(lint_terrain(content.terrain, content.terrain_file));
    return findings;
}

}  // namespace stockade
