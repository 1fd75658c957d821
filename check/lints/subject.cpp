#include "check/lints/subject.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "core/construction/cascade.hpp"
#include "formats/config/stock.hpp"
#include "formats/mod/scripts.hpp"

namespace stockade::lints {

Subject::Subject(const LoadedContent& loaded, const WorldSetup& setup, const TypeFacts& known,
                 std::vector<Finding>& findings, RemedyBook& remedies)
    : content(loaded),
      facts(known),
      type(loaded.spec.structures[known.index]),
      compiled(setup.content->types()[known.index]),
      prover(compiled, setup),
      findings_(findings),
      remedies_(remedies) {}

PartSet Subject::needs(PartIndex part) const { return with_requirements(compiled, compiled[part].required.parts); }

PartSet Subject::blocked_by(PartSet parts) {
    PartSet blocked;
    for (const PartIndex part : never_built() - parts) {
        if (needs(part).intersects(parts)) blocked.insert(part);
    }
    return blocked;
}

bool Subject::runs_stock(std::string_view method) const {
    return facts.scripts.type->runs_stock(method) && content.mods.scripts->construction().runs_stock(method);
}

std::string Subject::script_class() const { return (facts.is_stock ? "modded class " : "class ") + type.name; }

void Subject::report(const Lint& lint, Report report) const {
    Finding finding{std::string(lint.id),   lint.severity,           type.name,
                    std::move(report.part), std::move(report.where), std::move(report.message),
                    std::move(report.fix)};
    if (finding.where.file == config::stock_file_name) finding.where = type.where;
    if (report.addon_could_mend && (!content.mods.missing_addons.empty() || content.mods.lacks_a_config)) {
        finding.severity = lint.severity == Severity::error ? Severity::warning : Severity::note;
        finding.message += "; an addon that was not loaded may change this";
    }
    if (report.script_could_mend && !facts.scripts.are_at_hand && content.mods.script_count > 0) {
        finding.severity = Severity::note;
        finding.message += "; a script that is not at hand may change this";
    } else if (report.script_could_mend && !facts.scripts.are_at_hand) {
        finding.message += ", unless its scripts replace that method";
    }
    heed_overrides(finding, lint.rules, facts, content.mods);
    if (!report.remedies.empty()) {
        finding.fix = report.remedies.front().text;
        remedies_[remedy_key(finding)] = std::move(report.remedies);
    }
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

}  // namespace stockade::lints
