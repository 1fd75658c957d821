#include "replay/scenario/scenario_writer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "formats/words.hpp"
#include "properties/state/script_verbs.hpp"
#include "replay/scenario/attachments.hpp"
#include "replay/scenario/directives.hpp"
#include "replay/wall_clock.hpp"

namespace stockade {
namespace {

/// Well within the limit of a line.
constexpr std::size_t comment_bytes_max = 4096;

}  // namespace

std::string annotation_text(const Annotation& annotation) {
    std::vector<std::string> facts;
    if (annotation.inferred) facts.emplace_back("inferred");
    if (!annotation.source.file.empty()) facts.push_back(to_string(annotation.source));
    if (annotation.time) facts.push_back((annotation.inferred ? "by " : "") + format_time(*annotation.time));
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
    std::string text;
    for_each_label(action, [&](Label label) { text += introduce(label, introduces(action, label)); });
    const std::string line = action_text(action, *header_.setup.content, written_, folder_);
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
    ScenarioWriter writer(log.header, log.labels, folder);
    text += writer.starting_labels();
    return text + writer.lines_for(log.steps);
}

std::string scenario_of(const Finding& finding, const Log& log) {
    return fmt::format("# {}: {}\n{}", printable(finding.id()), printable(with_portable_paths(finding.text())),
                       scenario_text(log));
}

}  // namespace stockade
