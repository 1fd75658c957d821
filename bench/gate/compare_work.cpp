// Two versions of a game's scripts play the same games, and their work is counted.
#include <algorithm>
#include <map>
#include <optional>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "bench/gate/gate.hpp"
#include "bench/gate/selection.hpp"
#include "bench/gate/shapes.hpp"
#include "fuzz/generators/builder.hpp"
#include "fuzz/runner.hpp"
#include "properties/black_box/engine.hpp"
#include "properties/state/action_text.hpp"

namespace stockade::gate {
namespace {

constexpr std::uint64_t games_min = 60;
constexpr std::uint64_t games_per_turn = 6;
constexpr std::uint64_t games_seed = 1;
constexpr std::size_t base_tiles = 100;

constexpr Milliseconds frame = 50;
constexpr std::size_t frames_a_second = 1000 / frame;

/// How long a game stands after its last action, and what that is called.
struct Idle {
    const char* kind = "";
    std::size_t seconds = 0;
};
constexpr Idle idle_with_a_base{"idle second", 60};
constexpr Idle idle_after_play{"idle second after play", 2};

struct CountedGame {
    Log log;
    Idle idle = idle_after_play;
};

/// The work of all actions of one kind.
struct Tally {
    std::uint64_t times = 0;
    Work work;

    void add(const Tally& more) {
        times += more.times;
        for (const auto& [site, amount] : more.work) work[site] += amount;
    }
};

using Tallies = std::map<std::string, Tally>;  ///< by kind

struct Played {
    Tallies tallies;
    // Two versions that agree on these have played alike.
    std::vector<std::pair<Outcome, std::size_t>> replies;  ///< with the number of script errors
    std::vector<Label> standing;
};

/// None if the game cannot be played to its end.
std::optional<Played> play_and_count(Engine& engine, const CountedGame& game, Milliseconds settle) {
    Played played;
    const auto apply = [&](const Action& action, Tally* tally) {
        engine.count_work_in(tally == nullptr ? nullptr : &tally->work);
        const Reply reply = engine.apply(action);
        played.replies.emplace_back(reply.outcome, std::ranges::count(reply.findings, "no-script-error", &Finding::id));
        return reply.outcome != Outcome::skipped;
    };
    try {
        engine.reset(game.log.labels);
        for (const Step& step : game.log.steps) {
            Tally& tally = played.tallies[verb_text(step.action)];
            if (apply(step.action, &tally)) ++tally.times;
        }
        apply({.verb = Verb::wait, .amount = settle}, nullptr);
        played.standing = engine.list({})->things;
        Tally& idle = played.tallies[game.idle.kind] = {game.idle.seconds};
        for (std::size_t count = 0; count < game.idle.seconds * frames_a_second; ++count)
            apply({.verb = Verb::wait, .amount = frame}, &idle);
    } catch (const EngineFailure&) {
        return std::nullopt;
    }
    return played;
}

std::pair<std::optional<Played>, std::optional<Played>> play_on_both(const Versions& versions,
                                                                     const CountedGame& game) {
    const auto play_on = [&](const Target& version) {
        return play_and_count(*version.open_unchecked(game.log.header.setup), game, version.traits.settle);
    };
    const std::optional<Played> before = play_on(versions.base);
    try {
        return {before, play_on(versions.candidate)};
    } catch (const InputError& error) {
        spdlog::debug("the new version lacks what a game needs: {}", error.what());
        return {};
    }
}

/// One for each type of structure, and one of tiles.
std::vector<CountedGame> finished_bases(const Versions& versions, const PlayedTypes& types) {
    const Content& content = *versions.header.setup.content;
    const std::unique_ptr<Engine> engine = versions.base.open_unchecked(versions.header.setup);
    std::vector<CountedGame> games;
    const auto add_game = [&](const std::function<void(const TryAction&)>& build) {
        Log log{versions.header};
        try {
            engine->reset(log.labels);
            build([&](const Action& action) {
                const bool is_accepted = engine->apply(action).outcome == Outcome::accepted;
                if (is_accepted) log.steps.push_back({action});
                return is_accepted;
            });
        } catch (const EngineFailure& failure) {
            spdlog::debug("a base is left unfinished: {}", printable(failure.what()));
        }
        games.push_back({log, idle_with_a_base});
        log.steps.push_back({{.verb = Verb::restart}});
        games.push_back({std::move(log)});
    };
    for (const TypeIndex type : types.structures)
        add_game([&](const TryAction& attempt) {
            build_structure(content, content[type], content[type].all_parts, attempt);
        });
    const std::vector<Cell> floor = floor_cells(versions.base.traits.design, base_tiles);
    if (!types.tiles.empty())
        add_game([&](const TryAction& attempt) { build_tiles(types.tiles, types.tiles, floor, attempt); });
    return games;
}

std::vector<CountedGame> generated_games(const Versions& versions) {
    const PlayedTypes types = PlayedTypes::of(versions.base, *versions.header.setup.content, *versions.candidate.types);
    if (types.empty()) return {};
    std::vector<CountedGame> games = finished_bases(versions, types);
    Runner runner(versions.header, versions.base, types);
    for (std::uint64_t run = 0; run < std::max(games_min, games_per_turn * types.turns()); ++run) {
        runner.play(games_seed, run, [] { return false; });
        games.push_back({runner.log()});
    }
    return games;
}

/// Where several functions share a name, as a modded class's do, the user's costliest gives the place.
Hotspots hotspots_in(const Tally& tally, Meter meter) {
    Hotspots hotspots;
    std::map<std::string, std::pair<bool, std::uint64_t>> ranks;
    for (const auto& [site, amount] : tally.work) {
        if (site.meter != meter) continue;
        Hotspot& hotspot = hotspots[site.function];
        hotspot.cost += static_cast<double>(amount) / static_cast<double>(tally.times);
        if (std::pair(site.is_the_users, amount) < ranks[site.function]) continue;
        ranks[site.function] = {site.is_the_users, amount};
        hotspot.file = site.file;
        hotspot.line = site.line;
    }
    return hotspots;
}

double mean_of(const Tally& tally, Meter meter) {
    std::uint64_t total = 0;
    for (const auto& [site, amount] : tally.work) total += site.meter == meter ? amount : 0;
    return static_cast<double>(total) / static_cast<double>(tally.times);
}

void add_rows(const Selection& selection, const std::string& kind, const Tally& before, const Tally& after) {
    STOCKADE_ASSERT(before.times > 0 && before.times == after.times);
    for (std::size_t index = 0; index < meter_names.size(); ++index) {
        const auto meter = id_at<Meter>(index);
        const std::string name = meter == Meter::operations ? kind : fmt::format("{}: {}", kind, name_of(meter));
        const double base = mean_of(before, meter);
        const double candidate = mean_of(after, meter);
        if (!selection.selects(name) || (meter != Meter::operations && base == 0 && candidate == 0)) continue;
        BenchmarkComparison& row = selection.add(selection.row_for(name, Unit::count));
        row.repetitions = before.times;
        row.conclude_exactly(base, candidate);
        if (row.outcome == RowOutcome::slower)
            row.where = rises_between(hotspots_in(before, meter), hotspots_in(after, meter));
    }
}

/// Scripts that do not run cost nothing, which must not pass for a saving.
void add_scripts_not_run(const Selection& selection, const Target& version, const std::string& name) {
    const auto stops_scripts = [](const Finding& each) {
        return each.id() == "scripts-not-compiled" || each.id() == "scripts-not-run" ||
               (each.id() == "compile-error" && each.severity() == Severity::error);
    };
    const auto found = std::ranges::find_if(version.findings, stops_scripts);
    if (found == version.findings.end()) return;
    selection.add(selection.row_for("all scripts of " + name, Unit::count))
        .mark_inconclusive(fmt::format("{}; `check` tells more", found->text()));
}

}  // namespace

void compare_work(Comparison& comparison, const Versions& versions, std::span<const Log> logs,
                  const GateOptions& options) {
    STOCKADE_ASSERT(versions.base.open_unchecked && versions.candidate.open_unchecked);
    const Selection selection(comparison, options);
    std::vector<CountedGame> games = logs.empty() ? generated_games(versions) : std::vector<CountedGame>();
    for (const Log& log : logs) games.push_back({log, idle_with_a_base});

    Tallies base;
    Tallies candidate;
    Comparison::Games& counts = comparison.games.emplace(Comparison::Games{});
    for (const CountedGame& game : games) {
        const auto [before, after] = play_on_both(versions, game);
        const bool is_alike =
            before && after && before->replies == after->replies && before->standing == after->standing;
        ++(is_alike ? counts.compared : counts.left_out);
        if (!is_alike) continue;
        for (const auto& [kind, tally] : before->tallies) base[kind].add(tally);
        for (const auto& [kind, tally] : after->tallies) candidate[kind].add(tally);
    }

    for (const auto& [kind, tally] : base) {
        if (tally.times > 0) add_rows(selection, kind, tally, candidate.at(kind));
    }
    add_scripts_not_run(selection, versions.base, comparison.base_name);
    add_scripts_not_run(selection, versions.candidate, comparison.new_name);
    comparison.notes.push_back(fmt::format("{} compared, and {} left out since the two versions play them differently.",
                                           counted(counts.compared, "game"), counts.left_out));
    if (counts.left_out > counts.compared)
        selection.add(selection.row_for("most games", Unit::count))
            .mark_inconclusive("the versions play them differently");
}

}  // namespace stockade::gate
