#include "replay/admin_log/imported_log.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"

namespace stockade::admin_log {
namespace {

// A restart saves and loads every structure, so one for each header would make years of logs quadratic. In a larger
// world than this, a header is passed over until the steps since the last restart outweigh the cost of the next.
constexpr std::size_t small_world_structures = 1000;
constexpr std::size_t steps_to_restart_a_structure = 20;

constexpr std::array<std::string_view, inference_names.size()> inference_notes = {
    "no line places it",    "no line builds it", "materials are not logged",          "raids are not logged",
    "damage is not logged", "no line shows it",  "the game deletes it a moment later"};

Annotation annotation_for(const Match& match, const Redactor& redactor) {
    const Origin& origin = match.entry.origin;
    Annotation annotation{.source = line_of_stream(redactor.file(origin.file), origin.line),
                          .time = origin.time,
                          .player = redactor.player(origin)};
    if (const std::optional<Point> logged = match.entry.position ? match.entry.position : match.centre) {
        const Point place = redactor.place(*logged);
        annotation.position = {in_millimetres(place.east), in_millimetres(place.north), in_millimetres(place.height)};
    }
    return annotation;
}

}  // namespace

ImportedLog::ImportedLog(Import& import, LogHeader header, Chronicle& chronicle, Disclosure disclosure)
    : import_(import),
      redactor_(import.sources(), disclosure),
      header_(std::move(header)),
      chronicle_(chronicle),
      world_(header_.setup),
      reenactor_(world_, [this](const Action& action, auto inference) { add_step(action, inference); }) {
    chronicle_.script_errors = &import.script_errors();
}

LogReader::Entry ImportedLog::next(Step& step, Expectation& /*expectation*/) {
    while (steps_read_ == steps_.size()) {
        if (has_ended_) return Entry::end;
        steps_before_ += std::exchange(steps_read_, 0);
        steps_.clear();
        has_ended_ = !take_next_match();
    }
    step = std::move(steps_[steps_read_++]);
    return Entry::step;
}

bool ImportedLog::take_next_match() {
    const std::optional<Match> match = import_.next_match();
    add_script_errors(match);
    if (!match) {
        chronicle_.place_incidents();
        return false;
    }
    match_ = *match;
    match_.entry.meaning == nullptr ? restart() : reenact();
    return true;
}

/// Adds the errors that came before the next line. The game logs an action after its script has run, so within a second
/// the error is first.
void ImportedLog::add_script_errors(const std::optional<Match>& next) {
    const std::vector<ScriptError>& errors = import_.script_errors().kept();
    for (; errors_passed_ < errors.size(); ++errors_passed_) {
        const ScriptError& error = errors[errors_passed_];
        if (next && (!error.time || *error.time > next->entry.origin.time)) return;
        const auto is_beside = [&](const admin_log::Entry& line) {
            return error.time && line.meaning != nullptr && is_same_moment(*error.time, line.origin.time);
        };
        const bool is_beside_a_line = is_beside(match_.entry) || (next && is_beside(next->entry));
        if (!is_beside_a_line && !import_.selection().includes(error, import_.sources())) continue;
        if (error.time) {
            const ScriptError shown = redactor_.error(error);
            add_remark_step({.source = line_of_stream(shown.file, shown.line),
                             .time = error.time,
                             .note = "script error: " + summary_of(shown)});
        }
        chronicle_.incidents.push_back({&error, error.time ? steps_before_ + steps_.size() : 0});
    }
}

void ImportedLog::restart() {
    const std::size_t structures = world_.structures().all().size();
    // A second restart in a row changes nothing.
    const std::size_t steps_min = structures <= small_world_structures ? 1 : structures * steps_to_restart_a_structure;
    if (steps_since_restart_ < steps_min) return;
    add_step({.verb = Verb::restart}, std::nullopt);
    steps_since_restart_ = 0;
}

void ImportedLog::reenact() {
    const Reading& reading = match_.reading;
    const Meaning& meaning = *match_.entry.meaning;
    outcome_ = {};
    if (reading.site == SiteIndex::none) return chronicle_.record(match_, {Verdict::no_structure}, world_.content());
    if (index_of(reading.site) >= labels_by_site_.size()) labels_by_site_.resize(index_of(reading.site) + 1);
    std::optional<Label>& label = labels_by_site_[index_of(reading.site)];

    const bool is_first_line = !label && reading.type != nullptr && !is_outside_the_rules(meaning.deed);
    if (is_first_line) label = labels_.intern(name_of(reading.site, *reading.type));
    if (label && !reading.is_repeat && meaning.deed != Deed::packed)
        outcome_.verdict = reenactor_.reenact(match_, *label, is_first_line);
    if (label) outcome_.structure = world_.structures().find(*label);

    const bool lacks_a_step = outcome_.step == 0 && outcome_.verdict == Verdict::accepted && !reading.is_repeat;
    if (lacks_a_step) outcome_.step = steps_before_ + steps_.size() + 1;
    chronicle_.record(match_, outcome_, world_.content());
    if (!lacks_a_step) return;
    Annotation annotation = annotation_for(match_, redactor_);
    annotation.note = chronicle_.histories.at(reading.site).name(redactor_) + ": " +
                      deed_of(meaning, reading.type, reading.part, world_.content(), redactor_);
    if (match_.alternative_count > 0) annotation.note += "; " + alternatives_text();
    add_remark_step(std::move(annotation));
}

void ImportedLog::add_step(const Action& action, std::optional<Inference> inference) {
    world_.apply(action);
    ++steps_since_restart_;
    const std::uint64_t number = steps_before_ + steps_.size() + 1;
    auto annotation = std::make_shared<Annotation>(annotation_for(match_, redactor_));
    if (inference) {
        ++chronicle_.inferred_actions[index_of(*inference)];
        annotation->inferred = true;
        annotation->note = inference_notes[index_of(*inference)];
        // Whoever wrote the line that shows a raid is most likely its victim.
        annotation->player.clear();
    } else {
        outcome_.step = number;
        annotation->note = alternatives_text();
    }
    if (inference == Inference::raid) {
        outcome_.raid_step = number;
        annotation->time.reset();
        annotation->note += "; this came " + span_of(chronicle_.raided_after(match_), match_.entry.origin.time);
    }
    steps_.push_back({action, std::move(annotation)});
}

void ImportedLog::add_remark_step(Annotation annotation) {
    STOCKADE_ASSERT(!annotation.note.empty());
    steps_.push_back({{.verb = Verb::wait}, std::make_shared<Annotation>(std::move(annotation))});
}

std::string ImportedLog::alternatives_text() const {
    std::string text;
    for (const Alternative& alternative : match_.found_alternatives()) {
        text += text.empty() ? "ambiguous: it may have been " : ", or ";
        text += name_of(alternative, world_.content());
    }
    return text;
}

}  // namespace stockade::admin_log
