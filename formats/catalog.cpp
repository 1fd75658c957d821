#include "formats/catalog.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "formats/config/resolve.hpp"

namespace stockade {
namespace {

std::vector<const TileSpec*> judged_tiles(const LoadedContent& content) {
    const config::NameSet wanted(content.judged_tiles.begin(), content.judged_tiles.end());
    std::vector<const TileSpec*> found;
    for (const TileSpec& tile : content.spec.tiles) {
        if (wanted.contains(tile.name)) found.push_back(&tile);
    }
    return found;
}

// With those that lack a parent class: what was understood of them is worth seeing too.
std::vector<const StructureSpec*> judged_structures(const LoadedContent& content) {
    std::vector<const StructureSpec*> found;
    found.reserve(content.mods.types.size());
    for (const TypeFacts& facts : content.mods.types) found.push_back(&content.spec.structures[facts.index]);
    return found;
}

std::string pose_text(const TileSpec& tile) {
    const auto [x, y, z] = tile.asset_offset;
    const auto studs = format_thousandths;
    return fmt::format(
        "  its model is turned {0} degrees, at ({1}, {2}, {3}) from the centre of a {4} x {5} x {4} cell\n",
        tile.starting_rotation, studs(x), studs(y), studs(z), studs(tile.cell_size.width),
        studs(tile.cell_size.height));
}

std::string_view family_name(const StructureSpec& type) { return config::family_names.at(index_of(type.family)); }

std::vector<std::string> tools_for(const ContentSpec& content, std::uint32_t ToolSpec::* use, std::uint32_t mask) {
    std::vector<std::string> names;
    for (const ToolSpec& tool : content.tools) {
        if ((tool.*use & mask) != 0) names.push_back(tool.name);
    }
    return names;
}

Json part_json(const PartSpec& part, const LoadedContent& content) {
    Json materials = Json::array();
    for (const MaterialSpec& each : part.materials) {
        materials.push_back(
            {{"item", each.item}, {"slot", each.slot}, {"quantity", each.quantity}, {"lockable", each.lockable}});
    }
    return {{"name", part.name},
            {"title", content.strings.english(part.display_name)},
            {"id", part.id},
            {"is_base", part.is_base},
            {"is_gate", part.is_gate},
            {"required", part.required},
            {"conflicted", part.conflicted},
            {"build_action_type", part.build_tools},
            {"dismantle_action_type", part.dismantle_tools},
            {"material_type", part.material_type},
            {"materials", materials}};
}

Json settings_json(const LoadedContent& content) {
    return {{"file", content.settings_file.empty() ? Json() : Json(content.settings_file)},
            {"disableBaseDamage", content.settings.disable_base_damage},
            {"disableIsCollidingCheck", content.settings.disable_collision_check}};
}

std::string part_text(const PartSpec& part, const LoadedContent& content) {
    const std::string title = content.strings.english(part.display_name);
    std::string text =
        printable(fmt::format("  {:>3} {}{}{}{}", part.id, part.name, title.empty() ? "" : " \"" + title + '"',
                              part.is_base ? ", a base" : "", part.is_gate ? ", a gate" : ""));
    const auto add = [&](std::string_view label, const std::vector<std::string>& names) {
        if (!names.empty()) text += fmt::format("\n        {:<15}{}", label, printable(listed(names, names.size())));
    };
    std::vector<std::string> materials;
    materials.reserve(part.materials.size());
    for (const MaterialSpec& each : part.materials) {
        materials.push_back(fmt::format("{} {}{}", each.quantity < 0 ? "all" : std::to_string(each.quantity), each.item,
                                        each.lockable ? " (locked in)" : ""));
    }
    add("requires", part.required);
    add("conflicts with", part.conflicted);
    add("takes", materials);
    add("built with", tools_for(content.spec, &ToolSpec::builds, part.build_tools));
    return text + '\n';
}

}  // namespace

Json catalog_json(const LoadedContent& content) {
    Json structures = Json::object();
    for (const StructureSpec* type : judged_structures(content)) {
        Json parts = Json::array();
        Json slots = Json::object();
        Json zones = Json::object();
        for (const PartSpec& part : type->parts) parts.push_back(part_json(part, content));
        for (const SlotSpec& slot : type->slots) {
            slots[slot.name] = {{"item", slot.item}, {"stack_max", std::max(slot.stack_max, 0)}};
        }
        for (const ZoneSpec& zone : type->zones) zones[zone.name] = static_cast<double>(zone.health) / hit_point;
        append_member(
            structures, type->name,
            {{"family", family_name(*type)}, {"kit", type->kit}, {"parts", parts}, {"slots", slots}, {"zones", zones}});
    }
    Json tiles = Json::object();
    for (const TileSpec* tile : judged_tiles(content)) {
        append_member(tiles, tile->name, {{"occupancy", tile->occupancy}, {"connectivity", tile->connectivity}});
    }
    return {{"structures", structures}, {"tiles", tiles}, {"settings", settings_json(content)}};
}

std::string catalog_text(const LoadedContent& content, const std::function<std::string(std::size_t)>& more_on) {
    std::string text;
    for (const StructureSpec* type : judged_structures(content)) {
        text += printable(fmt::format("{} ({}): {} family, kit {}, {}, {}, {}", type->name, to_string(type->where),
                                      family_name(*type), type->kit, counted(type->parts.size(), "part"),
                                      counted(type->slots.size(), "slot"), counted(type->zones.size(), "zone")));
        text += '\n';
        for (const PartSpec& part : type->parts) text += part_text(part, content);
        if (more_on) text += more_on(type - content.spec.structures.data());
        text += '\n';
    }
    for (const TileSpec* tile : judged_tiles(content)) {
        text += fmt::format("{}: a tile, occupancy {:#06x}, connectivity {:#08x}, health {}\n", printable(tile->name),
                            tile->occupancy, tile->connectivity, format_thousandths(tile->health));
        if (tile->starting_rotation != 0 || tile->cell_size != CellSize{}) text += pose_text(*tile);
    }
    if (!content.judged_tiles.empty()) text += '\n';
    if (!content.mods.types.empty()) {
        text +=
            printable(fmt::format("server settings ({}): disableBaseDamage = {}, disableIsCollidingCheck = {}",
                                  content.settings_file.empty() ? "the defaults, since no cfgGameplay.json was given"
                                                                : content.settings_file,
                                  content.settings.disable_base_damage, content.settings.disable_collision_check)) +
            '\n';
    }
    return text + counted(content.mods.types.size(), "structure") + ", " + counted(content.judged_tiles.size(), "tile");
}

}  // namespace stockade
