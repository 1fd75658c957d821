#include "check/reproduce/reproduce.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "formats/words.hpp"
#include "fuzz/runner.hpp"
#include "fuzz/shrinker.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {
namespace {

/// How long a game that fits the log better is still sought, once the line has failed.
constexpr double patience_seconds = 3;

/// The nearer a method is to the failure, the more effort the games in it get.
KeptGames::Favoured methods_on_the_stack(const Crash& crash) {
    constexpr std::uint32_t favour_min = 8;
    KeptGames::Favoured favoured;
    std::uint32_t favour = 64;
    for (const auto& [logged, place] : crash.frames()) {
        if (place.function.empty()) continue;
        favoured.try_emplace(method_at(place.script->file, place.function_line, place.function), favour);
        favour = std::max(favour / 2, favour_min);
    }
    return favoured;
}

std::string how_near(const Crash& crash, const Coverage& coverage) {
    for (const Crash::Frame& frame : crash.frames()) {
        if (frame.place.function.empty()) continue;
        for (const Coverage::Files* files : {&coverage.files, &coverage.client_files}) {
            const auto file = files->find(frame.place.script->file);
            if (file == files->end()) continue;
            const auto line = file->second.lines.find(frame.logged.line);
            const std::string where = to_string(frame.where());
            if (line != file->second.lines.end() && line->second) {
                return &frame == &crash.frames().front() ? fmt::format("{} ran, and never failed", where)
                                                         : fmt::format("it got as far as {}", where);
            }
            const auto has_run = [&](const auto& method) {
                return method.first.first == frame.place.function_line && method.second;
            };
            if (std::ranges::any_of(file->second.methods, has_run))
                return fmt::format("{} ran, but never as far as {}", frame.place.function, where);
        }
    }
    return "no function of the stack ever ran";
}

/// How well a finding answers the log.
enum class Fit : std::uint8_t { none, doubtful, by_other_calls, exact };

Fit fit_of(const Finding& finding, const Crash& crash) {
    if (!crash.is(finding)) return Fit::none;
    if (finding.severity() != Severity::error) return Fit::doubtful;
    return crash.came_the_same_way(finding) ? Fit::exact : Fit::by_other_calls;
}

// The server's log shows that the failure is real, so one that Stockade alone could not judge is made to count.
Reproduction written(const Finding& finding, const Log& log, const Crash& crash) {
    Reproduction result{scenario_of(finding, log), log.steps.size()};
    if (!crash.came_the_same_way(finding)) result.remark = "it gets to that line by other calls than the log's";
    if (fit_of(finding, crash) == Fit::doubtful) {
        result.scenario += fmt::format("expect no-error {}\n", as_word(finding.stack.front().function));
        result.remark += (result.remark.empty() ? "" : ", and ") + finding.qualifiers.back().text;
    }
    return result;
}

struct BestGame {
    Fit fit = Fit::none;
    Violation violation;
    Log log;
};

BestGame search(const Crash& crash, const LogHeader& header, const Target& target, CampaignOptions options) {
    const PlayedTypes played = PlayedTypes::of(target, *header.setup.content);
    BestGame best;
    std::mutex mutex;
    std::atomic<bool> stop = false;
    std::optional<double> patient_until;
    options.favoured = methods_on_the_stack(crash);
    options.stop = &stop;
    options.is_known = [](const Finding&) { return true; };
    options.on_violation = [&](const Violation& violation, const Runner& runner) {
        const Fit fit = fit_of(violation.finding, crash);
        const std::scoped_lock lock(mutex);
        if (fit > best.fit || (fit == best.fit && violation.step < best.violation.step))
            best = {fit, violation, runner.log()};
        if (fit == Fit::exact) stop = true;
    };
    options.on_progress = [&](const Progress& progress) {
        const std::scoped_lock lock(mutex);
        if (best.fit != Fit::none && !patient_until) patient_until = progress.seconds + patience_seconds;
        if (patient_until && progress.seconds >= *patient_until) stop = true;
    };
    if (!played.empty()) run_campaign(header, target, played, options);
    return best;
}

}  // namespace

Reproduction reproduce(const Crash& crash, const LogHeader& header, const Target& target, CampaignOptions options) {
    STOCKADE_ASSERT(crash.lies_in_the_mods() && options.seconds.has_value() && target.coverage != nullptr);
    for (const Finding& at_start_up : target.findings) {
        if (fit_of(at_start_up, crash) < Fit::by_other_calls) continue;
        Log log{.header = header, .steps = {Step()}};
        log.header.needs = target.traits.needs;
        return written(at_start_up, log, crash);
    }
    const BestGame best = search(crash, header, target, std::move(options));
    if (best.fit == Fit::none) return {.remark = how_near(crash, target.coverage())};
    const std::optional<Shrunk> shrunk = shrink(best.log, best.violation, target, total_max,
                                                [&](const Finding& other) { return fit_of(other, crash) < best.fit; });
    if (!shrunk) return {.remark = "that line failed once, and not again in a fresh game"};
    return written(shrunk->finding, shrunk->log, crash);
}

}  // namespace stockade
