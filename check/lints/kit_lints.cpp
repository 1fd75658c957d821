#include "check/lints/kit_lints.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "core/grid/geometry.hpp"

namespace stockade {
namespace {

// A slab laid corner to corner, as a ramp is, is at most √2 of the cell's longest side.
constexpr double asset_to_cell_max = 1.5;
constexpr double asset_to_points_min = 2.0 / 3;

/// In studs: how far apart its connection points lie along the axis on which that is most.
double span_of_points(const TileSpec& type) {
    double span = 0;
    for (int one = 0; one < point_count; ++one) {
        for (int other = 0; other < point_count; ++other) {
            if ((type.connectivity >> one & type.connectivity >> other & 1) == 0) continue;
            const Direction from = point_direction(one);
            const Direction to = point_direction(other);
            span = std::max({span, std::max(to.x - from.x, to.z - from.z) * type.cell_size.width / 2000.0,
                             (to.y - from.y) * type.cell_size.height / 2000.0});
        }
    }
    return span;
}

class KitLinter {
public:
    KitLinter(const Kit& kit, std::span<const TileSpec> types) : kit_(kit) {
        const std::set<std::string> own(kit.types.begin(), kit.types.end());
        for (const TileSpec& type : types) {
            // The game has none of our built-in types. Assets that come with no table go with the tables given.
            if (own.empty() ? type.where.file.empty() : !own.contains(type.name)) continue;
            types_.emplace(type.name, &type);
            names_.push_back(type.name);
        }
    }

    std::vector<Finding> lint() {
        for (const TileAsset& asset : kit_.assets) {
            lint_form(asset);
            if (asset.object_type && !types_.empty()) lint_type_of(asset);
        }
        for (const std::string& name : names_) {
            if (kit_.assets_path.empty() || first_assets_.contains(name)) continue;
            findings_.push_back(
                {.rule = rule("no-asset"),
                 .subject = {name},
                 .where = types_.at(name)->where,
                 .message = fmt::format("no part under {} has it as its ObjectType, so players cannot place it",
                                        kit_.assets_path),
                 .fix = fmt::format(
                     "add a part there with a StringValue ObjectType of \"{}\" and a NumberValue StartingRotation",
                     name)});
        }
        return std::move(findings_);
    }

private:
    void report(const TileAsset& asset, std::string_view id, std::string_view message, std::string fix,
                std::string child = {}) {
        findings_.push_back({.rule = rule(id),
                             .subject = Subject::part(asset.name, std::move(child)),
                             .where = asset.where,
                             .message = fmt::format("{} {}", asset.path, message),
                             .fix = std::move(fix)});
    }

    void lint_form(const TileAsset& asset) {
        if (!asset.is_part) {
            report(asset, "asset-wrong-class", fmt::format("is a {}, and the kit takes only parts", asset.class_name),
                   "move its two values into a Part or MeshPart");
        }
        lint_child(asset, object_type_child, "StringValue");
        lint_child(asset, starting_rotation_child, "NumberValue");
        if (asset.starting_rotation && !asset.has_usable_rotation()) {
            report(asset, "asset-rotation", fmt::format("has a StartingRotation of {}", *asset.starting_rotation),
                   "make it a number of degrees");
        }
    }

    void lint_child(const TileAsset& asset, const std::string& name, std::string_view class_name) {
        const auto child = std::ranges::find(asset.children, name, &TileAsset::Child::name);
        if (child == asset.children.end()) {
            const auto near = std::ranges::find_if(asset.children, [&](const TileAsset::Child& other) {
                return other.name.size() <= 2 * name.size() && closest_name(other.name, std::span(&name, 1));
            });
            report(asset, "asset-missing-child", fmt::format("has no child {}, which the kit reads", name),
                   near == asset.children.end() ? fmt::format("add a {} named {}", class_name, name)
                                                : fmt::format("rename \"{}\" to {}", near->name, name),
                   name);
        } else if (child->class_name != class_name) {
            report(asset, "asset-wrong-class",
                   fmt::format("has a {} of class {}, and the kit reads a {}", name, child->class_name, class_name),
                   fmt::format("replace it with a {} of that name", class_name), name);
        }
    }

    void lint_type_of(const TileAsset& asset) {
        const auto type = types_.find(*asset.object_type);
        if (type == types_.end()) {
            const std::string shown = asset.object_type->substr(0, 256);
            const auto near = closest_name(shown, names_);
            return report(asset, "unknown-object-type",
                          fmt::format("has the ObjectType \"{}\", which the tile table lacks", shown),
                          near ? fmt::format("did you mean \"{}\"? Names must match exactly", *near)
                               : "add that type to the table, or take the asset out");
        }
        if (const auto [first, is_new] = first_assets_.emplace(type->first, &asset); !is_new) {
            report(asset, "duplicate-asset",
                   fmt::format("is a second asset for {}, after {}, so players may get either", type->first,
                               first->second->path),
                   "give it an ObjectType of its own, or take one of them out");
        }
        if (asset.size) lint_size(asset, *type->second);
    }

    /// Only the longest side is judged: a model may be turned, thin, or lower than its face.
    void lint_size(const TileAsset& asset, const TileSpec& type) {
        const auto [x, y, z] = *asset.size;
        const double longest = std::max({x, y, z});
        const double width = type.cell_size.width / 1000.0;
        const double height = type.cell_size.height / 1000.0;
        const bool is_large = longest > asset_to_cell_max * std::max(width, height);
        if (!is_large && longest >= asset_to_points_min * span_of_points(type)) return;
        report(
            asset, "asset-size",
            fmt::format(
                "is {:g} x {:g} x {:g} studs in a cell of {:g} x {:g} x {:g}, so it {}", x, y, z, width, height, width,
                is_large ? "reaches into cells that it does not occupy" : "falls short of its connection points"),
            "resize the part, or set CELL_DIMENSIONS to the game's cell");
    }

    const Kit& kit_;
    std::map<std::string, const TileSpec*> types_;
    std::vector<std::string> names_;  ///< of those, in order
    std::map<std::string, const TileAsset*> first_assets_;
    std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> lint_kit(const Kit& kit, std::span<const TileSpec> types) { return KitLinter(kit, types).lint(); }

}  // namespace stockade
