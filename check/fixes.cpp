// Tries the fixes of `check` in memory before they are printed. That also shows which errors have one cause.

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/listed.hpp"
#include "check/lints/lints.hpp"
#include "check/lints/remedy.hpp"
#include "check/stages.hpp"
#include "properties/proof/prover.hpp"

namespace stockade {

namespace {

/// An attempt costs as much as checking the type, so a type with very many findings does not get one for each.
constexpr std::size_t attempts_per_type_max = 200;
constexpr proof::EffortLimits attempt_effort{
    .for_a_question = 20'000, .for_a_type = 100'000, .once_that_is_spent = 1'000};

/// All that is wrong with one type. Parts go by position, so that one can be renamed.
struct Faults {
    std::map<std::pair<std::string, PartIndex>, Severity> by_id_and_part;
    PartSet buildable;

    bool has(const Finding& finding, PartIndex part) const {
        return by_id_and_part.contains({std::string(finding.id()), part});
    }
};

class FixTester {
public:
    FixTester(const TypeFacts& facts, const LoadedContent& content, const WorldSetup& setup)
        : type_(setup.content->types()[facts.index]), rules_(setup.rules) {
        alone_.spec = {.structures = {*type_.spec}, .tools = content.spec.tools};
        alone_.settings = content.settings;
        alone_.mods.types = {facts};
        alone_.mods.types.front().index = 0;
        alone_.mods.scripts = content.mods.scripts;
    }

    const StructureType& type() const { return type_; }

    /// Sets the finding's fix. Returns what is left after it, if it mends the finding.
    std::optional<Faults> choose(Finding& finding, const Remedies& remedies) {
        STOCKADE_ASSERT(!remedies.empty());
        std::optional<Faults> mended;
        std::string proviso = " (tried in memory, this alone does not mend it)";
        const Remedy* chosen = &remedies.front();
        if (!before_) before_ = faults_after({"", [](StructureSpec&) {}});
        for (const Remedy& remedy : remedies) {
            if (++attempts_ > attempts_per_type_max) {
                proviso = mended ? proviso : " (not tried: this type has too many findings)";
                break;
            }
            Faults after = faults_after(remedy);
            if (after.has(finding, type_.part_called(finding.subject.name)) ||
                !after.buildable.contains_all(before_->buildable))
                continue;
            const std::vector<std::string> added = added_by(after);
            if (mended && !added.empty()) continue;
            chosen = &remedy;
            mended = std::move(after);
            proviso = added.empty() ? "" : fmt::format(" (tried in memory, this brings to light {})", listed(added, 3));
            if (added.empty()) break;
        }
        finding.fix = chosen->text + proviso;
        return mended;
    }

private:
    Faults faults_after(const Remedy& remedy) {
        StructureSpec& spec = alone_.spec.structures.front() = *type_.spec;
        remedy.apply(spec);
        STOCKADE_ASSERT(spec.name == type_.spec->name);
        alone_.mods.types.front().stack_limits.resize(spec.slots.size());
        const WorldSetup setup{std::make_shared<const Content>(alone_.spec), rules_, alone_.settings};
        const StructureType& type = setup.content->types().front();

        Faults faults;
        for (const Finding& lint : lint_content(alone_, setup)) {
            faults.by_id_and_part.emplace(std::pair(std::string(lint.id()), type.part_called(lint.subject.name)),
                                          lint.severity());
        }
        proof::Prover prover(type, setup, attempt_effort);
        for (const proof::ProvableInvariant& invariant : proof::provable_invariants) {
            for (const PartIndex part : prover.suspects()) {
                if (prover.can_happen(invariant.broken_by(prover.model(), part)) == proof::Answer::no) continue;
                faults.by_id_and_part.emplace(std::pair(std::string(invariant.name), part), Severity::error);
            }
        }
        faults.buildable = prover.buildable().possibly();
        return faults;
    }

    std::vector<std::string> added_by(const Faults& after) const {
        STOCKADE_ASSERT(before_.has_value());
        std::vector<std::string> added;
        for (const auto& [fault, severity] : after.by_id_and_part) {
            if (severity != Severity::error || before_->by_id_and_part.contains(fault)) continue;
            const auto& [id, part] = fault;
            added.push_back(part == PartIndex::none ? id : fmt::format(R"({} on "{}")", id, type_.spec_of(part).name));
        }
        return added;
    }

    const StructureType& type_;
    RuleSet rules_;
    LoadedContent alone_;
    std::optional<Faults> before_;
    std::size_t attempts_ = 0;
};

bool is_a_break(const Finding& finding) { return !finding.scenario.empty(); }

/// `own` are the positions of one type's findings, lints first. Marks those that were moved into another.
void try_fixes_of_type(FixTester& tester, std::span<const std::size_t> own, std::vector<Finding>& findings,
                       std::set<std::size_t>& moved) {
    std::vector<std::pair<Finding*, Faults>> causes;
    for (const std::size_t position : own) {
        Finding& finding = findings[position];
        STOCKADE_ASSERT(finding.subject.type == tester.type().spec->name && !moved.contains(position));
        const PartIndex part = tester.type().part_called(finding.subject.name);
        Finding* cause = nullptr;
        for (const auto& [lint, left] : causes) {
            if (is_a_break(finding) && !left.has(finding, part) &&
                (cause == nullptr || lint->subject.name == finding.subject.name))
                cause = lint;
        }
        if (cause != nullptr) {
            finding.fix = cause->fix;
            cause->consequences.push_back(finding);
            moved.insert(position);
            continue;
        }
        const Remedies remedies =
            finding.remedies.empty() ? remedies_for_break(tester.type(), finding) : finding.remedies;
        if (remedies.empty()) continue;
        std::optional<Faults> left = tester.choose(finding, remedies);
        if (left && !is_a_break(finding) && finding.severity() == Severity::error)
            causes.emplace_back(&finding, std::move(*left));
    }
}

}  // namespace

void try_fixes(std::vector<Finding>& findings, const LoadedContent& content, const WorldSetup& setup) {
    std::map<std::string, std::vector<std::size_t>> by_type;
    for (const bool breaks : {false, true}) {
        for (std::size_t position = 0; position < findings.size(); ++position) {
            if (is_a_break(findings[position]) == breaks) by_type[findings[position].subject.type].push_back(position);
        }
    }
    std::set<std::size_t> moved;
    for (const TypeFacts& facts : content.mods.types) {
        const auto own = by_type.find(content.spec.structures[facts.index].name);
        if (own == by_type.end() || facts.gaps.parts) continue;
        FixTester tester(facts, content, setup);
        try_fixes_of_type(tester, own->second, findings, moved);
    }
    std::vector<Finding> kept;
    for (std::size_t position = 0; position < findings.size(); ++position) {
        if (!moved.contains(position)) kept.push_back(std::move(findings[position]));
    }
    findings = std::move(kept);
}

}  // namespace stockade
