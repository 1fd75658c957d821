#include "replay/scenario/scenario_writer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "replay/admin_log/time.hpp"
#include "replay/scenario/attachments.hpp"
#include "replay/scenario/directives.hpp"
#include "replay/scenario/words.hpp"

namespace stockade {
namespace {

using Phrase = std::vector<std::string>;

/// Well within the limit of a line.
constexpr std::size_t comment_bytes_max = 4096;

void add_names(Phrase& words, const Action& action, const Vocabulary& names, const Labels& labels) {
    const Verb verb = action.verb;
    if (uses(verb, field::label)) words.push_back(as_word(labels[action.label]));
    if (uses(verb, field::type)) words.push_back(as_word(names.types[action.type]));
    if (uses(verb, field::tile_type)) words.push_back(as_word(names.tile_types[action.tile_type]));
    if (uses(verb, field::part)) words.push_back(as_word(names.parts[action.part]));
    if (uses(verb, field::slot)) words.push_back(as_word(names.slots[action.slot]));
    if (uses(verb, field::zone)) words.push_back(as_word(names.zones[action.zone]));
    if (action.tool != ToolIndex::none) words.push_back(as_word(names.tools[action.tool]));
}

void add_numbers(Phrase& words, const Action& action) {
    const Verb verb = action.verb;
    if (uses(verb, field::client)) words.push_back(std::to_string(index_of(action.client) + 1));
    if (uses(verb, field::count) && action.amount != 1) words.push_back(std::to_string(action.amount));
    if (uses(verb, field::damage)) words.push_back(format_thousandths(action.amount));
    if (uses(verb, field::duration)) words.push_back(std::to_string(action.amount));
    if (verb == Verb::unlock) words.push_back(std::to_string(action.code));
    if (uses(verb, field::cell)) words.push_back(fmt::format("{} {} {}", action.cell.x, action.cell.y, action.cell.z));
}

void add_options(Phrase& words, const Action& action) {
    if (action.ruined) words.emplace_back("ruined");
    if (action.pose.stance != Stance::erect)
        words.emplace_back(action.pose.stance == Stance::prone ? "prone" : "crouched");
    if (action.pose.side == Side::outside) words.emplace_back("outside");
    if (action.pose.height != right_height) words.push_back("height=" + format_thousandths(action.pose.height));
    if (action.verb == Verb::attach && action.code != 0) words.push_back(fmt::format("code={}", action.code));
    if (action.health != full_health) words.push_back(fmt::format("health={}", action.health));
    if (action.rotation != Rotation::by_0) words.push_back(fmt::format("rot={}", degrees_of(action.rotation)));
    if (action.packet != 0) words.push_back(fmt::format("packet={}", action.packet + 1));
    if (action.player != PlayerIndex{}) words.push_back(fmt::format("by={}", index_of(action.player) + 1));
}

}  // namespace

std::string action_text(const Action& action, const Content& content, const Labels& labels) {
    Phrase words;
    if (action.begun) words.emplace_back("begin");
    words.emplace_back(name_of(action.verb));
    add_names(words, action, content.names(), labels);
    add_numbers(words, action);
    add_options(words, action);
    return fmt::format("{}", fmt::join(words, " "));
}

std::string annotation_text(const Annotation& annotation) {
    Phrase facts;
    if (annotation.inferred) facts.emplace_back("inferred");
    if (!annotation.source.file.empty()) facts.push_back(to_string(annotation.source));
    if (annotation.time) facts.push_back(admin_log::format_time(*annotation.time));
    if (!annotation.player.empty()) facts.push_back(annotation.player);
    if (const auto& at = annotation.position) {
        facts.push_back(fmt::format("at {} {}", format_thousandths((*at)[0]), format_thousandths((*at)[1])));
    }
    if (!annotation.note.empty()) facts.push_back(annotation.note);
    return printable(fmt::format("{}", fmt::join(facts, ", ")));
}

std::string ScenarioWriter::introduce(Label label, bool is_placed) {
    if (std::exchange(introduced_[label], true)) return {};
    // Two names can become one by escaping, or when a recorder gives out one that an unnamed label already went by.
    std::string name = printable(labels_[label]);
    while (!written_.bind(label, name)) name += '_';
    const std::size_t number = index_of(label);
    const bool goes_without_saying = is_placed && number == next_label_;
    next_label_ = std::max(next_label_, number + 1);
    return goes_without_saying ? "" : fmt::format("label {} {}\n", as_word(name), number);
}

std::string ScenarioWriter::starting_labels() {
    const World world = starting_world(header_);
    std::string text;
    for (const Structure* structure : world.structures().by_label()) text += introduce(structure->label(), false);
    for (const Tile& tile : world.grid().tiles()) text += introduce(tile.label, false);
    return text;
}

std::string ScenarioWriter::lines_for(const Step& step) {
    const Action& action = step.action;
    const std::string text = uses(action.verb, field::label) ? introduce(action.label, places(action.verb)) : "";
    const std::string line = action_text(action, *header_.setup.content, written_);
    if (!step.annotation) return text + line + '\n';
    return text + fmt::format("{:<44} # {}\n", line,
                              printable(annotation_text(*step.annotation).substr(0, comment_bytes_max)));
}

std::string ScenarioWriter::lines_for(std::span<const Step> steps) {
    std::string text;
    for (const Step& step : steps) text += lines_for(step);
    return text;
}

std::string scenario_text(const Log& log, const std::filesystem::path& folder) {
    const Attachments attachments(log.header, folder);
    std::string text =
        attachments.paths().empty() ? "" : "# `stockade show LOG -o DIR` writes the files that this needs\n";
    text += directives_text(attachments.header(), folder);
    ScenarioWriter writer(log.header, log.labels);
    text += writer.starting_labels();
    return text + writer.lines_for(log.steps);
}

}  // namespace stockade
