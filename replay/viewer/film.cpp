#include "replay/viewer/film.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "replay/outside/engine_story.hpp"
#include "replay/replay.hpp"
#include "replay/scenario/scenario_writer.hpp"
#include "replay/story.hpp"
#include "replay/viewer/account_json.hpp"
#include "replay/viewer/structure_tracks.hpp"
#include "replay/viewer/tile_tracks.hpp"
#include "replay/wall_clock.hpp"

namespace stockade::viewer {
namespace {

struct Failure {
    std::uint64_t step = 0;
    std::string name;
    std::string message;
    std::string fix;
    std::string subject;
    bool is_expected = false;
    std::vector<std::string> stack;
};

/// A page is passed around, so it does not tell where its maker keeps their files.
std::string without_folders(SourceLocation where) {
    where.file = std::filesystem::path(where.file).filename().string();
    return to_string(where);
}

std::vector<std::string> lines_of(std::span<const StackFrame> stack) {
    std::vector<std::string> lines;
    for (const StackFrame& frame : stack)
        lines.push_back(printable(fmt::format("at {} ({})", frame.function, without_folders(frame.where))));
    return lines;
}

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

bool is_of_another_game(const LogHeader& header) {
    return type_with_no_masks(header) != nullptr ||
           (header.content_paths && !header.content_paths->engine_types.empty());
}

/// One replay of the whole log, which records the steps of one window.
class Take {
public:
    Take(const std::filesystem::path& log, const FilmOptions& options, std::uint64_t start)
        : title_(log == "-" ? "standard input" : log.filename().string()),
          start_(start),
          end_(start),
          steps_max_(options.steps_max) {
        std::unique_ptr<LogReader> reader = open_log(log, options.overrides);
        if (options.engine) {
            played_how_ = "on the engine";
            record_all(std::make_unique<EngineReplay>(read_for_an_engine(*reader), *options.engine));
        } else if (is_of_another_game(reader->header())) {
            played_how_ = "as recorded";
            notices_.emplace_back(
                "No engine was run, so nothing is checked, and things fall only where the log says so. "
                "To see what the game does, add --engine COMMAND.");
            record_all(std::make_unique<EngineReplay>(read_for_an_engine(*reader)));
        } else {
            played_how_ = fmt::format("under {}", name_of(reader->header().setup.rules));
            record_all(std::make_unique<Replay>(std::move(reader), options.invariants));
        }
        note_failures();
    }

    std::uint64_t log_steps() const { return replay_->steps(); }
    bool shows(std::uint64_t step) const { return step >= start_ && step <= end_; }

    /// The first that the log does not expect, or else the first.
    std::optional<std::uint64_t> first_failure() const {
        if (failures_.empty()) return std::nullopt;
        return std::ranges::min_element(failures_, {}, &Failure::is_expected)->step;
    }

    Film finish(std::optional<std::uint64_t> wanted) && {
        const std::uint64_t opening = wanted && shows(*wanted) ? *wanted : end_;
        Json reel = {{"title", printable(title_)}, {"summary", summary()},
                     {"notices", notices()},       {"start", start_},
                     {"opening", opening},         {"failures", failures_shown()}};
        reel["steps"] = std::move(steps_);
        reel["report"] = report();
        structures_.write(reel, replay_->labels());
        tiles_.write(reel, replay_->header().setup, replay_->labels(), opening);
        return {std::move(reel), log_steps(), start_, end_, opening, replay_->header().files};
    }

private:
    bool has_room_for(std::uint64_t step) const { return step > start_ && end_ - start_ < steps_max_; }

    void record_all(std::unique_ptr<Replay> replay) {
        for (;;) {
            if (replay->steps() == start_) {
                structures_.record_all(replay->world(), start_);
                tiles_.record_all(replay->world().grid(), start_);
            }
            if (!replay->has_next()) break;
            const Verdict verdict = replay->advance();
            refusals_ += verdict == Verdict::accepted ? 0 : 1;
            if (has_room_for(replay->steps())) record(*replay, verdict);
        }
        replay->finish();
        replay_ = std::move(replay);
    }

    void record(const Replay& replay, Verdict verdict) {
        const World& world = replay.world();
        const Step& taken = replay.step();
        const auto subject = uses(taken.action.verb, field::label) ? std::optional(taken.action.label) : std::nullopt;
        std::string story;
        for (const std::string& phrase : describe_changes(world, replay.labels(), subject))
            story += (story.empty() ? "" : "; ") + phrase;
        Json& step = add_step(replay, taken, story);
        if (verdict != Verdict::accepted) step["refused"] = name_of(verdict);
        if (const auto structure = structures_.record(world, taken, end_)) step["structure"] = *structure;
        if (const auto cell = tiles_.record(world, taken.action, end_)) step["cell"] = to_json(*cell);
    }

    void record_all(std::unique_ptr<EngineReplay> replay) {
        const Content& content = *replay->header().setup.content;
        Listing listing;
        LabelMap<Action> placements;
        std::uint64_t number = 0;
        for (const PlayedStep& played : replay->played()) {
            const Step& taken = replay->log().steps[number++];
            refusals_ += played.is_refused() ? 1 : 0;
            if (number > start_ + steps_max_) continue;
            apply_change(listing, played.change);
            if (played.is_accepted() && places(played.action.verb)) placements[played.action.label] = played.action;
            const auto structure = structures_.record(played, listing, placements, content, number);
            const auto cell = tiles_.record(played, placements, content, number);
            if (!has_room_for(number)) continue;

            Json& step =
                add_step(*replay, taken, played.is_skipped() ? "skipped" : describe_changes(played, replay->labels()));
            if (played.is_refused())
                step["refused"] = played.reply.reason.empty() ? "no reason given" : printable(played.reply.reason);
            if (structure) step["structure"] = *structure;
            if (cell) step["cell"] = to_json(*cell);
        }
        for (const Step& unplayed : std::span(replay->log().steps).subspan(number)) {
            if (has_room_for(++number)) add_step(*replay, unplayed, "no reply");
        }
        for (const std::string& omission : replay->omissions()) notices_.push_back("Not checked: " + omission + '.');
        replay_ = std::move(replay);
    }

    Json& add_step(const Playback& replay, const Step& taken, const std::string& story) {
        ++end_;
        Json step = {{"text", action_text(taken.action, *replay.header().setup.content, replay.labels())}};
        if (!story.empty()) step["story"] = printable(story);
        if (uses(taken.action.verb, field::part))
            step["part"] = replay.header().setup.content->names().parts[taken.action.part];
        if (taken.annotation) annotate(step, *taken.annotation);
        if (taken.is_remark()) show_remark(step, taken.annotation->note);
        return steps_.emplace_back(std::move(step));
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

    void note_failures() {
        for (const auto& [expectation, message, step] : replay_->failed_expectations())
            failures_.push_back({step, "failed expectation", without_folders(expectation.where) + ": " + message});
        for (const Violation& violation : replay_->violations()) {
            const Finding& finding = violation.finding;
            const std::string subject = violation.label ? replay_->labels()[*violation.label] : "";
            const std::string who =
                violation.label && !finding.type.empty() ? fmt::format("{} ({}): ", subject, finding.type) : "";
            const std::string where = finding.where.file.empty() ? "" : without_folders(finding.where) + ": ";
            failures_.push_back({violation.step, finding.id, who + finding.message, where + finding.fix, subject,
                                 replay_->is_expected(violation), lines_of(finding.stack)});
        }
        if (const auto& divergence = replay_->divergence()) {
            failures_.push_back({divergence->step, "differs from the recording", divergence->message});
        }
        std::ranges::stable_sort(failures_, {}, &Failure::step);
    }

    Json failures_shown() const {
        Json shown = Json::array();
        for (const Failure& failure : failures_) {
            if (!shows(failure.step)) continue;
            shown.push_back({{"step", failure.step},
                             {"name", failure.name + (failure.is_expected ? " (expected)" : "")},
                             {"message", printable(failure.message)},
                             {"fix", printable(failure.fix)},
                             {"subject", printable(failure.subject)},
                             {"stack", failure.stack}});
        }
        return shown;
    }

    std::string summary() const {
        const auto expected = std::ranges::count_if(failures_, &Failure::is_expected);
        return fmt::format("{} {}, {} refused, {}{}", counted(log_steps(), "step"), played_how_, refusals_,
                           counted(failures_.size(), "failure"),
                           expected > 0 ? fmt::format(" ({} expected)", expected) : "");
    }

    std::vector<std::string> notices() const {
        std::vector<std::string> notices = notices_;
        if (end_ - start_ < log_steps()) {
            notices.push_back(
                fmt::format("This page shows only steps {} to {} of {}. For others, run stockade view with --at STEP.",
                            start_ + 1, end_, log_steps()));
        }
        const auto is_hidden = [&](const Failure& failure) { return !shows(failure.step); };
        if (const auto hidden = std::ranges::find_if(failures_, is_hidden); hidden != failures_.end()) {
            notices.back() +=
                fmt::format(" It leaves out {}, the first at step {}.",
                            counted(std::ranges::count_if(failures_, is_hidden), "failure"), hidden->step);
        }
        if (const auto omission = tiles_.omission()) notices.push_back(*omission);
        return notices;
    }

    std::unique_ptr<Playback> replay_;
    std::string title_;
    std::string played_how_;
    std::vector<std::string> notices_;
    std::uint64_t start_;
    std::uint64_t end_;
    std::uint64_t steps_max_;
    std::uint64_t refusals_ = 0;
    std::vector<Failure> failures_;
    Json steps_ = Json::array();
    StructureTracks structures_;
    TileTracks tiles_;
};

}  // namespace

Film make_film(const std::filesystem::path& log, const FilmOptions& options) {
    // What led up to a step matters more than what followed it.
    const auto start_for = [&](std::uint64_t step) {
        return step <= options.steps_max ? 0 : step - (options.steps_max - options.steps_max / 10);
    };
    std::optional<Take> take(std::in_place, log, options, start_for(options.opening.value_or(0)));
    if (options.opening > take->log_steps()) {
        throw InputError(
            {log.string()},
            fmt::format("there is no step {}: the log has {}", *options.opening, counted(take->log_steps(), "step")),
            "give --at a step of the log");
    }
    const std::optional<std::uint64_t> opening = options.opening ? options.opening : take->first_failure();
    // Only now is it known where the log fails. A pipe cannot be read again, and its page says where to look.
    if (opening && !take->shows(*opening) && log != "-" && is_regular_file(log))
        take.emplace(log, options, start_for(*opening));
    return std::move(*take).finish(opening);
}

}  // namespace stockade::viewer
