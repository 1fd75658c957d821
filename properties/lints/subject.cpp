#include "properties/lints/subject.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "core/construction/cascade.hpp"
#include "formats/config/stock.hpp"

namespace stockade::lints {

Subject::Subject(const LoadedContent& loaded, const WorldSetup& setup, const TypeFacts& known,
                 std::vector<Finding>& findings)
    : content(loaded),
      facts(known),
      type(loaded.spec.structures[known.index]),
      compiled(setup.content->types()[known.index]),
      prover(compiled, setup),
      findings_(findings) {}

PartSet Subject::needs(PartIndex part) const { return with_requirements(compiled, compiled[part].required.parts); }

PartSet Subject::blocked_by(PartSet parts) {
    PartSet blocked;
    for (const PartIndex part : never_built() - parts) {
        if (needs(part).intersects(parts)) blocked.insert(part);
    }
    return blocked;
}

void Subject::report(const Lint& lint, Report report) const {
    Finding finding{std::string(lint.id),   lint.severity,           type.name,
                    std::move(report.part), std::move(report.where), std::move(report.message),
                    std::move(report.fix)};
    if (finding.where.file == config::stock_file_name) finding.where = type.where;
    if (report.addon_could_mend && (!content.mods.missing_addons.empty() || content.mods.lacks_a_config)) {
        finding.severity = lint.severity == Severity::error ? Severity::warning : Severity::note;
        finding.message += "; an addon that was not loaded may change this";
    }
    heed_overrides(finding, lint.rules, facts, content.mods);
    findings_.push_back(std::move(finding));
}

void Subject::note_parts(const Lint& lint, PartSet parts, std::string_view lack, std::string fix) const {
    const PartSpec* first = nullptr;
    for (const PartIndex index : parts) {
        const PartSpec& part = spec_of(index);
        if (facts_of(index).is_stock) {
            parts.erase(index);
        } else if (first == nullptr || (first->is_base && !part.is_base)) {
            first = &part;  // a base is the likeliest to go without on purpose
        }
    }
    if (first == nullptr) return;
    report(lint, {first->name, first->where,
                  fmt::format("{} {} {} {}", quoted(parts), agreeing(parts, "has", "have"), lack,
                              agreeing(parts, "it", "them")),
                  std::move(fix)});
}

std::string quoted_list(std::span<const std::string> names, std::size_t shown) {
    std::vector<std::string> quoted;
    quoted.reserve(names.size());
    for (const std::string& name : names) quoted.push_back('"' + name + '"');
    return listed(quoted, shown);
}

std::string Subject::quoted(PartSet parts) const { return quoted_list(compiled.names_of(parts)); }

std::string Subject::explain_never_built(PartSet parts) {
    const PartSet blocked = blocked_by(parts);
    explained_ |= parts | blocked;
    return blocked.empty() ? "" : fmt::format("; that blocks {} too", quoted(blocked));
}

UnknownNames unknown_names(const Subject& subject, PartIndex part, std::vector<std::string> PartSpec::* list,
                           std::string_view key) {
    std::vector<std::string> unknown = subject.spec_of(part).*list;
    std::erase_if(unknown,
                  [&](const std::string& name) { return subject.compiled.part_called(name) != PartIndex::none; });
    if (unknown.empty()) return {};
    UnknownNames result{quoted_list(unknown),
                        unknown.size() == 1 ? "which is no part of this type" : "which are no parts of this type",
                        fmt::format("take {} out of {}[], or add the part", unknown.size() == 1 ? "it" : "them", key)};
    const auto near =
        closest_name(unknown.front(), subject.compiled.names_of(subject.compiled.all_parts - PartSet::of(part)));
    if (near && equals_ignoring_case(*near, unknown.front())) {
        if (unknown.size() == 1) result.cause = fmt::format(R"(but the part is named "{}")", *near);
        result.fix = fmt::format(R"(part names in {} are case-sensitive; write "{}")", key, *near);
    } else if (near) {
        result.fix = fmt::format(R"(if you meant "{}", write that; or {})", *near, result.fix);
    }
    return result;
}

}  // namespace stockade::lints
