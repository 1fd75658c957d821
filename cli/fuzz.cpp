#include "base/platform.hpp"
#include "check/fixes.hpp"
#include "check/lints/lints.hpp"
#include "check/proofs.hpp"
#include "cli/campaign_console.hpp"
#include "cli/campaign_output.hpp"
#include "cli/commands.hpp"
#include "cli/engine_arguments.hpp"
#include "properties/reference/lockstep.hpp"
#include "replay/suite.hpp"
#include "report/shards.hpp"

namespace stockade::cli {
namespace {

constexpr double default_campaign_seconds = 10;

class FuzzCommand : public Command {
public:
    explicit FuzzCommand(Invariants invariants) : invariants_(std::move(invariants)) {}

    Syntax syntax() override {
        Syntax syntax{"fuzz", "Play generated games, and shrink each that breaks an invariant",
                      "stockade fuzz MyMod --time 60 --out findings --junit report.xml"};
        content_.declare(syntax, ContentArguments::Form::positional);
        content_.declare_rules(syntax);
        syntax.arguments.insert(
            syntax.arguments.end(),
            {{"--seed", &seed_, "N", "Decides every run (default 1)"},
             {"--runs", &runs_, "N", "How many games to play, in all shards together"},
             {"--time", &seconds_, "SECONDS", "How long to play instead (default 10)"},
             {"--jobs", &jobs_, "N", "Threads (default all cores)"},
             {"--shard", &shard_, "I/N", "Play only this share, from 0 (default: a Slurm job array's)"},
             {"--corpus", &corpus_, "DIR", "Known findings to play first"},
             {"--reference", &with_reference_, "",
              "Run the plain reference model in lockstep; with no CONTENT, generate some too"}});
        engine_.declare(syntax);
        output_.declare(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        CampaignOptions options = campaign_options();
        options.engine = engine_.start(content_);
        const LoadedContent content = content_.load();
        LogHeader header = header_for(content, content_.paths(), content_.rules_for(content));
        if (!options.engine) options.engine = engine_.scripts_for(content, content_, header, with_reference_);
        refuse_with_engine(options.engine, with_reference_, "--reference");
        std::vector<std::filesystem::path> inputs = header.files;
        inputs.insert(inputs.end(), options.corpus.begin(), options.corpus.end());
        output_.prepare(inputs);

        std::optional<CampaignConsole> console(std::in_place, options);
        CampaignResult result = run_campaign(header, subjects_of(header, content, options.engine), options);
        console.reset();
        if (!options.engine) weigh_findings_on_the_core(result, content, header.setup);
        return output_.deliver(result, json);
    }

private:
    static Subjects subjects_of(const LogHeader& header, const LoadedContent& content,
                                const std::optional<EngineSetup>& engine) {
        if (engine && !engine->types.empty())
            return Subjects::named(*header.setup.content, engine->types, engine->types);
        return Subjects::named(*header.setup.content, content.judged_structures, content.judged_tiles);
    }

    static void weigh_findings_on_the_core(CampaignResult& result, const LoadedContent& content,
                                           const WorldSetup& setup) {
        std::vector<Finding> findings = result.plain_findings();
        for (Finding& finding : findings) cross_check_with_prover(finding, setup);
        heed_script_overrides(findings, content);
        try_fixes(findings, {}, content, setup);
        for (std::size_t index = 0; index < findings.size(); ++index) result.findings[index].finding = findings[index];
    }

    CampaignOptions campaign_options() const {
        if (runs_ && seconds_) throw InputError({}, "--runs and --time both say when to stop", "give one of them");
        if (runs_ == 0U || seconds_ == 0.0 || jobs_ == 0U) {
            throw InputError({}, "--runs, --time and --jobs cannot be 0: nothing would be tested",
                             "give a larger number");
        }
        return {.seed = seed_.value_or(1),
                .runs = runs_,
                .seconds = runs_ ? std::nullopt : std::optional(seconds_.value_or(default_campaign_seconds)),
                .jobs = jobs_.value_or(0),
                .shard = shard_.empty() ? slurm_shard(environment_variable).value_or(Shard{}) : parse_shard(shard_),
                .invariants = with_reference_ ? with_reference(invariants_) : invariants_,
                .generates_content =
                    with_reference_ && content_.given.judged.empty() && content_.given.dependencies.empty(),
                .corpus = logs_under(corpus_, EmptyFolder::allowed)};
    }

    ContentArguments content_;
    EngineArguments engine_;
    Invariants invariants_;
    std::optional<std::uint64_t> seed_;
    std::optional<std::uint64_t> runs_;
    std::optional<double> seconds_;
    std::optional<std::uint64_t> jobs_;
    std::string shard_;
    std::vector<std::filesystem::path> corpus_;
    bool with_reference_ = false;
    CampaignOutput output_;
};

}  // namespace

std::unique_ptr<Command> fuzz_command(const Invariants& invariants) {
    return std::make_unique<FuzzCommand>(invariants);
}

}  // namespace stockade::cli
