#include "cli/campaign_output.hpp"
#include "cli/commands.hpp"
#include "report/campaign_folder.hpp"
#include "report/shards.hpp"

namespace stockade::cli {
namespace {

class MergeCommand : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{"merge",
                      "Join the shards of a campaign",
                      "stockade merge shard-0 shard-1 --out findings",
                      {{"DIR", &folders_, "", "What each shard's `fuzz --out` wrote", true}}};
        output_.declare(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        const CampaignResult result = merge_shards(folders_);
        std::vector<std::filesystem::path> summaries;
        summaries.reserve(folders_.size());
        for (const std::filesystem::path& folder : folders_) summaries.push_back(summary_in(folder));
        output_.prepare(summaries);
        return output_.deliver(result, json);
    }

private:
    std::vector<std::filesystem::path> folders_;
    CampaignOutput output_;
};

}  // namespace

std::unique_ptr<Command> merge_command() { return std::make_unique<MergeCommand>(); }

}  // namespace stockade::cli
