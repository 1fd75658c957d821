// Run from the repository's root:
//
//     stockade-golden logs DIR       makes the golden logs and pins their hashes
//     stockade-golden seeds DIR      makes the seeds of the binary fuzz targets
//     stockade-golden unpack LOG OUT writes a log's bare sections
#include <algorithm>
#include <bitset>
#include <cstdio>

#include <fmt/core.h>

#include "fuzz/golden/snapshot_seed.hpp"
#include "properties/checker.hpp"
#include "replay/stlog/recorder.hpp"
#include "testing/long_game.hpp"
#include "testing/unpacked.hpp"

namespace stockade {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t golden_steps = 6000;
constexpr std::uint64_t seeds_tried_max = 10'000;

struct Recipe {
    std::string name;
    ContentPaths content;
    RuleSet rules = RuleSet::standard;
    Settings settings;
    std::size_t unrecorded_steps = 0;  ///< a log that has some also has names and annotations

    WorldSetup setup() const {
        WorldSetup setup = header_for(load_content(content), content, rules).setup;
        setup.settings = settings;
        return setup;
    }
};

bool uses_every_verb(std::span<const Action> actions) {
    std::bitset<verb_count> used;
    used.set(index_of(Verb::use)).set(index_of(Verb::custom));  // the core plays neither
    for (const Action& action : actions) used.set(index_of(action.verb));
    return used.all();
}

bool breaks_nothing(const WorldSetup& setup, std::span<const Action> actions) {
    Checker checker(setup);
    for (const Action& action : actions) checker.apply(action);
    checker.audit();
    return checker.violations().empty();
}

/// So that the folder passes as a regression suite, and each log tries all of the format.
std::vector<Action> first_good_game(const WorldSetup& setup, const Recipe& recipe) {
    for (std::uint64_t attempt = 0; attempt < seeds_tried_max; ++attempt) {
        std::vector<Action> actions = long_game(setup, mix(hash_bytes(recipe.name), attempt),
                                                recipe.unrecorded_steps + golden_steps, golden_steps / 2);
        if (uses_every_verb(std::span(actions).last(golden_steps)) && breaks_nothing(setup, actions)) return actions;
    }
    throw InputError({recipe.name}, "no game uses every verb and breaks no invariant", "change its recipe");
}

Annotation annotation_at(std::size_t step) {
    const auto number = static_cast<std::int32_t>(step);
    if (step % 2 == 0) return {.inferred = true, .note = "nobody saw it"};
    return {{"server.ADM", number}, 1'700'000'000 + number, {{4'100'200, 9'198'600, -number}}, "Строитель"};
}

Hash record(const fs::path& path, const WorldSetup& setup, std::span<const Action> actions, std::size_t unrecorded,
            const RecorderOptions& options) {
    World world(setup);
    Labels labels;
    const auto apply = [&](const Action& action) {
        if (unrecorded > 0 && uses(action.verb, field::type))
            labels.bind(action.label, fmt::format("site{}", index_of(action.label)));
        return world.apply(action);
    };
    std::ranges::for_each(actions.first(unrecorded), apply);
    Recorder recorder(path, world, labels, options);
    for (std::size_t step = unrecorded; step < actions.size(); ++step) {
        const Annotation annotation = annotation_at(step);
        recorder.record(world, actions[step], apply(actions[step]),
                        unrecorded > 0 && step % 25 == 0 ? &annotation : nullptr);
    }
    recorder.finish();
    return world.hash();
}

void make_logs(const fs::path& folder) {
    const ContentPaths island{.judged = {"corpora/tiles/ObjectTypeConfigurations.luau", "corpora/tiles/island.png"}};
    std::string pins;
    for (const Recipe& recipe :
         std::vector<Recipe>{{.name = "standard"},
                             {.name = "dayz", .rules = RuleSet::dayz_1_29},
                             {.name = "terrain", .content = island, .settings = {.disable_collision_check = true}},
                             {.name = "mid-game", .unrecorded_steps = 4000}}) {
        const WorldSetup setup = recipe.setup();
        const Hash hash =
            record(folder / (recipe.name + ".stlog"), setup, first_good_game(setup, recipe), recipe.unrecorded_steps,
                   {.is_live = false, .steps_in_flight_max = 1000, .steps_per_snapshot = 2500});
        pins += fmt::format("{}.stlog {} {:016x}\n", recipe.name, golden_steps, hash);
    }
    write_file(folder / "hashes.txt", pins);
}

void unpack_file(const fs::path& log, const fs::path& out) { write_file(out, to_bytes(stlog::unpack(read_file(log)))); }

void make_seeds(const fs::path& folder) {
    const WorldSetup small = Recipe{
        .content = {
            .judged = {"corpora/scenarios/defects.cpp", "corpora/tiles/ObjectTypeConfigurations.luau"},
            .stock = false}}.setup();
    const fs::path log = folder / "stlog/packed";
    record(log, small, long_game(small, 1, 160, 0), 40, {.steps_in_flight_max = 50, .steps_per_snapshot = 60});
    unpack_file(log, folder / "stlog/unpacked");

    // The first moments with a save, and a client that awaits news, of structures and of tiles.
    World world(Recipe{}.setup());
    std::bitset<2> written;
    for (std::uint64_t seed = 0; !written.all() && seed < seeds_tried_max; ++seed) {
        world.reset();
        for (const Action& action : long_game(world.setup(), seed, 3000, 0)) {
            world.apply(action);
            const bool has_tiles = world.grid().size() > 3;
            const auto clients = world.network().connected();
            if (written[has_tiles ? 1 : 0] || world.last_save().size() < 60 || clients.empty() ||
                world.network()[clients.front()].is_quiet())
                continue;
            written.set(has_tiles ? 1 : 0);
            const std::string name = has_tiles ? "tiles" : "structures";
            write_file(folder / "save" / name, world.last_save());
            write_file(folder / "snapshot" / name, world.snapshot().substr(snapshot_prefix(world.content()).size()));
        }
    }
}

}  // namespace
}  // namespace stockade

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() == 2 && words[0] == "logs") {
        stockade::make_logs(words[1]);
    } else if (words.size() == 2 && words[0] == "seeds") {
        stockade::make_seeds(words[1]);
    } else if (words.size() == 3 && words[0] == "unpack") {
        stockade::unpack_file(words[1], words[2]);
    } else {
        throw std::invalid_argument("usage: stockade-golden logs DIR | seeds DIR | unpack LOG OUT");
    }
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputc('\n', stderr);
    return 2;
}
