#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>
#include <stockade/world.hpp>

#include "api/public_errors.hpp"
#include "api/public_state.hpp"
#include "core/archive.hpp"
#include "core/grid/placement.hpp"
#include "core/presentation.hpp"
#include "replay/scenario/line_parser.hpp"
#include "replay/stlog/recorder.hpp"
#include "replay/stlog/snapshot_file.hpp"

namespace stockade::api {
namespace {

struct NamedSnapshot {
    std::vector<std::string> labels;  ///< by number
    std::string world;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & labels & world;
    }
};

RuleSet rule_set_for(const std::string& name, RuleSet by_default) {
    if (name.empty()) return by_default;
    if (const std::optional<RuleSet> rules = rule_set_named(name)) return *rules;
    throw InputError({}, fmt::format("there is no rule set \"{}\"", name), suggestion(name, rule_set_names()));
}

template <class Id>
Id id_called(std::string_view name, const NameTable<Id>& table) {
    if (const std::optional<Id> id = table.find(name)) return *id;
    throw InputError({}, fmt::format("there is no {} \"{}\"", table.kind(), name), suggestion(name, table.all()));
}

/// Rounded down, so that a place just short of a cell's face stays in its own cell.
std::int64_t in_thousandths(double studs) {
    constexpr double far_out_of_bounds = 1e15;
    if (std::isnan(studs)) throw Error("a coordinate is not a number");
    return static_cast<std::int64_t>(std::clamp(std::floor(studs * 1000), -far_out_of_bounds, far_out_of_bounds));
}

PlayerIndex player_numbered(int number) {
    if (number >= 1 && std::cmp_less_equal(number, player_limit)) return id_at<PlayerIndex>(number - 1);
    throw InputError({}, fmt::format("there is no player {}", number), fmt::format("count from 1 to {}", player_limit));
}

}  // namespace

Tile snap(const Pose& pose) {
    const Cell cell = snap_to_cell({in_thousandths(pose.x), in_thousandths(pose.y), in_thousandths(pose.z)});
    return {.x = cell.x, .y = cell.y, .z = cell.z, .rotation = degrees_of(snap_to_rotation(pose.degrees))};
}

struct Content::Impl {
    LogHeader header;
    std::vector<std::string> warnings;
};

Content::Content(const ContentOptions& options)
    : impl_(with_public_errors([&] {
          const ContentPaths paths{.judged = options.paths, .stock = options.stock};
          LoadedContent loaded = load_content(paths);
          auto impl = std::make_shared<Impl>();
          for (const Diagnostic& warning : loaded.warnings) impl->warnings.push_back(describe(warning, "warning"));
          const RuleSet rules = rule_set_for(options.rules, loaded.default_rules);
          impl->header = header_for(std::move(loaded), paths, rules);
          return impl;
      })) {}

const std::vector<std::string>& Content::warnings() const { return impl_->warnings; }

Pose Content::asset_pose(const Tile& tile) const {
    const stockade::Content& content = *impl_->header.setup.content;
    const TileTypeIndex type = with_public_errors([&] { return id_called(tile.type, content.names().tile_types); });
    const auto [position, degrees] =
        stockade::asset_pose(content[type], {tile.x, tile.y, tile.z}, snap_to_rotation(tile.rotation));
    const auto in_studs = [](std::int64_t thousandths) { return static_cast<double>(thousandths) / 1000; };
    return {in_studs(position[0]), in_studs(position[1]), in_studs(position[2]), degrees};
}

struct World::Impl {
    explicit Impl(const Content& source) : content(source), world(source.impl_->header.setup) {}

    /// A recorder that has failed once fails for good, and the game must be able to go on without it.
    template <class Write>
    void if_recording(Write write) {
        try {
            if (recorder) write(*recorder);
        } catch (const InputError& error) {
            recorder.reset();
            throw Error(error.what());
        }
    }

    const stockade::Structure* structure_called(std::string_view label) const {
        const std::optional<Label> known = labels.find(label);
        return known ? world.structures().find(*known) : nullptr;
    }

    void restore(const NamedSnapshot& snapshot) {
        for (std::size_t number = 0; number < snapshot.labels.size(); ++number) {
            well_formed(index_of(labels.intern(snapshot.labels[number])) == number, "it names a label twice");
        }
        world.restore(snapshot.world);
    }

    Content content;
    stockade::World world;
    Labels labels;
    PublicState state{world, labels};
    std::optional<Recorder> recorder;
};

World::World(const Content& content) : impl_(std::make_unique<Impl>(content)) {}

World::World(const Content& content, std::string_view snapshot) : World(content) {
    with_public_errors([&] {
        const std::string name = "snapshot";
        try {
            NamedSnapshot saved;
            from_bytes(stlog::read_snapshot_file(InputFile(name, std::string(snapshot))), saved);
            impl_->restore(saved);
        } catch (const Malformed& error) {
            throw InputError({name}, fmt::format("it cannot be loaded: {}", error.what()),
                             "give what World::snapshot returned, and the content that its world had");
        }
    });
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Verdict World::apply(std::string_view action) {
    stockade::World& world = impl_->world;
    const Action parsed = with_public_errors([&] {
        const std::string source = "action";
        Words words;
        words.split(action, source, 1);
        return LineParser(words, world.content().names(), impl_->labels).action();
    });
    const stockade::Verdict verdict = world.apply(parsed);
    impl_->if_recording([&](Recorder& recorder) { recorder.record(world, parsed, verdict); });
    return {std::string(verdict == stockade::Verdict::accepted ? "" : name_of(verdict))};
}

const State& World::state() const { return impl_->state; }

std::vector<Cue> World::cues() const {
    std::vector<Cue> cues;
    for (const auto& [kind, label, subject] : cues_of(impl_->world)) {
        cues.push_back({std::string(name_of(kind)), impl_->labels[label], std::string(subject)});
    }
    return cues;
}

double World::gate_degrees(std::string_view label) const {
    const stockade::Structure* structure = impl_->structure_called(label);
    return structure == nullptr ? 0 : static_cast<double>(structure->gate_angle(impl_->world.now())) / 1000;
}

std::vector<std::string> World::buildable(std::string_view label, std::string_view main_part, std::string_view tool,
                                          int player) const {
    return with_public_errors([&]() -> std::vector<std::string> {
        const stockade::World& world = impl_->world;
        const PlayerIndex builder = player_numbered(player);
        const ToolIndex held = tool.empty() ? ToolIndex::none : id_called(tool, world.content().names().tools);
        const stockade::Structure* structure = impl_->structure_called(label);
        if (structure == nullptr) return {};
        return structure->type().names_of(world.buildable(builder, structure->label(), main_part, held));
    });
}

std::string World::snapshot() const {
    NamedSnapshot saved{.world = impl_->world.snapshot()};
    for (const auto& [label, name] : impl_->labels.named()) saved.labels.push_back(name);
    return with_public_errors([&] { return stlog::snapshot_file_of(to_bytes(saved)); });
}

void World::start_recording(const std::filesystem::path& log) {
    with_public_errors([&] {
        refuse_overwriting(log, impl_->content.impl_->header.files);
        finish_recording();
        impl_->recorder.emplace(log, impl_->world, impl_->labels);
    });
}

void World::flush_recording() {
    impl_->if_recording([](Recorder& recorder) { recorder.flush(); });
}

void World::finish_recording() {
    impl_->if_recording([](Recorder& recorder) { recorder.finish(); });
    impl_->recorder.reset();
}

}  // namespace stockade::api
