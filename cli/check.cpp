#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/content_arguments.hpp"
#include "cli/report_arguments.hpp"
#include "cli/terminal.hpp"
#include "core/text.hpp"
#include "fuzz/campaign.hpp"

namespace stockade::cli {
namespace {

class CheckCommand : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{"check", "Lint a mod, then play it to find the shortest ways to break it",
                      "stockade check MyMod"};
        content_.declare(syntax, ContentArguments::Form::positional);
        content_.declare_rules(syntax);
        reports_.declare(syntax);
        return syntax;
    }

    ExitStatus run(bool json) override {
        const LoadedContent content = content_.load();
        const LogHeader header = header_for(content, content_.paths(), content_.rules_for(content));
        reports_.prepare(header.files);
        const Subjects subjects =
            Subjects::named(*header.setup.content, content.judged_structures, content.judged_tiles);
        const CampaignResult campaign = run_campaign(header, subjects, short_campaign(subjects));

        Report report{"check", campaign.plain_findings()};
        if (report.findings.empty()) report.passed = {"check"};
        const ExitStatus status =
            reports_.deliver(report, [](const Finding& entry) { return entry.id != "never-reached"; });
        const std::string_view rules = name_of(header.setup.rules);
        if (json) {
            fmt::print("{}\n", to_json(report)
                                   .set("rules", rules)
                                   .set("actions", campaign.actions)
                                   .set("seconds", campaign.seconds)
                                   .dump());
        } else {
            fmt::print("{}{}: played {} under {}\n", findings_text(report, wants_colour()), tally_text(report),
                       counted(campaign.actions, "action"), rules);
        }
        return status;
    }

private:
    ContentArguments content_;
    ReportArguments reports_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace stockade::cli
