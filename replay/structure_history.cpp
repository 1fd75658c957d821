#include "replay/structure_history.hpp"

#include <fmt/core.h>

#include "formats/words.hpp"

namespace stockade {
namespace {

/// An import gives one line's steps one source, so this finds the wait that ends another structure's deletion.
bool come_from_one_line(const Step& left, const Step& right) {
    return left.annotation && right.annotation && left.annotation->source.line != 0 &&
           left.annotation->source == right.annotation->source;
}

[[noreturn]] void refuse_structure_name(const LogReader& reader, std::string_view name) {
    std::vector<std::string> names;
    for (const auto& [label, known] : reader.labels().named()) names.push_back(known);
    throw InputError({reader.header().name()}, fmt::format("it has no structure \"{}\"", name),
                     suggestion(name, names));
}

}  // namespace

Log history_of(LogReader& reader, std::string_view name) {
    Log log{reader.header()};
    const World start = starting_world(log.header);
    std::optional<Label> label;
    for (const Structure& structure : start.structures().all()) {
        if (reader.labels()[structure.label()] == name) label = structure.label();
    }
    Step last_dropped;
    for (Step step; next_step(reader, step);) {
        const Verb verb = step.action.verb;
        if (!label && verb == Verb::place && reader.labels()[step.action.label] == name) label = step.action.label;
        const bool is_too_early = !label && (verb == Verb::wait || verb == Verb::restart);
        bool names_any = false;
        bool names_only_it = true;
        for_each_label(step.action, [&](Label named) {
            names_any = true;
            names_only_it = names_only_it && named == label;
        });
        const bool is_kept =
            names_any ? names_only_it : !is_too_early && !step.is_remark() && !come_from_one_line(step, last_dropped);
        (is_kept ? log.steps.emplace_back() : last_dropped) = step;
    }
    if (!label) refuse_structure_name(reader, name);
    for (const Structure& structure : start.structures().all())
        log.labels.bind(structure.label(), reader.labels()[structure.label()]);
    log.labels.bind(*label, name);
    return log;
}

}  // namespace stockade
