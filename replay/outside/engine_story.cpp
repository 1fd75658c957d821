#include "replay/outside/engine_story.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "replay/replay_json.hpp"
#include "replay/scenario/scenario_writer.hpp"
#include "replay/story.hpp"

namespace stockade {
namespace {

std::string reply_text(const PlayedStep& step, const Labels& labels) {
    if (step.is_skipped()) return "skipped";
    std::string details = step.is_refused() ? step.reply.reason : "";
    const std::string changes = describe_changes(step, labels);
    details += (details.empty() || changes.empty() ? "" : "; ") + changes;
    return (step.is_refused() ? "refused" : "ok") + (details.empty() ? "" : ": " + details);
}

std::string step_line(const EngineReplay& replay, std::uint64_t number) {
    const Step& step = replay.log().steps[number - 1];
    std::string outcome =
        number <= replay.played().size() ? reply_text(replay.played()[number - 1], replay.labels()) : "no reply";
    if (step.annotation) outcome += "  # " + annotation_text(*step.annotation);
    return fmt::format("{:>5}  {:<40} {}\n", number,
                       action_text(step.action, *replay.header().setup.content, replay.labels()), printable(outcome));
}

void add_standing(Json& json, const EngineReplay& replay) {
    LabelMap<const Action*> placements;
    for (const PlayedStep& step : replay.played()) {
        if (step.is_accepted() && places(step.action.verb)) placements[step.action.label] = &step.action;
    }
    Json structures = Json::object();
    Json tiles = Json::array();
    for (const Label label : replay.listing().things) {
        const Action* placement = placements[label];
        if (placement == nullptr || placement->verb == Verb::tile) {
            tiles.push_back(replay.labels()[label]);
            continue;
        }
        Json built = Json::array();
        for (const ListedPart& part : std::ranges::equal_range(replay.listing().parts, label, {}, &ListedPart::label))
            built.push_back(part.name);
        append_member(structures, replay.labels()[label],
                      {{"type", (*replay.header().setup.content)[placement->type].spec->name}, {"built", built}});
    }
    json["structures"] = std::move(structures);
    json["tiles"] = std::move(tiles);
    json["listed"] = words_of(replay.listing(), replay.labels());
}

}  // namespace

std::string describe_changes(const PlayedStep& step, const Labels& labels) {
    const Listing& came = step.change.came;
    Listing went = step.change.went;
    // A value that changed needs only its new word.
    std::erase_if(went.values, [&](const ListedValue& old) {
        return std::ranges::any_of(
            came.values, [&](const ListedValue& now) { return now.label == old.label && now.key == old.key; });
    });
    std::vector<std::string> phrases;
    if (!went.empty()) phrases.push_back(listed(words_of(went, labels)) + " went");
    if (!came.empty()) phrases.push_back(listed(words_of(came, labels)) + " came");
    return fmt::format("{}", fmt::join(phrases, "; "));
}

std::string story_of(const EngineReplay& replay, bool with_steps) {
    std::string text;
    const std::uint64_t reached = std::min<std::uint64_t>(replay.played().size() + 1, replay.steps());
    for (std::uint64_t step = 0; step <= replay.steps(); ++step) {
        if (with_steps && step > 0 && step <= reached) text += step_line(replay, step);
        for (const Violation& violation : std::ranges::equal_range(replay.violations(), step, {}, &Violation::step))
            text += violation_text(violation, replay.labels());
        for (const auto& failure :
             std::ranges::equal_range(replay.failed_expectations(), step, {}, &FailedExpectation::step))
            text += failure_text(failure);
    }
    return text;
}

std::string summary_of(const EngineReplay& replay, const std::string& prefix) {
    std::string text;
    for (const std::string& omission : replay.omissions()) text += fmt::format("{}not checked: {}\n", prefix, omission);
    const auto refusals = std::ranges::count_if(replay.played(), &PlayedStep::is_refused);
    return text + prefix + outcome_text(replay, "on the engine", refusals) + '\n';
}

Json to_json(const EngineReplay& replay) {
    Json refused = Json::array();
    Json skipped = Json::array();
    for (std::size_t index = 0; index < replay.played().size(); ++index) {
        const PlayedStep& step = replay.played()[index];
        if (step.is_refused()) refused.push_back({{"step", index + 1}, {"reason", step.reply.reason}});
        if (step.is_skipped()) skipped.push_back(index + 1);
    }
    Json json = {{"passed", replay.passed()}, {"steps", replay.steps()}};
    json["refused"] = std::move(refused);
    json["skipped"] = std::move(skipped);
    add_failures(json, replay);
    json["not_checked"] = replay.omissions();
    add_standing(json, replay);
    return json;
}

}  // namespace stockade
