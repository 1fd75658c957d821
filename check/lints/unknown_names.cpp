#include "check/lints/unknown_names.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace stockade::lints {

namespace {

/// A misspelling, or else the one part that has gained or lost a prefix or a suffix.
PartIndex likely_meant(const StructureType& type, const std::string& name, PartSet candidates) {
    if (const auto near = closest_name(name, type.names_of(candidates))) return type.part_called(*near);
    const auto is_an_end_of = [](const std::string& whole, const std::string& end) {
        return to_lower(whole).ends_with("_" + to_lower(end)) || to_lower(whole).starts_with(to_lower(end) + "_");
    };
    PartSet renamed;
    for (const PartIndex part : candidates) {
        const std::string& other = type.spec_of(part).name;
        if (is_an_end_of(other, name) || is_an_end_of(name, other)) renamed.insert(part);
    }
    return renamed.size() == 1 ? renamed.first() : PartIndex::none;
}

}  // namespace

UnknownNames unknown_names(const TypeLinter& linter, const std::vector<std::string>& list, PartSet candidates,
                           std::string_view key) {
    const StructureType& type = linter.compiled;
    std::vector<std::string> unknown;
    Correction guess;
    Correction removal;
    for (const std::string& name : list) {
        if (type.part_called(name) != PartIndex::none) {
            guess.list.push_back(name);
            removal.list.push_back(name);
            continue;
        }
        unknown.push_back(name);
        const PartIndex meant = likely_meant(type, name, candidates - guess.meant);
        if (meant == PartIndex::none || std::ranges::count(list, type.spec_of(meant).name) > 0) continue;
        guess.meant.insert(meant);
        guess.list.push_back(type.spec_of(meant).name);
    }
    if (unknown.empty()) return {};

    UnknownNames result{quoted_list(unknown),
                        unknown.size() == 1 ? "which is no part of this type" : "which are no parts of this type"};
    if (!guess.meant.empty()) {
        const std::string meant = linter.quoted(guess.meant);
        const bool differs_in_case = equals_ignoring_case(meant, result.names);
        if (differs_in_case && unknown.size() == 1) result.cause = "but the part is named " + meant;
        guess.lead = differs_in_case ? fmt::format("part names in {} are case-sensitive; write {}: ", key, meant)
                                     : fmt::format("if you meant {}, write ", meant);
        result.corrections.push_back(std::move(guess));
    }
    removal.lead = "add the part, or write ";
    result.corrections.push_back(std::move(removal));
    return result;
}

}  // namespace stockade::lints
