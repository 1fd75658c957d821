// A campaign on a trivial outside engine, against the same requests through `cat`, where an item is a line; and one
// game in process and through a pipe.
#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/files.hpp"
#include "base/piped_command.hpp"
#include "base/temporary_folder.hpp"
#include "cli/hosted/hosted_engine.hpp"
#include "engines/process/process_engine.hpp"
#include "examples/own_game/towers.hpp"
#include "fuzz/campaign.hpp"

namespace stockade {
namespace {

constexpr std::uint64_t trivial_engine_runs = 1000;

CampaignResult campaign_on_the_trivial_engine(const std::string& arguments = "") {
    const Target engine = black_box_target(
        process_setup({.text = fmt::format("'{}' {}", STOCKADE_TRIVIAL_ENGINE, arguments),
                       .errors = std::make_shared<const std::regex>(std::string(engine_errors_default))}));
    const ContentPaths paths{.stock = false, .engine_types = *engine.types};
    const LogHeader header = header_for(load_content(paths), paths, RuleSet::standard);
    CampaignResult result = run_campaign(header, engine, PlayedTypes::all_of(*header.setup.content),
                                         {.runs = trivial_engine_runs, .jobs = 1});
    STOCKADE_ASSERT(result.findings.empty());
    return result;
}

void engine_campaign(benchmark::State& state) {
    std::uint64_t lines = 0;
    while (state.KeepRunning()) {
        const CampaignResult result = campaign_on_the_trivial_engine();
        lines += result.lines;
        state.counters["lines_per_action"] = static_cast<double>(result.lines) / static_cast<double>(result.actions);
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(lines));
}

void engine_lines_through_cat(benchmark::State& state) {
    const TemporaryFolder folder;
    campaign_on_the_trivial_engine(fmt::format("'{}'", (folder / "requests").string()));
    const std::string requests = read_file(folder / "requests");
    std::vector<std::string_view> batches;
    for (std::size_t start = 0, end = 0; (end = requests.find("\n\n", start)) != std::string::npos; start = end + 2)
        batches.push_back(std::string_view(requests).substr(start, end + 1 - start));
    const auto lines = std::ranges::count(requests, '\n') - std::ssize(batches);

    while (state.KeepRunning()) {
        PipedCommand cat("cat", [](std::string_view /*errors*/) {});
        for (const std::string_view batch : batches) {
            cat.write(batch);
            for (std::size_t echoed = 0; echoed < batch.size();) {
                const auto more = cat.read(PipedCommand::Deadline::clock::now() + std::chrono::minutes(1));
                STOCKADE_ASSERT(more && !more->empty());
                echoed += more->size();
            }
        }
    }
    state.SetItemsProcessed(state.iterations() * lines);
}

/// The example's sound game under every check. An item is an action.
void play_towers(benchmark::State& state, const EngineSetup& setup) {
    const Target target = black_box_target(setup);
    const ContentPaths paths{.stock = false, .engine_types = *target.types};
    const LogHeader header = header_for(load_content(paths), paths, RuleSet::standard);
    std::uint64_t actions = 0;
    while (state.KeepRunning()) {
        actions += run_campaign(header, target, PlayedTypes::all_of(*header.setup.content),
                                {.runs = trivial_engine_runs, .jobs = 1})
                       .actions;
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(actions));
}

void towers_in_process(benchmark::State& state) {
    FlightRecorder recorder;
    play_towers(state, api::hosted_setup(api::make_game<Towers<Bug::none>>, &recorder));
}

void towers_through_a_pipe(benchmark::State& state) {
    play_towers(state,
                process_setup({.text = fmt::format("'{}' engine", STOCKADE_SOUND_TOWERS),
                               .errors = std::make_shared<const std::regex>(std::string(engine_errors_default))}));
}

BENCHMARK(towers_in_process)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(towers_through_a_pipe)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(engine_campaign)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(engine_lines_through_cat)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace stockade
