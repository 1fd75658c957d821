#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "api/content_impl.hpp"
#include "api/public_errors.hpp"
#include "api/public_values.hpp"
#include "core/grid/geometry.hpp"
#include "core/grid/placement.hpp"
#include "formats/grid_content.hpp"

namespace stockade::api {
namespace {

RuleSet rule_set_for(const std::string& name, RuleSet by_default) {
    if (name.empty()) return by_default;
    if (const std::optional<RuleSet> rules = rule_set_named(name)) return *rules;
    throw InputError({}, fmt::format("there is no rule set \"{}\"", name), suggestion(name, rule_set_names()));
}

/// Rounded down, so that a place just short of a cell's face stays in its own cell.
std::int64_t in_thousandths(double studs) {
    constexpr double far_out_of_bounds = 1e15;
    if (std::isnan(studs)) throw Error("a coordinate is not a number");
    return static_cast<std::int64_t>(std::clamp(std::floor(studs * 1000), -far_out_of_bounds, far_out_of_bounds));
}

Tile snap_in(CellSize size, const Pose& pose) {
    const Cell cell = snap_to_cell({in_thousandths(pose.x), in_thousandths(pose.y), in_thousandths(pose.z)}, size);
    return {.x = cell.x, .y = cell.y, .z = cell.z, .rotation = degrees_of(snap_to_rotation(pose.degrees))};
}

/// The limits are those of a tile table, so that a recorded game can be written out as one.
TileSpec spec_of(const TileType& type, const ContentOptions& options) {
    const auto small = [&](double number, double least, double most, std::string_view what) {
        return static_cast<std::int32_t>(thousandths_within(number, least, most, what));
    };
    if (type.name.empty() || type.name.size() > 256)
        throw InputError({}, "a tile type needs a name of 1 to 256 bytes", "give it one");
    if (type.occupancy > occupancy_all || type.connectivity > connectivity_all) {
        throw InputError({}, fmt::format("{} sets a bit that means nothing", type.name),
                         "occupancy has 14 bits, and connectivity 24");
    }
    TileSpec spec{.name = type.name,
                  .occupancy = type.occupancy,
                  .connectivity = type.connectivity,
                  .starting_rotation = type.starting_rotation % 360,
                  .health = thousandths_within(type.health, 0.001, number_max, "the health of " + type.name),
                  .where = {"tile_types"},
                  .cell_size = {small(options.cell_width, 0.01, cell_side_studs_max, "cell_width"),
                                small(options.cell_height, 0.01, cell_side_studs_max, "cell_height")}};
    for (std::size_t axis = 0; axis < spec.asset_offset.size(); ++axis) {
        spec.asset_offset[axis] = small(type.asset_offset[axis], -1e6, 1e6, "the asset offset of " + type.name);
    }
    return spec;
}

}  // namespace

Tile snap(const Pose& pose) { return snap_in({}, pose); }

Content::Content(const ContentOptions& options)
    : impl_(with_public_errors([&] {
          const ContentPaths paths{
              .judged = options.paths, .stock = options.stock, .terrain_height = options.terrain_height};
          LoadedContent loaded = load_content(paths);
          for (const TileType& type : options.tile_types) add_tile_type(spec_of(type, options), true, loaded);
          settle_tiles(loaded);
          auto impl = std::make_shared<Impl>();
          for (const Diagnostic& warning : loaded.warnings) impl->warnings.push_back(describe(warning, "warning"));
          const RuleSet rules = rule_set_for(options.rules, loaded.default_rules);
          impl->header = header_for(std::move(loaded), paths, rules);
          return impl;
      })) {}

const std::vector<std::string>& Content::warnings() const { return impl_->warnings; }

Tile Content::snap(const Pose& pose) const { return snap_in(impl_->header.setup.content->spec().cell_size(), pose); }

Pose Content::asset_pose(const Tile& tile) const {
    const stockade::Content& content = *impl_->header.setup.content;
    const TileTypeIndex type = with_public_errors([&] { return id_called(tile.type, content.names().tile_types); });
    const auto [position, degrees] =
        stockade::asset_pose(content[type], {tile.x, tile.y, tile.z}, snap_to_rotation(tile.rotation));
    const auto in_studs = [](std::int64_t thousandths) { return static_cast<double>(thousandths) / 1000; };
    return {in_studs(position[0]), in_studs(position[1]), in_studs(position[2]), degrees};
}

}  // namespace stockade::api
