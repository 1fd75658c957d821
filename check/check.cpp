#include "check/check.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "check/file_findings.hpp"
#include "check/fixes.hpp"
#include "check/lints/lints.hpp"
#include "check/script_check.hpp"
#include "fuzz/campaign.hpp"
#include "fuzz/generators/generator.hpp"

namespace stockade {
namespace {

[[noreturn]] void refuse_for_want_of_types(const LoadedContent& content) {
    const ModFacts& mods = content.mods;
    const std::string_view finding = mods.config_count == 0
                                         ? "found no config, PBO or tile table"
                                         : "no class that players can have has a Construction section";
    throw InputError(
        {}, fmt::format("nothing to check: {}", finding),
        mods.missing_addons.empty()
            ? "name the folder of a mod that defines or patches a structure"
            : fmt::format("if its structures inherit from {}, give that with --with", listed(mods.missing_addons)));
}

std::vector<std::string> checked_in(const LoadedContent& content) {
    std::set<std::string_view> models;
    for (const TypeFacts& type : content.mods.types) {
        if (type.model.model) models.insert(type.model.file);
    }
    std::vector<std::string> phrases;
    const auto add = [&](std::size_t count, std::string_view noun) {
        if (count > 0) phrases.push_back(counted(count, noun));
    };
    add(content.judged_structures.size(), "structure");
    add(content.judged_tiles.size(), "tile");
    add(models.size(), "model");
    add(content.mods.script_count, "script");
    return phrases;
}

class Examiner {
public:
    Examiner(const LoadedContent& content, const LogHeader& header, const CheckProgress& show_progress,
             CheckResult& result)
        : content_(content), header_(header), show_progress_(show_progress), result_(result), checker_(header.setup) {}

    /// The invariants that are broken.
    std::vector<Finding> examine() && {
        for (const TypeFacts& facts : content_.mods.types) prove(facts);
        if (!decided_.empty()) sample_decided_types();
        Subjects uncovered = Subjects::named(*header_.setup.content, {}, content_.judged_tiles);
        uncovered.structures.assign(in_doubt_.begin(), in_doubt_.end());
        if (!uncovered.empty()) play_campaign(uncovered);
        return std::move(broken_);
    }

private:
    void prove(const TypeFacts& facts) {
        const std::size_t done = result_.proofs.size() / proof::provable_invariants.size();
        show_progress_(fmt::format("proving {}, {} of {}", content_.spec.structures[facts.index].name, done + 1,
                                   content_.mods.types.size()));
        const TypeProofs type = prove_type(facts, content_, header_, checker_);
        result_.proofs.insert(result_.proofs.end(), type.proofs.begin(), type.proofs.end());
        broken_.insert(broken_.end(), type.findings.begin(), type.findings.end());
        if (facts.gaps.parts) return;
        const auto index = id_at<TypeIndex>(facts.index);
        type.is_decided ? decided_.structures.push_back(index) : void(in_doubt_.insert(index));
    }

    /// A few games on each, as a check on the prover and on the invariants that only the core can break.
    void sample_decided_types() {
        constexpr std::uint64_t games_per_type = 4;
        Generator generator(header_.setup, decided_);
        for (std::uint64_t game = 0; game < games_per_type * decided_.turns(); ++game) {
            checker_.reset();
            const std::size_t length = generator.start_run(CampaignOptions().seed, game);
            for (std::size_t step = 0; step < length; ++step) checker_.apply(generator.next(checker_.world()));
            checker_.audit();
            result_.actions += length;
            for (const Violation& violation : checker_.violations()) {
                if (is_known(violation.finding)) continue;
                const std::optional<TypeIndex> type = header_.setup.content->names().types.find(violation.finding.type);
                in_doubt_.insert(type.value_or(decided_.structures[game % decided_.turns()]));
            }
        }
    }

    void play_campaign(const Subjects& subjects) {
        CampaignOptions options = short_campaign(subjects);
        options.on_progress = [&](const Progress& progress) {
            show_progress_(fmt::format("playing game {} of {}", progress.runs, *options.runs));
        };
        const CampaignResult campaign = run_campaign(header_, subjects, options);
        result_.actions += campaign.actions;
        for (Finding& finding : campaign.plain_findings()) {
            if (is_known(finding)) continue;
            cross_check_with_prover(finding, header_.setup);
            retract_proof(finding);
            broken_.push_back(std::move(finding));
        }
    }

    /// A game that breaks an invariant has the last word, unless the mod's scripts might change it.
    void retract_proof(const Finding& finding) {
        for (Proof& proof : result_.proofs) {
            const bool is_about_it = proof.type == finding.type && proof.invariant == finding.id;
            if (is_about_it && !proof.rests_on_a_script) proof.result = ProofResult::broken;
        }
    }

    bool is_known(const Finding& finding) const {
        return std::ranges::any_of(broken_,
                                   [&](const Finding& other) { return other.identity() == finding.identity(); });
    }

    const LoadedContent& content_;
    const LogHeader& header_;
    const CheckProgress& show_progress_;
    CheckResult& result_;
    Checker checker_;
    Subjects decided_;
    std::set<TypeIndex> in_doubt_;
    std::vector<Finding> broken_;
};

}  // namespace

CheckResult check_content(const LoadedContent& content, const LogHeader& header, const CheckProgress& show_progress,
                          dayz::ScriptedGame* game) {
    const bool has_scripts_to_run = game != nullptr && content.mods.script_count > 0;
    if (!has_types_to_check(content) && !has_scripts_to_run && content.unreadable.empty())
        refuse_for_want_of_types(content);
    const auto started = std::chrono::steady_clock::now();
    CheckResult result{.checked = checked_in(content), .unchecked = unchecked_in(content)};
    show_progress("linting");
    RemedyBook remedies;
    std::vector<Finding>& all = result.before_folding = lint_content(content, header.setup, remedies);

    std::vector<Finding> broken = Examiner(content, header, show_progress, result).examine();
    heed_script_overrides(broken, content);
    all.insert(all.end(), broken.begin(), broken.end());
    std::vector<Finding> of_scripts;
    if (game != nullptr) {
        of_scripts = check_on_scripts(*game, content, header, show_progress, result);
    } else if (content.mods.script_count > 0) {
        result.unchecked.emplace_back("what the scripts do (they were read and not run; --game DIR runs them)");
    }
    for (std::string& phrase : unproved_phrases(result.proofs)) result.unchecked.push_back(std::move(phrase));

    result.findings = all;
    fold_inherited(result.findings, content);
    show_progress("trying fixes");
    try_fixes(result.findings, remedies, content, header.setup);
    all.insert(all.end(), of_scripts.begin(), of_scripts.end());
    fold_inherited(of_scripts, content);
    result.findings.insert(result.findings.end(), of_scripts.begin(), of_scripts.end());
    for (Finding& finding : file_findings(content, header.content_paths.value_or(ContentPaths())))
        result.findings.push_back(std::move(finding));
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    return result;
}

}  // namespace stockade
