#include "check/lints/remedy.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/construction/cascade.hpp"

namespace stockade {

namespace {

using NewLists = std::vector<std::pair<PartIndex, std::vector<std::string>>>;

/// The first list is that of the part that the finding is about, unless `names_each`.
Remedy rewriting(const StructureType& type, std::vector<std::string> PartSpec::* list, std::string_view key,
                 NewLists lists, std::string text, bool names_each) {
    for (const auto& [part, names] : lists) {
        if (part != lists.front().first) text += " and ";
        if (names_each || part != lists.front().first) text += fmt::format("in {}, ", type.spec_of(part).name);
        text += list_text(key, names);
    }
    return {std::move(text), [list, lists = std::move(lists)](StructureSpec& spec) {
                for (const auto& [part, names] : lists) element_at(spec.parts, part).*list = names;
            }};
}

/// What was written stays first, and in its order.
std::vector<std::string> with_parts(const StructureType& type, std::vector<std::string> names, PartSet more) {
    for (std::string& name : type.names_of(more)) {
        if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
    }
    return names;
}

Remedy rewriting_requirements(const StructureType& type, NewLists lists, const std::string& lead) {
    return rewriting(type, &PartSpec::required, "required_parts", std::move(lists), lead, false);
}

}  // namespace

std::string list_text(std::string_view key, std::span<const std::string> names) {
    return names.empty() ? fmt::format("{}[] = {{}};", key)
                         : fmt::format(R"({}[] = {{"{}"}};)", key, fmt::join(names, "\", \""));
}

Remedies requiring(const StructureType& type, PartIndex part, const std::vector<std::string>& required,
                   const std::string& lead) {
    PartSet listed;
    for (const std::string& name : required) listed.insert(type.part_called(name));
    const PartSet needed = with_requirements(type, listed, PartSet::of(part));
    NewLists whole = {{part, with_parts(type, required, needed - type.bases)}};
    for (const Part& above : type.parts) {
        const PartSet lacking = needed - type.bases - above.required.parts - PartSet::of(above.index);
        if (above.index == part || lacking.empty() || !with_requirements(type, above.required.parts).contains(part))
            continue;
        const PartSet all = with_requirements(type, above.required.parts, PartSet::of(above.index)) | lacking;
        whole.emplace_back(above.index, with_parts(type, type.spec_of(above.index).required, all - type.bases));
    }
    Remedies remedies = {rewriting_requirements(type, {{part, required}}, lead)};
    if (whole.size() > 1 || whole.front().second != required) {
        remedies.push_back(rewriting_requirements(type, std::move(whole), lead));
    }
    return remedies;
}

Remedy conflicting_back(const StructureType& type, PartIndex part, PartSet others, const std::string& lead) {
    NewLists lists;
    for (const PartIndex other : others) {
        lists.emplace_back(other, with_parts(type, type.spec_of(other).conflicted, PartSet::of(part)));
    }
    return rewriting(type, &PartSpec::conflicted, "conflicted_parts", std::move(lists), lead, true);
}

Remedies remedies_for_break(const StructureType& type, const Finding& finding) {
    const PartIndex index = type.part_called(finding.subject.name);
    if (index == PartIndex::none) return {};
    const Part& part = type[index];
    if (finding.id() == "cascade-complete") {
        const PartSet supports = part.required.parts | (part.is_gate ? type.frames() : PartSet{});
        const PartSet all = with_requirements(type, supports, PartSet::of(index)) - type.bases;
        if (part.required.parts.contains_all(all)) return {};
        return requiring(type, index, with_parts(type, type.spec_of(index).required, all),
                         fmt::format(R"(list all that "{}" rests on: )", finding.subject.name));
    }
    PartSet unbound;
    for (const PartIndex other : part.conflicted) {
        if (!type[other].conflicted.contains(index)) unbound.insert(other);
    }
    if (finding.id() != "no-conflict" || unbound.empty()) return {};
    return {conflicting_back(type, index, unbound, "a conflict binds only the part that lists it, so write ")};
}

}  // namespace stockade
