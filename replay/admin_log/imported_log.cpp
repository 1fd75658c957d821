#include "replay/admin_log/imported_log.hpp"

#include <algorithm>
#include <cmath>

namespace stockade::admin_log {
namespace {

// A restart saves and loads every structure, so one for each header would make years of logs quadratic. In a larger
// world than this, a header is passed over until the steps since the last restart outweigh the cost of the next.
constexpr std::size_t small_world_structures = 1000;
constexpr std::size_t steps_to_restart_a_structure = 20;

constexpr std::array<std::string_view, inference_names.size()> inference_notes = {
    "no line places it",    "no line builds it", "materials are not logged",          "raids are not logged",
    "damage is not logged", "no line shows it",  "the game deletes it a moment later"};

std::int32_t in_millimetres(float metres) {
    // Positions are logged to the decimetre, which a float does not hold exactly.
    return static_cast<std::int32_t>(std::lround(static_cast<double>(metres) * 10)) * 100;
}

Annotation annotation_for(const Match& match, const Sources& sources) {
    const Origin& origin = match.entry.origin;
    Annotation annotation{.source = line_of_stream(sources.files[origin.file], origin.line),
                          .time = origin.time,
                          .player = std::string(sources[origin.person].name())};
    if (const std::optional<Point> place = match.entry.position ? match.entry.position : match.centre) {
        annotation.position = {in_millimetres(place->east), in_millimetres(place->north),
                               in_millimetres(place->height)};
    }
    return annotation;
}

}  // namespace

ImportedLog::ImportedLog(Import& import, LogHeader header, Chronicle& chronicle)
    : import_(import),
      header_(std::move(header)),
      chronicle_(chronicle),
      world_(header_.setup),
      reenactor_(world_, [this](const Action& action, auto inference) { add_step(action, inference); }) {}

LogReader::Entry ImportedLog::next(Step& step, Expectation& /*expectation*/) {
    while (steps_read_ == steps_.size()) {
        const std::optional<Match> match = import_.next_match();
        if (!match) return Entry::end;
        match_ = *match;
        steps_.clear();
        steps_read_ = 0;
        if (match_.entry.meaning == nullptr) {
            restart();
        } else {
            reenact();
        }
    }
    step = std::move(steps_[steps_read_++]);
    return Entry::step;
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
    const SiteIndex site = match_.reading.site;
    if (site == SiteIndex::none) return chronicle_.record(match_, Verdict::no_structure, nullptr, world_.content());
    if (index_of(site) >= labels_by_site_.size()) labels_by_site_.resize(index_of(site) + 1);
    std::optional<Label>& label = labels_by_site_[index_of(site)];

    const bool is_first_line = !label && !is_about_a_flag(match_.entry.meaning->deed);
    if (is_first_line) label = labels_.intern(name_of(site, *match_.reading.type));
    const bool takes_effect = label && !match_.reading.is_repeat;
    const Verdict verdict = takes_effect ? reenactor_.reenact(match_, *label, is_first_line) : Verdict::accepted;
    chronicle_.record(match_, verdict, label ? world_.structures().find(*label) : nullptr, world_.content());
}

void ImportedLog::add_step(const Action& action, std::optional<Inference> inference) {
    world_.apply(action);
    ++steps_since_restart_;
    auto annotation = std::make_shared<Annotation>(annotation_for(match_, import_.sources()));
    if (inference) {
        ++chronicle_.inferred_actions[index_of(*inference)];
        annotation->inferred = true;
        annotation->note = inference_notes[index_of(*inference)];
    } else {
        for (const Rival& rival : std::span(match_.rivals).first(match_.rival_count)) {
            annotation->note += annotation->note.empty() ? "ambiguous: it may have been " : ", or ";
            annotation->note += name_of(rival, world_.content());
        }
    }
    steps_.push_back({action, std::move(annotation)});
}

}  // namespace stockade::admin_log
