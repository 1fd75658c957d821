#include <array>
#include <utility>

#include <fmt/core.h>
#include <stockade/world.hpp>

#include "api/named_state.hpp"
#include "api/public_errors.hpp"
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

RuleSet rule_set_for(const std::string& name, RuleSet by_default) {
    if (name.empty()) return by_default;
    if (const std::optional<RuleSet> rules = rule_set_named(name)) return *rules;
    const std::array names = {std::string(name_of(RuleSet::standard)), std::string(name_of(RuleSet::dayz_1_29))};
    throw InputError({}, fmt::format("there is no rule set \"{}\"", name), suggestion(name, names));
}

ToolIndex tool_called(std::string_view name, const NameTable<ToolIndex>& tools) {
    if (name.empty()) return ToolIndex::none;
    if (const std::optional<ToolIndex> tool = tools.find(name)) return *tool;
    throw InputError({}, fmt::format("there is no tool \"{}\"", name), suggestion(name, tools.all()));
}

PlayerIndex player_numbered(int number) {
    if (number >= 1 && std::cmp_less_equal(number, player_limit)) return id_at<PlayerIndex>(number - 1);
    throw InputError({}, fmt::format("there is no player {}", number), fmt::format("count from 1 to {}", player_limit));
}

}  // namespace

struct Content::Insides {
    LogHeader header;
    std::vector<std::string> warnings;
};

Content::Content(const ContentOptions& options)
    : insides_(with_public_errors([&] {
          const ContentPaths paths{.judged = options.paths, .stock = options.stock};
          LoadedContent loaded = load_content(paths);
          auto insides = std::make_shared<Insides>();
          for (const Diagnostic& warning : loaded.warnings) insides->warnings.push_back(describe(warning, "warning"));
          const RuleSet rules = rule_set_for(options.rules, loaded.default_rules);
          insides->header = header_for(std::move(loaded), paths, rules);
          return insides;
      })) {}

const std::vector<std::string>& Content::warnings() const { return insides_->warnings; }

struct World::Insides {
    explicit Insides(const Content& source) : content(source), world(source.insides_->header.setup) {}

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

    void restore(const NamedSnapshot& snapshot) {
        for (std::size_t number = 0; number < snapshot.labels.size(); ++number) {
            well_formed(index_of(labels.intern(snapshot.labels[number])) == number, "it names a label twice");
        }
        world.restore(snapshot.world);
    }

    Content content;
    stockade::World world;
    Labels labels;
    NamedState state{world, labels};
    std::optional<Recorder> recorder;
};

World::World(const Content& content) : insides_(std::make_unique<Insides>(content)) {}

World::World(const Content& content, std::string_view snapshot) : World(content) {
    with_public_errors([&] {
        const std::string name = "snapshot";
        try {
            NamedSnapshot saved;
            from_bytes(stlog::read_snapshot_file(InputFile(name, std::string(snapshot))), saved);
            insides_->restore(saved);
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
    stockade::World& world = insides_->world;
    const Action parsed = with_public_errors([&] {
        const std::string source = "action";
        Words words;
        words.split(action, source, 1);
        return LineParser(words, world.content().names(), insides_->labels).action();
    });
    const stockade::Verdict verdict = world.apply(parsed);
    insides_->if_recording([&](Recorder& recorder) { recorder.record(world, parsed, verdict); });
    return {std::string(verdict == stockade::Verdict::accepted ? "" : name_of(verdict))};
}

const State& World::state() const { return insides_->state; }

std::vector<Cue> World::cues() const {
    std::vector<Cue> cues;
    for (const auto& [kind, label, subject] : cues_of(insides_->world)) {
        cues.push_back({std::string(name_of(kind)), insides_->labels[label], std::string(subject)});
    }
    return cues;
}

std::vector<std::string> World::buildable(std::string_view label, std::string_view main_part, std::string_view tool,
                                          int player) const {
    return with_public_errors([&]() -> std::vector<std::string> {
        const stockade::World& world = insides_->world;
        const PlayerIndex builder = player_numbered(player);
        const ToolIndex held = tool_called(tool, world.content().names().tools);
        const std::optional<Label> known = insides_->labels.find(label);
        const stockade::Structure* structure = known ? world.structures().find(*known) : nullptr;
        if (structure == nullptr) return {};
        return part_names(structure->type(), world.buildable(builder, *known, main_part, held));
    });
}

std::string World::snapshot() const {
    NamedSnapshot saved{.world = insides_->world.snapshot()};
    for (const auto& [label, name] : insides_->labels.named()) saved.labels.push_back(name);
    return with_public_errors([&] { return stlog::snapshot_file_of(to_bytes(saved)); });
}

void World::start_recording(const std::filesystem::path& log) {
    with_public_errors([&] {
        refuse_overwriting(log, insides_->content.insides_->header.files);
        finish_recording();
        insides_->recorder.emplace(log, insides_->world, insides_->labels);
    });
}

void World::flush_recording() {
    insides_->if_recording([](Recorder& recorder) { recorder.flush(); });
}

void World::finish_recording() {
    insides_->if_recording([](Recorder& recorder) { recorder.finish(); });
    insides_->recorder.reset();
}

}  // namespace stockade::api
