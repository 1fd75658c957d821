#include "check/check.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/listed.hpp"
#include "check/file_findings.hpp"
#include "check/lints/lints.hpp"
#include "check/script_confirmation.hpp"
#include "check/stages.hpp"
#include "fuzz/generators/generator.hpp"

namespace stockade {
namespace {

constexpr std::uint64_t core_games_per_decided_type = 4;
constexpr std::uint64_t script_actions_min = 18'000;
constexpr std::uint64_t script_actions_per_turn = 250;

[[noreturn]] void refuse_for_want_of_types(const ModFacts& mods) {
    if (mods.config_count == 0 && mods.script_count == 0) {
        throw InputError(
            {}, "nothing to check: found no config, PBO or tile table",
            "name the folder of a mod; to test a game with building code of its own, run `fuzz --engine COMMAND`");
    }
    std::string fix = mods.script_count > 0 ? "to compile and run its scripts, add --game DIR"
                                            : "name the folder of a mod that defines or patches a structure";
    if (!mods.missing_addons.empty())
        fix += fmt::format("; if its structures inherit from {}, give that with --with", listed(mods.missing_addons));
    throw InputError({}, "nothing to check: no class that players can have has a Construction section", fix);
}

/// Whether a finding from the scripts tells of the same fault as one from the core.
bool repeats(const Finding& played, const Finding& known) {
    if (played.rule != known.rule || played.subject.type != known.subject.type) return false;
    if (played.subject.kind == Subject::Kind::function) return played.where == known.where;
    return played.subject.name.empty() || played.subject.name == known.subject.name;
}

template <class Item>
void append(std::vector<Item>& all, std::vector<Item> more) {
    std::ranges::move(more, std::back_inserter(all));
}

class Check {
public:
    Check(const LoadedContent& content, const LogHeader& header, const CheckProgress& show_progress,
          const Target* scripts)
        : content_(content),
          header_(header),
          show_progress_(show_progress),
          scripts_(scripts),
          checker_(header.setup) {}

    CheckResult run() && {
        lint();
        prove();
        sample();
        qualify();
        confirm_on_the_scripts();
        decide_proofs();
        fold();
        try_the_fixes();
        add_the_rest();
        return std::move(result_);
    }

private:
    void lint() {
        show_progress_("linting");
        of_config_ = lint_content(content_, header_.setup);
        if (scripts_ != nullptr && scripts_->lint) of_reading_scripts_ = scripts_->lint();
    }

    void prove() {
        for (const TypeFacts& facts : content_.mods.types) {
            STOCKADE_ASSERT(facts.index < content_.spec.structures.size());
            const StructureSpec& spec = content_.spec.structures[facts.index];
            show_progress_(fmt::format("proving {}, {} of {}", spec.name, &facts - content_.mods.types.data() + 1,
                                       content_.mods.types.size()));
            TypeProofs type = prove_type(facts, content_, header_, checker_);
            append(evidence_, std::move(type.evidence));
            append(breaks_, std::move(type.findings));
            if (facts.gaps.parts) {
                gaps_.push_back(gap("type-not-checked", {spec.name},
                                    fmt::format("most of {} ({})", spec.name, facts.gaps.cause),
                                    "give what it inherits from with --with", spec.where));
                continue;
            }
            if (!type.can_be_built && !is_played_on_scripts(spec.name)) {
                gaps_.push_back(gap(
                    "nothing-built", {spec.name}, fmt::format("play with {}, of which no part can be built", spec.name),
                    "mend what keeps its base from being built; if scripts allow it, add --game DIR", spec.where));
            }
            const auto index = id_at<TypeIndex>(facts.index);
            type.is_decided ? decided_.structures.push_back(index) : void(undecided_.insert(index));
        }
    }

    /// A short campaign on what the prover left, or does not cover.
    void sample() {
        if (!decided_.empty()) spot_check_decided_types();
        PlayedTypes played = PlayedTypes::named(*header_.setup.content, {}, content_.judged_tiles);
        played.structures.assign(undecided_.begin(), undecided_.end());
        if (played.empty()) return;
        CampaignOptions options = short_campaign(played);
        options.is_known = [&](const Finding& finding) { return is_a_known_break(finding); };
        const CampaignResult campaign = play(core_target(), played, options);
        result_.actions += campaign.actions;
        result_.runs = campaign.runs;
        append(breaks_, campaign.plain_findings());
    }

    /// A few games on each, as a check on the prover and on the invariants that only the core can break.
    void spot_check_decided_types() {
        STOCKADE_ASSERT(!decided_.structures.empty() && decided_.tiles.empty());
        Generator generator(header_.setup, decided_);
        for (std::uint64_t game = 0; game < core_games_per_decided_type * decided_.turns(); ++game) {
            checker_.reset();
            const std::size_t length = generator.start_run(CampaignOptions().seed, game);
            for (std::size_t step = 0; step < length; ++step) checker_.apply(generator.next(checker_.world()));
            checker_.audit();
            result_.actions += length;
            for (const Violation& violation : checker_.violations()) {
                if (is_a_known_break(violation.finding)) continue;
                const std::optional<TypeIndex> type =
                    header_.setup.content->names().types.find(violation.finding.subject.type);
                undecided_.insert(type.value_or(decided_.structures[game % decided_.turns()]));
            }
        }
    }

    void qualify() {
        for (Finding& finding : breaks_) qualify_finding(finding, content_, header_.setup);
        append(of_config_, std::move(breaks_));
    }

    void confirm_on_the_scripts() {
        if (scripts_ == nullptr) return;
        for (const Finding& finding : scripts_->findings) (finding.is_gap() ? gaps_ : of_scripts_).push_back(finding);
        STOCKADE_ASSERT(scripts_->types.has_value());
        const PlayedTypes played_types = PlayedTypes::of(*scripts_, *header_.setup.content);
        if (played_types.empty()) return;
        show_progress_("trying findings on the scripts");
        confirm_on_scripts(of_config_, header_.setup, *scripts_);

        // Each job would start a server and its clients, which costs more time and memory than so short a search saves.
        CampaignOptions options{.actions = script_actions_min + script_actions_per_turn * played_types.turns(),
                                .jobs = 1};
        options.shrinks_the_unjudged = false;  // each becomes a gap, which has no steps
        // One that an override may still mend could yet be confirmed by some other game.
        options.is_known = [&](const Finding& played) {
            return std::ranges::any_of(of_config_, [&](const Finding& known) {
                return known.qualifier(Qualifier::Kind::script_override) == nullptr && repeats(played, known);
            });
        };
        result_.on_scripts = play(*scripts_, played_types, options);
        append(gaps_, gaps_in_reach(*result_.on_scripts));
        std::ranges::copy_if(result_.on_scripts->of_target, std::back_inserter(gaps_),
                             [](const Finding& met_in_play) { return met_in_play.first_run.has_value(); });
        for (Finding& finding : result_.on_scripts->plain_findings()) take_from_the_scripts(std::move(finding));
    }

    void take_from_the_scripts(Finding finding) {
        if (std::optional<Finding> behind = gap_behind(finding)) return gaps_.push_back(std::move(*behind));
        // The lint guesses at the very load that has now been run.
        const bool ran_a_load = finding.id() == "sync-round-trip" && finding.subject.kind == Subject::Kind::function;
        std::erase_if(of_config_, [&](const Finding& known) {
            return repeats(finding, known) ||
                   (ran_a_load && known.id() == "save-load-mismatch" && known.subject.type == finding.subject.type);
        });
        of_scripts_.push_back(std::move(finding));
    }

    void decide_proofs() {
        result_.before_folding = of_config_;
        append(result_.before_folding, of_scripts_);
        for (const ProofEvidence& each : evidence_)
            result_.proofs.push_back(decide_proof(each, result_.before_folding, is_played_on_scripts(each.type)));
    }

    void fold() {
        fold_inherited(of_config_, content_);
        fold_inherited(of_scripts_, content_);
    }

    void try_the_fixes() {
        show_progress_("trying fixes");
        try_fixes(of_config_, content_, header_.setup);
    }

    void add_the_rest() {
        // With the game, its own report names each such script.
        if (content_.mods.lost_a_script && content_.unreadable.empty() && scripts_ == nullptr)
            gaps_.push_back(gap("scripts-not-compiled", {}, "the scripts that could not be read",
                                "mend what the warnings above name"));
        STOCKADE_ASSERT(std::ranges::all_of(gaps_, &Finding::is_gap));
        result_.findings = std::move(of_config_);
        append(result_.findings, std::move(of_scripts_));
        append(result_.findings, std::move(of_reading_scripts_));
        append(result_.findings, file_findings(content_, header_.mods));
        append(result_.findings, std::move(gaps_));
    }

    CampaignResult play(const Target& target, const PlayedTypes& played, CampaignOptions options) const {
        options.on_progress = [&](const Progress& progress) {
            show_progress_(
                fmt::format("playing {}, {}%", target.place(header_.setup.rules),
                            std::min<std::uint64_t>(100, options.runs ? 100 * progress.runs / *options.runs
                                                                      : 100 * progress.actions / options.actions)));
        };
        return run_campaign(header_, target, played, options);
    }

    bool is_a_known_break(const Finding& finding) const {
        return std::ranges::any_of(breaks_, [&](const Finding& other) { return other.has_identity_of(finding); });
    }

    bool is_played_on_scripts(const std::string& type) const {
        return scripts_ != nullptr && std::ranges::count(*scripts_->types, type) > 0;
    }

    const LoadedContent& content_;
    const LogHeader& header_;
    const CheckProgress& show_progress_;
    const Target* scripts_;
    Checker checker_;

    std::vector<ProofEvidence> evidence_;
    PlayedTypes decided_;
    std::set<TypeIndex> undecided_;
    std::vector<Finding> breaks_;      ///< of invariants on the core, until they are qualified
    std::vector<Finding> of_config_;   ///< the lints, and then those
    std::vector<Finding> of_scripts_;  ///< that only the scripts could give
    std::vector<Finding> of_reading_scripts_;
    std::vector<Finding> gaps_;
    CheckResult result_;
};

}  // namespace

CheckResult check_content(const LoadedContent& content, const LogHeader& header, const CheckProgress& show_progress,
                          const Target* scripts) {
    const bool has_scripts_to_run = scripts != nullptr && (content.mods.script_count > 0 || !scripts->findings.empty());
    if (!has_types_to_check(content) && !has_scripts_to_run && content.unreadable.empty())
        refuse_for_want_of_types(content.mods);
    const auto started = std::chrono::steady_clock::now();
    CheckResult result = Check(content, header, show_progress, scripts).run();
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    return result;
}

}  // namespace stockade
