#include <algorithm>

#include <fmt/core.h>

#include "base/platform.hpp"
#include "base/warnings.hpp"
#include "check/scope.hpp"
#include "check/stages.hpp"
#include "cli/campaign_console.hpp"
#include "cli/campaign_output.hpp"
#include "cli/commands.hpp"
#include "cli/target_arguments.hpp"
#include "core/archived_actions.hpp"
#include "fuzz/kept_files.hpp"
#include "replay/suite.hpp"
#include "report/shards.hpp"

namespace stockade::cli {
namespace {

constexpr double default_campaign_seconds = 10;

class FuzzCommand : public Command {
public:
    explicit FuzzCommand(Host host) : target_(std::move(host)) {}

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
             {"--corpus", &corpus_, "DIR", "Known findings to play first; a guided search keeps its games there"}});
        target_.declare_reference(syntax,
                                  "Run the plain reference model in lockstep; with no CONTENT, generate some too");
        target_.declare(syntax);
        output_.declare(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        CampaignOptions options = campaign_options();
        target_.start(content_);
        const LoadedContent content = content_.load();
        LogHeader header = header_for(content, content_.paths(), content_.rules_for(content));
        const Target target = target_.for_content(content, content_, header);
        if (content_.given.judged.empty() && content_.given.dependencies.empty())
            options.target_of_generated_content = target_.for_generated_content();
        std::vector<std::filesystem::path> inputs = header.files;
        inputs.insert(inputs.end(), options.corpus.begin(), options.corpus.end());
        output_.prepare(inputs);
        options.on_finding = output_.saver();
        const std::filesystem::path kept_file = target.traits.is_guided ? kept_file_of(options.shard) : "";
        header.needs = target.traits.needs;
        if (!kept_file.empty()) options.known_games = read_kept_games(corpus_, header);
        for (const std::string& bytes : target_.host().crashed_games)
            options.known_games.push_back(archived_actions(bytes, *header.setup.content));

        std::optional<CampaignConsole> console(std::in_place, options);
        CampaignResult result =
            run_campaign(header, target, types_to_play(target, content, *header.setup.content), options);
        console.reset();
        try {
            if (!kept_file.empty() && !result.was_interrupted) write_kept_games(kept_file, result.kept_games, header);
        } catch (const InputError& error) {
            // A corpus may well be read-only, and the games would only spare the next campaign some work.
            log_warning(error.diagnostic());
        }
        finish_findings(result, content, header.setup);
        return output_.deliver(result, json, target.omissions ? target.omissions() : std::vector<std::string>(),
                               [&](const Finding& entry) {
                                   return result.target == Needs::nothing && is_ruled_out(entry, content, header.setup);
                               });
    }

private:
    static PlayedTypes types_to_play(const Target& target, const LoadedContent& loaded, const Content& content) {
        return target.types ? PlayedTypes::of(target, content)
                            : PlayedTypes::named(content, loaded.judged_structures, loaded.judged_tiles);
    }

    /// In the first folder of the corpus; empty if there is none.
    std::filesystem::path kept_file_of(Shard shard) const {
        const auto folder =
            std::ranges::find_if(corpus_, [](const std::filesystem::path& each) { return is_directory(each); });
        return folder == corpus_.end() ? "" : *folder / fmt::format("search-{}.kept", shard.index);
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
                .corpus = logs_under(corpus_, EmptyFolder::allowed)};
    }

    ContentArguments content_;
    TargetArguments target_;
    std::optional<std::uint64_t> seed_;
    std::optional<std::uint64_t> runs_;
    std::optional<double> seconds_;
    std::optional<std::uint64_t> jobs_;
    std::string shard_;
    std::vector<std::filesystem::path> corpus_;
    CampaignOutput output_;
};

}  // namespace

std::unique_ptr<Command> fuzz_command(const Host& host) { return std::make_unique<FuzzCommand>(host); }

}  // namespace stockade::cli
