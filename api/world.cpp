#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <stockade/world.hpp>

#include "api/content_impl.hpp"
#include "api/public_errors.hpp"
#include "api/public_state.hpp"
#include "api/public_values.hpp"
#include "base/text.hpp"
#include "core/archive.hpp"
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

PlayerIndex player_numbered(int number) {
    if (number >= 1 && std::cmp_less_equal(number, player_limit)) return id_at<PlayerIndex>(number - 1);
    throw InputError({}, fmt::format("there is no player {}", number), fmt::format("count from 1 to {}", player_limit));
}

}  // namespace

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

    Verdict apply(const stockade::Action& action) {
        const stockade::Verdict verdict = world.apply(action);
        if_recording([&](Recorder& log) { log.record(world, action, verdict); });
        return public_verdict(verdict);
    }

    Label placed_label(std::string_view name) const {
        if (const std::optional<Label> label = labels.find(name)) return *label;
        throw Error(fmt::format("no tile was ever placed with the label \"{}\"", printable(name)));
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
    WorldView view{world};
    PublicState state{view, world.content(), labels};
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
    const stockade::Action parsed = with_public_errors([&] {
        const std::string source = "action";
        Words words;
        words.split(action, source, 1);
        return LineParser(words, impl_->world.content().names(), impl_->labels).action();
    });
    return impl_->apply(parsed);
}

Verdict World::place(const Tile& tile) {
    return impl_->apply(with_public_errors([&] {
        stockade::Action action = placement_of(tile, impl_->world.content());
        if (tile.label.empty()) throw InputError({}, "this tile has no label", "give it one that no standing tile has");
        action.label = impl_->labels.intern(tile.label);
        return action;
    }));
}

Verdict World::hit(std::string_view label, double hit_points) {
    const Health damage =
        with_public_errors([&] { return thousandths_within(hit_points, 0, number_max, "the damage"); });
    return impl_->apply({.verb = Verb::hit, .label = impl_->placed_label(label), .amount = damage});
}

Verdict World::remove(std::string_view label) {
    return impl_->apply({.verb = Verb::remove, .label = impl_->placed_label(label)});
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
