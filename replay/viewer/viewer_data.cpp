#include "replay/viewer/viewer_data.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/assert.hpp"
#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "properties/state/script_verbs.hpp"
#include "replay/scenario/scenario_writer.hpp"
#include "replay/viewer/account_json.hpp"
#include "replay/viewer/failures.hpp"
#include "replay/viewer/item_tracks.hpp"
#include "replay/viewer/structure_tracks.hpp"
#include "replay/viewer/tile_tracks.hpp"
#include "replay/wall_clock.hpp"

namespace stockade::viewer {
namespace {

void annotate(Json& step, const Annotation& annotation) {
    if (annotation.time) step["time"] = format_time(*annotation.time);
    if (!annotation.player.empty()) step["player"] = printable(annotation.player);
    if (!annotation.source.file.empty()) step["source"] = printable(without_folders(annotation.source));
    if (!annotation.note.empty()) step["note"] = printable(annotation.note);
    if (annotation.inferred) step["inferred"] = true;
}

/// What an import has to say stands in place of the `wait 0` that holds its place.
void show_remark(Json& step, std::string_view note) {
    const std::size_t doubts = note.find("; ambiguous: ");
    step["text"] = printable(note.substr(0, doubts));
    step.erase("note");
    if (doubts != std::string_view::npos) step["note"] = printable(note.substr(doubts + 2));
}

bool has_a_player(const Action& action) {
    const std::optional<ScriptAction> script = as_script_action(action.custom);
    return script ? script->form().has_a_player : uses(action.verb, field::player);
}

/// A log that is read twice gives each twice.
std::vector<std::string> distinct_texts_of(std::span<const Diagnostic> warnings) {
    std::vector<std::string> texts;
    std::set<std::string> seen;
    for (const Diagnostic& warning : warnings) {
        const std::string place = warning.where.file.empty() ? "" : without_folders(warning.where) + ": ";
        const std::string text =
            printable(with_portable_paths(place + warning.cause + (warning.fix.empty() ? "" : "; " + warning.fix)));
        if (seen.insert(text).second) texts.push_back(text);
    }
    return texts;
}

/// One replay of the whole log, which records the steps of one window.
class Window {
public:
    Window(std::unique_ptr<Replay> replay, std::uint64_t start, std::uint64_t steps_max)
        : replay_(std::move(replay)),
          start_(start),
          end_(start),
          steps_max_(steps_max),
          structures_(replay_->header().setup) {
        for (;;) {
            if (replay_->steps() == start_) record_all();
            if (!replay_->has_next()) break;
            const StepResult& result = replay_->advance();
            if (replay_->steps() > start_ && end_ - start_ < steps_max_) record(result);
        }
        replay_->finish();
        failures_ = failures_of(*replay_);
    }

    std::filesystem::path file() const { return replay_->header().name(); }
    std::uint64_t log_steps() const { return replay_->steps(); }
    bool shows(std::uint64_t step) const { return step >= start_ && step <= end_; }

    /// The first that fails the log, or else the first.
    std::optional<std::uint64_t> first_failure() const {
        if (failures_.empty()) return std::nullopt;
        return std::ranges::min_element(
                   failures_, {}, [](const Failure& each) { return std::pair(!each.is_judged, each.is_expected); })
            ->step;
    }

    ViewerData finish(std::optional<std::uint64_t> wanted, const std::vector<std::string>& warnings) && {
        const std::uint64_t opening = wanted && shows(*wanted) ? *wanted : end_;
        Json json = {{"title", printable(file().filename().string())},
                     {"summary", summary(warnings.size())},
                     {"warnings", warnings},
                     {"notices", notices()},
                     {"start", start_},
                     {"opening", opening},
                     {"failures", failures_shown()},
                     {"floating", floating_tiles()}};
        json["steps"] = std::move(steps_);
        json["report"] = report();
        structures_.write(json, replay_->labels());
        items_.write(json, replay_->labels());
        tiles_.write(json, replay_->header().setup, replay_->labels(), opening);
        return {std::move(json), log_steps(), start_, end_, opening, replay_->header().files};
    }

private:
    void record_all() {
        structures_.record_all(replay_->game().state(), end_);
        tiles_.record_all(replay_->game().state(), end_);
        items_.record_all(replay_->game().state(), end_);
    }

    void record(const StepResult& result) {
        ++end_;
        STOCKADE_ASSERT(end_ == replay_->steps());
        const Step& taken = replay_->step();
        const Action& action = taken.action;
        const Content& content = *replay_->header().setup.content;
        const CheckedGame& game = replay_->game();
        Json& step = steps_.emplace_back(Json{{"text", action_text(action, content, replay_->labels())}});
        const bool was_played = result.outcome <= Outcome::refused;
        const std::string story = was_played ? game.describe_changes(action) : outcome_text(result.outcome);
        if (!story.empty()) step["story"] = printable(story);
        if (uses(action.verb, field::part)) step["part"] = content.names().parts[action.part];
        if (has_a_player(action)) step["by"] = index_of(action.player) + 1;
        if (taken.annotation) annotate(step, *taken.annotation);
        if (taken.is_remark()) show_remark(step, taken.annotation->note);
        if (result.outcome == Outcome::refused)
            step["refused"] = result.reason().empty() ? "no reason given" : printable(result.reason());

        if (result.is_accepted() && loads(action.verb)) record_all();
        const std::vector<Label> touched = game.touched_by(action);
        if (const auto structure = structures_.record(game.state(), taken, result, touched, end_))
            step["structure"] = *structure;
        if (const auto cell = tiles_.record(game.state(), action, touched, end_)) step["cell"] = to_json(*cell);
        items_.record(game.state(), action, touched, end_);
    }

    Json report() {
        Json sections = Json::array();
        replay_->read_account([&](const AccountSection& section) {
            const auto is_shown = [&](const AccountRow& row) { return row.step > start_ && row.step <= end_; };
            const bool is_whole = end_ - start_ == log_steps();
            const bool is_gone_by_now = section.gone_since != 0 && section.gone_since <= end_;
            if (is_whole || is_gone_by_now || section.structure.empty() || std::ranges::any_of(section.rows, is_shown))
                sections.push_back(to_json(section, start_ + 1, end_));
        });
        return sections;
    }

    Json failures_shown() const {
        Json shown = Json::array();
        for (const Failure& failure : failures_) {
            if (shows(failure.step)) shown.push_back(failure.json);
        }
        return shown;
    }

    Json floating_tiles() {
        Json moments = Json::array();
        for (const auto& [step, labels] : replay_->trace_floating_tiles()) {
            Json names = Json::array();
            for (const Label label : labels) names.push_back(printable(replay_->labels()[label]));
            if (!names.empty() || !moments.empty()) moments.push_back({{"step", step}, {"names", std::move(names)}});
        }
        return moments;
    }

    std::string summary(std::size_t warnings) const {
        const auto judged = std::ranges::count_if(failures_, &Failure::is_judged);
        const auto expected =
            std::ranges::count_if(failures_, [](const Failure& each) { return each.is_judged && each.is_expected; });
        std::string text = fmt::format("{} {}, {} refused, {}", counted(log_steps(), "step"), replay_->place(),
                                       replay_->refusals(), counted(judged, "failure"));
        if (expected > 0) text += fmt::format(" ({} expected)", expected);
        if (std::ssize(failures_) > judged) text += ", " + counted(failures_.size() - judged, "note");
        return warnings == 0 ? text : text + ", " + counted(warnings, "warning");
    }

    std::vector<std::string> notices() const {
        std::vector<std::string> notices;
        for (const std::string& phrase : replay_->not_checked())
            notices.push_back("Not checked: " + printable(with_portable_paths(phrase)) + '.');
        if (end_ - start_ < log_steps()) {
            notices.push_back(
                fmt::format("This page shows only steps {} to {} of {}. For others, run stockade view with --at STEP.",
                            start_ + 1, end_, log_steps()));
        }
        const auto is_hidden = [&](const Failure& failure) { return !shows(failure.step); };
        if (const auto hidden = std::ranges::find_if(failures_, is_hidden); hidden != failures_.end()) {
            STOCKADE_ASSERT(end_ - start_ < log_steps());
            notices.back() +=
                fmt::format(" It leaves out {}, the first at step {}.",
                            counted(std::ranges::count_if(failures_, is_hidden), "failure"), hidden->step);
        }
        if (const auto omission = tiles_.omission()) notices.push_back(*omission);
        return notices;
    }

    std::unique_ptr<Replay> replay_;
    std::uint64_t start_;
    std::uint64_t end_;
    std::uint64_t steps_max_;
    std::vector<Failure> failures_;
    Json steps_ = Json::array();
    StructureTracks structures_;
    TileTracks tiles_;
    ItemTracks items_;
};

}  // namespace

ViewerData viewer_data_of(const std::function<std::unique_ptr<Replay>()>& start, const ViewerOptions& options) {
    WarningRecorder recorder;
    // What led up to a step matters more than what followed it.
    const auto start_for = [&](std::uint64_t step) {
        return step <= options.steps_max ? 0 : step - (options.steps_max - options.steps_max / 10);
    };
    std::optional<Window> window(std::in_place, start(), start_for(options.opening.value_or(0)), options.steps_max);
    const std::filesystem::path log = window->file();
    if (options.opening > window->log_steps()) {
        throw InputError(
            {log.string()},
            fmt::format("there is no step {}: the log has {}", *options.opening, counted(window->log_steps(), "step")),
            "give --at a step of the log");
    }
    const std::optional<std::uint64_t> opening = options.opening ? options.opening : window->first_failure();
    // Only now is it known where the log fails. A pipe cannot be read again, and its page says where to look.
    if (opening && !window->shows(*opening) && is_regular_file(log))
        window.emplace(start(), start_for(*opening), options.steps_max);
    return std::move(*window).finish(opening, distinct_texts_of(recorder.warnings));
}

}  // namespace stockade::viewer
