#include "replay/log.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/paths.hpp"
#include "formats/grid_content.hpp"
#include "replay/log_writer.hpp"
#include "replay/scenario/scenario_reader.hpp"
#include "replay/stlog/stlog_reader.hpp"

namespace stockade {

World starting_world(const LogHeader& header) {
    World world(header.setup);
    try {
        if (!header.snapshot.empty()) world.restore(header.snapshot);
    } catch (const Malformed& error) {
        throw InputError(
            {header.name()}, fmt::format("its snapshot cannot be loaded: {}", error.what()),
            "a log that starts mid-game replays only on content with the same types, parts, slots and zones");
    }
    return world;
}

void require_target(const LogHeader& header, Needs given) {
    if (header.needs == Needs::nothing || header.needs == given) return;
    const std::string_view flag = needs_names[index_of(header.needs)];
    throw InputError({header.name()}, fmt::format("it needs --{}, and shows nothing without that", flag),
                     header.needs == Needs::game ? "replay it with --game DIR, the folder that holds scripts/ and DZ/"
                                                 : fmt::format("replay it with the --{} that it was found with", flag));
}

bool includes_settings(std::span<const std::filesystem::path> files) {
    return std::ranges::any_of(files, [](const auto& file) { return extension_of(file.string()) == ".json"; });
}

LogHeader header_for(LoadedContent content, const ContentPaths& paths, RuleSet rules) {
    content.terrain = fitted_terrain(std::move(content.terrain), content.spec, paths.terrain_height);
    LogHeader header{
        .mods = paths, .content_paths = paths, .terrain_file = content.terrain_file, .files = std::move(content.files)};
    header.setup = {std::make_shared<const Content>(std::move(content.spec)), rules, content.settings};
    if (!content.terrain.values.empty())
        header.setup.terrain = std::make_shared<const Heightmap>(std::move(content.terrain));
    return header;
}

std::unique_ptr<LogReader> open_log(const std::filesystem::path& path, const LogOverrides& overrides) {
    InputFile file(path);
    // What a failed export or a failed command before a pipe leaves. As a scenario it would pass.
    if (file.peek(1).empty() && !stlog::is_binary_log(file))
        throw InputError({file.name()}, "it is empty", "check what should have written it");
    return open_log(std::move(file), overrides);
}

std::unique_ptr<LogReader> open_log(InputFile file, const LogOverrides& overrides) {
    auto reader = stlog::is_binary_log(file) ? open_binary_log(std::move(file), overrides)
                                             : open_scenario(std::move(file), overrides);
    // Tried here, so that no user of a header has to doubt its snapshot.
    if (!reader->header().snapshot.empty()) starting_world(reader->header());
    return reader;
}

std::vector<Step> steps_of(std::span<const Action> actions) {
    std::vector<Step> steps;
    steps.reserve(actions.size());
    for (const Action& action : actions) steps.push_back({action});
    return steps;
}

std::vector<Action> actions_of(std::span<const Step> steps) {
    std::vector<Action> actions;
    actions.reserve(steps.size());
    for (const Step& step : steps) actions.push_back(step.action);
    return actions;
}

bool next_step(LogReader& reader, Step& step) {
    Expectation ignored;
    LogReader::Entry entry = reader.next(step, ignored);
    while (entry == LogReader::Entry::expectation) entry = reader.next(step, ignored);
    return entry == LogReader::Entry::step;
}

Log read_all(LogReader& reader) {
    Log log{reader.header()};
    for (Step step; next_step(reader, step);) log.steps.push_back(step);
    log.labels = reader.labels();
    return log;
}

void write_log(const Log& log, const std::filesystem::path& path, std::string_view last_line) {
    World world = starting_world(log.header);
    LogWriter writer(path, log.header, world, log.labels);
    for (const Step& step : log.steps) {
        try {
            writer.write(world, step, world.apply(step.action));
        } catch (const Malformed&) {
            // A core that cannot load its own save has no hash to record. The steps before the load show its fault.
            if (!loads(step.action.verb)) throw;
            break;
        }
    }
    writer.finish(last_line);
}

}  // namespace stockade
