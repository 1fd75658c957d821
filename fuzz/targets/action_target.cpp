#include "fuzz/targets/action_target.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/platform.hpp"
#include "base/text.hpp"
#include "core/archived_actions.hpp"
#include "properties/reference/lockstep.hpp"

namespace stockade {
namespace {

/// Labels index arrays, so a large one costs time and finds nothing.
constexpr std::size_t fuzzed_labels_max = 1024;

std::string variable(const char* name) {
    const char* value = environment_variable(name);
    return value == nullptr ? "" : value;
}

std::vector<std::string> list_in_variable(const char* name, char separator) {
    std::vector<std::string> items;
    std::istringstream text(variable(name));
    for (std::string item; std::getline(text, item, separator);) items.push_back(item);
    return items;
}

Invariants invariants_without(const std::vector<std::string>& ignored) {
    Invariants invariants = with_reference();
    for (const std::string& name : ignored) {
        if (std::erase_if(invariants, [&](const InvariantFactory& each) { return each.name == name; }) == 0) {
            throw InputError({"STOCKADE_FUZZ_IGNORE"}, fmt::format("there is no invariant \"{}\" left to ignore", name),
                             fmt::format("choose from {}", fmt::join(names_of(invariants), ", ")));
        }
    }
    return invariants;
}

std::vector<Action> actions_in(std::span<const std::uint8_t> input, const Content& content) {
    std::vector<Action> actions = archived_actions({input.begin() + (input.empty() ? 0 : 1), input.end()}, content);
    std::erase_if(actions, [](const Action& action) { return index_of(action.label) >= fuzzed_labels_max; });
    return actions;
}

Log log_of_actions(const LogHeader& header, std::span<const Action> actions) {
    return {.header = header, .steps = steps_of(actions)};
}

/// One member takes a value next to its own, or that of another action. What the verb does not use is not stored.
void tweak(Action& action, const Action& other, Random& random) {
    const auto nudge = [&]<class Number>(Number& number) {
        const std::int64_t next = static_cast<std::int64_t>(number) + random.pick({-1, 1});
        number = static_cast<Number>(std::clamp<std::int64_t>(next, -number_max, number_max));
    };
    const std::uint32_t fields = verbs[index_of(action.verb)].fields;
    std::uint32_t chosen = 0;
    while (fields != 0 && (chosen & fields) == 0) chosen = 1U << random.below(32);
    switch (chosen) {
        case field::begun: action.begun = !action.begun; break;
        case field::player: return nudge(action.player);
        case field::client: return nudge(action.client);
        case field::label: action.label = other.label; break;
        case field::type: return nudge(action.type);
        case field::tile_type: return nudge(action.tile_type);
        case field::part: return nudge(action.part);
        case field::slot: return nudge(action.slot);
        case field::zone: return nudge(action.zone);
        case field::tool: action.tool = other.tool; break;
        case field::count:
        case field::damage:
        case field::duration:
            action.amount = random.pick({action.amount - 1, action.amount + 1, other.amount, number_max});
            break;
        case field::ruined: action.ruined = !action.ruined; break;
        case field::code: return nudge(action.code);
        case field::health: return nudge(action.health);
        case field::pose:
            action.pose = {id_at<Stance>(random.below(3)), id_at<Side>(random.below(2)), random.between(-1, 6000)};
            break;
        case field::cell: return nudge(*random.pick({&action.cell.x, &action.cell.y, &action.cell.z}));
        case field::packet: return nudge(action.packet);
        default: action.verb = random.pick({Verb::save, Verb::restart, Verb::crash});
    }
}

void rearrange(std::vector<Action>& actions, Random& random) {
    const auto anywhere = [&] { return actions.begin() + random.below(actions.size()); };
    const auto first = anywhere();
    const auto last = first + 1 + random.below(std::min<std::size_t>(actions.end() - first, random.pick({1, 4, 64})));
    switch (random.below(5)) {
        case 0: actions.erase(first, last); break;
        case 1: std::iter_swap(first, anywhere()); break;
        case 2: {
            const std::vector<Action> copies(first, last);
            actions.insert(anywhere(), copies.begin(), copies.end());
            break;
        }
        default: tweak(*first, *anywhere(), random);
    }
}

}  // namespace

ActionTargetOptions ActionTargetOptions::from_environment() {
    ActionTargetOptions options{.ignored = list_in_variable("STOCKADE_FUZZ_IGNORE", ','),
                                .record = variable("STOCKADE_FUZZ_RECORD")};
    for (const std::string& path : list_in_variable("STOCKADE_FUZZ_CONTENT", ':'))
        options.content.judged.emplace_back(path);
    if (const std::string out = variable("STOCKADE_FUZZ_OUT"); !out.empty()) options.out = out;
    if (const std::string rules = variable("STOCKADE_FUZZ_RULES"); !rules.empty()) {
        options.rules = rule_set_named(rules);
        if (!options.rules) {
            throw InputError({"STOCKADE_FUZZ_RULES"}, fmt::format("there is no rule set \"{}\"", rules),
                             "write standard or dayz-1.29");
        }
    }
    return options;
}

ActionTarget::Arena::Arena(LogHeader its_header, const PlayedTypes& played, const Invariants& invariants)
    : header(std::move(its_header)),
      checker(header.setup, invariants),
      generator(header.setup, played),
      world(header.setup) {}

ActionTarget::ActionTarget(Game game, ActionTargetOptions options) : options_(std::move(options)) {
    const LoadedContent content = load_content(options_.content);
    LogHeader header = header_for(content, options_.content, options_.rules.value_or(content.default_rules));
    PlayedTypes played = PlayedTypes::named(*header.setup.content, content.judged_structures, content.judged_tiles);
    if (game == Game::construction) played.tiles.clear();
    if (game == Game::grid) played.structures.clear();
    if (played.empty()) {
        throw InputError({"STOCKADE_FUZZ_CONTENT"},
                         fmt::format("it defines or patches no {} type", game == Game::grid ? "tile" : "structure"),
                         fmt::format("run the {} target on it", game == Game::grid ? "construction" : "grid"));
    }
    const Invariants invariants = invariants_without(options_.ignored);
    arenas_.push_back(std::make_unique<Arena>(header, played, invariants));
    if (!options_.rules && options_.content.judged.empty()) {
        header.setup.rules = RuleSet::dayz_1_29;
        arenas_.push_back(std::make_unique<Arena>(header, played, invariants));
    }
}

ActionTarget ActionTarget::or_exit(Game game) {
    try {
        return {game, ActionTargetOptions::from_environment()};
    } catch (const InputError& error) {
        fmt::print(stderr, "{}\n", error.what());
        std::_Exit(2);
    }
}

ActionTarget::~ActionTarget() {
    if (!has_mutated_) return;
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
    std::fprintf(stderr, "stat::actions_per_sec:           %.0f\n", static_cast<double>(actions_) / seconds);
}

ActionTarget::Arena& ActionTarget::arena_for(std::span<const std::uint8_t> input) {
    return *arenas_[input.empty() ? 0 : input.front() % arenas_.size()];
}

void ActionTarget::test(std::span<const std::uint8_t> input) {
    Arena& arena = arena_for(input);
    const std::vector<Action> actions = actions_in(input, arena.world.content());
    if (!options_.record.empty()) write_log(log_of_actions(arena.header, actions), options_.record);
    actions_ += actions.size();

    std::string failure;
    try {
        arena.checker.reset();
        for (const Action& action : actions) arena.checker.apply(action);
        arena.checker.audit();
        if (arena.checker.violations().empty()) return;
        const Violation& first = arena.checker.violations().front();
        failure =
            fmt::format("step {} breaks {}: {}", first.step, std::string(first.finding.id()), first.finding.message);
    } catch (const std::exception& error) {
        failure = error.what();
    }
    const std::filesystem::path path =
        options_.out / fmt::format("failure-{:016x}.stlog", hash_bytes(std::string(input.begin(), input.end())));
    write_log(log_of_actions(arena.header, actions), path);
    throw std::logic_error(printable(fmt::format("{}: {}", path.string(), failure)));
}

std::size_t ActionTarget::mutate(std::span<std::uint8_t> buffer, std::size_t size, std::uint64_t seed) {
    if (buffer.empty()) return 0;
    // When it minimises a crash, libFuzzer allows less room than the input takes.
    size = std::min(size, buffer.size());
    has_mutated_ = true;
    Random random(seed);
    if (size == 0 || random.one_in(32)) buffer.front() = static_cast<std::uint8_t>(random.below(arenas_.size()));
    Arena& arena = arena_for(buffer);
    std::vector<Action> actions = actions_in(buffer.first(size), arena.world.content());

    if (!actions.empty() && random.one_in(2)) {
        rearrange(actions, random);
    } else {
        const std::size_t position = random.one_in(2) ? actions.size() : random.below(actions.size());
        std::vector<Action> played(random.pick({1, 4, 16, 64, 256}));
        arena.generator.start_run(seed, random.next());
        arena.world.reset();
        try {
            for (const Action& action : std::span(actions).first(position)) arena.world.apply(action);
            for (Action& action : played) arena.world.apply(action = arena.generator.next(arena.world));
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): `test` will meet it too, and keep the input
        }
        actions.insert(actions.begin() + static_cast<std::ptrdiff_t>(position), played.begin(), played.end());
    }

    std::string bytes;
    OutputArchive archive(bytes);
    std::size_t fitting = 0;
    for (Action& action : actions) {
        action.serialize(archive, 0);
        if (bytes.size() >= buffer.size()) break;
        fitting = bytes.size();
    }
    std::copy_n(bytes.begin(), fitting, buffer.begin() + 1);
    return fitting + 1;
}

}  // namespace stockade
