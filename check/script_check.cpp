#include "check/script_check.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "check/script_confirmation.hpp"
#include "fuzz/campaign.hpp"

namespace stockade {
namespace {

constexpr std::uint64_t games_per_type = 16;
constexpr std::uint64_t games_min = 64;

/// Whether the one, from the scripts, tells of the same fault as the other, from the core.
bool repeats(const Finding& played, const Finding& known) {
    if (played.id != known.id || played.type != known.type) return false;
    return played.stack.empty() ? played.part.empty() || played.part == known.part : played.where == known.where;
}

class ScriptCheck {
public:
    ScriptCheck(dayz::ScriptedGame& game, const LoadedContent& content, const LogHeader& header, CheckResult& result)
        : game_(game), content_(content), header_(header), result_(result), engine_(game.engine_setup()) {}

    std::vector<Finding> run(const CheckProgress& show_progress) && {
        show_progress("compiling the scripts");
        dayz::Survey survey = game_.survey(header_.setup);
        found_ = std::move(survey.findings);
        result_.unchecked.insert(result_.unchecked.end(), survey.unchecked.begin(), survey.unchecked.end());

        engine_.types = game_.types_to_play(content_, header_.setup);
        note_types_left_out();
        result_.ran = "no structure's scripts";
        if (engine_.types.empty()) return std::move(found_);

        show_progress("trying findings on the scripts");
        retry_findings(result_.before_folding, header_, engine_);
        const CampaignResult campaign = play(show_progress);
        take_findings(campaign);
        settle_proofs();
        account_for(campaign);
        return std::move(found_);
    }

private:
    bool is_played(const std::string& type) const { return std::ranges::count(engine_.types, type) > 0; }

    void note_types_left_out() {
        std::vector<std::string> left_out;
        for (const TypeFacts& facts : content_.mods.types) {
            const std::string& name = content_.spec.structures[facts.index].name;
            if (!is_played(name)) left_out.push_back(name);
        }
        if (left_out.empty()) return;
        result_.unchecked.push_back(
            fmt::format("the scripts of {} (a class that they need is missing)", listed(left_out)));
    }

    CampaignResult play(const CheckProgress& show_progress) const {
        CampaignOptions options{.runs = std::max(games_min, games_per_type * engine_.types.size()), .engine = engine_};
        // One that still has its caveat may yet be borne out by some other game.
        options.is_known = [&](const Finding& played) {
            return std::ranges::any_of(result_.before_folding,
                                       [&](const Finding& known) { return !known.caveat && repeats(played, known); });
        };
        options.on_progress = [&](const Progress& progress) {
            show_progress(fmt::format("playing game {} of {} on the scripts", progress.runs, *options.runs));
        };
        return run_campaign(header_, Subjects::named(*header_.setup.content, engine_.types, {}), options);
    }

    void take_findings(const CampaignResult& campaign) {
        std::vector<Finding>& known = result_.before_folding;
        std::map<std::string, std::set<std::string>> in_doubt;  // the places, by the reason
        for (Finding& finding : campaign.plain_findings()) {
            if (finding.has_caveat(Caveat::Kind::stand_in)) {
                in_doubt[finding.caveat->text].insert(finding.stack.empty()
                                                          ? fmt::format("{} on {}", finding.id, finding.type)
                                                          : "a failure at " + to_string(finding.where));
                continue;
            }
            std::erase_if(known, [&](const Finding& suspected) { return repeats(finding, suspected); });
            // The lint guesses at the very load that has now been run.
            if (finding.id == "sync-round-trip" && !finding.stack.empty()) {
                std::erase_if(known, [&](const Finding& lint) {
                    return lint.id == "save-load-mismatch" && lint.type == finding.type;
                });
            }
            found_.push_back(std::move(finding));
        }
        for (const auto& [reason, places] : in_doubt) {
            result_.unchecked.push_back(
                fmt::format("{} ({})", listed(std::vector(places.begin(), places.end()), 3), reason));
        }
    }

    void settle_proofs() {
        for (Proof& proof : result_.proofs) {
            if (!is_played(proof.type)) continue;
            const auto is_about_it = [&](const Finding& finding) {
                return finding.type == proof.type && finding.id == proof.invariant;
            };
            const auto breaks_it = [&](const Finding& finding) { return is_about_it(finding) && !finding.caveat; };
            if (std::ranges::any_of(found_, breaks_it) || std::ranges::any_of(result_.before_folding, breaks_it)) {
                if (proof.result != ProofResult::broken) proof.why.clear();
                proof.result = ProofResult::broken;
            } else if (proof.result == ProofResult::broken &&
                       std::ranges::none_of(result_.before_folding, is_about_it)) {
                proof.result = ProofResult::open;
                proof.why = "the scripts do not break it where the core does";
            }
        }
    }

    void account_for(const CampaignResult& campaign) {
        std::size_t built = 0;
        std::vector<std::string> never_built;
        for (const ReachRow& row : campaign.reach) {
            if (row.group != "part") continue;
            if (row.is_missed()) never_built.push_back(row.name);
            if (row.count > 0) ++built;
        }
        result_.ran =
            fmt::format("the scripts of {} through {}, and built {} of {}", counted(engine_.types.size(), "structure"),
                        counted(campaign.actions, "action"), built, counted(built + never_built.size(), "part"));
        if (!never_built.empty()) {
            result_.unchecked.push_back(
                fmt::format("the scripts with {} standing (no game built that)", listed(never_built)));
        }
        if (const std::vector<std::string> actions = game_.actions_never_played(); !actions.empty()) {
            result_.unchecked.push_back(fmt::format("{} (never allowed to the stand-in's player)", listed(actions)));
        }
    }

    dayz::ScriptedGame& game_;
    const LoadedContent& content_;
    const LogHeader& header_;
    CheckResult& result_;
    EngineSetup engine_;
    std::vector<Finding> found_;
};

}  // namespace

std::vector<Finding> check_on_scripts(dayz::ScriptedGame& game, const LoadedContent& content, const LogHeader& header,
                                      const CheckProgress& show_progress, CheckResult& result) {
    return ScriptCheck(game, content, header, result).run(show_progress);
}

}  // namespace stockade
