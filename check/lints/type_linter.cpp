#include "check/lints/type_linter.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "core/construction/cascade.hpp"
#include "formats/config/stock.hpp"
#include "formats/mod/scripts.hpp"

namespace stockade::lints {

TypeLinter::TypeLinter(const LoadedContent& loaded, const WorldSetup& setup, const TypeFacts& known,
                       std::vector<Finding>& findings)
    : content(loaded),
      facts(known),
      type(loaded.spec.structures[known.index]),
      compiled(setup.content->types()[known.index]),
      prover(compiled, setup),
      findings_(findings) {}

PartSet TypeLinter::needs(PartIndex part) const { return with_requirements(compiled, compiled[part].required.parts); }

PartSet TypeLinter::blocked_by(PartSet parts) {
    PartSet blocked;
    for (const PartIndex part : never_built() - parts) {
        if (needs(part).intersects(parts)) blocked.insert(part);
    }
    return blocked;
}

bool TypeLinter::runs_stock(std::string_view method) const {
    return facts.scripts.type->runs_stock(method) && content.mods.scripts->construction().runs_stock(method);
}

std::string TypeLinter::script_class() const { return (facts.is_stock ? "modded class " : "class ") + type.name; }

void TypeLinter::report(const Lint& lint, LintReport report) const {
    Finding finding{.rule = rule(lint.id),
                    .subject = Subject::part(type.name, report.part),
                    .where = report.where.file == config::stock_file_name ? type.where : report.where,
                    .message = std::move(report.message),
                    .fix = report.remedies.empty() ? std::move(report.fix) : report.remedies.front().text,
                    .remedies = std::move(report.remedies)};
    if (lint.names_a_variable) finding.subject.kind = Subject::Kind::variable;
    if (lint.at_most != Severity::error) finding.qualifiers.push_back({.at_most = lint.at_most});
    if (report.addon_could_mend && (!content.mods.missing_addons.empty() || content.mods.lacks_a_config)) {
        finding.qualifiers.push_back({Qualifier::Kind::absent_addon, "an addon that was not loaded may change this",
                                      finding.severity() == Severity::error ? Severity::warning : Severity::note});
    }
    if (report.script_could_mend && !facts.scripts.are_at_hand) {
        finding.qualifiers.push_back(
            content.mods.script_count > 0
                ? Qualifier{.text = "a script that is not at hand may change this", .at_most = Severity::note}
                : Qualifier{Qualifier::Kind::aside, "unless its scripts replace that method"});
    }
    downgrade_if_overridden(finding, lint.rules, facts, content.mods);
    findings_.push_back(std::move(finding));
}

void TypeLinter::note_parts(const Lint& lint, PartSet parts, std::string_view lack, std::string fix) const {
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

std::string TypeLinter::quoted(PartSet parts) const { return quoted_list(compiled.names_of(parts)); }

std::string TypeLinter::explain_never_built(PartSet parts) {
    const PartSet blocked = blocked_by(parts);
    explained_ |= parts | blocked;
    return blocked.empty() ? "" : fmt::format("; that blocks {} too", quoted(blocked));
}

}  // namespace stockade::lints
